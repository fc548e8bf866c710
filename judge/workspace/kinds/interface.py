"""A spec's `interface`, and the cases of such a problem."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from judge.model.constraints import Constraint, find_violation
from judge.model.diagnostic import Diagnostics, InputError, quoted
from judge.model.kinds import CALLS, Call, Function, Interface, Notation, Param, Raises
from judge.model.suite import Absent, Case, PartialAnswer, stated_for
from judge.model.text import count, shorten
from judge.model.types import VOID, Tag, Value
from judge.workspace.kinds.call import (
    CalledFormat,
    args_lines,
    expectation_lines,
    read_args,
    read_expectation,
    required_keys,
)
from judge.workspace.kinds.format import case_keys
from judge.workspace.kinds.signature import (
    SIGNATURE_KEYS,
    params_lines,
    read_identifier,
    read_params,
    read_signature,
    signature_lines,
)
from judge.workspace.yaml.emit import WIDTH, indented, inline, section, word
from judge.workspace.yaml.fields import read_fields, read_list, read_mapping, read_text, suggest
from judge.workspace.yaml.nodes import Node
from judge.workspace.yaml.pasted import calls_node

_CALL_KEYS = ("call", "args", "expected", "raises")
_CALL_HELP = "write each as {call: name, args: [...], expected: ...}"


class InterfaceFormat(CalledFormat[Interface]):
    def read_case(
        self,
        node: Node,
        constraints: Mapping[str, Constraint],
        needs_answer: bool,
        diagnostics: Diagnostics,
    ) -> tuple[dict[str, Node], Value, Value]:
        fields = self._read_keys(node, diagnostics)
        rules = {it.name: self.kind.constraints_on(it, constraints) for it in self.kind.functions}
        calls: list[Call] = []
        expected: list[Value] = []
        if constructor := self.kind.constructor:
            with diagnostics:
                args = read_args(fields, constructor, rules[constructor.name], diagnostics)
                calls.append((constructor.name, args))
            expected.append(read_expectation(fields, constructor, diagnostics))
        for child in _call_nodes(fields, constraints):
            with diagnostics:
                function = self._function_of(child)
                required = required_keys(child, function, needs_answer)
                own = read_fields(child, "the call", _CALL_KEYS, diagnostics, required)
                args = read_args(own, function, rules[function.name], diagnostics)
                expected.append(read_expectation(own, function, diagnostics))
                calls.append((function.name, args))
            if diagnostics.is_full:
                break
        is_partial = any(it is Absent.ANSWER for it in expected)
        return (
            fields,
            tuple(calls),
            PartialAnswer(tuple(expected)) if is_partial else tuple(expected),
        )

    def read_pasted(self, text: str, diagnostics: Diagnostics) -> tuple[Value, Value]:
        node, constructor = calls_node(text, self.kind.class_name), self.kind.constructor
        if constructor and constructor.params and "args" not in node.value:
            help = f"start with {constructor.head}"
            raise InputError("the constructor's arguments are missing", node.line, help)
        return self.read_case(node, {}, False, diagnostics)[1:]

    def spec_lines(self) -> list[str]:
        lines = []
        if constructor := self.kind.constructor:
            lines = [f"class: {word(constructor.name)}"]
            lines += params_lines("constructor", constructor.params)
        each = (section(word(it.name), signature_lines(it)) for it in self.kind.methods)
        return section("interface", lines + section("functions", [x for it in each for x in it]))

    def case_lines(self, given: tuple[Call, ...], expected: Value) -> list[str]:
        steps = zip(given, stated_for(given, expected), strict=True)
        lines = []
        if constructor := self.kind.constructor:
            (_, args), wanted = next(steps)
            lines = args_lines(constructor, args) + expectation_lines(constructor, wanted)
        return lines + section(CALLS, [line for it in steps for line in self._call_lines(*it)])

    def shown(self, case: Case, limit: int) -> tuple[str, str]:
        share = max(100, limit // len(case.input))
        lines = self.kind.call_texts(case.input[: limit // 4], share)
        return shorten("\n".join(lines), limit), self.kind.answer_text(case.expected, limit)

    @property
    def notation(self) -> Notation:
        return Notation(first_call=0 if self.kind.constructor else 1)

    def hook_args(self, given: tuple[Call, ...]) -> dict[str, Value]:
        return self.kind.by_name(given)

    @cached_property
    def _methods(self) -> dict[str, Function]:
        return {it.name: it for it in self.kind.methods}

    def _read_keys(self, node: Node, diagnostics: Diagnostics) -> dict[str, Node]:
        stated = node.value if type(node.value) is dict else {}
        if stray := next((stated[it] for it in ("input", "expected") if it in stated), None):
            message = f"the case has '{stray.key.value}', but the spec has an interface"
            raise InputError(message, stray.key.line, f"list its 'calls', and {_CALL_HELP}")
        if not (constructor := self.kind.constructor):
            return read_fields(node, "the case", case_keys(CALLS), diagnostics, (CALLS,))
        required = ("args",) * bool(constructor.params) + (CALLS,) * ("raises" not in stated)
        known = case_keys("args", CALLS, "raises")
        return read_fields(node, "the case", known, diagnostics, required)

    def _function_of(self, node: Node) -> Function:
        if not (child := read_mapping(node, "a call", _CALL_HELP).get("call")):
            raise InputError("the call lacks 'call', the function's name", node.line, _CALL_HELP)
        if (name := read_text(child, "call")) not in self._methods:
            help = suggest(name, self._methods, "functions")
            raise InputError(
                "the interface has no such function", child.line, help, f": {quoted(name)}"
            )
        return self._methods[name]

    def _call_lines(self, call: Call, expected: Value) -> list[str]:
        """A short call takes one line."""
        function, args = self._methods[call[0]], call[1]
        head, tail = f"call: {word(function.name)}", expectation_lines(function, expected)
        if not any(it.contains(Tag.ANY) for it in function.types):
            is_value = tail and type(expected) is not Raises
            entries = [head, *[f"args: {inline(args)}"] * bool(args)]
            entries += [f"expected: {inline(expected)}"] if is_value else tail
            if len(line := f"- {{{', '.join(entries)}}}") < WIDTH:
                return [line]
        return [f"- {head}", *indented(args_lines(function, args) + tail)]


def _call_nodes(fields: Mapping[str, Node], constraints: Mapping[str, Constraint]) -> list[Node]:
    listed = fields.get(CALLS)
    nodes = read_list(listed, CALLS) if listed else []
    if "raises" in fields:
        if nodes:
            message = "the case has calls, but its 'raises' says that the constructor fails"
            raise InputError(message, fields["raises"].line, "put 'raises' in the call that fails")
        return []
    assert listed
    if not nodes and "args" not in fields:
        raise InputError("the case makes no call", listed.line, _CALL_HELP)
    rule = constraints.get(CALLS, Constraint())
    if find_violation({CALLS: nodes}, {CALLS: rule}):
        help = "correct the case, or the constraints in the spec"
        detail = f": there {'is' if len(nodes) == 1 else 'are'} {count(len(nodes), 'call')}"
        raise InputError("the number of calls breaks its constraint", listed.line, help, detail)
    return nodes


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
        params = read_params(fields["constructor"], "constructor", diagnostics)
    if "class" in fields and not fields["class"].is_null:
        name = read_identifier(fields["class"], "the class's name")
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
            if (name := read_identifier(child.key, "a function's name")) == class_name:
                message = f"the function {name} is named like its class"
                raise InputError(message, child.key.line, "give its params under 'constructor'")
            fields = read_fields(child, name, SIGNATURE_KEYS, diagnostics, ("returns",))
            yield read_signature(name, class_name, fields, diagnostics)
