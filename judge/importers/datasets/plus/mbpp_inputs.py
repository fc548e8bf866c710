"""Give MBPP+'s arguments back the types that JSON lacks. The file does not say which those are."""

from collections.abc import Callable
from typing import TypeAlias

from judge.model.types import Value

_Restore: TypeAlias = Callable[[Value], Value]


def _same(value: Value) -> Value:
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
    # (the first argument, each of the others): the tasks
    (tuple, tuple): (
        2, 116, 132, 143, 222, 261, 273, 394, 399, 421, 424, 429, 470, 560, 579, 596, 616, 630,
        726, 740, 744, 809,
    ),
    (tuple, _same): (250, 307, 405, 446, 617, 720, 763, 808),
    (_same, tuple): (106, 750),
    (_tuples, _tuples): (63, 64, 70, 94, 120, 237, 272, 299, 400, 409, 417, 438, 473, 614, 780),
    (_tuples, _same): (75, 413, 444, 753),
    (_tuple_of_tuples, _tuple_of_tuples): (259, 401, 445),
    (_two_levels, _same): (278,),
    (_all_levels, _all_levels): (580, 615, 791),
    (_tuple_values, _same): (722,),
    (_sets, _same): (115,),
    (float, complex): (124,),
    (complex, _same): (252,),
}
# fmt: on
_BY_TASK = {task: pair for pair, tasks in _TASKS.items() for task in tasks}


def restored(task: int, arguments: list[Value]) -> tuple[Value, ...]:
    """Raise TypeError, ValueError or AttributeError if the arguments are not that task's."""
    first, others = _BY_TASK.get(task, (_same, _same))
    return tuple((others if place else first)(it) for place, it in enumerate(arguments))
