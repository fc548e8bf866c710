"""What a statement's words say of its inputs and of its answers."""

import string

import pytest

from judge.model.constraints import Constraint as C
from tests.importers.leetcode.problems import converted, python

CODE = python("f(n: int, a: List[int], g: List[List[int]], s: str, w: List[str]) -> int")
EXAMPLE = ('n = 2, a = [1,2], g = [[1,2],[2,1]], s = "ab", w = ["ab"]', "0")
LINKED = python("f(root: TreeNode) -> int"), ("root = [2,1,3]", "0")


def constraints(rules, code=CODE, example=EXAMPLE):
    story = "Each g[i] = [x_i, y_i] is a point."
    result = converted(code, example, rules=rules.split("\n"), story=story)
    return result.problem.constraints, [note.message.partition(":")[0] for note in result.notes]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("-2^31 <= n <= 2^31 - 1", {"n": C(range=(-(2**31), 2**31 - 1))}),
        ("0 < n, a[i] < 10", {"n": C(range=(1, 9)), "a": C(items=C(range=(1, 9)))}),
        ("9 >= n >= 2", {"n": C(range=(2, 9))}),
        ("1 <= w[i].length <= 1,000", {"w": C(items=C(length=(1, 1000)))}),
        ("g[i].length == 2", {"g": C(items=C(length=(2, 2)))}),
        (
            "m == g.length\nk == g[0].length\n1 <= m, k <= 5",
            {"g": C(length=(1, 5), rectangular=True, items=C(length=(1, 5)))},
        ),
        (
            "s.length == a.length\n1 <= a.length <= 5",
            {"a": C(length=(1, 5)), "s": C(length=(1, 5), same_length="a")},
        ),
        ("g[i][j] is either 1 or 2.", {"g": C(items=C(items=C(one_of=(1, 2))))}),
        ("s[i] is either 'a' or 'b'.", {"s": C(chars="ab")}),
        (
            "s and w[i] consist of lowercase English letters.",
            {"s": C(chars=string.ascii_lowercase), "w": C(items=C(chars=string.ascii_lowercase))},
        ),
        ("a is sorted in a strictly increasing order.", {"a": C(sorted=True, distinct=True)}),
        ("All the values of g[i] are unique.", {"g": C(items=C(distinct=True))}),
        ("All a[i] are unique.", {"a": C(distinct=True)}),
        ("n is in the range [1, 5].", {"n": C(range=(1, 5))}),
    ],
)
def test_a_usual_constraint_is_converted(rules, expected):
    assert constraints(rules) == (expected, [])


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("1 <= n <= a.length <= 9", {"n": C(range=(1, 9)), "a": C(length=(1, 9))}),
        ("0 <= a[i] <= n <= 9", {"n": C(range=(0, 9)), "a": C(items=C(range=(0, 9)))}),
        ("0 <= x_i, y_i <= 9", {"g": C(items=C(items=C(range=(0, 9))))}),
    ],
)
def test_a_constraint_that_says_more_than_a_spec_can_is_converted_loosely(rules, expected):
    assert constraints(rules) == (expected, ["not fully converted"])


@pytest.mark.parametrize(
    "rules",
    [
        "1 <= a[0] <= 9",
        "1 <= a[n] <= 9",
        "g[i][i] == 1",
        "0 <= x_i <= 9",
        "1 <= n * n <= 9",
        "1 <= sum(a[i]) <= 9",
        "a[i] != 0",
        "All the values of g are unique.",
        "All g[i][j] are unique.",
        "s consists of English letters and symbols.",
        "If s is a name:\n1 <= s.length <= 9",
    ],
)
def test_what_is_not_certain_is_only_named(rules):
    assert constraints(rules) == ({}, ["not converted"] * len(rules.split("\n")))


def test_a_flat_power_is_restored_where_that_only_allows_more():
    assert constraints("-109 <= n <= 231 - 1\n1 <= a.length <= 5 * 104") == (
        {"n": C(range=(-(10**9), 2**31 - 1)), "a": C(length=(1, 50_000))},
        ["a power that lost its superscript was restored"],
    )
    assert constraints("104 <= n <= 500", python("f(n: int) -> int"), ("n = 200", "0"))[0] == {}


def test_a_length_is_no_more_than_a_spec_can_state():
    rules = "1 <= n <= 10^5\n1 <= a.length <= n * n"
    assert constraints(rules)[0]["a"] == C(length=(1, 2**31 - 1))


def test_a_flat_power_of_two_is_not_read_as_a_product():
    assert constraints("1 <= n <= 5\n1 <= a[i] <= 2n")[0]["a"] == C(items=C(range=(1, 32)))


def test_constraints_may_have_blank_lines_between_them():
    assert constraints("1 <= n <= 5\n\n1 <= a.length <= 2")[0].keys() == {"n", "a"}


def test_trees_and_lists_get_their_own_rules():
    rules = (
        "The number of nodes in the tree is in the range [1, 50].\n-9 <= Node.val <= 9\n"
        "All Node.val are unique.\nroot is guaranteed to be a valid binary search tree."
    )
    tree = C(range=(-9, 9), distinct=True, nodes=(1, 50), search_tree=True)
    assert constraints(rules, *LINKED) == ({"root": tree}, [])
    code, example = python("f(a: ListNode, b: ListNode) -> int"), ("a = [1], b = []", "0")
    rules = "The number of nodes in both lists is in the range [0, 5].\n1 <= a.val <= 2"
    lists = {"a": C(length=(0, 5), items=C(range=(1, 2))), "b": C(length=(0, 5))}
    assert constraints(rules, code, example) == (lists, [])


@pytest.mark.parametrize(
    ("named", "expected"), [("put and take", {"calls": C(length=(0, 100))}), ("put", {})]
)
def test_calls_are_counted_only_if_all_of_them_are(named, expected):
    code = "class Box:\n  def put(self) -> None:\n  def take(self) -> None:"
    example = '["Box","put","take"]\n[[],[],[]]', "[null,null,null]"
    assert constraints(f"At most 100 calls will be made to {named}.", code, example)[0] == expected


@pytest.mark.parametrize(
    ("story", "unordered", "note"),
    [
        ("Return all the routes. You may return them in any order.", True, "row is heeded"),
        ("Return all subsets in any order.", "all", "row is ignored"),
        ("Return the heights that you get by stacking them in any order.", False, None),
        ("The tasks can be done in any order. Return the times.", False, None),
        ("Return all the routes.", False, "names no order"),
        ("Find any grid with these sums.", False, "`check` hook is needed"),
        ("If there are several, return any of them.", False, "`check` hook is needed"),
    ],
)
def test_the_wording_decides_whether_order_matters(story, unordered, note):
    code = python("f(n: int) -> List[List[int]]")
    result = converted(code, ("n = 1", "[[1]]"), story=story, rules=["1 <= n <= 2"])
    assert result.problem.compare.unordered == unordered
    assert [note in it.message for it in result.notes] == [True] * bool(note)


@pytest.mark.parametrize(
    ("story", "tolerance", "of_examples"),
    [
        ("Answers within 10-4 of the actual answer will be accepted.", 1e-4, 1e-4),
        ("Answers within 10^-6 will be accepted.", 1e-6, 1e-5),
        ("Return the mean.", 1e-5, 1e-5),
    ],
)
def test_the_tolerance_is_no_finer_than_an_example_is_written(story, tolerance, of_examples):
    result = converted(python("f(n: int) -> float"), ("n = 3", "0.33333"), story=story)
    assert result.problem.compare.tolerance == tolerance
    assert result.cases[0].compare.tolerance == of_examples
