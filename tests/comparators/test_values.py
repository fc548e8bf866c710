"""The rule by which a function's answer is compared with the expected one."""

import copy
import random
from itertools import permutations
from math import inf, nan, nextafter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.comparators.scalars import Leeway, Tolerance
from judge.comparators.unordered import find_missing
from judge.comparators.values import compare_values
from judge.model.problem import Comparison
from judge.model.type_syntax import parse_type
from judge.model.types import Opaque


def difference(expected, actual, type_="any", **keys):
    return compare_values(expected, actual, parse_type(type_), Comparison(**keys))


def matches(expected, actual, type_="any", **keys):
    return difference(expected, actual, type_, **keys) is None


@pytest.mark.parametrize(
    ("expected", "actual", "keys", "is_right"),
    [
        (0.0, 1e-9, {}, True),
        (0.0, nextafter(1e-9, 1), {}, False),
        (1e12, 1e12 + 999, {}, True),
        (1e12, 1e12 + 1001, {}, False),
        (-1e12, -1e12 - 999, {}, True),
        (0.0, -0.0, {"tolerance": 0}, True),
        (1.0, nextafter(1, 2), {"tolerance": 0}, False),
        # The scale is that of the expected value, so a huge answer earns no room.
        (100.0, 150.0, {"tolerance": 0.5}, True),
        (100.0, 200.0, {"tolerance": 0.5}, False),
        (1000.0, 1000.5, {"absolute_tolerance": 0.5}, True),
        (1000.0, 1000.75, {"absolute_tolerance": 0.5}, False),
        (0.25, 0.375, {"relative_tolerance": 0.5}, True),
        (0.25, 0.5, {"relative_tolerance": 0.5}, False),
        (0.0, 1e-300, {"relative_tolerance": 0.5}, False),
        (0.0, 0.5, {"absolute_tolerance": 0.5, "relative_tolerance": 0.25}, True),
        (8.0, 10.0, {"absolute_tolerance": 0.5, "relative_tolerance": 0.25}, True),
        (1.0, 1.75, {"absolute_tolerance": 0.5, "relative_tolerance": 0.25}, False),
        (1.0, 2.0, {"tolerance": 5, "absolute_tolerance": 0.5}, False),
        (1.7e308, -1.7e308, {}, False),
    ],
)
def test_a_double_is_right_within_the_tolerance(expected, actual, keys, is_right):
    assert matches(expected, actual, "double", **keys) is is_right
    assert matches([[2.0, expected]], [[2.0, actual]], "double[][]", **keys) is is_right
    assert matches([expected], [actual], "double[]", unordered=True, **keys) is is_right


@pytest.mark.parametrize("tolerance", [0, 1e-9, 1e300])
@pytest.mark.parametrize("type_", ["double", "any"])
def test_nan_and_each_infinity_match_only_themselves(type_, tolerance):
    for expected in (nan, inf, -inf):
        for other in ("nan", "inf", "-inf", "0", "1e308"):
            is_same = str(expected) == other
            assert matches(expected, float(other), type_, tolerance=tolerance) is is_same
            assert matches(float(other), expected, type_, tolerance=tolerance) is is_same


def test_other_types_are_exact_whatever_the_tolerance():
    assert not matches(10**18, 10**18 + 1, "long", tolerance=0.5)
    assert not matches([5], [6], "int[]", tolerance=10, unordered=True)
    assert not matches("1.0", "1.00", "string", tolerance=0.5)
    assert not matches(True, False, "bool", tolerance=10)


@pytest.mark.parametrize(
    ("expected", "actual", "is_right"),
    [
        (3, 3.0, True),
        (True, 1, True),
        (2, 2 + 0j, True),
        ({1, 2}, frozenset({2, 1.0}), True),
        ({"a": 1, "b": 2}, {"b": 2, "a": 1}, True),
        ([nan], [float("nan")], True),
        (0.3, 0.1 + 0.2, False),
        (2**53 + 1, float(2**53), False),
        ([1], (1,), False),
        ([(1,)], [[1]], False),
        (set(), {}, False),
        (None, False, False),
        ("a", b"a", False),
        ("1", 1, False),
        (True, Opaque("Match"), False),
        ([1], [Opaque("Anything")], False),
    ],
)
def test_any_is_compared_as_python_compares(expected, actual, is_right):
    assert matches(expected, actual) is is_right


def test_a_tolerance_for_any_reaches_numbers_at_every_depth_but_not_keys():
    close = {"absolute_tolerance": 0.01}
    assert matches({"a": [(1, "x")]}, {"a": [(1.005, "x")]}, **close)
    assert not matches({"a": [(1, "x")]}, {"a": [(1.02, "x")]}, **close)
    assert not matches({1.0: 0}, {1.005: 0}, **close)
    assert not matches({1.0}, {1.005}, **close)
    assert not matches(1.0, "1.0", **close)
    assert not matches(1.0, 10**400, **close)
    assert matches(10**400, 10**400, **close)


@pytest.mark.parametrize("unordered", [False, True])
def test_two_integers_of_type_any_are_exact_unless_integers_are_tolerated(unordered):
    keys = {"tolerance": 1e-3, "unordered": unordered}
    assert not matches([(7000, 0.5)], [(7001, 0.5)], **keys)
    assert not matches([True], [False], tolerance=2, unordered=unordered)
    assert matches([(7000, 0.5)], [(7001, 0.5)], tolerate_integers=True, **keys)
    assert matches([7000, 9000.0], [7000.5, 9001], **keys)


@pytest.mark.parametrize("actual", [1, "no", [0], nan, Opaque("Match")])
def test_truthiness_takes_any_true_value(actual):
    assert matches(True, actual, truthiness=True)
    assert not matches(False, actual, truthiness=True)


@pytest.mark.parametrize("actual", [0, "", [], None, Opaque("deque", truthy=False)])
def test_truthiness_takes_any_false_value(actual):
    assert matches(False, actual, truthiness=True)
    assert not matches(True, actual, truthiness=True)


def test_letter_case_counts_unless_it_is_ignored():
    assert not matches("Yes", "YES", "string")
    assert matches(["Straße"], ["STRASSE"], "string[]", ignore_case=True)
    assert matches(["a", "B"], ["b", "A"], "string[]", ignore_case=True, unordered=True)
    assert not matches("yes", "yes ", "string", ignore_case=True)
    assert matches("ß" * 100_000 + "a", "SS" * 100_000 + "A", "string", ignore_case=True)
    assert not matches("ß" * 100_000, "SS" * 100_000 + "A", "string", ignore_case=True)


def test_unordered_frees_only_the_outermost_array_and_counts_repeats():
    assert matches([[1, 2], [3]], [[3], [1, 2]], "int[][]", unordered=True)
    assert not matches([[1, 2], [3]], [[3], [2, 1]], "int[][]", unordered=True)
    assert not matches([1, 1, 2], [1, 2, 2], "int[]", unordered=True)
    assert matches((None, {"a": [1]}, {2}), (frozenset({2}), None, {"a": [1]}), unordered=True)
    assert not matches([1, 2], (2, 1), unordered=True)
    assert matches([nan, 1], [1, float("nan")], unordered=True)


def test_unordered_rows_are_paired_even_where_sorting_would_pair_them_wrongly():
    expected, actual = [[1.0, 5.0], [1.1, 9.0]], [[1.0, 9.0], [1.1, 5.0]]
    assert matches(expected, actual, "double[][]", unordered=True, absolute_tolerance=0.2)


@pytest.mark.parametrize("wrap", [float, lambda number: [float(number), 0.0]])
def test_a_long_unordered_answer_that_is_off_by_one_place_is_explained(wrap):
    # Each item is one place from its partner. A search for each would never end.
    expected, actual = [wrap(n + 1) for n in range(10_000)], [wrap(n) for n in range(10_000)]
    found = difference(expected, actual, unordered=True, tolerance=1e-9)
    assert found == f"the element {wrap(10_000)} is missing, in any order"


def test_many_unordered_rows_are_paired_whatever_their_rounding_errors():
    # The errors reverse the rows' order. A search for each row's partner would never end.
    expected = [[1.0, float(n)] for n in range(10_000)]
    actual = [[1.0 - n * 1e-14, float(n)] for n in range(10_000)]
    assert matches(expected, actual, "double[][]", unordered=True)


@pytest.mark.parametrize("tolerance", [1e-3, 0.03, 0.3, 2])
def test_unordered_points_take_a_few_comparisons_each_whatever_the_tolerance(tolerance):
    rng, tried = random.Random(5), []
    expected = [[rng.random(), rng.random()] for _ in range(2000)]
    actual = [[round(x, 3), round(y, 3)] for x, y in reversed(expected)]
    leeway = Leeway(Tolerance(tolerance, 0), False, False)

    def is_close(one, other):
        tried.append(one)
        return all(map(leeway.allows, one, other))

    assert not list(find_missing(expected, actual, leeway, is_close))
    actual[7] = [9.0, 9.0]
    assert list(find_missing(expected, actual, leeway, is_close))
    assert len(tried) < 20 * len(expected)


@pytest.mark.parametrize("stray", [nan, "x", 50.0, [1.0]])
def test_the_element_that_is_named_is_the_one_that_is_missing(stray):
    found = difference([1.0, 2.0, 3.0], [3.0, stray, 1.01], unordered=True, tolerance=0.1)
    assert found == "the element 2.0 is missing, in any order"


@pytest.mark.parametrize(
    ("expected", "actual", "type_", "keys", "message"),
    [
        (3, 4, "int", {}, "expected 3, got 4"),
        (True, False, "bool", {}, "expected true, got false"),
        (True, None, "any", {}, "expected True, got None"),
        ([[1], [2, 3]], [[1], [2, 4]], "int[][]", {}, "at [1][1]: expected 3, got 4"),
        ([1], [1, 2], "int[]", {}, "expected 1 element, got 2"),
        ([[1, 2]], [[1]], "int[][]", {}, "at [0]: expected 2 elements, got 1"),
        ([1.0, 2.0], [1 + 1e-12, 3.0], "double[]", {}, "at [1]: expected 2.0, got 3.0"),
        ([1], (1,), "any", {}, "expected [1], got (1,)"),
        ({"a": [1]}, {"a": [2]}, "any", {}, "at ['a'][0]: expected 1, got 2"),
        ({"a": 1, "b": 2}, {"a": 1}, "any", {}, "the key 'b' is missing"),
        ([{}], [{"z": 1}], "any", {}, "at [0]: the key 'z' is not expected"),
        ({"c", "b", "a"}, frozenset("a"), "any", {}, "the element 'b' is missing"),
        ({1}, frozenset({1, 2}), "any", {}, "the element 2 is not expected"),
        (1, Opaque("map"), "any", {}, "expected 1, got <map object>"),
        (True, [], "any", {"truthiness": True}, "expected a true value, got []"),
        ([1, 2], [2, 3], "int[]", {"unordered": True}, "the element 1 is missing, in any order"),
        ([1, 2], [2], "int[]", {"unordered": True}, "expected 2 elements, got 1"),
    ],
)
def test_the_message_names_the_first_difference(expected, actual, type_, keys, message):
    assert difference(expected, actual, type_, **keys) == message


def test_the_message_about_long_strings_is_short_and_says_where_they_part():
    found = difference("a" * 5000 + "b", "a" * 5000 + "c", "string")
    assert found.endswith("which differs from character 5,000")
    assert len(found) < 200


# Few atoms, so that two values drawn apart are often equal.
ATOMS = st.sampled_from([None, False, True, 0, 1, 1.0, 2.5, inf, "", "a", b"a", 10**400])
KEYS = ATOMS | st.tuples(ATOMS) | st.frozensets(ATOMS, max_size=1)
PLAIN = st.recursive(
    ATOMS | st.sets(KEYS, max_size=2),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.lists(inner, max_size=2).map(tuple)
        | st.dictionaries(KEYS, inner, max_size=2)
    ),
    max_leaves=4,
)
SETTINGS = st.fixed_dictionaries(
    {
        "tolerance": st.sampled_from([None, 0.0, 0.5]),
        "unordered": st.booleans(),
        "ignore_case": st.booleans(),
        "truthiness": st.booleans(),
    }
)


@given(PLAIN, PLAIN)
def test_any_agrees_with_pythons_equality(expected, actual):
    assert matches(expected, actual) is (expected == actual)


@given(PLAIN, PLAIN, SETTINGS)
def test_no_setting_rejects_an_equal_answer_or_gives_an_empty_reason(expected, other, keys):
    assert matches(expected, copy.deepcopy(expected), **keys)
    assert difference(expected, other, **keys) != ""


@given(st.floats(-1e9, 1e9), st.floats(-3, 3), st.floats(0, 1))
def test_doubles_follow_the_documented_formula(expected, factor, tolerance):
    room = tolerance * max(1, abs(expected))
    actual = expected + factor * room
    is_right = abs(actual - expected) <= room
    assert matches(expected, actual, "double", tolerance=tolerance) is is_right


NUMBERS = st.sampled_from([-2.0, -1.0, 0.0, 0.5, 1, 1.0, 1.5, 2, 2.0, 3.0, inf, nan])
SHAPES = [NUMBERS, st.lists(NUMBERS, min_size=2, max_size=2), PLAIN]
SHAPES.append(st.dictionaries(st.sampled_from([-1, -2]), NUMBERS, min_size=2))
ROOM = st.sampled_from(
    [{}, {"absolute_tolerance": 1}, {"tolerance": 0.5}, {"relative_tolerance": 2.5}]
)


@pytest.mark.parametrize("items", SHAPES, ids=["numbers", "rows", "anything", "dicts"])
@given(data=st.data(), keys=ROOM)
def test_unordered_accepts_exactly_where_some_order_matches(items, data, keys):
    expected = data.draw(st.lists(items, max_size=4))
    # Mostly the same items, since lists drawn apart would hardly ever match.
    shuffled = data.draw(st.permutations(expected))
    actual = [data.draw(st.just(item) | items) for item in shuffled]
    has_order = any(matches(expected, list(order), **keys) for order in permutations(actual))
    assert matches(expected, actual, unordered=True, **keys) is has_order


@pytest.mark.parametrize("unordered", [False, True, "all"])
@pytest.mark.parametrize("expected", [2**62, 2.0**62])
@pytest.mark.parametrize(
    ("error", "is_right"), [(1, True), (600, True), (601, False), (-601, False)]
)
def test_an_integer_that_no_double_holds_is_compared_exactly(expected, error, is_right, unordered):
    keys = {"absolute_tolerance": 600.0, "tolerate_integers": True, "unordered": unordered}
    # Sorted, these rows do not line up, so an unordered comparison has to search.
    wanted = [[0.0, expected], [1.0, 0.0]]
    given = [[2.0, 2**62 + error], [0.0, 0.0]]
    assert matches(wanted, given, **keys) == is_right
