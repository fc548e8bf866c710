"""Turn generated inputs into cases, with the reference's answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, repeat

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

_INPUTS_PER_ROUND = 40
_ATTEMPTS = 3
"""How often to strip illegal calls from an input, as removing one can make others illegal."""


@dataclass(frozen=True, slots=True)
class ReferenceFailure:
    sample: GeneratedInput
    result: Result


class Oracle:
    """Makes cases by running the reference on inputs. Those that it fails on go to `failures`."""

    def __init__(self, trials: TrialRunner, inputs: Inputs, reference: Solution) -> None:
        self._trials, self._inputs, self.reference = trials, inputs, reference
        self.answered = 0
        self.failures: list[ReferenceFailure] = []
        self._is_exhausted = False
        self._legal = LegalCalls(trials, inputs, reference)
        self._dropped = 0
        """The number of inputs that were invalid or duplicates once illegal calls were removed."""

    @property
    def has_failed(self) -> bool:
        """Whether the reference is at fault. If bounds were assumed, it must fail every input."""
        return bool(self.failures) and not (self._inputs.source.unbounded and self.answered)

    @property
    def smallest_failure(self) -> ReferenceFailure:
        return min(self.failures, key=lambda fail: (bulk(fail.sample.input), fail.sample.size))

    def answers(
        self, inputs: Sequence[Given], limits: Limits | None = None
    ) -> list[tuple[Given | None, Result]]:
        """Run the reference, and return each input without its illegal calls, with its result."""
        answered = self._legal.answered(inputs, limits)
        return [(given, self._writable(result)) for given, result in answered]

    def rounds(
        self, samples: Iterator[GeneratedInput], total: int, sizes: Iterator[int] | None = None
    ) -> Iterator[list[tuple[GeneratedInput, Case]]]:
        """Yield up to `total` cases in rounds, with the smallest inputs first in each round.

        `sizes` gives the most inputs for each round in turn, and must be endless.
        """
        sizes = sizes or repeat(_INPUTS_PER_ROUND)
        self._is_exhausted = False
        while self.answered < total and not self._is_hopeless:
            taken = list(islice(samples, min(next(sizes), total - self.answered)))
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
            is_shortened = given is not None and len(given) < len(drawn.input)
            if given is None or (is_shortened and not self._inputs.is_unseen(given)):
                self._dropped += 1
                continue
            sample = replace(drawn, input=given)
            raise_judge_error(result)
            require_runnable(self.reference, result)
            if result.verdict is Verdict.AC:
                cases.append((sample, self._trials.case(given, result.answer, sample.name)))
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
        """Make a result WA if its answer is not plain data, unless only its truthiness counts."""
        if not self._trials.problem.kind.uses_any:
            return result
        opaque = next((item for item in scalars(result.answer) if isinstance(item, Opaque)), None)
        if opaque is None:
            return result
        if self._trials.case(()).compare.truthiness:
            return replace(result, answer=bool(result.answer))
        message = f"returned a {opaque.type_name}, which is not plain data"
        return replace(result, verdict=Verdict.WA, message=message, answer=None)


class LegalCalls:
    """Removes illegal calls, such as a `pop` on an empty stack, from sequences of calls.

    A spec cannot say which calls are illegal. So a call counts as illegal if it makes the reference
    raise an exception that no case expects of that function.
    """

    def __init__(self, trials: TrialRunner, inputs: Inputs, reference: Solution) -> None:
        self._trials, self._inputs, self._reference = trials, inputs, reference
        self.functions: set[str] = set()
        """The names of the functions that have had a call removed."""
        self.example = ""
        """The shortest exception message among the removed calls."""

    def answered(
        self, inputs: Sequence[Given], limits: Limits | None = None
    ) -> list[tuple[Given | None, Result]]:
        """Return each input without illegal calls (None if then invalid), and its result."""
        outcomes, optional = self._run(inputs, limits), self._inputs.kind.optional_calls
        places = list(range(len(outcomes))) if optional else []
        for _ in range(_ATTEMPTS):
            crashed = [at for at in places if outcomes[at][1].verdict is Verdict.RE]
            lenient = self._run([outcomes[at][0] for at in crashed], limits, optional)
            shorter = {}
            for at, (given, result) in zip(crashed, lenient, strict=True):
                if result.verdict is Verdict.AC:
                    message = outcomes[at][1].message
                    self.example = min(self.example or message, message, key=len)
                    if self._inputs.why_invalid(legal := self._legal(given, result)):
                        outcomes[at] = None, result
                    else:
                        shorter[at] = legal
            for at, pair in zip(shorter, self._run([*shorter.values()], limits), strict=True):
                outcomes[at] = pair
            places = list(shorter)
        return outcomes

    def _run(
        self, inputs: Sequence[Given], limits: Limits | None, may_raise: Sequence[str] = ()
    ) -> list[tuple[Given | None, Result]]:
        if not inputs:
            return []
        results = self._trials.answers(self._reference, inputs, limits, may_raise)
        answered, runs = self._inputs.kind.as_answered, zip(inputs, results, strict=True)
        return [(answered(given, result.answer), result) for given, result in runs]

    def _legal(self, calls: Given, result: Result) -> tuple[Call, ...]:
        kept, expected = [], self._trials.expected_exceptions
        for call, answer in zip(calls, result.answer, strict=True):
            if type(answer) is not Raises or (call[0], answer) in expected:
                kept.append(call)
            else:
                self.functions.add(call[0])
        return tuple(kept)
