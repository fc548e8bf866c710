"""The declared type decides what a scalar means."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.model.text import MAX_DIGITS, render
from judge.model.types import ANY, MAX_DEPTH
from judge.workspace.yaml.literals import LiteralError, parse_literal
from tests.workspace.reading import cases_of, returning
from tests.workspace.strategies import PLAIN_DATA

INF, NAN = float("inf"), float("nan")


def read(type_name, text):
    return cases_of(returning(type_name), f"- expected: {text}\n")


@pytest.mark.parametrize(
    ("type_name", "text", "value"),
    [
        ("string[]", "[NO, on, 007, 1.10, null, ~]", ["NO", "on", "007", "1.10", "null", "~"]),
        ("String", "12:30", "12:30"),
        ("str", '""', ""),
        ("string", "!!str 1", "1"),
        ("string", r'"\ud83d\ude00 \\ud83d \/"', "\U0001f600 \\ud83d /"),
        ("string", r"'\ud83d\ude00'", r"\ud83d\ude00"),
        ("string", '"a\x85b\u2028 c\x7f"', "a\x85b\u2028 c\x7f"),
        ("double[]", "[1e-9, 4.0E8, .5, 3, 5., -0.0]", [1e-9, 4e8, 0.5, 3.0, 5.0, -0.0]),
        ("float[]", "[nan, .NaN, .inf, -.inf, -Infinity]", [NAN, NAN, INF, -INF, -INF]),
        ("int[]", "[010, -0, +7, 1_000, '5', -2147483648]", [10, 0, 7, 1000, 5, -(2**31)]),
        ("long", "9223372036854775807", 2**63 - 1),
        ("boolean[]", "[true, False, YES, no]", [True, False, True, False]),
        ("char[][]", "[[1, y], [], [' ']]", [["1", "y"], [], [" "]]),
        ("any", "3", 3),
        ("any", "\"'3'\"", "3"),
        ("any", "None", None),
        ("any", "1, 2", (1, 2)),
        ("any", '"[(1,), (), (2), set(), {1: {2}},]"', [(1,), (), 2, set(), {1: {2}}]),
        ("any", '"[inf, -inf, nan, 1e3, (1-2j), 0x1f]"', [INF, -INF, NAN, 1e3, 1 - 2j, 31]),
        ("any", r""" "[b'\\x00', r'\\d', '\\d', '''a''']" """, [b"\0", r"\d", r"\d", "a"]),
        ("any", "[1, '1', \"a\", None, true, null]", [1, "1", "a", None, True, None]),
        ("any", "[(1, 2), (3, 4)]", [(1, 2), (3, 4)]),
        ("any", "{1: [2], 'a': {3, 4}}", {1: [2], "a": {3, 4}}),
        ("any", "\n    - 1\n    - 'a'", [1, "a"]),
        ("any[]", "['1', 2]", ["1", 2]),
    ],
)
def test_a_value_is_read_by_its_type(type_name, text, value):
    cases, errors = read(type_name, text)
    assert errors == []
    assert repr(cases[0].expected) == repr(value)


@pytest.mark.parametrize(
    ("type_name", "text", "cause"),
    [
        ("int", "2147483648", "out of its range"),
        ("long", "-9223372036854775809", "bigint holds more"),
        ("int", "1.0", "not a whole number: '1.0'"),
        ("int", "true", "not a whole number"),
        ("int", "1,000", "not a whole number"),
        ("int", "\u0663", "not a whole number"),
        ("int", "[1]", "is a list"),
        ("int[]", "1 2 3", "write a list"),
        ("int[][]", "[[1], [2, x]]", "expected[1][1] must be of type int"),
        ("double", "1,5", "not a number"),
        ("double", "1e999", "out of its range"),
        ("bool", "1", "neither true nor false"),
        ("char", "ab", "not one character"),
        ("string", "", 'write "" for empty text'),
        ("string", "!important", "put text in quotes"),
        ("string", "*star", "put text in quotes"),
        ("string", "!!python/object/apply:os.getcwd []", "unsupported YAML tag"),
        ("string", r'"C:\dir"', "backslash"),
        ("string", r'"\ud83d"', "half of a surrogate pair"),
        ("string", "a\x1bb", "control character"),
        ("any", "abc", "strings in quotes"),
        ("any", "__import__('os').getcwd()", "only plain data"),
        ("any", "2 ** 100", "not a Python literal"),
        ("any", '""', "it is empty"),
        ("any", '"[1, 2"', "bracket is missing"),
        ("any", '"{[1]: 2}"', "cannot be a key"),
        ("any", '"{1: 2, 1: 3}"', "given twice"),
        ("any", r"['a\n']", "backslash in single quotes"),
        ("any", "[('a,b')]", "not a Python literal"),
        ("any[]", "3", "where any[] is expected"),
    ],
)
def test_a_misfit_is_refused_with_its_cause(type_name, text, cause):
    cases, (error,) = read(type_name, text)
    assert cases == []
    assert error.startswith("g.yaml:1: ")
    assert cause in error


@pytest.mark.parametrize("type_name", ["bigint", "any"])
def test_integers_may_be_longer_than_the_interpreter_allows(type_name):
    assert read(type_name, "-1" + "0" * 10_000)[0][0].expected == -(10**10_000)
    (error,) = read(type_name, "1" * (MAX_DIGITS + 1))[1]
    assert len(error) < 400


def test_values_nest_as_deep_as_the_stated_limit():
    deepest = "[" * MAX_DEPTH + "]" * MAX_DEPTH
    assert str(read("int" + "[]" * MAX_DEPTH, deepest)[0][0].expected) == deepest
    assert str(read("any", f'"{deepest}"')[0][0].expected) == deepest
    assert "nests more than" in read("any", f'"[{deepest}]"')[1][0]


@given(PLAIN_DATA)
def test_a_literal_reads_back_as_it_is_rendered(data):
    assert parse_literal(render(data, ANY)) == data


@given(st.lists(st.sampled_from([*"[]', 1-.e\n", "'a'", "true", "NaN", "0"])).map("".join))
def test_a_literal_that_looks_like_json_reads_as_any_other(text):
    def reading(literal):
        try:
            return repr(parse_literal(literal)[0])
        except LiteralError:
            return None

    if (value := reading(f"[[{text}], 0]")) is not None:
        assert value == reading(f"[[{text}], {{}}]")
