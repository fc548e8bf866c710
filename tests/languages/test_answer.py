"""Long answers, which are decoded a run of items at a time."""

import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.comparators.digest import digest
from judge.comparators.mismatch import near_miss
from judge.comparators.values import compare_values
from judge.languages import answer
from judge.languages.python.encoding import Encoder
from judge.languages.reply import decode
from judge.model.conformance import MisfitError, conform
from judge.model.long_list import LongList, loaded
from judge.model.problem import Comparison
from judge.model.text import MAX_DIGITS, render
from judge.model.type_syntax import parse_type
from judge.model.types import ANY, MAX_DEPTH

TEXT = st.text('[]{},"\\ é', max_size=4)
DATA = st.recursive(
    st.none() | st.integers(0, 99) | st.just(0.5) | TEXT | st.frozensets(TEXT, max_size=2),
    lambda inner: (
        st.lists(inner, max_size=6)
        | st.lists(inner, max_size=3).map(tuple)
        | st.dictionaries(TEXT, inner, max_size=2)
    ),
    max_leaves=20,
)
SIZES = st.tuples(st.integers(0, 20), st.integers(1, 20))


def encoded(value):
    return Encoder(2**24, MAX_DEPTH, MAX_DIGITS).line(value).encode() + b"\f{}"


def decoded_in_runs(data, sizes):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(answer, "_LONG", sum(sizes))
        patch.setattr(answer, "_RUN", sizes[1])
        return decode(data)


@given(st.lists(DATA), DATA, SIZES, st.sampled_from([False, True, "all"]))
def test_a_long_answer_is_shown_compared_and_hashed_as_a_short_one(value, item, sizes, unordered):
    long = decoded_in_runs(encoded(value), sizes).answers[0]
    compare = Comparison(unordered=unordered)
    assert loaded(long) == value
    assert render(long, ANY) == render(value, ANY)
    assert digest(long, compare) == digest(value, compare)
    for expected in (value, value[::-1], [*value[:-1], item], [*value, item], item):
        found = compare_values(expected, long, ANY, compare)
        assert found == compare_values(expected, value, ANY, compare)


JUNK = st.sampled_from([b"", b",", b" ", b"\n", b'"', b"\\", b"[", b"]", b"}", b"1", b"\x0b"])


@given(st.lists(DATA, min_size=3), SIZES, st.data())
def test_damage_is_found_in_a_long_answer_as_in_a_short_one(value, sizes, data):
    text = encoded(value)
    for _ in range(5):
        at = data.draw(st.integers(0, len(text) - 4))
        damaged = text[:at] + data.draw(JUNK) + text[at + data.draw(st.integers(0, 1)) :]
        whole, cut = decode(damaged), decoded_in_runs(damaged, sizes)
        assert (cut and list(map(loaded, cut.answers))) == (whole and list(whole.answers))


def test_a_long_answer_is_given_its_type_and_a_misfit_its_place():
    rows, type_ = [(n, 0.5) for n in range(20_000)], parse_type("double[][]")
    long = decode(encoded(tuple(rows))).answers[0]
    assert type(long) is LongList
    assert repr(loaded(conform(long, type_))) == repr([[float(n), 0.5] for n in range(20_000)])
    with pytest.raises(MisfitError, match=r"^str at \[20000\]\[1\], where double is expected"):
        conform(decode(encoded([*rows, [1, "x"]])).answers[0], type_)
    with pytest.raises(MisfitError, match=r"^tuple, where int is expected"):
        conform(long, parse_type("int"))


def test_items_too_deep_to_cut_are_still_read():
    deep = [7]
    for _ in range(MAX_DEPTH - 2):
        deep = [deep]
    assert loaded(decode(encoded([1] * 200_000 + [deep])).answers[0])[-2:] == [1, deep]


@pytest.mark.parametrize("wrap", [b"[%s[]]", b'{"tuple":[0,[%s[]]]}'])
def test_judging_a_long_list_takes_less_memory_than_its_text(wrap):
    data = wrap % (b"[1000000001,1000000002,1000000003]," * 40_000) + b"\n\f{}"
    tracemalloc.start()
    value = decode(data).answers[0]
    assert compare_values([[]], value, ANY, Comparison())
    assert not near_miss(Comparison(), value, lambda it: not compare_values([[]], value, ANY, it))
    assert len(render(value, ANY, 200)) == 200
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(data)
