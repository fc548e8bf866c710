"""Import the MBPP data set, in its full, sanitized or EvalPlus (MBPP+) edition."""

import ast
from collections.abc import Iterator
from functools import partial

from judge.importers.bundle import Bundle, ImportRequest
from judge.importers.datasets.evalplus import is_plus, read_tests, restored
from judge.importers.datasets.importing import read_data_set
from judge.importers.datasets.records import Record
from judge.importers.datasets.task import DataSet, Task, UnconvertibleError, parse_code
from judge.model.diagnostic import Diagnostic
from judge.model.text import count

_CHALLENGE_HELP = "MBPP is scored on test_list alone. To count the others, move them into it."


def read(request: ImportRequest) -> Iterator[Bundle | Diagnostic]:
    return read_data_set(_MBPP, request)


def _read_task(record: Record) -> Task:
    return _plus_task(record) if is_plus(record, "MbppPlus.jsonl.gz") else _base_task(record)


_MBPP = DataSet("MBPP", _read_task)


def _plus_task(record: Record) -> Task:
    """Read an MBPP+ task, whose prompt is a docstring with a sentence and an assertion."""
    function, prompt = record.identifier("entry_point"), record.text("prompt")
    reference = prompt + record.text("canonical_solution")
    tests = read_tests(record, reference, partial(restored, int(_MBPP.key_of(record))))
    statement = prompt.strip().removeprefix('"""').removesuffix('"""').strip()
    statement = statement.replace("\nassert ", "\n\n    assert ") + "\n"
    return Task(statement, function, reference, "", prompt=prompt, plus=tests)


def _base_task(record: Record) -> Task:
    assertions, code = record.texts("test_list"), record.text("code")
    statement = record.text("text", "prompt")
    # Tables that were saved as JSON have null for the fields that a task does without.
    given = {key for key, value in record.fields.items() if value}
    imports = record.texts("test_imports") if "test_imports" in given else []
    setup = [record.text("test_setup_code")] if "test_setup_code" in given else []
    tests = "\n".join([*imports, *setup, *map(str.strip, assertions)])
    notes = []
    if "challenge_test_list" in given:
        challenges = count(len(record.texts("challenge_test_list")), "challenge test")
        notes.append(Diagnostic(f"{challenges} not imported", help=_CHALLENGE_HELP))
    return Task(statement, _tested_function(code, tests), code, tests, notes=tuple(notes))


def _tested_function(code: str, tests: str) -> str:
    """Return the name of the solution's function that the tests call. MBPP does not state it."""
    defined = _definitions(parse_code(code, "its solution"))
    module = parse_code(tests, "its tests")
    names = {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}
    used = sorted(names & defined - _definitions(module))
    if not used:
        raise UnconvertibleError("its tests call no function that its solution defines")
    if len(used) > 1:
        raise UnconvertibleError(
            f"its tests need a solution to define {' and '.join(used)},"
            " and a case can only call one function with plain data"
        )
    return used[0]


def _definitions(module: ast.Module) -> set[str]:
    """Return the names of a module's top-level functions, classes and named lambdas."""
    names = set()
    for statement in module.body:
        match statement:
            case ast.FunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.Assign([ast.Name(name)], ast.Lambda()):
                names.add(name)
    return names
