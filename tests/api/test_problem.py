"""`judge.Problem`."""

import collections
import pickle
import re

import numpy as np
import pytest

import judge
from tests.workspaces import DOUBLE


def function(returns="int", **params):
    return {"function": {"name": "f", "params": params, "returns": returns}}


INT = function(n="int")
ONE = [{"args": [1], "expected": 1}]
LOOP = []
LOOP.append(LOOP)


@pytest.fixture(scope="module")
def engine():
    with judge.Engine(jobs=1) as engine:
        yield engine


@pytest.mark.parametrize(
    ("spec", "cases", "message"),
    [
        (function("innt"), ONE, "spec['function']['returns']: unknown type 'innt'"),
        (INT | {"limit": 1}, ONE, "spec['limit']: the spec has an unknown key"),
        (INT | {"reference": "a.py"}, ONE, "spec['reference']: 'reference' names files"),
        (INT | {"compare": {"checker": "c.py"}}, ONE, "'c.py' is not among the programs"),
        (INT | {"answers": "reference"}, [{"args": [1]}], "spec: there is no reference"),
        (INT | {"groups": {"secrets": {}}}, {"secret": ONE}, "did you mean 'secret'?"),
        (INT | {"constraints": {"n": {"range": [2, 3]}}}, ONE, "cases[0]['args']: n breaks"),
        (INT, [*ONE, {"args": [1]}], "cases[1]: the case lacks 'expected'"),
        (INT, {"g": [{"args": [2**31], "expected": 1}]}, "cases['g'][0]['args']: n must be"),
        (INT, [{"args": [True], "expected": 1}], "n must be of type int"),
        (INT, [{"args": [object()], "expected": 1}], "type object, which is not plain data"),
        (INT, [{"args": LOOP, "expected": 1}], "cases[0]: it nests more than"),
        (INT, [ONE[0] | {"name": "a"}] * 2, "cases[1]: duplicate case name 'a'"),
        (function(m="map<string, int>"), [ONE[0] | {"args": [{1: 1, "1": 2}]}], "a key twice"),
        (INT, [], "the problem has no cases"),
        (INT, None, "cases: it must be a list of cases"),
        ({}, [{"input": "", "expected": None}], "must be of type string, and is None"),
    ],
)
def test_a_fault_is_named_with_its_place(spec, cases, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        judge.Problem(spec, cases)


def test_a_setting_with_no_effect_is_a_warning():
    with pytest.warns(UserWarning, match="spec: 'unordered' under compare has no effect"):
        judge.Problem(INT | {"compare": {"unordered": True}}, ONE)


@pytest.mark.parametrize(
    ("type_", "value", "received"),
    [
        ("string", "null", "'null'"),
        ("string", "a\0\n\u2028", r"'a\x00\n\u2028'"),
        ("double[]", (1, 1e-300, float("inf")), "[1.0, 1e-300, inf]"),
        ("bigint", 10**30, str(10**30)),
        ("int[][]", np.eye(2, dtype=int), "[[1, 0], [0, 1]]"),
        ("map<int, string?>", {1: None, 2: "null"}, "{1: None, 2: 'null'}"),
        ("tuple<set<int>, any>", [{3}, "[1]"], "({3}, '[1]')"),
        ("bool", np.True_, "True"),
        ("any", "[1]", "'[1]'"),
        ("any", collections.Counter([(1, None)]), "{(1, None): 1}"),
        ("any[]", [b"a", {2}, 1j, ("x",)], "[b'a', {2}, 1j, ('x',)]"),
    ],
)
def test_a_value_arrives_as_it_was_given(engine, type_, value, received):
    problem = judge.Problem(function("string", x=type_), [{"args": [value], "expected": received}])
    result = engine.judge(pickle.loads(pickle.dumps(problem)), "f = lambda x: ascii(x)")
    assert result.verdict == "AC", result.cases


def test_the_data_is_copied(engine):
    cases = [{"args": [items := [1]], "expected": 1}]
    problem = judge.Problem(function(x="any"), cases)
    items.append(2)
    assert engine.judge(problem, "f = lambda x: len(x)").verdict == "AC"


def test_calls_that_the_reference_answers_and_an_interaction(engine):
    adder = "class C:\n    n = 0\n    def add(self, k):\n        self.n += k\n        return self.n"
    spec = {"class": "C", "functions": {"add": {"params": {"k": "int"}, "returns": "int"}}}
    cases = [{"calls": [{"call": "add", "args": [k]} for k in (1, 2)]}]
    problem = judge.Problem({"interface": spec}, cases, reference=adder)
    (case,) = engine.judge(problem, adder.replace("+=", "=")).cases
    assert case.message.startswith("call 2, add(2): expected 3, got 2")
    asks = "print(3, flush=True)\nexit(42 if input() == '6' else 43)"
    problem = judge.Problem({"interactor": "a.py"}, [{"input": ""}], programs={"a.py": asks})
    results = [engine.judge(problem, f"print({it} * int(input()))") for it in (2, 3)]
    assert [result.verdict for result in results] == ["AC", "WA"]
    assert "solution: 9" in results[1].cases[0].conversation


def test_groups_and_a_checker(engine):
    checker = "import sys, rule\nsys.exit(42 if rule.holds(int(input())) else 43)"
    problem = judge.Problem(
        {
            "compare": {"checker": "odd/check.py"},
            "groups": {"open": {"points": 30}, "secret": {"points": 70, "hidden": True}},
        },
        {"open": [{"input": "1", "expected": ""}], "secret": [{"input": "246", "expected": ""}]},
        programs={"odd/check.py": checker, "odd/rule.py": "holds = lambda n: n % 2"},
    )
    result = engine.judge(problem, "print(input())")
    assert (result.verdict, result.score) == ("WA", 30)
    assert (result.cases[1].case, result.cases[1].actual) == ("secret/0", "")


def test_loading_brings_the_hooks_and_names_a_bad_file(engine, workspace):
    hook = "def check(args, expected, actual): return actual > expected"
    workspace.write(DOUBLE | {"problems/double.py": hook, "solutions/double/notes.txt": ""})
    problem = judge.Problem.load(workspace.root, "double")
    assert repr(problem) == "<judge.Problem double: twice(n: int) -> int, 3 cases>"
    assert engine.judge(problem, "twice = lambda n: 5").passed == 2
    with pytest.raises(ValueError, match="there is no problem 'doubel'"):
        judge.Problem.load(workspace.root, "doubel")
    workspace.write({"testcases/double/more.yaml": "- {args: [x], expected: 1}"})
    with pytest.raises(ValueError, match=r"testcases/double/more\.yaml:1: n must be of type int"):
        judge.Problem.load(workspace.root, "double")
