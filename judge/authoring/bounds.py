"""Find the ends of a problem's constraints that no case reaches."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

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
from judge.model.problem import ProblemSpec
from judge.model.result import Result
from judge.model.suite import Absent, Suite
from judge.model.text import render
from judge.model.trees import places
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
        depths = [max((place.depth for place in places(tree)), default=0) for tree in values]
        yield "depth", *domain.depth, depths


def _number(value: Value) -> str:
    return render(value, BIGINT, 40)


def reports_bounds(problem: ProblemSpec) -> bool:
    """Whether the problem's validator can say which ends of its ranges an input reaches."""
    return bool(problem.validator and problem.validator.includes_testlib)


def unreached_by_validator(pool: WorkerPool, suite: Suite) -> Iterator[str]:
    """Point out each end of a testlib validator's named ranges that no case reaches."""
    if not (reports_bounds(suite.problem) and (validator := suite.problem.validator)):
        return
    is_reached: dict[str, bool] = defaultdict(bool)

    def keep(result: Result) -> None:
        overview = str(answer_of(result))
        constants = {name: ends for name, *ends in _CONSTANT_BOUNDS.findall(overview)}
        for name, *hits in _HITS.findall(overview):
            ends = zip(("least", "greatest"), hits, constants.get(name, "??"), strict=True)
            for end, hit, bound in ends:
                which = "" if bound == "?" else f", which is {bound}"
                is_reached[f"the {end} value of {name}{which}"] |= bool(hit)

    inputs = (replace(case, expected=Absent.ANSWER) for case in suite.cases)
    batch = program_batch(suite.problem, Role.VALIDATOR, validator, inputs)
    pool.capture([replace(batch, wants_overview=True)], no_heartbeat, keep)
    yield from (f"no case reaches {end}" for end in sorted(is_reached) if not is_reached[end])
