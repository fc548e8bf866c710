import ast
import json
from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from judge.model.text import format_integer, parse_integer, printable, render
from judge.model.type_syntax import parse_type

PLAIN = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(),
    lambda items: st.lists(items, max_size=4),
    max_leaves=8,
)


@given(st.sampled_from(["", "-", "+"]), st.text("0019", min_size=1), st.integers(1, 700))
def test_integers_of_any_length_are_read_and_written(sign, digits, times):
    text = sign + digits * times
    number = parse_integer(text)
    assert number == int(Decimal(text))
    assert parse_integer(format_integer(number)) == number


FLAT = [st.integers(0, 9), st.integers(), st.floats(-1e30, 1e30), st.text(max_size=6)]


@given(st.one_of(PLAIN, *map(st.lists, FLAT)), st.integers(4, 40))
def test_values_are_json_or_literals_and_are_cut_at_the_limit(value, limit):
    whole = render(value, parse_type("string"))
    assert json.loads(whole) == ast.literal_eval(render(value, parse_type("any"))) == value
    for type_ in map(parse_type, ("string", "any")):
        whole, cut = render(value, type_), render(value, type_, limit)
        assert cut == (whole if len(whole) <= limit else whole[: limit - 3] + "...")


def test_controls_are_spelled_out():
    assert printable("a\x1b[2J\r\u202e\ud800\té\n") == "a\\x1b[2J\\r\\u202e\\ud800\té\n"
