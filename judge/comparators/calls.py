"""Compare the answer of one call with the expected one, part by part."""

from judge.comparators.mismatch import in_part
from judge.comparators.tokens import compare_tokens
from judge.comparators.values import compare_values
from judge.model.kinds import RETURN, STDOUT, Function
from judge.model.problem import Comparison
from judge.model.types import Value


def compare_answer(
    function: Function, expected: Value, actual: Value, compare: Comparison
) -> str | None:
    """Return how a well-typed `actual` differs from `expected`, or None if it matches."""
    if function.answer == (RETURN,):
        return compare_values(expected, actual, function.returns, compare)
    if not function.answer[1:]:
        expected, actual = [expected], [actual]
    parts = zip(function.answer, function.answer_types, expected, actual, strict=True)
    for name, type_, wanted, given in parts:
        if name == STDOUT:
            difference = compare_tokens(wanted.encode(), given.encode(), compare)
        else:
            difference = compare_values(wanted, given, type_, compare)
        if difference:
            label = {RETURN: "the returned value", STDOUT: name}.get(name, f"{name} after the call")
            return in_part(label, difference)
    return None
