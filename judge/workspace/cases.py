"""Read the text of `testcases/<id>/<group>.yaml`."""

from collections.abc import Iterator
from dataclasses import dataclass

from judge.model.case import Case
from judge.model.constraints import find_violation
from judge.model.diagnostic import Location
from judge.model.problem import Comparison, Function, Problem
from judge.model.text import count
from judge.model.types import Scalar, Type, Value
from judge.workspace.comparison import FindChecker, override, read_overrides
from judge.workspace.faults import Fault, Faults
from judge.workspace.fields import read_fields, read_prose, read_text
from judge.workspace.nodes import Node, stream
from judge.workspace.values import part_of, read_value

_TEXT = Type(Scalar.STRING)
_FUNCTION_KEYS = ("name", "args", "expected", "note", "compare")
_STDIN_KEYS = ("name", "input", "expected", "note", "compare")


@dataclass(frozen=True, slots=True)
class CaseFile:
    """What the cases of one file have in common."""

    problem: Problem
    path: str
    group: str
    compare: Comparison
    hidden: bool
    find_checker: FindChecker


def read_cases(text: str, file: CaseFile, faults: Faults) -> Iterator[Case]:
    """Give the sound cases, and note the faults of the others."""
    nodes = stream(text, faults)
    root = next(nodes, None)
    if root and type(root.value) is not list and not root.is_null:
        help = "start each case with '- ', at the left margin"
        raise Fault(f"the file must be a list of cases, and is {root.kind}", root.line, help)
    for position, node in enumerate(nodes):
        with faults:
            yield _read_case(node, position, file, faults)
        if faults.is_full:
            return


def _read_case(node: Node, position: int, file: CaseFile, faults: Faults) -> Case:
    function = file.problem.function
    _check_kind(node, function)
    given: Value = ()
    if function:
        required = ("args", "expected") if function.params else ("expected",)
        fields = read_fields(node, "the case", _FUNCTION_KEYS, faults, required)
        if "args" in fields:
            with faults:
                given = _read_args(fields["args"], function, file.problem, faults)
    else:
        fields = read_fields(node, "the case", _STDIN_KEYS, faults, ("input", "expected"))
        given = _read_input(fields["input"])
    compare = file.compare
    if "compare" in fields:
        compare = override(compare, read_overrides(fields["compare"], file.find_checker, faults))
    name = read_text(fields["name"], "name") if "name" in fields else ""
    return Case(
        file.group,
        name or str(position),
        given,
        read_value(fields["expected"], function.returns if function else _TEXT, "expected"),
        compare,
        read_prose(fields.get("note"), "note"),
        file.hidden,
        Location(file.path, node.line),
    )


def _check_kind(node: Node, function: Function | None) -> None:
    """Explain a case that is written for the other kind of problem."""
    fields = node.value if type(node.value) is dict else {}
    if function and "input" in fields and "args" not in fields:
        message = "the case has 'input', but the spec has a function"
        raise Fault(message, fields["input"].key.line, "give the arguments under 'args'")
    if not function and "args" in fields:
        help = "add 'function' to the spec, or give standard input under 'input'"
        raise Fault("the case has 'args', but the spec has no function", node.line, help)


def _read_input(node: Node) -> str:
    text: str = read_value(node, _TEXT, "input")
    if not node.style and node.line > node.key.line and " " in text:
        message = "input starts below its key with no '|', so YAML joins its lines into one"
        raise Fault(message, node.key.line, "write 'input: |'")
    return text


def _read_args(
    node: Node, function: Function, problem: Problem, faults: Faults
) -> tuple[Value, ...]:
    names = [param.name for param in function.params]
    if type(node.value) is list and len(node.value) == len(names):
        nodes = dict(zip(names, node.value, strict=True))
    elif type(node.value) is dict or (node.is_null and not names):
        nodes = read_fields(node, "args", names, faults, names, noun="parameter")
    else:
        is_list = type(node.value) is list
        found = f"has {count(len(node.value), 'value')}" if is_list else f"is {node.kind}"
        by_name = ", ".join(f"{name}: ..." for name in names)
        raise Fault(
            f"args {found}, and {function.name} takes a list of {count(len(names), 'argument')}",
            node.line,
            f"write [{', '.join(names)}], or by name {{{by_name}}}",
        )
    args = {it.name: read_value(nodes[it.name], it.type, it.name) for it in function.params}
    if violation := find_violation(args, problem.constraints):
        raise Fault(
            f"{violation.param} breaks its constraints",
            part_of(nodes[violation.param], violation.path).line,
            "correct the case, or the constraints in the spec",
            f": {violation}",
        )
    return tuple(args.values())
