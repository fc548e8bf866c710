"""Run a solution on some cases as a pytest test, and report failures as `judge run` does."""

import os
import warnings
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import click
import pytest

from judge.api.results import results_of
from judge.journal.records import Header, Journal
from judge.judging.answers import ReferenceAnswers
from judge.judging.options import Settings
from judge.judging.records import record_suite
from judge.model.diagnostic import DiagnosticError
from judge.model.result import Result
from judge.model.suite import Case, Solution, Suite
from judge.model.text import one_line
from judge.model.verdict import Verdict
from judge.report.analysis.summary import RunSummary
from judge.report.console.failures import failure_sections
from judge.report.console.rerun import Rerun
from judge.report.console.terminal import without_ci_commands
from judge.workspace.load import Workspace


class PytestRun:
    """The worker pool and caches that the tests of one pytest process share. Starts lazily."""

    def __init__(self, config: pytest.Config) -> None:
        """Read the `--judge-*` options. Raise InputError if one is unusable."""
        self.settings = Settings(
            # Under xdist's `-n`, the other pytest processes use the other cores.
            jobs=1 if "PYTEST_XDIST_WORKER" in os.environ else None,
            sandbox=config.getoption("judge_sandbox"),
            time_scale=config.getoption("judge_time_scale"),
            isolation=config.getoption("judge_isolation"),
        )
        self._pool = self.settings.open_pool()
        config.add_cleanup(self._pool.close)
        self._answered: dict[tuple[Path, str], dict[str, Case] | DiagnosticError] = {}
        self._compile_errors: dict[Solution, Result] = {}

    def suite_of(self, test: "SolutionTest") -> Suite:
        """Return a suite of the test's solution and cases. A failing reference fails the test."""
        suite = self.settings.prepare(test.workspace.guarded(test.workspace.suites[0]))
        cases = test.cases
        if any(case.lacks_answer for case in cases):
            answered = self._answers(suite, test)
            cases = tuple(answered[case.id] for case in cases)
        return Suite(suite.problem, cases, (test.solution,))

    def judge(self, suite: Suite) -> RunSummary:
        header, (solution,) = self._header, suite.solutions
        if failure := self._compile_errors.get(solution):
            # The build cache omits many failures, so each test would rerun the compiler.
            results = [replace(failure, case=case.id) for case in suite.cases]
        else:
            results = results_of(self._pool, suite, solution)
            if results[0].verdict is Verdict.CE and results[0].cpu_ms is None:
                self._compile_errors[solution] = results[0]
        return RunSummary.of(Journal(header, (record_suite(suite),), tuple(results), True))

    @cached_property
    def _header(self) -> Header:
        host = self._pool.describe()
        for warning in host.warnings:
            warnings.warn(pytest.PytestWarning(str(warning)), stacklevel=1)
        return Header("", "", "", host.machine, host.toolchains_by_name, host.layers)

    def _answers(self, suite: Suite, test: "SolutionTest") -> dict[str, Case]:
        """Return a problem's cases by id, computing all selected tests' answers in one go."""
        if (key := (test.workspace.root, suite.problem.id)) not in self._answered:
            tests = (item for item in test.session.items if isinstance(item, SolutionTest))
            siblings = (other for other in tests if other.workspace is test.workspace)
            wanted = {case.id for sibling in siblings for case in sibling.cases}
            try:
                answers = ReferenceAnswers(self._pool, suite, lambda case: case.id in wanted)
                self._answered[key] = {case.id: case for case in answers.compute().cases}
            except DiagnosticError as error:
                self._answered[key] = error
        if isinstance(outcome := self._answered[key], DiagnosticError):
            pytest.fail(without_ci_commands(str(outcome)), pytrace=False)
        return outcome


class SolutionTest(pytest.Item):
    """A test of one solution on some cases. It passes if the verdicts are the expected ones."""

    def __init__(
        self, *, tested: tuple[PytestRun, Workspace, Solution], cases: tuple[Case, ...], **node: Any
    ) -> None:
        super().__init__(**node)
        (self._run, self.workspace, self.solution), self.cases = tested, cases

    def setup(self) -> None:
        self._suite = self._run.suite_of(self)

    def runtest(self) -> None:
        summary = self._run.judge(self._suite)
        (standing,) = summary.standings
        if standing.needs_attention:
            root = self.workspace.root
            rerun = Rerun(root, root / "reports", self._run.settings.time_scale)
            sections = failure_sections(summary, rerun)
            text = "\n\n".join("\n".join(section) for section in sections if section)
            pytest.fail(without_ci_commands(click.unstyle(text)), pytrace=False)
        if standing.results[0].lacks_toolchain:
            pytest.skip(standing.results[0].message)

    def reportinfo(self) -> tuple[Path, int, str]:
        case = f" on {self.name}" if len(self.cases) == 1 else ""
        return self.path, 0, one_line(f"{self.solution.path}{case}")
