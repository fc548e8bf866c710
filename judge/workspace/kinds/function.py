"""A spec's `function`, and the cases of such a problem."""

from collections.abc import Mapping
from typing import Any

from judge.languages.language import CallsFunctions, Language
from judge.model.constraints import Constraint, find_violation
from judge.model.diagnostic import Diagnostics, InputError, did_you_mean, quoted
from judge.model.kinds import Function, Param
from judge.model.suite import Case
from judge.model.text import count, render, shorten
from judge.model.types import ANY, SCALARS, SPELLINGS, Tag, Type, Value
from judge.workspace.kinds.format import KindFormat, case_keys, read_expected
from judge.workspace.yaml.emit import section, value_entry, word
from judge.workspace.yaml.fields import read_fields, read_mapping, read_text
from judge.workspace.yaml.nodes import Node
from judge.workspace.yaml.values import part_of, read_value

_KEYS = case_keys("args", "expected")


class FunctionFormat(KindFormat[Function]):
    def read_case(
        self,
        node: Node,
        constraints: Mapping[str, Constraint],
        needs_answer: bool,
        diagnostics: Diagnostics,
    ) -> tuple[dict[str, Node], Value, Value]:
        if type(node.value) is dict and "input" in node.value and "args" not in node.value:
            message = "the case has 'input', but the spec has a function"
            raise InputError(
                message, node.value["input"].key.line, "give the arguments under 'args'"
            )
        required = ("args",) * bool(self.kind.params) + ("expected",) * needs_answer
        fields = read_fields(node, "the case", _KEYS, diagnostics, required)
        args: tuple[Value, ...] = ()
        if "args" in fields:
            with diagnostics:
                args = _read_args(fields["args"], self.kind, constraints, diagnostics)
        return fields, args, read_expected(fields, self.kind.returns)

    def spec_lines(self) -> list[str]:
        function = self.kind
        lines = [f"class: {word(function.class_name)}"] if function.class_name else []
        lines.append(f"name: {word(function.name)}")
        lines += section("params", [f"{word(it.name)}: {it.type}" for it in function.params])
        return section("function", [*lines, f"returns: {function.returns}"])

    def input_lines(self, given: tuple[Value, ...]) -> list[str]:
        pairs = zip(self.kind.params, given, strict=True)
        lines = [line for it, arg in pairs for line in value_entry(word(it.name), arg, it.type)]
        return section("args", lines)

    def expected_lines(self, expected: Value) -> list[str]:
        return value_entry("expected", expected, self.kind.returns)

    def shown(self, case: Case, limit: int) -> tuple[str, str]:
        share = max(40, limit // max(1, len(self.kind.params)))
        given = "\n".join(
            shorten(f"{param.name} = {render(arg, param.type, share)}", share)
            for param, arg in zip(self.kind.params, case.input, strict=True)
        )
        return given, render(case.expected, self.kind.returns, limit)

    def hook_args(self, given: tuple[Value, ...]) -> dict[str, Value]:
        return self.kind.by_name(given)

    def idle_keys(self) -> dict[str, str]:
        idle = {"exact_spacing": "it is for standard output"}
        if not self.kind.returns.contains(Tag.ANY):
            idle["tolerate_integers"] = "it is for standard output and the type any"
        if not self.kind.returns.is_array and self.kind.returns != ANY:
            idle["unordered"] = "the answer is not an array"
        return idle

    def why_not_in(self, language: str) -> tuple[str, str] | None:
        if language == "c":
            return "C is for stdin/stdout problems only", "write it as a .cpp file"
        if self.kind.uses_any and language != "python":
            return "a problem that uses the type any takes only Python solutions", ""
        return None

    def stub(self, language: Language) -> str:
        assert isinstance(language, CallsFunctions)
        return language.function_stub(self.kind)


def read_function(node: Node, diagnostics: Diagnostics) -> Function:
    known = ("class", "name", "params", "returns")
    before = len(diagnostics.errors)
    fields = read_fields(node, "function", known, diagnostics, required=("name", "returns"))
    parts: dict[str, Any] = {"params": ()}
    for key, child in fields.items():
        with diagnostics:
            if key == "name":
                parts[key] = _read_identifier(child, "the function's name")
            elif key == "class" and not child.is_null:
                parts["class_name"] = _read_identifier(child, "the class's name")
            elif key == "params":
                parts[key] = _read_params(child, diagnostics)
            elif key == "returns":
                parts[key] = _read_type(child)
    if len(diagnostics.errors) > before:
        # Cases and constraints cannot be checked against half a signature.
        raise diagnostics.errors.pop()
    return Function(**parts)


def _read_params(node: Node, diagnostics: Diagnostics) -> tuple[Param, ...]:
    if type(node.value) is list and not node.value:
        return ()
    params = []
    for child in read_mapping(node, "params", "write 'name: type' for each, with no '- '").values():
        with diagnostics:
            name = _read_identifier(child.key, "a parameter's name")
            params.append(Param(name, _read_type(child)))
    return tuple(params)


def _read_identifier(node: Node, what: str) -> str:
    if not (name := read_text(node, what)).isidentifier():
        help = "use letters, digits and underscores, and do not start with a digit"
        raise InputError(f"{what} is not an identifier: {quoted(name)}", node.line, help)
    return name


def _read_type(node: Node) -> Type:
    help = f"the types are {', '.join(map(str, SCALARS))}, and arrays such as int[]"
    if type(node.value) is not str:
        raise InputError(f"a type must be a name, and this is {node.kind}", node.line, help)
    try:
        return Type.parse(node.value)
    except ValueError:
        name, bracket, rest = node.value[:200].partition("[")
        depth = "[]" * (bracket + rest).count("[")
        close = did_you_mean(name + depth, [spelling + depth for spelling in reversed(SPELLINGS)])
        is_generic = "<" in name or rest[:1].isalpha()
        help = close if close and not is_generic else help
        raise InputError(f"unknown type {quoted(node.value)}", node.line, help) from None


def _read_args(
    node: Node, function: Function, constraints: Mapping[str, Constraint], diagnostics: Diagnostics
) -> tuple[Value, ...]:
    names = [param.name for param in function.params]
    if type(node.value) is list and len(node.value) == len(names):
        nodes = dict(zip(names, node.value, strict=True))
    elif type(node.value) is dict or (node.is_null and not names):
        nodes = read_fields(node, "args", names, diagnostics, names, noun="parameter")
    else:
        is_list = type(node.value) is list
        found = f"has {count(len(node.value), 'value')}" if is_list else f"is {node.kind}"
        by_name = ", ".join(f"{name}: ..." for name in names)
        raise InputError(
            f"args {found}, and {function.name} takes a list of {count(len(names), 'argument')}",
            node.line,
            f"write [{', '.join(names)}], or by name {{{by_name}}}",
        )
    args = {it.name: read_value(nodes[it.name], it.type, it.name) for it in function.params}
    if violation := find_violation(args, constraints):
        raise InputError(
            f"{violation.param} breaks its constraints",
            part_of(nodes[violation.param], violation.path).line,
            "correct the case, or the constraints in the spec",
            f": {violation}",
        )
    return tuple(args.values())
