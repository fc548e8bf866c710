"""How far a run has come: a bar on a terminal, and a plain line now and then anywhere else."""

import sys
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, NoReturn, Self

from judge.model.result import Result
from judge.model.text import count

if TYPE_CHECKING:
    from tqdm import tqdm

LINE_INTERVAL = 10.0
"""Seconds between plain lines."""


class Progress:
    def __init__(self, total: int, interval: float = LINE_INTERVAL) -> None:
        self._total = total
        self._interval = interval
        self._done = 0
        self._bar: tqdm[NoReturn] | None = None

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            self._bar = progress_bar("cases", self._total, title="Judging")
        elif self._total:
            self._say(f"Judging {count(self._total, 'case')}")
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def advance(self, results: Sequence[Result]) -> None:
        self._done += len(results)
        if self._bar is not None:
            self._bar.update(len(results))
        elif self._done < self._total and time.monotonic() >= self._next_line:
            self._say(f"Judged {self._done:,} of {self._total:,} ({self._done / self._total:.0%})")

    def _say(self, line: str) -> None:
        print(line, file=sys.stderr, flush=True)
        self._next_line = time.monotonic() + self._interval


def progress_bar(
    unit: str, total: int | None = None, delay: float = 0, title: str = ""
) -> "tqdm[NoReturn]":
    """Return a bar that shows only on a terminal, and leaves nothing behind."""
    from threading import RLock

    from tqdm import tqdm

    # By default tqdm makes a lock for multiprocessing, which can start a process of its own.
    tqdm.set_lock(RLock())
    return tqdm(
        desc=title,
        total=total,
        unit=f" {unit}",
        delay=delay,
        leave=False,
        disable=None,
        dynamic_ncols=True,
        miniters=1,
    )
