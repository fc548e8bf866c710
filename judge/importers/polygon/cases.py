"""Name a group's tests as files, and turn their commands into lines under `generate`."""

import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.authoring.pairs.steps import name_of
from judge.authoring.programs import GeneratorRun
from judge.importers.packages.package import Package, UnsupportedError
from judge.importers.polygon.groups import TestGroup
from judge.importers.polygon.sources import Sources
from judge.importers.polygon.testset import Test
from judge.model.diagnostic import InputError, quoted
from judge.model.generator_line import GeneratorLine
from judge.model.problem import Group

_FULL_PACKAGE = "Download a full package from Polygon, which holds the generated tests."


class Cases:
    """Collects the cases' files. A generated test gets the name that `judge generate` gives it."""

    def __init__(self, package: Package, sources: Sources, tests: Sequence[Test]) -> None:
        self._package, self._sources = package, sources
        self._outputs = Counter(test.command for test in tests if _part(test))
        """How many tests come from each command that writes files."""
        self.files: dict[str, Path] = {}
        """The inputs and answers, by their paths below `testcases/<id>/`."""

    def add(self, held: TestGroup) -> Group:
        """Add a group's tests, and return the group with its generators' lines."""
        lines: list[GeneratorLine] = []
        for tests in _by_run(held.tests):
            names = [f"{test.number:02}" for test in tests]
            if line := self._line(tests):
                lines.append(line)
                run = name_of(GeneratorRun(held.group.name, len(lines), line, line.arguments))
                parts = (_part(test).removesuffix(".in") for test in tests)
                names = [f"{run}-{part}" if part else run for part in parts]
            for name, test in zip(names, tests, strict=True):
                for suffix, path in ((".in", test.given), (".ans", test.answer)):
                    if path:
                        self.files[f"{held.group.name}/{name}{suffix}"] = path
        return replace(held.group, generate=tuple(lines))

    def _line(self, tests: Sequence[Test]) -> GeneratorLine | None:
        """Return the line that makes these tests. Without one, their files must be there."""
        if not tests[0].command:
            return None
        try:
            return self._parsed(tests)
        except InputError as error:
            if all(test.given for test in tests):
                self._package.note_loss("a test is kept without its generator", error)
                return None
            message = f"test {tests[0].number} cannot be generated: {error.message}"
            raise UnsupportedError(message, error.location, _FULL_PACKAGE) from None

    def _parsed(self, tests: Sequence[Test]) -> GeneratorLine:
        command, element = tests[0].command, tests[0].element
        words = shlex.shlex(command, posix=True)
        # The command is for Windows, where only double quotes are special.
        words.whitespace_split, words.commenters, words.escape, words.quotes = True, "", "", '"'
        try:
            name, *arguments = words
        except ValueError:
            raise element.error(f"a quote is not closed in {quoted(command)}") from None
        if parts := list(filter(None, map(_part, tests))):
            if len(parts) < self._outputs[command]:
                raise element.error(f"the files that {name} writes are for several groups")
            if len(set(parts)) < len(parts) or not all(map(_is_taken_as_input, parts)):
                raise element.error(f"{name} must write files named by a number, or ending in .in")
        line = GeneratorLine(self._sources.generator(name, element), tuple(arguments))
        if line.runs != 1 or list(line.expanded()) != [line.arguments]:
            raise element.error(f"the judge would expand the braces in {quoted(command)}")
        return line


def _by_run(tests: Sequence[Test]) -> list[list[Test]]:
    """Put together the tests that one run of a generator writes as files."""
    runs: dict[str | Test, list[Test]] = {}
    for test in tests:
        runs.setdefault(test.command if _part(test) else test, []).append(test)
    return list(runs.values())


def _part(test: Test) -> str:
    """Return the file to which a test's generator writes it, or "" for standard output."""
    return test.element.get("from-file") if test.command else ""


def _is_taken_as_input(name: str) -> bool:
    return name.isdecimal() or (name.endswith(".in") and "/" not in name)
