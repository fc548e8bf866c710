"""Find the results of an earlier run that still hold."""

from collections.abc import Callable, Iterable, Set
from dataclasses import replace
from itertools import takewhile, zip_longest

from judge.engine.batch import Batch, Outcome
from judge.engine.stopping import until_stopped
from judge.model.quick_dataclass import quick_replace
from judge.model.record import Journal, ProblemRecord
from judge.model.result import FilesRead, Result
from judge.model.verdict import Verdict


def still_valid(
    earlier: Journal,
    problems: Iterable[ProblemRecord],
    unchanged: Callable[[Set[FilesRead]], Set[FilesRead]],
) -> list[Result]:
    """Return the results whose solution, case and files read have the fingerprints they had."""
    solutions, cases = _fingerprints(problems)
    old_solutions, old_cases = _fingerprints(earlier.problems)
    same = [
        it
        for it in earlier.results
        if it.is_reusable
        and it.verdict not in (Verdict.JE, Verdict.SKIP)
        and solutions.get((it.problem, it.solution)) == old_solutions[it.problem, it.solution]
        and cases.get((it.problem, it.case)) == old_cases[it.problem, it.case]
    ]
    holding = unchanged({read for result in same for read in result.files_read})
    return [
        quick_replace(it, cached=True) for it in same if all(r in holding for r in it.files_read)
    ]


def deduct(work: Iterable[Batch], known: Iterable[Result]) -> tuple[list[Batch], list[Result]]:
    """Return the work that is left, and the results that stand in for the rest."""
    by_key = {(result.problem, result.solution, result.case): result for result in known}
    left: list[Batch] = []
    reused: list[Result] = []
    for batch in work:
        found = [by_key.get((batch.problem.id, batch.solution.name, it.id)) for it in batch.cases]
        if batch.stop_at:
            # A case that must be run again might stop the solution before any later one.
            first = (Outcome(result) for result in takewhile(bool, found) if result)
            found = [outcome.result for outcome in until_stopped(batch, first)]
        reused += filter(None, found)
        if unknown := tuple(case for case, it in zip_longest(batch.cases, found) if not it):
            left.append(replace(batch, cases=unknown))
    return left, reused


_Fingerprints = dict[tuple[str, str], str]


def _fingerprints(problems: Iterable[ProblemRecord]) -> tuple[_Fingerprints, _Fingerprints]:
    solutions: _Fingerprints = {}
    cases: _Fingerprints = {}
    for problem in problems:
        solutions |= {(problem.id, each.name): each.fingerprint for each in problem.solutions}
        cases |= {(problem.id, each.id): each.fingerprint for each in problem.cases}
    return solutions, cases
