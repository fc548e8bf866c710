"""What would make a sound problem better. None of it tells of a hidden case's values."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from judge.authoring.containers import input_hash
from judge.authoring.generate.domains import (
    AnyCall,
    Domain,
    Nullable,
    Numbers,
    Series,
    Trees,
    Tuples,
    call_in,
    length_of,
)
from judge.authoring.kinds import domains_of, input_kind
from judge.authoring.trial_runner import SLOW_MARGIN, TrialRunner
from judge.model.limits import format_seconds
from judge.model.result import Result
from judge.model.suite import Case, Suite
from judge.model.text import count, render
from judge.model.types import BIGINT, Value
from judge.model.verdict import Expectation, Verdict
from judge.report.analysis.overview import format_ms
from judge.report.analysis.standings import Standing

RIGHT_MARGIN = 2.0
"""The time limit should be this many times the slowest right solution's time."""
_NAMED = 10


def advise(trials: TrialRunner, suite: Suite, table: Sequence[Standing]) -> Iterator[str]:
    """`table` is how the problem's solutions did in a run."""
    yield from gaps(suite)
    for standing in table:
        if standing.verdict is Verdict.SKIP:
            yield f"{standing.solution} was not checked: {standing.results[0].message}"
    yield from also_wrong(table)
    yield from duplicates(suite.cases)
    yield from unreached_bounds(suite)
    yield from slowest_right(suite, table)
    yield from quickest_slow(suite, barely_slow(trials, suite, table))


def gaps(suite: Suite) -> Iterator[str]:
    if not suite.cases:
        yield "there are no cases"
    if not suite.solutions:
        yield "there are no solutions, so the expected answers are unchecked"
    elif not suite.reference:
        yield "there is no reference solution, so no case can be found suspect"


def also_wrong(table: Iterable[Standing]) -> Iterator[str]:
    """A solution that is to show one limit at work should be right in all else."""
    for standing in table:
        wanted = standing.expected_verdict.wanted
        wrong = [result.case for result in standing.results if result.verdict is Verdict.WA]
        if wrong and standing.as_expected and wanted and Verdict.WA not in wanted:
            others = f" and {count(len(wrong) - 1, 'other case')}" if wrong[1:] else ""
            yield (
                f"{standing.solution} gets {standing.expected_verdict} as expected, but is also"
                f" wrong: WA on {wrong[0]}{others}"
            )


def duplicates(cases: Iterable[Case]) -> Iterator[str]:
    """Name the cases that have the input of another."""
    by_input: dict[bytes, list[Case]] = {}
    for case in cases:
        by_input.setdefault(input_hash(case.input), []).append(case)
    repeats: list[str] = []
    hidden: Counter[str] = Counter()
    for alike in by_input.values():
        first, *others = sorted(alike, key=lambda case: case.hidden)
        for case in others:
            # To name the visible twin of a hidden case would be to show its input.
            if case.hidden and not first.hidden:
                hidden[case.group] += 1
            else:
                repeats.append(f"duplicate case: {case.id} has the same input as {first.id}")
    yield from repeats[:_NAMED]
    if repeats[_NAMED:]:
        yield f"and {count(len(repeats) - _NAMED, 'more duplicate')}"
    for group, number in hidden.items():
        yield f"the hidden group {group} has {count(number, 'duplicate')} of visible cases"


def unreached_bounds(suite: Suite) -> Iterator[str]:
    """Name each end of a stated range or length that no case is at."""
    hides_values = any(case.hidden for case in suite.cases)
    as_args = input_kind(suite.problem).as_args
    for index, (name, top) in enumerate(domains_of(suite.problem).items()):
        values = [as_args(case.input)[index] for case in suite.cases]
        for place in _with_inner(name, top, values):
            yield from _unreached(*place, hides_values)


def slowest_right(suite: Suite, table: Iterable[Standing]) -> Iterator[str]:
    right = [
        result
        for standing in table
        if standing.expected_verdict is Expectation.ACCEPTED and standing.verdict is Verdict.AC
        for result in standing.results
    ]
    limit = suite.problem.limits.time
    if right and _cpu_ms(slowest := max(right, key=_cpu_ms)) * RIGHT_MARGIN > limit * 1000:
        yield (
            f"the time limit of {format_seconds(limit)} is close to the slowest right solution:"
            f" {_time_taken(slowest)}; a limit of {RIGHT_MARGIN:g} times that would be safer"
        )


def quickest_slow(suite: Suite, longest_runs: Sequence[Result]) -> Iterator[str]:
    """`longest_runs` are what `barely_slow` found."""
    if longest_runs:
        yield (
            f"the time limit of {format_seconds(suite.problem.limits.time)} is close to the"
            f" quickest slow solution: at most, {_time_taken(min(longest_runs, key=_cpu_ms))};"
            " a faster machine may pass it, so add a harder case"
        )


def barely_slow(trials: TrialRunner, suite: Suite, table: Iterable[Standing]) -> list[Result]:
    """Return the longest run of each slow solution that a little more time would let finish.

    A run stops such a solution at the limit, so it takes another to see how slow it is.
    """
    solutions = {solution.name: solution for solution in suite.solutions}
    limits = suite.problem.limits.scaled(SLOW_MARGIN)
    found = []
    for standing in table:
        verdicts = [result.verdict for result in standing.results]
        if standing.expected_verdict is Expectation.TIME_LIMIT_EXCEEDED and Verdict.TLE in verdicts:
            first, *later = suite.cases[verdicts.index(Verdict.TLE) :]
            solution = solutions[standing.solution]
            (runs,) = trials.judge([solution], [first], limits)
            if runs[0].verdict is not Verdict.TLE:
                runs += trials.judge([solution], later, limits)[0]
            if all(run.verdict is not Verdict.TLE for run in runs):
                found.append(max(runs, key=_cpu_ms))
    return found


def _with_inner(
    name: str, domain: Domain, values: list[Value]
) -> Iterator[tuple[str, Domain, list[Value]]]:
    """Give a domain with the values that the cases have there, and so for each inside it."""
    values = [it for it in values if it is not None]
    yield name, domain, values
    match domain:
        case Nullable():
            yield from _with_inner(name, domain.present, values)
        case Series(Tuples((keys, held))) if domain.form is dict:
            yield from _with_inner(f"{name}'s keys", keys, [x for it in values for x in it])
            all_held = [x for it in values for x in it.values()]
            yield from _with_inner(f"{name}'s values", held, all_held)
        case Series() if domain.form is not str:
            yield from _with_inner(f"{name}[]", domain.item, [x for it in values for x in it])
        case Tuples():
            for index, part in enumerate(domain.parts):
                yield from _with_inner(f"{name}[{index}]", part, [it[index] for it in values])
        case AnyCall():
            for function, params in domain.functions.items():
                for index, (param, own) in enumerate(params.items()):
                    args = [args[index] for called, args in values if called == function]
                    yield from _with_inner(f"{function}.{param}", own, args)


def _unreached(name: str, domain: Domain, values: list[Value], hides_values: bool) -> Iterator[str]:
    if not isinstance(domain, Series | Numbers) or not domain.stated:
        return
    what = "value"
    if isinstance(domain, Series):
        values = [length_of(it, domain) for it in values]
        what = "number" if call_in(domain) else "size" if isinstance(domain, Trees) else "length"
    # A case that must raise may lie beyond a bound.
    if not (seen := [it for it in values if domain.low <= it <= domain.high]):
        return
    ends = (("least", domain.low, min(seen)), ("greatest", domain.high, max(seen)))
    for end, bound, nearest in ends:
        if nearest != bound:
            hint = "" if hides_values else f"; the nearest is {_number(nearest)}"
            yield f"no case reaches the {end} {what} of {name}, which is {_number(bound)}{hint}"


def _number(value: Value) -> str:
    return render(value, BIGINT, 40)


def _cpu_ms(result: Result) -> float:
    return result.cpu_ms or 0.0


def _time_taken(result: Result) -> str:
    return f"{result.solution} takes {format_ms(result.cpu_ms)} on {result.case}"
