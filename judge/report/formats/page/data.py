"""Build the JSON embedded in `report.html`, within a size budget. `script/data.js` reads it."""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple
from itertools import zip_longest
from math import inf
from pathlib import PurePosixPath

from judge.journal.records import CaseRecord, ProblemRecord
from judge.model.result import DETAIL_LIMIT, Result
from judge.model.text import CutText, format_ms, one_line, printable
from judge.model.verdict import Verdict, is_sample
from judge.report.analysis.standings import Standing, by_problem, ranked, spread_ms
from judge.report.analysis.summary import HIDDEN, RunSummary, actual_of, end_of_conversation
from judge.report.analysis.text_tables import figures, remark
from judge.report.console.rerun import case_word, command_end, command_start, shell_word
from judge.report.formats.page.students import StudentRow

_DIGITS = {verdict: str(number) for number, verdict in enumerate(Verdict)}
_NOT_RUN, _WAITED = ".", "w"
_CASE_BYTES = 1_100_000
_RESULT_BYTES = 1_800_000
_SOURCE_BYTES = 700_000
_GROUP_BYTES = 300_000
_LENGTHS = (DETAIL_LIMIT, 400, 120)
"""The length to which texts are truncated in the first, second and last third of a budget."""
_ENTRY_BYTES = 10
"""The JSON overhead of one list of text numbers: its brackets and its key."""
_CUT = "\x7f"
"""Marks the end of a truncated text. `printable` escapes this character everywhere else."""

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def page_data(summary: RunSummary, students: Sequence[StudentRow]) -> str:
    owners = {solution: at for at, row in enumerate(students) for solution in row.solutions}
    details, header = Details(summary), summary.journal.header
    standings = by_problem(summary.standings)
    root = "" if header.invocation.root == "." else f"{header.invocation.root}/"
    problems = [
        _problem(problem, standings.get(problem.id, []), details, owners, root)
        for problem in summary.journal.problems
    ]
    return script_json(
        {
            "verdicts": list(Verdict),
            "problems": problems,
            "students": [
                {"name": one_line(row.name), "names": one_line(row.names), "feedback": row.feedback}
                for row in students
            ],
            "root": root,
            "commandStart": command_start(header.invocation),
            "commandEnd": command_end(header.invocation, header.time_scale, header.sanitize),
            "caseTexts": list(details.case_texts.numbers),
            "resultTexts": list(details.result_texts.numbers),
            "groupTexts": list(details.group_texts.numbers),
            "sourceTexts": list(details.source_texts.numbers),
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

    def add(self, *texts: str, whole: Sequence[str] = (), length: int | None = None) -> list[int]:
        """Store texts and return their numbers, without trailing empty ones. Needs `not is_full`.

        The texts in `whole` come last, and are not truncated. `length` overrides `self.length`.
        """
        shown = [*(_cut(text, length or self.length) for text in texts), *map(printable, whole)]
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
        self.source_texts = Texts(_SOURCE_BYTES)
        self.sources = {
            (standing.problem, standing.solution): self._add_source(standing)
            for standing in _with_source_to_show(summary.standings)
        }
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

    def _add_source(self, standing: Standing) -> list[int]:
        """Store each file's name and text, and return their numbers; none if there is no room."""
        if self.source_texts.is_full:
            return []
        texts = [text for file in standing.files for text in (one_line(file.name), file.text)]
        return self.source_texts.add(*texts, length=sys.maxsize)

    def _add_case(self, problem: str, case: CaseRecord) -> None:
        if case.selected and (problem, case.id) not in self.cases and not self.case_texts.is_full:
            texts = (HIDDEN, "", "") if case.hidden else (case.note, case.input, case.expected)
            self.cases[problem, case.id] = self.case_texts.add(*texts)

    def _add_result(self, result: Result) -> None:
        texts = (result.message, actual_of(result), result.printed, result.traceback, _runs(result))
        # `json.dumps` gives ASCII, so `printable` leaves the excerpts for the script to escape.
        difference = json.dumps(astuple(result.difference)) if result.difference else ""
        exchanges = end_of_conversation(result, self.result_texts.length)
        line = f"{result.line}:{one_line(result.file)}" if result.line else ""
        by_case = self.results.setdefault((result.problem, result.solution), {})
        by_case[result.case] = self.result_texts.add(*texts, whole=(difference, exchanges, line))


def _with_source_to_show(standings: Sequence[Standing]) -> list[Standing]:
    """Return the failed solutions and the samples: unexpected failures first, passes last."""
    shown = (
        standing
        for standing in standings
        if standing.files
        and (standing.first_failure or standing.needs_attention or is_sample(standing.solution))
    )
    return sorted(shown, key=lambda row: (not row.needs_attention, not row.first_failure))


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
    problem: ProblemRecord,
    standings: Sequence[Standing],
    details: Details,
    owners: Mapping[tuple[str, str], int],
    root: str,
) -> dict[str, object]:
    cases = [case for case in problem.cases if case.selected]
    names, notation = [case.id for case in cases], problem.notation
    return {
        "id": one_line(problem.id),
        "title": one_line(problem.title or problem.id),
        "source": one_line(problem.source),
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
            _solution(standing, names, details, owners.get((problem.id, standing.solution)), root)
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
    standing: Standing, cases: Sequence[str], details: Details, student: int | None, root: str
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
        "total": (standing.total_ms or 0) + sum(standing.waits_ms),
        "memory": standing.max_memory_mb,
        "verdicts": "".join([_letter(result) for result in results]),
        "micros": [_micros(result) for result in results],
        "details": {index: told[case] for index, case in enumerate(cases) if case in told},
    }
    # A run may have thousands of solutions, and most need few of these.
    if groups := details.groups(standing):
        entry["groups"] = groups
    if (word := shell_word(path)) != path:
        entry["pathWord"] = word
    if (source := details.sources.get((standing.problem, standing.solution))) is not None:
        entry["source"] = source
    if student is not None:
        entry["student"] = student
    return entry


def _letter(result: Result | None) -> str:
    if not result:
        return _NOT_RUN
    return _WAITED if result.waited_ms else _DIGITS[result.verdict]


def _micros(result: Result | None) -> int:
    """Return the time that the limit applies to, or -1 if there is none."""
    time = (result.waited_ms or result.cpu_ms) if result else None
    return -1 if time is None else round(time * 1000)


def script_json(data: object) -> str:
    """Encode data as JSON that is safe inside an HTML `<script>` element."""
    return _encode(data).replace("<", "\\u003c")
