"""Arrange a problem's cases as the format's test groups, whose default grader gives our scores."""

import posixpath
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import fsum, inf

from judge.exporters.kattis.flags import Flags
from judge.model.diagnostic import InputError
from judge.model.problem import SAMPLE_GROUPS, Acceptance, Aggregate, Group, OnReject
from judge.model.scoring import COMBINE, SCORE_SLACK
from judge.model.suite import Case, Suite


@dataclass(frozen=True, slots=True)
class TestGroup:
    """A folder of a package's `data/`. It holds either cases with the same flags, or groups."""

    name: str
    cases: tuple[Case, ...] = ()
    groups: "tuple[TestGroup, ...]" = ()
    aggregate: Aggregate = Aggregate.SUM
    on_reject: OnReject = OnReject.CONTINUE
    accept: Acceptance = Acceptance.ALL
    case_points: float = 0
    max_points: float = 0
    needs_full_scores: bool = False
    """Whether a case with a partial score counts as 0."""
    is_repeat: bool = False
    """Whether its cases belong to another group, and are here only because they must pass."""

    def walk(self) -> Iterator[Case]:
        """Yield the cases in the order in which the package runs them."""
        yield from self.cases
        for group in self.groups:
            yield from group.walk()

    def repeated(self) -> "TestGroup":
        """Return a copy that passes or fails in the same way, and is worth nothing."""
        groups = tuple(group.repeated() for group in self.groups)
        return replace(self, groups=groups, case_points=0, max_points=0, is_repeat=True)


def samples_of(suite: Suite, flags: Mapping[str, Flags], warn: Callable[[str], None]) -> list[Case]:
    """Return the cases of `data/sample/`. They share one folder, and so one set of flags."""
    samples: list[Case] = []
    for case in suite.cases:
        if case.hidden or case.group.partition("/")[0].lower() not in SAMPLE_GROUPS:
            continue
        if not samples or flags[case.id] == flags[samples[0].id]:
            samples.append(case)
        else:
            warn(f"{case.id} is secret: it needs other validator flags than {samples[0].id}")
    if not samples:
        warn("the package has no samples, because no visible group is named sample or examples")
    return samples


def arrange(
    suite: Suite, samples: Sequence[Case], flags: Mapping[str, Flags], has_points: bool
) -> TestGroup:
    """Return the folder `data/`. Raise InputError if the format lacks a scoring rule."""
    scored = [group for group in suite.problem.groups if group.is_scoring and has_points]
    only_samples = {
        case.id for case in samples if not any(group.holds(case.group) for group in scored)
    }
    secret = [case for case in suite.cases if case.id not in only_samples] or samples
    arranger = _Arranger(suite, flags, has_points)
    tops = [TestGroup("sample", tuple(samples))] if samples else []
    tops.append(arranger.secret(secret))
    return TestGroup("data", groups=tuple(tops), max_points=tops[-1].max_points)


class _Arranger:
    def __init__(self, suite: Suite, flags: Mapping[str, Flags], has_points: bool) -> None:
        self._suite, self._flags = suite, flags
        self._groups = suite.problem.groups if has_points else ()
        self._scoring = [group for group in self._groups if group.is_scoring]

    def secret(self, cases: Sequence[Case]) -> TestGroup:
        places = {group.name: place for place, group in enumerate(self._suite.problem.groups)}
        cases = sorted(cases, key=lambda case: places.get(case.group.partition("/")[0], -1))
        top = self._converted(Group(""), cases, heeds_requires=True)
        # Kattis gives no score to a submission that is not accepted.
        return replace(top, name="secret", accept=Acceptance.ALWAYS)

    def _converted(self, group: Group, cases: Sequence[Case], heeds_requires: bool) -> TestGroup:
        """Convert a scoring group, given all of its cases."""
        held: dict[Group | str, list[Case]] = {}
        for case in cases:
            held.setdefault(self._next_inside(group, case) or case.id, []).append(case)
        parts: list[TestGroup | Case] = [
            self._converted(inner, own, heeds_requires) if isinstance(inner, Group) else own[0]
            for inner, own in held.items()
        ]
        branches = [part for part in parts if isinstance(part, TestGroup)]
        aggregate, case_points = self._rule(group, branches, len(parts) - len(branches))
        rules = TestGroup(
            posixpath.basename(group.name),
            aggregate=aggregate,
            on_reject=group.on_reject,
            accept=group.accept,
            case_points=case_points,
            needs_full_scores=group.aggregate is Aggregate.ALL,
        )
        folders = list(self._folders(group, rules, parts, heeds_requires))
        if len(folders) == 1 and not branches:
            converted = replace(folders[0], name=rules.name)
        else:
            most = COMBINE[aggregate]([folder.max_points for folder in folders])
            converted = replace(rules, groups=tuple(folders), max_points=most)
        if group.aggregate is not Aggregate.ALL and group.points is not None:
            if converted.max_points > group.points + SCORE_SLACK:
                raise self._error(f"the cap that {group.name} puts on its inner groups' points")
            converted = replace(converted, max_points=group.points)
        return converted

    def _next_inside(self, outer: Group, case: Case) -> Group | None:
        """Return the outermost scoring group inside `outer` that holds a case."""
        inside = (group for group in self._scoring if len(group.name) > len(outer.name))
        holding = (group for group in inside if group.holds(case.group))
        return min(holding, key=lambda group: len(group.name), default=None)

    def _rule(
        self, group: Group, branches: Sequence[TestGroup], cases: int
    ) -> tuple[Aggregate, float]:
        """Return how the default grader combines a group's parts, and what a case is worth."""
        if group.aggregate is Aggregate.ALL:
            if group.points and branches:
                raise self._error(f"the points of {group.name} beside those of its inner groups")
            return (Aggregate.MIN, group.points) if group.points else (Aggregate.SUM, 0)
        if group.points is None:
            return group.aggregate, 1
        if group.aggregate is Aggregate.SUM:
            rest = group.points - fsum(branch.max_points for branch in branches)
            return Aggregate.SUM, max(0, rest) / max(cases, 1)
        return group.aggregate, group.points

    def _folders(
        self,
        group: Group,
        rules: TestGroup,
        parts: Sequence[TestGroup | Case],
        heeds_requires: bool,
    ) -> Iterator[TestGroup]:
        """Yield a group's inner groups, and a folder for each run of its own cases."""
        if len(runs := self._runs(parts)) > 1 and (
            rules.aggregate is Aggregate.MEAN or rules.accept is not Acceptance.ALL
        ):
            # These rules count the parts, so each case must stay a part.
            runs = [[part] for part in parts]
        for run in runs:
            if isinstance(first := run[0], TestGroup):
                yield first
                continue
            cases = tuple(case for case in run if isinstance(case, Case))
            most = COMBINE[rules.aggregate]([rules.case_points] * len(cases))
            is_unbounded = group.points is None and group.aggregate is not Aggregate.ALL
            folder = replace(
                rules,
                name=first.group.removeprefix(f"{group.name}/"),
                cases=cases,
                accept=rules.accept if len(runs) == 1 else Acceptance.ALL,
                max_points=inf if is_unbounded else most,
            )
            yield self._guarded(folder) if heeds_requires else folder

    def _runs(self, parts: Sequence[TestGroup | Case]) -> list[list[TestGroup | Case]]:
        """Cut parts into single groups, and runs of cases that can share a folder."""

        def key(part: TestGroup | Case) -> object:
            return (part.group, self._flags[part.id]) if isinstance(part, Case) else id(part)

        return [list(run) for _, run in groupby(parts, key)]

    def _guarded(self, folder: TestGroup) -> TestGroup:
        """Put the groups that a folder's cases require before them, since the format has no key."""
        if not (names := self._required_by(folder.cases)):
            return folder
        required = (
            replace(self._required(name).repeated(), name=f"needs-{name}") for name in names
        )
        return TestGroup(
            folder.name,
            groups=(*required, replace(folder, name="own")),
            on_reject=OnReject.BREAK,
            accept=Acceptance.ALWAYS if folder.accept is Acceptance.ALWAYS else Acceptance.ALL,
            max_points=folder.max_points,
        )

    def _required_by(self, cases: Sequence[Case]) -> list[str]:
        """Return the groups that must pass for these cases to count, even through others."""
        names: list[str] = []
        pending = list(dict.fromkeys(case.group for case in cases))
        for case_group in pending:
            for outer in self._groups:
                for name in outer.requires if outer.holds(case_group) else ():
                    if name not in names:
                        names.append(name)
                        pending += dict.fromkeys(case.group for case in self._cases_of(name))
        return [name for name in reversed(names) if self._cases_of(name)]

    def _required(self, name: str) -> TestGroup:
        """Return a test group that passes when the group `name` does."""
        cases = self._cases_of(name)
        if (group := next((own for own in self._scoring if own.name == name), None)) is None:
            # A group without scoring rules needs every case, whatever its inner groups accept.
            plain = _Arranger(self._suite, self._flags, has_points=False)
            return plain._converted(Group(name), cases, heeds_requires=False)
        inside = [group for group in self._groups if Group(name).holds(group.name)]
        rules = {group.accept for group in inside}
        has_inner_needs = any(group.requires and group.name != name for group in inside)
        # With these rules, a group may pass although one of its own needs is not met.
        if (Acceptance.ANY in rules and has_inner_needs) or (
            Acceptance.ALWAYS in rules and self._required_by(cases)
        ):
            raise self._error(f"'requires: {name}', as that group has 'accept' and 'requires'")
        for outer in self._scoring:
            if outer.on_reject is OnReject.BREAK and name.startswith(f"{outer.name}/"):
                raise self._error(f"'requires: {name}', as {outer.name} has 'on_reject: break'")
        return self._converted(group, cases, heeds_requires=False)

    def _cases_of(self, name: str) -> list[Case]:
        return [case for case in self._suite.cases if Group(name).holds(case.group)]

    def _error(self, what: str) -> InputError:
        help = "the format's grader only takes the sum, mean, minimum or maximum of a group's parts"
        return self._suite.problem.error(f"a Kattis package cannot hold {what}", help)
