"""Name what `judge stress` finds as cases, and keep those that the problem lacks."""

from dataclasses import replace
from itertools import count
from pathlib import Path, PurePosixPath

from judge.authoring.inputs import REGRESSIONS
from judge.authoring.saving import append_regression
from judge.authoring.stress import Counterexample
from judge.authoring.structure import fingerprint
from judge.model.case import Case
from judge.model.suite import Suite


class Regressions:
    def __init__(self, root: Path, suite: Suite) -> None:
        self._root, self._problem = root, suite.problem
        self._cases = list(suite.cases)
        self._names = {case.name for case in suite.cases if case.group == REGRESSIONS}

    def case_for(self, finding: Counterexample) -> Case | None:
        """Return a case with a name of its own, unless the reference gave no answer."""
        if finding.case is None:
            return None
        stem = PurePosixPath(finding.solution.name).stem
        names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        self._names.add(name := next(it for it in names if it not in self._names))
        note = f"Found by judge stress. {finding.solution.name} got {finding.result.verdict}."
        return replace(finding.case, group=REGRESSIONS, name=name, note=note)

    def twin_of(self, case: Case) -> Case | None:
        """Return the problem's first case with the same input."""
        mark = fingerprint(case.input)
        return next((other for other in self._cases if fingerprint(other.input) == mark), None)

    def save(self, case: Case) -> str:
        """Add a case to the group's file, and return the file's name."""
        name = append_regression(self._root, self._problem, case)
        self._cases.append(replace(case, hidden=self._problem.hides(REGRESSIONS)))
        return name
