"""Run the author's programs that make and check inputs: generators, validator, `validate` hook."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TypeAlias

from judge.engine.pool import Heartbeat, WorkerPool, no_heartbeat
from judge.engine.programs.inputs import ProgramBatch
from judge.engine.programs.own_programs import Role
from judge.hooks.runner import HookRunner
from judge.languages.catalogue import language_in
from judge.model.diagnostic import InputError, JudgeError, Location, did_you_mean, quoted
from judge.model.generator_line import GeneratorLine
from judge.model.problem import Group, ProblemSpec
from judge.model.result import Result
from judge.model.source import Source
from judge.model.suite import Absent, Case, Solution
from judge.model.types import Value
from judge.model.verdict import Verdict
from judge.workspace.hooks import Rejection, hook_rejection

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
        _batch(problem, Role.GENERATOR, source, same_source)
        for source, same_source in groupby(cases, lambda case: by_id[case.id].line.generator)
    ]
    pool.capture(work, heartbeat, lambda result: keep(by_id[result.case], _answer_of(result)))


class Validation:
    """Checks inputs with a problem's validator and `validate` hook; with neither, all are valid.

    The methods raise a DiagnosticError if the validator or hook crashes or cannot be built.
    """

    def __init__(self, pool: WorkerPool, problem: ProblemSpec) -> None:
        self._pool, self._problem = pool, problem
        hooks = problem.hooks if problem.has_hook("validate") else None
        self._hooks = HookRunner(hooks.source) if hooks else None

    def close(self) -> None:
        if self._hooks:
            self._hooks.close()

    def rejections(
        self, cases: Sequence[Case], heartbeat: Heartbeat = no_heartbeat
    ) -> dict[str, Rejection]:
        """Return why each invalid case is rejected, by case id. The validator runs first."""
        rejections = self._run_validator(cases, heartbeat)
        for case in cases:
            if self._hooks and case.id not in rejections:
                rejection = hook_rejection(self._hooks, self._problem.kind, case.input)
                rejections |= {case.id: rejection} if rejection else {}
        return rejections

    def rejection(self, given: Value, groups: Sequence[str]) -> Rejection | None:
        """Return why an input is rejected, or None if it is valid in at least one of `groups`."""
        rejection = None
        # The hook is not told the group, so without a validator one try is enough.
        for group in groups if self._problem.validator else groups[:1]:
            case = Case(group, "input", given, Absent.ANSWER)
            if not (rejection := self.rejections([case]).get(case.id)):
                break
        return rejection

    def _run_validator(self, cases: Sequence[Case], heartbeat: Heartbeat) -> dict[str, Rejection]:
        rejections: dict[str, Rejection] = {}

        def keep(result: Result) -> None:
            if isinstance(answer := _answer_of(result), JudgeError):
                help = "; ".join(filter(None, (answer.help, f"it was given {result.case}")))
                raise JudgeError(answer.message, answer.location, help)
            if isinstance(answer, str):
                rejections[result.case] = Rejection("the validator", answer)

        if validator := self._problem.validator:
            inputs = (replace(case, expected=Absent.ANSWER) for case in cases)
            batch = _batch(self._problem, Role.VALIDATOR, validator, inputs)
            self._pool.capture([batch], heartbeat, keep)
        return rejections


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
