import tracemalloc

import pytest

from judge.comparators.digest import digest
from judge.model.problem import Comparison

ORDERED, UNORDERED = Comparison(), Comparison(unordered=True)
LONG = b"x" * 100_000


@pytest.mark.parametrize(
    ("one", "other", "compare", "agree"),
    [
        (b"1 2\n3\n", b" 1\t2 3", ORDERED, True),
        (b"1 23", b"12 3", ORDERED, False),
        (b"10 " * 50_000, b"10\r\n" * 50_000, ORDERED, True),
        (LONG + b" " * 100_000 + b"y", b"\n" + LONG + b" y\n", ORDERED, True),
        (LONG + b"a", LONG + b"b", ORDERED, False),
        ([0.1 + 0.2, -0.0], (0.3, 0.0), ORDERED, True),
        ([[1], [2]], [[1, 2], []], ORDERED, False),
        ([1, 2], [2, 1], ORDERED, False),
        ([1, 2], [2, 1], UNORDERED, True),
        ([1, 1, 2], [1, 2, 2], UNORDERED, False),
        ({"a": 1, "b": 2}, {"b": 2, "a": 1}, ORDERED, True),
        ({"a": 1, "b": 2}, {"a": 2, "b": 1}, ORDERED, False),
        ([""], [], ORDERED, False),
        (250.000004, 249.999996, ORDERED, False),
        (250.000004, 249.999996, Comparison(tolerance=1e-4), True),
        (0.1 + 0.2, 0.3, Comparison(tolerance=0), False),
        (1e15 + 1, 1e15 + 2, Comparison(absolute_tolerance=0.1), False),
        (b"1 2", b"1\n2", Comparison(lines=True), False),
        (b"1 2", b"1  2", Comparison(exact_spacing=True), False),
    ],
    ids=lambda it: type(it).__name__,
)
def test_only_rounding_and_layout_are_ignored(one, other, compare, agree):
    assert (digest(one, compare) == digest(other, compare)) is agree


def test_a_value_of_any_type_is_not_rounded():
    assert digest(0.1 + 0.2, ORDERED, uses_any=True) != digest(0.3, ORDERED, uses_any=True)


@pytest.mark.parametrize("answer", [b"10 " * 10**6, b"1" * 2**22, "é" * 2**22], ids=type)
def test_an_answer_is_not_copied(answer):
    tracemalloc.start()
    digest(answer, ORDERED)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(answer) / 2
