"""Write `samples.csv`: whether each of a model's samples passed, under its data set's task id."""

from collections import defaultdict
from collections.abc import Iterator, Set
from itertools import groupby
from operator import attrgetter
from pathlib import PurePosixPath

from judge.journal.records import Journal, ProblemRecord
from judge.model.verdict import FAILURES, Verdict, is_sample
from judge.report.analysis.standings import Standing, by_problem, standings
from judge.report.formats.cells import csv_lines, inert

_COLUMNS = ("task_id", "model", "sample", "problem", "solution", "language", "verdict", "passed")


def render(journal: Journal) -> str | None:
    """Return the table, or None if the run has no samples."""
    samples = by_problem(row for row in standings(journal) if is_sample(row.solution))
    problems = [problem for problem in journal.problems if problem.id in samples]
    rows = [row for problem in problems for row in _rows(problem, samples[problem.id])]
    columns = dict.fromkeys([*_COLUMNS, *(name for row in rows for name in row)])
    if not journal.complete:
        columns["complete"], rows = None, [row | {"complete": "False"} for row in rows]
    cells = [list(columns), *([row.get(name, "") for name in columns] for row in rows)]
    return csv_lines(map(inert, row) for row in cells) if rows else None


def _rows(problem: ProblemRecord, samples: list[Standing]) -> Iterator[dict[str, str]]:
    cases_of: dict[str, set[str]] = defaultdict(set)
    for group, cases in groupby(problem.cases, attrgetter("group")):
        ids = [case.id for case in cases]
        for column in ("passed", f"passed_{group.partition('/')[0]}"):
            cases_of[column].update(ids)
    for standing in samples:
        _, *folders, _ = (path := PurePosixPath(standing.solution)).parts
        yield {
            "task_id": problem.task_id or problem.source or problem.id,
            "model": folders[0] if folders else "",
            "sample": path.name if standing.entry else path.stem,
            "problem": problem.id,
            "solution": standing.solution,
            "language": standing.language,
            "verdict": standing.verdict or "",
            **{column: _has_passed(standing, cases) for column, cases in cases_of.items()},
        }


def _has_passed(standing: Standing, cases: Set[str]) -> str:
    """Say whether a sample passed all of some cases, or give "" if one was not judged."""
    verdicts = [result.verdict for result in standing.results if result.case in cases]
    if not FAILURES.isdisjoint(verdicts):
        return "False"
    return "True" if verdicts.count(Verdict.AC) == len(cases) else ""
