"""Read and write one call in a case: its arguments, and what is expected of it."""

import re
from typing import TypeVar

from judge.languages.catalogue import CALLABLE
from judge.languages.language import CallsFunctions, Language
from judge.model.constraints import find_violation
from judge.model.diagnostic import Diagnostics, InputError, quoted
from judge.model.kinds import STDOUT, Args, Called, Function, Raises
from judge.model.settings import LanguageSettings
from judge.model.source import LanguageKey
from judge.model.suite import Absent
from judge.model.text import count
from judge.model.types import ANY, VOID, Tag, Value
from judge.workspace.kinds.format import Constraints, KindFormat
from judge.workspace.yaml.emit import section, value_entry, word
from judge.workspace.yaml.fields import read_fields, read_list, read_text
from judge.workspace.yaml.nodes import Node
from judge.workspace.yaml.values import part_of, read_value

_Called = TypeVar("_Called", bound=Called)
_EXCEPTION_NAME = re.compile(r"\w+(?:(?:\.|::|\$)\w+)*").fullmatch
_RAISES_HELP = "write an exception's name, a list of names, or true for any"


class CalledFormat(KindFormat[_Called]):
    """The base of the formats for problems whose solutions are called: functions and interfaces."""

    def idle_keys(self) -> dict[str, str]:
        functions, idle = self.kind.functions, {}
        types = [type_ for function in functions for type_ in function.answer_types]
        if not any(STDOUT in function.answer for function in functions):
            keys = "exact_spacing", "lines", "contains", "strict_zeros"
            idle = dict.fromkeys(keys, "it is for standard output")
            if not any(type_.contains(Tag.ANY) for type_ in types):
                idle["tolerate_integers"] = "it is for standard output and the type any"
        if ANY not in types:
            idle |= dict.fromkeys(("tuples_as_lists", "unwrap"), "it is for the type any")
        if not any(type_.contains(Tag.ARRAY, Tag.LIST_NODE, Tag.ANY) for type_ in types):
            idle["unordered"] = "the answer is not an array"
        return idle

    def why_not_in(self, language: LanguageKey) -> tuple[str, str] | None:
        if language not in CALLABLE:
            help = "write it in Python, C++, Java, JavaScript, TypeScript, Rust or Go"
            if language == "c":
                return "C is for stdin/stdout problems only", "write it as a .cpp file"
            return f"{language} is for stdin/stdout problems only", help
        if self.kind.uses_any and language != "python":
            return "a problem that uses the type any takes only Python solutions", ""
        return None

    def stub(self, language: Language, settings: LanguageSettings) -> str:
        assert isinstance(language, CallsFunctions)
        return language.function_stub(self.kind, settings)


def required_keys(node: Node, function: Function, needs_answer: bool) -> tuple[str, ...]:
    raises = type(node.value) is dict and "raises" in node.value
    expects = needs_answer and not raises and function.answer_type != VOID
    keys = ("args",) if function.params else ()
    return (*keys, "expected") if expects else keys


def read_args(
    fields: dict[str, Node], function: Function, constraints: Constraints, diagnostics: Diagnostics
) -> Args:
    """Read a call's `args`. Check the constraints, unless the call is expected to raise."""
    if (node := fields.get("args")) is None:
        return ()
    names = [param.name for param in function.params]
    if type(node.value) is list and len(node.value) == len(names):
        nodes = dict(zip(names, node.value, strict=True))
    elif type(node.value) is dict or (node.is_null and not names):
        nodes = read_fields(node, "args", names, diagnostics, names, noun="parameter")
    else:
        is_list = type(node.value) is list
        actual = f"has {count(len(node.value), 'value')}" if is_list else f"is {node.kind}"
        by_name = ", ".join(f"{name}: ..." for name in names)
        raise InputError(
            f"args {actual}, and {function.name} takes a list of {count(len(names), 'argument')}",
            node.line,
            f"write [{', '.join(names)}], or by name {{{by_name}}}",
        )
    params = function.params
    args = {param.name: read_value(nodes[param.name], param.type, param.name) for param in params}
    # Breaking a constraint is often the very reason that a call must raise.
    if "raises" not in fields and (violation := find_violation(args, constraints)):
        raise InputError(
            f"{violation.param} breaks its constraints",
            part_of(nodes[violation.param], violation.path).line,
            "correct the case, or the constraints in the spec",
            f": {violation}",
        )
    return tuple(args.values())


def read_expectation(
    fields: dict[str, Node], function: Function, diagnostics: Diagnostics
) -> Value:
    node = fields.get("expected")
    if raises := fields.get("raises"):
        if node:
            raise InputError("there is both 'expected' and 'raises'", raises.line, "keep one")
        return _read_raises(raises)
    if function.answer_type == VOID:
        if node and not node.is_null:
            message = f"{function.name} returns void and has no answer, so nothing can be expected"
            help = "in the spec, give it 'answer': the parameter that it changes, or stdout"
            raise InputError(message, node.line, help)
        return None
    if node is None:
        return Absent.ANSWER
    if len(function.answer) > 1 and node.kind == "a mapping":
        names = function.answer
        parts = read_fields(node, "expected", names, diagnostics, names, noun="part")
        typed = zip(names, function.answer_types, strict=True)
        return tuple(read_value(parts[key], type_, f"the expected {key}") for key, type_ in typed)
    return read_value(node, function.answer_type, "expected")


def args_lines(function: Function, args: Args) -> list[str]:
    pairs = zip(function.params, args, strict=True)
    entries = (value_entry(word(param.name), arg, param.type) for param, arg in pairs)
    return section("args", [line for entry in entries for line in entry])


def expectation_lines(function: Function, expected: Value) -> list[str]:
    if type(expected) is Raises:
        names = ", ".join(map(word, expected.names)) or "true"
        return [f"raises: [{names}]" if len(expected.names) > 1 else f"raises: {names}"]
    if expected is Absent.ANSWER or function.answer_type == VOID:
        return []
    if len(function.answer) <= 1:
        return value_entry("expected", expected, function.answer_type)
    parts = zip(function.answer, expected, function.answer_types, strict=True)
    lines = [line for name, *part in parts for line in value_entry(word(name), *part)]
    return section("expected", lines)


def _read_raises(node: Node) -> Raises:
    if type(node.value) is str and node.value.lower() == "true":
        return Raises(())
    names = []
    for child in [node] if type(node.value) is str else read_list(node, "raises"):
        name = read_text(child, "an exception's name")
        if not _EXCEPTION_NAME(name) or name.lower() in ("true", "false", "yes", "no", "null"):
            message = "raises names no exception"
            raise InputError(message, child.line, _RAISES_HELP, f": {quoted(name)}")
        names.append(name)
    if not names:
        raise InputError("raises is an empty list", node.line, _RAISES_HELP)
    return Raises(tuple(names))
