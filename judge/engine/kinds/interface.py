"""Judge interface problems, in which each case is a sequence of calls in one process."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from judge.comparators.mismatch import Mismatch, difference_of, in_part
from judge.comparators.values import compare_answer
from judge.engine.build.builder import Build
from judge.engine.kinds.calls import CallRunner
from judge.engine.programs.checker import CheckerTexts
from judge.engine.ruling import Ruling
from judge.files.reading import case_bytes
from judge.languages.reply import WATCHED_CALLS, Reply
from judge.model.kinds import CALLS, Interface, Raises
from judge.model.long_list import loaded, tuple_of
from judge.model.packing import unpacked
from judge.model.result import Difference, Excerpt, Result
from judge.model.suite import Absent, Case, stated_for
from judge.model.text import count, excerpt, render
from judge.model.types import VOID, Value
from judge.model.verdict import Verdict
from judge.sandbox.program import Execution, StartFailure

_CALLS_SHOWN = 12
_CALLS_IN_EXCERPT = 4
_CALL_WIDTH = 60


class InterfaceRunner(CallRunner[Interface]):
    """Judges a sequence of calls. A failure names the wrong call and shows those before it."""

    def judge(self, build: Build, case: Case, ending: Execution | StartFailure) -> Result:
        return super().judge(build, unpacked(case), ending)

    def names(self, case: Case) -> list[str]:
        return [name for name, _ in case.input]

    def expectations(self, case: Case) -> Sequence[Value]:
        return stated_for(case.input, case.expected)

    def ruling_on_all(self, case: Case, answers: list[Value]) -> Ruling:
        if self.batch.captures_answers:  # Keep the answers that the case states.
            pairs = zip(self.expectations(case), answers, strict=False)
            answers = [given if stated is Absent.ANSWER else stated for stated, given in pairs]
        return Ruling(Verdict.AC, "", True, tuple_of(answers))

    def ruling_on_call(
        self, case: Case, answers: list[Value], ruling: Ruling, reply: Reply | None
    ) -> Ruling:
        has_checker = case.compare.checker or self.batch.problem.has_hook("check")
        uses_comparator = not (has_checker or self.batch.captures_answers)
        if uses_comparator and (earlier := self.compare(case, answers)):
            difference = difference_of(earlier)
            return Ruling(Verdict.WA, str(earlier), True, tuple_of(answers), difference=difference)
        if ruling.verdict is Verdict.CE or (reply and reply.is_loading):
            return ruling
        # A process that is killed may not have sent its latest lines.
        is_certain = (
            not reply or reply.has_summary or len(answers) < max(WATCHED_CALLS, len(reply.answers))
        )
        message = self._at_call(case, answers, ruling.message, is_certain)
        given = [*answers, ruling.answer] if ruling.has_answer else answers
        return replace(ruling, message=message, has_answer=bool(given), answer=tuple_of(given))

    def shown(self, execution: Execution, ruling: Ruling, limit: int) -> tuple[str, str]:
        actual = self.kind.answer_text(ruling.answer, limit) if ruling.has_answer else ""
        return actual, excerpt(execution.stdout + execution.stderr, limit)

    def checker_texts(self, case: Case, answer: Value) -> CheckerTexts:
        args, expected, actual = self.hook_values(case, answer)
        calls = [{"call": row["call"], "args": list(row["args"].values())} for row in args[CALLS]]
        values = {"args": list(args["args"].values()), CALLS: calls}, expected, actual
        return CheckerTexts(*(case_bytes(render(value, self.kind.notation)) for value in values))

    def hook_values(self, case: Case, answer: Value) -> tuple[Value, Value, Value]:
        """Return the input, and the expected and actual answer of each call (None if it raised)."""
        first = 1 if self.kind.constructor else 0
        expected, actual = (
            [None if type(value) is Raises else value for value in answers[first:]]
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
        """Write a message that names the failed call, the one after those that gave `answers`."""
        *before, text = self._last_calls(case, answers, _CALLS_SHOWN)
        number, first = len(answers) + (not self.kind.constructor), len(answers) - len(before)
        place = f"call {number:,}, {text}" if number else text
        history = [count(first, "other call"), *before] if first else before
        after = f"; after {', '.join(history)}" if history else ""
        return f"{place}{'' if is_certain else ', or a later one'}: {what}{after}"

    def _locate(self, case: Case, answers: list[Value], actual: Value, reason: str) -> Difference:
        """Return the difference: within the answer if that is long, else in the list of calls."""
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
        """Format the last `most` calls that gave `answers`, with results, and the next call."""
        index, first = len(answers), max(0, len(answers) - most)
        before = list(self.kind.call_texts(case.input[first : index + 1], _CALL_WIDTH))
        for at, (name, _) in enumerate(case.input[first:index]):
            if type(answer := answers[first + at]) is Raises:
                before[at] += f" raised {answer.phrase}"
            elif (function := self.functions[name]).answer_type != VOID:
                before[at] += f" -> {render(answer, function.answer_type, _CALL_WIDTH // 2)}"
        return before
