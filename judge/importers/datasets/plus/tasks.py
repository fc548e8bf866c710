"""Read the tests of a task of HumanEval+ or MBPP+, and refuse the edition that has them as code."""

import ast
import math
import re
from collections.abc import Callable

from judge.importers.datasets.records import Record
from judge.importers.datasets.task import EditionError, PlusTests, UnconvertibleError, parse_code
from judge.model.diagnostic import InputError, quoted
from judge.model.types import Value

_GROUPS = {"base": "base_input", "plus": "plus_input"}
_TESTS_AS_CODE = re.compile(r"^ *for i, \(?inp\b.* in enumerate\((zip\()?inputs\b", re.MULTILINE)


def is_plus(record: Record, file_to_use: str) -> bool:
    """Raise EditionError for an `OriginFmt` file, whose fields are those of the base data set."""
    if not record.fields.keys().isdisjoint(_GROUPS.values()):
        return True
    if isinstance(tests := record.fields.get("test"), str) and _TESTS_AS_CODE.search(tests):
        raise EditionError(
            "this is EvalPlus's OriginFmt edition, which does not tell base from plus tests",
            record.location,
            f"Import {file_to_use} instead, which has the same tasks.",
        )
    return False


def read_tests(
    record: Record, reference: str, restore: Callable[[list[Value]], tuple[Value, ...]] = tuple
) -> PlusTests:
    _, atol = record.get("atol")
    if type(atol) not in (int, float) or not 0 <= atol < math.inf:
        raise InputError("'atol' must be a number, and not negative", record.location)
    inputs = {group: _inputs(record, key, restore) for group, key in _GROUPS.items()}
    if not inputs["base"]:
        raise InputError("'base_input' is empty", record.location)
    arity, *others = {len(arguments) for own in inputs.values() for arguments in own}
    if others:
        raise InputError("the inputs differ in their number of arguments", record.location)
    try:
        names = _parameters(reference, record.text("entry_point"))[:arity]
    except UnconvertibleError as error:
        raise InputError(str(error), record.location) from None
    if len(set(names)) < arity:
        names = [f"arg{place + 1}" for place in range(arity)]
    return PlusTests(tuple(names), inputs, atol)


def _inputs(
    record: Record, key: str, restore: Callable[[list[Value]], tuple[Value, ...]]
) -> list[tuple[Value, ...]]:
    _, inputs = record.get(key)
    inputs = [] if inputs == {} else inputs  # As in MBPP+'s task 793.
    if type(inputs) is not list or any(type(it) is not list for it in inputs):
        raise InputError(f"{quoted(key)} must be a list of lists of arguments", record.location)
    try:
        return list(map(restore, inputs))
    except (TypeError, ValueError, AttributeError, OverflowError) as error:
        message = f"{quoted(key)} does not have the types that EvalPlus gives this task: {error}"
        raise InputError(message, record.location) from None


def _parameters(reference: str, function: str) -> list[str]:
    for statement in reversed(parse_code(reference, "its solution").body):
        if isinstance(statement, ast.FunctionDef) and statement.name == function:
            return [it.arg for it in (*statement.args.posonlyargs, *statement.args.args)]
    return []
