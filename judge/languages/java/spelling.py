"""Write a spec's types and functions in Java."""

from textwrap import indent

from judge.languages import naming, sources
from judge.model.kinds import Called, Function
from judge.model.types import Tag, Type

_FORMS = {
    Tag.BIGINT: "BigInteger",
    Tag.BOOL: "boolean",
    Tag.STRING: "String",
    Tag.ARRAY: "{}[]",
    Tag.NULLABLE: "{}",
    Tag.MAP: "Map<{}>",
    Tag.SET: "Set<{}>",
    Tag.TUPLE: "Object[]",
}
_BOXES = {
    "int": "Integer",
    "long": "Long",
    "double": "Double",
    "boolean": "Boolean",
    "char": "Character",
}
_IMPORTS = {Tag.BIGINT: "java.math.BigInteger", Tag.MAP: "java.util.Map", Tag.SET: "java.util.Set"}
_KEYWORDS = """
    abstract assert boolean break byte case catch char class const continue default do double else
    enum extends false final finally float for goto if implements import instanceof int interface
    long native new null package private protected public return short static super switch
    synchronized this throw throws transient true try void volatile while
"""
_NODES = {
    Tag.LIST_NODE: "ListNode(int val, ListNode next)",
    Tag.TREE_NODE: "TreeNode(int val, TreeNode left, TreeNode right)",
}


def declaration(called: Called, function: Function) -> str:
    names = sources.param_names(function, _KEYWORDS.split())
    typed = zip(function.params, names, strict=True)
    params = (f"{param.type.fold(_spell)} {name}" for param, name in typed)
    returns = "" if function is called.constructor else f"{function.returns.fold(_spell)} "
    return f"{returns}{function.name}({', '.join(params)})"


def stub(called: Called) -> str:
    needed = (name for tag, name in _IMPORTS.items() if naming.uses_type(called, tag))
    imports = "".join(f"import {name};\n" for name in needed)
    nodes = naming.predefined_remarks(called, _NODES)
    methods = "\n".join(_definition(called, function) for function in called.functions)
    body = f"public class {naming.class_names(called)[0]} {{\n{indent(methods, '    ')}}}\n"
    return "\n".join(filter(None, (imports, nodes, body)))


def _spell(node: Type, parts: list[str]) -> str:
    held = parts if node.is_array else [_BOXES.get(part, part) for part in parts]
    return _FORMS.get(node.tag, node.tag.value).format(", ".join(held))


def _definition(called: Called, function: Function) -> str:
    remark = f"    // {text}\n" if (text := naming.answer_remark(function)) else ""
    body = f'{remark}    throw new UnsupportedOperationException("not implemented");\n'
    return f"public {declaration(called, function)} {{\n{body}}}\n"
