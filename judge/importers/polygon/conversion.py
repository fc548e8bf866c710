"""Convert one Polygon package into a bundle of workspace files. Nothing in it is run."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.importers.bundle import Bundle, spec_path
from judge.importers.packages.package import Package, UnsupportedError, identifier
from judge.importers.packages.unused import note_unused_files
from judge.importers.polygon.cases import Cases
from judge.importers.polygon.descriptor import Element, note, read_descriptor
from judge.importers.polygon.groups import TestGroup, read_groups
from judge.importers.polygon.sources import Sources
from judge.importers.polygon.statement import read_statement, read_title
from judge.importers.polygon.testset import Test, main_testset, read_tests
from judge.languages.catalogue import Catalogue
from judge.model.diagnostic import InputError, quoted
from judge.model.kinds import FileIo, Interactive, Stdio
from judge.model.limits import MB, Limits, room_for_answer
from judge.model.problem import Comparison, Group, ProblemSpec, ProgramProtocol
from judge.model.settings import LanguageSettings
from judge.model.source import Source
from judge.model.text import count
from judge.workspace.spec.limits import MAX_BYTES, MAX_SECONDS
from judge.workspace.spec.write import spec_text

_UNUSED_HELP = (
    "Only one statement is imported, without its images."
    " Binaries, scripts, stresses and the programs' own tests are never imported."
)
_FILE_NAME = re.compile(r"\w[\w.-]*")
_ASKS_FOR_GROUP = re.compile(rb"\bchecker\s*\.\s*(?:group|testset)\b")


def to_bundle(package: Package, catalogue: Catalogue) -> Bundle:
    """Convert a package. Raise InputError if it is invalid or needs an unsupported feature."""
    root = read_descriptor(package)
    package.id = identifier(root.get("short-name"), default=package.id)
    judging = root.required("judging")
    testset = main_testset(package, judging)
    tests = list(read_tests(package, testset))
    gives_percent = judging.is_set("treat-points-from-checker-as-percent")
    groups = read_groups(package, testset, tests, gives_percent)
    sources = Sources(package, root, catalogue)
    checker, validator = _decider(root, "checker", sources), _validator(package, root, sources)
    cases = Cases(package, sources, tests)
    kind = _kind(package, judging, _decider(root, "interactor", sources))
    shared = _testset_args(testset, validator)
    stated = [cases.add(held) for held in groups]
    if validator:
        stated = [_with_validator_args(*pair, shared) for pair in zip(stated, groups, strict=True)]
    sources.add_resources()
    problem = ProblemSpec(
        package.id,
        kind,
        title=read_title(root),
        source=root.get("url"),
        statement=read_statement(package, root),
        limits=_limits(testset, tests),
        compare=Comparison(checker=checker),
        groups=tuple(group for group in stated if group != Group(group.name)),
        settings=LanguageSettings(builds=tuple(sources.graders())),
        protocol=ProgramProtocol.TESTLIB,
        full_score=100 if gives_percent else None,
        validator=validator,
        validator_args=shared,
    )
    solutions = sources.solutions()
    compare = _comparisons(problem.compare, testset, groups)
    spec = spec_text(problem, solutions.reference, compare, limits_comment="")
    package.require_bounded(cases.files.values(), "")
    files: dict[str, bytes | Path] = {
        spec_path(package.id): spec.encode(),
        **{f"problems/{name}": data for name, data in sources.files.items()},
        **{f"testcases/{package.id}/{name}": path for name, path in cases.files.items()},
        **{f"solutions/{package.id}/{name}": data for name, data in solutions.files.items()},
    }
    _note_missing(package, tests, solutions.reference)
    package.used.update(copy.get("path") for copy in root.all("assets/checker/copy"))
    note_unused_files(package, _UNUSED_HELP)
    fills = (f"testcases/{package.id}", *package.verdict_folders)
    return Bundle(package.id, package.place(), files, package.notes, fills)


def _decider(root: Element, role: str, sources: Sources) -> Source | None:
    """Return the checker or the interactor. Verdicts depend on it, so it is never left out."""
    if (element := root.first(f"assets/{role}")) is None:
        return None
    if element.get("type") not in ("", "testlib"):
        message = f"a {role} of the type {quoted(element.get('type'))} is not supported"
        raise UnsupportedError(message, element.place)
    try:
        return sources.program(element.required("source"))
    except InputError as error:
        message = f"the {role} cannot be run: {error.message}"
        raise type(error)(message, error.location, error.help) from None


def _validator(package: Package, root: Element, sources: Sources) -> Source | None:
    """Return the first validator that can be run, and warn that the others are left out."""
    first = None
    listed = root.all("assets/validators/validator/source")
    for source in (*listed, *root.all("assets/validator/source")):
        try:
            if first:
                raise source.error(f"a problem has only one, which is {first.main.name}")
            first = sources.program(source)
        except InputError as error:
            package.note_loss("a validator is left out", error, error.help)
    return first


def _kind(package: Package, judging: Element, interactor: Source | None) -> Stdio:
    if judging.get("run-count") not in ("", "1"):
        message = "problems that run a solution more than once are not supported"
        raise UnsupportedError(message, judging.place)
    stated = judging.get("input-file"), judging.get("output-file")
    given, output = ("" if name in ("stdin", "stdout") else name for name in stated)
    if interactor:
        if given or output:
            note(package, judging, "ignored: the named files, since the problem is interactive")
        return Interactive(interactor)
    for name in filter(None, (given, output)):
        if not _FILE_NAME.fullmatch(name):
            raise judging.error(f"{quoted(name)} cannot name the input file or the output file")
    if given and given == output:
        raise judging.error(f"the input file and the output file are both {quoted(given)}")
    return FileIo(given, output) if given or output else Stdio()


def _limits(testset: Element, tests: Sequence[Test]) -> Limits:
    milliseconds = testset.required("time-limit").number(1, 1000 * MAX_SECONDS)
    memory = testset.required("memory-limit").number(MB, MAX_BYTES)
    largest = max((test.answer.stat().st_size for test in tests if test.answer), default=0)
    # Polygon states no output limit.
    output = max(64 * MB, room_for_answer(largest))
    return Limits(milliseconds / 1000, math.ceil(memory / MB) * MB, output)


def _testset_args(testset: Element, program: Source | None) -> tuple[str, ...]:
    is_asked = program and b"testset" in program.main.data
    return ("--testset", testset.get("name") or "tests") if is_asked else ()


def _with_validator_args(group: Group, held: TestGroup, shared: tuple[str, ...]) -> Group:
    """Return a group with `--group` and its Polygon name for the validator, if it was renamed."""
    if held.original in ("", group.name):
        return group
    return replace(group, validator_args=(*shared, "--group", held.original))


def _comparisons(
    compare: Comparison, testset: Element, groups: Sequence[TestGroup]
) -> dict[str, Comparison]:
    """Return each group's comparison, if the checker asks for the group or the testset."""
    if not (compare.checker and _ASKS_FOR_GROUP.search(compare.checker.main.data)):
        return {}
    common = "--testset", testset.get("name") or "tests"
    return {
        held.group.name: replace(
            compare, checker_args=(*common, "--group", held.original) if held.original else common
        )
        for held in groups
    }


def _note_missing(package: Package, tests: Sequence[Test], reference: str | None) -> None:
    """Warn of the inputs and answers that the package lacks, and say how to make them."""
    # A test with no input has no answer either.
    if not (unanswered := [test for test in tests if not test.answer]):
        return
    missing = {"input": sum(not test.given for test in tests), "answer": len(unanswered)}
    counts = " and ".join(count(number, noun) for noun, number in missing.items() if number)
    command = f"`judge generate {package.id}`"
    help = (
        f"Run {command} to make them. The answers come from the reference, {reference}."
        if reference
        else f"Add a solution that gives the answers as the spec's reference, and run {command}."
    )
    package.note("", f"it lacks {counts}, starting with test {unanswered[0].number}", help)
