"""Compare numbers within a tolerance and strings ignoring case, and find common prefixes."""

import math
import sys
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, ROUND_UP, Context, Decimal
from typing import Self

from judge.model.problem import DEFAULT_TOLERANCE, Comparison
from judge.model.types import Value

NUMBERS = (bool, int, float)
_STEP = 2**16
_ROUNDING = 4 * sys.float_info.epsilon
"""A bound on the relative error of a few operations on doubles."""
_TINIEST = sys.float_info.min
_DIGITS_OF_DOUBLE = 17


@dataclass(frozen=True, slots=True)
class Tolerance:
    """The error allowed in a number, which passes if it is within either of the two bounds."""

    absolute: float
    relative: float

    @classmethod
    def of(cls, compare: Comparison, default: float = DEFAULT_TOLERANCE) -> Self:
        if compare.absolute_tolerance is not None or compare.relative_tolerance is not None:
            return cls(compare.absolute_tolerance or 0.0, compare.relative_tolerance or 0.0)
        both = default if compare.tolerance is None else compare.tolerance
        return cls(both, both)

    def accepts(self, expected: float, actual: float) -> bool:
        """Whether a number is close enough. Raise OverflowError for an int beyond any double."""
        if not (math.isfinite(expected) and math.isfinite(actual)):
            return expected == actual or (math.isnan(expected) and math.isnan(actual))
        if float(expected) == expected and float(actual) == actual:
            return abs(actual - expected) <= self.radius(expected)
        return self._accepts_exactly(*(str(Decimal.from_float(n)) for n in (expected, actual)))

    def accepts_decimal(self, expected: bytes, actual: bytes) -> bool:
        """Whether a decimal is close enough. Raise ValueError if either text is not a number."""
        wanted, given = float(expected), float(actual)
        radius = self.radius(wanted)
        spare = radius - abs(given - wanted)
        # Doubles are much faster, and settle every pair that their rounding cannot affect.
        if abs(spare) > _ROUNDING * (abs(wanted) + abs(given) + radius) + _TINIEST:
            return spare > 0
        return self._accepts_exactly(expected.decode(), actual.decode())

    def radius(self, expected: float) -> float:
        """Return the largest error allowed for a finite expected number."""
        return max(self.absolute, self.relative * abs(expected))

    def reach(self, expected: float) -> float:
        """Return a bound on the error of any accepted number, as doubles would compute it."""
        radius = self.radius(expected)
        return radius + _ROUNDING * (abs(expected) + radius)

    def _accepts_exactly(self, expected: str, actual: str) -> bool:
        # This precision holds the radius in full. So the error, which may have any number of
        # digits, can be rounded up to that precision without passing the radius.
        context = Context(len(expected) + _DIGITS_OF_DOUBLE, ROUND_UP, MIN_EMIN, MAX_EMAX, traps=[])
        wanted, given = Decimal(expected, context), Decimal(actual, context)
        error = context.subtract(given, wanted).copy_abs()
        relative = context.multiply(Decimal(repr(self.relative)), wanted.copy_abs())
        return error.is_finite() and error <= context.max(Decimal(repr(self.absolute)), relative)


@dataclass(frozen=True, slots=True)
class Leeway:
    """How a scalar of a function's answer may differ from the expected one."""

    tolerance: Tolerance | None
    tolerates_integers: bool
    """Whether the tolerance applies even if both numbers are integers."""
    ignores_case: bool

    def allows(self, expected: Value, actual: Value) -> bool:
        """Whether two unequal values still match. Only numbers and strings ever can."""
        kind, other = type(expected), type(actual)
        if kind not in NUMBERS or other not in NUMBERS:
            return self.ignores_case and kind is other is str and _equal_caseless(expected, actual)
        if self.tolerance is None:
            return bool(expected != expected and actual != actual)  # Both are NaN.
        if kind is not float and other is not float and not self.tolerates_integers:
            return False
        try:
            return self.tolerance.accepts(expected, actual)
        except OverflowError:
            return False


def _equal_caseless(one: str, other: str) -> bool:
    """Whether two strings are equal ignoring case. Long strings are folded a chunk at a time."""
    ahead = behind = ""
    for start in range(0, max(len(one), len(other)), _STEP):
        ahead += one[start : start + _STEP].casefold()
        behind += other[start : start + _STEP].casefold()
        size = min(len(ahead), len(behind))
        if not size or ahead[:size] != behind[:size]:
            return False
        ahead, behind = ahead[size:], behind[size:]  # `casefold` can change a chunk's length.
    return ahead == behind


def shared_length(one: str | memoryview, other: str | memoryview) -> int:
    """Return the length of the longest common prefix of two texts."""
    length, end = 0, min(len(one), len(other))
    step = _STEP
    while step:
        if length + step <= end and one[length : length + step] == other[length : length + step]:
            length += step
        else:
            step //= 2
    return length
