"""Read a Polygon package's tests, and the groups that they are in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from judge.importers.packages.package import Package
from judge.importers.polygon.descriptor import Element, note
from judge.model.diagnostic import quoted

MAX_POINTS = 10**15
_PATTERN = re.compile(r"[^%]*%(?:0[1-9])?d[^%]*")


@dataclass(frozen=True, slots=True, eq=False)
class Test:
    element: Element
    number: int
    group: str
    """The name of the test's group in Polygon, or "" if it has none."""
    points: float
    is_sample: bool
    command: str
    """The generator's line, or "" for a test that was written by hand."""
    given: Path | None
    """The input, which a package may lack if there is a `command`."""
    answer: Path | None


def main_testset(package: Package, judging: Element) -> Element:
    """Return the testset named `tests`, or else the first, and warn of the others."""
    testsets = judging.all("testset")
    named = (testset for testset in testsets if testset.get("name") == "tests")
    chosen = next(named, None) or judging.required("testset")
    for other in testsets:
        if other is not chosen:
            note(package, other, f"left out: the testset {quoted(other.get('name'))}")
    return chosen


def read_tests(package: Package, testset: Element) -> Iterator[Test]:
    """Yield the tests in order. Raise InputError if one is missing and cannot be generated."""
    elements = testset.all("tests/test")
    if not elements:
        raise testset.error("the testset has no tests")
    stated = testset.first("test-count")
    if stated and stated.number(0, 10**9) != len(elements):
        raise stated.error(f"test-count is {stated.text.strip()}, and {len(elements)} are listed")
    inputs = _pattern(testset.required("input-path-pattern"))
    answer_pattern = testset.first("answer-path-pattern")
    answers = _pattern(answer_pattern) if answer_pattern else f"{inputs}.a"
    for number, element in enumerate(elements, 1):
        given, command = _file(package, inputs % number), element.get("cmd")
        if not (given or command):
            message = f"the package lacks {inputs % number}, which no generator makes"
            raise element.error(message, "Download the package again.")
        yield Test(
            element,
            number,
            element.get("group"),
            element.number(0, MAX_POINTS, "points") if element.get("points") else 0,
            element.is_set("sample"),
            command,
            given,
            _file(package, answers % number) if given else None,
        )


def _pattern(element: Element) -> str:
    if not _PATTERN.fullmatch(pattern := element.path()):
        raise element.error(f"{element.tag} must be like tests/%02d, and is {quoted(pattern)}")
    return pattern


def _file(package: Package, path: str) -> Path | None:
    entry = package.entry(path)
    return package.data_file(entry) if entry and not entry.is_folder else None
