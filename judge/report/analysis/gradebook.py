"""Marks: a percentage for each name and problem."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from pathlib import PurePosixPath
from statistics import fmean

from judge.model.record import Journal, SolutionRecord
from judge.report.analysis.standings import scheme_of, standings
from judge.workspace.discovery.tree import natural_key


@dataclass(frozen=True, slots=True)
class Marks:
    """A row of the gradebook. None is a mark that this run cannot tell."""

    name: str
    by_problem: tuple[float | None, ...]
    """In the order of the journal's problems."""
    mean: float | None


def gradebook(journal: Journal) -> list[Marks]:
    percentages = {
        (standing.problem, standing.solution): standing.score / standing.max_score * 100
        for standing in standings(journal)
        if standing.score is not None and standing.max_score < inf
    }
    files: dict[str, dict[str, list[float | None]]] = {}
    for problem in journal.problems:
        max_score = scheme_of(problem).max_score
        for solution in (it for it in problem.solutions if _is_graded(it, max_score)):
            own = files.setdefault(_name_of(solution), {}).setdefault(problem.id, [])
            own.append(percentages.get((problem.id, solution.name)))
    rows = []
    for name in sorted(files, key=natural_key):
        marks = [_best(files[name].get(problem.id, ())) for problem in journal.problems]
        known = [mark for mark in marks if mark is not None]
        # A mean of only some of the problems would pass for the final mark.
        whole = len(known) == len(marks) and not journal.errors
        rounded = tuple(None if mark is None else round(mark, 2) for mark in marks)
        rows.append(Marks(name, rounded, round(fmean(known), 2) if whole else None))
    return rows


def _name_of(solution: SolutionRecord) -> str:
    return solution.name if solution.entry else str(PurePosixPath(solution.name).with_suffix(""))


def _is_graded(solution: SolutionRecord, max_score: float) -> bool:
    is_reference = solution.is_reference or _name_of(solution) == "reference"
    is_partial = solution.expected_score and solution.expected_score.high < max_score
    return not (is_reference or is_partial or solution.expectation.wanted)


def _best(files: Sequence[float | None]) -> float | None:
    """The best of a name's files, unless one that was not judged could be better."""
    best = max((mark for mark in files if mark is not None), default=0.0)
    return None if None in files and best < 100 else best
