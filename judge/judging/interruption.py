"""Turn Ctrl-C and SIGTERM into a request that a run can honour at a safe moment."""

import signal
import threading
from typing import Self

from judge.model.verdict import ExitCode

_CODES = {signal.SIGINT: ExitCode.INTERRUPTED, signal.SIGTERM: ExitCode.TERMINATED}


class Interruption:
    """While entered, the signals only set `exit_code`. Outside the main thread it does nothing."""

    exit_code: ExitCode | None = None

    def __enter__(self) -> Self:
        is_main = threading.current_thread() is threading.main_thread()
        self._previous = {
            number: signal.signal(number, self._note) for number in (_CODES if is_main else ())
        }
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._previous.items():
            signal.signal(number, signal.SIG_DFL if handler is None else handler)

    def _note(self, number: int, _: object) -> None:
        self.exit_code = self.exit_code or _CODES[signal.Signals(number)]
