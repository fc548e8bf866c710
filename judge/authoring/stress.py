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
    """An input on which a solution fails, after shrinking."""

    solution: Solution
    result: Result
    """The solution's result on the shrunk input."""
    shrunk: Shrunk
    case: Case | None
    """The shrunk input with the reference's answer, or None if the reference itself failed."""


@dataclass(frozen=True, slots=True)
class Unrunnable:
    """A solution that could not be stressed, because it does not build or has no toolchain."""

    solution: Solution
    result: Result


def _default_solutions(suite: Suite) -> list[Solution]:
    """Return the solutions to stress when none is named: those that are expected to pass.

    The reference is included only if a checker may reject its answers, or if it is the only one,
    since it can still crash or vary.
    """
    accepted = Expectation.ACCEPTED
    right = [solution for solution in suite.solutions if solution.expectation is accepted]
    others = [solution for solution in right if not solution.is_reference]
    is_checked = suite.problem.has_hook("check") or suite.problem.compare.checker
    return right if is_checked or not others else others


class Stress:
    """A search for failing inputs. `survivors` are the solutions that have not failed so far."""

    def __init__(self, context: ProblemContext, inputs: Inputs, names: Sequence[str]) -> None:
        self._runner, self._inputs = context.trials, inputs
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
        self, seed: int, total: int | None, seconds: float, advance: Callable[[int], object]
    ) -> Iterator[Counterexample | Unrunnable]:
        """Search, and yield at most one finding per solution, as soon as it is known.

        `seconds` limits each shrinking, and also the search unless a `total` of inputs is given.
        """
        deadline = math.inf if total else time.monotonic() + seconds
        total = total or DEFAULT_COUNT
        for pairs in self.oracle.rounds(self._inputs.samples(seed), total):
            table = self._runner.judge(self.survivors, [case for _, case in pairs])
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
            self.survivors = [solution for solution in self.survivors if solution is not reference]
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
        # A generator may reproduce a hidden case's input, which a shrunk copy would partly reveal.
        if self._inputs.source.may_give_hidden and self._is_hidden(sample.input):
            return Counterexample(solution, result, Shrunk(sample.input, 0, True), case)
        verdict, message, needs_answers = result.verdict, result.message, case is not None
        is_timeout = verdict is Verdict.TLE
        limits = self._runner.problem.limits.scaled(SLOW_MARGIN if is_timeout else 1)

        def first_failing(candidates: Sequence[Given]) -> int | None:
            nonlocal case, result
            trials = self._trials(solution if needs_answers else None, candidates, limits)
            for place, tried, outcome in trials:
                if outcome.verdict is verdict:
                    case = tried
                    result = replace(outcome, message=message) if is_timeout else outcome
                    return place
            return None

        shrunk = shrink(sample, self._inputs, first_failing, seconds)
        if case:  # Unlike the candidate, the case's input has had its illegal calls removed.
            shrunk = replace(shrunk, input=case.input)
        return Counterexample(solution, result, shrunk, case)

    def _trials(
        self, solution: Solution | None, candidates: Sequence[Given], limits: Limits
    ) -> Iterator[tuple[int, Case | None, Result]]:
        """Judge `solution` on the candidates that have answers; if None, run the reference."""
        if solution is None:
            answered = self.oracle.answers(candidates, limits)
            yield from ((place, None, result) for place, (_, result) in enumerate(answered))
            return
        cases = {
            place: self._runner.case(given, result.answer, str(place))
            for place, (given, result) in enumerate(self.oracle.answers(candidates))
            if given is not None and result.verdict is Verdict.AC
        }
        (results,) = self._runner.judge([solution], list(cases.values()), limits)
        yield from zip(cases, cases.values(), results, strict=True)


class Regressions:
    """Names counterexamples, and saves them as cases of the `regressions` group."""

    def __init__(self, root: Path, suite: Suite) -> None:
        self._root, self._problem = root, suite.problem
        self._cases = list(suite.cases)
        self.has_saved = False
        self._names = {case.name for case in suite.cases if case.group == REGRESSIONS}

    def case_for(self, finding: Counterexample) -> Case | None:
        """Return a finding as a uniquely named case, or None if the reference gave no answer."""
        if finding.case is None:
            return None
        stem = PurePosixPath(finding.solution.name).stem
        names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        self._names.add(name := next(option for option in names if option not in self._names))
        note = f"Found by judge stress. {finding.solution.name} got {finding.result.verdict}."
        return replace(finding.case, group=REGRESSIONS, name=name, note=note)

    def save(self, case: Case) -> str | Case:
        """Save a case and return the file's path, or return the existing case with that input."""
        digest = input_hash(case.input)
        if same := next((old for old in self._cases if input_hash(old.input) == digest), None):
            return same
        name = append_case(self._root, self._problem, case)
        self._cases.append(replace(case, hidden=self._problem.hides(REGRESSIONS)))
        self.has_saved = True
        return name
