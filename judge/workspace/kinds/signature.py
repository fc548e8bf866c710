"""Read a spec's `function` or `interface`, and read and write the signatures in them."""

from collections.abc import Iterator, Mapping
from typing import Any

from judge.model.diagnostic import Diagnostics, InputError, closest, quoted
from judge.model.kinds import RETURN, STDOUT, Function, Interface, Param
from judge.model.type_syntax import NAMES, TypeSyntaxError, parse_type
from judge.model.types import SCALARS, VOID, Type
from judge.workspace.yaml.emit import section, word
from judge.workspace.yaml.fields import read_fields, read_list, read_mapping, read_text, suggest
from judge.workspace.yaml.nodes import Node

SIGNATURE_KEYS = ("params", "returns", "answer")
_TYPES_HELP = (
    f"the types are {', '.join(map(str, SCALARS))}, ListNode, TreeNode, arrays such as int[],"
    " int?, map<K, V>, set<T> and tuple<A, B>"
)


def read_function(node: Node, diagnostics: Diagnostics) -> Function:
    known = ("class", "name", *SIGNATURE_KEYS)
    before = len(diagnostics.errors)
    fields = read_fields(node, "function", known, diagnostics, required=("name", "returns"))
    name, class_name = "", None
    with diagnostics:
        name = _read_identifier(fields["name"], "the function's name")
    if "class" in fields and not fields["class"].is_null:
        with diagnostics:
            class_name = _read_identifier(fields["class"], "the class's name")
    function = _read_signature(name, class_name, fields, diagnostics)
    if len(diagnostics.errors) > before:
        # Cases and constraints cannot be checked against half a signature.
        raise diagnostics.errors.pop()
    return function


def read_interface(node: Node, diagnostics: Diagnostics) -> Interface:
    before = len(diagnostics.errors)
    known = ("class", "constructor", "functions")
    fields = read_fields(node, "interface", known, diagnostics, required=("functions",))
    constructor = _read_constructor(fields, diagnostics)
    class_name = constructor.name if constructor else None
    methods = tuple(_read_methods(fields["functions"], class_name, diagnostics))
    if len(diagnostics.errors) > before:
        raise diagnostics.errors.pop()
    return Interface(methods, constructor)


def _read_constructor(fields: Mapping[str, Node], diagnostics: Diagnostics) -> Function | None:
    params: tuple[Param, ...] = ()
    if "constructor" in fields:
        params = _read_params(fields["constructor"], "constructor", diagnostics)
    if "class" in fields and not fields["class"].is_null:
        name = _read_identifier(fields["class"], "the class's name")
        return Function(name, params, VOID, name)
    if params:
        line = fields["constructor"].key.line
        raise InputError("the interface has a constructor, but no class", line, "add 'class'")
    return None


def _read_methods(
    node: Node, class_name: str | None, diagnostics: Diagnostics
) -> Iterator[Function]:
    help = "write 'name: {params: {...}, returns: type}' for each"
    if not (children := read_mapping(node, "functions", help)):
        raise InputError("the interface has no functions", node.line, help)
    for child in children.values():
        with diagnostics:
            if (name := _read_identifier(child.key, "a function's name")) == class_name:
                message = f"the function {name} is named like its class"
                raise InputError(message, child.key.line, "give its params under 'constructor'")
            fields = read_fields(child, name, SIGNATURE_KEYS, diagnostics, ("returns",))
            yield _read_signature(name, class_name, fields, diagnostics)


def _read_signature(
    name: str, class_name: str | None, fields: Mapping[str, Node], diagnostics: Diagnostics
) -> Function:
    """Read a function's `params`, `returns` and `answer`. Report and omit the invalid parts."""
    before = len(diagnostics.errors)
    parts: dict[str, Any] = {"params": (), "returns": VOID}
    if "params" in fields:
        with diagnostics:
            parts["params"] = _read_params(fields["params"], "params", diagnostics)
    with diagnostics:
        parts["returns"] = _read_type(fields["returns"])
    if "answer" in fields and len(diagnostics.errors) == before:
        with diagnostics:
            parts["answer"] = _read_answer(fields["answer"], parts["params"], parts["returns"])
    return Function(name, class_name=class_name, **parts)


def signature_lines(function: Function) -> list[str]:
    lines = [*params_lines("params", function.params), f"returns: {function.returns}"]
    if function.answer != (RETURN,):
        names = ", ".join(map(word, function.answer))
        lines.append(f"answer: [{names}]" if len(function.answer) > 1 else f"answer: {names}")
    return lines


def params_lines(key: str, params: tuple[Param, ...]) -> list[str]:
    return section(key, [f"{word(param.name)}: {param.type}" for param in params])


def _read_params(node: Node, what: str, diagnostics: Diagnostics) -> tuple[Param, ...]:
    if type(node.value) is list and not node.value:
        return ()
    children = read_mapping(node, what, "write 'name: type' for each, with no '- '").values()
    for child in children:
        _refuse_if_cut(child)
    params = []
    for child in children:
        with diagnostics:
            name = _read_identifier(child.key, "a parameter's name")
            if (type_ := _read_type(child)) == VOID:
                raise InputError(f"the parameter {name} cannot be void", child.line, _TYPES_HELP)
            params.append(Param(name, type_))
    return tuple(params)


def _read_identifier(node: Node, what: str) -> str:
    if not (name := read_text(node, what)).isidentifier():
        help = "use letters, digits and underscores, and do not start with a digit"
        raise InputError(f"{what} is not an identifier: {quoted(name)}", node.line, help)
    return name


def _refuse_if_cut(node: Node) -> None:
    """Raise if a type lacks its `>`: inside `{ }`, YAML ends `map<string, int>` at the comma."""
    if type(text := node.value) is str and not node.style and text.count("<") > text.count(">"):
        help = 'close it; inside { }, put a type that has a comma in quotes: "map<string, int>"'
        raise InputError(f"the type {quoted(text)} lacks a '>'", node.line, help)


def _read_type(node: Node) -> Type:
    if type(node.value) is not str:
        raise InputError(f"a type must be a name, and this is {node.kind}", node.line, _TYPES_HELP)
    _refuse_if_cut(node)
    try:
        return parse_type(node.value)
    except TypeSyntaxError as error:
        if not error.name:
            message = f"cannot read the type {quoted(node.value)}: {error}"
            raise InputError(message, node.line, _TYPES_HELP) from None
        spellings = {*map(str, NAMES.values()), "str", "boolean", "float", "integer"}
        whole = {name: node.value.replace(error.name, name) for name in sorted(spellings)}
        close = closest(error.name[:200], whole)
        help = f"did you mean {quoted(whole[close])}?" if close else _TYPES_HELP
        raise InputError(f"unknown type {quoted(node.value)}", node.line, help) from None


def _read_answer(node: Node, params: tuple[Param, ...], returns: Type) -> tuple[str, ...]:
    known = [*(param.name for param in params), STDOUT, RETURN]
    names: list[str] = []
    for child in [node] if type(node.value) is str else read_list(node, "answer"):
        if (name := read_text(child, "a part of the answer")) not in known:
            message = f"the answer cannot be {quoted(name)}"
            raise InputError(message, child.line, suggest(name, known, "choices"))
        if name in names:
            raise InputError(f"the answer has {name} twice", child.line, "remove one")
        if name == RETURN and returns == VOID:
            message = "the answer cannot be what a void function returns"
            raise InputError(message, child.line, "name a parameter, or stdout")
        names.append(name)
    if not names:
        raise InputError("the answer is an empty list", node.line, "name its parts, or remove it")
    return tuple(names)
