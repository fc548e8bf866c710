"""Read a spec or cases from text, with no files."""

import textwrap

from judge.model.diagnostic import Diagnostics
from judge.model.kinds import Function, Param
from judge.model.problem import ProblemSpec
from judge.model.source import Source, SourceFile
from judge.model.type_syntax import parse_type
from judge.workspace.cases.text import CaseFile, read_cases
from judge.workspace.discovery.layout import Layout
from judge.workspace.load import load_alone
from judge.workspace.spec.read import read_spec


def checker(name, line=0, role="checker"):
    return Source(SourceFile(name, b""))


def returning(type_name, **params):
    typed = tuple(Param(name, parse_type(text)) for name, text in params.items())
    return ProblemSpec("p", Function("f", typed, parse_type(type_name)))


def spec_of(text):
    """Return the spec, and its errors as text."""
    found, spec = Diagnostics(), None
    with found.reading("p.yaml") as diagnostics:
        spec = read_spec("p", textwrap.dedent(text).removeprefix("\n"), checker, diagnostics)
    return spec, [str(error) for error in found.errors]


def cases_of(problem, text, hidden=False):
    """Return the cases, and their errors as text."""
    found, cases = Diagnostics(), []
    file = CaseFile(problem, "g.yaml", "g", problem.compare, hidden, checker)
    with found.reading("g.yaml", hidden) as diagnostics:
        cases += read_cases(text, file, diagnostics)
    return cases, [str(error) for error in found.errors]


def load_suite(root, problem_id):
    (suite,) = load_alone(Layout(root), problem_id).suites
    return suite


def texts(diagnostics):
    return "\n".join(map(str, diagnostics))
