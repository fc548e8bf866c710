"""The solution's process: it imports the solution, and does what the tests' process asks.

Nothing here is trusted. A solution can patch all of it, and gains nothing by that.
"""

import builtins
import codecs
import io
import os
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any, NoReturn

from judge.languages.python import driver, failures, replying
from judge.languages.python.testing import scripts
from judge.languages.python.testing.peer import Peer

prepare = driver.prepare
_ABSENT = object()
_MOST_UNSENT = 2**16
"""How many printed characters may gather before they are sent by themselves."""


def load(prelude: bytes, is_shared: bool = False) -> Callable[[int], NoReturn]:
    driver.install_modules(prelude, sys.argv[0].removesuffix(sys.argv.pop()))
    return lambda _: _SolutionPeer().serve()


class _SolutionPeer(Peer):
    def __init__(self) -> None:
        super().__init__(os.dup(0), is_tests=False, longest=float("inf"))
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._printed: list[tuple[str, str]] = []
        self._unsent = 0
        self._imported: set[str] = set()
        self._builtins = dict(vars(builtins))
        self._replaced: dict[tuple[type, str], object] = {}
        """What the tests have replaced in a class, to put back when they delete their patch."""
        streams = {name: _Output(name, self) for name in ("stdout", "stderr")}
        for name, stream in (streams | {"stdin": _Input(self)}).items():
            vars(sys).update({name: stream, f"__{name}__": stream})

    def print(self, stream: str, text: str) -> None:
        self._printed.append((stream, text))
        self._unsent += len(text) + 1
        if self._unsent > _MOST_UNSENT and not self._is_coding:
            self.ask("flush", None)

    def _perform(self, operation: str, target: Any, *arguments: Any) -> object:
        if operation == "import":
            return self._import(target)
        if operation == "run":
            return scripts.run_afresh(target, *arguments)
        if operation == "exports":
            public = (name for name in vars(target) if not name.startswith("_"))
            return tuple(getattr(target, "__all__", public))
        if isinstance(target, type) and operation in ("set", "delete"):
            place = target, arguments[0]
            if operation == "set":
                self._replaced.setdefault(place, vars(target).get(arguments[0], _ABSENT))
            elif (original := self._replaced.pop(place, _ABSENT)) is not _ABSENT:
                return super()._perform("set", *place, original)
        return super()._perform(operation, target, *arguments)

    def _import(self, name: str) -> object:
        """Return a module, or None if there is none of that name."""
        if name in self._imported:  # The tests reload it.
            sys.modules.pop(name, None)
        self._imported.add(name)
        try:
            return import_module(name)
        except ModuleNotFoundError as error:
            if error.name != name:
                raise
        return None

    def _outgoing_news(self, error: BaseException | None) -> object:
        printed, self._printed, self._unsent = tuple(self._printed), [], 0
        if error is None:
            return printed, None
        failure, message, frames = failures.describe(error, replying.own_files, is_called=False)
        return printed, (failure, message, tuple(frames))

    def _take_news(self, news: Any, error: BaseException | None) -> None:
        """Follow the tests' folder, environment, arguments and patches, if they have changed."""
        if news:
            folder, environment, arguments, patches = news
            os.chdir(folder)
            os.environ.clear()
            os.environ.update(environment)
            sys.argv = list(arguments)
            for name, patch in patches:
                setattr(builtins, name, self._builtins[name] if patch is None else patch)

    def _lose(self, error: BaseException) -> NoReturn:
        if isinstance(error, EOFError | ConnectionError):
            os._exit(0)
        replying.crash(error, -1, is_called=False)


class _Output(io.TextIOBase):
    """A standard stream whose text is written to the tests' stream of the same name."""

    encoding = "utf-8"

    def __init__(self, name: str, peer: _SolutionPeer) -> None:
        self._name, self._peer = name, peer
        self.buffer = _BytesOutput(self)

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        self._peer.print(self._name, str.__str__(text))
        return len(text)


class _BytesOutput(io.RawIOBase):
    """The `buffer` of an `_Output`."""

    def __init__(self, text: _Output) -> None:
        self._text, self._decode = text, codecs.getincrementaldecoder("utf-8")("replace").decode

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._text.write(self._decode(bytes(data)))
        return len(data)


class _Input(io.TextIOBase):
    """Standard input, which reads from the tests' `sys.stdin`."""

    encoding = "utf-8"

    def __init__(self, peer: _SolutionPeer) -> None:
        self._peer = peer

    def readable(self) -> bool:
        return True

    def read(self, size: int | None = -1) -> Any:
        return self._peer.ask("read", None, size)

    def readline(self, size: int | None = -1) -> Any:
        return self._peer.ask("readline", None, size)
