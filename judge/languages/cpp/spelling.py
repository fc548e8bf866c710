"""Write a spec's types and functions in C++."""

import re
from collections.abc import Iterable
from textwrap import indent

from judge.languages import naming, sources
from judge.model.kinds import Called, Function
from judge.model.types import Tag, Type

_FORMS = {
    Tag.LONG: "long long",
    Tag.BIGINT: "std::string",
    Tag.STRING: "std::string",
    Tag.LIST_NODE: "ListNode*",
    Tag.TREE_NODE: "TreeNode*",
    Tag.ARRAY: "std::vector<{}>",
    Tag.NULLABLE: "std::optional<{}>",
    Tag.MAP: "std::map<{}>",
    Tag.SET: "std::set<{}>",
    Tag.TUPLE: "std::tuple<{}>",
}
_KEYWORDS = """
    alignas alignof and asm auto bool break case catch char class concept const continue default
    delete do double else enum explicit export extern false float for friend goto if inline int
    long mutable namespace new not operator or private protected public register requires return
    short signed sizeof static string struct switch template this throw true try typedef typename
    union unsigned using vector virtual void volatile while xor map optional pair set tuple
"""
_NODES = {
    Tag.LIST_NODE: "ListNode(int val = 0, ListNode* next = nullptr)",
    Tag.TREE_NODE: "TreeNode(int val = 0, TreeNode* left = nullptr, TreeNode* right = nullptr)",
}


def natural(type_: Type) -> str:
    """Return the default C++ type for a spec's type, which is the one that stubs use."""

    def spell(node: Type, parts: list[str]) -> str:
        is_pair = node.tag is Tag.TUPLE and len(parts) == 2
        form = "std::pair<{}>" if is_pair else _FORMS.get(node.tag, node.tag.value)
        return form.format(", ".join(parts))

    return type_.fold(spell)


def standard_headers(types: Iterable[Type]) -> list[str]:
    names = {name for type_ in types for name in re.findall(r"std::(\w+)", natural(type_))}
    return sorted("utility" if name == "pair" else name for name in names)


def declaration(called: Called, function: Function) -> str:
    names = sources.param_names(function, _KEYWORDS.split())
    params = []
    for param, name in zip(function.params, names, strict=True):
        is_reference = param.name in function.answer and not param.type.is_linked
        params.append(f"{natural(param.type)}{'&' if is_reference else ''} {name}")
    returns = "" if function is called.constructor else f"{natural(function.returns)} "
    return f"{returns}{function.name}({', '.join(params)})".replace("std::", "")


def stub(called: Called) -> str:
    types = (type_ for function in called.functions for type_ in function.types)
    headers = sorted({"stdexcept", "string", "vector", *standard_headers(types)})
    head = "".join(f"#include <{name}>\n" for name in headers) + "using namespace std;\n"
    nodes = naming.predefined_remarks(called, _NODES)
    body = "\n".join(_definition(called, function) for function in called.functions)
    if not naming.is_top_level(called):
        body = f"class {naming.class_names(called)[0]} {{\npublic:\n{indent(body, '    ')}}};\n"
    return "\n".join(filter(None, (head, nodes, body)))


def _definition(called: Called, function: Function) -> str:
    remark = f"    // {text}\n" if (text := naming.answer_remark(function)) else ""
    body = f'{remark}    throw logic_error("not implemented");\n'
    return f"{declaration(called, function)} {{\n{body}}}\n"
