"""The flags of the format's default validator, as a `Comparison`."""

import math
from collections.abc import Sequence
from dataclasses import replace

from judge.model.diagnostic import did_you_mean
from judge.model.problem import Comparison
from judge.workspace.faults import Fault, quoted

_SWITCHES = ("case_sensitive", "space_change_sensitive")
_ABSOLUTE, _RELATIVE = "float_absolute_tolerance", "float_relative_tolerance"
_TOLERANCES = (_ABSOLUTE, _RELATIVE, "float_tolerance")


def default_comparison(flags: Sequence[str]) -> Comparison:
    """Raise a fault for flags that the default validator would refuse. A later flag wins."""
    absolute = relative = None
    words = iter(flags)
    for flag in words:
        if flag in _TOLERANCES:
            tolerance = _tolerance(flag, next(words, ""))
            absolute = absolute if flag == _RELATIVE else tolerance
            relative = relative if flag == _ABSOLUTE else tolerance
        elif flag not in _SWITCHES:
            help = did_you_mean(flag, _SWITCHES + _TOLERANCES)
            raise Fault(f"the default validator has no flag {quoted(flag)}", help=help)
    compare = Comparison(
        ignore_case="case_sensitive" not in flags, exact_spacing="space_change_sensitive" in flags
    )
    if absolute is None and relative is None:
        # This pair has numbers compared as text, so that 1.0 does not match 1.00.
        return replace(compare, absolute_tolerance=0.0, relative_tolerance=0.0)
    compare = replace(compare, tolerate_integers=True)
    if absolute == relative:
        return replace(compare, tolerance=absolute)
    return replace(compare, absolute_tolerance=absolute, relative_tolerance=relative)


def _tolerance(flag: str, word: str) -> float:
    try:
        tolerance = float(word)
    except ValueError:
        tolerance = math.nan
    if not 0 <= tolerance < math.inf:
        raise Fault(f"{flag} must be followed by a number, 0 or more, and not by {quoted(word)}")
    return tolerance
