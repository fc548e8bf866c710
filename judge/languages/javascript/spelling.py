"""Write a spec's types and functions in JavaScript, with JSDoc."""

from textwrap import indent

from judge.languages import naming, sources
from judge.model.kinds import Called, Function
from judge.model.settings import LongForm
from judge.model.types import Tag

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


def stub(called: Called, long: LongForm) -> str:
    nodes = "".join(f"// Predefined: {_NODES[tag]}\n" for tag in naming.node_tags(called))
    body = "\n".join(_definition(called, function, long) for function in called.functions)
    if not naming.is_top_level(called):
        body = f"class {naming.class_names(called)[0]} {{\n{indent(body, '  ')}}}\n"
    return "\n".join(filter(None, (nodes, body)))


def _definition(called: Called, function: Function, long: LongForm) -> str:
    forms = _FORMS | {Tag.LONG: long.value}
    names = sources.param_names(function, KEYWORDS)
    typed = zip(function.params, names, strict=True)
    lines = [*filter(None, [naming.answer_remark(function)])]
    lines += [f"@param {{{param.type.spelled(forms)}}} {name}" for param, name in typed]
    if function is called.constructor:
        head = "constructor"
    else:
        head = f"function {function.name}" if naming.is_top_level(called) else function.name
        lines.append(f"@returns {{{function.returns.spelled(forms)}}}")
    jsdoc = "\n * ".join(["/**", *lines]) + "\n */\n" if lines else ""
    body = '  throw new Error("not implemented");\n'
    return f"{jsdoc}{head}({', '.join(names)}) {{\n{body}}}\n"
