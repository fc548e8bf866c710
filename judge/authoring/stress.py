"""Search generated inputs for one that a solution fails on, shrink it, and make it a case."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path, PurePosixPath

from judge.authoring.generate.inputs import Inputs
from judge.authoring.generate.oracle import Oracle
from judge.authoring.generate.source import GeneratedInput
from judge.authoring.inputs.containers import input_hash
from judge.authoring.inputs.kinds import Given
from judge.authoring.saving import REGRESSIONS, append_case
from judge.authoring.selection import ProblemContext, reference_of
from judge.authoring.shrink.search import Shrunk, shrink
from judge.authoring.trial_runner import SLOW_MARGIN, cannot_run, raise_judge_error
from judge.model.limits import Limits
from judge.model.result import Result
from judge.model.suite import Case, Solution, Suite
from judge.model.verdict import ExitCode, Expectation, Verdict

DEFAULT_COUNT = 1000


@dataclass(frozen=True, slots=True)
class Counterexample:
    solution: Solution
    result: Result
    """What became of the solution on the shrunk input."""
    shrunk: Shrunk
    case: Case | None
    """None if it is the reference that gives no answer."""


@dataclass(frozen=True, slots=True)
class Unrunnable:
    solution: Solution
    result: Result


def _default_solutions(suite: Suite) -> list[Solution]:
    """Return those that are expected to pass. The reference is among them only if it could fail.

    A checker may reject its answers, and with no other solution it can still crash or vary.
    """
    right = [it for it in suite.solutions if it.expectation is Expectation.ACCEPTED]
    others = [it for it in right if not it.is_reference]
    is_checked = suite.problem.has_hook("check") or suite.problem.compare.checker
    return right if is_checked or not others else others


class Stress:
    """One search. `survivors` are the solutions that have not failed so far."""

    def __init__(self, context: ProblemContext, inputs: Inputs, names: Sequence[str]) -> None:
        self._trial_runner, self._inputs = context.trials, inputs
        self._is_hidden = context.is_hidden
        self.oracle = Oracle(context.trials, inputs, reference_of(context.suite))
        self.survivors = context.solutions_named(names) or _default_solutions(context.suite)
        self.failed: set[str] = set()
        self.ran_out_of_time = False

    @property
    def passed(self) -> list[Solution]:
        return self.survivors if self.oracle.answered else []

    @property
    def exit_code(self) -> ExitCode:
        if self.failed:
            return ExitCode.UNEXPECTED
        return ExitCode.OK if self.passed else ExitCode.BAD_INPUT

    def run(
        self,
        seed: int,
        total: int | None,
        seconds: float,
        advance: Callable[[int], object],
    ) -> Iterator[Counterexample | Unrunnable]:
        """Give at most one finding for each solution, as soon as it is known.

        Each shrinking may take `seconds`, and so may the search unless `total` is given.
        """
        deadline = math.inf if total else time.monotonic() + seconds
        total = total or DEFAULT_COUNT
        for pairs in self.oracle.rounds(self._inputs.samples(seed), total):
            table = self._trial_runner.judge(self.survivors, [case for _, case in pairs])
            advance(len(pairs))
            paused = time.monotonic()
            for solution, results in zip(list(self.survivors), table, strict=True):
                if finding := self._finding(solution, pairs, results, seconds):
                    self.survivors.remove(solution)
                    yield finding
            if not self.survivors:
                break
            deadline += time.monotonic() - paused
            if time.monotonic() > deadline and self.oracle.answered < total:
                self.ran_out_of_time = True
                break
        if self.oracle.has_failed:
            reference, failure = self.oracle.reference, self.oracle.smallest_failure
            self.survivors = [it for it in self.survivors if it is not reference]
            self.failed.add(reference.name)
            yield self._shrunk(reference, failure.sample, None, failure.result, seconds)

    def _finding(
        self,
        solution: Solution,
        pairs: list[tuple[GeneratedInput, Case]],
        results: list[Result],
        seconds: float,
    ) -> Counterexample | Unrunnable | None:
        for (sample, case), result in zip(pairs, results, strict=True):
            raise_judge_error(result)
            if result.verdict.is_failure:
                self.failed.add(solution.name)
            if cannot_run(result):
                return Unrunnable(solution, result)
            if result.verdict.is_failure:
                return self._shrunk(solution, sample, case, result, seconds)
        return None

    def _shrunk(
        self,
        solution: Solution,
        sample: GeneratedInput,
        case: Case | None,
        result: Result,
        seconds: float,
    ) -> Counterexample:
        # A generator's run may be a hidden group's own, and what is cut from that would show it.
        if self._inputs.source.may_give_hidden and self._is_hidden(sample.input):
            return Counterexample(solution, result, Shrunk(sample.input, 0, True), case)
        verdict, message, needs_answers = result.verdict, result.message, case is not None
        limits = self._trial_runner.problem.limits.scaled(
            SLOW_MARGIN if verdict is Verdict.TLE else 1
        )

        def first_failing(candidates: Sequence[Given]) -> int | None:
            nonlocal case, result
            trials = self._trials(solution if needs_answers else None, candidates, limits)
            for place, tried, outcome in trials:
                if outcome.verdict is verdict:
                    case = tried
                    result = (
                        replace(outcome, message=message) if verdict is Verdict.TLE else outcome
                    )
                    return place
            return None

        shrunk = shrink(sample, self._inputs, first_failing, seconds)
        if case:  # It lacks any illegal calls that the candidate had.
            shrunk = replace(shrunk, input=case.input)
        return Counterexample(solution, result, shrunk, case)

    def _trials(
        self, solution: Solution | None, candidates: Sequence[Given], limits: Limits
    ) -> Iterator[tuple[int, Case | None, Result]]:
        """Judge a solution on the candidates that the reference answers, or else the reference."""
        if solution is None:
            answered = self.oracle.answers(candidates, limits)
            yield from ((place, None, result) for place, (_, result) in enumerate(answered))
            return
        cases = {
            place: self._trial_runner.case(given, result.answer, str(place))
            for place, (given, result) in enumerate(self.oracle.answers(candidates))
            if given is not None and result.verdict is Verdict.AC
        }
        (results,) = self._trial_runner.judge([solution], list(cases.values()), limits)
        yield from zip(cases, cases.values(), results, strict=True)


class Regressions:
    def __init__(self, root: Path, suite: Suite) -> None:
        self._root, self._problem = root, suite.problem
        self._cases = list(suite.cases)
        self._names = {case.name for case in suite.cases if case.group == REGRESSIONS}

    def case_for(self, finding: Counterexample) -> Case | None:
        """Return a case with a name of its own, unless the reference gave no answer."""
        if finding.case is None:
            return None
        stem = PurePosixPath(finding.solution.name).stem
        names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        self._names.add(name := next(it for it in names if it not in self._names))
        note = f"Found by judge stress. {finding.solution.name} got {finding.result.verdict}."
        return replace(finding.case, group=REGRESSIONS, name=name, note=note)

    def save(self, case: Case) -> str | Case:
        """Add a case to the group's file and return its name, or else the case with that input."""
        mark = input_hash(case.input)
        if same := next((it for it in self._cases if input_hash(it.input) == mark), None):
            return same
        name = append_case(self._root, self._problem, case)
        self._cases.append(replace(case, hidden=self._problem.hides(REGRESSIONS)))
        return name
