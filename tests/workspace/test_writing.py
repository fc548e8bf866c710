"""What is written reads back the same."""

from dataclasses import replace

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.model.constraints import Constraint
from judge.model.limits import Limits
from judge.model.problem import Comparison, Group, ProblemSpec
from judge.model.suite import Case
from judge.model.text import render
from judge.model.type_syntax import parse_type
from judge.model.types import SCALARS, array_of
from judge.workspace.cases.text import cases_text
from judge.workspace.load import load
from judge.workspace.spec.write import spec_text
from tests.workspace.reading import cases_of, checker, returning, spec_of
from tests.workspace.strategies import LINES, TEXT, values
from tests.workspaces import REPOSITORY

TOLERANCES = st.sampled_from([None, 0.0, 1e-6])
COMPARISONS = st.builds(
    Comparison,
    TOLERANCES,
    TOLERANCES,
    TOLERANCES,
    *[st.booleans()] * 5,
    st.sampled_from([None, checker("null"), checker("a b/c.py")]),
    st.lists(TEXT.filter(lambda text: "\0" not in text), max_size=2).map(tuple),
)


def read_back(problem, cases):
    """Read cases that were written in two goes, as when a file is appended to."""
    text = cases_text(problem, cases[:1]) + "\n" + cases_text(problem, cases[1:])
    found, errors = cases_of(problem, text)
    assert errors == []
    return [replace(case, location=None) for case in found]


@pytest.mark.parametrize("scalar", SCALARS, ids=str)
@settings(max_examples=40)
@given(data=st.data(), depth=st.integers(0, 3))
def test_values_of_every_type_round_trip(scalar, data, depth):
    type_ = array_of(scalar, depth)
    value = data.draw(values(type_))
    case = Case("g", "c", (value,), value)
    for found in read_back(returning(str(type_), no=str(type_)), [case, case]):
        # As text, which tells 0.0 from -0.0 and takes NaN for itself.
        assert render(found.input[0], type_) == render(found.expected, type_)
        assert render(found.expected, type_) == render(value, type_)


@pytest.mark.parametrize(
    "spelling",
    [
        "string?",
        "map<string, string?[]>",
        "map<long, map<char, set<string>>>",
        "tuple<string, TreeNode, bool?>[]",
        "ListNode[]?[]",
        "tuple<any, TreeNode, set<int>>",
    ],
)
@settings(max_examples=25)
@given(data=st.data())
def test_nested_values_round_trip(spelling, data):
    value = data.draw(values(parse_type(spelling)))
    cases = [Case("g", "c", (value,), value)] * 2
    assert read_back(returning(spelling, x=spelling), cases) == cases


@settings(max_examples=200)
@given(TEXT.filter(bool), TEXT | LINES, TEXT | LINES, TEXT | LINES)
def test_stdin_cases_round_trip(name, given_text, expected, note):
    cases = [Case("g", name, given_text, expected, note=note)] * 2
    assert read_back(ProblemSpec("p"), cases) == cases


@given(COMPARISONS, COMPARISONS, COMPARISONS)
def test_comparisons_round_trip(of_spec, of_outer, of_inner):
    problem = ProblemSpec("p", compare=of_spec)
    cases = [Case("g", "c", "", "", of_outer)]
    assert read_back(problem, cases) == cases
    spec, _ = spec_of(spec_text(problem, None, {"a/b": of_inner, "a": of_outer}))
    assert [spec.comparison(it) for it in ("c", "a", "a/b")] == [of_spec, of_outer, of_inner]


@given(
    TEXT | LINES,
    TEXT.filter(bool),
    st.builds(Limits, st.floats(0.001, 1000), st.integers(1, 2**40), st.integers(1, 2**40)),
    st.none() | st.floats(0, 1e20),
)
def test_specs_round_trip(prose, name, limits, points):
    row = Constraint(length=(0, 5), chars=name, one_of=(prose,), distinct=True)
    problem = replace(
        returning("any", rows="string[]", null="double[]"),
        title=prose,
        statement=prose,
        constraints={
            "rows": Constraint(rectangular=True, items=row, same_length="null"),
            "null": Constraint(range=(-1e-7, float("inf")), sorted=True, items=Constraint()),
        },
        limits=limits,
        groups=(Group(name, points, hidden=True),),
    )
    spec, errors = spec_of(spec_text(problem, name))
    assert (errors, spec.problem, spec.reference.name) == ([], problem, name)


def test_long_arrays_and_integers_round_trip():
    problem = returning("bigint", rows="int[][]", row="double[]")
    cases = [Case("g", "c", ([list(range(-300, 0))] * 2, [-1e-7] * 200), 10**10_000)]
    assert read_back(problem, cases) == cases
    assert max(map(len, cases_text(problem, cases).splitlines()[:-1])) <= 100


def test_the_shipped_problems_round_trip():
    for suite in load(REPOSITORY, ["bomb_sweeper", "go_scoreboard"]).suites:
        assert spec_of(spec_text(suite.problem))[0].problem == replace(suite.problem, id="p")
        cases = [replace(case, group="g", location=None) for case in suite.cases]
        assert read_back(suite.problem, cases) == cases


def test_cases_are_tidy_and_mean_the_same_to_any_yaml_reader():
    problem = returning("string", board="string[]", n="int")
    text = cases_text(problem, [Case("g", "", (["..", ".B"], 2), "no", note="Two\nlines.\n")])
    assert text == (
        '- args:\n    board:\n      - ".."\n      - ".B"\n    n: 2\n'
        '  expected: "no"\n  note: |\n    Two\n    lines.\n'
    )
    assert yaml.safe_load(text)[0]["expected"] == "no"


def test_a_spec_omits_its_defaults():
    text = spec_text(returning("int[]", n="int"), "reference.py")
    assert text == "function:\n  name: f\n  params:\n    n: int\n  returns: int[]\n"
