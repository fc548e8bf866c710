import pytest

from judge.languages import wire
from judge.model.kinds import Function, Param
from judge.model.type_syntax import parse_type
from judge.model.types import BOOL, INT, VOID, array_of


@pytest.mark.parametrize(
    ("type_", "value", "encoded"),
    [
        ("int", -2, "fffffffe"),
        ("long", 2**40, "0000010000000000"),
        ("double", 1.5, "3ff8000000000000"),
        ("bool", True, "01"),
        ("char", "é", "000000e9"),
        ("string", "é", "00000002 c3a9"),
        ("bigint", -12, "00000003 2d3132"),
        ("bool[][]", [[], [True, False]], "00000002 00000000 00000002 0100"),
        ("int?[]", [None, 1], "00000002 00 0100000001"),
        ("set<int>", {8, 1}, "00000002 00000001 00000008"),
        ("map<char, bool>", {"a": True}, "00000001 00000061 01"),
        ("tuple<bool, int>", (False, 3), "00 00000003"),
        ("ListNode", [7], "00000001 00000007"),
        ("TreeNode", [1, None, 2], "00000003 0100000001 00 0100000002"),
    ],
)
def test_arguments_follow_each_other_without_tags(type_, value, encoded):
    function = Function("f", (Param("a", parse_type(type_)), Param("b", BOOL)), INT)
    request = wire.encode(function, function.calls((value, True)))
    assert request == bytes.fromhex(f"00000001 00000000 {encoded} 01")


def test_a_plan_has_lists_of_strings_and_then_functions_with_trees_of_tags():
    one, none = b"\0\0\0\1", b"\0\0\0\0"
    lists, tree = one + one + b"f" + none, b"\0\0\0\5array" + one + b"\0\0\0\3int" + none
    function = Function("f", (Param("a", array_of(INT)),), VOID, answer=("a",))
    planned = b"\0" + one + one + b"f" + one + tree + one + none + tree
    assert wire.encode_plan([["f"], []], function) == lists + one + planned
