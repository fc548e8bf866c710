"""Make several calls in one process. A failure names its call, and shows those before it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from judge.comparators.mismatch import Mismatch, difference_of, in_part
from judge.comparators.values import compare_answer
from judge.engine.kinds.calls import CallRunner
from judge.engine.programs.checker import CheckerTexts
from judge.engine.ruling import Ruling
from judge.files.reading import case_bytes
from judge.languages.reply import WATCHED_CALLS, Reply
from judge.model.kinds import CALLS, Interface, Raises
from judge.model.long_list import loaded, tuple_of
from judge.model.result import Difference, Excerpt
from judge.model.suite import Absent, Case, stated_for
from judge.model.text import count, excerpt, render
from judge.model.types import VOID, Value
from judge.model.verdict import Verdict
from judge.sandbox.program import Execution

_CALLS_SHOWN = 12
_CALLS_IN_EXCERPT = 4
_CALL_WIDTH = 60


class InterfaceRunner(CallRunner[Interface]):
    def expectations(self, case: Case) -> Sequence[Value]:
        return stated_for(case.input, case.expected)

    def ruling_on_all(self, case: Case, answers: list[Value]) -> Ruling:
        if self.batch.captures_answers:  # What the case does state is kept.
            pairs = zip(self.expectations(case), answers, strict=False)
            answers = [given if stated is Absent.ANSWER else stated for stated, given in pairs]
        return Ruling(Verdict.AC, "", True, tuple_of(answers))

    def ruling_on_call(
        self, case: Case, answers: list[Value], ruling: Ruling, reply: Reply | None
    ) -> Ruling:
        is_own_check = case.compare.checker or self.batch.problem.has_hook("check")
        if not (is_own_check or self.batch.captures_answers) and (
            earlier := self.compare(case, answers)
        ):
            found = difference_of(earlier)
            return Ruling(Verdict.WA, str(earlier), True, tuple_of(answers), difference=found)
        if ruling.verdict is Verdict.CE or (reply and reply.is_loading):
            return ruling
        # A process that is killed may not have sent its latest lines.
        is_certain = (
            not reply or reply.has_summary or len(answers) < max(WATCHED_CALLS, len(reply.answers))
        )
        message = self._at_call(case, answers, ruling.message, is_certain)
        given = answers + [ruling.answer] * ruling.has_answer
        return replace(ruling, message=message, has_answer=bool(given), answer=tuple_of(given))

    def shown(self, execution: Execution, ruling: Ruling, limit: int) -> tuple[str, str]:
        actual = self.kind.answer_text(ruling.answer, limit) if ruling.has_answer else ""
        return actual, excerpt(execution.stdout + execution.stderr, limit)

    def checker_texts(self, case: Case, answer: Value) -> CheckerTexts:
        """Values are written as reports write them."""
        args, expected, actual = self.hook_values(case, answer)
        calls = [{"call": it["call"], "args": list(it["args"].values())} for it in args[CALLS]]
        values = {"args": list(args["args"].values()), CALLS: calls}, expected, actual
        return CheckerTexts(*(case_bytes(render(it, self.kind.notation)) for it in values))

    def hook_values(self, case: Case, answer: Value) -> tuple[Value, Value, Value]:
        """Each list has an answer for each of the case's `calls`. One that raised has None."""
        expected, actual = (
            [None if type(it) is Raises else it for it in answers[bool(self.kind.constructor) :]]
            for answers in (case.expected, loaded(answer))
        )
        return self.kind.by_name(case.input), expected, actual

    def compare(self, case: Case, answer: Iterable[Value]) -> str | None:
        earlier: list[Value] = []
        for (name, _), expected, actual in zip(case.input, case.expected, answer, strict=False):
            if expected != actual and type(expected) is not Raises:
                function = self.functions[name]
                if reason := compare_answer(function, expected, actual, case.compare):
                    locate = partial(self._locate, case, earlier, actual, reason)
                    return Mismatch(self._at_call(case, earlier, reason), locate)
            earlier.append(actual)
        return None

    def _at_call(self, case: Case, answers: list[Value], what: str, is_certain: bool = True) -> str:
        """Say what went wrong with the call after those that gave `answers`."""
        *before, text = self._last_calls(case, answers, _CALLS_SHOWN)
        number, first = len(answers) + (not self.kind.constructor), len(answers) - len(before)
        place = f"call {number:,}, {text}" if number else text
        history = [f"{count(first, 'other call')}"] * bool(first) + before
        after = f"; after {', '.join(history)}" if history else ""
        return f"{place}{'' if is_certain else ', or a later one'}: {what}{after}"

    def _locate(self, case: Case, answers: list[Value], actual: Value, reason: str) -> Difference:
        """Show the place in a long answer, or else the wrong call below those before it."""
        index = len(answers)
        number = index + (not self.kind.constructor)
        place = f"call {number:,}"
        inner = difference_of(in_part(place, reason))
        if inner and (inner.expected.is_cut or inner.actual.is_cut):
            return inner
        calls = self._last_calls(case, answers, _CALLS_IN_EXCERPT)
        type_ = self.functions[case.input[index][0]].answer_type

        def excerpt_with(answer: Value) -> Excerpt:
            before, marked = "\n".join(calls) + " -> ", render(answer, type_, 2 * _CALL_WIDTH)
            return Excerpt(before, marked, "", number - len(calls) + 1, len(calls) <= index)

        return Difference(place, excerpt_with(case.expected[index]), excerpt_with(actual))

    def _last_calls(self, case: Case, answers: list[Value], most: int) -> list[str]:
        """Write up to `most` of the calls that gave `answers`, with those, and then the next."""
        index, first = len(answers), max(0, len(answers) - most)
        before = list(self.kind.call_texts(case.input[first : index + 1], _CALL_WIDTH))
        for at, (name, _) in enumerate(case.input[first:index]):
            if type(answer := answers[first + at]) is Raises:
                before[at] += f" raised {answer.phrase}"
            elif (function := self.functions[name]).answer_type != VOID:
                before[at] += f" -> {render(answer, function.answer_type, _CALL_WIDTH // 2)}"
        return before
