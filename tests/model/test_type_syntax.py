import re

import pytest

from judge.model.type_syntax import TypeSyntaxError, parse_type


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("map< string , int?[ ] >", "map<string, int?[]>"),
        ("int[]?", "int[]?"),
        ("List[List[int]]", "int[][]"),
        ("Optional[TreeNode]", "TreeNode"),
        ("List[Optional['ListNode']]", "ListNode[]"),
        ("dict[str, int | None]", "map<string, int?>"),
        ("typing.Tuple[float, ...]", "double[]"),
        ("Union[None, bool]", "bool?"),
        ("None", "void"),
        ("const std::vector<long long>&", "long[]"),
        ("vector<pair<int,TreeNode *>>", "tuple<int, TreeNode>[]"),
        ("unordered_set<char>", "set<char>"),
        ("java.util.List<Integer>", "int[]"),
        ("HashMap<Character, BigInteger>", "map<char, bigint>"),
        ("LIST[treenode]", "TreeNode[]"),
    ],
)
def test_spellings(text, meaning):
    assert str(parse_type(text)) == meaning
    assert parse_type(meaning) == parse_type(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "a name is missing"),
        ("List", "'List' does not say what it holds"),
        ("List[int", "a ']' is missing"),
        ("int*", "'*' is out of place"),
        ("Node", "there is no type 'Node'"),
        ("map<int>", "it does not have the parts of map<K, V>"),
        ("set<int[]>", "a set's member must be"),
        ("void[]", "void cannot be part of a type"),
        ("int | str", "the only union is that of one type and None"),
        ("int" + "[]" * 101, "it nests more than 100 deep"),
        ("list[" * 300, "it nests more than 100 deep"),
    ],
)
def test_errors(text, reason):
    with pytest.raises(TypeSyntaxError, match=re.escape(reason)):
        parse_type(text)
