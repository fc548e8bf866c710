"""Turn what the recorder wrote down into a problem and its cases.

A recording comes from a process in which the data set's code ran, so none of it is trusted.
"""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from judge.importers.datasets.conditions import demand_of
from judge.importers.datasets.task import KeyedTask, UnconvertibleError, source_bytes
from judge.model.diagnostic import Diagnostic
from judge.model.kinds import Function, Param
from judge.model.problem import ProblemSpec
from judge.model.source import Source, SourceFile
from judge.model.suite import Case
from judge.model.text import render, shorten
from judge.model.types import ANY, Value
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


@dataclass(frozen=True, slots=True)
class Draft:
    """A converted task, on its way to being a bundle."""

    entry: KeyedTask
    problem: ProblemSpec
    cases: tuple[Case, ...]
    unstated: frozenset[str]
    """The names of the cases whose assertions give no expected value."""
    notes: tuple[Diagnostic, ...]


@cache
def program_text(name: str) -> bytes:
    """Read one of the programs in this package that run confined."""
    return Path(__file__).with_name(name).read_bytes()


def checker_of(problem_id: str, context: str) -> Source:
    """`context` is the code that its assertions need."""
    return Source(
        SourceFile(f"{problem_id}_checker/checker.py", program_text("checker.py")),
        (SourceFile("context.py", source_bytes(context and f"{context}\n")),),
    )


def draft_of(entry: KeyedTask, recording: Value) -> Draft:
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
    is_general = uses > 1 and not any(it.name in unstated for it in cases if it.compare == usual)
    problem = ProblemSpec(
        entry.id,
        Function(entry.task.function, tuple(Param(name, ANY) for name in names), ANY),
        title=entry.task.function,
        source=f"{entry.data_set}/{entry.key}",
        statement=entry.task.statement,
        compare=usual if is_general else replace(usual, checker_args=()),
    )
    notes = (*entry.task.notes, *(note for key, note in _NOTES.items() if recording.get(key)))
    return Draft(entry, problem, tuple(cases), frozenset(unstated), notes)


def _are_names(names: list[Value]) -> bool:
    are_identifiers = all(type(name) is str and name.isidentifier() for name in names)
    return are_identifiers and len(set(names)) == len(names)


def _as_saved(value: Value) -> Value:
    """Return a value as a case's file will give it back, so that it is tried as it will be used."""
    try:
        return parse_literal(render(value, ANY))
    except LiteralError as error:
        raise UnconvertibleError(f"its tests hold a value that no case can: {error}") from None
