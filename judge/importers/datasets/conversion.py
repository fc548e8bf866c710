"""Convert tasks in the sandbox: record their tests as cases, then try the reference on them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from operator import attrgetter
from pathlib import Path

from judge.engine.batch import Batch
from judge.engine.pool import WorkerPool
from judge.importers.datasets.conditions import demand_of
from judge.importers.datasets.task import KeyedTask, UnconvertibleError, source_bytes
from judge.model.diagnostic import Diagnostic, InputError
from judge.model.kinds import Function, Param
from judge.model.limits import MB, Limits
from judge.model.problem import ProblemSpec
from judge.model.result import Result
from judge.model.source import Source, SourceFile
from judge.model.suite import Case, Solution
from judge.model.text import render, shorten
from judge.model.types import ANY, Value
from judge.model.verdict import Verdict
from judge.workspace.yaml.literals import LiteralError, parse_literal

GROUP = "tests"

_MALFORMED = "its code disturbed the recording of its tests"
_NOTES = {
    "fills_defaults": Diagnostic(
        "its tests leave out arguments, so its cases pass the reference's defaults",
        help="Every case of a problem passes the same parameters.",
    ),
    "compares_with_itself": Diagnostic(
        "some assertions compare the function with itself, so their cases expect the reference's"
        " answer",
        help="This is stricter than the data set, where any answer passes those assertions.",
    ),
}
MEMORY_LIMIT = 1024 * MB
TIME_LIMITS = (3.0, 60.0)
"""The time limits that a task may get, in seconds. The first is the HumanEval harness's.

They are far apart so that timing noise does not change the choice between two imports.
"""
_HEADROOM = 10
_TRIAL_LIMITS = Limits(TIME_LIMITS[-1] / 3, MEMORY_LIMIT)
_RECORD_PARAMS = tuple(Param(name, ANY) for name in ("reference", "tests", "function", "check"))
_RECORDING = ProblemSpec("recording", Function("record", _RECORD_PARAMS, ANY), limits=_TRIAL_LIMITS)
_FAILURES = frozenset(verdict for verdict in Verdict if verdict is not Verdict.AC)


@dataclass(frozen=True, slots=True)
class Draft:
    """A task converted to a spec and cases, but not yet written out as a bundle's files."""

    entry: KeyedTask
    problem: ProblemSpec
    cases: tuple[Case, ...]
    unstated: frozenset[str]
    """The names of the cases whose assertions give no expected value."""
    notes: tuple[Diagnostic, ...]


@cache
def program_text(name: str) -> bytes:
    """Return the source of `checker.py` or `recorder.py`, which run in the sandbox."""
    return Path(__file__).with_name(name).read_bytes()


def checker_of(problem_id: str, context: str) -> Source:
    """Return a problem's checker program. `context` is the code that its assertions need."""
    return Source(
        SourceFile(f"{problem_id}_checker/checker.py", program_text("checker.py")),
        (SourceFile("context.py", source_bytes(context and f"{context}\n")),),
    )


def spec_of(entry: KeyedTask, params: Sequence[str]) -> ProblemSpec:
    """Return a task's spec, with untyped parameters and the default limits and comparison."""
    task, source = entry.task, f"{entry.data_set}/{entry.key}"
    kind = Function(task.function, tuple(Param(name, ANY) for name in params), ANY)
    return ProblemSpec(entry.id, kind, title=task.function, source=source, statement=task.statement)


def draft_of(entry: KeyedTask, recording: Value) -> Draft:
    """Turn the result of `recorder.record` for a task into a spec and cases.

    The data set's code ran in the recorder's process, so nothing in a recording is trusted.
    """
    match recording:
        case {"refusal": str(reason)}:
            raise UnconvertibleError(shorten(reason, 200))
        case {"params": list(names), "assertions": list(assertions), "context": str(context)} if (
            assertions and _are_names(names)
        ):
            pass
        case _:
            raise UnconvertibleError(_MALFORMED)
    checker = checker_of(entry.id, context)
    cases, unstated = [], set()
    for place, assertion in enumerate(_as_saved(assertions)):
        match assertion:
            case (tuple(args), str(condition), dict(values)) if len(args) == len(names):
                demand = demand_of(condition, values, checker)
            case _:
                raise UnconvertibleError(_MALFORMED)
        cases.append(Case(GROUP, str(place), args, demand.expected, demand.compare))
        if not demand.states_expected:
            unstated.add(str(place))
    ((usual, uses),) = Counter(case.compare for case in cases).most_common(1)
    # The spec's comparison also decides cases that are added later, so it must suit any input.
    sharing = {case.name for case in cases if case.compare == usual}
    compare = usual if uses > 1 and not sharing & unstated else replace(usual, checker_args=())
    problem = replace(spec_of(entry, names), compare=compare)
    notes = (*entry.task.notes, *(note for key, note in _NOTES.items() if recording.get(key)))
    return Draft(entry, problem, tuple(cases), frozenset(unstated), notes)


def _are_names(names: list[Value]) -> bool:
    are_identifiers = all(type(name) is str and name.isidentifier() for name in names)
    return are_identifiers and len(set(names)) == len(names)


def _as_saved(value: Value) -> Value:
    """Round-trip a value through its literal text, to get what a case file will give back."""
    try:
        return parse_literal(render(value, ANY))
    except LiteralError as error:
        raise UnconvertibleError(f"its tests hold a value that no case can: {error}") from None


def convert(entries: Sequence[KeyedTask], pool: WorkerPool) -> dict[str, Draft | str]:
    """Map each problem id to its draft, or to the reason why its task cannot be converted."""
    converted = _record(entries, pool)
    drafts = [draft for draft in converted.values() if isinstance(draft, Draft)]
    drafts = list(map(_with_examples, drafts, pool.capture(list(map(_example_batch, drafts)))))
    for draft, results in zip(drafts, pool.run(list(map(_trial_batch, drafts))), strict=True):
        converted[draft.problem.id] = _after_trial(draft, results)
    return converted


def time_limit(slowest: float) -> float:
    """Choose a time limit with headroom over `slowest`, the reference's worst time in seconds."""
    return next((limit for limit in TIME_LIMITS if limit >= _HEADROOM * slowest), TIME_LIMITS[-1])


def _record(entries: Sequence[KeyedTask], pool: WorkerPool) -> dict[str, Draft | str]:
    recorder = _python(_RECORDING, "recorder.py", program_text("recorder.py"))
    arguments = attrgetter(*(param.name for param in _RECORD_PARAMS))
    cases = {entry.id: Case(GROUP, entry.id, arguments(entry.task), None) for entry in entries}
    (results,) = pool.capture([Batch(_RECORDING, recorder, tuple(cases.values()))])
    return {entry.id: _draft(entry, result) for entry, result in zip(entries, results, strict=True)}


def _draft(entry: KeyedTask, result: Result) -> Draft | str:
    if result.verdict is Verdict.JE:
        raise InputError(f"the data set's code cannot be run here: {result.message}")
    if result.verdict is not Verdict.AC:
        return f"its code failed as its tests were read: {shorten(result.message, 200)}"
    try:
        return draft_of(entry, result.answer)
    except UnconvertibleError as error:
        return str(error)
    except RecursionError:
        return "an assertion is nested too deeply"


def _trial_batch(draft: Draft) -> Batch:
    problem = replace(draft.problem, limits=_TRIAL_LIMITS)
    reference = _python(problem, "reference.py", source_bytes(draft.entry.task.reference))
    return Batch(problem, reference, draft.cases, stop_at=_FAILURES)


def _example_batch(draft: Draft) -> Batch:
    cases = tuple(case for case in draft.cases if case.name in draft.unstated)
    return replace(_trial_batch(draft), cases=cases)


def _with_examples(draft: Draft, results: Sequence[Result]) -> Draft:
    """Fill in the reference's answer, for display only, where an assertion states no answer."""
    examples = {result.case: _example(result.answer) for result in results}
    cases = tuple(
        replace(case, expected=examples[case.id]) if case.id in examples else case
        for case in draft.cases
    )
    return replace(draft, cases=cases)


def _example(answer: Value) -> Value:
    try:
        return parse_literal(render(answer, ANY))
    except LiteralError:
        return None


def _after_trial(draft: Draft, results: Sequence[Result]) -> Draft | str:
    for result in results:
        if result.verdict not in (Verdict.AC, Verdict.SKIP):
            cause = shorten(result.message, 200)
            return f"its reference gets {result.verdict} on {result.case}: {cause}"
    slowest = max(result.cpu_ms or 0 for result in results) / 1000
    limits = Limits(time_limit(slowest), MEMORY_LIMIT)
    return replace(draft, problem=replace(draft.problem, limits=limits))


def _python(problem: ProblemSpec, name: str, data: bytes) -> Solution:
    return Solution(problem.id, "python", Source(SourceFile(name, data)))
