import pytest

from judge.model.diagnostic import InputError
from judge.model.kinds import Param
from judge.model.types import INT, STRING, array_of
from judge.workspace.yaml.pasted import arguments_node, calls_node

PARAMS = [Param("nums", array_of(INT)), Param("s", STRING)]


def plain(node):
    if isinstance(node.value, dict):
        return {key: plain(child) for key, child in node.value.items()}
    return node.value if node.is_text else [plain(child) for child in node.value]


@pytest.mark.parametrize(
    "text",
    [
        'nums = [2,-7], s = "a, b = [\\"c"',
        'Input: nums=[2, -7],s="a, b = [\\"c"\n',
        "Input:\nnums =\n[2,\n-7]\ns =\n'a, b = [\"c'",
        '\xa0nums\xa0= [2,\xa0-7];\r\ns = "a, b = [\\"c"\r\n',
        "{nums: [2, -7], s: 'a, b = [\"c'}",
        '# mine\nnums:\n  - 2\n  - -7\ns: a, b = ["c',
        "[[2, -7], 'a, b = [\"c']",
        '- [2, -7]\n- a, b = ["c',
        '[2,-7], "a, b = [\\"c"',
        '[2,-7]\n"a, b = [\\"c"',
    ],
)
def test_arguments_in_each_notation(text):
    found = plain(arguments_node(text, PARAMS))
    values = [["2", "-7"], 'a, b = ["c']
    assert found in (values, dict(zip(["nums", "s"], values, strict=True)))


def test_none_is_null_except_as_text():
    node = arguments_node("nums = [1,None], s = None", PARAMS)
    assert plain(node) == {"nums": ["1", "null"], "s": "None"}


@pytest.mark.parametrize(
    "text",
    [
        'Input\n["Cache", "put", "size"]\n[[2], [1, "a)"], []]',
        '["Cache","put","size"] [[2],[1,"a)"],[]]',
        'Cache(2), put(1, "a)"), size()',
        'new Cache(2);\ncache.put(1, "a)");\ncache.size();\n',
        "args: [2]\ncalls:\n- {call: put, args: [1, a)]}\n- {call: size, args: []}",
    ],
)
def test_calls_in_each_notation(text):
    calls = [{"call": "put", "args": ["1", "a)"]}, {"call": "size", "args": []}]
    assert plain(calls_node(text, "Cache")) == {"args": ["2"], "calls": calls}


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("nums = [1],\n\n2", 3, "has no name: '2'"),
        ("nums = [1]\nnums = [2]", 2, "nums is given twice"),
        ("s = a\nnums = [1,\n2", 3, "the input is not valid YAML"),
        ('nums = [1]\ns = "a', 2, "the input is not valid YAML"),
        ("put(1)\nget 1", 2, "not a call: 'get 1'"),
        ('["put", "get"]\n[[1]]', 2, "2 names and 1 list of arguments"),
        ('["put"]', 1, "not two lists"),
    ],
)
def test_an_error_has_its_line(text, line, words):
    with pytest.raises(InputError, match=words) as caught:
        calls_node(text, None) if "put" in text else arguments_node(text, PARAMS)
    assert caught.value.location.line == line
