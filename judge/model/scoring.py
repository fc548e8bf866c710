"""Add up a solution's results into the points of each group, and of the problem."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import fsum, inf
from types import MappingProxyType
from typing import NamedTuple

from judge.model.problem import Acceptance, Aggregate, Group, OnReject
from judge.model.result import Result
from judge.model.verdict import FAILURES, Verdict

COMBINE: dict[Aggregate, Callable[[Sequence[float]], float]] = {
    Aggregate.ALL: fsum,
    Aggregate.SUM: fsum,
    Aggregate.MIN: min,
    Aggregate.MAX: max,
    Aggregate.MEAN: lambda scores: fsum(scores) / len(scores),
}
_NO_WEIGHTS: Mapping[str, float] = MappingProxyType({})
MAX_POINTS = 1e100
"""The most points that a spec or a checker may give, so that no sum of them overflows."""
SCORE_SLACK = 1e-6
"""The rounding error allowed in a score, since checkers print six decimals."""


@dataclass(frozen=True, slots=True)
class GroupScore:
    name: str
    points: float | None
    """The group's points, inner groups included. None while an unjudged case could change them."""
    max_points: float
    """The most points that the group can earn. Infinite if only the checker knows."""
    reason: str
    """Why the group has these points. It names cases and verdicts, but reveals no hidden data."""
    depth: int
    """The nesting depth: how many scored groups enclose this one."""
    is_capped: bool = False
    """Whether the checker gave more points than the group is worth, so that they were capped."""


@dataclass(frozen=True, slots=True)
class Score:
    """A solution's score, as bounds that differ only while unjudged cases could change it."""

    least: float
    most: float
    groups: tuple[GroupScore, ...] = ()
    """The groups' scores in the order of the cases, each group before those inside it."""

    @property
    def points(self) -> float | None:
        return self.least if self.least == self.most else None


@dataclass(slots=True)
class _Branch:
    """A node in the tree of scored groups. Its parts are case ids and inner branches, in order."""

    group: Group
    parts: "list[str | _Branch]" = field(default_factory=list)
    max_points: float = 0.0
    case_points: float | None = None
    """What each of the group's own cases is worth, or None if the spec does not say."""
    weighted: dict[str, float] = field(default_factory=dict)
    """What each case is worth instead, if they have weights."""

    @property
    def branches(self) -> "list[_Branch]":
        return [part for part in self.parts if isinstance(part, _Branch)]

    def walk(self, depth: int = 0) -> "Iterator[tuple[_Branch, int]]":
        for branch in self.branches:
            yield branch, depth
            yield from branch.walk(depth + 1)


class _Tally(NamedTuple):
    """The points that one case or group earned, and why."""

    name: str
    points: float
    has_passed: bool
    reason: str
    is_capped: bool = False


class Scheme:
    """A problem's scoring rules, which turn a solution's results into a score."""

    def __init__(
        self,
        groups: Sequence[Group],
        case_groups: Mapping[str, str],
        weights: Mapping[str, float] = _NO_WEIGHTS,
    ) -> None:
        """`case_groups` maps the id of each of the problem's cases, in order, to its group.

        `weights` shares out the points of a `sum` group unequally. A case without one gets none.
        """
        self._case_groups = case_groups
        self._root = _Branch(Group(""))
        self._owners: dict[str, _Branch] = {}
        scoring = [group for group in groups if group.is_scoring]
        for case, name in case_groups.items():
            if name not in self._owners:
                self._owners[name] = self._branch_of(name, scoring)
            self._owners[name].parts.append(case)
        _set_max_points(self._root)
        for branch, _ in self._root.walk() if weights else ():
            _weigh(branch, weights)
        self.has_points = self._root.max_points > 0
        self.max_score = _rounded(self._root.max_points) if self.has_points else 100.0
        self._requiring = [group for group in groups if group.requires]
        required = {name for group in self._requiring for name in group.requires}
        self._required = {name: self._cases_of(Group(name)) for name in required}

    def score(self, results: Mapping[str, Result]) -> Score:
        """Score one solution, given its results by case id."""
        judged = {
            case: result
            for case, result in results.items()
            if result.verdict is Verdict.AC or result.verdict in FAILURES
        }
        verdicts = {result.verdict for result in judged.values()}
        is_unbuilt = Verdict.CE in verdicts and Verdict.AC not in verdicts
        if not self.has_points:
            return Score(0.0, 0.0) if is_unbuilt else self._percentage(judged)
        worst = best = self._tallies(judged, is_hopeful=False)
        if len(judged) < len(self._case_groups) and not is_unbuilt:
            best = self._tallies(judged, is_hopeful=True)
        groups = (
            _group_score(branch, depth, worst[branch.group.name], best[branch.group.name])
            for branch, depth in self._root.walk()
        )
        return Score(_rounded(worst[""].points), _rounded(best[""].points), tuple(groups))

    def weighted_points(self, case: str) -> float | None:
        """Return what a case is worth by its weight, or None if its group has no weights."""
        return self._owners[self._case_groups[case]].weighted.get(case)

    def lost_with(self, case_group: str) -> str | None:
        """Name any group whose other cases stop counting once a case in `case_group` fails."""
        owner = self._owners[case_group].group
        is_lost = owner.accept is Acceptance.ALL and owner.aggregate.needs_every_case
        if not is_lost and owner.on_reject is OnReject.CONTINUE:
            return None
        # Another group may require an inner one, which must then still be judged on its own.
        inner = (name for name in self._required if Group(name).holds(case_group))
        return max((owner.name or case_group, *inner), key=len)

    def _branch_of(self, case_group: str, scoring: Iterable[Group]) -> _Branch:
        """Return the branch that scores a group's cases, adding it to the tree if it is new."""
        branch, enclosing = self._root, (group for group in scoring if group.holds(case_group))
        for group in sorted(enclosing, key=lambda group: len(group.name)):
            inner = next((child for child in branch.branches if child.group is group), None)
            if inner is None:
                branch.parts.append(inner := _Branch(group))
            branch = inner
        return branch

    def _cases_of(self, group: Group) -> list[str]:
        return [case for case, name in self._case_groups.items() if group.holds(name)]

    def _percentage(self, judged: Mapping[str, Result]) -> Score:
        if not (cases := len(self._case_groups)):
            return Score(0.0, 100.0)
        passed = (result for result in judged.values() if result.verdict is Verdict.AC)
        won = fsum(1 if ac.score_multiplier is None else ac.score_multiplier for ac in passed)
        # Rounding must not give full marks to a solution that failed a case.
        least, most = (
            100.0 if share == cases else min(round(100 * share / cases, 2), 99.99)
            for share in (won, won + cases - len(judged))
        )
        return Score(least, most)

    def _tallies(self, judged: Mapping[str, Result], is_hopeful: bool) -> dict[str, _Tally]:
        """Tally every group, repeating until no more groups fail through an unmet `requires`."""
        tallier = _Tallier(judged, is_hopeful)
        while True:
            tallier.tally(self._root)
            known = len(tallier.barred)
            for group in self._requiring:
                required = ((name, self._required[name]) for name in group.requires)
                unmet = (name for name, cases in required if not tallier.passes(name, cases))
                if name := next(unmet, None):
                    reason = f"requires {name}, which did not pass"
                    tallier.barred = dict.fromkeys(self._cases_of(group), reason) | tallier.barred
            if len(tallier.barred) == known:
                return tallier.groups


class _Tallier:
    """Adds up one solution's points. Unjudged cases get full marks if `is_hopeful`, else fail."""

    def __init__(self, judged: Mapping[str, Result], is_hopeful: bool) -> None:
        self._judged, self._is_hopeful = judged, is_hopeful
        self._has_points = any(result.score is not None for result in judged.values())
        self.groups: dict[str, _Tally] = {}
        self.barred: dict[str, str] = {}
        """The cases that do not count because of an unmet `requires`, each with the reason."""

    def passes(self, name: str, cases: Iterable[str]) -> bool:
        if name in self.groups:
            return self.groups[name].has_passed
        return all(self._case(case, _Branch(Group(name))).has_passed for case in cases)

    def tally(self, branch: _Branch) -> _Tally:
        group, parts = branch.group, list[_Tally]()
        for part in branch.parts:
            if group.on_reject is OnReject.BREAK and parts and not parts[-1].has_passed:
                self._leave_out(part, f"not counted, as {parts[-1].name} did not pass")
            elif isinstance(part, str):
                parts.append(self._case(part, branch))
            else:
                parts.append(self.tally(part))
        passed = sum(part.has_passed for part in parts)
        if group.aggregate is Aggregate.ALL:
            points, reason = self._all_or_nothing(branch, parts)
        else:
            points = COMBINE[group.aggregate]([part.points for part in parts])
            reason = _reason(branch, parts, points)
        needed = {Acceptance.ALL: len(parts), Acceptance.ANY: 1, Acceptance.ALWAYS: 0}[group.accept]
        is_capped = points > branch.max_points + SCORE_SLACK * len(parts)
        points = min(points, branch.max_points)
        self.groups[group.name] = _Tally(group.name, points, passed >= needed, reason, is_capped)
        return self.groups[group.name]

    def _all_or_nothing(self, branch: _Branch, parts: Sequence[_Tally]) -> tuple[float, str]:
        """Return an `all` group's points and reason. Its own points add to its inner groups'."""
        worth, inner, shortfall = branch.group.points or 0.0, [], ""
        for part, tally in zip(branch.parts, parts, strict=False):
            if isinstance(part, _Branch):
                inner.append(tally.points)
            if not tally.has_passed or (
                isinstance(part, str) and tally.points < worth - SCORE_SLACK
            ):
                shortfall = shortfall or tally.reason
        return fsum([0.0 if shortfall else worth, *inner]), shortfall or "every case passed"

    def _case(self, case: str, branch: _Branch) -> _Tally:
        result = self._judged.get(case)
        if result and result.verdict is not Verdict.AC:
            return _Tally(case, 0.0, False, f"{result.verdict} on {case}")
        if case in self.barred:
            return _Tally(case, 0.0, False, self.barred[case])
        points = 1.0 if branch.case_points is None else branch.case_points
        points = branch.weighted.get(case, points)
        if result is None:
            # Points from a checker are bounded only by the group's.
            is_open = self._has_points or branch.case_points is None
            best = branch.max_points if is_open else points
            return _Tally(case, best if self._is_hopeful else 0.0, self._is_hopeful, "not judged")
        if result.score is not None:
            points = result.score
        elif result.score_multiplier is not None:
            points *= result.score_multiplier
        return _Tally(case, points, True, f"{case} scored {_rounded(points):g}")

    def _leave_out(self, part: str | _Branch, reason: str) -> None:
        if isinstance(part, _Branch):
            for branch in (part, *(inner for inner, _ in part.walk())):
                self.groups[branch.group.name] = _Tally(branch.group.name, 0.0, False, reason)


def _set_max_points(branch: _Branch) -> None:
    """Set `max_points` and `case_points` on a branch and on every branch inside it."""
    for inner in branch.branches:
        _set_max_points(inner)
    points, aggregate = branch.group.points, branch.group.aggregate
    inside = [inner.max_points for inner in branch.branches]
    cases = len(branch.parts) - len(inside)
    if aggregate is Aggregate.ALL:
        branch.case_points = points or 0.0
        branch.max_points = fsum([branch.case_points, *inside])
    elif points is None:
        branch.max_points = inf if cases else COMBINE[aggregate](inside)
    elif aggregate is Aggregate.SUM:
        branch.max_points = points
        branch.case_points = max(0.0, points - fsum(inside)) / max(cases, 1)
    else:
        branch.max_points = branch.case_points = points


def _weigh(branch: _Branch, weights: Mapping[str, float]) -> None:
    """Share the points of a `sum` branch's own cases by their weights, if they have any."""
    own = {part: weights.get(part, 0.0) for part in branch.parts if isinstance(part, str)}
    if branch.group.aggregate is Aggregate.SUM and branch.case_points and any(own.values()):
        per_weight = branch.case_points * len(own) / fsum(own.values())
        branch.weighted = {case: per_weight * weight for case, weight in own.items()}


def _reason(branch: _Branch, parts: Sequence[_Tally], points: float) -> str:
    aggregate = branch.group.aggregate
    if aggregate in (Aggregate.MIN, Aggregate.MAX):
        decisive = next(part for part in parts if part.points == points)
        if points < branch.max_points or not decisive.has_passed:
            is_group = any(inner.group.name == decisive.name for inner in branch.branches)
            return f"{decisive.name} scored {points:g}" if is_group else decisive.reason
    if failed := [part for part in parts if not part.has_passed]:
        passed, what = len(parts) - len(failed), "parts" if branch.branches else "cases"
        return f"{passed} of {len(branch.parts)} {what} passed; {failed[0].reason}"
    is_full = points >= branch.max_points - SCORE_SLACK * len(parts) or branch.max_points == inf
    return "every case passed" if is_full else "every case passed, but not all with full score"


def _group_score(branch: _Branch, depth: int, worst: _Tally, best: _Tally) -> GroupScore:
    is_known = _rounded(worst.points) == _rounded(best.points)
    return GroupScore(
        branch.group.name,
        _rounded(worst.points) if is_known else None,
        _rounded(branch.max_points),
        best.reason if is_known and worst.has_passed == best.has_passed else "not fully judged",
        depth,
        worst.is_capped,
    )


def _rounded(points: float) -> float:
    """Round away floating-point noise, so that 0.1 + 0.2 gives 0.3."""
    return float(f"{points:.12g}")
