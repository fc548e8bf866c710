"""The checker program reads back what the judge writes of an answer, and never runs it."""

from hypothesis import given
from hypothesis import strategies as st

from judge.importers.datasets.checker import MAX_CHARACTERS, parse, why_wrong
from judge.model.text import render
from judge.model.types import ANY, Opaque

ATOMS = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.floats(allow_nan=False),
    st.complex_numbers(allow_nan=False, allow_infinity=False),
    st.text(st.sampled_from("a'\"\\\n<é\ud800")),
    st.binary(max_size=3),
)
KEYS = st.recursive(ATOMS, lambda inner: st.tuples(inner) | st.frozensets(inner), max_leaves=3)
PLAIN = st.recursive(
    KEYS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=5
)


@given(PLAIN)
def test_plain_data_is_read_back(value):
    assert parse(render(value, ANY)) == value


def test_a_forged_type_name_is_not_read_as_data():
    answer = render([Opaque("1, 2] #")], ANY)
    assert why_wrong("True", answer, {}) == "the answer holds an object that is not plain data"


def test_the_truth_of_a_foreign_object_is_not_guessed():
    assert "not plain data" in why_wrong("answer or False", render(Opaque("deque"), ANY), {})


def test_an_answer_too_long_to_parse_is_rejected():
    assert "longer than" in why_wrong("True", "1" * (MAX_CHARACTERS + 1), {})
