"""The fingerprints of a run's solutions and cases."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from judge.engine.batch import Batch, languages_of
from judge.engine.file_states import FileState
from judge.engine.host import Host
from judge.model.fingerprint import Hasher, digest_of
from judge.model.language_entry import LanguageKey
from judge.model.result import Result
from judge.model.suite import Case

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
