"""The JSON from which the page draws its rankings, grids and plots, kept to a bounded size."""

import json
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from judge.model.record import CaseRecord, ProblemRecord
from judge.model.result import DETAIL_LIMIT, Result
from judge.model.text import one_line, printable, shorten
from judge.model.verdict import Verdict
from judge.report.analysis.overview import figures, format_ms, remark
from judge.report.analysis.standings import Standing, by_problem, ranked, runtime_ms, spread_ms
from judge.report.analysis.summary import HIDDEN, RunSummary, actual_of, end_of_conversation

_CASE_BYTES = 1_200_000
_RESULT_BYTES = 2_200_000
_LENGTHS = (DETAIL_LIMIT, 400, 120)
"""What texts are cut to in the first, second and last third of a budget."""
_ENTRY_BYTES = 24
_DIGITS = {verdict: str(number) for number, verdict in enumerate(Verdict)}
_NOT_RUN = "."

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def page_data(summary: RunSummary) -> str:
    """Write the data that `report.js` reads, as text that is safe within a script element."""
    details = _Details(summary)
    standings = by_problem(summary.standings)
    problems = [
        _problem(problem, standings.get(problem.id, []), details)
        for problem in summary.journal.problems
    ]
    return _json(
        {
            "verdicts": list(Verdict),
            "problems": problems,
            "caseTexts": list(details.case_texts.numbers),
            "resultTexts": list(details.result_texts.numbers),
        }
    )


class _Texts:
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

    def add(self, *texts: str) -> list[int]:
        """Return the texts' numbers. Call it only while there is room."""
        length = self.length
        self._spent += _ENTRY_BYTES
        return [self._number(shorten(text, length)) if text else 0 for text in texts]

    def _number(self, text: str) -> int:
        text = printable(text)
        if text not in self.numbers:
            self.numbers[text] = len(self.numbers)
            self._spent += len(_json(text).encode()) + 1
        return self.numbers[text]


class _Details:
    """What a cell opens to. If not all fits, unexpected failures and each solution's first win."""

    def __init__(self, summary: RunSummary) -> None:
        self.case_texts = _Texts(_CASE_BYTES)
        self.result_texts = _Texts(_RESULT_BYTES)
        self.cases: dict[tuple[str, str], list[int]] = {}
        self.results: dict[tuple[str, str], dict[str, list[int]]] = {}
        for result in _by_urgency(summary.standings):
            if self.result_texts.is_full:
                break
            self._add_case(result.problem, summary.cases[result.problem, result.case])
            self._add_result(result)
        for (problem, _), case in summary.cases.items():
            self._add_case(problem, case)

    def _add_case(self, problem: str, case: CaseRecord) -> None:
        if case.selected and (problem, case.id) not in self.cases and not self.case_texts.is_full:
            texts = (HIDDEN, "", "") if case.hidden else (case.note, case.input, case.expected)
            self.cases[problem, case.id] = self.case_texts.add(*texts)

    def _add_result(self, result: Result) -> None:
        texts = (result.message, actual_of(result), result.printed, result.traceback, _runs(result))
        own = self.results.setdefault((result.problem, result.solution), {})
        exchanges = end_of_conversation(result, self.result_texts.length)
        own[result.case] = self.result_texts.add(*texts, *filter(None, [exchanges]))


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


def _problem(
    problem: ProblemRecord, standings: Sequence[Standing], details: _Details
) -> dict[str, object]:
    cases = [case.id for case in problem.cases if case.selected]
    return {
        "limit": problem.limits.time * 1000,
        "cases": [[one_line(case), *details.cases.get((problem.id, case), ())] for case in cases],
        "solutions": [_solution(standing, cases, details) for standing in ranked(standings)],
    }


def _solution(standing: Standing, cases: Sequence[str], details: _Details) -> dict[str, object]:
    by_case = {result.case: result for result in standing.results}
    results = [by_case.get(case) for case in cases]
    told = details.results.get((standing.problem, standing.solution), {})
    return {
        "name": one_line(standing.solution),
        "verdict": standing.verdict,
        "remark": remark(standing).lower().partition(" (")[0],
        "troubled": standing.needs_attention,
        "figures": figures(standing),
        "verdicts": "".join([_DIGITS[each.verdict] if each else _NOT_RUN for each in results]),
        "micros": [_micros(result) for result in results],
        "details": {index: told[case] for index, case in enumerate(cases) if case in told},
    }


def _micros(result: Result | None) -> int:
    time = runtime_ms(result) if result else None
    return -1 if time is None else round(time * 1000)


def _json(data: object) -> str:
    return _encode(data).replace("<", "\\u003c")
