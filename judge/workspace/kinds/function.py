"""The format of a function problem, in which each case is one call."""

from judge.model.diagnostic import Diagnostics, InputError
from judge.model.kinds import STDOUT, Args, Function, Notation, Param
from judge.model.suite import Absent, Case
from judge.model.text import render, shorten
from judge.model.types import ANY, SCALARS, Tag, Value
from judge.workspace.kinds.call import (
    CalledFormat,
    args_lines,
    expectation_lines,
    read_args,
    read_expectation,
    required_keys,
)
from judge.workspace.kinds.format import Constraints, case_keys
from judge.workspace.kinds.signature import signature_lines
from judge.workspace.yaml.emit import section, word
from judge.workspace.yaml.fields import read_fields
from judge.workspace.yaml.nodes import Node
from judge.workspace.yaml.pasted import arguments_node, with_nulls
from judge.workspace.yaml.values import read_value

_KEYS = case_keys("args", "expected", "raises")


class FunctionFormat(CalledFormat[Function]):
    def read_case(
        self, node: Node, constraints: Constraints, needs_answer: bool, diagnostics: Diagnostics
    ) -> tuple[dict[str, Node], Value, Value]:
        if type(node.value) is dict and "input" in node.value and "args" not in node.value:
            message = "the case has 'input', but the spec has a function"
            help = "give the arguments under 'args'"
            raise InputError(message, node.value["input"].key.line, help)
        required = required_keys(node, self.kind, needs_answer)
        fields = read_fields(node, "the case", _KEYS, diagnostics, required)
        args: Args = ()
        with diagnostics:
            args = read_args(fields, self.kind, constraints, diagnostics)
        return fields, args, read_expectation(fields, self.kind, diagnostics)

    def read_pasted(self, text: str, diagnostics: Diagnostics) -> tuple[Value, Value]:
        """Parse pasted arguments. A function's only argument needs no list around it."""
        node, params = arguments_node(text, self.kind.params), self.kind.params
        if len(params) == 1 and _is_bare(node, params[0]):
            node = with_nulls(Node([node], node.line), params)
        return read_args({"args": node}, self.kind, {}, diagnostics), Absent.ANSWER

    def spec_lines(self) -> list[str]:
        function = self.kind
        lines = [f"class: {word(function.class_name)}"] if function.class_name else []
        lines.append(f"name: {word(function.name)}")
        return section("function", lines + signature_lines(function))

    def case_lines(self, given: Args, expected: Value) -> list[str]:
        return args_lines(self.kind, given) + expectation_lines(self.kind, expected)

    def shown(self, case: Case, limit: int) -> tuple[str, str]:
        share = max(40, limit // max(1, len(self.kind.params)))
        given = "\n".join(
            shorten(f"{param.name} = {render(arg, param.type, share)}", share)
            for param, arg in zip(self.kind.params, case.input, strict=True)
        )
        return given, self.kind.answer_text(case.expected, limit)

    @property
    def notation(self) -> Notation:
        answer = "" if self.kind.answer == (STDOUT,) else str(self.kind.answer_type)
        return Notation(tuple(str(param.type) for param in self.kind.params), answer)

    def hook_args(self, given: Args) -> dict[str, Value]:
        return self.kind.by_name(given)


def _is_bare(node: Node, only: Param) -> bool:
    """Whether a node is the function's only argument itself, not a list or mapping of arguments."""
    if node.is_text:
        return False
    if node.kind == "a mapping":
        return only.name not in node.value and only.type.contains(Tag.MAP, Tag.ANY)
    if len(node.value) != 1:
        return only.type.non_null not in SCALARS or only.type == ANY
    try:
        read_value(node.value[0], only.type, only.name)
    except InputError:
        return only.type.non_null not in SCALARS
    return False
