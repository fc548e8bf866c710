"""Find the ends of a problem's constraints that no case reaches."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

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
from judge.authoring.programs import answer_of, program_batch
from judge.engine.pool import WorkerPool, no_heartbeat
from judge.engine.programs.own_programs import Role
from judge.model.result import Result
from judge.model.suite import Absent, Case, Suite
from judge.model.text import render
from judge.model.trees import depth_of
from judge.model.types import BIGINT, Value

# Lines of testlib's overview of an input. Only its later versions write the second.
_HITS = re.compile(r'^"(.*)":( min-value-hit)?( max-value-hit)?$', re.MULTILINE)
_CONSTANT_BOUNDS = re.compile(r'^constant-bounds "(.*)": (\S+) (\S+)$', re.MULTILINE)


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
    """Yield a domain and each one nested in it, with its name and the values that cases give it."""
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
    for what, low, high, measures in _measures(domain, values):
        # A case that must raise may lie beyond a bound.
        seen = [measure for measure in measures if low <= measure <= high]
        ends = (("least", low, min(seen)), ("greatest", high, max(seen))) if seen else ()
        for end, bound, nearest in ends:
            if nearest != bound:
                hint = "" if hides_values else f"; the nearest is {_number(nearest)}"
                yield f"no case reaches the {end} {what} of {name}, which is {_number(bound)}{hint}"


def _measures(
    domain: Domain, values: list[Value]
) -> Iterator[tuple[str, Value, Value, list[Value]]]:
    """Yield each quantity that the spec bounds: its name, its two ends, and the cases' values."""
    if isinstance(domain, Numbers) and domain.stated:
        yield "value", domain.low, domain.high, values
    if isinstance(domain, Series) and domain.stated:
        what = "number" if call_in(domain) else "size" if isinstance(domain, Trees) else "length"
        yield what, domain.low, domain.high, [length_of(value, domain) for value in values]
    if isinstance(domain, Trees) and domain.has_depth:
        yield "depth", *domain.depth, list(map(depth_of, values))


def _number(value: Value) -> str:
    return render(value, BIGINT, 40)


class _Reading(NamedTuple):
    """What testlib says of one end of a named range, for one case."""

    case: Case
    is_hit: bool
    bound: str
    """The end's value, or "?" if testlib does not give it."""


def overviews(pool: WorkerPool, suite: Suite) -> dict[str, str]:
    """Return a testlib validator's overview of each case for which it names a range, by case id."""
    found: dict[str, str] = {}

    def keep(result: Result) -> None:
        if isinstance(overview := answer_of(result), str) and _HITS.search(overview):
            found[result.case] = overview

    if (validator := suite.problem.validator) and validator.includes_testlib:
        inputs = (replace(case, expected=Absent.ANSWER) for case in suite.cases)
        batch = program_batch(suite.problem, Role.VALIDATOR, validator, inputs)
        pool.capture([replace(batch, wants_overview=True)], no_heartbeat, keep)
    return found


def unreached_in(overviews: Mapping[str, str], cases: Iterable[Case]) -> Iterator[str]:
    """Point out each end of a testlib validator's named ranges that no case reaches."""
    by_end: dict[str, list[_Reading]] = defaultdict(list)
    for case in cases:
        overview = overviews.get(case.id, "")
        bounds = {name: ends for name, *ends in _CONSTANT_BOUNDS.findall(overview)}
        for name, *hits in _HITS.findall(overview):
            ends = zip(("least", "greatest"), hits, bounds.get(name, "??"), strict=True)
            for end, hit, bound in ends:
                by_end[f"the {end} value of {name}"].append(_Reading(case, bool(hit), bound))
    for end, readings in by_end.items():
        for bound, alike in _by_bound(readings).items():
            if any(reading.is_hit for reading in alike):
                continue
            groups = ", ".join(dict.fromkeys(reading.case.group for reading in alike))
            where = f" in {groups}" if len(alike) < len(readings) else ""
            # A bound may come from the input, as in `readInt(1, n, "k")`, and so may be hidden.
            is_shown = bound != "?" and not all(reading.case.hidden for reading in alike)
            yield f"no case{where} reaches {end}" + (f", which is {bound}" if is_shown else "")


def _by_bound(readings: Sequence[_Reading]) -> dict[str, list[_Reading]]:
    """Sort readings by their bound, as subtasks have their own, unless it varies within a group."""
    stated = {(reading.case.group, reading.bound) for reading in readings}
    varies = len(stated) > len({group for group, _ in stated})
    by_bound: dict[str, list[_Reading]] = defaultdict(list)
    for reading in readings:
        by_bound["?" if varies else reading.bound].append(reading)
    return by_bound
