"""Generate arguments and sequences of calls from the spec's types and constraints alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from random import Random

from judge.authoring.generate.from_examples import ExampleSource
from judge.authoring.generate.recipes import ROOM, Recipe, boundaries, dense_recipe, random_recipe
from judge.authoring.generate.source import GeneratedInput, InputSource
from judge.authoring.generate.values import ValueMaker, tie_lengths
from judge.authoring.inputs.containers import scalars
from judge.authoring.inputs.domains import (
    AnyCall,
    Choices,
    Domain,
    Numbers,
    Series,
    call_in,
    cells,
    length_of,
    lengths,
    link_of,
    nested,
    present,
)
from judge.authoring.inputs.kinds import Given
from judge.model.kinds import Args, Call
from judge.model.problem import ProblemSpec
from judge.model.types import Value

MOST_CALLS = 20_000
"""The most calls in a generated input, unless the constraints require more."""


class SpecSource(InputSource):
    """Draws inputs from the domains that the spec's types and constraints give."""

    name = "the spec"
    size_skew = 1.2

    def __init__(
        self,
        problem: ProblemSpec,
        domains: Mapping[str, Domain],
        examples: Sequence[Given],
        is_accepted: Callable[[Given], bool],
    ) -> None:
        """`is_accepted` checks an input with the author's validator and `validate` hook."""
        super().__init__(problem, domains)
        self._is_accepted = is_accepted
        self._changed_examples = ExampleSource(problem, domains, examples) if examples else None

    def make(self, rng: Random, size: int, is_struggling: bool = False) -> Given:
        # Where random inputs are seldom valid, a small change to a valid one often is.
        if is_struggling and self._changed_examples and rng.random() < 0.5:
            return self._changed_examples.make(rng, size)
        return self.from_drawn(draw(self._domains, random_recipe(size, rng), rng))

    def make_dense(self, rng: Random, size: int) -> Given:
        return self.from_drawn(draw(self._domains, dense_recipe(self._domains, size, rng), rng))

    def boundaries(self, rng: Random, max_size: int) -> Iterator[GeneratedInput]:
        for name, recipe in boundaries(self._domains, max_size):
            given = self.from_drawn(draw(self._domains, recipe, rng))
            yield GeneratedInput(name, given, recipe.size)

    def from_drawn(self, args: Args) -> Given:
        """Build an input from drawn arguments, dropping any calls that `validate` rejects."""
        from_args = self.kind.from_args
        if not self.kind.optional_calls:
            return from_args(args)
        *init, calls = args
        kept = accepted_calls(calls, lambda tried: self._is_accepted(from_args((*init, tried))))
        return from_args((*init, kept or calls))

    def notes(self) -> Iterator[str]:
        if self.unbounded:
            yield (
                f"the spec leaves {', '.join(self.unbounded)} unbounded, so limits were assumed;"
                " add constraints to choose your own"
            )
        for name, domain in self._domains.items():
            if call_in(domain) and lengths(domain)[-1] > MOST_CALLS >= lengths(domain)[0]:
                yield f"inputs were kept to {MOST_CALLS:,} calls, although the spec allows more"
            elif cells(domain, -1) > ROOM >= cells(domain, 0):
                yield f"{name} was kept to {ROOM:,} elements, although the spec allows more"


def draw(domains: Mapping[str, Domain], recipe: Recipe, rng: Random) -> tuple[Value, ...]:
    """Draw one value per domain. Very tight constraints may not be met, so validate the result."""
    tied = tie_lengths(domains, recipe, rng)
    distributions = recipe.chosen_distributions(rng)
    # Each parameter has its own `Random`, so that its draws do not affect the others.
    generators = [Random(rng.getrandbits(64)) for _ in domains]
    args: list[Value] = []
    for index, (domain, own_rng) in enumerate(zip(domains.values(), generators, strict=True)):
        if isinstance(domain, Series) and call_in(domain):
            args.append(draw_calls(domain, recipe, args, own_rng))
        else:
            distribution = distributions[index % len(distributions)]
            args.append(ValueMaker(domain, recipe, distribution, own_rng).make(tied))
    if recipe.is_random:
        _relate_integers([present(domain) for domain in domains.values()], args, rng)
        _let_calls_outnumber(list(domains.values()), args, rng)
    return tuple(args)


def _let_calls_outnumber(domains: list[Domain], args: list[Value], rng: Random) -> None:
    """Often lower a constructor's integer, such as a capacity, so that the calls can exceed it."""
    for index, domain in enumerate(domains if domains and call_in(domains[-1]) else ()):
        if isinstance(domain, Numbers) and type(domain.low) is int and rng.random() < 0.5:
            args[index] = domain.clamp(round((len(args[-1]) / 2) ** rng.random()))


def _relate_integers(domains: list[Domain], args: list[Value], rng: Random) -> None:
    """Sometimes set an integer argument to an array's element or length, as for a key or a `k`."""
    arrays = [
        (arg, length_of(arg, domain) if isinstance(domain, Series) else len(arg))
        for arg, domain in zip(args, domains, strict=True)
        if isinstance(arg, list | str | set | dict) and not call_in(domain)
    ]
    for index, domain in enumerate(domains):
        if arrays and type(args[index]) is int and rng.random() < 0.4:
            array, length = rng.choice(arrays)
            elements = [item for item in scalars(array) if type(item) is int] or [length]
            related = rng.choice([length, rng.randint(0, length), *rng.choices(elements, k=2)])
            if isinstance(domain, Numbers) and domain.low <= related <= domain.high:
                args[index] = related


def draw_calls(domain: Series, recipe: Recipe, known: Sequence[Value], rng: Random) -> list[Call]:
    """Draw a sequence of calls. They may reuse values from `known`, the constructor's arguments."""
    assert isinstance(domain.item, AnyCall)
    functions = domain.item.functions
    most = min(MOST_CALLS, ROOM // cells(domain.item, 0))
    number = recipe.length(lengths(domain), 0, most, rng)
    room = ROOM // max(1, number)
    sources = _sources(functions, recipe, known, rng)
    is_tied = any(link_of(level) for level, _ in nested(domain))
    # A function with more parameters is likelier to change the state than to query it.
    weights = [
        rng.choice([0.2, 1, 1, 3]) if recipe.is_random else 1 + len(params)
        for params in functions.values()
    ]
    names = rng.choices([*functions], weights, k=number)
    calls = []
    for name in names:
        tied = tie_lengths(functions[name], recipe, rng, 1, room) if is_tied else {}
        calls.append((name, tuple(source.take(tied, room) for source in sources[name])))
    return calls if recipe.descending is None else _in_order(calls, sources, recipe.descending)


def accepted_calls(calls: list[Call], accepts: Callable[[list[Call]], bool]) -> list[Call]:
    """Drop each call that `accepts` rejects when it follows the calls kept so far.

    A long sequence with many rejected calls is truncated, as each check costs its whole length.
    """
    if not calls or accepts(calls):
        return calls
    kept: list[Call] = []
    place, width, budget = 0, 1, 5000 + 10 * len(calls)
    while place < len(calls) and budget > 0:
        budget -= len(longer := kept + calls[place : place + width])
        if accepts(longer):
            kept, place, width = longer, place + width, 2 * width
        elif width > 1:
            width //= 2
        else:
            place += 1
    return kept


class _ArgumentSource:
    """Draws the arguments for parameters that share a name and domain, reusing earlier ones."""

    def __init__(self, domain: Domain, recipe: Recipe, place: int, rng: Random) -> None:
        distributions = recipe.chosen_distributions(rng)
        self._maker = ValueMaker(domain, recipe, distributions[place % len(distributions)], rng)
        self._rng = rng
        self._reuse = rng.choice([0.1, 0.4, 0.7]) if recipe.is_random else 0.3
        self._keeps_to_recipe = not recipe.is_random
        self.domain = domain
        self.used: list[Value] = []
        self.others: list[list[Value]] = []
        """Lists of the values given to other parameters, which this one may reuse."""

    def take(self, tied: Mapping[str, int], room: int) -> Value:
        rng = self._rng
        value = self._maker.make(tied, 1, room)
        if not tied and rng.random() < self._reuse:
            is_own = self._keeps_to_recipe or not self.others or rng.random() < 0.5
            if pool := self.used if is_own else rng.choice(self.others):
                value = self._varied(rng.choice(pool), value, is_own)
        self.used.append(value)
        return value

    def _varied(self, earlier: Value, fresh: Value, is_own: bool) -> Value:
        """Return `earlier`, or text with its prefix; or `fresh` if the domain may forbid that."""
        domain, rng = present(self.domain), self._rng
        is_text = isinstance(domain, Series) and domain.form is str
        is_text = is_text and type(earlier) is type(fresh) is str
        if is_text and not self._keeps_to_recipe and rng.random() < 0.5:
            earlier = earlier[: rng.randint(0, len(earlier))] + fresh[: rng.randint(0, 2)]
            is_own = False
        return earlier if is_own or _surely_allows(domain, earlier) else fresh


def _sources(
    functions: Mapping[str, Mapping[str, Domain]],
    recipe: Recipe,
    known: Sequence[Value],
    rng: Random,
) -> dict[str, list[_ArgumentSource]]:
    shared: dict[tuple[str, str], _ArgumentSource] = {}
    by_function: dict[str, list[_ArgumentSource]] = {name: [] for name in functions}
    for name, params in functions.items():
        for param, domain in params.items():
            if (key := (param, repr(domain))) not in shared:
                shared[key] = _ArgumentSource(domain, recipe, len(shared), rng)
            by_function[name].append(shared[key])
    given = [list(scalars(arg)) for arg in known]
    indices = [list(range(len(arg))) for arg in known if isinstance(arg, list | str)]
    for source in shared.values():
        alike = (other for other in shared.values() if type(other.domain) is type(source.domain))
        source.others = [*(other.used for other in alike if other is not source), *given, *indices]
    return by_function


def _surely_allows(domain: Domain, value: Value) -> bool:
    if isinstance(domain, Numbers):
        return type(value) is type(domain.low) and domain.low <= value <= domain.high
    if isinstance(domain, Choices):
        return type(value) is type(domain.values[0]) and value in domain.values
    return (
        isinstance(domain, Series)
        and type(value) is domain.form is str
        and domain.low <= len(value) <= domain.high
        and not (domain.distinct or domain.sorted)
        and all(_surely_allows(domain.item, char) for char in set(value))
    )


def _in_order(
    calls: list[Call], sources: Mapping[str, list[_ArgumentSource]], descending: bool
) -> list[Call]:
    """Sort each numeric parameter's values across the calls, as timestamps and ids often are."""
    ordered = {}
    for source in set(chain(*sources.values())):
        is_number = isinstance(source.domain, Numbers)
        values = sorted(source.used, reverse=descending) if is_number else source.used
        ordered[source] = iter(values)
    return [(name, tuple(next(ordered[source]) for source in sources[name])) for name, _ in calls]
