"""The reductions: ways to make arguments simpler.

A reduction yields candidate changes without checking them, the biggest change first. Each is a
function that builds the changed arguments, so that skipping one costs nothing.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations, product
from typing import TypeAlias

from judge.authoring.inputs.containers import changed, parts, rebuilt
from judge.authoring.inputs.domains import Anything, Choices, Numbers, Series, call_in, link_of
from judge.authoring.shrink.parts import Part, Parts, simpler
from judge.model.kinds import Args
from judge.model.trees import trimmed
from judge.model.types import Value

_Tree: TypeAlias = list[int | None]
_Children: TypeAlias = dict[int, tuple[int | None, int | None]]
"""The left and right child of each node. A node is its index in the tree's level-order list."""
Proposal: TypeAlias = Callable[[], Args]
Reduction: TypeAlias = Callable[[Parts], Iterator[Proposal]]

_COUNTERS = 4
"""How many of a text input's first integers are treated as possible counts of its items."""
_LAST_RESORT_LIMIT = 25


def simpler_trees(tree: _Tree) -> Iterator[Callable[[], _Tree]]:
    """Yield functions that each build a pruned or mirrored tree, the biggest change first."""
    nodes = [at for at, value in enumerate(tree) if value is not None]

    def node_at(position: int) -> int | None:
        return position if position < len(tree) and tree[position] is not None else None

    children = {at: (node_at(2 * n + 1), node_at(2 * n + 2)) for n, at in enumerate(nodes)}
    # Cutting at these nodes halves a long path, which is quicker than a node at a time.
    for halvings in range(1, len(nodes).bit_length()):
        yield partial(_serialized, tree, children, {0: nodes[len(nodes) >> halvings]})
        yield partial(_serialized, tree, children, {nodes[len(nodes) >> halvings]: None})
    for node in nodes:
        for stand_in in dict.fromkeys((None, *children[node])):
            yield partial(_serialized, tree, children, {node: stand_in})
    for node in nodes:
        if children[node] != (None, None):
            yield partial(_mirrored, tree, children, node)


def _mirrored(tree: _Tree, children: _Children, node: int) -> _Tree:
    left, right = children[node]
    return _serialized(tree, children | {node: (right, left)}, {})


def _serialized(tree: _Tree, children: _Children, stand_ins: dict[int | None, int | None]) -> _Tree:
    """Return the tree as a level-order list, replacing each node in `stand_ins` with its value."""
    values: _Tree = []
    pending: deque[int | None] = deque([0])
    while pending:
        node = pending.popleft()
        node = stand_ins.get(node, node)
        values.append(None if node is None else tree[node])
        pending += () if node is None else children[node]
    return trimmed(values)


def deletions(whole: Parts) -> Iterator[Proposal]:
    """Propose deleting a slice from a series, or the same slice from several (a board's rows)."""
    return (partial(_without, whole.args, cut) for cut in _cuts(whole))


def prunings(whole: Parts) -> Iterator[Proposal]:
    """Propose removing a subtree, replacing a node with its child, or swapping two children."""
    for part in whole.trees:
        for make in simpler_trees(part.value):
            yield partial(_with_made, whole.args, part, make)


def resets(whole: Parts) -> Iterator[Proposal]:
    """Propose setting runs of scalars to their simplest values, the longest runs first."""
    pending = [(part, new) for part in whole.scalars for new in simpler(part, whole, limit=1)]
    width = len(pending)
    while width:
        for start in range(0, len(pending), width):
            yield partial(_with_slice, whole.args, pending, start, width)
        width //= 2


def substitutions(whole: Parts) -> Iterator[Proposal]:
    """Propose simplifying all occurrences of a scalar together, and then each one alone."""
    alike: dict[object, list[Part]] = {}
    for part in whole.scalars:
        alike.setdefault((type(part.value), part.value), []).append(part)
    # A key may have to change in every call, while a capacity that happens to equal it stays.
    for part in whole.scalars:
        if isinstance(part.domain, Numbers):
            alike.setdefault((type(part.value), part.value, part.domain), []).append(part)
    together = [group for group in alike.values() if len(group) > 1]
    for group in (*together, *([part] for part in whole.scalars)):
        for value in simpler(group[0], whole):
            yield partial(_with_all, whole.args, group, value)


def packings(whole: Parts) -> Iterator[Proposal]:
    """Propose replacing an array with the fewest numbers of the same sum, to keep an overflow."""
    for part in _integer_arrays(whole):
        for counters in _counters(whole, part):
            yield partial(_packed, whole.args, _Cut([part], 0, len(part.value), counters))


def mergers(whole: Parts) -> Iterator[Proposal]:
    """Propose merging two neighbouring numbers into one, as far as their range allows."""
    for part in _integer_arrays(whole):
        choices = _counters(whole, part)
        for start, counters in product(range(len(part.value) - 1), choices):
            yield partial(_packed, whole.args, _Cut([part], start, start + 2, counters))


def swaps(whole: Parts) -> Iterator[Proposal]:
    """Propose swapping neighbouring items, so that simpler ones can move to the front."""
    for part in whole.series:
        if isinstance(part.value, list | str):
            for index in range(len(part.value) - 1):
                if part.value[index] != part.value[index + 1]:
                    yield partial(changed, whole.args, {part.route: partial(_swapped, index)})


def paired_deletions(whole: Parts) -> Iterator[Proposal]:
    """Propose deleting two calls at once, as one may undo the other (a push and a pop)."""
    for part in whole.series:
        if call_in(part.domain) and len(part.value) <= _LAST_RESORT_LIMIT:
            for pair in combinations(range(len(part.value)), 2):
                kept = [call for place, call in enumerate(part.value) if place not in pair]
                yield partial(_with, whole.args, [(part, kept)])


def trades(whole: Parts) -> Iterator[Proposal]:
    """Propose deleting one item and changing a scalar together, where neither works alone."""
    if len(whole.scalars) > _LAST_RESORT_LIMIT:
        return
    cuts = [cut for cut in _cuts(whole) if cut.end - cut.start == 1]
    for part in whole.scalars:
        if isinstance(part.domain, Numbers):
            others: Sequence[Value] = (part.domain.low, part.domain.high)
        else:
            others = part.domain.values[:4] if isinstance(part.domain, Choices) else ()
        for other in others:
            if other != part.value:
                yield from (partial(_without, whole.args, cut, [(part, other)]) for cut in cuts)


REDUCTIONS = (packings, deletions, prunings, mergers, resets, substitutions, swaps)
LAST_RESORTS = (paired_deletions, trades)


@dataclass(frozen=True, slots=True)
class _Cut:
    """A slice to remove from each series in `axis`, lowering each of `counters` by its width."""

    axis: list[Part]
    start: int
    end: int
    counters: list[Part]


def _cuts(whole: Parts) -> Iterator[_Cut]:
    axes = _axes(whole)
    for halvings in range(max((len(axis[0].value) for axis in axes), default=0).bit_length() + 1):
        for axis in axes:
            length = len(axis[0].value)
            if halvings > (length - 1).bit_length():
                continue
            width, choices = -(-length >> halvings), _counters(whole, axis[0])
            for start in range(0, length, width):
                for counters in choices:
                    yield _Cut(axis, start, min(start + width, length), counters)


def _axes(whole: Parts) -> list[list[Part]]:
    """Return the sets of lists or strings that are to lose the same slice together.

    Each list or string of the input is also a set of its own.
    """
    groups: dict[Hashable, list[Part]] = {}
    for part in whole.series:
        if length := len(part.value):
            depth = len(part.route)
            argument, parent = (part.route[0], depth), part.route[:-1]
            for key in ("all", depth, argument, parent, link_of(part.domain)):
                groups.setdefault((key, length), []).append(part)
    alone = [[part] for part in whole.series if part.value]
    axes = [*groups.values(), *alone]
    # Strings with a common prefix may only keep failing if they all lose it together.
    words = [part for (part,) in alone if type(part.value) is str]
    if len(words) > 1 and not whole.is_text:
        axes.append(sorted(words, key=lambda word: len(word.value)))
    unique = {tuple(part.route for part in axis): axis for axis in axes}
    return list(unique.values())


def _counters(whole: Parts, series: Part) -> list[list[Part]]:
    """Return the sets of integers that may count a series' items, and so must shrink with it."""
    length = len(series.value)
    if whole.is_text:
        # A line count may leave out the header, and a node count may be the edge count plus one.
        first = [part for part in whole.scalars[: 4 * _COUNTERS] if type(part.value) is int]
        counts = [part for part in first[:_COUNTERS] if 0 < part.value <= length + 1]
    else:
        lone = (Part((index,), arg, Anything()) for index, arg in enumerate(whole.args))
        # A constructor's number, such as a capacity, may count only some of the calls.
        least = 1 if call_in(series.domain) else length - 1
        integers = (part for part in lone if type(part.value) is int)
        counts = [part for part in integers if least <= part.value <= length + 1]
    return [[], *([part] for part in counts), *([counts] if len(counts) > 1 else [])]


def _without(args: Args, cut: _Cut, values: Sequence[tuple[Part, Value]] = ()) -> Args:
    def shortened(value: Value) -> Value:
        items = parts(value)
        return rebuilt(value, [*items[: cut.start], *items[cut.end :]])

    # Make all changes in one call, as changing a set member or a map key shifts the routes.
    lowered = [(part, part.value - (cut.end - cut.start)) for part in cut.counters]
    changes = {part.route: partial(_constant, new) for part, new in (*values, *lowered)}
    return tuple(changed(args, {**changes, **{part.route: shortened for part in cut.axis}}))


def _integer_arrays(whole: Parts) -> Iterator[Part]:
    for part in whole.series:
        if isinstance(part.value, list) and {*map(type, part.value)} == {int}:
            yield part


def _packed(args: Args, cut: _Cut) -> Args:
    (part,) = cut.axis
    before, numbers = part.value[: cut.start], part.value[cut.start : cut.end]
    total = sum(numbers)
    item = part.domain.item if isinstance(part.domain, Series) else None
    most = item.clamp(total) if isinstance(item, Numbers) else (max if total > 0 else min)(numbers)
    whole, rest = divmod(total, most) if most and total else (1, 0)
    packed = ([rest] if rest else []) + [most if total else 0] * min(whole, len(numbers))
    counters = [(part, part.value - len(numbers) + len(packed)) for part in cut.counters]
    return _with(args, [(part, [*before, *packed, *part.value[cut.end :]]), *counters])


def _with_slice(args: Args, values: list[tuple[Part, Value]], start: int, width: int) -> Args:
    return _with(args, values[start : start + width])


def _with_made(args: Args, part: Part, make: Callable[[], Value]) -> Args:
    return _with(args, [(part, make())])


def _with_all(args: Args, group: list[Part], value: Value) -> Args:
    return _with(args, [(part, value) for part in group])


def _with(args: Args, values: list[tuple[Part, Value]]) -> Args:
    return tuple(changed(args, {part.route: partial(_constant, new) for part, new in values}))


def _constant(value: Value, _: Value) -> Value:
    return value


def _swapped(index: int, value: Value) -> Value:
    return rebuilt(value, [*value[:index], value[index + 1], value[index], *value[index + 2 :]])
