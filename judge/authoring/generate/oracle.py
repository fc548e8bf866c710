"""Turn generated inputs into cases, with the reference's answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from judge.authoring.generate.inputs import Inputs
from judge.authoring.generate.source import GeneratedInput
from judge.authoring.inputs.containers import bulk, scalars
from judge.authoring.inputs.kinds import Given
from judge.authoring.saving import GENERATED
from judge.authoring.trial_runner import TrialRunner, raise_judge_error, require_runnable
from judge.model.kinds import Call, Raises
from judge.model.limits import Limits
from judge.model.result import Result
from judge.model.suite import Case, Solution
from judge.model.text import count, shorten
from judge.model.types import Opaque
from judge.model.verdict import Verdict

_ROUND = 40
"""Inputs that run together."""
_ATTEMPTS = 3
"""A call may change the state before it raises, so that leaving it out makes others raise."""


@dataclass(frozen=True, slots=True)
class ReferenceFailure:
    sample: GeneratedInput
    result: Result


class Oracle:
    """Inputs that the reference fails on are set aside in `failures`."""

    def __init__(self, trials: TrialRunner, inputs: Inputs, reference: Solution) -> None:
        self._trial_runner, self._inputs, self.reference = trials, inputs, reference
        self.answered = 0
        self.failures: list[ReferenceFailure] = []
        self._is_exhausted = False
        self._legal = LegalCalls(trials, inputs, reference)
        self._dropped = 0
        """Inputs of which nothing valid and new was left without their illegal calls."""

    @property
    def has_failed(self) -> bool:
        """Whether the reference failed where it must not. Assumed limits may ask too much of it."""
        return bool(self.failures) and not (self._inputs.source.unbounded and self.answered)

    @property
    def smallest_failure(self) -> ReferenceFailure:
        return min(self.failures, key=lambda it: (bulk(it.sample.input), it.sample.size))

    def answers(
        self, inputs: Sequence[Given], limits: Limits | None = None
    ) -> list[tuple[Given | None, Result]]:
        """As `LegalCalls.answered`."""
        return [(given, self._writable(it)) for given, it in self._legal.answered(inputs, limits)]

    def rounds(
        self, samples: Iterator[GeneratedInput], total: int
    ) -> Iterator[list[tuple[GeneratedInput, Case]]]:
        """Give `total` cases, some at a time and the small ones first, or as many as there are."""
        while self.answered < total and not self._is_hopeless:
            taken = list(islice(samples, min(_ROUND, total - self.answered)))
            if not taken:
                self._is_exhausted = True
                return
            taken.sort(key=lambda sample: (bulk(sample.input), sample.size))
            yield self._answer(taken)

    def notes(self) -> Iterator[str]:
        yield from self._inputs.notes()
        if self._is_exhausted:
            yield "no more valid inputs could be found that differ from the others"
        if self._timeouts:
            yield f"the reference ran out of time, so sizes were kept to {self._inputs.max_size}"
        if names := ", ".join(sorted(self._legal.functions)):
            is_hidden = self._inputs.problem.hides(GENERATED)
            example = "" if is_hidden else f"; one was {shorten(self._legal.example, 200)}"
            yield f"calls of {names} were left out as illegal where the reference raised{example}"
        if self._is_hopeless:
            failed = count(len(self.failures) + self._dropped, "input")
            yield f"gave up after the reference had failed on {failed}"

    @property
    def _timeouts(self) -> int:
        return sum(failure.result.verdict is Verdict.TLE for failure in self.failures)

    @property
    def _is_hopeless(self) -> bool:
        too_slow = self._timeouts > min(2 + self.answered, 10)
        return too_slow or len(self.failures) + self._dropped >= 100 + 10 * self.answered

    def _answer(self, samples: list[GeneratedInput]) -> list[tuple[GeneratedInput, Case]]:
        cases = []
        answered = self.answers([sample.input for sample in samples])
        for drawn, (given, result) in zip(samples, answered, strict=True):
            if given is None or (
                len(given) < len(drawn.input) and not self._inputs.is_unseen(given)
            ):
                self._dropped += 1
                continue
            sample = replace(drawn, input=given)
            raise_judge_error(result)
            require_runnable(self.reference, result)
            if result.verdict is Verdict.AC:
                cases.append(
                    (sample, self._trial_runner.case(sample.input, result.answer, sample.name))
                )
                continue
            self.failures.append(ReferenceFailure(sample, result))
            if result.verdict is Verdict.TLE:
                # Each such input costs a whole time limit. The rest of this round are no smaller.
                lowered = int(min(sample.size, self._inputs.max_size) * 2 / 3)
                self._inputs.max_size = max(1, lowered)
                break
        self.answered += len(cases)
        return cases

    def _writable(self, result: Result) -> Result:
        """Refuse an answer of type `any` that no case could hold."""
        if not self._trial_runner.problem.kind.uses_any:
            return result
        opaque = next((it for it in scalars(result.answer) if isinstance(it, Opaque)), None)
        if opaque is None:
            return result
        if self._trial_runner.case(()).compare.truthiness:
            return replace(result, answer=bool(result.answer))
        message = f"returned a {opaque.type_name}, which is not plain data"
        return replace(result, verdict=Verdict.WA, message=message, answer=None)


class LegalCalls:
    """Removes from a sequence the calls that are illegal where they stand, such as an early `pop`.

    A spec cannot say which calls those are. So a call counts as illegal if it makes the reference
    raise an exception that no case expects of that function.
    """

    def __init__(self, trials: TrialRunner, inputs: Inputs, reference: Solution) -> None:
        self._trials, self._inputs, self._reference = trials, inputs, reference
        self.functions: set[str] = set()
        """Those that have had a call left out."""
        self.example = ""
        """The shortest message of such a call's exception."""

    def answered(
        self, inputs: Sequence[Given], limits: Limits | None = None
    ) -> list[tuple[Given | None, Result]]:
        """Return what is left of each input, or None if that is not valid, and its result."""
        found, optional = self._run(inputs, limits), self._inputs.kind.optional_calls
        places = list(range(len(found))) if optional else []
        for _ in range(_ATTEMPTS):
            crashed = [at for at in places if found[at][1].verdict is Verdict.RE]
            lenient = self._run([found[at][0] for at in crashed], limits, optional)
            shorter = {}
            for at, (given, result) in zip(crashed, lenient, strict=True):
                if result.verdict is Verdict.AC:
                    message = found[at][1].message
                    self.example = min(self.example or message, message, key=len)
                    if self._inputs.why_invalid(legal := self._legal(given, result)):
                        found[at] = None, result
                    else:
                        shorter[at] = legal
            for at, pair in zip(shorter, self._run([*shorter.values()], limits), strict=True):
                found[at] = pair
            places = list(shorter)
        return found

    def _run(
        self, inputs: Sequence[Given], limits: Limits | None, may_raise: Sequence[str] = ()
    ) -> list[tuple[Given | None, Result]]:
        if not inputs:
            return []
        results = self._trials.answers(self._reference, inputs, limits, may_raise)
        answered = self._inputs.kind.as_answered
        return [(answered(given, it.answer), it) for given, it in zip(inputs, results, strict=True)]

    def _legal(self, calls: Given, result: Result) -> tuple[Call, ...]:
        kept, expected = [], self._trials.expected_exceptions
        for call, answer in zip(calls, result.answer, strict=True):
            if type(answer) is not Raises or (call[0], answer) in expected:
                kept.append(call)
            else:
                self.functions.add(call[0])
        return tuple(kept)
