"""A scoring problem's points, where they are won as the judge's are: by passing a whole group."""

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean

from judge.importers.kattis.data import Data
from judge.importers.kattis.package.files import Package
from judge.importers.kattis.package.metadata import Metadata
from judge.importers.kattis.package.settings import Settings
from judge.model.diagnostic import InputError
from judge.model.problem import Group
from judge.model.source import Source

_AGGREGATES: dict[str, Callable[[Sequence[float]], float]] = {
    "sum": sum,
    "avg": fmean,
    "min": min,
    "max": max,
}
_LENIENT = frozenset({"always_accept", "accept_if_any_accepted"})
_LEGACY_KEYS = ("accept_score", "grader_flags", "range", "grading")
_GIVES_SCORE = re.compile(rb"score(?:_multiplier)?\.txt|accept_with_score")
_NO_POINTS = "Each case is still judged, and the score is the percentage of cases passed."

_Points = dict[str, float]


def read_points(
    package: Package, metadata: Metadata, data: Data, checker: Source | None
) -> tuple[Group, ...]:
    """Return the groups that have points, or note why the judge cannot score alike."""
    tree = _Tree(data)
    try:
        for group in tree.groups:
            if data.settings(group).text("grading") == "custom":
                place = data.settings(group).place("grading")
                raise _UnscorableError("custom graders are not supported", place)
        if "scoring" not in metadata.kinds:
            return ()
        _check_problem(metadata, checker)
        is_legacy = metadata.is_legacy or any(
            key in data.settings(group) for group in tree.groups for key in _LEGACY_KEYS
        )
        points = tree.legacy_root() if is_legacy else tree.current("secret")
    except _UnscorableError as error:
        package.note_loss("no points", error, _NO_POINTS)
        return ()
    return tuple(Group(name, round(worth, 6)) for name, worth in points.items() if worth)


class _UnscorableError(InputError):
    pass


def _check_problem(metadata: Metadata, checker: Source | None) -> None:
    settings = metadata.settings
    # The current format has no word for a validator that scores: only its code tells.
    code = checker.main.data if checker and not metadata.is_legacy else b""
    if "score" in metadata.kinds or _GIVES_SCORE.search(code):
        message = "scores from a validator are not supported"
        raise _UnscorableError(message, settings.place("validation"))
    for key in ("grading", "scoring"):
        if settings.section(key).text("objective") == "min":
            raise _UnscorableError("the lowest score cannot be the best", settings.place(key))


class _Tree:
    """The groups that hold cases."""

    def __init__(self, data: Data) -> None:
        self._data = data
        self._cases = Counter(pair.folder for pair in data.pairs)
        self._children: dict[str, dict[str, None]] = {}
        for group in self._cases:
            while group:
                self._children.setdefault(posixpath.dirname(group), {})[group] = None
                group = posixpath.dirname(group)
        self.groups = list(dict.fromkeys([*self._children, *self._cases]))

    def legacy_root(self) -> _Points:
        ignores_sample = "ignore_sample" in self._data.settings("").words("grader_flags")
        tops = [top for top in self._children[""] if top == "secret" or not ignores_sample]
        return {name: worth for top in tops for name, worth in self._legacy(top).items()}

    def current(self, group: str) -> _Points:
        settings, is_top = self._data.settings(group), group == "secret"
        draft = settings.section("scoring")
        how = draft.text("aggregation", "sum" if is_top else "pass-fail")
        how = settings.text("score_aggregation", how)
        if "require_pass" in settings or "require_pass" in draft:
            message = "a group's points are won here even if a group that it requires fails"
            settings.note("require_pass" if "require_pass" in settings else "scoring", message)
        if how == "sum":
            children = self._children.get(group, {})
            if self._cases[group] or not all(self._data.settings(it).nodes for it in children):
                raise self._partial(group, settings, "score_aggregation")
            return {name: worth for it in children for name, worth in self.current(it).items()}
        if settings.text("max_score") == "unbounded":
            raise _UnscorableError("the score has no bound", settings.place("max_score"))
        return {group: settings.score("max_score", draft.score("score", 100 * is_top))}

    def _legacy(self, group: str) -> _Points:
        """By the default grader, a group with a failure scores nothing, unless it is lenient."""
        settings = self._data.nearest(group, "grader_flags")
        flags = settings.words("grader_flags")
        how = next((flag for flag in reversed(flags) if flag in _AGGREGATES), "sum")
        accepted = self._data.nearest(group, "accept_score").score("accept_score", 1)
        children = [self._legacy(child) for child in self._children.get(group, ())]
        parts = [accepted] * self._cases[group] + [sum(it.values()) for it in children]
        worth = _AGGREGATES[how](parts)
        is_lenient = not _LENIENT.isdisjoint(flags)
        if is_lenient and self._data.nearest(group, "reject_score").score("reject_score", 0):
            raise self._partial(group, settings, "grader_flags")
        if how == "sum" and is_lenient and children and not self._cases[group]:
            return {name: points for child in children for name, points in child.items()}
        is_whole = not is_lenient or how == "min" or len(parts) == 1
        if worth and not (is_whole and all(len(child) == 1 for child in children)):
            raise self._partial(group, settings, "grader_flags")
        return {group: worth}

    def _partial(self, group: str, settings: Settings, key: str) -> _UnscorableError:
        place = settings.place(key) if key in settings else settings.package.place(f"data/{group}")
        return _UnscorableError(f"{group} gives points for passing a part of it", place)
