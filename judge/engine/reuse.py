"""Find the results of an earlier run that still hold."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from judge.engine.account import not_run
from judge.engine.batch import Batch
from judge.model.case import Case
from judge.model.record import Journal, ProblemRecord
from judge.model.result import STOPPED, Result
from judge.model.verdict import Verdict


def still_valid(earlier: Journal, problems: Iterable[ProblemRecord]) -> Iterator[Result]:
    """Yield the results whose solution and case have the same fingerprints as they had."""
    solutions, cases = _fingerprints(problems)
    old_solutions, old_cases = _fingerprints(earlier.problems)
    for result in earlier.results:
        solution, case = (result.problem, result.solution), (result.problem, result.case)
        if (
            result.verdict not in (Verdict.JE, Verdict.SKIP)
            and solutions.get(solution) == old_solutions[solution]
            and cases.get(case) == old_cases[case]
        ):
            yield replace(result, cached=True)


def deduct(work: Iterable[Batch], known: Iterable[Result]) -> tuple[list[Batch], list[Result]]:
    """Return the work that is left, and the results that stand in for the rest."""
    by_key = {(result.problem, result.solution, result.case): result for result in known}
    left: list[Batch] = []
    reused: list[Result] = []
    for batch in work:
        unknown: list[Case] = []
        for index, case in enumerate(batch.cases):
            result = by_key.get((batch.problem.id, batch.solution.name, case.id))
            # A case that must be run again might stop the solution before this one.
            if result is None or (unknown and batch.stop_at):
                unknown.append(case)
                continue
            reused.append(result)
            if result.verdict in batch.stop_at and result.verdict is not Verdict.CE:
                skipped = (
                    not_run(batch, c, Verdict.SKIP, STOPPED) for c in batch.cases[index + 1 :]
                )
                reused += (replace(each, cached=True) for each in skipped)
                break
        if unknown:
            left.append(replace(batch, cases=tuple(unknown)))
    return left, reused


_Fingerprints = dict[tuple[str, str], str]


def _fingerprints(problems: Iterable[ProblemRecord]) -> tuple[_Fingerprints, _Fingerprints]:
    solutions: _Fingerprints = {}
    cases: _Fingerprints = {}
    for problem in problems:
        solutions |= {(problem.id, each.name): each.fingerprint for each in problem.solutions}
        cases |= {(problem.id, each.id): each.fingerprint for each in problem.cases}
    return solutions, cases
