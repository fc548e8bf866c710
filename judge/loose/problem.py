"""Make the suite on which a loose file is judged."""

import os
import re
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from judge.languages.catalogue import SUFFIXES, language_of
from judge.languages.habits import named_files
from judge.loose.case_files import read_samples
from judge.loose.neighbours import read_code, read_with_neighbours
from judge.loose.samples import Samples
from judge.loose.search import cases_beside
from judge.model.diagnostic import InputError, Location
from judge.model.kinds import FileIo, Stdio
from judge.model.limits import Limits
from judge.model.problem import Comparison, ProblemSpec, ProgramProtocol
from judge.model.result import Result
from judge.model.source import Source
from judge.model.suite import Case, Solution, Suite, with_implied_disk
from judge.model.verdict import Expectation, StatedExpectation


@dataclass(frozen=True, slots=True)
class Rules:
    """What the command line says about a loose file's problem. It wins over the cases' files."""

    tolerance: float | None = None
    time_limit: float | None = None
    checker: Path | None = None
    io: FileIo | None = None


@dataclass(frozen=True, slots=True)
class LooseProblem:
    """A loose file as the only solution of a suite."""

    file: Path
    suite: Suite
    places: tuple[Path, ...]
    """The folders and files that the cases were taken from."""

    @property
    def case_files(self) -> list[Path]:
        parts = (part for case in self.suite.cases for part in (case.input, case.expected))
        return [part for part in parts if isinstance(part, Path)]

    @property
    def source_files(self) -> list[Path]:
        source = self.suite.solutions[0].source
        top = Path(os.path.abspath(self.file)).parents[source.entry.count("/")]
        return [top / file.name for file in source.own_files]

    @property
    def lasting_paths(self) -> list[Path]:
        """The paths that a run reads, except a zip's unpacked cases, which go when it ends."""
        has_zip = any(place.suffix.lower() == ".zip" for place in self.places)
        return [*self.source_files, *self.places, *([] if has_zip else self.case_files)]

    def file_of(self, result: Result) -> str:
        """Return the path of the file that `result.line` refers to."""
        source = self.suite.solutions[0].source
        names = (source.main.name, *(source.full_name(file.name) for file in source.companions))
        paths = dict(zip(names, self.source_files, strict=True))
        is_main = result.file in ("", source.main.name)
        return str(self.file) if is_main else os.path.relpath(paths[result.file])

    @property
    def denied_paths(self) -> tuple[Path, ...]:
        """The folders that hold the file and its cases, none of which the solution may read."""
        paths = (path.resolve() for path in (self.file, *self.places, *self.case_files))
        return tuple(sorted({path if path.is_dir() else path.parent for path in paths}))


def load_loose(
    file: Path, paths: Sequence[Path], rules: Rules, cleanup: ExitStack, needs_cases: bool = True
) -> LooseProblem:
    """Read a file with the cases at `paths`, or else those beside it. Raise InputError if bad."""
    _require_program(file)
    names = named_files(read_code(file))
    try:
        found = [read_samples(path, cleanup) for path in paths]
        if needs_cases and not found:
            other_names = [Path(names.input).stem] if names and names.input else []
            found = [cases_beside(file, other_names, cleanup)]
    except OSError as error:
        place = Location(str(error.filename or file))
        raise InputError(f"it cannot be read: {error.strerror}", place) from None
    if any(samples.is_test_file for samples in found):
        suite = _suite_of_tests(file, found, rules)
    else:
        guessed_io = FileIo(*names, is_optional=True) if names else None
        suite = _suite_of_samples(file, found, rules, guessed_io)
    if rules.time_limit:
        limits = replace(suite.problem.limits, time=rules.time_limit)
        suite = replace(suite, problem=replace(suite.problem, limits=limits))
    if needs_cases and not suite.cases:
        raise InputError("it holds no cases", Location(str(found[0].path)))
    return LooseProblem(file, suite, tuple(dict.fromkeys(samples.path for samples in found)))


def _require_program(file: Path) -> None:
    if os.path.isdir(file):
        raise InputError("it is a folder; name its main file", Location(str(file)))
    if not os.path.isfile(file):
        raise InputError("there is no such file", Location(str(file)))
    if not language_of(file.name):
        help = f"programs end in {', '.join(SUFFIXES)}"
        raise InputError("its suffix is of no known language", Location(str(file)), help)


def _solution(file: Path, withheld: Collection[Path]) -> Solution:
    return Solution(
        re.sub(r"[^\w.+-]", "_", file.stem),
        str(language_of(file.name)),
        read_with_neighbours(file, withheld),
        stated=StatedExpectation(Expectation.ACCEPTED),  # Whatever its folder is called.
        loose_path=str(file),
    )


def _suite_of_samples(
    file: Path, found: Sequence[Samples], rules: Rules, guessed_io: FileIo | None
) -> Suite:
    stated_io = next((samples.io for samples in found if samples.io), None)
    limits = next((samples.limits for samples in found if samples.limits), Limits())
    if rules.checker:
        _require_program(rules.checker)
    checker = read_with_neighbours(rules.checker) if rules.checker else None
    solution = _solution(file, withheld=[rules.checker] if rules.checker else [])
    is_testlib = checker and checker.includes_testlib
    problem = ProblemSpec(
        solution.problem,
        rules.io or stated_io or guessed_io or Stdio(),
        limits=limits,
        compare=_with_rules(Comparison(), rules, checker),
        protocol=ProgramProtocol.TESTLIB if is_testlib else ProgramProtocol.KATTIS,
    )
    cases: dict[str, Case] = {}
    for case in (case for samples in found for case in samples.cases):
        name, copies = case.name, 1
        while case.id in cases:  # Two folders or files of the same name were given.
            copies += 1
            case = replace(case, name=f"{name} ({copies})")
        cases[case.id] = replace(case, compare=_with_rules(case.compare, rules, checker))
    return Suite(with_implied_disk(problem, cases.values()), tuple(cases.values()), (solution,))


def _with_rules(compare: Comparison, rules: Rules, checker: Source | None) -> Comparison:
    if rules.tolerance is not None:
        # Samples often write a real number such as 2.0 as `2`.
        compare = replace(compare, tolerance=rules.tolerance, tolerate_integers=True)
    return replace(compare, checker=checker)


def _suite_of_tests(file: Path, found: Sequence[Samples], rules: Rules) -> Suite:
    """Make a suite of pytest files, which import the solution by its own name."""
    from judge.workspace.from_data import read_suite

    if language_of(file.name) != "python" or not all(samples.is_test_file for samples in found):
        raise InputError("test files take a Python solution, and no cases of another form")
    if rules.tolerance is not None or rules.checker or rules.io:
        raise InputError("--tolerance, --checker and --io have no effect, as the tests decide")
    if not file.stem.isidentifier():
        raise InputError("tests cannot import a file of this name", Location(str(file)))
    paths = [samples.path for samples in found]
    files = {path.name if _is_test(path) else f"test_{path.name}": path for path in paths}
    if len(files) < len(set(paths)):
        raise InputError("two of the test files have the same name", help="run them one at a time")
    if (conftest := paths[0].with_name("conftest.py")).is_file():
        files[conftest.name] = conftest
    texts = {name: read_code(path).text for name, path in files.items()}
    solution = _solution(file, withheld=files.values())
    suite, _ = read_suite(solution.problem, {"tests": {"module": file.stem}}, texts, None, {})
    return replace(suite, solutions=(solution,))


def _is_test(path: Path) -> bool:
    return path.name.startswith("test_") or path.stem.endswith("_test")
