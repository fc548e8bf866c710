"""`judge.Problem`: a spec and its cases, validated once and reused for many solutions."""

import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from judge.importers.contests.problem import read_contest
from judge.importers.contests.tests import record_of
from judge.model.diagnostic import Diagnostic, InputError
from judge.model.suite import Suite
from judge.model.text import count
from judge.workspace.discovery.layout import Layout
from judge.workspace.discovery.targets import find_root
from judge.workspace.from_data import read_suite, with_overrides
from judge.workspace.load import load_alone

_Cases = Iterable[Mapping[str, Any]]


class Problem:
    """A spec and its cases, on which an `Engine` judges solutions. Immutable and picklable."""

    def __init__(
        self,
        spec: Mapping[str, Any],
        cases: _Cases | Mapping[str, _Cases] | Mapping[str, str],
        *,
        name: str = "problem",
        reference: str | None = None,
        reference_language: str = "python",
        programs: Mapping[str, str] | None = None,
    ) -> None:
        """Make a problem from dicts with the same keys as the YAML files, or raise ValueError.

        `cases` is a list, a dict from group names to lists, or with `tests` a dict from file names
        to their text. `reference` is the code of a trusted solution, which answers the cases that
        have no `expected`. `programs` holds the code of the programs that the spec names.
        """
        trusted = None if reference is None else (reference, reference_language)
        self._suite, notes = read_suite(name, spec, cases, trusted, programs or {})
        _warn(notes)

    @classmethod
    def load(cls, root: str | os.PathLike[str], problem_id: str) -> Self:
        """Read a problem from the workspace at `root`. Bad files raise ValueError."""
        workspace = load_alone(Layout(find_root(Path(root))), problem_id)
        if workspace.errors:
            first = workspace.errors[0]
            raise InputError(first.message, first.location, first.help)
        (suite,) = workspace.suites
        if not suite.cases:
            help = f"add testcases/{problem_id}/examples.yaml"
            raise suite.problem.error("the problem has no cases", help)
        notes = workspace.warnings
        _warn(note for note in notes if not str(note.location).startswith("solutions/"))
        problem = cls.__new__(cls)
        reference = tuple(solution for solution in suite.solutions if solution.is_reference)
        problem._suite = replace(workspace.guarded(suite), solutions=reference)
        return problem

    @classmethod
    def from_record(
        cls,
        record: Mapping[str, Any] | str | bytes,
        rules: str | None = None,
        *,
        limits: Mapping[str, Any] | None = None,
        isolation: str | None = None,
    ) -> Self:
        """Make a problem from a contest data set's record, as a dict or as JSON text.

        `rules` is `livecodebench`, `apps` or `codecontests`; by default the record's keys tell.
        `limits` and `isolation` are as in a spec. A bad record raises ValueError.
        """
        spec, cases = read_contest(record_of(record), rules)
        problem = cls.__new__(cls)
        problem._suite = Suite(with_overrides(spec, limits, isolation), cases, ())
        return problem

    def __repr__(self) -> str:
        spec, cases = self._suite.problem, count(len(self._suite.cases), "case")
        return f"<judge.Problem {spec.id}: {spec.kind}, {cases}>"


def _warn(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        warnings.warn(str(diagnostic), stacklevel=3)
