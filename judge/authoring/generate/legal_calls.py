"""Leave out the calls that are illegal in the state which they meet, as a `pop` can be.

A spec cannot say which those are. So a call is taken to be one if it makes the reference raise an
exception that no case expects of that function.
"""

from collections.abc import Sequence

from judge.authoring.generate.inputs import Inputs
from judge.authoring.kinds import Given
from judge.authoring.trial_runner import TrialRunner
from judge.engine.batch import Outcome
from judge.model.kinds import Call, Raises
from judge.model.limits import Limits
from judge.model.suite import Solution
from judge.model.verdict import Verdict

_ATTEMPTS = 3
"""A call may change the state before it raises, so that leaving it out makes others raise."""


class LegalCalls:
    def __init__(self, trials: TrialRunner, inputs: Inputs, reference: Solution) -> None:
        self._trials, self._inputs, self._reference = trials, inputs, reference
        self.functions: set[str] = set()
        """Those that have had a call left out."""
        self.example = ""
        """The shortest message of such a call's exception."""

    def answered(
        self, inputs: Sequence[Given], limits: Limits | None = None
    ) -> list[tuple[Given | None, Outcome]]:
        """Return what is left of each input, or None if that is not valid, and its outcome."""
        found, optional = self._run(inputs, limits), self._inputs.kind.optional_calls
        places = list(range(len(found))) if optional else []
        for _ in range(_ATTEMPTS):
            crashed = [at for at in places if found[at][1].result.verdict is Verdict.RE]
            lenient = self._run([found[at][0] for at in crashed], limits, optional)
            shorter = {}
            for at, (given, outcome) in zip(crashed, lenient, strict=True):
                if outcome.result.verdict is Verdict.AC:
                    message = found[at][1].result.message
                    self.example = min(self.example or message, message, key=len)
                    if self._inputs.why_invalid(legal := self._legal(given, outcome)):
                        found[at] = None, outcome
                    else:
                        shorter[at] = legal
            for at, pair in zip(shorter, self._run([*shorter.values()], limits), strict=True):
                found[at] = pair
            places = list(shorter)
        return found

    def _run(
        self, inputs: Sequence[Given], limits: Limits | None, may_raise: Sequence[str] = ()
    ) -> list[tuple[Given | None, Outcome]]:
        if not inputs:
            return []
        outcomes = self._trials.answers(self._reference, inputs, limits, may_raise)
        answered = self._inputs.kind.as_answered
        return [
            (answered(given, it.answer), it) for given, it in zip(inputs, outcomes, strict=True)
        ]

    def _legal(self, calls: Given, outcome: Outcome) -> tuple[Call, ...]:
        kept, expected = [], self._trials.expected_exceptions
        for call, answer in zip(calls, outcome.answer, strict=True):
            if type(answer) is not Raises or (call[0], answer) in expected:
                kept.append(call)
            else:
                self.functions.add(call[0])
        return tuple(kept)
