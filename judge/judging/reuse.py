"""Fingerprints of a run's solutions and cases, and the earlier results that they let it reuse."""

import os
from collections.abc import Callable, Iterable, Set
from dataclasses import replace
from functools import cache
from itertools import takewhile, zip_longest
from pathlib import Path

from judge.engine.batch import Batch, languages_of
from judge.engine.host import Host
from judge.engine.results import until_stopped
from judge.files.states import FileState
from judge.journal.records import Journal, ProblemRecord
from judge.model.fingerprint import Hasher, digest_of
from judge.model.quick_dataclass import quick_replace
from judge.model.result import FilesRead, Result
from judge.model.source import LanguageKey
from judge.model.suite import Case
from judge.model.verdict import Verdict

_Key = tuple[str, str]
"""A problem's id, and the name of one of its solutions or cases."""


class Fingerprints:
    """Each covers a whole value, the files that it names, and the toolchains of its programs."""

    def __init__(
        self, host: Host, describe: Callable[[Iterable[LanguageKey]], Host], options: object
    ) -> None:
        """`describe` is asked about the languages that `host` does not cover."""
        self._hasher = Hasher()
        self._setting = host.fingerprint, self._hasher.scan(options).digest
        self._toolchain = cache(
            lambda name: digest_of(
                host.fingerprints.get(name) or describe([name]).fingerprints.get(name)
            )
        )
        self._solution_files: dict[_Key, list[FileState]] = {}
        self._case_files: dict[_Key, list[FileState]] = {}

    def of_solution(self, batch: Batch) -> str:
        """Cover all that a batch has, but for its cases."""
        fingerprint, files = self.of_value(replace(batch, cases=()))
        if files:
            self._solution_files[batch.problem.id, batch.solution.name] = files
        return digest_of((self._setting, self._toolchain(batch.solution.language_key), fingerprint))

    def of_case(self, problem_id: str, case: Case) -> str:
        fingerprint, files = self.of_value(case)
        if files:
            self._case_files[problem_id, case.id] = files
        return fingerprint

    def vetted(self, result: Result) -> Result:
        """Bar a new result from reuse if its fingerprints may not be of the bytes it was given."""
        files = (
            *self._solution_files.get((result.problem, result.solution), ()),
            *self._case_files.get((result.problem, result.case), ()),
        )
        is_sure = all(map(FileState.is_untouched, files))
        return result if is_sure else replace(result, is_reusable=False)

    def of_value(self, value: object) -> tuple[str, list[FileState]]:
        """Return a fingerprint, and the files whose bytes went into it."""
        digest, paths, sources = self._hasher.scan(value)
        if not paths and not sources:
            return digest, []
        trees = [{name: FileState(f"{path}{name}") for name in _below(path)} for path in paths]
        held = [{name: state.digest for name, state in tree.items()} for tree in trees]
        toolchains = [self._toolchain(name) for name in languages_of(sources)]
        files = [state for tree in trees for state in tree.values()]
        return digest_of((digest, held, toolchains)), files


def _below(path: Path) -> list[str]:
    """Return the endings that lead from a path to itself, and to all that is inside it."""
    if not os.path.isdir(path):
        return [""]
    walk = os.walk(path, followlinks=True)
    inside = (f"{folder}/{name}" for folder, folders, files in walk for name in folders + files)
    return ["", *sorted(it.removeprefix(str(path)) for it in inside)]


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
            found = list(until_stopped(batch, filter(None, takewhile(bool, found))))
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
