"""An example is read exactly, or its statement is refused."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.model.diagnostic import InputError
from tests.importers.topcoder.statements import cases, read, text

SIGNATURE = "int f(int[] a, int n)"
EXAMPLES = ["0)\n{1,2}\n3\nReturns: 4", "1)\n{5}\n6\nReturns: 7", "2)\n{8}\n9\nReturns: 10"]
CASES = [(([1, 2], 3), 4), (([5], 6), 7), (([8], 9), 10)]


@pytest.mark.parametrize(
    ("type_", "written", "value"),
    [
        ("int", "-2147483648", -(2**31)),
        ("int", "007", 7),
        ("long", "9223372036854775807", 2**63 - 1),
        ("double", "3", 3.0),
        ("double", "-1.5E-3", -0.0015),
        ("boolean", "True", True),
        ("char", "' '", " "),
        ("char", "'\"'", '"'),
        ("char", r"'\\'", "\\"),
        ("String", '""', ""),
        ("String", '"Returns: 1) it\'s ```"', "Returns: 1) it's ```"),
        ("String[]", '{"", " ", "},{"}', ["", " ", "},{"]),
        ("int[]", "{1\n,2\n, 3,\n}", [1, 2, 3]),
        ("int[][]", "{{1}, {}}", [[1], []]),
    ],
)
def test_values_are_read_by_their_type(type_, written, value):
    statement = read(text(f"{type_} f({type_} x)", f"0)\n{written}\nReturns: {written}"))
    assert repr(cases(statement)) == repr([((value,), value)])


@given(st.lists(st.text(st.characters(min_codepoint=32, max_codepoint=126)), max_size=4))
def test_any_printable_strings_are_read_exactly(strings):
    written = "{" + ",\n ".join(map(json.dumps, strings)) + "}"
    content = text("String[] f(String[] x)", f"0)\n{written}\nReturns: {written}")
    for saved in (content, f"/*\n{content}*/"):
        assert cases(read(saved)) == [((strings,), strings)]


@pytest.mark.parametrize(
    "explanation",
    [
        "{3,4}\n5\nis what is left.",
        "1) Take one.\n2) Take two.\n3) Stop.",
        "1)\n{9,9}\n2)\n{8,8}",
        "1.\n2.\n3.",
        "The machine prints Returns: 5 and halts (see example 1)",
        "Examples\nConstraints",
    ],
)
def test_an_explanation_may_look_like_anything(explanation):
    statement = read(text(SIGNATURE, "\n".join([EXAMPLES[0], explanation, *EXAMPLES[1:]])))
    assert cases(statement) == CASES
    assert statement.examples[0].explanation == explanation


@pytest.mark.parametrize("position", range(3))
@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("{1}\nReturns: 1", "found `Returns: 1`, where int is expected"),
        ("{1}\n2\n3\nReturns: 1", "found `3`, where `Returns:` is expected"),
        ("{1}\n2", "where `Returns:` is expected"),
        ("{1 2}\n2\nReturns: 1", "where a comma or `}` is expected"),
        ("{1, ...}\n2\nReturns: 1", "where int is expected"),
        ("{1}\n2.5\nReturns: 1", "found `2.5`, where int is expected"),
        ("{1}\n2147483648\nReturns: 1", "out-of-range"),
        ("{1}\n2\nReturns: 1,000", "where the end of the line is expected"),
        ("{1}\n2\nReturns: 1 000", "where the end of the line is expected"),
        ("{1}\n2\nReturns: none", "where int is expected"),
        ("a is 1\n2\nReturns: 1", "where int\\[\\] is expected"),
    ],
)
def test_a_damaged_example_is_never_dropped(position, body, message):
    examples = EXAMPLES.copy()
    examples[position] = f"{position})\n{body}"
    with pytest.raises(InputError, match=rf"saved:\d+: example {position} cannot be .*{message}"):
        read(text(SIGNATURE, "\n".join(examples)))


def test_a_file_cut_anywhere_in_its_last_arguments_is_refused():
    content = text(SIGNATURE, "\n".join(EXAMPLES))
    for end in range(content.rindex("2)") + 2, content.rindex("10")):
        with pytest.raises(InputError, match="example 2 cannot be read"):
            read(content[:end])


@pytest.mark.parametrize(
    ("signature", "examples", "message"),
    [
        ("int f(String s)", '0)\n"two\nlines"\nReturns: 1', ":12: .* does not end on the line"),
        ("int f(String s)", '0)\n"a\\.b"\nReturns: 1', "unknown escape"),
        ("int f(String s)", "0)\n\u201cab\u201d\nReturns: 1", "where string is expected"),
        ("String f(int n)", '0)\n1\nReturns: "a"b"', "the end of the line"),
        ("String f(int n)", '0)\n1\nReturns: "a" b"', "the end of the line"),
        ("int f(char c)", "0)\n'ab'\nReturns: 1", "2 characters"),
        ("int f(int a, int b)", "0)\n1,000\nReturns: 1", "where int is expected"),
        (SIGNATURE, f"{EXAMPLES[0]}\n{{1}}\n2\nReturns: 3", "belongs to no numbered example"),
        (SIGNATURE, f"{EXAMPLES[1]}\n{EXAMPLES[0]}", "example 0 comes after example 1"),
        (SIGNATURE, "f([1], 2) gives 3", "no example can be read"),
    ],
)
def test_what_is_uncertain_is_refused(signature, examples, message):
    with pytest.raises(InputError, match=message):
        read(text(signature, examples))


def test_an_answer_that_is_missing_is_not_taken_from_the_next_number():
    with pytest.raises(InputError, match="example 0 cannot be read"):
        read(text(SIGNATURE, f"0)\n{{1}}\n2\nReturns:\n{EXAMPLES[1]}"))
