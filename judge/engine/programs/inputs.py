"""Run a problem's validator and its generators."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from pathlib import Path

from judge.engine.batch import Batch
from judge.engine.programs.own_programs import (
    MESSAGE_LIMIT,
    OwnPrograms,
    Role,
    first_message,
    write_files,
)
from judge.engine.programs.protocols import CONVENTIONS
from judge.engine.results import not_run
from judge.files.reading import case_data
from judge.model.diagnostic import JudgeError
from judge.model.limits import MB
from judge.model.problem import ProblemSpec
from judge.model.result import Result
from judge.model.source import Source
from judge.model.suite import Case
from judge.model.text import natural_key, shorten
from judge.model.types import Value
from judge.model.verdict import Verdict

_LARGEST_INPUT = 256 * MB
"""The most bytes that a generator may write, unless `program_limits` allows more."""
_ACCEPTING_STATUSES = {convention.valid for convention in CONVENTIONS.values()}


@dataclass(frozen=True, slots=True)
class ProgramBatch(Batch):
    """A batch that runs a validator or a generator, which is held in `solution`.

    A generator's cases have its arguments as inputs. A result's answer is what `why_invalid` or
    `generate` returned, or a `JudgeError`, with RE if that run failed and CE if the build did.
    """

    role: Role = Role.VALIDATOR
    wants_overview: bool = False
    """Whether a validator's answer is instead what `overview` returned."""

    @property
    def is_shared(self) -> bool:
        return False

    def results(self, programs: OwnPrograms) -> Generator[Result, None, None]:
        try:
            programs.prepare(self.role, self.solution.source, self.problem)
        except JudgeError as error:
            yield from [self._result(case, Verdict.CE, error) for case in self.cases]
            return
        for case in self.cases:
            try:
                yield self._result(case, Verdict.AC, self._run(programs, case))
            except JudgeError as error:
                # The error often quotes the input, so it is replaced for a hidden case.
                hidden = f"the {self.role} failed on a hidden case"
                redacted = JudgeError(hidden, error.location, "unhide its group to see why")
                yield self._result(case, Verdict.RE, redacted if case.hidden else error)

    def _run(self, programs: OwnPrograms, case: Case) -> Value:
        if self.role is Role.GENERATOR:
            return generate(programs, self.problem, self.solution.source, case.input)
        ask = overview if self.wants_overview else why_invalid
        return ask(programs, self.problem, case.group, case_data(case.input))

    def _result(self, case: Case, verdict: Verdict, answer: Value) -> Result:
        return replace(not_run(self, case, verdict, ""), answer=answer)


def why_invalid(
    programs: OwnPrograms, problem: ProblemSpec, group: str, given: bytes | Path
) -> str | None:
    """Return the validator's reason for rejecting an input (it may quote the input), or None.

    Raise JudgeError if the validator fails. A crash is a rejection, as validators use `assert`.
    """
    assert problem.validator, "the caller asks only where there is one"
    validator = programs.prepare(Role.VALIDATOR, problem.validator, problem)
    convention = validator.convention
    programs.work_folder()
    arguments = convention.call_validator(group, problem.validator_args_in(group))
    execution = validator.run(arguments, given)
    said = first_message(execution.stderr, execution.stdout)
    failure = validator.failure_of(execution)
    if failure and failure.verdict is not Verdict.RE:
        raise validator.error(f"failed: {failure.message}", execution, said)
    if failure:
        return said or shorten(failure.message, MESSAGE_LIMIT)
    if execution.status == convention.valid:
        return None
    if execution.status in _ACCEPTING_STATUSES:
        what = (
            f"exited with status {execution.status}, but under 'protocol: {problem.protocol}'"
            f" it accepts with {convention.valid}"
        )
        raise validator.error(what, execution, said)
    return said or f"it exited with status {execution.status}"


def overview(programs: OwnPrograms, problem: ProblemSpec, group: str, given: bytes | Path) -> str:
    """Return a testlib validator's log of the bounds that an input reaches. It may be empty."""
    assert problem.validator, "the caller asks only where there is one"
    validator = programs.prepare(Role.VALIDATOR, problem.validator, problem)
    log = programs.work_folder() / "overview"
    arguments = validator.convention.call_validator(group, problem.validator_args_in(group))
    validator.run((*arguments, "--testOverviewLogFileName", str(log)), given)
    return log.read_text(errors="replace") if log.is_file() and not log.is_symlink() else ""


def generate(
    programs: OwnPrograms, problem: ProblemSpec, source: Source, arguments: tuple[str, ...]
) -> dict[str, bytes]:
    """Run a generator and return the inputs that it made, by name. Raise JudgeError if it fails.

    The inputs are the files that it wrote with a numeric name or the suffix `.in`, as testlib's
    `startTest` does. If there are none, the one input is its stdout, named "".
    """
    output = max(problem.program_limits.output, _LARGEST_INPUT)
    limits = replace(problem.program_limits, output=output)
    generator = programs.prepare(Role.GENERATOR, source, replace(problem, program_limits=limits))
    (folder := programs.work_folder() / "inputs").mkdir()
    write_files(source.companions, folder)
    (folder := folder / source.entry_folder).mkdir(parents=True, exist_ok=True)
    copied = set(folder.iterdir())
    generator = replace(generator, program=replace(generator.program, directory=str(folder)))
    execution = generator.run(arguments)
    said = first_message(execution.stderr)
    if failure := generator.failure_of(execution):
        raise generator.error(f"failed: {shorten(failure.message, MESSAGE_LIMIT)}", execution, said)
    if execution.status:
        raise generator.error(f"exited with status {execution.status}", execution, said)
    written = {
        path.name.removesuffix(".in"): path.read_bytes()
        for path in sorted(folder.iterdir(), key=lambda entry: natural_key(entry.name))
        if (path.name.isdecimal() or path.suffix == ".in")
        and path not in copied
        and path.is_file()
        and not path.is_symlink()
    }
    return written or {"": execution.stdout}
