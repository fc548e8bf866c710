"""Run a problem's checker program, confined, as the Kattis package format calls one.

Its arguments are the input file, the expected answer's file, a folder for feedback, and then
`checker_args`. It reads the solution's answer on stdin, and exits with 42 to accept or 43 to
reject. For a function problem the three texts are as the reports write them, with the
arguments as one array.
"""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from judge.engine.builds import Builds, NoToolchainError
from judge.hooks.runner import HookError
from judge.languages.catalogue import language_of
from judge.languages.language import CompileError
from judge.languages.reply import decode
from judge.model.case import Case
from judge.model.diagnostic import Diagnostic, Location
from judge.model.limits import MB, Limits
from judge.model.problem import Function
from judge.model.source import Source
from judge.model.text import render, shorten
from judge.model.types import Scalar, Type, Value
from judge.sandbox.confinement import Confinement
from judge.sandbox.program import Execution, Fault, Job
from judge.sandbox.runner import Sandbox

ACCEPT, REJECT = 42, 43
_LIMITS = Limits(time=60, memory=2048 * MB, output=16 * MB)


class CheckerProgram:
    def __init__(self, confinement: Confinement) -> None:
        self._sandbox = Sandbox(confinement)
        self._builds = Builds(self._sandbox)
        self._scratch: Path | None = None

    def check(self, function: Function | None, case: Case, answer: Value) -> str | None:
        source = case.compare.checker
        assert source
        given, expected = case.input, case.expected
        if function:
            notation = Type(Scalar.ANY if function.uses_any else Scalar.STRING)
            assert isinstance(given, tuple)
            given, expected = render(list(given), notation), render(expected, notation)
            answer = render(answer, notation).encode(errors="backslashreplace")
        assert not isinstance(given, tuple)
        folder = self._empty_folder()
        for name, content in (("input", given), ("answer", expected)):
            if isinstance(content, Path):
                shutil.copyfile(content, folder / name)
            else:
                (folder / name).write_bytes(content.encode(errors="backslashreplace"))
        execution = self._run(source, folder, case.compare.checker_args, answer)
        if execution.status == ACCEPT and not execution.stop:
            return None
        said = _feedback(folder / "feedback" / "judgemessage.txt", execution)
        if execution.status == REJECT and not execution.stop:
            return f"the checker says: {said}" if said else "rejected by the checker"
        ending = "passed its limits" if execution.stop else f"ended with status {execution.status}"
        raise _error(source, f"{ending}, not {ACCEPT} or {REJECT}{said and ': '}{said}")

    def abort(self) -> None:
        self._sandbox.abort()

    def close(self) -> None:
        self._sandbox.close()
        if self._scratch:
            shutil.rmtree(self._scratch, ignore_errors=True)

    def _empty_folder(self) -> Path:
        self._scratch = self._scratch or Path(tempfile.mkdtemp(prefix="judge-checker-"))
        folder = self._scratch / "case"
        shutil.rmtree(folder, ignore_errors=True)
        (folder / "feedback").mkdir(parents=True)
        return folder

    def _run(self, source: Source, folder: Path, args: tuple[str, ...], answer: bytes) -> Execution:
        language = language_of(source.main.name)
        if language is None:
            raise _error(source, "is in no language that the judge can run")
        try:
            program = self._builds.program(language, source, None, _LIMITS)
        except CompileError as error:
            raise _error(source, f"does not compile: {error.message}", error.line) from None
        except NoToolchainError as error:
            raise _error(source, f"cannot run: {error}") from None
        files = (f"{folder}/input", f"{folder}/answer", f"{folder}/feedback/")
        program = replace(
            program, command=(*program.command, *files, *args), writable=(str(self._scratch),)
        )
        (ending,) = self._sandbox.run(program, _LIMITS, [Job(stdin=answer)])
        if isinstance(ending, Fault):
            raise _error(source, f"could not be run: {ending.reason}")
        return ending


def _feedback(path: Path, execution: Execution) -> str:
    said = path.read_bytes() if path.is_file() else execution.stderr or execution.stdout
    reply = decode(execution.answer)
    return shorten((reply and reply.message) or said[:2000].decode(errors="replace").strip(), 500)


def _error(source: Source, what: str, line: int | None = None) -> HookError:
    location = Location(f"problems/{source.main.name}", line)
    return HookError(Diagnostic(f"the checker {what}", location))
