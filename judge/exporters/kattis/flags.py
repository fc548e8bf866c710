"""Work out the arguments that a package's validators get for each case."""

import re
from collections.abc import Callable
from typing import NamedTuple

from judge.comparators.scalars import Tolerance
from judge.engine.programs.protocols import CONVENTIONS
from judge.engine.stored_answers import with_answer_loaded
from judge.files.reading import case_bytes
from judge.model.diagnostic import quoted
from judge.model.kinds import Interactive
from judge.model.problem import Comparison, ProblemSpec, ProgramProtocol
from judge.model.suite import Case, Suite

_INTEGER = re.compile(rb"(?<!\S)[-+]?\d++(?!\S)")
_REAL = re.compile(
    rb"(?<!\S)[-+]?(?:(?:\d++\.\d*+|\.\d++)(?:[eE][-+]?\d++)?|\d++[eE][-+]?\d++)(?!\S)"
)


class Flags(NamedTuple):
    """The arguments of the input validator and of the output validator."""

    input: tuple[str, ...] = ()
    output: tuple[str, ...] = ()


def flags_by_case(suite: Suite, warn: Callable[[str], None]) -> dict[str, Flags]:
    """Return each case's flags, by its id. Raise InputError if a package cannot hold them."""
    problem = suite.problem
    alike: dict[Comparison, list[Case]] = {}
    for case in suite.cases:
        alike.setdefault(case.compare, []).append(case)
    flags: dict[str, Flags] = {}
    for compare, cases in alike.items():
        if isinstance(problem.kind, Interactive):
            output = compare.checker_args if problem.protocol is ProgramProtocol.KATTIS else ()
        else:
            output = compare.checker_args if compare.checker else _default(compare, cases, warn)
        flags |= {case.id: Flags(_input_flags(problem, case.group), output) for case in cases}
    for word in (word for pair in flags.values() for word in (*pair.input, *pair.output)):
        if word.split() != [word]:
            help = "the format splits a program's arguments at spaces"
            raise problem.error(f"a Kattis package cannot hold the argument {quoted(word)}", help)
    return flags


def _input_flags(problem: ProblemSpec, group: str) -> tuple[str, ...]:
    arguments = problem.validator_args_in(group)
    return (
        CONVENTIONS[problem.protocol].call_validator(group, arguments) if problem.validator else ()
    )


def _default(
    compare: Comparison, cases: list[Case], warn: Callable[[str], None]
) -> tuple[str, ...]:
    """Return the flags with which the format's default validator compares most like `compare`."""
    flags = [] if compare.ignore_case else ["case_sensitive"]
    if compare.exact_spacing:
        flags.append("space_change_sensitive")
    tolerance = Tolerance.of(compare)
    # With `tolerance: 0` numbers are still compared by value, so the flags are needed.
    compares_text = compare.absolute_tolerance == compare.relative_tolerance == 0
    # That validator's tolerance covers integers too, so it is given only where it is needed.
    if not compares_text and (compare.tolerate_integers or _has_token(cases, _REAL)):
        flags += ["float_absolute_tolerance", repr(tolerance.absolute)]
        flags += ["float_relative_tolerance", repr(tolerance.relative)]
        if not compare.tolerate_integers and _has_token(cases, _INTEGER):
            warn("in the package, the tolerance also applies to the integers in the answers")
        if compare.strict_zeros:
            warn("left out: 'strict_zeros'; with a tolerance, the default validator takes 07 for 7")
    return tuple(flags)


def _has_token(cases: list[Case], token: re.Pattern[bytes]) -> bool:
    return any(token.search(case_bytes(with_answer_loaded(case).expected)) for case in cases)
