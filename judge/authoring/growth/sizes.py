"""Make inputs of growing size for `judge growth`, and define what their size `n` measures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from judge.authoring.generate.from_programs import GeneratorSource
from judge.authoring.generate.from_spec import MOST_CALLS, SpecSource, draw
from judge.authoring.generate.inputs import Inputs
from judge.authoring.generate.recipes import ROOM, Distribution, Recipe, length_at
from judge.authoring.generate.source import SeededSource, hook_advice
from judge.authoring.inputs.domains import (
    Domain,
    Numbers,
    Series,
    Trees,
    call_in,
    cells,
    dimensions,
    inner,
    length_of,
    lengths,
    link_of,
    nested,
    present,
)
from judge.authoring.inputs.from_constraints import ASSUMED_INNER_LENGTH
from judge.authoring.inputs.kinds import Given, amount
from judge.model.diagnostic import InputError, Location, did_you_mean
from judge.model.types import Value

INPUTS_PER_STEP = 3
_ATTEMPTS_PER_STEP = 12
_STEPS = 2000
_ASSUMED_LENGTH = 100_000
_HELD_SIZE = 50
"""The size, from 0 to 100, of the parameters that are held fixed while another grows."""


@dataclass(frozen=True, slots=True)
class Scale:
    """What the input size `n` measures (such as "the length of nums"), and its upper bound."""

    meaning: str
    largest: int | None
    """The largest n that is allowed, or None if the spec sets no bound."""


class Sizes:
    """A series of growing input sizes ("steps"), each with a few valid inputs made on demand."""

    def __init__(
        self,
        inputs: Inputs,
        scale: Scale,
        targets: list[int],
        make: Callable[[int, Random], Given],
        measure: Callable[[Given], int],
        seed: int,
    ) -> None:
        self.scale = scale
        self.targets = targets
        """The target size of each step: increasing, and roughly proportional to its n."""
        self.measure = measure
        self._inputs, self._make, self._seed = inputs, make, seed
        self._made: dict[int, list[Given]] = {}
        self.made_legal: Callable[[Sequence[Given]], list[Given]] = list
        """Removes from inputs the calls that only running them shows to be illegal."""

    def inputs_at(self, step: int) -> list[Given]:
        """Return a step's valid inputs, or an empty list if every attempt was rejected."""
        if step not in self._made:
            made = []
            for attempt in range(_ATTEMPTS_PER_STEP):
                # Every step has the same seeds, so that the parameters that do not grow stay put.
                given = self._make(self.targets[step], Random(f"growth {self._seed} {attempt}"))
                if self._inputs.why_invalid(given) is None:
                    made.append(given)
                if len(made) == INPUTS_PER_STEP:
                    break
            self._made[step] = self.made_legal(made)
        return self._made[step]


def sizes_of(inputs: Inputs, by: str | None, seed: int) -> Sizes:
    """Plan growing inputs. `by` is the parameter to grow; None picks the one with most room."""
    if by is not None and by not in inputs.domains:
        known = f"it has {', '.join(inputs.domains)}" if inputs.domains else "leave out --by"
        help = did_you_mean(by, inputs.domains) or known
        raise InputError(f"{inputs.problem.id} has no parameter '{by}'", help=help)
    if isinstance(inputs.source, SeededSource):
        return _from_hook_or_generators(inputs, by, seed)
    if isinstance(inputs.source, SpecSource):
        return _from_spec(inputs, inputs.source, by, seed)
    raise _no_growth(inputs, "the spec cannot say how a value of type any grows")


def _from_spec(inputs: Inputs, source: SpecSource, by: str | None, seed: int) -> Sizes:
    assumed = inputs.domains_assuming(_ASSUMED_LENGTH)
    domains = {name: present(domain) for name, domain in assumed.items()}
    growing = [name for name, domain in domains.items() if _span(domain) > 0 and by in (None, name)]
    if not growing:
        raise _no_growth(inputs, f"{by} cannot grow" if by else "no parameter can grow")
    name = max(growing, key=lambda param: (_is_long(domains[param]), _span(domains[param])))
    main, index = domains[name], list(domains).index(name)
    percentages = (step * 100 / _STEPS for step in range(_STEPS + 1))
    sizes = {_target_n(main, size): size for size in percentages}
    along = {name} | {
        other
        for other, domain in domains.items()
        # A constructor's numbers, such as a capacity, bound how large its object gets.
        if (dimensions(main) and dimensions(domain)) or call_in(main)
        if by is None or _links(domain) & _links(main)
    }
    held = {other: inputs.domains[other] for other in domains if other not in along}
    grown = {other: domains[other] for other in domains if other in along}

    def make(target: int, rng: Random) -> Given:
        uniform = (Distribution.UNIFORM,)
        args = dict(zip(held, draw(held, Recipe(_HELD_SIZE, uniform), rng), strict=True))
        if isinstance(main, Numbers):
            args[name] = target
        else:
            # Where n counts calls, their arguments must not get longer with it.
            length = ASSUMED_INNER_LENGTH if call_in(main) else None
            recipe = Recipe(sizes[target], uniform, inner=length)
            args |= zip(grown, draw(grown, recipe, rng), strict=True)
        return source.from_drawn(tuple(args[other] for other in domains))

    scale, measure = _scale(name, main)
    targets = sorted(target for target in sizes if target > 0)
    as_args = inputs.kind.as_args
    return Sizes(inputs, scale, targets, make, lambda given: measure(as_args(given)[index]), seed)


def _scale(name: str, domain: Domain) -> tuple[Scale, Callable[[Value], int]]:
    """Return what n means for a parameter, and a function that measures n on an argument."""
    if isinstance(domain, Numbers):
        return Scale(f"the value of {name}", domain.high if domain.stated else None), amount
    if isinstance(domain, Series) and (call_in(domain) or dimensions(domain) == 1):
        meaning = f"the {'number of nodes in' if isinstance(domain, Trees) else 'length of'} {name}"
        meaning = "the number of calls" if call_in(domain) else meaning
        scale = Scale(meaning, domain.high if domain.stated else None)
        return scale, lambda value: length_of(value, domain)
    is_bounded = all(level.stated for level, _ in nested(domain) if isinstance(level, Series))
    largest = cells(domain, -1) if is_bounded else None
    return Scale(f"the number of cells in {name}", largest), amount


def _from_hook_or_generators(inputs: Inputs, by: str | None, seed: int) -> Sizes:
    sizes = {size**2: size for size in range(1, 101)}
    where, whose = Location(f"problems/{inputs.problem.id}.py"), inputs.source.name
    help = "make the hook's inputs larger for a larger size"
    if isinstance(inputs.source, GeneratorSource):
        inputs.source.keep_to_largest()
        # Generator arguments grow geometrically with size, commonly up to about `_ASSUMED_LENGTH`.
        sizes = {round(_ASSUMED_LENGTH ** (size / 100)): size for size in range(1, 101)}
        where, help = Location(inputs.problem.path), "give a generator its size as an argument"

    def make(target: int, rng: Random) -> Given:
        return inputs.source.make(rng, sizes[target])

    seeds = [f"growth {seed} {attempt}" for attempt in range(INPUTS_PER_STEP)]
    smallest = [make(min(sizes), Random(text)) for text in seeds]
    largest = [make(max(sizes), Random(text)) for text in seeds]
    measures = inputs.kind.measures(largest[0], by)
    for meaning, measure in measures.items():
        if (top := max(map(measure, largest))) >= 4 * max(1, *map(measure, smallest)):
            return Sizes(inputs, Scale(meaning, top), list(sizes), make, measure, seed)
    message = f"{by or 'the input'} hardly grows from size 1 to size 100 of {whose}"
    raise InputError(message, where, help)


def _span(domain: Domain) -> int:
    if isinstance(domain, Numbers):
        return int(domain.high - max(1, domain.low)) if type(domain.low) is int else 0
    return cells(domain, -1) - cells(domain, 0)


def _is_long(domain: Domain) -> bool:
    """Whether this is an array that can grow fourfold: a likelier n than a number, often a key."""
    return bool(dimensions(domain)) and cells(domain, -1) >= 4 * cells(domain, 0)


def _links(domain: Domain) -> set[str]:
    return {link for level, _ in nested(domain) if (link := link_of(level))}


def _target_n(domain: Domain, size: float) -> int:
    if isinstance(domain, Numbers):
        low, high = max(1, domain.low), min(domain.high, max(1, domain.low) + 10**300)
        target = high if size == 100 else low + int((high - low + 1) ** (size / 100)) - 1
        return int(min(high, target))
    if call_in(domain):
        return length_at(lengths(domain)[:MOST_CALLS], size)
    return min(_cells_at(domain, size, 0), max(ROOM, cells(domain, 0)))


def _cells_at(domain: Domain, size: float, depth: int) -> int:
    if isinstance(domain, Series):
        length = length_at(lengths(domain)[: ROOM + 1], size, depth)
        return length * _cells_at(domain.item, size, depth + 1)
    return sum(_cells_at(part, size, depth) for part in inner(domain)) if inner(domain) else 1


def _no_growth(inputs: Inputs, reason: str) -> InputError:
    return inputs.problem.error(reason, hook_advice(inputs.problem))
