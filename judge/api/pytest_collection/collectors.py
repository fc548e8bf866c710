"""Collect problems/, testcases/ and solutions/ as `judge run` reads them, not as Python tests.

No folder here is a `pytest.Directory`, because pytest would import a `conftest.py` that it holds.
"""

from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from functools import cache
from pathlib import Path
from typing import Any

import pytest
from _pytest.nodes import FSCollector

from judge.api.pytest_collection.items import PytestRun, SolutionTest
from judge.api.pytest_collection.paths import arguments_for, locate
from judge.model.diagnostic import Diagnostic, Diagnostics, InputError
from judge.model.suite import Solution
from judge.model.verdict import Expectation, describe_expectation
from judge.workspace.discovery.layout import Layout
from judge.workspace.load import Workspace, load


class Collection:
    """The pytest plugin that `--judge` registers, to collect a workspace's folders."""

    def __init__(self, config: pytest.Config) -> None:
        try:
            self.run = PytestRun(config)
        except InputError as error:
            raise pytest.UsageError(str(error)) from None
        self.load = cache(_load_problem)
        config.args[:] = arguments_for(config, self.load)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collect_directory(
        self, path: Path, parent: pytest.Collector
    ) -> pytest.Collector | None:
        if (place := locate(path)) is None:
            return None
        return WorkspaceFolder.from_parent(parent, path=path, collection=self, place=place)


class WorkspaceFolder(FSCollector):
    """Collects a workspace's folder. `place` is the root and the path's parts below it."""

    def __init__(
        self, *, collection: Collection, place: tuple[Path, tuple[str, ...]], **node: Any
    ) -> None:
        super().__init__(**node)
        self._collection, (self._root, self._parts) = collection, place

    def collect(self) -> Iterator[pytest.Collector]:
        match self._parts:
            case ("problems",):
                children = self._specs_without_solutions()
            case ("solutions",):
                children = self._problem_folders()
            case ("solutions", problem_id, *_):
                children = self._solutions(problem_id)
            case _:
                children = iter(())
        return (child for child in children if not _is_ignored(child.path, self.config))

    def _specs_without_solutions(self) -> Iterator[pytest.Collector]:
        for files in Layout(self._root).problems.values():
            if not files.solutions:
                path = self._root / files.spec.path
                yield SpecFile.from_parent(self, path=path, problem=(self._root, files.id))

    def _problem_folders(self) -> Iterator[pytest.Collector]:
        layout, strays = Layout(self._root), Diagnostics()
        layout.report_strays(strays)
        # Which files in problems/ are strays is known only once every spec has been read.
        _warn(self, (stray for stray in strays if not str(stray.location).startswith("problems/")))
        return (self._folder(files.id) for files in layout.problems.values() if files.solutions)

    def _solutions(self, problem_id: str) -> Iterator[pytest.Collector]:
        workspace = _without_errors(self._collection.load(self._root, problem_id))
        inner, folders = self._parts[2:], set()
        if not inner:
            _warn(self, workspace.warnings)
        for solution in workspace.suites[0].solutions:
            parts = tuple(solution.name.split("/"))
            # pytest may have been started inside a solution that is a folder.
            if parts[: len(inner)] != inner[: len(parts)]:
                continue
            if len(parts) <= len(inner) + 1:
                tested = self._collection.run, workspace, solution
                yield SolutionFile.from_parent(self, path=self._root / solution.path, tested=tested)
            elif (name := parts[len(inner)]) not in folders:
                folders.add(name)
                yield self._folder(name)

    def _folder(self, name: str) -> pytest.Collector:
        place = self._root, (*self._parts, name)
        return WorkspaceFolder.from_parent(
            self, path=self.path / name, collection=self._collection, place=place
        )


class SpecFile(pytest.File):
    """Collects the spec of a problem with no solutions: it has no tests, but may have errors."""

    def __init__(self, *, problem: tuple[Path, str], **node: Any) -> None:
        super().__init__(**node)
        self._problem = problem

    def collect(self) -> list[pytest.Item]:
        _warn(self, _without_errors(_load_problem(*self._problem)).warnings)
        return []


class SolutionFile(pytest.File):
    """Collects a solution: a test per case if it should pass all, or else one test in total."""

    def __init__(self, *, tested: tuple[PytestRun, Workspace, Solution], **node: Any) -> None:
        super().__init__(**node)
        self._tested = tested

    def collect(self) -> Iterator[pytest.Item]:
        _, workspace, solution = self._tested
        cases, expectation = workspace.suites[0].cases, solution.expectation
        wanted = describe_expectation(expectation, solution.expected_score)
        tests = {f"expects {wanted}".replace(" ", "_"): cases}
        if expectation is Expectation.ACCEPTED and not solution.expected_score:
            tests = {case.id: (case,) for case in cases}
        for name, subset in tests.items():
            yield SolutionTest.from_parent(self, name=name, tested=self._tested, cases=subset)


def _load_problem(root: Path, problem_id: str) -> Workspace:
    try:
        return load(root, [problem_id])
    except InputError as error:
        return Workspace(root, (), (error.diagnostic,))


def _without_errors(workspace: Workspace) -> Workspace:
    if workspace.errors:
        raise pytest.Collector.CollectError("\n".join(map(str, workspace.errors)))
    return workspace


def _warn(collector: pytest.Collector, warnings: Iterable[Diagnostic]) -> None:
    for warning in warnings:
        collector.warn(pytest.PytestCollectionWarning(str(warning)))


def _is_ignored(path: Path, config: pytest.Config) -> bool:
    """Whether `--ignore` or `--ignore-glob` excludes a path."""
    # `pytest_ignore_collect` would also drop a problem named `build` or `dist`.
    named = (Path(name).absolute() for name in config.getoption("ignore") or ())
    globs = (Path(glob).absolute() for glob in config.getoption("ignore_glob") or ())
    return path in named or any(fnmatch(str(path), str(glob)) for glob in globs)
