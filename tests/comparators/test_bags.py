"""Where order counts, and where it does not."""

import pytest

from judge.comparators.values import compare_values
from judge.model.problem import Comparison
from judge.model.type_syntax import parse_type


@pytest.mark.parametrize(
    ("type_", "expected", "actual", "accepted_by"),
    [
        ("int[][]", [[1, 2], [3]], [[3], [1, 2]], [True, "all"]),
        ("int[][]", [[1, 2], [3]], [[3], [2, 1]], ["all"]),
        ("int[][]", [[1, 2], [3]], [[1], [2, 3]], []),
        ("int[][]", [[1, 1, 2]], [[1, 2, 2]], []),
        ("double[][]", [[1.0, 2.0], [0.5]], [[0.5], [2.0, 1 + 1e-12]], ["all"]),
        ("map<int, int[]?>", {1: [1, 2], 2: None}, {2: None, 1: [2, 1]}, ["all"]),
        ("tuple<int, int>[]", [(1, 2)], [(2, 1)], []),
        ("TreeNode[]", [[1, 2, 3], [4]], [[4], [1, 2, 3]], [True, "all"]),
        ("TreeNode", [1, 2, 3], [1, 3, 2], []),
        ("ListNode", [1, 2], [2, 1], [True, "all"]),
        ("set<double>", {1.0, 2.0}, {2.0, 1 + 1e-12}, [False, True, "all"]),
        ("set<int>[]", [{1, 2}, {3}], [{3}, {2, 1}], [True, "all"]),
        ("any", {"a": [(1, 2), 3]}, {"a": [3, (2, 1)]}, ["all"]),
        ("any", [(1, 2)], [[1, 2]], []),
    ],
)
def test_settings_that_accept_another_order(type_, expected, actual, accepted_by):
    assert accepted_by == [
        unordered
        for unordered in (False, True, "all")
        if not compare_values(expected, actual, parse_type(type_), Comparison(unordered=unordered))
    ]
