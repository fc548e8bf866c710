"""Build the JSON embedded in `report.html`, within a size budget. `script/data.js` reads it."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from itertools import zip_longest
from math import inf
from pathlib import PurePosixPath

from judge.journal.records import CaseRecord, ProblemRecord
from judge.model.limits import Limits
from judge.model.result import DETAIL_LIMIT, Result
from judge.model.text import CutText, one_line, printable
from judge.model.verdict import Verdict
from judge.report.analysis.standings import Standing, by_problem, ranked, runtime_ms, spread_ms
from judge.report.analysis.summary import HIDDEN, RunSummary, actual_of, end_of_conversation
from judge.report.analysis.text_tables import figures, format_ms, remark
from judge.report.console.rerun import case_word, command_end, command_start, shell_word

_DIGITS = {verdict: str(number) for number, verdict in enumerate(Verdict)}
_NOT_RUN, _WAITED = ".", "w"
_CASE_BYTES = 1_100_000
_RESULT_BYTES = 2_100_000
_GROUP_BYTES = 300_000
_LENGTHS = (DETAIL_LIMIT, 400, 120)
"""The length to which texts are truncated in the first, second and last third of a budget."""
_ENTRY_BYTES = 10
"""The JSON overhead of one list of text numbers: its brackets and its key."""
_CUT = "\x7f"
"""Marks the end of a truncated text. `printable` escapes this character everywhere else."""

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def page_data(summary: RunSummary) -> str:
    details, header = Details(summary), summary.journal.header
    standings = by_problem(summary.standings)
    root = "" if header.invocation.root == "." else f"{header.invocation.root}/"
    problems = [
        _problem(problem, standings.get(problem.id, []), details, root)
        for problem in summary.journal.problems
    ]
    return script_json(
        {
            "verdicts": list(Verdict),
            "problems": problems,
            "root": root,
            "commandStart": command_start(header.invocation),
            "commandEnd": command_end(header.invocation, header.time_scale, header.sanitize),
            "caseTexts": list(details.case_texts.numbers),
            "resultTexts": list(details.result_texts.numbers),
            "groupTexts": list(details.group_texts.numbers),
        }
    )


class Texts:
    """A table of distinct, numbered texts, which are cut shorter as a budget of bytes runs out."""

    def __init__(self, budget: int) -> None:
        self.numbers = {"": 0}
        self._budget = budget
        self._spent = 0

    @property
    def is_full(self) -> bool:
        return self._spent >= self._budget

    @property
    def length(self) -> int:
        """The length to which new texts are truncated. Only valid while not `is_full`."""
        return _LENGTHS[len(_LENGTHS) * self._spent // self._budget]

    def add(self, *texts: str, whole: Sequence[str] = ()) -> list[int]:
        """Store texts and return their numbers, without trailing empty ones. Needs `not is_full`.

        The texts in `whole` come last, and are not truncated.
        """
        shown = [*(_cut(text, self.length) for text in texts), *map(printable, whole)]
        numbers = list(map(self._number, shown))
        while len(numbers) > 1 and not numbers[-1]:
            numbers.pop()
        self._spent += _ENTRY_BYTES + sum(len(str(number)) + 1 for number in numbers)
        return numbers

    def _number(self, text: str) -> int:
        if text not in self.numbers:
            self.numbers[text] = len(self.numbers)
            self._spent += len(script_json(text).encode()) + 1
        return self.numbers[text]


def _cut(text: str, length: int) -> str:
    """Truncate a text to `length`, ending it with `_CUT` if it or the journal dropped anything."""
    if isinstance(text, CutText):
        length = min(length, len(text) - 3)
    return printable(text[:length]) + (_CUT if len(text) > length else "")


class Details:
    """The texts that the page shows for cases and results. The most urgent get the budget first."""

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
        """Return the text numbers of each group's points and reason, while the budget lasts."""
        return [
            self.group_texts.add("?" if group.points is None else f"{group.points:g}", group.reason)
            for group in standing.groups
            if not self.group_texts.is_full
        ]

    def _add_case(self, problem: str, case: CaseRecord) -> None:
        if case.selected and (problem, case.id) not in self.cases and not self.case_texts.is_full:
            texts = (HIDDEN, "", "") if case.hidden else (case.note, case.input, case.expected)
            self.cases[problem, case.id] = self.case_texts.add(*texts)

    def _add_result(self, result: Result) -> None:
        texts = (result.message, actual_of(result), result.printed, result.traceback, _runs(result))
        # `json.dumps` gives ASCII, so `printable` leaves the excerpts for the script to escape.
        difference = json.dumps(astuple(result.difference)) if result.difference else ""
        exchanges = end_of_conversation(result, self.result_texts.length)
        by_case = self.results.setdefault((result.problem, result.solution), {})
        by_case[result.case] = self.result_texts.add(*texts, whole=(difference, exchanges))


def _by_urgency(standings: Sequence[Standing]) -> Iterator[Result]:
    """Yield results by priority: unexpected failures, other failures, then notable passes.

    Solutions take turns, so that one which fails every case does not crowd out the others.
    """
    troubled = [standing for standing in standings if standing.needs_attention]
    others = [standing for standing in standings if not standing.needs_attention]
    for group, passing in ((troubled, False), (others, False), (standings, True)):
        queues = [
            [result for result in standing.results if (result.verdict is Verdict.AC) is passing]
            for standing in group
        ]
        for turn in zip_longest(*filter(None, queues)):
            yield from (result for result in filter(None, turn) if not passing or _has_more(result))


def _has_more(result: Result) -> bool:
    """Whether a passing result has anything to show besides its time."""
    return bool(result.printed or result.conversation or result.repeats_ms or result.other_verdicts)


def _runs(result: Result) -> str:
    spread = spread_ms(result)
    facts = [] if spread is None else [f"{len(result.repeats_ms)} runs, {format_ms(spread)} apart"]
    if result.other_verdicts:
        facts.append(f"the verdict varies: some runs got {', '.join(result.other_verdicts)}")
    return "; ".join(facts)


def _problem(
    problem: ProblemRecord, standings: Sequence[Standing], details: Details, root: str
) -> dict[str, object]:
    cases = [case for case in problem.cases if case.selected]
    names, notation = [case.id for case in cases], problem.notation
    return {
        "id": one_line(problem.id),
        "title": one_line(problem.title or problem.id),
        "limit": problem.limits.time * 1000,
        "wallLimit": problem.limits.wall * 1000,
        "params": notation.params,
        "answer": notation.answer,
        "firstCall": notation.first_call,
        "cases": [[one_line(name), *details.cases.get((problem.id, name), ())] for name in names],
        "hidden": [index for index, case in enumerate(cases) if case.hidden],
        "caseWords": {at: word for at, id_ in enumerate(names) if (word := case_word(id_)) != id_},
        "groups": _groups(problem, standings),
        "solutions": [
            _solution(standing, names, problem.limits, details, root)
            for standing in ranked(standings)
        ],
    }


def _groups(problem: ProblemRecord, standings: Sequence[Standing]) -> list[dict[str, object]]:
    """Describe a problem's scoring groups, which are the same for every solution."""
    hidden = {
        str(group)
        for case in problem.cases
        if case.hidden
        for group in (case.group, *PurePosixPath(case.group).parents)
    }
    return [
        {
            "name": one_line(group.name),
            "most": f"{group.max_points:g}" if group.max_points < inf else "",
            "depth": group.depth,
            "isHidden": group.name in hidden,
        }
        for group in (standings[0].groups if standings else ())
    ]


def _solution(
    standing: Standing, cases: Sequence[str], limits: Limits, details: Details, root: str
) -> dict[str, object]:
    by_case = {result.case: result for result in standing.results}
    results = [by_case.get(case) for case in cases]
    told = details.results.get((standing.problem, standing.solution), {})
    path = root + standing.path
    entry: dict[str, object] = {
        "name": one_line(standing.solution),
        "verdict": standing.verdict,
        "remark": remark(standing).lower().partition(" (")[0],
        "troubled": standing.needs_attention,
        "figures": figures(standing),
        "passed": standing.passed,
        "score": standing.score,
        "memory": standing.max_memory_mb,
        "verdicts": "".join([_letter(result) for result in results]),
        "micros": [_micros(result) for result in results],
        "details": {index: told[case] for index, case in enumerate(cases) if case in told},
    }
    # A run may have thousands of solutions, and most need neither of these.
    if groups := details.groups(standing):
        entry["groups"] = groups
    if (word := shell_word(path)) != path:
        entry["pathWord"] = word
    return entry


def _letter(result: Result | None) -> str:
    if not result:
        return _NOT_RUN
    return _WAITED if result.waited_ms else _DIGITS[result.verdict]


def _micros(result: Result | None) -> int:
    time = (result.waited_ms or runtime_ms(result)) if result else None
    return -1 if time is None else round(time * 1000)


def script_json(data: object) -> str:
    """Encode data as JSON that is safe inside an HTML `<script>` element."""
    return _encode(data).replace("<", "\\u003c")
