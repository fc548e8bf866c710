"""Case files, sound and broken."""

import json
from dataclasses import replace

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.model.constraints import Constraint
from judge.model.diagnostic import MAX_ERRORS
from judge.model.problem import Comparison, ProblemSpec
from judge.workspace.yaml import nodes
from tests.workspace.reading import cases_of, returning, spec_of
from tests.workspace.strategies import TEXT, TRAPS

ADD = returning("int", a="int", b="int[]")
BOARD = replace(returning("int", board="string[]"), constraints={"board": Constraint(chars=".B")})


@pytest.fixture(params=["C", "pure"])
def either_parser(request, monkeypatch):
    """PyYAML has no C parser on some platforms."""
    if request.param == "pure":
        monkeypatch.setattr(nodes, "_Parser", yaml.BaseLoader)


def test_arguments_go_by_name_or_in_order(either_parser):
    cases, errors = cases_of(
        ADD,
        "- {args: {b: [2], a: 1}, expected: 3, note: Why.}\n"
        "- {name: 007, args: [1, [2]], expected: 3, compare: {unordered: yes}}\n"
        "- {args: [1, [2]], expected: 3, note: null}\n",
    )
    assert errors == []
    assert [(it.id, it.input, it.note, it.location.line) for it in cases] == [
        ("g/0", (1, [2]), "Why.", 1),
        ("g/007", (1, [2]), "", 2),
        ("g/2", (1, [2]), "", 3),
    ]
    assert [it.compare.unordered for it in cases] == [False, True, False]


def test_anchors_and_merges_share_no_lists(either_parser):
    cases, errors = cases_of(
        ADD,
        "- &first {args: {a: &one 1, b: &list [2]}, expected: 3}\n"
        "- {args: [*one, *list], expected: *one}\n"
        "- {expected: 4, <<: *first}\n",
    )
    assert errors == []
    assert [(it.input, it.expected) for it in cases] == [((1, [2]), n) for n in (3, 1, 4)]
    assert cases[0].input[1] is not cases[1].input[1]


def test_a_nearer_tolerance_replaces_the_inherited_pair():
    problem = replace(returning("double"), compare=Comparison(absolute_tolerance=1, unordered=True))
    (case,), _ = cases_of(problem, "- {expected: 1, compare: {tolerance: 1e-6}}")
    assert case.compare == Comparison(tolerance=1e-6, unordered=True)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("- args: [1, []]\n  expcted: 1", 2, "did you mean 'expected'?"),
        ("- args: [1, []]", 1, "lacks 'expected'"),
        ("- args: {a: 1}\n  expected: 1", 1, "args lacks 'b'"),
        ("- args: {a: 1, B: []}\n  expected: 1", 1, "did you mean 'b'?"),
        ("- args: [1]\n  expected: 1", 1, "args has 1 value, and f takes a list of 2"),
        ("- args: [1, []]\n  expected: 1\n  expected: 2", 3, "duplicate key 'expected'"),
        ("- input: 1\n  expected: 1", 1, "the spec has a function"),
        ("args: [1, []]\nexpected: 1", 1, "must be a list of cases"),
        ("- 5", 1, "must be a mapping"),
        ("- args: [1, []]\n\texpected: 1", 2, "indent with spaces"),
        ("- args: [1, []\n  expected: 1", 2, "starts on line 1"),
        ("- args: [1, []]\n  expected: '1\n", 2, "close the quotes"),
        ("- expected: 1\n  args:\xa0[1, []]\n  note: a", 3, "U+00A0 only looks like a space"),
        ("- args:\xa0[1]", 1, "U+00A0 only looks like a space"),
        ("```yaml\n[]\n```", 1, "Markdown code fence"),
        ("- args: [1, []]\n  expected: 1\n<<<<<<< HEAD\n  note: a\n=======", 4, "conflict markers"),
        ("[]\n---\n[]", 3, "a second YAML document"),
        ("- &loop [*loop]", 1, "no anchor"),
        ("- {[a]: 1}", 1, "a key is a list"),
        ("- {<<: 1}", 1, "merges mappings"),
        ("- " + "[" * 100_000, 1, "nest more than"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_broken_file_gets_one_error_with_line_and_cause(either_parser, text, line, cause):
    (error,) = cases_of(ADD, text)[1]
    assert error.startswith(f"g.yaml:{line}: ")
    assert cause in error


def test_arguments_for_a_problem_without_a_function_are_explained():
    (error,) = cases_of(ProblemSpec("p"), "- {args: [1], expected: 1}")[1]
    assert "the spec has no function" in error


def test_input_whose_lines_yaml_would_join_is_refused():
    (error,) = cases_of(ProblemSpec("p"), "- input:\n    2\n    3 4\n  expected: 7")[1]
    assert "write 'input: |'" in error


def test_a_broken_constraint_names_the_line_of_the_row():
    text = "- args:\n    board:\n      - ..\n      - .x\n  expected: 1"
    (error,) = cases_of(BOARD, text)[1]
    assert error.startswith("g.yaml:4: ")
    assert 'board[1] holds "x"' in error


def test_errors_come_all_at_once_up_to_a_cap():
    assert len(cases_of(ADD, "- {args: [x, []], expected: y}\n" * 3)[1]) == 6
    errors = cases_of(ADD, "- {args: [x, []], expected: 1}\n" * 1000)[1]
    assert len(errors) == MAX_ERRORS + 1
    assert "more errors" in errors[-1]


@pytest.mark.parametrize(
    "case",
    [
        "{args: [[secret]], expected: 1}",
        "{args: [['.']], expected: secret}",
        "{args: [['.']], expected: 1, secret}",
        "{args: {secret}, expected: 1}",
        "{args: [['.']], expected: *secret}",
        "{args: [['.']], expected: !secret }",
        "{args: [['.']], expected: {secret, secret}}",
        "{args: [['.']], expected: 1, compare: {tolerance: secret}}",
    ],
)
def test_a_hidden_file_s_errors_quote_nothing(case):
    shown, hidden = (" ".join(cases_of(BOARD, f"- {case}", it)[1]) for it in (False, True))
    assert "secret" in shown or '"s"' in shown
    assert "g.yaml:1" in hidden
    assert "secret" not in hidden
    assert '"s"' not in hidden


@pytest.mark.parametrize(("seed", "levels"), [("1", 9), ("x" * 100_000, 4)], ids=["many", "long"])
def test_aliases_that_multiply_are_refused(seed, levels):
    rows = [f"&a0 {seed}"]
    rows += [f"&a{level + 1} [{', '.join([f'*a{level}'] * 10)}]" for level in range(levels)]
    (error,) = cases_of(returning("any"), f"- expected: [{', '.join(rows)}]")[1]
    assert "aliases repeat" in error


def test_aliases_cannot_nest_past_the_limit():
    rows = ["&a0 []", *(f"&a{level + 1} [*a{level}]" for level in range(2000))]
    (error,) = cases_of(returning("any"), f"- expected: [{', '.join(rows)}]")[1]
    assert "nest more than" in error


@given(st.lists(TEXT, max_size=4), st.booleans(), st.sampled_from([None, 2, "\t"]))
def test_any_json_is_read_as_json(words, ensure_ascii, indent):
    text = json.dumps([{"expected": words}], ensure_ascii=ensure_ascii, indent=indent)
    cases, errors = cases_of(returning("string[]"), text)
    assert (errors, cases[0].expected) == ([], words)


SPEC = """title: T
function: {class: C, name: f, params: {a: int, b: 'string[]'}, returns: any}
constraints:
  a: {range: [0, 1e3], one_of: [1, 2]}
  b: {length: [0, 5], sorted: true, items: {chars: xy, same_length: b}}
limits: {time: 1.5s, memory: 1GB}
compare: {tolerance: 1e-6, checker_args: [x]}
libraries: {'*.py': [m]}
groups: {g: {points: 5, hidden: true, compare: {unordered: true}}}
"""
CASES = """- &c
  name: one
  args: {a: &n 1, b: [xx, "xy"]}
  expected: "[(1.5, b'x'), {2: {3j}}]"
  note: |
    Text.
- {<<: *c, name: two, args: [*n, []], expected: [1, {'k': None}], compare: {tolerance: 0}}
"""
EDITS = st.lists(
    st.tuples(st.integers(0, 500), st.integers(0, 6), st.sampled_from(["", *TRAPS])),
    min_size=1,
    max_size=3,
)


def edited(text, edits):
    for place, cut, insert in edits:
        place %= len(text)
        text = text[:place] + insert + text[place + cut :]
    return text


@settings(max_examples=500)
@given(EDITS)
def test_damage_gives_errors_and_never_a_crash(edits):
    problem = spec_of(SPEC)[0].problem
    assert cases_of(problem, CASES)[1] == []
    spec, errors = spec_of(edited(SPEC, edits))
    assert spec or errors
    errors += cases_of(problem, edited(CASES, edits))[1]
    if spec:
        errors += cases_of(spec.problem, CASES)[1]
    assert all(error.replace("\n", "", 1).count("\n") == 0 for error in errors)
    assert not any("\x1b" in error for error in errors)
