"""Write a Python solution that has only its bodies left to write."""

import keyword
from textwrap import indent

from judge.languages import naming
from judge.model.kinds import Called, Function
from judge.model.types import Tag

_ANNOTATIONS = {
    Tag.DOUBLE: "float",
    Tag.LONG: "int",
    Tag.BIGINT: "int",
    Tag.CHAR: "str",
    Tag.STRING: "str",
    Tag.ANY: "Any",
    Tag.VOID: "None",
    Tag.LIST_NODE: "ListNode | None",
    Tag.TREE_NODE: "TreeNode | None",
    Tag.ARRAY: "list[{}]",
    Tag.NULLABLE: "{} | None",
    Tag.MAP: "dict[{}]",
    Tag.SET: "set[{}]",
    Tag.TUPLE: "tuple[{}]",
}
_NODES = {
    Tag.LIST_NODE: "ListNode(val=0, next=None)",
    Tag.TREE_NODE: "TreeNode(val=0, left=None, right=None)",
}


def stub(called: Called) -> str:
    head = ["from typing import Any\n"] * called.uses_any
    head += [f"# Predefined: {_NODES[tag]}\n" for tag in naming.node_tags(called)]
    if naming.is_top_level(called):
        blocks = [_definition(called, it) for it in called.functions]
    else:
        methods = "\n".join(_definition(called, it, "self") for it in called.functions)
        blocks = [f"class {naming.class_names(called)[0]}:\n{indent(methods, '    ')}"]
    return "\n\n".join(filter(None, ["".join(head), *blocks]))


def _definition(called: Called, function: Function, *first: str) -> str:
    params = (
        f"{param.name}{'_' * keyword.iskeyword(param.name)}: {param.type.spelled(_ANNOTATIONS)}"
        for param in function.params
    )
    name = "__init__" if function is called.constructor else function.name
    head = f"{name}({', '.join([*first, *params])}) -> {function.returns.spelled(_ANNOTATIONS)}"
    remark = f"    # {it}\n" if (it := naming.answer_remark(function)) else ""
    return f"def {head}:\n{remark}    raise NotImplementedError\n"
