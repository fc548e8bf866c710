"""How each contest data set's own harness runs and compares, as a spec's settings."""

from dataclasses import dataclass, replace

from judge.model.problem import Comparison
from judge.model.settings import Prelude, PythonSettings

_RUN_AS_FUNCTION = PythonSettings(ignore_exit_status=True, allow_function_body=True)
_EXACT_NUMBERS = Comparison(tolerance=0.0, tolerate_integers=True, strict_zeros=True)


@dataclass(frozen=True, slots=True)
class Rules:
    name: str
    """The data set's name. In lower case, it names the rules and starts each problem's id."""
    seconds: float
    """The time limit of each case, unless the rules take the record's."""
    python: PythonSettings
    output: Comparison
    """How a program's output is compared."""
    real_output: Comparison
    """The same, for a problem whose answers have numbers with a decimal point."""
    answer: Comparison
    """How a function's answer is compared."""
    has_integer_keys: bool = False
    """Whether the keys of a JSON object stand for integers, where they all can."""
    may_wrap_answers: bool = False
    """Whether a problem may have each of its answers in a list of one item."""
    takes_record_limits: bool = False


_BY_LINES = replace(_EXACT_NUMBERS, lines="stripped")
LIVECODEBENCH = Rules(
    "LiveCodeBench",
    seconds=6,
    python=replace(_RUN_AS_FUNCTION, prelude=Prelude.LEETCODE),
    output=_BY_LINES,
    real_output=_BY_LINES,
    answer=Comparison(tuples_as_lists=True),
)
APPS = Rules(
    "APPS",
    seconds=4,
    python=replace(_RUN_AS_FUNCTION, prelude=Prelude.APPS),
    output=_EXACT_NUMBERS,
    real_output=replace(_EXACT_NUMBERS, tolerance=1e-5),
    answer=Comparison(tuples_as_lists="all"),
    has_integer_keys=True,
    may_wrap_answers=True,
)
_BY_TOKENS = replace(_EXACT_NUMBERS, tolerance=None, absolute_tolerance=1e-5, ignore_case=True)
CODECONTESTS = Rules(
    "CodeContests",
    seconds=10,
    python=PythonSettings(Prelude.NONE),
    output=_BY_TOKENS,
    real_output=_BY_TOKENS,
    answer=Comparison(),
    takes_record_limits=True,
)
RULES = {rules.name.lower(): rules for rules in (LIVECODEBENCH, APPS, CODECONTESTS)}
