"""Convert Polygon's groups, points and dependencies into a spec's groups."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import fsum

from judge.importers.packages.package import Package, identifier
from judge.importers.polygon.descriptor import Element, note
from judge.importers.polygon.testset import MAX_POINTS, Test
from judge.model.diagnostic import did_you_mean, quoted
from judge.model.problem import SAMPLE_GROUPS, Aggregate, Group

_SAMPLE, _UNGROUPED = "sample", "tests"
_POLICIES = ("each-test", "complete-group")


@dataclass(frozen=True, slots=True)
class TestGroup:
    """One of the spec's groups, with the tests that are directly in it."""

    group: Group
    original: str
    """The group's name in Polygon, which its programs may ask for."""
    tests: Sequence[Test]


def read_groups(
    package: Package, testset: Element, tests: Sequence[Test], gives_percent: bool
) -> list[TestGroup]:
    """Return the groups. `gives_percent` says that a checker's points are a share of a test's."""
    stated = {element.get("name"): element for element in testset.all("groups/group")}
    members: dict[str, list[Test]] = {}
    for test in tests:
        if test.group or test.points or not test.is_sample:
            members.setdefault(test.group, []).append(test)
    names = _names(members, tests)
    groups: list[TestGroup] = []
    for original, own in members.items():
        element = stated.get(original) or Element("group", {}, testset.place)
        group = Group(names[original], requires=tuple(_requires(element, names, stated)))
        groups += _scored(TestGroup(group, original, own), element, gives_percent)
    for original, element in stated.items():
        if original not in members:
            note(package, element, f"left out: the group {quoted(original)}, which has no tests")
    if limited := [
        group for group in stated.values() if group.get("feedback-policy") in ("none", "points")
    ]:
        help = "To keep a group's data from solvers, set 'hidden' on it."
        note(package, limited[0], "ignored: the groups' feedback-policy", help)
    if _SAMPLE not in names.values():
        groups[:0] = _samples(tests, names)
    return groups


def _names(members: Mapping[str, Sequence[Test]], tests: Sequence[Test]) -> dict[str, str]:
    """Give each of Polygon's groups a folder's name. One of just the samples is `sample`."""
    samples = [test for test in tests if test.is_sample]
    # An export would publish a group with any of these names.
    names, taken = {}, set(SAMPLE_GROUPS)
    for original, own in members.items():
        name = identifier(original, default="group") if original else _UNGROUPED
        while name.lower() in taken:
            name += "_"
        taken.add(name.lower())
        names[original] = _SAMPLE if own == samples else name
    return names


def _requires(
    group: Element, names: Mapping[str, str], stated: Mapping[str, Element]
) -> Iterator[str]:
    for dependency in group.all("dependencies/dependency"):
        if (name := dependency.get("group")) and name in names:
            yield names[name]
        elif name not in stated:
            raise dependency.error(f"there is no group {quoted(name)}", did_you_mean(name, names))


def _scored(whole: TestGroup, element: Element, gives_percent: bool) -> Iterator[TestGroup]:
    """Yield a group with its points. Tests that score singly get an inner group for each worth."""
    if (policy := element.get("points-policy") or "each-test") not in _POLICIES:
        help = f"It must be {' or '.join(_POLICIES)}."
        raise element.error(f"there is no points-policy {quoted(policy)}", help)
    total = _total(whole.tests)
    if element.get("points") and (policy == "complete-group" or not total):
        total = element.number(0, MAX_POINTS, "points")
    worths = list(dict.fromkeys(test.points for test in whole.tests))
    if not total:
        yield whole
    elif policy == "complete-group":
        aggregate = Aggregate.MIN if gives_percent else Aggregate.ALL
        yield replace(whole, group=replace(whole.group, points=total, aggregate=aggregate))
    elif len(worths) == 1:
        yield replace(whole, group=replace(whole.group, points=total, aggregate=Aggregate.SUM))
    else:
        yield replace(whole, tests=())
        for worth in worths:
            tests = [test for test in whole.tests if test.points == worth]
            name = f"{whole.group.name}/worth_{worth!r}".removesuffix(".0").replace(".", "_")
            inner = Group(name, _total(tests), aggregate=Aggregate.SUM)
            yield TestGroup(inner, whole.original, tests)


def _total(tests: Sequence[Test]) -> float:
    return round(fsum(test.points for test in tests), 9)


def _samples(tests: Sequence[Test], names: Mapping[str, str]) -> Iterator[TestGroup]:
    """Yield the groups of the samples. One that also counts in another group is a copy."""
    samples = [test for test in tests if test.is_sample]
    originals = list(dict.fromkeys(test.group for test in samples))
    for original in originals:
        name = f"{_SAMPLE}/{names[original]}" if original and len(originals) > 1 else _SAMPLE
        yield TestGroup(Group(name), original, [test for test in samples if test.group == original])
