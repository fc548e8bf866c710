"""Make arguments from the spec alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random

from judge.authoring.generate.from_examples import ExampleSource
from judge.authoring.generate.recipes import ROOM, Recipe, boundaries, random_recipe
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
    unbounded_in,
)
from judge.authoring.inputs.kinds import Given
from judge.model.kinds import Args, Call
from judge.model.problem import ProblemSpec
from judge.model.types import Value

MOST_CALLS = 20_000
"""Unless the constraints demand more."""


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
        """`is_accepted` asks the author's validator and `validate` hook."""
        super().__init__(problem)
        self._domains, self._is_accepted = domains, is_accepted
        self._changed_examples = ExampleSource(problem, domains, examples) if examples else None

    def make(self, rng: Random, size: int, is_struggling: bool = False) -> Given:
        # Where random inputs are seldom valid, a small change to a valid one often is.
        if is_struggling and self._changed_examples and rng.random() < 0.5:
            return self._changed_examples.make(rng, size)
        return self.from_drawn(draw(self._domains, random_recipe(size, rng), rng))

    def boundaries(self, rng: Random, max_size: int) -> Iterator[GeneratedInput]:
        for name, recipe in boundaries(self._domains, max_size):
            given = self.from_drawn(draw(self._domains, recipe, rng))
            yield GeneratedInput(name, given, recipe.size)

    def from_drawn(self, args: Args) -> Given:
        """Make an input of a value from each domain, less the calls that `validate` rejects."""
        from_args = self.kind.from_args
        if not self.kind.optional_calls:
            return from_args(args)
        *own, calls = args
        kept = accepted_calls(calls, lambda some: self._is_accepted(from_args((*own, some))))
        return from_args((*own, kept or calls))

    @property
    def unbounded(self) -> list[str]:
        return unbounded_in(self._domains)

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
    """Return arguments that obey the constraints, unless those are too tight to meet by chance."""
    tied = tie_lengths(domains, recipe, rng)
    distributions = recipe.chosen_distributions(rng)
    # A generator for each parameter, so that what one takes does not change the others.
    generators = [Random(rng.getrandbits(64)) for _ in domains]
    args: list[Value] = []
    for index, (domain, own) in enumerate(zip(domains.values(), generators, strict=True)):
        if isinstance(domain, Series) and call_in(domain):
            args.append(draw_calls(domain, recipe, args, own))
        else:
            distribution = distributions[index % len(distributions)]
            args.append(ValueMaker(domain, recipe, distribution, own).make(tied))
    if recipe.is_random:
        _relate_integers([present(it) for it in domains.values()], args, rng)
        _let_calls_outnumber(list(domains.values()), args, rng)
    return tuple(args)


def _let_calls_outnumber(domains: list[Domain], args: list[Value], rng: Random) -> None:
    """Often make a constructor's integer one that the calls can exceed, as for a capacity."""
    for index, domain in enumerate(domains if domains and call_in(domains[-1]) else ()):
        if isinstance(domain, Numbers) and type(domain.low) is int and rng.random() < 0.5:
            args[index] = domain.clamp(round((len(args[-1]) / 2) ** rng.random()))


def _relate_integers(domains: list[Domain], args: list[Value], rng: Random) -> None:
    """Now and then make a lone integer an element or the length of an array, as a key or a `k`."""
    arrays = [
        (arg, length_of(arg, domain) if isinstance(domain, Series) else len(arg))
        for arg, domain in zip(args, domains, strict=True)
        if isinstance(arg, list | str | set | dict) and not call_in(domain)
    ]
    for index, domain in enumerate(domains):
        if arrays and type(args[index]) is int and rng.random() < 0.4:
            array, length = rng.choice(arrays)
            elements = [it for it in scalars(array) if type(it) is int] or [length]
            related = rng.choice([length, rng.randint(0, length), *rng.choices(elements, k=2)])
            if isinstance(domain, Numbers) and domain.low <= related <= domain.high:
                args[index] = related


def draw_calls(domain: Series, recipe: Recipe, known: Sequence[Value], rng: Random) -> list[Call]:
    """`known` are the constructor's arguments."""
    assert isinstance(domain.item, AnyCall)
    functions = domain.item.functions
    most = min(MOST_CALLS, ROOM // cells(domain.item, 0))
    number = recipe.length(lengths(domain), 0, most, rng)
    room = ROOM // max(1, number)
    sources = _sources(functions, recipe, known, rng)
    is_tied = any(link_of(it) for it, _ in nested(domain))
    # A function with more parameters is likelier to add to the state than to ask of it.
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
    """Leave out each call that `accepts` rejects after those before it.

    A long sequence with many such calls is cut short, as each try costs as much as its length.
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
    """The arguments for all parameters that have one name and one domain."""

    def __init__(self, domain: Domain, recipe: Recipe, place: int, rng: Random) -> None:
        distributions = recipe.chosen_distributions(rng)
        self._maker = ValueMaker(domain, recipe, distributions[place % len(distributions)], rng)
        self._rng = rng
        self._reuse = rng.choice([0.1, 0.4, 0.7]) if recipe.is_random else 0.3
        self._keeps_to_recipe = not recipe.is_random
        self.domain = domain
        self.used: list[Value] = []
        self.others: list[list[Value]] = []
        """What other parameters were given, which may suit this one too."""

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
        """Return an earlier value, or text that starts like one, unless that is not allowed."""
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
    found: dict[str, list[_ArgumentSource]] = {name: [] for name in functions}
    for name, params in functions.items():
        for param, domain in params.items():
            if (key := (param, repr(domain))) not in shared:
                shared[key] = _ArgumentSource(domain, recipe, len(shared), rng)
            found[name].append(shared[key])
    given = [list(scalars(it)) for it in known]
    indices = [list(range(len(it))) for it in known if isinstance(it, list | str)]
    for source in shared.values():
        alike = (it for it in shared.values() if type(it.domain) is type(source.domain))
        source.others = [*(it.used for it in alike if it is not source), *given, *indices]
    return found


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
    """Sort each parameter's numbers over the whole sequence, as times and ids often are."""
    ordered = {
        source: iter(
            sorted(source.used, reverse=descending)
            if isinstance(source.domain, Numbers)
            else source.used
        )
        for source in {it for own in sources.values() for it in own}
    }
    return [(name, tuple(next(ordered[it]) for it in sources[name])) for name, _ in calls]
