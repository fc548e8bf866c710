"""Run a solution through the usual driver, under pdb, on this process's own terminal.

The command-line arguments are the prelude, stdin and request files, then the modules to preload,
joined by commas, and then the solution's own arguments.
"""

import os
import pdb
import sys
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from judge.languages.python import driver, failures, replying
from judge.sandbox.launcher.protocol import ANSWER, REQUEST


class _SolutionDebugger(pdb.Pdb):
    """A pdb that stops only in the solution's files, and skips loading if there are calls."""

    def __init__(self, is_called: bool) -> None:
        super().__init__(stdin=os.fdopen(os.dup(0)), stdout=os.fdopen(os.dup(1), "w", 1))
        self.use_rawinput = False
        self._is_loading = is_called

    def stop_here(self, frame: FrameType) -> bool:
        if frame.f_code.co_filename not in replying.own_files:
            return False
        caller = frame.f_back.f_globals.get("__name__") if frame.f_back else None
        self._is_loading &= caller != driver.Caller.__module__  # type: ignore[attr-defined]
        return not self._is_loading and super().stop_here(frame)

    def user_call(self, frame: FrameType, argument_list: None) -> None:
        """Do nothing, so that pdb stops at a function's first line and not at its `--Call--`."""

    def set_quit(self) -> NoReturn:
        """Exit directly, as the driver would report pdb's usual `BdbQuit` as a crash."""
        replying.flush_streams()
        os._exit(0)

    def inspect(self, error: BaseException) -> None:
        """Print an exception, and open a post-mortem prompt where the solution raised it."""
        sys.settrace(None)
        entry = error.__traceback__
        while entry and entry.tb_frame.f_code.co_filename not in replying.own_files:
            entry = entry.tb_next
        self.message(failures.summary(error))
        if entry:
            self.reset()
            self.interaction(None, entry)


def main(prelude: str, stdin: str, request: str, preload: str, *argv: str) -> None:
    os.dup2(os.open(request, os.O_RDONLY), REQUEST)
    os.dup2(os.open(os.devnull, os.O_WRONLY), ANSWER)
    size = os.path.getsize(request)
    debugger = _SolutionDebugger(is_called=size > 0)
    os.dup2(os.open(stdin, os.O_RDONLY), 0)
    if size:
        # The driver asks for the offset of descriptor 1, which a terminal does not have.
        sys.stdout = debugger.stdout
        os.dup2(ANSWER, 1)
    for name in filter(None, preload.split(",")):
        with suppress(Exception):
            __import__(name)
    sys.argv[1:] = argv
    sys.set_int_max_str_digits(0)
    serve, describe = driver.load(Path(prelude).read_bytes()), failures.describe

    def inspect_and_describe(error: BaseException, *more: Any, **named: Any) -> Any:
        debugger.inspect(error)
        return describe(error, *more, **named)

    # Every exception that reaches the driver passes through `failures.describe`.
    failures.describe = inspect_and_describe
    debugger.runcall(serve, size)


if __name__ == "__main__":
    main(*sys.argv[1:])
