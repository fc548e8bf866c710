"""Read a spec or cases from text, with no files."""

import textwrap

from judge.authoring.opening import open_problem
from judge.model.problem import Function, Param, Problem
from judge.model.source import Source, SourceFile
from judge.model.types import Type
from judge.workspace.cases import CaseFile, read_cases
from judge.workspace.faults import Findings
from judge.workspace.layout import Layout
from judge.workspace.spec import read_spec


def checker(name, line=0):
    return Source(SourceFile(name, b""))


def returning(type_name, **params):
    typed = tuple(Param(name, Type.parse(text)) for name, text in params.items())
    return Problem("p", Function("f", typed, Type.parse(type_name)))


def spec_of(text):
    """Return the spec, and its errors as text."""
    findings, spec = Findings(), None
    with findings.reading("p.yaml") as faults:
        spec = read_spec("p", textwrap.dedent(text).removeprefix("\n"), checker, faults)
    return spec, [str(error) for error in findings.errors]


def cases_of(problem, text, hidden=False):
    """Return the cases, and their errors as text."""
    findings, cases = Findings(), []
    file = CaseFile(problem, "g.yaml", "g", problem.compare, hidden, checker)
    with findings.reading("g.yaml", hidden) as faults:
        cases += read_cases(text, file, faults)
    return cases, [str(error) for error in findings.errors]


def load_suite(root, problem_id):
    (suite,) = open_problem(Layout(root), problem_id).suites
    return suite


def texts(diagnostics):
    return "\n".join(map(str, diagnostics))
