"""Generate inputs by editing those of existing cases."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random

from judge.authoring.generate.source import InputSource
from judge.authoring.inputs.containers import bulk, is_container, parts, rebuilt, scalars
from judge.authoring.inputs.domains import Domain
from judge.authoring.inputs.kinds import Given
from judge.model.kinds import Args
from judge.model.problem import ProblemSpec
from judge.model.types import Value

_MOST_BULK = 150
"""The most items and characters in an input that is edited, or that an edit gives."""
_MOST_FAILED_EDITS = 300
_SPLICE_SHARE = 0.4
_BORROWING_SHARE = 0.35
"""The share of a chain's edits that put in a constant, or a value from another argument."""
_PIECE_SHARE, _REPLACING_SHARE = 0.4, 0.2
"""The shares of borrowed texts that are cut to a piece, and that replace the whole text."""


class ExampleSource(InputSource):
    """A source of inputs made by editing the visible cases, as a parameter of type `any` needs."""

    name = "changes to the existing cases"

    def __init__(
        self, problem: ProblemSpec, domains: Mapping[str, Domain], examples: Sequence[Given]
    ) -> None:
        super().__init__(problem, domains)
        self._examples = examples

    def make(self, rng: Random, size: int, is_struggling: bool = False) -> Given:
        examples = list(map(self.kind.as_args, self._examples))
        return self.kind.from_args(_edited_example(examples, size, rng))

    def notes(self) -> Iterator[str]:
        yield (
            "the spec cannot describe a value of type any, so the inputs are changes to the"
            f" existing cases, and may break rules that it does not state; {self.advice}"
        )


def _edited_example(examples: Sequence[Args], size: int, rng: Random) -> Args:
    """Return a random example's arguments, edited more often for a larger `size`.

    The edits keep each value's type.
    """
    args = list(rng.choice(examples))
    for _ in range(rng.randint(1, 1 + size // 4) if args else 0):
        index = rng.randrange(len(args))
        args[index] = _edited(args[index], [example[index] for example in examples], rng)
    return tuple(args)


def editable(examples: Iterable[Args]) -> list[Args]:
    """Return the examples that have arguments, and are small enough to be edited."""
    return [args for args in examples if args and bulk(args) <= _MOST_BULK]


def edit_chains(
    examples: Sequence[Args],
    constants: Sequence[Value],
    rng: Random,
    is_wanted: Callable[[Args], bool],
) -> Iterator[Args]:
    """Yield inputs that are each a few edits away from an example, or from an earlier such input.

    Only wanted inputs are edited further. So a chain keeps a structure that chance would hardly
    give, such as nested brackets. Some edits put in one of `constants`.
    """
    parents, failures = list(examples), 0
    while parents and failures < _MOST_FAILED_EDITS:
        args = list(parent := rng.choice(parents))
        for _ in range(rng.choice([1, 1, 2, 3])):
            index = rng.randrange(len(args))
            if rng.random() < _BORROWING_SHARE:
                others = scalars(args[:index] + args[index + 1 :])
                args[index] = _with_borrowed(args[index], [*others, *constants], rng)
            else:
                peers = [peer[index] for peer in (*examples, parent)]
                args[index] = _edited(args[index], peers, rng, _SPLICE_SHARE)
        failures += 1
        if bulk(edited := tuple(args)) <= _MOST_BULK and is_wanted(edited):
            parents.append(edited)
            failures = 0
            yield edited


def _with_borrowed(value: Value, donors: Sequence[Value], rng: Random) -> Value:
    """Return a copy of `value` with one of `donors` at a random place, if one has that type."""
    if is_container(value) and (items := list(parts(value))):
        place = rng.randrange(len(items))
        replaced = 1 if isinstance(value, tuple) else rng.randint(0, 1)
        items[place : place + replaced] = [_with_borrowed(items[place], donors, rng)]
        return rebuilt(value, items)
    donor = rng.choice([donor for donor in donors if type(donor) is type(value)] or [value])
    return _with_text(value, donor, rng) if isinstance(value, str) else donor


def _with_text(text: str, donor: str, rng: Random) -> str:
    """Return `text` with all or part of `donor` inserted, or sometimes that part alone."""
    if rng.random() < _PIECE_SHARE:
        start = rng.randint(0, len(donor))
        donor = donor[start : start + rng.randint(1, 4)]
    place = rng.choice([0, len(text), rng.randint(0, len(text))])
    return donor if rng.random() < _REPLACING_SHARE else text[:place] + donor + text[place:]


def _edited(value: Value, peers: list[Value], rng: Random, splice_share: float = 0) -> Value:
    """Edit a value, borrowing from `peers`: the examples' values at the same position.

    `splice_share` is the chance that a sequence gets a whole slice of a peer's items.
    """
    peers = [other for other in peers if type(other) is type(value)]
    if peers and rng.random() < 0.15:
        return rng.choice(peers)
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        number = rng.choice([value + 1, value - 1, value + rng.randint(-10, 10), value * 2, 0, 1])
        # If no example is negative here, the problem may well forbid it.
        return type(value)(number if any(known < 0 for known in (value, *peers)) else abs(number))
    if not isinstance(value, str) and not is_container(value):
        return value
    items = list(parts(value))
    donors = [item for other in peers for item in parts(other)]
    place = rng.randrange(len(items)) if items else 0
    if isinstance(value, tuple):
        donors = [other[place] for other in peers if place < len(other)]
    if items and (isinstance(value, tuple) or (is_container(value) and rng.random() < 0.5)):
        items[place] = _edited(items[place], donors, rng, splice_share)
    elif donors and splice_share and rng.random() < splice_share:
        start, replaced = rng.randrange(len(donors)), rng.choice([0, 0, 1, rng.randint(0, 6)])
        items[place : place + replaced] = donors[start : start + rng.randint(1, 8)]
    elif not isinstance(value, tuple):
        _rearrange(items, place, donors, rng)
    return rebuilt(value, items)


def _rearrange(items: list[Value], place: int, donors: list[Value], rng: Random) -> None:
    action = rng.choice(["add", "add", "replace", "drop", "repeat", "swap"]) if items else "add"
    if action == "add" and donors:
        for donor in rng.choices(donors, k=rng.randint(1, 3)):
            items.insert(rng.randint(0, len(items)), donor)
    elif action == "replace" and donors:
        items[place] = rng.choice(donors)
    elif action == "drop":
        del items[place : place + rng.choice([1, 1, len(items)])]
    elif action == "repeat":
        items[place:place] = items[place : place + rng.randint(1, 4)]
    elif action == "swap":
        other = rng.randrange(len(items))
        items[place], items[other] = items[other], items[place]
