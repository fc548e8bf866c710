"""How EvalPlus 0.3.1 decides on an answer: by equality, by a tolerance, or by a task's own rule."""

from collections.abc import Iterable

from judge.importers.datasets.recordings import checker_of
from judge.model.problem import Comparison
from judge.model.types import Value

_FLOAT_TOLERANCE = 1e-6
_RELATIVE_TOLERANCE = 1e-7

_CONTEXT = "import math"
_SAME_SET = "set(answer) == set(expected)"
_MATCHED = "(answer if type(answer) is bool else answer is not None) == (expected is not None)"
_ASSERTIONS = {
    "HumanEval/32": "abs(sum(c * math.pow(answer, i) for i, c in enumerate(args[0]))) <= {atol}",
    **{f"MBPP/{it}": _SAME_SET for it in (2, 7, 111, 140, 232, 249, 579, 769)},
    **{f"MBPP/{it}": _MATCHED for it in (737, 787, 794)},
    "MBPP/164": "True",
    "MBPP/295": "answer in (expected, 0)",
    # The shorter number may be padded with zeros.
    "MBPP/558": "answer == expected or answer == sum(abs(int(a) - int(b)) for a, b in"
    " zip(*(str(n).zfill(max(len(str(m)) for m in args)) for n in args)))",
    # The height may be the pyramid's own, and not that of a face.
    "MBPP/581": "answer == expected or abs(answer - round(args[0] ** 2"
    " + 2 * args[0] * math.sqrt((args[0] / 2) ** 2 + args[1] ** 2))) <= {atol}",
}


def own_rule(problem_id: str, task: str, atol: float) -> Comparison | None:
    """`task` is such as `MBPP/2`."""
    if task not in _ASSERTIONS:
        return None
    assertion = _ASSERTIONS[task].format(atol=atol)
    context = _CONTEXT if "math." in assertion else ""
    checker = checker_of(problem_id, context)
    return Comparison(checker=checker, checker_args=(assertion,), compare_first=True)


def usual_rule(atol: float, answers: Iterable[Value]) -> Comparison:
    """A task that states no tolerance still gets one if its answers are floats."""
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
