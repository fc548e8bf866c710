"""Match expected points to given ones, where each expected point accepts a box around itself.

Sorting does not settle this beyond one dimension: it is a bipartite matching. With a wide
tolerance its graph has n^2 edges, so the graph is never built. A k-d tree finds a box's points,
and each search marks those that it takes, so that a round of searches meets each point once.

One round is about n log n, and a few suffice unless the errors are as large as the tolerance and
every point is near many others. Then it can take as many as the square root of n.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from operator import itemgetter
from typing import TypeAlias

_Point: TypeAlias = list[float]
"""A point's coordinates, all finite. All points in one matching have the same dimension."""

_LEAF = 8
"""The most points in a leaf of the tree."""
_ROUNDING = 1e-12
"""A margin for rounding, far larger than the relative error of a sum of two doubles."""
_NOBODY = -1
_TAKEN, _UNSEEN = 0, 2**30
"""The lowest and the highest mark on a given point. The marks between are search depths."""


def find_unpaired(
    wanted: Sequence[_Point],
    given: Sequence[_Point],
    radii_of: Callable[[int], _Point],
    matches: Callable[[int, int], bool],
) -> int | None:
    """Return the index of a wanted point that a maximum matching leaves out, or None.

    There are at most as many given points as wanted ones. `matches` decides a pair by its indices.
    It may accept only a given point that is within the wanted one's radius in every coordinate,
    and the search is quick if it accepts most of those.
    """
    count, lacking = len(given), len(wanted) - len(given)
    orders = (sorted(range(len(points)), key=points.__getitem__) for points in (wanted, given))
    if not lacking and all(map(matches, *orders)):
        return None
    padded = [*given, *[[math.inf] * len(wanted[0])] * lacking]
    radii = list(map(radii_of, range(len(wanted))))
    tree = _KdTree(wanted, radii, padded, lambda one, other: other < count and matches(one, other))
    pairing = _Pairing(tree)
    if (index := pairing.guess()) is None and (index := _crowded(wanted, radii, padded)) is None:
        return pairing.complete()
    return index


def _crowded(
    wanted: Sequence[_Point], radii: Sequence[_Point], given: Sequence[_Point]
) -> int | None:
    """Find a wanted point that stays unpaired even if only one coordinate has to match.

    This quickly rejects a shifted or scaled answer, on which the full matching is slowest.
    """
    for column, sign in product(range(len(wanted[0])), (1, -1)):
        offered = sorted(sign * point[column] for point in given)
        ends = [sign * mid[column] + span[column] for mid, span in zip(wanted, radii, strict=True)]
        by_end = sorted(range(len(ends)), key=ends.__getitem__)
        for index, value in zip(by_end, offered, strict=True):
            if value - ends[index] > _ROUNDING * (abs(ends[index]) + radii[index][column]):
                return index
    return None


def _columns(points: Sequence[_Point]) -> list[tuple[float, ...]]:
    return [tuple(map(itemgetter(column), points)) for column in range(len(points[0]))]


class _KdTree:
    """A k-d tree of the given points. The children of node `k` are `2k` and `2k + 1`.

    The wanted points ("seekers") are split alongside, so each leaf holds their likeliest partners.
    """

    def __init__(
        self,
        wanted: Sequence[_Point],
        radii: Sequence[_Point],
        given: Sequence[_Point],
        matches: Callable[[int, int], bool],
    ) -> None:
        self.size, self._matches = len(given), matches
        self._wanted, self._radii = wanted, radii
        self._columns = _columns(given)
        self._first_leaf = 1 << ((self.size - 1) // _LEAF).bit_length()
        # For each inner node: a column, the left half's greatest value, the right half's least.
        self._cuts: list[tuple[int, float, float]] = [(0, 0, 0)]
        wanted_columns = _columns(wanted)
        nodes = [(list(range(self.size)), list(range(self.size)))]
        while len(nodes) < self._first_leaf:
            nodes = [half for node in nodes for half in self._halves(*node, wanted_columns)]
        self.leaves = nodes
        """The indices of each leaf's wanted points, and of its given ones."""
        self.unmark()

    def unmark(self) -> None:
        self._marks = [_UNSEEN] * self.size
        self._highest_marks = [_UNSEEN] * (2 * self._first_leaf)

    def partners(self, seeker: int, least: int, mark: int) -> Iterator[int]:
        """Yield each point that matches `seeker` and has a mark >= `least`; give it `mark`."""
        centre, radii = self._wanted[seeker], self._radii[seeker]
        cuts, highest, first_leaf = self._cuts, self._highest_marks, self._first_leaf
        pending = [1]
        while pending:
            if highest[node := pending.pop()] < least:
                continue
            if node >= first_leaf:
                yield from self.partners_in(node - first_leaf, seeker, least, mark)
                continue
            column, left_end, right_start = cuts[node]
            to_left, to_right = centre[column] - left_end, right_start - centre[column]
            near, far = (2 * node, 2 * node + 1) if to_left < to_right else (2 * node + 1, 2 * node)
            if to_left <= radii[column] >= to_right:
                pending += far, near
            elif to_left <= radii[column] or to_right <= radii[column]:
                pending.append(near)

    def partners_in(self, leaf: int, seeker: int, least: int, mark: int) -> Iterator[int]:
        """Yield the points that `partners` would, but only from one leaf of the tree."""
        marks = self._marks
        points = [at for at in self.leaves[leaf][1] if marks[at] >= least]
        box = zip(self._columns, self._wanted[seeker], self._radii[seeker], strict=True)
        for values, centre, radius in box:
            if not (points := [at for at in points if abs(values[at] - centre) <= radius]):
                return
        for point in points:
            # Another search may have taken the point while this generator was suspended.
            if marks[point] >= least and self._matches(seeker, point):
                marks[point] = mark
                self._update_marks_above(leaf)
                yield point

    def _update_marks_above(self, leaf: int) -> None:
        highest, node = self._highest_marks, self._first_leaf + leaf
        top = max(map(self._marks.__getitem__, self.leaves[leaf][1]))
        while node and highest[node] != top:
            highest[node] = top
            top, node = max(top, highest[node ^ 1]), node // 2

    def _halves(
        self, seekers: list[int], points: list[int], wanted_columns: list[tuple[float, ...]]
    ) -> Iterator[tuple[list[int], list[int]]]:
        """Split a node in two, along the coordinate in which its points span the most radii."""
        sample, radii = points[:: 1 + len(points) // 32], self._radii[seekers[0]]

        def spread(column: int) -> float:
            values = sorted(map(self._columns[column].__getitem__, sample))
            # Ignore the extremes, or one outlier would decide the column at every level.
            outer = len(values) // 8
            return (float(values[-1 - outer]) - values[outer]) / (radii[column] or 1e-300)

        column = max(range(len(radii)), key=spread)
        values, middle = self._columns[column], len(points) // 2
        seekers.sort(key=wanted_columns[column].__getitem__)
        points.sort(key=values.__getitem__)
        self._cuts.append((column, values[points[middle - 1]], values[points[middle]]))
        yield seekers[:middle], points[:middle]
        yield seekers[middle:], points[middle:]


class _Pairing:
    """Hopcroft-Karp bipartite matching, from a greedy guess that is usually nearly complete."""

    def __init__(self, tree: _KdTree) -> None:
        self._tree = tree
        self._owners = [_NOBODY] * tree.size
        """For each given point, the index of the wanted point paired with it, or `_NOBODY`."""
        self._unpaired: list[int] = []

    def guess(self) -> int | None:
        """Pair the points greedily. Return a wanted point that matches no given point, if any."""
        tree = self._tree
        for seeker in self._pair_within_leaves():
            if (point := next(tree.partners(seeker, _UNSEEN, _TAKEN), None)) is not None:
                self._owners[point] = seeker
            elif next(tree.partners(seeker, _TAKEN, _TAKEN), None) is None:
                return seeker
            else:
                self._unpaired.append(seeker)
        return None

    def complete(self) -> int | None:
        """Finish the matching. Return a wanted point that cannot be paired, or None if all are."""
        unpaired = self._unpaired
        while unpaired:
            depth = self._mark_layers(unpaired)
            left = [seeker for seeker in unpaired if not self._augment(seeker, depth)]
            if len(left) == len(unpaired):
                return left[0]
            unpaired = left
        return None

    def _pair_within_leaves(self) -> list[int]:
        """Pair points greedily within each leaf, and return the wanted points left unpaired."""
        tree, unpaired = self._tree, []
        for leaf, (seekers, _) in enumerate(tree.leaves):
            for seeker in seekers:
                point = next(tree.partners_in(leaf, seeker, _UNSEEN, _TAKEN), None)
                if point is None:
                    unpaired.append(seeker)
                else:
                    self._owners[point] = seeker
        return unpaired

    def _mark_layers(self, unpaired: list[int]) -> int:
        """Mark given points with their breadth-first depth from `unpaired`. Return the deepest."""
        tree, owners = self._tree, self._owners
        tree.unmark()
        seekers, depth, free = unpaired, 0, 0
        while seekers and 2 * free < len(unpaired):
            depth += 1
            reached = [owners[at] for one in seekers for at in tree.partners(one, _UNSEEN, depth)]
            seekers = [owner for owner in reached if owner != _NOBODY]
            free += len(reached) - len(seekers)
        return depth

    def _augment(self, start: int, depth: int) -> bool:
        """Try to pair `start` along an augmenting path, and return whether one was found."""
        tree, owners = self._tree, self._owners
        searches = [tree.partners(start, 1, _TAKEN)]
        path: list[int] = []
        while searches:
            if (point := next(searches[-1], None)) is None:
                del searches[-1], path[-1:]
            elif owners[point] == _NOBODY:
                seeker = start
                for step in (*path, point):
                    owners[step], seeker = seeker, owners[step]
                return True
            elif len(searches) < depth:
                path.append(point)
                searches.append(tree.partners(owners[point], len(searches) + 1, _TAKEN))
        return False
