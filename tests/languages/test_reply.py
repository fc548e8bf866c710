"""The decoder of replies, whose every byte a solution can choose."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.languages.python.encoding import Encoder
from judge.languages.reply import Reply, decode
from judge.model.text import MAX_DIGITS, render
from judge.model.types import ANY, MAX_DEPTH

HASHABLE = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False)
    | st.complex_numbers(allow_nan=False)
    | st.text()
    | st.binary(),
    lambda items: st.lists(items, max_size=3).map(tuple),
    max_leaves=5,
)
PLAIN = st.recursive(
    HASHABLE
    | st.lists(st.integers(), min_size=21)
    | st.lists(st.floats(allow_nan=False), min_size=21),
    lambda items: st.lists(items) | st.sets(HASHABLE) | st.dictionaries(HASHABLE, items),
    max_leaves=6,
)
KEYS = [
    "time_ms",
    "failure",
    "message",
    "frames",
    "tuple",
    "set",
    "dict",
    "bytes",
    "complex",
    "object",
    "raised",
]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["memory", "ab", ""]),
    lambda items: (
        st.lists(items, max_size=3) | st.dictionaries(st.sampled_from(KEYS), items, max_size=2)
    ),
    max_leaves=8,
)


def encoded(value):
    return Encoder(2**20, MAX_DEPTH, MAX_DIGITS).line(value).encode() + b"\f{}"


def survives(data):
    reply = decode(data)
    if reply is None:
        return True
    assert reply.time_ms is None or reply.time_ms >= 0
    return isinstance(reply, Reply) and len(render(reply.answers, ANY, 50)) <= 50


@given(PLAIN)
def test_plain_data_round_trips(value):
    assert decode(encoded(value)).answers[0] == value


@settings(max_examples=300)
@given(JSON, JSON)
def test_any_json_is_a_reply_or_none(head, body):
    assert survives(f"\f{json.dumps(head)}".encode())
    assert survives(f"{json.dumps(body)}\n\f{{}}".encode())


@given(PLAIN, st.integers(0, 200), st.integers(0, 5), st.binary(max_size=4))
def test_damaged_replies_are_replies_or_none(value, start, length, junk):
    data = encoded(value)
    assert survives(data[:start] + junk + data[start + length :])


def test_the_limits_themselves_are_allowed():
    deepest = {}
    for _ in range(MAX_DEPTH - 1):
        deepest = {0: deepest}
    assert decode(encoded(deepest)).answers[0] == deepest
    assert decode(b"-" + b"9" * MAX_DIGITS + b"\n\f{}").answers[0] == 1 - 10**MAX_DIGITS
    assert decode(encoded(["[" * 1000])).answers[0] == ["[" * 1000]


@pytest.mark.parametrize(
    "body",
    [
        b"[" * 10**6 + b"]" * 10**6,
        b"9" * (MAX_DIGITS + 1),
        b"[" * 400 + b'"\\' * 10**6,
        json.dumps({"set": [n * (2**61 - 1) for n in range(5000)]}).encode(),
        b'{"set": [[]]}',
        b"\x80\x04K\x01.",
    ],
    ids=["deep", "long", "unclosed", "colliding", "unhashable", "pickle"],
)
def test_bodies_past_the_limits_are_refused(body):
    assert decode(body + b"\n\f{}") is None


@pytest.mark.parametrize(
    ("data", "answers", "has_summary"),
    [
        (b'null\n[1]\n"a"\n\f{}', [None, [1], "a"], True),
        (b"null\n[1]\n[2,", [None, [1]], False),
        (b'1\n[2,\f{"failure":"unfit"}', [1], True),
        (b"\f{}", [], True),
    ],
)
def test_only_whole_lines_count(data, answers, has_summary):
    reply = decode(data)
    assert (list(reply.answers), reply.has_summary) == (answers, has_summary)
