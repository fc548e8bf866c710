"""Shrink an input on which a solution fails, and save it as a case."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path, PurePosixPath

from judge.authoring.generate.inputs import Inputs
from judge.authoring.generate.oracle import Oracle
from judge.authoring.generate.source import GeneratedInput
from judge.authoring.inputs.containers import input_hash
from judge.authoring.inputs.kinds import Given
from judge.authoring.saving import REGRESSIONS, append_case
from judge.authoring.selection import ProblemContext
from judge.authoring.shrink.search import Shrunk, shrink
from judge.authoring.trial_runner import SLOW_MARGIN
from judge.model.limits import Limits
from judge.model.result import Result
from judge.model.suite import Case, Solution, Suite
from judge.model.verdict import Verdict


@dataclass(frozen=True, slots=True)
class Counterexample:
    """An input on which a solution fails, after shrinking."""

    solution: Solution
    result: Result
    """The solution's result on the shrunk input."""
    shrunk: Shrunk
    case: Case | None
    """The shrunk input with the reference's answer, or None if the reference itself failed."""


class Shrinker:
    """Shrinks failing inputs, keeping only steps after which the solution fails as it did."""

    def __init__(self, context: ProblemContext, inputs: Inputs, oracle: Oracle) -> None:
        self._runner, self._inputs, self._oracle = context.trials, inputs, oracle
        self._is_hidden = context.is_hidden

    def shrunk(
        self,
        solution: Solution,
        sample: GeneratedInput,
        case: Case | None,
        result: Result,
        seconds: float,
        limits: Limits | None = None,
    ) -> Counterexample:
        """Shrink an input for up to `seconds`. With no `case`, it is the reference that fails."""
        # A generator may reproduce a hidden case's input, which a shrunk copy would partly reveal.
        if self._inputs.source.may_give_hidden and self._is_hidden(sample.input):
            return Counterexample(solution, result, Shrunk(sample.input, 0, True), case)
        verdict, message, needs_answers = result.verdict, result.message, case is not None
        is_timeout = verdict is Verdict.TLE
        limits = (limits or self._runner.problem.limits).scaled(SLOW_MARGIN if is_timeout else 1)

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
            answered = self._oracle.answers(candidates, limits)
            yield from ((place, None, result) for place, (_, result) in enumerate(answered))
            return
        cases = {
            place: self._runner.case(given, result.answer, str(place))
            for place, (given, result) in enumerate(self._oracle.answers(candidates))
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
        note = f"Found by judge stress. {finding.solution.name} got {finding.result.verdict}."
        return self.named(finding.case, PurePosixPath(finding.solution.name).stem, note)

    def named(self, case: Case, stem: str, note: str) -> Case:
        """Return a case as one of this group, with `stem` or a numbered form of it as its name."""
        names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        self._names.add(name := next(option for option in names if option not in self._names))
        return replace(case, group=REGRESSIONS, name=name, note=note)

    def save(self, case: Case) -> str | Case:
        """Save a case and return the file's path, or return the existing case with that input."""
        digest = input_hash(case.input)
        if same := next((old for old in self._cases if input_hash(old.input) == digest), None):
            return same
        name = append_case(self._root, self._problem, case)
        self._cases.append(replace(case, hidden=self._problem.hides(REGRESSIONS)))
        self.has_saved = True
        return name
