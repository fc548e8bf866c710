"""The types beyond scalars and arrays, in cases and in constraints."""

import pytest

from judge.workspace.spec.write import spec_text
from tests.workspace.reading import cases_of, returning, spec_of


@pytest.mark.parametrize(
    ("type_", "text", "value"),
    [
        ("string?[]", '[null, "null", ~, a]', [None, "null", None, "a"]),
        ("map<int, string>", "{010: 7, '2': no}", {10: "7", 2: "no"}),
        ("set<char>", "[b, a]", {"a", "b"}),
        ("set<int>", "{1, 2}", {1, 2}),
        ("tuple<int, double>", "[1, 2]", (1, 2.0)),
        ("ListNode[]", "[[1, 2], [], null]", [[1, 2], [], []]),
        ("TreeNode", "[1, null, 2, null, null]", [1, None, 2]),
        ("TreeNode", "[null]", []),
        ("map<string, any>", '{a: "(1,)"}', {"a": (1,)}),
    ],
)
def test_values(type_, text, value):
    (case,), errors = cases_of(returning(type_), f"- expected: {text}")
    assert (errors, case.expected) == ([], value)


@pytest.mark.parametrize(
    ("type_", "text", "error"),
    [
        ("map<int, int>", "{1: 2, 01: 3}", "has a key twice"),
        ("map<int, int>", "{a: 2}", "has a key that is not a whole number"),
        ("map<int, int[]>", "{1: [2, x]}", "expected[...][1] must be of type int"),
        ("map<int, int>", "[]", "or {} for an empty one"),
        ("set<int>", "[1, 1]", "has a member twice"),
        ("tuple<int, int>", "[1]", "has 1 part"),
        ("ListNode", "[1, null]", "expected[1] must be of type int"),
        ("TreeNode", "[1, None, 2]", "write null, without quotes"),
        ("int?", "'null'", "write null, without quotes"),
        ("TreeNode", "[1, null, null, 2]", "its node at [3] has no parent"),
    ],
)
def test_errors_in_values(type_, text, error):
    _, (found,) = cases_of(returning(type_), f"\n- expected: {text}")
    assert found.startswith("g.yaml:2: ") and error in found


def constrained(type_, rules):
    return spec_of(
        f"function: {{name: f, params: {{x: '{type_}'}}, returns: int}}\n"
        f"constraints: {{x: {rules}}}"
    )


@pytest.mark.parametrize(
    ("type_", "rules", "allowed", "refused", "reason"),
    [
        ("int?[]", "{range: [1, 2]}", "[null, 2]", "[null, 3]", "x[1] is 3"),
        ("set<int>", "{range: [1, 2]}", "[2]", "[3]", "x has a member that is 3"),
        ("set<string>", "{items: {length: 1}}", "[a]", "[ab]", "a member that has length 2"),
        ("map<int, int>", "{keys: {range: [1, 2]}}", "{1: 9}", "{9: 1}", "has a key that is 9"),
        ("map<int, int>", "{values: {range: [1, 2]}}", "{9: 1}", "{1: 9}", "x[1] is 9"),
        ("tuple<int, int>", "{parts: [{}, {range: [1, 2]}]}", "[9, 1]", "[1, 9]", "x[1] is 9"),
        ("ListNode", "{sorted: true, length: [0, 2]}", "[1, 2]", "[2, 1]", "must be sorted"),
        ("TreeNode", "{nodes: [1, 2]}", "[1, null, 2]", "[1, 2, 3]", "has 3 nodes"),
        ("TreeNode", "{depth: [0, 2]}", "[1, 2, 3]", "[1, 2, null, 3]", "has depth 3"),
        ("TreeNode", "{distinct: true}", "[1, null, 2, null, 3]", "[1, 1]", "must be distinct"),
        ("TreeNode", "{search_tree: true}", "[5, 2, 8]", "[5, 2, 8, 1, 6]", "to the left of 5"),
    ],
)
def test_constraints(type_, rules, allowed, refused, reason):
    spec, errors = constrained(type_, rules)
    assert errors == []
    assert spec_of(spec_text(spec.problem))[0].problem == spec.problem
    cases = f"- {{args: [{allowed}], expected: 0}}\n- {{args: [{refused}], expected: 0}}"
    _, (found,) = cases_of(spec.problem, cases)
    assert found.startswith("g.yaml:2: ") and reason in found


def test_a_rule_for_another_type_is_refused():
    assert "'depth' does not apply to x" in constrained("int[]", "{depth: 3}")[1][0]


@pytest.mark.parametrize(
    ("type_", "text", "ends"),
    [
        ("int", "[-10^5, 2*10^5]", (-(10**5), 200_000)),
        ("int", "[-2^31, 2^31 - 1]", (-(2**31), 2**31 - 1)),
        ("long", "[1e9+7, 10**18]", (10**9 + 7, 10**18)),
        ("double", "[10^-5, 2.5*10^2]", (1e-5, 250)),
    ],
)
def test_bounds(type_, text, ends):
    spec, errors = constrained(type_, f"{{range: {text}}}")
    assert (errors, spec.problem.constraints["x"].range) == ([], ends)


@pytest.mark.parametrize("text", ["2^31", "10^-1", "9999^9999", "0^-1", "10^"])
def test_a_bound_must_be_of_its_type(text):
    assert "must be of type int" in constrained("int", f"{{range: [0, {text}]}}")[1][0]
