"""Run a problem's generators and its validator, through the pool."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TypeAlias

from judge.engine.pool import Heartbeat, WorkerPool, no_heartbeat
from judge.engine.programs.inputs import ProgramBatch
from judge.engine.programs.own_programs import Role
from judge.languages.catalogue import language_in
from judge.model.diagnostic import InputError, JudgeError, Location, did_you_mean, quoted
from judge.model.generator_line import GeneratorLine
from judge.model.problem import Group, ProblemSpec
from judge.model.result import Result
from judge.model.source import Source
from judge.model.suite import Absent, Case, Solution
from judge.model.types import Value
from judge.model.verdict import Verdict

Generated: TypeAlias = dict[str, bytes] | JudgeError
"""The inputs that one run of a generator wrote, by name, or why it failed."""


class NoToolchainForProgramError(InputError):
    pass


@dataclass(frozen=True, slots=True)
class GeneratorRun:
    group: str
    number: int
    """Its place among the group's runs, from 1."""
    line: GeneratorLine
    arguments: tuple[str, ...]

    def __str__(self) -> str:
        return str(replace(self.line, arguments=self.arguments))


def generator_runs(problem: ProblemSpec, group: str | None = None) -> Iterator[GeneratorRun]:
    """Give the runs that the spec states: all, or those of one group and the groups inside it."""
    for each in problem.groups:
        if group is None or Group(group).holds(each.name):
            runs = ((line, arguments) for line in each.generate for arguments in line.expanded())
            yield from (GeneratorRun(each.name, at, *run) for at, run in enumerate(runs, 1))


def no_generators_error(problem: ProblemSpec, group: str) -> InputError:
    known = [it.name for it in problem.groups if it.generate]
    help = did_you_mean(group, known) or "list them under 'generate', in the group"
    return problem.error(f"the group {quoted(group)} has no generators", help)


def run_validator(
    pool: WorkerPool, problem: ProblemSpec, cases: Sequence[Case], heartbeat: Heartbeat
) -> dict[str, str]:
    """Return the validator's reason for each case that it rejects, by the case's id.

    Raise a DiagnosticError if it fails, or cannot be built.
    """
    if not problem.validator:
        return {}
    reasons: dict[str, str] = {}

    def keep(result: Result) -> None:
        if isinstance(answer := _answer_of(result), JudgeError):
            help = "; ".join(filter(None, (answer.help, f"it was given {result.case}")))
            raise JudgeError(answer.message, answer.location, help)
        if isinstance(answer, str):
            reasons[result.case] = answer

    inputs = (replace(case, expected=Absent.ANSWER) for case in cases)
    pool.capture([_batch(problem, Role.VALIDATOR, problem.validator, inputs)], heartbeat, keep)
    return reasons


def run_generators(
    pool: WorkerPool,
    problem: ProblemSpec,
    runs: Sequence[GeneratorRun],
    keep: Callable[[GeneratorRun, Generated], object],
    heartbeat: Heartbeat = no_heartbeat,
) -> None:
    """Pass what each run writes to `keep`. Raise a DiagnosticError if a generator cannot be built.

    The runs of a group must differ in their numbers.
    """
    cases = [
        Case(run.group, str(run.number), run.arguments, None, hidden=problem.hides(run.group))
        for run in runs
    ]
    by_id = {case.id: run for case, run in zip(cases, runs, strict=True)}
    work = [
        _batch(problem, Role.GENERATOR, source, own)
        for source, own in groupby(cases, lambda case: by_id[case.id].line.generator)
    ]
    pool.capture(work, heartbeat, lambda result: keep(by_id[result.case], _answer_of(result)))


def _batch(problem: ProblemSpec, role: Role, source: Source, cases: Iterable[Case]) -> ProgramBatch:
    program = Solution(problem.id, str(language_in(source)), source)
    return ProgramBatch(problem, program, tuple(cases), role=role)


def _answer_of(result: Result) -> Value:
    where = Location(f"problems/{result.solution}")
    if result.lacks_toolchain:
        raise NoToolchainForProgramError(result.message, where)
    if result.verdict is Verdict.CE:
        raise result.answer
    if result.verdict is Verdict.JE:
        raise JudgeError(result.message, where)
    return result.answer
