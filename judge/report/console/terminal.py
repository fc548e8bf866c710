"""Print lines, tables and progress safely, whatever the text and the terminal."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn, Self

import click

from judge.model.text import count, display_width, one_line, printable, shorten
from judge.model.verdict import Verdict

if TYPE_CHECKING:
    from tqdm import tqdm

    from judge.report.analysis.text_tables import Table

_MOST_LINES = 20
_TEXT_LENGTH = 1000
_COLOURS = {verdict.value: "red" for verdict in Verdict} | {
    "AC": "green",
    "TLE": "yellow",
    "JE": "magenta",
    "SKIP": "cyan",
    "UNEXPECTED": "red",
    "JUDGE": "magenta",
    "REGRESSED": "red",
    "SLOWER": "red",
    "slower": "red",
    "failed": "red",
    "unsure": "yellow",
    "fixed": "green",
    "faster": "green",
}
LINE_INTERVAL = 10.0
"""The seconds between progress lines when stderr is not a terminal."""
_JUDGING = ("Judging", "Judged", "case")


def show(lines: Iterable[str]) -> None:
    """Print lines. Any user text in them must already be escaped by `printable` or `one_line`."""
    text = without_ci_commands("\n".join(lines))
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    text = text.encode(encoding, "backslashreplace").decode(encoding)
    click.echo(text, color=False if plain else None)


def without_ci_commands(text: str) -> str:
    if os.environ.get("GITHUB_ACTIONS") != "true":
        return text
    # GitHub Actions obeys `::` at the start of a line, after any spaces, and `##[` anywhere.
    return "\n".join(
        line.replace("::", "\\::", 1) if line.lstrip().startswith("::") else line
        for line in text.replace("##[", "##\\[").split("\n")
    )


def coloured(text: str) -> str:
    """Colour text by its first word, if that is a verdict or a status such as REGRESSED."""
    colour = _COLOURS.get(text.partition(" ")[0])
    return click.style(text, fg=colour, bold=True) if colour else text


def labelled(label: str, text: str) -> Iterator[str]:
    """Yield text behind a labelled margin, so that it cannot be mistaken for the judge's output.

    Long text is truncated, and blank text yields no lines.
    """
    if not text.strip():
        return
    text = text.rstrip("\n")
    # A traceback's last lines say the most.
    lines = printable(text if label == "traceback" else shorten(text, _TEXT_LENGTH)).split("\n")
    if len(lines) > _MOST_LINES:
        half = _MOST_LINES // 2
        lines[half : 1 - half] = [f"... {count(len(lines) - _MOST_LINES + 1, 'line')} ..."]
    yield from labelled_whole(label, "\n".join(lines))


def labelled_whole(label: str, text: str) -> Iterator[str]:
    for number, line in enumerate(printable(text.rstrip("\n")).split("\n") if text.strip() else ()):
        yield margin("" if number else label) + line


def margin(label: str) -> str:
    return click.style(f"  {label:>9} | ", dim=True)


def table_lines(table: "Table") -> Iterator[str]:
    rows = [[one_line(cell) for cell in row] for row in (table.headings, *table.rows)]
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]
    for number, row in enumerate(rows):
        cells = []
        for column, (cell, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - display_width(cell))
            if number and table.headings[column] in ("verdict", "outcome", ""):
                cell = coloured(cell)
            cells.append(padding + cell if column in table.figures else cell + padding)
        line = "  ".join(cells).rstrip()
        yield line if number else click.style(line, bold=True)
    if table.footnote:
        yield table.footnote


class Progress:
    """Shows progress on stderr: a bar on a terminal, and otherwise an occasional line."""

    def __init__(
        self, total: int, interval: float = LINE_INTERVAL, words: tuple[str, str, str] = _JUDGING
    ) -> None:
        """`words` name the activity and its unit, such as ("Judging", "Judged", "case")."""
        self._doing, self._did, self._noun = words
        self._total = total
        self._interval = interval
        self._done = 0
        self._bar: tqdm[NoReturn] | None = None

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            self._bar = progress_bar(f"{self._noun}s", self._total, title=self._doing)
        elif self._total:
            self._say(f"{self._doing} {count(self._total, self._noun)}")
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def advance(self, steps: int) -> None:
        self._done += steps
        if self._bar is not None:
            self._bar.update(steps)
        elif self._done < self._total and time.monotonic() >= self._next_line:
            share = self._done / self._total
            self._say(f"{self._did} {self._done:,} of {self._total:,} ({share:.0%})")

    def _say(self, line: str) -> None:
        print(line, file=sys.stderr, flush=True)
        self._next_line = time.monotonic() + self._interval


@contextmanager
def progress_lines(line: Callable[[], str], interval: float = LINE_INTERVAL) -> Iterator[None]:
    """Print `line()` at intervals while the block runs, unless stderr is a terminal.

    This is for work of unknown size, whose single steps may take minutes.
    """
    is_done = threading.Event()

    def repeat() -> None:
        while not sys.stderr.isatty() and not is_done.wait(interval):
            print(line(), file=sys.stderr, flush=True)

    printer = threading.Thread(target=repeat, daemon=True)
    printer.start()
    try:
        yield
    finally:
        is_done.set()
        printer.join()


@contextmanager
def rounds_progress(problem_id: str, solutions: int) -> Iterator[Callable[[], object]]:
    """Show that a problem's solutions are being timed. Call what this yields after each round."""
    title = one_line(f"Timing {count(solutions, 'solution')} of {problem_id}")
    if not sys.stderr.isatty():
        print(without_ci_commands(title), file=sys.stderr, flush=True)
    with progress_bar("rounds", title=title) as bar:
        yield bar.update


def progress_bar(
    unit: str, total: int | None = None, delay: float = 0, title: str = ""
) -> "tqdm[NoReturn]":
    """Return a progress bar that shows only on a terminal, and is erased when closed."""
    from tqdm import tqdm

    # By default tqdm makes a lock for multiprocessing, which can start a process of its own.
    tqdm.set_lock(threading.RLock())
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
