"""Run a problem's generators and its validator, through the pool."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TypeAlias

from judge.engine.batch import Batch, Outcome
from judge.engine.pool import WorkerPool
from judge.engine.programs.inputs import ProgramBatch
from judge.engine.programs.own_programs import Role
from judge.languages.catalogue import language_in
from judge.model.diagnostic import InputError, JudgeError, Location, did_you_mean, quoted
from judge.model.generator_line import GeneratorLine
from judge.model.problem import Group, ProblemSpec
from judge.model.source import Source
from judge.model.suite import Absent, Case, Solution
from judge.model.types import Value
from judge.model.verdict import Verdict

Advance: TypeAlias = Callable[[int], object]
"""Is told how many more runs have ended."""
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


def rejection(case: Case, reason: str, by: str = "the validator") -> str:
    """Say that a case's input is not valid. The reason may quote it."""
    return f"{by} rejects {case.id}" + ("" if case.hidden else f": {reason}")


def run_batches(
    pool: WorkerPool, work: Sequence[Batch], receive: Callable[[Outcome], object], advance: Advance
) -> None:
    """Hand over each outcome in its worker's thread, so that large answers never queue up."""
    ended: list[None] = []
    told = 0

    def count_and_receive(outcome: Outcome) -> None:
        receive(outcome)
        ended.append(None)

    with pool.start(work, count_and_receive) as request:
        for _ in request:
            advance((now := len(ended)) - told)
            told = now


class ProgramRunner:
    """Raises a DiagnosticError if a program cannot be built."""

    def __init__(self, pool: WorkerPool, problem: ProblemSpec) -> None:
        self._pool, self.problem = pool, problem

    def rejections(self, cases: Sequence[Case], advance: Advance = int) -> dict[str, str]:
        """Return the validator's reason for each case that it rejects, by the case's id."""
        if not self.problem.validator:
            return {}
        found: dict[str, str] = {}

        def receive(outcome: Outcome) -> None:
            if isinstance(answer := _answer_of(outcome), JudgeError):
                help = "; ".join(filter(None, (answer.help, f"it was given {outcome.result.case}")))
                raise JudgeError(answer.message, answer.location, help)
            if isinstance(answer, str):
                found[outcome.result.case] = answer

        inputs = [replace(case, expected=Absent.ANSWER) for case in cases]
        batch = self._batch(Role.VALIDATOR, self.problem.validator, inputs)
        run_batches(self._pool, [batch], receive, advance)
        return found

    def why_invalid(self, case: Case) -> str | None:
        return self.rejections([case]).get(case.id)

    def generate(
        self,
        runs: Sequence[GeneratorRun],
        receive: Callable[[GeneratorRun, Generated], object],
        advance: Advance = int,
    ) -> None:
        """The runs of a group must differ in their numbers."""
        cases = [
            Case(it.group, str(it.number), it.arguments, None, hidden=self.problem.hides(it.group))
            for it in runs
        ]
        by_id = {case.id: run for case, run in zip(cases, runs, strict=True)}
        work = [
            self._batch(Role.GENERATOR, source, list(own))
            for source, own in groupby(cases, lambda case: by_id[case.id].line.generator)
        ]
        run_batches(
            self._pool, work, lambda it: receive(by_id[it.result.case], _answer_of(it)), advance
        )

    def _batch(self, role: Role, source: Source, cases: Sequence[Case]) -> ProgramBatch:
        program = Solution(self.problem.id, str(language_in(source)), source)
        return ProgramBatch(self.problem, program, tuple(cases), role=role)


def _answer_of(outcome: Outcome) -> Value:
    result = outcome.result
    where = Location(f"problems/{result.solution}")
    if result.lacks_toolchain:
        raise NoToolchainForProgramError(result.message, where)
    if result.verdict is Verdict.CE:
        raise outcome.answer
    if result.verdict is Verdict.JE:
        raise JudgeError(result.message, where)
    return outcome.answer
