"""Specs, sound and broken."""

import pytest

from judge.model.constraints import Constraint
from judge.model.kinds import Function, Param
from judge.model.limits import MB, Limits
from judge.model.problem import Comparison, Group, ProblemSpec
from judge.model.types import DOUBLE, LONG, STRING, array_of
from tests.workspace.reading import spec_of

FUNCTION = "function: {name: f, params: {n: int, s: string, xs: 'int[]', x: any}, returns: int}\n"


def test_every_key_is_read():
    spec, errors = spec_of("""
        format: 1
        title: 1.10
        source: A book
        statement: |
          Text.
        function:
          class: Grid
          name: score
          params:
            rows: String[]
            weights: long[]
          returns: float
        constraints:
          rows:
            length: [1, 50]
            rectangular: true
            items: {length: 3, chars: 010, one_of: [001, 100]}
          weights: {range: [-1e18, .inf], same_length: rows, distinct: yes, sorted: true}
        limits: {time: 500ms, memory: 1GB, output: 2}
        compare: {tolerance: 1e-6, unordered: true}
        reference: best.py
        groups:
          examples:
          secret: {points: 90, hidden: true}
        """)
    assert errors == []
    params = (Param("rows", array_of(STRING)), Param("weights", array_of(LONG)))
    row = Constraint(length=(3, 3), chars="010", one_of=("001", "100"))
    assert spec.reference.name == "best.py"
    assert spec.problem == ProblemSpec(
        "p",
        Function("score", params, DOUBLE, "Grid"),
        "1.10",
        "A book",
        "Text.\n",
        {
            "rows": Constraint(length=(1, 50), rectangular=True, items=row),
            "weights": Constraint(
                range=(-(10**18), 2**63 - 1), same_length="rows", distinct=True, sorted=True
            ),
        },
        Limits(0.5, 1024 * MB, 2 * MB),
        Comparison(tolerance=1e-6, unordered=True),
        (Group("examples"), Group("secret", 90, hidden=True)),
    )


@pytest.mark.parametrize("text", ["", "# Only a comment\n", "---\n", "{}", "limits:\ngroups: ~"])
def test_an_empty_spec_is_a_stdin_problem(text):
    spec, errors = spec_of(text)
    assert (spec.problem, errors) == (ProblemSpec("p"), [])


@pytest.mark.parametrize(
    ("text", "limits"),
    [
        ("time: 3", Limits(time=3)),
        ("time: 1.5 s", Limits(time=1.5)),
        ("memory: 64 MiB", Limits(memory=64 * MB)),
        ("memory: 0.5gb", Limits(memory=512 * MB)),
        ("output: 64KB", Limits(output=65536)),
    ],
)
def test_limits_take_units(text, limits):
    assert spec_of(f"limits: {{{text}}}")[0].problem.limits == limits


def test_group_settings_apply_from_the_outside_in():
    spec, _ = spec_of("""
        compare: {ignore_case: true}
        groups:
          a/b: {compare: {tolerance: 2}}
          a: {hidden: true, compare: {tolerance: 1, unordered: true}}
        """)
    assert spec.comparison("a/b/c") == Comparison(2, unordered=True, ignore_case=True)
    assert spec.comparison("ab") == Comparison(ignore_case=True)
    assert [spec.problem.hides(name) for name in ("a", "a/b", "ab")] == [True, True, False]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format: 2\nnovelty: 1", "format 2, and this judge reads only format 1"),
        ("format: 0", "no format 0"),
        ("- a", "must be a mapping"),
        ("limts: {}", "did you mean 'limits'?"),
        ("title: [a]", "must be text"),
        ("function:", "lacks 'name' and 'returns'"),
        ("function: {name: f, return: int}", "did you mean 'returns'?"),
        ("function: {name: a b, returns: int}", "not an identifier"),
        ("function: {name: f, returns: 'strng[]'}", "did you mean 'string[]'?"),
        ("function: {name: f, returns: queue<int>}", "arrays such as int[]"),
        ("function: {name: f, params: [n], returns: int}", "params must be a mapping"),
        ("function: {name: f, params: {xs: int[]}, returns: int}", "such as 'int[]'"),
        ("limits: {time: 2 minutes}", "500ms or 2s"),
        ("limits: {time: 0}", "from 1ms"),
        ("limits: {time: .nan}", "500ms or 2s"),
        ("limits: {memory: 268435456}", "a bare number is MB"),
        ("compare: {tolerance: -1}", "0 or more"),
        ("compare: {unorderd: true}", "did you mean 'unordered'?"),
        ("groups: {a: {hiden: true}}", "did you mean 'hidden'?"),
        ("groups: {a: {points: .inf}}", "finite"),
        ("constraints: {n: {range: [1, 2]}}", "validate hook"),
        (FUNCTION + "constraints: {N: {}}", "did you mean 'n'?"),
        (FUNCTION + "constraints: {n: {length: [1, 2]}}", "does not apply to n"),
        (FUNCTION + "constraints: {s: {items: {}}}", "does not apply to s"),
        (FUNCTION + "constraints: {x: {range: [1, 2]}}", "validate hook"),
        (FUNCTION + "constraints: {xs: {rectangular: true}}", "does not apply to xs"),
        (FUNCTION + "constraints: {xs: {items: {sorted: true}}}", "does not apply to xs[]"),
        (FUNCTION + "constraints: {xs: {same_length: n}}", "array or string parameter"),
        (FUNCTION + "constraints: {n: {range: [2, 1]}}", "allows nothing"),
        (FUNCTION + "constraints: {n: {range: [1]}}", "two ends"),
        (FUNCTION + "constraints: {n: {range: [0, 1e10]}}", "long holds more"),
        (FUNCTION + "constraints: {n: {range: [0, 1.55e1]}}", "not a whole number"),
        (FUNCTION + "constraints: {s: {length: [-1, 1]}}", "negative"),
        (FUNCTION + "constraints: {n: {one_of: []}}", "empty"),
    ],
)
def test_a_broken_spec_gets_one_error_with_line_and_cause(text, cause):
    (error,) = spec_of(text)[1]
    assert error.startswith(f"p.yaml:{2 if text.startswith(FUNCTION) else 1}: ")
    assert cause in error


def test_all_of_a_spec_s_errors_come_in_the_order_of_its_lines():
    _, errors = spec_of("""
        limits: {time: soon}
        function:
          name: f
          params: {a: itn, b: lng}
          returns: int
        titel: T
        """)
    assert [error.split(":")[1] for error in errors] == ["1", "4", "4", "6"]


@pytest.mark.parametrize(
    ("text", "help"),
    [
        ("groups: {examples: 10}", "the keys are points, hidden, compare"),
        ("groups: [examples]", "name: {points: 10}"),
        ("limits: 2s", "the keys are time, memory, output"),
        ("limits: time:2s", "a space after the colon"),
        ("function: {name: f, returns: int, params: [x: int]}", "with no '- '"),
    ],
)
def test_what_should_be_a_mapping_is_told_its_form(text, help):
    (error,) = spec_of(text)[1]
    assert "must be a mapping" in error
    assert help in error


@pytest.mark.parametrize(
    ("key", "place"),
    [
        ("answer", "under 'function'"),
        ("disk", "under 'limits'"),
        ("checker", "under 'compare'"),
        ("prelude", "under 'python'"),
        ("generate", "in a group"),
        ("files", "in a case"),
    ],
)
def test_a_key_that_belongs_elsewhere_is_told_its_place(key, place):
    _, (error,) = spec_of(f"{key}: x")
    assert f"unknown key, '{key}'" in error and f"it belongs {place}" in error


@pytest.mark.parametrize("line", ["groups: {a: {points: 9e307}}", "full_score: 1e101"])
def test_points_that_could_overflow_a_sum_are_refused(line):
    _, (error,) = spec_of(f"title: P\n{line}")
    assert error.startswith("p.yaml:2: ") and error.endswith("must be at most 1e+100")
