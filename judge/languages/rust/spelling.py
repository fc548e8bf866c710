"""Write a spec's types and functions in Rust, as LeetCode does."""

from textwrap import indent

from judge.languages import naming
from judge.model.kinds import Called, Function
from judge.model.types import VOID, Tag, Type

_WORDS = """
    abstract as async await become box break const continue do dyn else enum extern false final fn
    for gen if impl in let loop macro match mod move mut override priv pub ref return static struct
    trait true try type typeof unsafe unsized use virtual where while yield
"""
_KEYWORDS = frozenset(_WORDS.split())
_FORMS = {
    Tag.INT: "i32",
    Tag.LONG: "i64",
    Tag.BIGINT: "String",
    Tag.DOUBLE: "f64",
    Tag.STRING: "String",
    Tag.LIST_NODE: "Option<Box<ListNode>>",
    Tag.TREE_NODE: "Option<Rc<RefCell<TreeNode>>>",
    Tag.ARRAY: "Vec<{}>",
    Tag.NULLABLE: "Option<{}>",
    Tag.MAP: "HashMap<{}>",
    Tag.SET: "HashSet<{}>",
    Tag.TUPLE: "({})",
}
_NODES = {
    Tag.LIST_NODE: "struct ListNode { val: i32, next }, and ListNode::new(val)",
    Tag.TREE_NODE: "struct TreeNode { val: i32, left, right }, and TreeNode::new(val)",
}
_IMPORTS = {
    Tag.TREE_NODE: "use std::cell::RefCell;\nuse std::rc::Rc;\n",
    Tag.MAP: "use std::collections::HashMap;\n",
    Tag.SET: "use std::collections::HashSet;\n",
}


def natural(type_: Type) -> str:
    """Return the default Rust type for a spec's type, which is the one that stubs use."""

    def spell(node: Type, parts: list[str]) -> str:
        if node.tag in (Tag.SET, Tag.MAP) and node.parts[0].tag is Tag.DOUBLE:  # It has no hash.
            return "Vec<f64>" if node.tag is Tag.SET else f"Vec<({', '.join(parts)})>"
        comma = "," if node.tag is Tag.TUPLE and len(parts) == 1 else ""
        return _FORMS.get(node.tag, node.tag.value).format(", ".join(parts) + comma)

    return type_.fold(spell)


def identifier(name: str) -> str:
    """Return a name in snake_case, in a form that is not a keyword."""
    name = naming.snake_case(name)
    if name in ("self", "super", "crate"):
        return f"{name}_"
    return f"r#{name}" if name in _KEYWORDS else name


def declaration(called: Called, function: Function) -> str:
    params = ["&mut self"] if called.constructor and function is not called.constructor else []
    for param in function.params:
        reference = "&mut " if param.name in function.answer else ""
        params.append(f"{identifier(param.name)}: {reference}{natural(param.type)}")
    if function is called.constructor:
        return f"fn new({', '.join(params)}) -> Self"
    returns = "" if function.returns == VOID else f" -> {natural(function.returns)}"
    return f"fn {identifier(function.name)}({', '.join(params)}){returns}"


def stub(called: Called) -> str:
    imports = "".join(line for tag, line in _IMPORTS.items() if naming.uses_type(called, tag))
    body = "\n".join(_definition(called, function) for function in called.functions)
    if not naming.is_top_level(called):
        owner = naming.class_names(called)[0]
        struct = f"struct {owner} {{}}" if called.constructor else f"struct {owner};"
        body = f"{struct}\n\nimpl {owner} {{\n{indent(body, '    ')}}}\n"
    return "\n".join(filter(None, (imports, naming.predefined_remarks(called, _NODES), body)))


def _definition(called: Called, function: Function) -> str:
    remark = f"    // {text}\n" if (text := naming.answer_remark(function)) else ""
    return f'pub {declaration(called, function)} {{\n{remark}    todo!("write it")\n}}\n'
