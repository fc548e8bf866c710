"""Write a spec's types and functions in JavaScript with JSDoc, or in TypeScript."""

from collections.abc import Mapping
from textwrap import indent

from judge.languages import naming, sources
from judge.model.kinds import Called, Function
from judge.model.settings import LongForm
from judge.model.types import Tag, Type

_WORDS = """
    arguments await break case catch class const continue debugger default delete do else enum eval
    export extends false finally for function if implements import in instanceof interface let new
    null package private protected public return static super switch this throw true try typeof var
    void while with yield
"""
KEYWORDS = frozenset(_WORDS.split())
_FORMS = {
    Tag.INT: "number",
    Tag.DOUBLE: "number",
    Tag.BOOL: "boolean",
    Tag.CHAR: "string",
    Tag.LIST_NODE: "(ListNode|null)",
    Tag.TREE_NODE: "(TreeNode|null)",
    Tag.ARRAY: "{}[]",
    Tag.NULLABLE: "({}|null)",
    Tag.MAP: "Map<{}>",
    Tag.SET: "Set<{}>",
    Tag.TUPLE: "[{}]",
}
_NODES = {
    Tag.LIST_NODE: "ListNode(val = 0, next = null)",
    Tag.TREE_NODE: "TreeNode(val = 0, left = null, right = null)",
}
_BODY = '  throw new Error("not implemented");\n'


def stub(called: Called, long: LongForm, is_typed: bool = False) -> str:
    forms = _FORMS | {Tag.LONG: long.value}
    define = _typed_definition if is_typed else _definition
    nodes = naming.predefined_remarks(called, _NODES)
    body = "\n".join(define(called, function, forms) for function in called.functions)
    if not naming.is_top_level(called):
        body = f"class {naming.class_names(called)[0]} {{\n{indent(body, '  ')}}}\n"
    return "\n".join(filter(None, (nodes, body)))


def _definition(called: Called, function: Function, forms: Mapping[Tag, str]) -> str:
    names = sources.param_names(function, KEYWORDS)
    typed = zip(function.params, names, strict=True)
    lines = [*filter(None, [naming.answer_remark(function)])]
    lines += [f"@param {{{param.type.spelled(forms)}}} {name}" for param, name in typed]
    if function is not called.constructor:
        lines.append(f"@returns {{{function.returns.spelled(forms)}}}")
    jsdoc = "\n * ".join(["/**", *lines]) + "\n */\n" if lines else ""
    return f"{jsdoc}{_head(called, function)}({', '.join(names)}) {{\n{_BODY}}}\n"


def _typed_definition(called: Called, function: Function, forms: Mapping[Tag, str]) -> str:
    def spelled(type_: Type) -> str:
        text = type_.spelled(forms).replace("|", " | ")
        return text[1:-1] if type_.is_linked or type_.tag is Tag.NULLABLE else text

    typed = zip(sources.param_names(function, KEYWORDS), function.params, strict=True)
    params = ", ".join(f"{name}: {spelled(param.type)}" for name, param in typed)
    returns = "" if function is called.constructor else f": {spelled(function.returns)}"
    remark = f"  // {text}\n" if (text := naming.answer_remark(function)) else ""
    return f"{_head(called, function)}({params}){returns} {{\n{remark}{_BODY}}}\n"


def _head(called: Called, function: Function) -> str:
    if function is called.constructor:
        return "constructor"
    return f"function {function.name}" if naming.is_top_level(called) else function.name
