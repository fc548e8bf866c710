"""The texts of the page's cases and results, kept to a bounded size."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from itertools import zip_longest

from judge.journal.records import CaseRecord
from judge.model.result import DETAIL_LIMIT, Result
from judge.model.text import CutText, printable
from judge.model.verdict import Verdict
from judge.report.analysis.standings import Standing, spread_ms
from judge.report.analysis.summary import HIDDEN, RunSummary, actual_of, end_of_conversation
from judge.report.analysis.text_tables import format_ms

_CASE_BYTES = 1_100_000
_RESULT_BYTES = 2_100_000
_GROUP_BYTES = 300_000
_LENGTHS = (DETAIL_LIMIT, 400, 120)
"""What texts are cut to in the first, second and last third of a budget."""
_ENTRY_BYTES = 10
"""What a list of texts' numbers takes beside those: its brackets and its key."""
_CUT = "\x7f"
"""Ends a text that was cut. No other has it, as `printable` spells it out."""

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def script_json(data: object) -> str:
    """Write JSON that is safe within a script element."""
    return _encode(data).replace("<", "\\u003c")


class Texts:
    """Distinct texts, each stored once, and cut shorter as their budget of bytes runs down."""

    def __init__(self, budget: int) -> None:
        self.numbers = {"": 0}
        self._budget = budget
        self._spent = 0

    @property
    def is_full(self) -> bool:
        return self._spent >= self._budget

    @property
    def length(self) -> int:
        """What texts are now cut to. Ask only while there is room."""
        return _LENGTHS[len(_LENGTHS) * self._spent // self._budget]

    def add(self, *texts: str, whole: Sequence[str] = ()) -> list[int]:
        """Return the texts' numbers, less the last ones if empty. Call it only while there is room.

        Those in `whole` come last, and are not cut.
        """
        shown = [*(_cut(text, self.length) for text in texts), *map(printable, whole)]
        numbers = list(map(self._number, shown))
        while numbers[1:] and not numbers[-1]:
            numbers.pop()
        self._spent += _ENTRY_BYTES + sum(len(str(number)) + 1 for number in numbers)
        return numbers

    def _number(self, text: str) -> int:
        if text not in self.numbers:
            self.numbers[text] = len(self.numbers)
            self._spent += len(script_json(text).encode()) + 1
        return self.numbers[text]


def _cut(text: str, length: int) -> str:
    """Cut a text to `length`. If the journal cut it, swap the dots for the page's own mark."""
    if isinstance(text, CutText):
        length = min(length, len(text) - 3)
    return printable(text[:length]) + _CUT * (len(text) > length)


class Details:
    """What a cell opens to. If not all fits, unexpected failures and each solution's first win."""

    def __init__(self, summary: RunSummary) -> None:
        self.case_texts = Texts(_CASE_BYTES)
        self.result_texts = Texts(_RESULT_BYTES)
        self.group_texts = Texts(_GROUP_BYTES)
        self.cases: dict[tuple[str, str], list[int]] = {}
        self.results: dict[tuple[str, str], dict[str, list[int]]] = {}
        for result in _by_urgency(summary.standings):
            if self.result_texts.is_full:
                break
            self._add_case(result.problem, summary.cases[result.problem, result.case])
            self._add_result(result)
        for (problem, _), case in summary.cases.items():
            self._add_case(problem, case)

    def groups(self, standing: Standing) -> list[list[int]]:
        """Return the points and the reason of each group that there is room for."""
        return [
            self.group_texts.add("?" if it.points is None else f"{it.points:g}", it.reason)
            for it in standing.groups
            if not self.group_texts.is_full
        ]

    def _add_case(self, problem: str, case: CaseRecord) -> None:
        if case.selected and (problem, case.id) not in self.cases and not self.case_texts.is_full:
            texts = (HIDDEN, "", "") if case.hidden else (case.note, case.input, case.expected)
            self.cases[problem, case.id] = self.case_texts.add(*texts)

    def _add_result(self, result: Result) -> None:
        texts = (result.message, actual_of(result), result.printed, result.traceback, _runs(result))
        # As ASCII, the excerpts reach the script unchanged, to be spelled out there.
        difference = json.dumps(astuple(result.difference)) if result.difference else ""
        exchanges = end_of_conversation(result, self.result_texts.length)
        own = self.results.setdefault((result.problem, result.solution), {})
        own[result.case] = self.result_texts.add(*texts, whole=(difference, exchanges))


def _by_urgency(standings: Sequence[Standing]) -> Iterator[Result]:
    """Take turns among the solutions, so that one which fails everything does not crowd out all."""
    troubled = [standing for standing in standings if standing.needs_attention]
    others = [standing for standing in standings if not standing.needs_attention]
    for group, passing in ((troubled, False), (others, False), (standings, True)):
        queues = [
            [each for each in standing.results if (each.verdict is Verdict.AC) is passing]
            for standing in group
        ]
        for turn in zip_longest(*filter(None, queues)):
            yield from (each for each in turn if each and (not passing or _has_more(each)))


def _has_more(result: Result) -> bool:
    """Whether a right result has anything to tell beyond its time."""
    return bool(result.printed or result.conversation or result.repeats_ms or result.other_verdicts)


def _runs(result: Result) -> str:
    spread = spread_ms(result)
    facts = [] if spread is None else [f"{len(result.repeats_ms)} runs, {format_ms(spread)} apart"]
    if result.other_verdicts:
        facts.append(f"the verdict varies: some runs got {', '.join(result.other_verdicts)}")
    return "; ".join(facts)
