"""What a spec says is called, and what a case expects of each call."""

from dataclasses import replace

import pytest

from judge.model.kinds import Raises
from judge.workspace.cases.text import cases_text
from judge.workspace.spec.write import spec_text
from tests.workspace.reading import cases_of, spec_of

STORE = """
    interface:
      class: Store
      constructor: {size: int}
      functions:
        get: {params: {key: int}, returns: "string?"}
        put: {params: {key: int, value: string}, returns: void}
        drain: {params: {into: "int[]"}, returns: int, answer: [return, into, stdout]}
    constraints:
      key: {range: [0, 9]}
      put.key: {range: [1, 9]}
      calls: {length: [1, 4]}
    compare: {unordered: all, lines: true}
    python: {prelude: leetcode, ignore_prompts: true}
    javascript: {long: number}
    """
CASES = """\
- args:
    size: 2
  calls:
    - {call: put, args: [1, "a"]}
    - {call: get, args: [0], expected: null}
    - {call: get, args: [-1], raises: [KeyError, "std::out_of_range"]}
    - {call: drain, args: [[0]], expected: [1, [1], "a\\n"]}

- args:
    size: -1
  raises: true
"""


@pytest.fixture(scope="module")
def store():
    spec, errors = spec_of(STORE)
    assert errors == []
    return spec.problem


def test_a_case_is_its_calls_and_their_answers(store):
    (calls, refusal), errors = cases_of(store, CASES)
    assert errors == []
    assert calls.input[:3] == (("Store", (2,)), ("put", (1, "a")), ("get", (0,)))
    failure = Raises(("KeyError", "std::out_of_range"))
    assert calls.expected == (None, None, None, failure, (1, [1], "a\n"))
    assert (refusal.input, refusal.expected) == ((("Store", (-1,)),), (Raises(()),))


def test_spec_and_cases_are_written_as_they_are_read(store):
    assert spec_of(spec_text(store))[0].problem == store
    assert cases_text(store, [replace(it, name="") for it in cases_of(store, CASES)[0]]) == CASES


@pytest.mark.parametrize(
    ("calls", "error"),
    [
        ("{call: gte, args: [1]}", "did you mean 'get'?"),
        ("{args: [1]}", "the call lacks 'call'"),
        ("{call: get, args: [1]}", "'expected'"),
        ("{call: get, args: [1, 2], expected: a}", "get takes a list of 1 argument"),
        ("{call: get, args: [10], expected: a}", "key breaks its constraints"),
        ("{call: put, args: [0, a]}", "key breaks its constraints"),
        ("{call: put, args: [1, a], expected: 1}", "put returns void and has no answer"),
        ("{call: get, args: [1], expected: a, raises: true}", "both 'expected' and 'raises'"),
        ("{call: get, args: [1], raises: false}", "raises names no exception"),
        ("{call: get, args: [1], raises: []}", "raises is an empty list"),
        ("{call: put, args: [1, a]}, " * 5, "the number of calls breaks its constraint"),
    ],
)
def test_errors_in_calls(store, calls, error):
    _, (found,) = cases_of(store, f"- args: [1]\n  calls: [{calls}]")
    assert found.startswith("g.yaml:2: ") and error in found


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("function: {name: f, params: {xs: int}, returns: void, answer: x}", "cannot be 'x'"),
        ("function: {name: f, returns: void, answer: return}", "what a void function returns"),
        ("function: {name: f, params: {x: void}, returns: int}", "x cannot be void"),
        ("function: {name: f, params: {x: map<int, int>}, returns: int}", "in quotes"),
        ("interface: {functions: {}}", "the interface has no functions"),
        ("interface: {constructor: {n: int}, functions: {f: {returns: int}}}", "but no class"),
        ("{function: {name: f, returns: int}, interface: {}}", "both 'function' and 'interface'"),
        ("python: {prelude: leetcod}", "did you mean 'leetcode'?"),
        ("compare: {unordered: deep}", "true, false or all"),
    ],
)
def test_errors_in_specs(text, error):
    found = spec_of(text)[1][0]
    assert found.startswith("p.yaml:1: ") and error in found


@pytest.mark.parametrize(
    ("wanted", "classes", "is_met"),
    [
        (("out_of_range",), ["std::out_of_range", "std::logic_error"], True),
        (("java.lang.RuntimeException",), ["Kit$Empty", "java.lang.RuntimeException"], True),
        (("Empty",), ["Kit$Empty"], True),
        (("Error",), ["ValueError"], False),
        ((), ["int"], True),
    ],
)
def test_what_meets_raises(wanted, classes, is_met):
    assert Raises(wanted).is_met_by(classes) == is_met
