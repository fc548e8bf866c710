"""Fingerprint a run's solutions and cases, and find the earlier results that can be reused."""

import os
from collections.abc import Callable, Container, Iterable, Sequence, Set
from dataclasses import replace
from functools import cache
from itertools import repeat, takewhile, zip_longest
from operator import attrgetter, is_
from pathlib import Path

from judge.engine.batch import Batch, languages_of
from judge.engine.host import Host
from judge.engine.results import until_stopped
from judge.engine.stored_answers import StoredAnswer
from judge.files.states import FileState
from judge.journal.records import Journal, ProblemRecord
from judge.model.fingerprint import PLAIN_TYPES, Hasher, digest_of, field_names
from judge.model.packing import PackedInput, packed
from judge.model.quick_dataclass import quick_replace
from judge.model.result import FilesRead, Result
from judge.model.source import LanguageKey
from judge.model.suite import Case
from judge.model.verdict import Verdict

_Key = tuple[str, str]
"""A problem's id, and the name of one of its solutions or cases."""


class Fingerprints:
    """Hashes a solution or a case together with the files it names and the toolchains it uses."""

    def __init__(
        self, host: Host, describe: Callable[[Iterable[LanguageKey]], Host], options: object
    ) -> None:
        """`describe` is called to get the toolchain of any language that `host` lacks."""
        self._hasher = Hasher()
        self._setting = host.fingerprint, self._hasher.scan(options).digest
        self._toolchain = cache(
            lambda name: digest_of(
                host.fingerprints.get(name) or describe([name]).fingerprints.get(name)
            )
        )
        self._solution_files: dict[_Key, list[FileState]] = {}
        self._case_files: dict[_Key, list[FileState]] = {}
        # Keyed by `id`. The field is stored too, so that no other object can reuse its id.
        self._tokens: dict[int, tuple[object, object]] = {}

    def of_solution(self, batch: Batch) -> str:
        """Return the fingerprint of everything in a batch except its cases."""
        fingerprint, files = self.of_value(replace(batch, cases=()))
        if files:
            self._solution_files[batch.problem.id, batch.solution.name] = files
        return digest_of((self._setting, self._toolchain(batch.solution.language_key), fingerprint))

    def of_problem_cases(self, problem_id: str, cases: Sequence[Case]) -> list[str]:
        """Return each case's fingerprint, and note its files for `vetted`."""
        digests, files = self.of_cases(cases)
        self._case_files |= {(problem_id, case_id): states for case_id, states in files.items()}
        return digests

    def of_cases(
        self, cases: Sequence[Case], left_out: Container[str] = ()
    ) -> tuple[list[str], dict[str, list[FileState]]]:
        """Return each case's fingerprint, and by case id the files that went into any.

        This goes a field at a time, since most fields are plain data or the same in every case.
        """
        cases = list(map(packed, cases))  # So that packing changes no fingerprint.
        names = [name for name in field_names(Case) or () if name not in left_out]
        columns = [self._column(list(map(attrgetter(name), cases))) for name in names]
        digests, files = [], {}
        for case, row in zip(cases, zip(*columns, strict=True), strict=True):
            try:
                digests.append(digest_of(row))
            except ValueError:  # A field names a file, or has a part that is not plain data.
                digest, states = self.of_value(row)
                digests.append(digest)
                if states:
                    files[case.id] = states
        return digests, files

    def _column(self, fields: list[object]) -> list[object]:
        if PLAIN_TYPES.issuperset(map(type, fields)):
            return fields
        if all(map(is_, fields, repeat(fields[0]))):
            return [self._token(fields[0])] * len(fields)
        return list(map(self._token, fields))

    def _token(self, field: object) -> object:
        """Return plain data that stands for a field, or the field itself if it names a file."""
        if type(field) in PLAIN_TYPES:
            return field
        if type(field) is PackedInput:
            return ..., field.data  # No case's value has an ellipsis.
        if type(field) is StoredAnswer:
            return ..., field.digest
        if id(field) not in self._tokens:
            if isinstance(field, Path):
                return field
            fingerprint, files = self.of_value(field)
            self._tokens[id(field)] = field, field if files else (..., fingerprint)
        return self._tokens[id(field)][1]

    def vetted(self, results: list[Result]) -> list[Result]:
        """Mark results as not reusable if their files changed after they were fingerprinted."""
        if not (self._solution_files or self._case_files):
            return results
        return [res if self._is_sure(res) else replace(res, is_reusable=False) for res in results]

    def _is_sure(self, result: Result) -> bool:
        files = (
            *self._solution_files.get((result.problem, result.solution), ()),
            *self._case_files.get((result.problem, result.case), ()),
        )
        return all(map(FileState.is_untouched, files))

    def of_value(self, value: object) -> tuple[str, list[FileState]]:
        """Return a fingerprint, and the files whose bytes went into it."""
        digest, paths, sources = self._hasher.scan(value)
        if not paths and not sources:
            return digest, []
        trees = [{name: FileState(f"{path}{name}") for name in _suffixes(path)} for path in paths]
        held = [{name: state.digest for name, state in tree.items()} for tree in trees]
        toolchains = [self._toolchain(name) for name in languages_of(sources)]
        files = [state for tree in trees for state in tree.values()]
        return digest_of((digest, held, toolchains)), files


def _suffixes(path: Path) -> list[str]:
    """List a path and everything inside it, each as a suffix to append to the path."""
    if not os.path.isdir(path):
        return [""]
    walk = os.walk(path, followlinks=True)
    inside = (f"{folder}/{name}" for folder, folders, files in walk for name in folders + files)
    return ["", *sorted(entry.removeprefix(str(path)) for entry in inside)]


def still_valid(
    earlier: Journal,
    problems: Iterable[ProblemRecord],
    unchanged: Callable[[Set[FilesRead]], Set[FilesRead]],
) -> list[Result]:
    """Return the earlier results whose solution, case and build files have not changed."""
    solutions, cases = _fingerprints(problems)
    old_solutions, old_cases = _fingerprints(earlier.problems)
    same = [
        old
        for old in earlier.results
        if old.is_reusable
        and old.verdict not in (Verdict.JE, Verdict.SKIP)
        and solutions.get((old.problem, old.solution)) == old_solutions[old.problem, old.solution]
        and cases.get((old.problem, old.case)) == old_cases[old.problem, old.case]
    ]
    intact = set(unchanged({read for old in same for read in old.files_read}))
    return [quick_replace(old, cached=True) for old in same if intact.issuperset(old.files_read)]


def deduct(work: Iterable[Batch], known: Iterable[Result]) -> tuple[list[Batch], list[Result]]:
    """Remove the cases with `known` results from `work`. Return the rest, and those results."""
    by_key = {(result.problem, result.solution, result.case): result for result in known}
    if not by_key:
        return list(work), []
    left: list[Batch] = []
    reused: list[Result] = []
    for batch in work:
        problem, solution = batch.problem.id, batch.solution.name
        hits = [by_key.get((problem, solution, case.id)) for case in batch.cases]
        if batch.stop_at:
            # A case that must be run again might stop the solution before any later one.
            hits = list(until_stopped(batch, filter(None, takewhile(bool, hits))))
        reused += filter(None, hits)
        if unknown := tuple(case for case, hit in zip_longest(batch.cases, hits) if not hit):
            left.append(replace(batch, cases=unknown))
    return left, reused


def _fingerprints(problems: Iterable[ProblemRecord]) -> tuple[dict[_Key, str], dict[_Key, str]]:
    solutions: dict[_Key, str] = {}
    cases: dict[_Key, str] = {}
    for problem in problems:
        solutions |= {(problem.id, record.name): record.fingerprint for record in problem.solutions}
        cases |= {(problem.id, case.id): case.fingerprint for case in problem.cases}
    return solutions, cases
