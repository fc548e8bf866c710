"""What Rust and Go share: one build command that takes flags, and a driver that is linked in."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Self

from judge.languages import naming, wire
from judge.languages.commands.language import CommandLanguage, read_names
from judge.languages.commands.messages import own_frames
from judge.languages.language import BuildFolder, ToolOutput
from judge.languages.reply import Reply
from judge.model.kinds import Called, Function
from judge.model.settings import LanguageSettings
from judge.model.source import Source
from judge.sandbox.program import Execution

_NOT_COMPILED = "not-compiled"
"""An empty file that marks a driver's folder if the driver did not compile."""
_CALL_MARK = re.compile(r"// function (\d+)$")
Declare = Callable[[Called, Function], str]


class CompiledLanguage(CommandLanguage, ABC):
    """A built-in language that has one build command, which takes flags before its `-o`.

    A solution whose functions are called is built as a program too. Its `main` is in a generated
    file, the caller, which hands those functions to a driver that was compiled beforehand.
    """

    request = staticmethod(wire.encode)

    @abstractmethod
    def compile_driver(self, folder: BuildFolder, into: str) -> ToolOutput:
        """Compile the driver into the subfolder `into`."""

    @abstractmethod
    def build_with_caller(self, source: Source, called: Called, folder: BuildFolder) -> None: ...

    def with_flags(self, flags: tuple[str, ...]) -> Self:
        """Add flags to the build. A `name=value` replaces the judge's flag of that name."""
        (command,), names = self.entry.build, {flag.partition("=")[0] for flag in flags}
        split = command.index("-o")
        kept = (word for word in command[:split] if word.partition("=")[0] not in names)
        return type(self)(replace(self.entry, build=((*kept, *flags, *command[split:]),)))

    def build_driver(self, folder: BuildFolder) -> None:
        """Compile the driver too. A toolchain that is too old for it can still build programs."""
        super().build_driver(folder)
        if not self.compile_driver(folder, "out").succeeded:
            folder.write(f"out/{_NOT_COMPILED}", b"")

    def build_function(
        self, source: Source, called: Called, settings: LanguageSettings, folder: BuildFolder
    ) -> None:
        # The driver's folder is cached, and its failure may have been a passing one.
        is_missing = (folder.path / "driver" / _NOT_COMPILED).exists()
        if is_missing and not (output := self.compile_driver(folder, "driver")).succeeded:
            what = f"{self.toolchain()} cannot compile the code that calls functions"
            raise self._entry_error(what, output.text)
        self.build_with_caller(source, called, folder)

    def explain(
        self, execution: Execution, reply: Reply | None, folder: BuildFolder
    ) -> Reply | None:
        """Trace the driver's frames. If it reported no failure, read the runtime's own message."""
        if reply and reply.failure:
            return replace(reply, frames=own_frames(reply.frames, read_names(folder.path)))
        return super().explain(execution, reply, folder)


def escaped_plan(called: Called, targets: Sequence[object], declare: Declare) -> str:
    """Return the driver's plan as the inside of a string literal. A missing target is falsy.

    The plan's one list says for each function why it cannot be called, should that be so.
    """
    messages = [
        _not_callable(called, function, declare)
        if target
        else f"{naming.no_such_function(called, function)}; write {declare(called, function)}"
        for function, target in zip(called.functions, targets, strict=True)
    ]
    return "".join(f"\\x{byte:02x}" for byte in wire.encode_plan([messages], called))


def marked(line: str, index: int) -> str:
    """Mark the caller's line for the function at `index`, so that an error there can name it."""
    return f"{line} // function {index}"


def why_caller_fails(caller: str, line: int, called: Called, declare: Declare) -> str:
    """Return the message for a compiler's error on a line of the caller."""
    mark = _CALL_MARK.search("".join(caller.splitlines()[line - 1 : line]))
    return _not_callable(called, called.functions[int(mark[1]) if mark else 0], declare)


def _not_callable(called: Called, function: Function, declare: Declare) -> str:
    return f"cannot be called as {declare(called, function)}"
