"""Convert a Kattis package's scoring rules into spec groups that give the same scores."""

import posixpath
import re
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from math import inf

from judge.importers.kattis.data import Data
from judge.importers.kattis.metadata import Metadata
from judge.importers.kattis.package import Package, Settings
from judge.importers.packages.package import UnsupportedError
from judge.model.diagnostic import InputError, quoted
from judge.model.problem import Acceptance, Aggregate, Group, OnReject
from judge.model.scoring import COMBINE
from judge.model.source import Source
from judge.model.text import natural_key
from judge.workspace.yaml.fields import read_text
from judge.workspace.yaml.nodes import Node

_GRADER_FLAGS = {
    "sum": Aggregate.SUM,
    "avg": Aggregate.MEAN,
    "min": Aggregate.MIN,
    "max": Aggregate.MAX,
}
_AGGREGATIONS = {"pass-fail": Aggregate.ALL, "sum": Aggregate.SUM, "min": Aggregate.MIN}
_LEGACY_KEYS = ("accept_score", "grader_flags", "range", "grading")
_GIVES_SCORE = re.compile(rb"score(?:_multiplier)?\.txt|accept_with_score")
_NO_POINTS = "Each case is still judged, and the score is the percentage of cases passed."


def gives_scores(metadata: Metadata, validator: Source | None) -> bool:
    """Whether the output validator scores cases, going by `problem.yaml` or else its code."""
    code = validator.main.data if validator and not metadata.is_legacy else b""
    return bool(validator and ("score" in metadata.kinds or _GIVES_SCORE.search(code)))


def read_points(
    package: Package, metadata: Metadata, data: Data, validator: Source | None
) -> tuple[Group, ...]:
    """Return the scored groups. If the rules are unsupported, add a warning and return none."""
    tree, settings = _Tree(data), metadata.settings
    try:
        for group in tree.groups:
            if data.settings(group).text("grading") == "custom":
                place = data.settings(group).place("grading")
                raise UnsupportedError("custom graders are not supported", place)
        if "scoring" not in metadata.kinds:
            return ()
        for key in ("grading", "scoring"):
            if settings.section(key).text("objective") == "min":
                raise UnsupportedError("the lowest score cannot be the best", settings.place(key))
        if metadata.is_legacy or any(
            key in data.settings(group) for group in tree.groups for key in _LEGACY_KEYS
        ):
            overrides = settings.section("grading")
            return tuple(_DefaultGrader(tree, overrides, gives_scores(metadata, validator)).top())
        return tuple(_modern_groups(tree, "secret", validator is not None))
    except UnsupportedError as error:
        package.note_loss("no points", error, _NO_POINTS)
        return ()


def note_negative_scores(metadata: Metadata, data: Data, validator: Source | None) -> None:
    """Warn if the package lets its validator give a negative score, which the judge refuses."""
    if not gives_scores(metadata, validator):
        return
    overrides = metadata.settings.section("grading")
    for group in dict.fromkeys(pair.folder for pair in data.pairs):
        settings = overrides if "range" in overrides else data.nearest(group, "range")
        # Only the legacy format allows any score by default.
        least, _ = settings.read("range", _read_range, (-inf if metadata.is_legacy else 0, inf))
        if least < 0:
            message = "negative scores are not supported, and the range of scores allows them"
            help = "A case gets JE if the checker gives it one. If it can, edit the checker."
            if "range" in settings:
                settings.note("range", message, help)
            else:
                settings.package.note("problem.yaml", message, help)
            return


class _Tree:
    """The hierarchy of a package's test groups, limited to those with cases below them."""

    def __init__(self, data: Data) -> None:
        self.data = data
        self._cases: dict[str, list[str]] = {}
        self._children: dict[str, dict[str, None]] = {}
        for pair in data.pairs:
            self._cases.setdefault(pair.folder, []).append(f"{pair.folder}/{pair.case.name}")
        for group in self._cases:
            while group:
                self._children.setdefault(posixpath.dirname(group), {})[group] = None
                group = posixpath.dirname(group)
        self.groups = list(dict.fromkeys([*self._children, *self._cases]))

    def cases(self, group: str) -> list[str]:
        return sorted(self._cases.get(group, ()), key=natural_key)

    def children(self, group: str) -> list[str]:
        return sorted(self._children.get(group, ()), key=natural_key)

    def error(self, message: str, group: str, settings: Settings, key: str) -> UnsupportedError:
        place = settings.place(key) if key in settings else settings.package.place(f"data/{group}")
        return UnsupportedError(message, place)


def _modern_groups(tree: _Tree, name: str, has_validator: bool, counts: bool = True) -> list[Group]:
    """Convert a group and its subgroups by the current format's rules.

    If `counts` is false, the group adds no points and keeps only its `requires`.
    """
    if name not in tree.groups:
        return []
    settings, is_top = tree.data.settings(name), name == "secret"
    draft = settings.section("scoring")
    how = draft.text("aggregation", "sum" if is_top else "pass-fail")
    if (how := settings.text("score_aggregation", how)) not in _AGGREGATIONS:
        message = f"there is no aggregation {quoted(how)}"
        raise tree.error(message, name, settings, "score_aggregation")
    requires = settings.words("require_pass") + draft.words("require_pass")
    if absent := [required for required in requires if required not in tree.groups]:
        message = f"the required group {quoted(absent[0])} has no cases"
        raise tree.error(message, name, settings, "require_pass")
    points = inf
    if "unbounded" not in (settings.text("max_score"), draft.text("score")):
        points = settings.score("max_score", draft.score("score", 100 if is_top else inf))
    aggregate, children = _AGGREGATIONS[how], tree.children(name)
    inner = [child for child in children if tree.data.settings(child).nodes]
    is_summed = aggregate is not Aggregate.ALL
    is_given = has_validator or (inner and inner == children and not tree.cases(name))
    if counts and points == inf and not (is_summed and is_given):
        raise tree.error(f"{name} has no max_score", name, settings, "max_score")
    group = Group(name, requires=requires)
    if counts:
        group = replace(group, points=None if points == inf else points, aggregate=aggregate)
    inside = (_modern_groups(tree, child, has_validator, counts and is_summed) for child in inner)
    nested = list(chain.from_iterable(inside))
    return nested if group == Group(name) else [group, *nested]


class _DefaultGrader:
    """Converts legacy scoring, where a failed group keeps its score but a failed run has none."""

    def __init__(self, tree: _Tree, overrides: Settings, is_score_given: bool) -> None:
        self._tree, self._overrides, self._is_score_given = tree, overrides, is_score_given
        self._is_lenient = any(self._accept(name) is not Acceptance.ALL for name in tree.groups)

    def top(self) -> list[Group]:
        """Return all scored groups. The rules of `data/` itself become the groups' `requires`."""
        tops, accept = self._tree.children(""), self._accept("")
        is_ignored = "ignore_sample" in self._flags("")
        deciding = tops[-1:] if is_ignored else tops
        needs_each = accept is Acceptance.ALL or (accept is Acceptance.ANY and len(deciding) < 2)
        may_fail = [top for top in tops if self._accept(top) is not Acceptance.ALWAYS]
        scored = {top: self._groups(top) for top in tops}
        if len(tops) > 1 and (is_ignored or not scored["sample"][1]):
            sample = Group("sample", 0, accept=self._accept("sample"))
            scored["sample"] = ([] if sample.accept is Acceptance.ALL else [sample]), 0
        how = self._aggregate("")
        is_sum = how is Aggregate.SUM or (how is Aggregate.MAX and not scored[tops[0]][1])
        if len(deciding) > 1 and not is_sum:
            raise self._error(f"the {how} of sample and secret is not supported", "")
        groups = []
        for top in tops:
            inside, worth = scored[top]
            requires = (
                other
                for other in may_fail
                if (needs_each and other in deciding) or (other < top and self._breaks(""))
            )
            if worth:
                inside[0] = replace(inside[0], requires=tuple(requires))
            groups += inside
        return groups if any(worth for _, worth in scored.values()) else []

    def _groups(self, name: str) -> tuple[list[Group], float]:
        """Return a group followed by its subgroups, and the group's maximum score."""
        cases, children = self._tree.cases(name), self._tree.children(name)
        inner = [self._groups(child) for child in children]
        how, accept = self._aggregate(name), self._accept(name)
        per_case = self._settings_for(name, "accept_score").score("accept_score", 1)
        _, most = self._settings_for(name, "range").read("range", _read_range, (-inf, inf))
        if most < 0:
            raise self._error("negative scores are not supported", name, "range")
        per_case = most if self._is_score_given else per_case
        worth = COMBINE[how]([per_case] * len(cases) + [score for _, score in inner])
        worth = round(min(worth, most) if self._is_score_given else worth, 9)
        if cases and children and how in (Aggregate.MAX, Aggregate.MEAN) and per_case != worth:
            raise self._error(f"the {how} of both cases and groups is not supported", name)
        if self._is_lenient and self._settings_for(name, "reject_score").score("reject_score", 0):
            raise self._error("a case that fails cannot score", name, "reject_score")
        # Where one failure costs everything, it does not matter what comes after it.
        is_whole = how is Aggregate.MIN and accept is Acceptance.ALL and not children
        parts = [*cases, *children]
        breaks = self._breaks(name) and self._is_lenient and len(parts) > 1 and not is_whole
        if breaks and worth and parts != sorted(parts):
            self._tree.data.settings(name).package.note(
                f"data/{name}",
                "its parts count up to the first that fails, and the judge orders them otherwise",
                "The judge takes cases before groups, and 2 before 10. Rename them to be alike.",
            )
        on_reject = OnReject.BREAK if breaks else OnReject.CONTINUE
        points = None if worth == inf else worth
        group = Group(name, points, aggregate=how, on_reject=on_reject, accept=accept)
        return [group, *(subgroup for groups, _ in inner for subgroup in groups)], worth

    def _settings_for(self, group: str, key: str) -> Settings:
        """Return the settings that give a group `key`. Those in `problem.yaml` come first."""
        return self._overrides if key in self._overrides else self._tree.data.nearest(group, key)

    def _flags(self, group: str) -> tuple[str, ...]:
        return self._tree.data.nearest(group, "grader_flags").words("grader_flags")

    def _aggregate(self, group: str) -> Aggregate:
        flags = filter(None, map(_GRADER_FLAGS.get, reversed(self._flags(group))))
        return next(flags, Aggregate.SUM)

    def _accept(self, group: str) -> Acceptance:
        if "always_accept" in (flags := self._flags(group)):
            return Acceptance.ALWAYS
        return Acceptance.ANY if "accept_if_any_accepted" in flags else Acceptance.ALL

    def _breaks(self, group: str) -> bool:
        stated = self._settings_for(group, "on_reject").text("on_reject", "break")
        return stated in ("break", "first_error")

    def _error(self, message: str, group: str, key: str = "grader_flags") -> UnsupportedError:
        return self._tree.error(message, group, self._settings_for(group, key), key)


def _read_range(node: Node, key: str) -> tuple[float, float]:
    with suppress(ValueError):
        least, most = map(float, read_text(node, key).split())
        if least <= most:
            return least, most
    raise InputError(f"{key} must be two numbers, the lower one first", node.line)
