import pytest

from judge.languages import wire
from judge.model.kinds import Function, Param
from judge.model.types import BOOL, INT, Type, array_of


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
    ],
)
def test_arguments_follow_each_other_without_tags(type_, value, encoded):
    function = Function("f", (Param("a", Type.parse(type_)), Param("b", BOOL)), INT)
    assert wire.encode(function, (value, True)) == bytes.fromhex(encoded + "01")


def test_a_plan_has_lists_of_strings_and_then_trees_of_tags():
    one, none = b"\0\0\0\1", b"\0\0\0\0"
    lists, tree = one + one + b"f" + none, b"\0\0\0\5array" + one + b"\0\0\0\3int" + none
    assert wire.encode_plan([["f"], []], [array_of(INT)]) == lists + one + tree
