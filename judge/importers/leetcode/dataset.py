"""Read LeetCodeDataset's records: each has a statement, starter code, a solution and tests."""

import ast
import math
from collections.abc import Iterator
from dataclasses import replace

from judge.importers.datasets.conversion import GROUP
from judge.importers.datasets.records import Record
from judge.importers.datasets.task import DataSet, Task, UnconvertibleError, parse_code
from judge.importers.leetcode.conversion import convert
from judge.importers.leetcode.examples import RawExample
from judge.importers.leetcode.starter import find_declarations
from judge.importers.leetcode.statement import read_statement
from judge.importers.text.page import Line, Page, plain_spaces, split_lines
from judge.model.diagnostic import Diagnostic, InputError
from judge.model.types import Value


def _read_task(record: Record) -> Task:
    # The first editions keep the statement and the starter code under `meta`.
    meta, origin = record.fields.get("meta"), record.location
    merged = Record({**meta, **record.fields} if isinstance(meta, dict) else record.fields, origin)
    story = merged.text("problem_description", "question_title")
    starter, reference = merged.text("starter_code", "lang_code"), record.text("completion")
    function, tests = record.text("entry_point").rpartition(".")[2], record.text("test")
    declarations = [
        replace(declaration, location=origin)
        for code in (starter, reference)
        for declaration in find_declarations(origin.path, code)
        if declaration.name == function
    ]
    lines = [Line(line.text, origin.line or 1) for line in plain_spaces(split_lines(story))]
    examples = tuple(_examples(parse_code(tests, "its tests"), record))
    if not examples:
        raise UnconvertibleError("its tests assert nothing")
    try:
        statement = read_statement(Page(origin.path, lines), with_examples=False)
        converted = convert(statement, declarations, origin, examples)
    except InputError as error:
        raise UnconvertibleError(error.message) from None
    name = DATA_SET.key_of(record)
    problem = replace(
        converted.problem,
        id=DATA_SET.problem_id(name),
        title=str(name).replace("-", " ").capitalize(),
        source=f"LeetCode {merged.fields.get('question_id', name)}, by way of {DATA_SET.name}",
    )
    # Every note has the same location, so drop it and let the problem's id be shown.
    notes = tuple(Diagnostic(note.message, help=note.help) for note in converted.notes)
    cases = tuple(replace(case, group=GROUP) for case in converted.cases)
    return Task(story, function, reference, tests, notes=notes, converted=(problem, cases))


def _examples(tests: ast.Module, record: Record) -> Iterator[RawExample]:
    """Yield an example per assertion in the tests, which must be one function, `check`."""
    match tests.body:
        case [ast.FunctionDef("check", body=body)]:
            pass
        case _:
            raise UnconvertibleError("its tests are not one function called check")
    for number, statement in enumerate(body):
        match statement:
            case ast.Assert(
                ast.Compare(call, [ast.Eq()], [expected])
                | ast.Call(ast.Name("is_same_list" | "is_same_tree"), [call, expected])
            ) if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "candidate":
                names = () if call.args else tuple(named.arg or "" for named in call.keywords)
                args = tuple(map(_value, [*call.args, *(named.value for named in call.keywords)]))
                yield RawExample(number, record.location, names, args, _value(expected))
            case ast.Pass():
                pass
            case _:
                line = statement.lineno
                raise UnconvertibleError(f"line {line} of its tests does not compare one call")


def _value(node: ast.expr) -> Value:
    match node:
        case ast.Constant(value):
            return value
        case ast.List(items) | ast.Tuple(items):
            return [_value(item) for item in items]
        case ast.Call(ast.Name("list_node" | "tree_node"), [values]):
            return _value(values)
        case ast.Name("inf"):
            return math.inf
        case ast.UnaryOp(ast.USub(), inner) if isinstance(number := _value(inner), int | float):
            return -number
    raise UnconvertibleError(f"line {node.lineno} of its tests has a value that is not plain data")


DATA_SET = DataSet("LeetCodeDataset", _read_task, has_names=True)
