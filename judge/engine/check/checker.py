"""Run a problem's checker program, confined, as the Kattis package format calls one.

Its arguments are the input file, the expected answer's file, a folder for feedback, and then
`checker_args`. It reads the solution's answer on stdin, and exits with 42 to accept or 43 to
reject. It starts in a folder that holds it and its other files, which it can only read.
"""

import shutil
import tempfile
from dataclasses import replace
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from judge.engine.build.builder import Build, Builder, NoToolchainError
from judge.engine.causes import refusal
from judge.engine.classify import classify
from judge.languages.catalogue import language_of
from judge.languages.language import CompileError
from judge.languages.reply import decode
from judge.model.diagnostic import JudgeError, Location
from judge.model.limits import MB, Limits
from judge.model.source import Source
from judge.model.text import shorten
from judge.sandbox.confinement import Confinement
from judge.sandbox.program import Execution, Job, Program, StartFailure
from judge.sandbox.resource_limits import with_limits
from judge.sandbox.runner import Sandbox

ACCEPT, REJECT = 42, 43
CHECKER_LIMITS = Limits(time=60, memory=2048 * MB, output=16 * MB)
_FEEDBACK_FILES = ("judgemessage.txt", "teammessage.txt", "judgeerror.txt")
_FEEDBACK_LIMIT = 500
_SHORT_TEXT = 4096


class CheckerTexts(NamedTuple):
    """What a checker reads of one case."""

    given: bytes | Path
    expected: bytes | Path
    answer: bytes


class CheckerProgram:
    """One worker's means to run checkers. Each call has a fresh process and a fresh folder."""

    def __init__(self, sandbox: Sandbox, builder: Builder) -> None:
        self._sandbox, self._builder = sandbox, builder
        self._build = lru_cache(maxsize=16)(self._make)
        self._scratch: Path | None = None
        self._written: Source | None = None
        """The hosted checker whose files are in the scratch folder."""
        # Many solutions give the same answer, and checking one costs more than running it.
        self._remembered = lru_cache(maxsize=2048)(self._run)

    def check(self, source: Source, args: tuple[str, ...], texts: CheckerTexts) -> str | None:
        """Return why the answer is wrong, or None. Raise JudgeError or NoToolchainError."""
        is_short = all(isinstance(text, bytes) and len(text) <= _SHORT_TEXT for text in texts)
        program = self._at_home(source, self._build(source))
        return (self._remembered if is_short else self._run)(source, program, args, texts)

    def forget_builds(self) -> None:
        self._build.cache_clear()

    def _run(
        self, source: Source, program: Program, args: tuple[str, ...], texts: CheckerTexts
    ) -> str | None:
        folder = self._emptied("work") / "case"
        (folder / "feedback").mkdir(parents=True)
        for name, content in (("input", texts.given), ("answer", texts.expected)):
            if isinstance(content, Path):
                shutil.copyfile(content, folder / name)
            else:
                (folder / name).write_bytes(content)
        files = (f"{folder}/input", f"{folder}/answer", f"{folder}/feedback/")
        program = replace(
            program, command=(*program.command, *files, *args), writable=(str(folder.parent),)
        )
        (execution,) = self._sandbox.run(program, CHECKER_LIMITS, [Job(stdin=texts.answer)])
        if isinstance(execution, StartFailure):
            raise _error(source, with_limits(f"could not be run: {execution.reason}"))
        feedback = _feedback(folder / "feedback", execution)
        return _decision(source, execution, feedback, self._sandbox.confinement)

    def close(self) -> None:
        if self._scratch:
            shutil.rmtree(self._scratch, ignore_errors=True)

    def _make(self, source: Source) -> Build:
        language = language_of(source.main.name)
        assert language, "the workspace refuses a checker in no known language"
        try:
            return self._builder.program(language, source, CHECKER_LIMITS)
        except CompileError as error:
            raise _error(source, f"does not compile: {error.message}", error.line) from None
        except NoToolchainError as error:
            raise NoToolchainError(f"the checker cannot be built: {error}") from None

    def _at_home(self, source: Source, build: Build) -> Program:
        """Start a program in the folder of its files: its build's, or else one made for it."""
        program = build.program
        if build.folder:
            home = build.folder.path
        else:
            home, name = self._write_files(source), PurePosixPath(source.main.name).name
            program = replace(program, command=(str(home / name),))
        return replace(program, directory=str(home), readable=(*program.readable, str(home)))

    def _write_files(self, source: Source) -> Path:
        if source != self._written:
            self._written, home = None, self._emptied("program")
            main = replace(source.main, name=PurePosixPath(source.main.name).name)
            for file in (main, *source.companions):
                (home / file.name).parent.mkdir(parents=True, exist_ok=True)
                (home / file.name).write_bytes(file.data)
            self._written = source
        return self._folder("program")

    def _folder(self, name: str) -> Path:
        self._scratch = self._scratch or Path(tempfile.mkdtemp(prefix="judge-checker-"))
        return self._scratch / name

    def _emptied(self, name: str) -> Path:
        """The folder itself stays, because a warm launcher's grant is to that very one."""
        (folder := self._folder(name)).mkdir(exist_ok=True)
        for entry in folder.iterdir():
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry)
            else:
                entry.unlink()
        return folder


def _decision(
    source: Source, execution: Execution, feedback: str, confinement: Confinement
) -> str | None:
    status, reply = execution.status, decode(execution.answer)
    if ruling := classify(execution, reply, CHECKER_LIMITS, any_status=True):
        frames = reversed(reply.frames) if reply else ()
        line = next((frame.line for frame in frames if frame.file == source.main.name), None)
        what = f"failed: {shorten(ruling.message, _FEEDBACK_LIMIT)}"
    elif status == ACCEPT:
        return None
    elif status == REJECT:
        return f"the checker says: {feedback}" if feedback else "rejected by the checker"
    else:
        line, what = None, f"exited with status {status}, not {ACCEPT} or {REJECT}"
    if cause := refusal(execution, reply, confinement):
        what += f"; {cause}"
    raise _error(source, f"{what}; it says: {feedback}" if feedback else what, line)


def _feedback(folder: Path, execution: Execution) -> str:
    """Return the first of a checker's messages that is not blank."""
    texts = []
    for name in _FEEDBACK_FILES:
        if (path := folder / name).is_file() and not path.is_symlink():
            with path.open("rb") as file:
                texts.append(file.read(8 * _FEEDBACK_LIMIT))
    feedback = next(
        filter(None, map(bytes.strip, (*texts, execution.stderr, execution.stdout))), b""
    )
    return shorten(feedback[: 8 * _FEEDBACK_LIMIT].decode(errors="replace"), _FEEDBACK_LIMIT)


def _error(source: Source, what: str, line: int | None = None) -> JudgeError:
    return JudgeError(f"the checker {what}", Location(f"problems/{source.main.name}", line))
