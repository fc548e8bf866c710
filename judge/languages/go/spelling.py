"""Write a spec's types and functions in Go, as LeetCode does."""

from judge.languages import naming, sources
from judge.model.kinds import Called, Function
from judge.model.types import VOID, Tag, Type

_WORDS = """
    break case chan const continue default defer else fallthrough for func go goto if import
    interface map package panic range return select struct switch this type var
"""
_KEYWORDS = frozenset(_WORDS.split())
_FORMS = {
    Tag.LONG: "int64",
    Tag.BIGINT: "*big.Int",
    Tag.DOUBLE: "float64",
    Tag.CHAR: "byte",
    Tag.LIST_NODE: "*ListNode",
    Tag.TREE_NODE: "*TreeNode",
    Tag.ARRAY: "[]{}",
    Tag.NULLABLE: "*{}",
    Tag.MAP: "map[{}]{}",
    Tag.SET: "map[{}]bool",
}
_NODES = {
    Tag.LIST_NODE: "type ListNode struct { Val int; Next *ListNode }",
    Tag.TREE_NODE: "type TreeNode struct { Val int; Left, Right *TreeNode }",
}


def natural(type_: Type) -> str:
    """Return the default Go type for a spec's type, which is the one that stubs use."""

    def spell(node: Type, parts: list[str]) -> str:
        if node.tag is Tag.TUPLE:
            fields = "; ".join(f"V{index} {part}" for index, part in enumerate(parts))
            return f"struct{{ {fields} }}"
        return _FORMS.get(node.tag, node.tag.value).format(*parts).replace("**", "*")

    return type_.fold(spell)


def exported(name: str) -> str:
    return name[:1].upper() + name[1:]


def declaration(called: Called, function: Function) -> str:
    typed = zip(sources.param_names(function, _KEYWORDS), function.params, strict=True)
    params = ", ".join(f"{name} {natural(param.type)}" for name, param in typed)
    if function is called.constructor:
        return f"func Constructor({params}) {function.name}"
    receiver = f"(this *{called.class_name}) " if called.constructor else ""
    is_taken = function.name in (*_KEYWORDS, "main", "init")
    name = exported(function.name) if receiver or is_taken else function.name
    returns = "" if function.returns == VOID else f" {natural(function.returns)}"
    return f"func {receiver}{name}({params}){returns}"


def stub(called: Called) -> str:
    parts = ["package main\n"]
    if naming.uses_type(called, Tag.BIGINT):
        parts.append('import "math/big"\n')
    parts.append(naming.predefined_remarks(called, _NODES))
    if called.constructor:
        parts.append(f"type {called.class_name} struct {{\n}}\n")
    for function in called.functions:
        remark = f"\t// {text}\n" if (text := naming.answer_remark(function)) else ""
        parts.append(
            f'{declaration(called, function)} {{\n{remark}\tpanic("not implemented")\n}}\n'
        )
    return "\n".join(filter(None, parts))
