"""The format of an interface problem, in which each case is a sequence of calls."""

from collections.abc import Mapping
from functools import cached_property

from judge.model.constraints import Constraint, find_violation
from judge.model.diagnostic import Diagnostics, InputError, quoted
from judge.model.kinds import CALLS, Call, Function, Interface, Notation, Raises
from judge.model.suite import Absent, Case, PartialAnswer, stated_for
from judge.model.text import count, shorten
from judge.model.types import Tag, Value
from judge.workspace.kinds.call import (
    CalledFormat,
    args_lines,
    expectation_lines,
    read_args,
    read_expectation,
    required_keys,
)
from judge.workspace.kinds.format import Constraints, case_keys
from judge.workspace.kinds.signature import params_lines, signature_lines
from judge.workspace.yaml.emit import WIDTH, indented, inline, section, word
from judge.workspace.yaml.fields import read_fields, read_list, read_mapping, read_text, suggest
from judge.workspace.yaml.nodes import Node
from judge.workspace.yaml.pasted import calls_node

_CALL_KEYS = ("call", "args", "expected", "raises")
_CALL_HELP = "write each as {call: name, args: [...], expected: ...}"


class InterfaceFormat(CalledFormat[Interface]):
    def read_case(
        self, node: Node, constraints: Constraints, needs_answer: bool, diagnostics: Diagnostics
    ) -> tuple[dict[str, Node], Value, Value]:
        fields = self._read_keys(node, diagnostics)
        kind = self.kind
        rules = {callee.name: kind.constraints_on(callee, constraints) for callee in kind.functions}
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
                call = read_fields(child, "the call", _CALL_KEYS, diagnostics, required)
                args = read_args(call, function, rules[function.name], diagnostics)
                expected.append(read_expectation(call, function, diagnostics))
                calls.append((function.name, args))
            if diagnostics.is_full:
                break
        answers, is_partial = tuple(expected), any(value is Absent.ANSWER for value in expected)
        return fields, tuple(calls), PartialAnswer(answers) if is_partial else answers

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
        methods = []
        for method in self.kind.methods:
            methods += section(word(method.name), signature_lines(method))
        return section("interface", lines + section("functions", methods))

    def case_lines(self, given: tuple[Call, ...], expected: Value) -> list[str]:
        steps = zip(given, stated_for(given, expected), strict=True)
        lines = []
        if constructor := self.kind.constructor:
            (_, args), wanted = next(steps)
            lines = args_lines(constructor, args) + expectation_lines(constructor, wanted)
        return lines + section(CALLS, [line for step in steps for line in self._call_lines(*step)])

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
        return {method.name: method for method in self.kind.methods}

    def _read_keys(self, node: Node, diagnostics: Diagnostics) -> dict[str, Node]:
        stated = node.value if type(node.value) is dict else {}
        if stray := next((stated[key] for key in ("input", "expected") if key in stated), None):
            message = f"the case has '{stray.key.value}', but the spec has an interface"
            raise InputError(message, stray.key.line, f"list its 'calls', and {_CALL_HELP}")
        if not (constructor := self.kind.constructor):
            return read_fields(node, "the case", case_keys(CALLS), diagnostics, (CALLS,))
        required = ["args"] if constructor.params else []
        required += [] if "raises" in stated else [CALLS]
        known = case_keys("args", CALLS, "raises")
        return read_fields(node, "the case", known, diagnostics, required)

    def _function_of(self, node: Node) -> Function:
        if not (child := read_mapping(node, "a call", _CALL_HELP).get("call")):
            raise InputError("the call lacks 'call', the function's name", node.line, _CALL_HELP)
        if (name := read_text(child, "call")) not in self._methods:
            help = suggest(name, self._methods, "functions")
            message = "the interface has no such function"
            raise InputError(message, child.line, help, f": {quoted(name)}")
        return self._methods[name]

    def _call_lines(self, call: Call, expected: Value) -> list[str]:
        """Write one call as a YAML list item, on one line if it fits."""
        function, args = self._methods[call[0]], call[1]
        head, tail = f"call: {word(function.name)}", expectation_lines(function, expected)
        if not any(type_.contains(Tag.ANY) for type_ in function.types):
            is_value = tail and type(expected) is not Raises
            entries = [head, f"args: {inline(args)}"] if args else [head]
            entries += [f"expected: {inline(expected)}"] if is_value else tail
            if len(line := f"- {{{', '.join(entries)}}}") < WIDTH:
                return [line]
        return [f"- {head}", *indented(args_lines(function, args) + tail)]


def _call_nodes(fields: Mapping[str, Node], constraints: Constraints) -> list[Node]:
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
