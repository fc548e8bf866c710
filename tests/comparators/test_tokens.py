import random
import re
import tracemalloc
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.comparators import tokens
from judge.comparators.tokens import compare_tokens
from judge.model.problem import Comparison

AS_TEXT = {"absolute_tolerance": 0.0, "relative_tolerance": 0.0}
LOOSE = {"tolerance": 0.01, "tolerate_integers": True}
SPACING = {"exact_spacing": True}


def compare(expected, actual, **keys):
    return compare_tokens(expected, actual, Comparison(**keys))


@pytest.mark.parametrize(
    ("expected", "actual", "keys"),
    [
        (b"1 2\n3\n", b"\n 1\t2 \r\n\x0b\x0c3", {}),
        (b"", b" \n", {}),
        (b"0.5", b".5000000001", {}),
        (b"1e3", b"+1000", {}),
        (b"0.0", b"-0", {}),
        (b"2e9", b"2000000001.", {}),
        (b"0.5", b"0.50", {"tolerance": 0.0}),
        (b"nan inf 1e999 1 ", b"nan inf 1e999 1", LOOSE),
        (b"100", b"100.9", LOOSE),
        (b"1e999", b"1.001e999", LOOSE),
        (b"0.3", b"0.4", {"absolute_tolerance": 0.1}),
        (b"100.0", b"100.4", {"absolute_tolerance": 0.5}),
        (b"100.0", b"104", {"relative_tolerance": 0.05}),
        (b"Yes 1E5", b"yES 1e5", {"ignore_case": True, **AS_TEXT}),
        (b"a  1.0\n", b"a  1.00\n", SPACING),
        (b"a\r\nb\r\n", b"a\nb\n", SPACING),
        (b"a\r\n1.0\r\n", b"a\r\n1\r\n", SPACING),
        (b"\xff\x00 a", b"\xff\x00\na", {}),
    ],
)
def test_matches(expected, actual, keys):
    assert compare(expected, actual, **keys) is None


@pytest.mark.parametrize(
    ("expected", "actual", "keys"),
    [
        (b"7", b"07", {}),
        (b"7", b"7.0", {}),
        (b"10000000000000000001", b"10000000000000000000", {}),
        (b"0.5", b"0.500000002", {}),
        (b"0.5", b"0.50", AS_TEXT),
        (b"Yes", b"yes", {}),
        ("É".encode(), "é".encode(), {"ignore_case": True}),
        (b"100.0", b"100.6", {"absolute_tolerance": 0.5}),
        (b"0.0", b"0.001", {"relative_tolerance": 0.05}),
        (b"1e999", b"2e999", LOOSE),
        (b"1" * 400, b"2" * 400, LOOSE),
        (b"1e-400", b"0", {"relative_tolerance": 0.5}),
        (b"1.0", b"1e" + b"9" * 30, LOOSE),
        (b"1.0", b"1e999999999999999", LOOSE),
        (b"0.5", b"0.5" + b"0" * 100_000 + b"1", {"tolerance": 0.0}),
        (b"a b", "a\N{NO-BREAK SPACE}b".encode(), {}),
        (b"a b", b"a\x1cb", {}),
        (b"a", b"a\x00b", {}),
        (b"a\n", b"a", SPACING),
        (b"a\n", b"a\r\n", SPACING),
        (b"a", b" a", SPACING),
        (b"a b", b"a\tb", SPACING),
    ],
)
def test_differs(expected, actual, keys):
    assert compare(expected, actual, **keys)


@pytest.mark.parametrize(
    "token", ["nan", "inf", "1_0.0", "0xa", "10.0x", "10,0", "1e", "e", ".", "+-10", "\u0661\u0660"]
)
def test_only_a_decimal_number_is_within_a_tolerance(token):
    assert compare(b"10.0", token.encode(), tolerance=1e300)


@pytest.mark.parametrize(
    ("expected", "actual", "keys", "message"),
    [
        (b"1 2 3 4", b"1\n\n 2 x 4", {}, "line 3, token 2: expected '3', got 'x'"),
        (b"1\n2 3\n", b"1 2", {}, "line 2, token 2: expected '3', but the output has ended"),
        (b"1", b" \n", {}, "line 1, token 1: expected '1', but there is no output"),
        (b"1", b"1\n0", {}, "line 2, token 1: expected no more output, got '0'"),
        (b"No", b"YES", {"ignore_case": True}, "line 1, token 1: expected 'No', got 'YES'"),
        (b"a b c", b"a b  c", SPACING, "line 1, after token 2: expected ' ', got '  '"),
        (b"a", b"\xff\x1b[2J", {}, r"line 1, token 1: expected 'a', got '\xff\x1b[2J'"),
        (b"a", b"\xef\xbb\xbfa", {}, r"line 1, token 1: expected 'a', got '\ufeffa'"),
    ],
)
def test_a_mismatch_names_its_place(expected, actual, keys, message):
    assert compare(expected, actual, **keys) == message


def test_long_tokens_are_shown_where_they_differ():
    start, end = "é" * 1001, "€" * 1000
    message = compare(f"{start}A{end}".encode(), f"{start}B{end}".encode())
    assert re.fullmatch(r".*: expected '\.{3}é+A€+\.{3}', got '\.{3}é+B€+\.{3}'", message)
    assert len(message) < 200


@pytest.mark.parametrize("keys", [{}, SPACING])
def test_a_mismatch_far_into_an_output_is_placed_in_little_memory(keys):
    expected = b"10 20\n" * 20_000 + b"30 " * 100_000 + b"40\n"
    actual = expected.replace(b"40", b"41")
    tracemalloc.start()
    message = compare(expected, actual, **keys)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert message == "line 20001, token 100001: expected '40', got '41'"
    assert peak < 4 * 2**20


@pytest.mark.parametrize("filler", [b"9", b"0", b" ", b".", b"e", b"\x00"])
def test_a_huge_token_or_gap_is_only_wrong(filler):
    assert len(compare(b"1.5", b"1." + filler * 2**21 + b"7", tolerance=1e-3)) < 300


@pytest.mark.parametrize("keys", [{}, SPACING, {"ignore_case": True}])
@pytest.mark.parametrize("length", [3000, 2**22])
def test_long_tokens_are_never_copied(length, keys):
    expected = (b"a" * length + b"\n") * (2**22 // length)
    actual = expected[:-2] + b"b\n"
    tracemalloc.start()
    message = compare(expected, actual, **keys)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert message.endswith("aab'")
    assert peak < len(actual) / 4


def test_a_token_longer_than_a_chunk_follows_the_same_rules():
    zeros = b"0" * 100_000
    assert compare(b"0.5 x", b"0.5" + zeros + b"1 x") is None
    assert compare(b"0.5" + zeros, b"0.5") is None
    assert compare(zeros + b"7", b"7")
    assert compare(zeros + b"7", b"7", **LOOSE) is None
    assert compare(b"0.5", b"0.5" + zeros + b"_0")
    assert compare(b"A" + zeros, b" a" + zeros, ignore_case=True) is None


TEXTS = st.lists(st.sampled_from([b"a", b"A", b"bc", b" ", b"\n", b"\t", b"\xff"]), max_size=30)


@given(TEXTS, TEXTS, st.booleans(), st.booleans(), st.integers(1, 5))
def test_the_cuts_change_nothing(shared, tail, exact_spacing, ignore_case, chunk):
    expected, actual = b"".join(shared), b"".join([*shared[:-1], *tail[:2]])
    keys = {"exact_spacing": exact_spacing, "ignore_case": ignore_case}
    folded = [text.lower() if ignore_case else text for text in (expected, actual)]
    one, other = folded if exact_spacing else (text.split() for text in folded)
    whole = compare(expected, actual, **keys)
    assert (whole is None) == (one == other)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tokens, "_CHUNK", chunk)
        assert compare(expected, actual, **keys) == whole


@pytest.mark.parametrize(
    ("actual", "loose", "exact"),
    [
        (b"a b  \r\n\r\n1.0\n\n \n", True, True),
        (b" a   b\n\n1.0", True, False),
        (b"a b\n\n1.0000000001", True, True),
        (b"a\nb\n\n1.0\n", False, False),
        (b"a b\n1.0\n", False, False),
        (b"\na b\n\n1.0\n", False, False),
    ],
)
def test_lines_must_break_in_the_same_places(actual, loose, exact):
    assert (loose, exact) == tuple(
        not compare_tokens(b"a b\n\n1.0\n", actual, Comparison(lines=True, exact_spacing=it))
        for it in (False, True)
    )


def test_decimals_are_compared_exactly_at_the_edge_of_the_tolerance():
    rng = random.Random(1)
    for _ in range(2000):
        key = rng.choice(["absolute_tolerance", "relative_tolerance"])
        digits, exponent = rng.getrandbits(rng.randint(1, 120)) * 10**30, rng.randint(-70, -30)
        tolerance, unit = f"1e-{rng.randint(0, 25)}", Fraction(10) ** exponent
        radius = Fraction(tolerance) * (digits if key == "relative_tolerance" else 1 / unit)
        error = int(radius) + rng.choice([-1, 0, 1, 10 ** rng.randrange(60)])
        texts = (f"{n}e{exponent}".encode() for n in (digits, digits + rng.choice([-1, 1]) * error))
        assert (compare(*texts, **{key: float(tolerance)}) is None) == (abs(error) <= radius)


@pytest.mark.parametrize(
    ("expected", "actual", "keys", "is_accepted"),
    [
        (b"3 4", b"Sum: 3\n4 in all", {}, True),
        (b"3 4", b"3 and 4", {}, False),
        (b"3", b"13 30", {}, False),
        (b"x 0.5", b"so x 0.5000000001 it is", {}, True),
        (b"x 0.5", b"so x 0.51 it is", {}, False),
        (b"yes", b"It is YES", {"ignore_case": True}, True),
        (b"3\n4\n", b"so 3 4", {"lines": True}, False),
        (b"3  4\n", b"so 3  4 !", {"exact_spacing": True}, True),
        (b"3  4\n", b"so 3 4 !", {"exact_spacing": True}, False),
        (b"a b c", b"x " * (2**14 - 1) + b"a b c", {}, True),
    ],
    ids=range(10),
)
def test_contains_finds_the_tokens_together(expected, actual, keys, is_accepted):
    reason = compare_tokens(expected, actual, Comparison(contains=True, **keys))
    assert (reason is None) == is_accepted
