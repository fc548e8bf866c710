"""Run a problem's checker program, confined, as the Kattis package format calls one.

Its arguments are the input file, the expected answer's file, a folder for feedback, and then
`checker_args`. It reads the solution's answer on stdin, and exits with 42 to accept or 43 to
reject.
"""

import shutil
import tempfile
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from judge.engine.builds import Builds, NoToolchainError
from judge.engine.classify import classify
from judge.hooks.runner import HookError
from judge.languages.catalogue import language_of
from judge.languages.language import CompileError
from judge.languages.reply import decode
from judge.model.diagnostic import Diagnostic, Location
from judge.model.limits import MB, Limits
from judge.model.source import Source
from judge.model.text import shorten
from judge.model.verdict import Verdict
from judge.sandbox.confinement import Confinement
from judge.sandbox.program import Execution, Fault, Job, Program
from judge.sandbox.runner import Sandbox

ACCEPT, REJECT = 42, 43
_LIMITS = Limits(time=60, memory=2048 * MB, output=16 * MB)
_FEEDBACK_FILES = ("judgemessage.txt", "teammessage.txt", "judgeerror.txt")
_FEEDBACK_LIMIT = 500
_SHORT_TEXT = 4096


class Texts(NamedTuple):
    """What a checker reads of one case."""

    given: bytes | Path
    expected: bytes | Path
    answer: bytes


class CheckerProgram:
    """One worker's means to run checkers. Each call has a fresh process and a fresh folder."""

    def __init__(self, confinement: Confinement) -> None:
        self._sandbox = Sandbox(confinement)
        self._builds = Builds(confinement)
        self._programs: dict[Source, Program | Diagnostic] = {}
        self._scratch: Path | None = None
        # Many solutions give the same answer, and checking one costs more than running it.
        self._remembered = lru_cache(maxsize=2048)(self._run)

    def check(self, source: Source, args: tuple[str, ...], texts: Texts) -> str | None:
        """Return why the answer is wrong, or None. Raise HookError or NoToolchainError."""
        is_short = all(isinstance(text, bytes) and len(text) <= _SHORT_TEXT for text in texts)
        return (self._remembered if is_short else self._run)(source, args, texts)

    def _run(self, source: Source, args: tuple[str, ...], texts: Texts) -> str | None:
        program, folder = self._program(source), self._empty_folder()
        for name, content in (("input", texts.given), ("answer", texts.expected)):
            if isinstance(content, Path):
                shutil.copyfile(content, folder / name)
            else:
                (folder / name).write_bytes(content)
        files = (f"{folder}/input", f"{folder}/answer", f"{folder}/feedback/")
        # The grant names the folder above, because a warm launcher holds on to what it names.
        program = replace(
            program, command=(*program.command, *files, *args), writable=(str(folder.parent),)
        )
        (ending,) = self._sandbox.run(program, _LIMITS, [Job(stdin=texts.answer)])
        if isinstance(ending, Fault):
            raise HookError(_fault(source, f"could not be run: {ending.reason}"))
        return _decision(source, ending, _feedback(folder / "feedback", ending))

    def abort(self) -> None:
        self._sandbox.abort()
        self._builds.abort()

    def close(self) -> None:
        self._sandbox.close()
        self._builds.close()
        if self._scratch:
            shutil.rmtree(self._scratch, ignore_errors=True)

    def _program(self, source: Source) -> Program:
        """Build a checker once, even one that fails to build."""
        if source not in self._programs:
            language = language_of(source.main.name)
            assert language, "the workspace refuses a checker in no known language"
            try:
                self._programs[source] = self._builds.program(language, source, None, _LIMITS)
            except CompileError as error:
                what = f"does not compile: {error.message}"
                self._programs[source] = _fault(source, what, error.line)
            except NoToolchainError as error:
                raise NoToolchainError(f"the checker cannot be built: {error}") from None
        if isinstance(built := self._programs[source], Diagnostic):
            raise HookError(built)
        return built

    def _empty_folder(self) -> Path:
        self._scratch = self._scratch or Path(tempfile.mkdtemp(prefix="judge-checker-"))
        for entry in self._scratch.iterdir():
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry)
            else:
                entry.unlink()
        folder = self._scratch / "case"
        (folder / "feedback").mkdir(parents=True)
        return folder


def _decision(source: Source, execution: Execution, said: str) -> str | None:
    status, reply = execution.status, decode(execution.answer)
    # Which statuses are failures is decided here; all else is judged as it is for a solution.
    ruling = classify(replace(execution, status=min(status, 0)), reply, _LIMITS, None, _no_fault)
    if ruling.verdict is not Verdict.AC:
        frames = reversed(reply.frames) if reply else ()
        line = next((frame.line for frame in frames if frame.file == source.main.name), None)
        what = f"failed: {shorten(ruling.message, _FEEDBACK_LIMIT)}"
    elif status == ACCEPT:
        return None
    elif status == REJECT:
        return f"the checker says: {said}" if said else "rejected by the checker"
    else:
        line, what = None, f"exited with status {status}, not {ACCEPT} or {REJECT}"
    raise HookError(_fault(source, f"{what}; it says: {said}" if said else what, line))


def _no_fault(_: object) -> None:
    return None


def _feedback(folder: Path, execution: Execution) -> str:
    """Return the first of a checker's messages that is not blank."""
    texts = []
    for name in _FEEDBACK_FILES:
        if (path := folder / name).is_file() and not path.is_symlink():
            with path.open("rb") as file:
                texts.append(file.read(8 * _FEEDBACK_LIMIT))
    said = next(filter(None, map(bytes.strip, (*texts, execution.stderr, execution.stdout))), b"")
    return shorten(said[: 8 * _FEEDBACK_LIMIT].decode(errors="replace"), _FEEDBACK_LIMIT)


def _fault(source: Source, what: str, line: int | None = None) -> Diagnostic:
    return Diagnostic(f"the checker {what}", Location(f"problems/{source.main.name}", line))
