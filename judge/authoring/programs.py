"""Run a problem's own programs through the pool, and list the runs that its generators make."""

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
from judge.model.suite import Case, Solution
from judge.model.types import Value
from judge.model.verdict import Verdict

Generated: TypeAlias = dict[str, bytes] | JudgeError
"""The inputs that one generator run wrote, by name, or the error if the run failed."""


class NoToolchainForProgramError(InputError):
    """The compiler or interpreter for a generator or a validator is not installed."""


@dataclass(frozen=True, slots=True)
class GeneratorRun:
    """One invocation of a generator: a line of the spec, with its ranges expanded."""

    group: str
    number: int
    """The run's position among its group's runs, counted from 1."""
    line: GeneratorLine
    arguments: tuple[str, ...]

    def __str__(self) -> str:
        return str(replace(self.line, arguments=self.arguments))


def generator_runs(problem: ProblemSpec, group: str | None = None) -> Iterator[GeneratorRun]:
    """Yield the spec's generator runs: all of them, or those of `group` and its subgroups."""
    for stated in problem.groups:
        if group is None or Group(group).holds(stated.name):
            runs = ((line, arguments) for line in stated.generate for arguments in line.expanded())
            yield from (GeneratorRun(stated.name, at, *run) for at, run in enumerate(runs, 1))


def no_generators_error(problem: ProblemSpec, group: str) -> InputError:
    known = [stated.name for stated in problem.groups if stated.generate]
    help = did_you_mean(group, known) or "list them under 'generate', in the group"
    return problem.error(f"the group {quoted(group)} has no generators", help)


def run_generators(
    pool: WorkerPool,
    problem: ProblemSpec,
    runs: Sequence[GeneratorRun],
    keep: Callable[[GeneratorRun, Generated], object],
    heartbeat: Heartbeat = no_heartbeat,
) -> None:
    """Run generators, and call `keep` with each run and the inputs that it wrote.

    Raise a DiagnosticError if a generator cannot be built. Runs of the same group must have
    different numbers.
    """
    cases = [
        Case(run.group, str(run.number), run.arguments, None, hidden=problem.hides(run.group))
        for run in runs
    ]
    by_id = {case.id: run for case, run in zip(cases, runs, strict=True)}
    work = [
        program_batch(problem, Role.GENERATOR, source, same_source)
        for source, same_source in groupby(cases, lambda case: by_id[case.id].line.generator)
    ]
    pool.capture(work, heartbeat, lambda result: keep(by_id[result.case], answer_of(result)))


def program_batch(
    problem: ProblemSpec, role: Role, source: Source, cases: Iterable[Case]
) -> ProgramBatch:
    program = Solution(problem.id, str(language_in(source)), source)
    return ProgramBatch(problem, program, tuple(cases), role=role)


def answer_of(result: Result) -> Value:
    where = Location(f"problems/{result.solution}")
    if result.lacks_toolchain:
        raise NoToolchainForProgramError(result.message, where)
    if result.verdict is Verdict.CE:
        raise result.answer
    if result.verdict is Verdict.JE:
        raise JudgeError(result.message, where)
    return result.answer
