"""Read the tasks of HumanEval+ and MBPP+, and convert them by running their references."""

import ast
import math
import re
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from judge.engine.pool import WorkerPool
from judge.engine.stored_answers import stored_size, with_answer_loaded
from judge.engine.work_queue import HEARTBEAT_SECONDS
from judge.importers.datasets.conversion import Draft, checker_of, spec_of
from judge.importers.datasets.records import Record
from judge.importers.datasets.task import (
    EditionError,
    KeyedTask,
    PlusTests,
    UnconvertibleError,
    parse_code,
    source_bytes,
)
from judge.judging.answers import ReferenceAnswers, computing
from judge.model.diagnostic import Diagnostic, DiagnosticError, InputError, quoted
from judge.model.limits import MB, Limits
from judge.model.problem import Answers, Comparison, Isolation
from judge.model.quick_dataclass import quick_replace
from judge.model.settings import LanguageSettings, Prelude, PythonSettings
from judge.model.source import Source, SourceFile
from judge.model.suite import Absent, Case, Solution, Suite
from judge.model.types import Value
from judge.report.console.terminal import Progress
from judge.workspace.discovery.layout import Layout
from judge.workspace.load import load_spec

_GROUPS = {"base": "base_input", "plus": "plus_input"}
_TESTS_AS_CODE = re.compile(r"^ *for i, \(?inp\b.* in enumerate\((zip\()?inputs\b", re.MULTILINE)
_Restore: TypeAlias = Callable[[Value], Value]
_RestoreArgs: TypeAlias = Callable[[list[Value]], tuple[Value, ...]]
_FLOAT_TOLERANCE = 1e-6
_RELATIVE_TOLERANCE = 1e-7

_SAME_SET = "set(answer) == set(expected)"
_MATCHED = "(answer if type(answer) is bool else answer is not None) == (expected is not None)"
_ASSERTIONS = {
    "HumanEval/32": "abs(sum(c * math.pow(answer, i) for i, c in enumerate(args[0]))) <= {atol}",
    **{f"MBPP/{task}": _SAME_SET for task in (2, 7, 111, 140, 232, 249, 579, 769)},
    **{f"MBPP/{task}": _MATCHED for task in (737, 787, 794)},
    "MBPP/164": "True",
    "MBPP/295": "answer in (expected, 0)",
    # The shorter number may be padded with zeros.
    "MBPP/558": "answer == expected or answer == sum(abs(int(a) - int(b)) for a, b in"
    " zip(*(str(n).zfill(max(len(str(m)) for m in args)) for n in args)))",
    # The height may be the pyramid's own, and not that of a face.
    "MBPP/581": "answer == expected or abs(answer - round(args[0] ** 2"
    " + 2 * args[0] * math.sqrt((args[0] / 2) ** 2 + args[1] ** 2))) <= {atol}",
}
_TRIAL_LIMITS = Limits(time=60, memory=4096 * MB)
_SETTINGS = LanguageSettings(PythonSettings(prelude=Prelude.NONE, hash_long_answers=True))
_TIME_FACTOR = 4
_SHORT_ANSWER = 4096
"""The largest stored answer, in bytes, that is loaded to see whether it holds floats."""
_WORDS = ("Importing", "Imported", "case")


def is_plus(record: Record, file_to_use: str) -> bool:
    """Whether a record is in EvalPlus's format. Raise EditionError for its OriginFmt edition."""
    if not record.fields.keys().isdisjoint(_GROUPS.values()):
        return True
    if isinstance(tests := record.fields.get("test"), str) and _TESTS_AS_CODE.search(tests):
        raise EditionError(
            "this is EvalPlus's OriginFmt edition, which does not tell base from plus tests",
            record.location,
            f"Import {file_to_use} instead, which has the same tasks.",
        )
    return False


def read_tests(record: Record, reference: str, restore: _RestoreArgs = tuple) -> PlusTests:
    _, atol = record.get("atol")
    if type(atol) not in (int, float) or not 0 <= atol < math.inf:
        raise InputError("'atol' must be a number, and not negative", record.location)
    inputs = {group: _inputs(record, key, restore) for group, key in _GROUPS.items()}
    if not inputs["base"]:
        raise InputError("'base_input' is empty", record.location)
    arity, *others = {len(arguments) for tests in inputs.values() for arguments in tests}
    if others:
        raise InputError("the inputs differ in their number of arguments", record.location)
    try:
        names = _parameters(reference, record.text("entry_point"))[:arity]
    except UnconvertibleError as error:
        raise InputError(str(error), record.location) from None
    if len(set(names)) < arity:
        names = [f"arg{place + 1}" for place in range(arity)]
    return PlusTests(tuple(names), inputs, atol)


def _inputs(record: Record, key: str, restore: _RestoreArgs) -> list[tuple[Value, ...]]:
    _, inputs = record.get(key)
    inputs = [] if inputs == {} else inputs  # As in MBPP+'s task 793.
    if type(inputs) is not list or any(type(args) is not list for args in inputs):
        raise InputError(f"{quoted(key)} must be a list of lists of arguments", record.location)
    try:
        return list(map(restore, inputs))
    except (TypeError, ValueError, AttributeError, OverflowError) as error:
        message = f"{quoted(key)} does not have the types that EvalPlus gives this task: {error}"
        raise InputError(message, record.location) from None


def _parameters(reference: str, function: str) -> list[str]:
    for statement in reversed(parse_code(reference, "its solution").body):
        if isinstance(statement, ast.FunctionDef) and statement.name == function:
            return [param.arg for param in (*statement.args.posonlyargs, *statement.args.args)]
    return []


def _unchanged(value: Value) -> Value:
    return value


def _tuples(rows: Value) -> list[Value]:
    return [tuple(row) for row in rows]


def _tuple_of_tuples(rows: Value) -> Value:
    return tuple(_tuples(rows))


def _two_levels(items: Value) -> Value:
    return tuple(tuple(item) if type(item) is list else item for item in items)


def _all_levels(value: Value) -> Value:
    return tuple(map(_all_levels, value)) if type(value) is list else value


def _tuple_values(table: Value) -> Value:
    return {key: tuple(items) for key, items in table.items()}


def _sets(items: Value) -> Value:
    return [set(item) if type(item) is list and item else {} for item in items]


# fmt: off
_TASKS: dict[tuple[_Restore, _Restore], tuple[int, ...]] = {
    # (converter of the first argument, converter of each other one): MBPP+ task numbers
    (tuple, tuple): (
        2, 116, 132, 143, 222, 261, 273, 394, 399, 421, 424, 429, 470, 560, 579, 596, 616, 630,
        726, 740, 744, 809,
    ),
    (tuple, _unchanged): (250, 307, 405, 446, 617, 720, 763, 808),
    (_unchanged, tuple): (106, 750),
    (_tuples, _tuples): (63, 64, 70, 94, 120, 237, 272, 299, 400, 409, 417, 438, 473, 614, 780),
    (_tuples, _unchanged): (75, 413, 444, 753),
    (_tuple_of_tuples, _tuple_of_tuples): (259, 401, 445),
    (_two_levels, _unchanged): (278,),
    (_all_levels, _all_levels): (580, 615, 791),
    (_tuple_values, _unchanged): (722,),
    (_sets, _unchanged): (115,),
    (float, complex): (124,),
    (complex, _unchanged): (252,),
}
# fmt: on
_BY_TASK = {task: pair for pair, tasks in _TASKS.items() for task in tasks}


def restored(task: int, arguments: list[Value]) -> tuple[Value, ...]:
    """Restore the types, such as tuples, that JSON lost from an MBPP+ task's arguments.

    Raise TypeError, ValueError or AttributeError if the arguments have the wrong shape.
    """
    first, others = _BY_TASK.get(task, (_unchanged, _unchanged))
    return tuple((others if place else first)(arg) for place, arg in enumerate(arguments))


def _special_comparison(problem_id: str, task: str, atol: float) -> Comparison | None:
    """Return EvalPlus's special comparison for a task such as `MBPP/2`, if it has one."""
    if task not in _ASSERTIONS:
        return None
    assertion = _ASSERTIONS[task].format(atol=atol)
    context = "import math" if "math." in assertion else ""
    checker = checker_of(problem_id, context)
    return Comparison(checker=checker, checker_args=(assertion,), compare_first=True)


def _default_comparison(atol: float, answers: Iterable[Value]) -> Comparison:
    """Return EvalPlus's default comparison: exact, unless `atol` is set or answers are floats."""
    if not atol and not any(map(_is_floats, answers)):
        return Comparison()
    return Comparison(
        absolute_tolerance=atol or _FLOAT_TOLERANCE,
        relative_tolerance=_RELATIVE_TOLERANCE,
        tolerate_integers=True,
    )


def _is_floats(answer: Value) -> bool:
    items = answer if type(answer) in (list, tuple) else [answer]
    return set(map(type, items)) == {float}


def convert_plus(
    entries: Sequence[KeyedTask], pool: WorkerPool, root: Path
) -> Generator[Draft | Diagnostic, None, None]:
    """Run each task's reference and yield its draft at once, so an interruption loses little."""
    tests = (entry.task.plus.inputs for entry in entries if entry.task.plus)
    total = sum(len(inputs) for groups in tests for inputs in groups.values())
    waiting, layout = deque(entries), Layout(root)
    started: deque[tuple[Draft, Future[Suite]]] = deque()
    with Progress(total, words=_WORDS) as progress, computing(pool.jobs) as start:
        while waiting or started:
            while waiting and len(started) <= 2 * pool.jobs:
                draft = first_draft(waiting.popleft())
                started.append((draft, start(ReferenceAnswers(pool, _suite(draft)))))
            draft, answered = started.popleft()
            while wait([answered], HEARTBEAT_SECONDS).not_done:
                progress.advance(0)
            progress.advance(len(draft.cases))
            try:
                yield _finished(draft, answered.result().cases, layout)
            except DiagnosticError as error:
                message = f"{draft.entry.id}: {error.diagnostic.message}"
                help = "Without this task, pass@k is not the data set's."
                yield Diagnostic(message, draft.entry.origin, help)


def first_draft(entry: KeyedTask) -> Draft:
    """Return a task's draft before its reference has run: no answers, and provisional limits."""
    task = entry.task
    assert task.plus
    spec = spec_of(entry, task.plus.params)
    problem = replace(
        spec,
        limits=_TRIAL_LIMITS,
        compare=_special_comparison(entry.id, spec.source, task.plus.atol) or Comparison(),
        settings=_SETTINGS,
        answers=Answers.REFERENCE,
        isolation=Isolation.SOLUTION,
    )
    cases = tuple(
        Case(group, str(place), arguments, Absent.ANSWER, problem.compare)
        for group, inputs in task.plus.inputs.items()
        for place, arguments in enumerate(inputs)
    )
    return Draft(entry, problem, cases, frozenset(), task.notes)


def _suite(draft: Draft) -> Suite:
    source = Source(SourceFile("reference.py", source_bytes(draft.entry.task.reference)))
    reference = Solution(draft.problem.id, "python", source, is_reference=True)
    return Suite(draft.problem, draft.cases, (reference,))


def _finished(draft: Draft, answered: Sequence[Case], layout: Layout) -> Draft:
    problem, tests = draft.problem, draft.entry.task.plus
    assert tests
    slowest = max(case.expected.cpu_ms for case in answered) / 1000
    time = time_limit(slowest, _earlier_limit(layout, problem.id))
    compare, cases = problem.compare, draft.cases
    if not compare.checker:
        short = [case for case in answered if stored_size(case) <= _SHORT_ANSWER]
        answers = (with_answer_loaded(case).expected for case in short)
        compare = _default_comparison(tests.atol, answers)
    if compare != problem.compare:
        cases = tuple(quick_replace(case, compare=compare) for case in cases)
    problem = replace(problem, limits=replace(problem.limits, time=time), compare=compare)
    return replace(draft, problem=problem, cases=cases)


def time_limit(slowest: float, earlier: float | None) -> float:
    """Derive a time limit from the slowest case, but keep an `earlier` limit that is close."""
    limit = max(1, math.ceil(_TIME_FACTOR * slowest))
    return earlier if earlier and limit / 2 <= earlier <= limit * 2 else limit


def _earlier_limit(layout: Layout, problem_id: str) -> float | None:
    """Return the time limit in the spec that an earlier import wrote, if there is one."""
    with suppress(InputError):
        if problem_id in layout.problems:
            return load_spec(layout, problem_id).problem.limits.time
    return None
