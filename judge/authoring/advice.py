"""Advice on improving a problem that passes `judge check`. It never reveals hidden values."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from judge.authoring.inputs.containers import input_hash
from judge.authoring.inputs.domains import (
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
from judge.authoring.inputs.kinds import domains_of, input_kind
from judge.model.fingerprint import Hasher
from judge.model.kinds import Tests
from judge.model.suite import Case, Suite
from judge.model.text import count, render
from judge.model.types import BIGINT, Value
from judge.model.verdict import Verdict
from judge.report.analysis.standings import Standing

_MOST_DUPLICATES_NAMED = 10


def advise(suite: Suite, table: Sequence[Standing]) -> Iterator[str]:
    """Yield advice on a problem, given in `table` how its solutions did in a run."""
    yield from gaps(suite)
    for standing in table:
        if standing.verdict is Verdict.SKIP:
            yield f"{standing.solution} was not checked: {standing.results[0].message}"
    yield from also_wrong(table)
    if not isinstance(suite.problem.kind, Tests):  # A test has no input.
        yield from duplicates(suite.cases)
    yield from unreached_bounds(suite)


def gaps(suite: Suite) -> Iterator[str]:
    if not suite.cases:
        yield "there are no cases"
    if not suite.solutions:
        yield "there are no solutions, so the expected answers are unchecked"
    elif not suite.reference:
        yield "there is no reference solution, so no case can be found suspect"


def also_wrong(table: Iterable[Standing]) -> Iterator[str]:
    """Point out solutions that fail as intended (TLE, say) but also give a wrong answer."""
    for standing in table:
        wanted = standing.expected_verdict.wanted
        wrong = [result.case for result in standing.results if result.verdict is Verdict.WA]
        if wrong and standing.as_expected and wanted and Verdict.WA not in wanted:
            others = f" and {count(len(wrong) - 1, 'other case')}" if len(wrong) > 1 else ""
            yield (
                f"{standing.solution} gets {standing.expected_verdict} as expected, but is also"
                f" wrong: WA on {wrong[0]}{others}"
            )


def duplicates(cases: Iterable[Case]) -> Iterator[str]:
    """Point out cases that have the same input, files and arguments as another case."""
    by_input: dict[tuple[bytes, str], list[Case]] = {}
    hasher = Hasher()
    for case in cases:
        rest = hasher.scan((case.files, case.argv)).digest if case.files or case.argv else ""
        by_input.setdefault((input_hash(case.input), rest), []).append(case)
    repeats: list[str] = []
    hidden: Counter[str] = Counter()
    for alike in by_input.values():
        first, *others = sorted(alike, key=lambda case: case.hidden)
        for case in others:
            # Naming the visible duplicate of a hidden case would reveal the hidden input.
            if case.hidden and not first.hidden:
                hidden[case.group] += 1
            else:
                repeats.append(f"duplicate case: {case.id} has the same input as {first.id}")
    yield from repeats[:_MOST_DUPLICATES_NAMED]
    if len(repeats) > _MOST_DUPLICATES_NAMED:
        yield f"and {count(len(repeats) - _MOST_DUPLICATES_NAMED, 'more duplicate')}"
    for group, number in hidden.items():
        yield f"the hidden group {group} has {count(number, 'duplicate')} of visible cases"


def unreached_bounds(suite: Suite) -> Iterator[str]:
    """Point out each minimum or maximum in the constraints that no case reaches."""
    hides_values = any(case.hidden for case in suite.cases)
    as_args = input_kind(suite.problem).as_args
    for index, (name, top) in enumerate(domains_of(suite.problem).items()):
        values = [as_args(case.input)[index] for case in suite.cases]
        for place in _with_inner(name, top, values):
            yield from _unreached(*place, hides_values)


def _with_inner(
    name: str, domain: Domain, values: Iterable[Value]
) -> Iterator[tuple[str, Domain, list[Value]]]:
    """Yield (name, domain, the cases' values) for a domain and every domain nested in it."""
    values = [value for value in values if value is not None]
    yield name, domain, values
    match domain:
        case Nullable():
            yield from _with_inner(name, domain.present, values)
        case Series(Tuples((keys, held))) if domain.form is dict:
            yield from _with_inner(f"{name}'s keys", keys, chain(*values))
            yield from _with_inner(f"{name}'s values", held, chain(*map(dict.values, values)))
        case Series() if domain.form is not str:
            yield from _with_inner(f"{name}[]", domain.item, chain(*values))
        case Tuples():
            for index, part in enumerate(domain.parts):
                yield from _with_inner(f"{name}[{index}]", part, [row[index] for row in values])
        case AnyCall():
            for function, params in domain.functions.items():
                for index, (param, inner) in enumerate(params.items()):
                    args = [args[index] for called, args in values if called == function]
                    yield from _with_inner(f"{function}.{param}", inner, args)


def _unreached(name: str, domain: Domain, values: list[Value], hides_values: bool) -> Iterator[str]:
    if not isinstance(domain, Series | Numbers) or not domain.stated:
        return
    what = "value"
    if isinstance(domain, Series):
        values = [length_of(value, domain) for value in values]
        what = "number" if call_in(domain) else "size" if isinstance(domain, Trees) else "length"
    # A case that must raise may lie beyond a bound.
    if not (seen := [value for value in values if domain.low <= value <= domain.high]):
        return
    ends = (("least", domain.low, min(seen)), ("greatest", domain.high, max(seen)))
    for end, bound, nearest in ends:
        if nearest != bound:
            hint = "" if hides_values else f"; the nearest is {_number(nearest)}"
            yield f"no case reaches the {end} {what} of {name}, which is {_number(bound)}{hint}"


def _number(value: Value) -> str:
    return render(value, BIGINT, 40)
