"""Long lists are read by the JSON decoder, with the values and errors that YAML's parser gives."""

import re
import tracemalloc
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.model.constraints import Constraint
from judge.model.diagnostic import Diagnostics
from judge.workspace.yaml import nodes
from judge.workspace.yaml.literals import parse_literal
from tests.workspace.reading import cases_of, returning

TEN = ", ".join(map(str, range(10)))
DASHED = "".join(f"\n  - {n}" for n in range(10))


def read(type_name, text, least_runs=nodes._LEAST_RUNS):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(nodes, "_LEAST_RUNS", least_runs)
        cases, errors = cases_of(returning(type_name), text)
    # The rest of a bad literal is quoted as it was written or as it was put together again.
    errors = [re.sub("(a Python literal: [^:]*):.*", r"\1", it) for it in errors]
    return [(repr(it.expected), it.name, it.note, it.location) for it in cases], errors


@pytest.mark.parametrize(
    "value",
    [f"[{TEN}]", f"[{TEN.replace(' ', chr(10) + '   ')} ]", DASHED, DASHED.replace("\n", "\r\n")],
)
def test_a_long_list_is_left_as_text_until_its_type_is_known(value):
    _, case = nodes.stream(f"- expected: {value}\n", Diagnostics())
    node = case.value["expected"]
    assert len(node.parts) <= 2
    assert [item.value for item in node.value] == list("0123456789")


@pytest.mark.parametrize(
    "case",
    [
        f"expected: [{TEN}] # [{TEN}]",
        f"expected: [1, # ,\n    {TEN}]",
        f"expected: [{TEN}]\n  note: '[{TEN}]'",
        f'expected: [{TEN}]\n  note: "[{TEN}]"',
        f"expected: [{TEN}]\n  note: see [{TEN}]",
        f"expected: [{TEN}]\n  note: |{DASHED.replace('-', '  -')}",
        f"expected: [{TEN}]\n  note: a{DASHED.replace('-', '  -')}",
        f"expected: [{TEN}]\n  note: judge-run-13",
        f"expected: [{TEN}]\n  expected: [{TEN}]\n  note: '[{TEN}]'",
        f"expected: {{0, {TEN}, 3}}",
        f"expected:{DASHED}\n    1",
        f"expected: [{TEN}, 1e999, -0, 010, 2147483648]",
        f"expected: [{TEN}",
        f"note: a\r  expected: [{TEN}, 0.5, {TEN}]",
        f"expected: &all [{TEN}]\n- expected: *all",
        "expected: [" + '"a,", ' * 12 + "b]",
        "expected: [" + '"\x85\u2028", ' * 12 + "b]",
    ],
)
@pytest.mark.parametrize("type_name", ["int[]", "double[]", "string[]", "any"])
def test_what_only_looks_like_a_run_is_read_as_yaml(type_name, case):
    text = f"- expected: [{TEN}]\n- {case}\n- expected: [{TEN}, x]\n"
    assert read(type_name, text) == read(type_name, text, ())


ITEMS = st.sampled_from(
    [*["1", "-20", "0.5"] * 4, "1e3", "-0", "-0.0", "true", "null", '"a, "', "b", "[1, 2]", "[]"]
)
NOISE = st.sampled_from([*"\"'#[]{},:&|\n\r\t ", "\n  ", "\n    ", "\n  - ", "\n- ", " #", ""])


@st.composite
def files(draw):
    text = ""
    for _ in range(draw(st.integers(1, 3))):
        items = draw(st.lists(ITEMS, min_size=1, max_size=3)) * draw(st.integers(1, 4))
        gap = draw(st.sampled_from([",", ", ", ",\n    ", "\n  - "]))
        value = gap + gap.join(items) if "-" in gap else f"[{gap.join(items)}]"
        text += f"- expected: {value}\n"
    for _ in range(draw(st.integers(0, 2))):
        at = draw(st.integers(12, len(text)))
        text = text[:at] + draw(NOISE) + text[at:]
    return text


@settings(max_examples=300)
@given(files(), st.sampled_from(["int[]", "double[]", "string[]", "bool[]", "int[][]", "any"]))
def test_any_file_gives_the_same_cases_and_errors(text, type_name):
    assert read(type_name, text, (2, 4)) == read(type_name, text, ())


def test_a_fault_deep_in_a_long_list_is_placed():
    problem = returning("int", xs="int[]")
    problem = replace(problem, constraints={"xs": Constraint(range=(0, 9))})
    for item, fault in (("10", "is 10, outside the range"), ("1.5", "must be of type int")):
        text = "- expected: 0\n  args:\n    xs: [" + "1, 2,\n" * 5000 + f"{item}, {TEN}]"
        (error,) = cases_of(problem, text)[1]
        assert error.startswith("g.yaml:5003: ")
        assert f"xs[10000] {fault}" in error


def test_a_long_list_takes_little_more_memory_than_its_value():
    text = f"# [{TEN}]\n- expected: [" + "7," * 300_000 + "]"
    tracemalloc.start()
    (case,), _ = cases_of(returning("int[]"), text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert case.expected == [7] * 300_000
    assert peak < 16 * 300_000


def test_aliases_of_a_long_list_count_its_values():
    text = f"- expected: &a [{'1,' * 100_000}]\n- expected: [{'*a,' * 101}]"
    assert "aliases repeat more than 10,000,000 values" in read("int[]", text)[1][0]


def test_a_long_literal_is_read_whatever_interrupts_its_runs():
    value = [*range(20), (1, 2), *[[0.5, -3]] * 20, None, *"abcdefghijkl", -0.0]
    assert repr(parse_literal(repr(value).replace("'", '"'))) == repr(value)
    assert parse_literal(TEN + ", " + TEN + ",") == (*range(10), *range(10))
