"""Build a problem's checker, interactor, validator and generators, and run them confined."""

import shutil
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from pathlib import Path, PurePosixPath

from judge.engine.build.builder import Build, Builder, NoToolchainError
from judge.engine.failure_hints import refusal
from judge.engine.programs.protocols import CONVENTIONS, CaseFolder, Convention
from judge.engine.ruling import Ruling, classify
from judge.languages.catalogue import language_in
from judge.languages.language import OWN_FILES, CompileError
from judge.languages.reply import decode
from judge.model.diagnostic import JudgeError, Location
from judge.model.limits import Limits
from judge.model.problem import ProblemSpec, ProgramProtocol
from judge.model.source import Source, SourceFile
from judge.model.text import shorten
from judge.sandbox.folders.scratch import Scratch
from judge.sandbox.program import Execution, Job, Program, StartFailure
from judge.sandbox.resource_limits import with_limits
from judge.sandbox.runner import Sandbox

MESSAGE_LIMIT = 500


class Role(StrEnum):
    CHECKER = "checker"
    INTERACTOR = "interactor"
    VALIDATOR = "validator"
    GENERATOR = "generator"


@dataclass(frozen=True, slots=True)
class OwnProgram:
    """A problem's own program, ready to run in a read-only folder that holds its files."""

    role: Role
    source: Source
    program: Program
    protocol: ProgramProtocol
    full_score: float | None
    has_points: bool
    """Whether any of the problem's groups has points."""
    limits: Limits
    sandbox: Sandbox

    @property
    def convention(self) -> Convention:
        return CONVENTIONS[self.protocol]

    def with_arguments(self, arguments: tuple[str, ...]) -> Program:
        return replace(self.program, command=(*self.program.command, *arguments))

    def run(self, arguments: tuple[str, ...], stdin: bytes | Path = b"") -> Execution:
        program = self.with_arguments(arguments)
        (ending,) = self.sandbox.run(program, self.limits, [Job(stdin=stdin)])
        return self.execution_of(ending)

    def execution_of(self, ending: Execution | StartFailure) -> Execution:
        if isinstance(ending, StartFailure):
            raise self.error(with_limits(f"could not be run: {ending.reason}"))
        return ending

    def failure_of(self, execution: Execution) -> Ruling | None:
        """Return the ruling on a crash or an exceeded limit. The exit status is not judged."""
        return classify(execution, decode(execution.answer), self.limits, status=None)

    def error(self, what: str, execution: Execution | None = None, said: str = "") -> JudgeError:
        """Return a JudgeError for the failure `what`, with any line and cause from the run."""
        line, name = None, self.source.main.name
        if execution:
            reply = decode(execution.answer)
            frames = reversed(reply.frames) if reply else ()
            line = next((frame.line for frame in frames if frame.file == name), None)
            if cause := refusal(execution, reply, self.sandbox.confinement):
                what += f"; {cause}"
        what += f"; it says: {said}" if said else ""
        is_miscalled = self.protocol is ProgramProtocol.KATTIS and self.source.includes_testlib
        help = "it includes testlib.h: add 'protocol: testlib' to the spec" if is_miscalled else ""
        return JudgeError(f"the {self.role} {what}", Location(f"problems/{name}", line), help)


class OwnPrograms:
    """Builds a problem's own programs for one worker, and manages their scratch folders."""

    def __init__(self, sandbox: Sandbox, builder: Builder) -> None:
        self._sandbox, self._builder = sandbox, builder
        self._build = lru_cache(maxsize=16)(self._make)
        self._scratch = Scratch()
        self._written: dict[Role, Source] = {}
        """The hosted (Python) program of each role whose files are in the scratch folder."""

    def prepare(self, role: Role, source: Source, problem: ProblemSpec) -> OwnProgram:
        """Build a program that stays valid until another is prepared for the same role.

        Raise JudgeError or NoToolchainError if the build fails.
        """
        build = self._build(role, source, problem.program_limits)
        program = build.program
        if build.folder:
            home = build.folder.path / OWN_FILES
        else:
            home, name = self._write_files(role, source), PurePosixPath(source.main.name).name
            program = replace(program, command=(str(home / name),))
        program = replace(
            program,
            directory=str(home / source.entry_folder),
            readable=(*program.readable, str(home)),
            writable=(str(self._folder("work")),),
        )
        has_points = any(group.points for group in problem.groups)
        settings = problem.protocol, problem.full_score, has_points, problem.program_limits
        return OwnProgram(role, source, program, *settings, self._sandbox)

    def work_folder(self) -> Path:
        """Empty and return the only folder in which the programs may write."""
        return self._emptied("work")

    def case_folder(self, given: bytes | Path, expected: bytes | Path, passes: int) -> CaseFolder:
        return CaseFolder(self.work_folder() / "case", given, expected, passes)

    def forget_builds(self) -> None:
        self._build.cache_clear()

    def close(self) -> None:
        self._scratch.close()

    def _make(self, role: Role, source: Source, limits: Limits) -> Build:
        try:
            return self._builder.program(language_in(source), source, limits)
        except CompileError as error:
            file = source.full_name(error.file) or source.main.name
            lacks_header = source.includes_testlib and "testlib.h: No such file" in error.message
            raise JudgeError(
                f"the {role} does not compile: {error.message}",
                Location(f"problems/{file}", error.line),
                "put your copy of testlib.h beside it" if lacks_header else "",
            ) from None
        except NoToolchainError as error:
            raise NoToolchainError(f"the {role} cannot be built: {error}") from None

    def _write_files(self, role: Role, source: Source) -> Path:
        if source != self._written.get(role):
            self._written.pop(role, None)
            main = replace(source.main, name=PurePosixPath(source.main.name).name)
            write_files((main, *source.companions), self._emptied(role))
            self._written[role] = source
        return self._folder(role)

    def _folder(self, name: str) -> Path:
        return self._scratch.path / name

    def _emptied(self, name: str) -> Path:
        """Empty a scratch folder in place, since a running launcher may access only that inode."""
        (folder := self._folder(name)).mkdir(exist_ok=True)
        for entry in folder.iterdir():
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry)
            else:
                entry.unlink()
        return folder


def write_files(files: tuple[SourceFile, ...], folder: Path) -> None:
    for file in files:
        (folder / file.name).parent.mkdir(parents=True, exist_ok=True)
        (folder / file.name).write_bytes(file.data)


def first_message(*texts: bytes | None, keeps_end: bool = False) -> str:
    """Decode and shorten the first non-blank text. `keeps_end` cuts its start, not its end."""
    text = next(filter(None, (raw.strip() for raw in texts if raw)), b"")
    if keeps_end and len(text) > MESSAGE_LIMIT:
        return "..." + text[3 - MESSAGE_LIMIT :].decode(errors="replace")
    return shorten(text[: 8 * MESSAGE_LIMIT].decode(errors="replace"), MESSAGE_LIMIT)
