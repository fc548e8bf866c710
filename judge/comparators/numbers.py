"""When two numbers are close enough."""

import math
from dataclasses import dataclass
from typing import Self

from judge.model.problem import DEFAULT_TOLERANCE, Comparison


@dataclass(frozen=True, slots=True)
class Tolerance:
    """A number is right if it is within either of these."""

    absolute: float
    relative: float

    @classmethod
    def of(cls, compare: Comparison, default: float = DEFAULT_TOLERANCE) -> Self:
        if compare.absolute_tolerance is not None or compare.relative_tolerance is not None:
            return cls(compare.absolute_tolerance or 0.0, compare.relative_tolerance or 0.0)
        both = default if compare.tolerance is None else compare.tolerance
        return cls(both, both)

    def accepts(self, expected: float, actual: float) -> bool:
        if not (math.isfinite(expected) and math.isfinite(actual)):
            return expected == actual or (math.isnan(expected) and math.isnan(actual))
        return abs(actual - expected) <= max(self.absolute, self.relative * abs(expected))
