"""Find the cases of a problem that has `tests`, by having pytest collect its files.

No solution takes part, so none can change which tests there are.
"""

import json
import posixpath
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatchcase
from math import fsum
from pathlib import Path
from typing import Any

from judge.files.cache import Cache, key_of, own_digest
from judge.files.reading import read_data_file, read_source
from judge.languages.python.language import LANGUAGE
from judge.languages.python.testing.launching import tests_program
from judge.model.diagnostic import Diagnostics, InputError, JudgeError, Location, quoted
from judge.model.kinds import Process, Test, Tests
from judge.model.limits import IMPLIED_DISK
from judge.model.problem import Aggregate, Comparison, Group, ProblemSpec
from judge.model.source import SourceFile
from judge.model.suite import Case
from judge.sandbox.confinement import confinement_for
from judge.sandbox.program import Job, StartFailure
from judge.sandbox.runner import Sandbox
from judge.workspace.discovery.tree import Entry, Tree
from judge.workspace.kinds.tests import is_module_name
from judge.workspace.spec.read import Spec

_PATTERNS = ("test_*.py", "*_test.py")
_VISIBILITIES = ("", "visible", "hidden", "after_due_date", "after_published")
_IDLE_KEYS = ("answers", "compare", "constraints")


def group_of(path: str) -> str | None:
    """Return the group whose tests a file holds, or None if it is not a test file."""
    is_test_file = any(fnmatchcase(posixpath.basename(path), glob) for glob in _PATTERNS)
    return path.removesuffix(".py") if is_test_file else None


def read_test_files(tree: Tree, folder: Entry, diagnostics: Diagnostics) -> list[SourceFile]:
    """Read the test files in `testcases/<id>/`, and all that lies beside them."""
    files = []
    for entry in tree.walk(folder):
        with diagnostics.reading(entry.path):
            read = read_source if entry.name.endswith(".py") else read_data_file
            files.append(read(entry.usable_path(), entry.below(folder)))
    return files


def with_tests(
    spec: Spec,
    files: Sequence[SourceFile],
    folder: str,
    denied_paths: Iterable[Path],
    diagnostics: Diagnostics,
) -> tuple[ProblemSpec, tuple[Case, ...]]:
    """Return the problem with its files, and its cases. `folder` starts the paths in messages."""
    problem = _completed(spec, files, diagnostics)
    cases: list[Case] = []
    fingerprint = key_of(own_digest(), LANGUAGE.fingerprint(), problem.kind)
    listings = []
    with Sandbox(confinement_for("auto", denied_paths)) as sandbox:
        for file in files:
            if (group := group_of(file.name)) is None:
                continue
            with diagnostics.reading(folder + file.name, problem.hides(group)) as in_file:
                listing = _collect(sandbox, problem, file.name, folder, fingerprint)
                cases += _cases(problem, group, file.name, folder, listing["tests"])
                listings.append(listing)
                if not listing["tests"]:
                    in_file.warn(folder + file.name, "not used: it holds no test that can fail")
    _refuse_to_share_hidden(spec, cases, diagnostics)
    assert isinstance(problem.kind, Tests)
    kind = _with_findings(problem.kind, listings, folder)
    return _with_weights(replace(problem, kind=kind), cases), tuple(cases)


def _completed(spec: Spec, files: Sequence[SourceFile], diagnostics: Diagnostics) -> ProblemSpec:
    """Give the problem its files, its default module and a working folder."""
    problem = spec.problem
    assert isinstance(problem.kind, Tests)
    if not is_module_name(module := problem.kind.module or problem.id):
        message = f"the tests cannot import a module named {quoted(module)}"
        diagnostics.error(problem.path, message, "set 'module' under 'tests'", spec.lines["tests"])
    for key in filter(spec.lines.get, _IDLE_KEYS):
        message = f"'{key}' has no effect, because the tests decide"
        diagnostics.warn(problem.path, message, "remove it", spec.lines[key])
    kind = replace(problem.kind, module=module, files=tuple(files))
    limits = replace(problem.limits, disk=problem.limits.disk or IMPLIED_DISK)
    return replace(problem, kind=kind, limits=limits)


def _collect(
    sandbox: Sandbox, problem: ProblemSpec, path: str, folder: str, fingerprint: str
) -> Any:
    """Return what `testing.plugin.Lister` reports of a file. It is cached by `fingerprint`."""
    kind = problem.kind
    assert isinstance(kind, Tests)
    key = key_of(fingerprint, path)
    with suppress(OSError):
        if (kept := Cache().value(key, key)) is not None:
            return kept
    limits = replace(problem.program_limits, disk=problem.limits.disk)
    (ending,) = sandbox.run(tests_program(kind, path), limits, [Job()])
    if isinstance(ending, StartFailure):
        raise JudgeError(f"pytest could not be run: {ending.reason}")
    if ending.status or ending.stop or not ending.answer:
        help = "its top-level code must end, within 'program_limits', and must not exit"
        raise InputError("the tests cannot be collected: their process ended", help=help)
    listing = json.loads(ending.answer)
    if "error" in listing:
        name, text, where, line = listing["error"]
        place = Location(folder + (where or path), line)
        raise InputError(f"the tests cannot be collected: {name}", place, "", f": {text}")
    with suppress(OSError):
        Cache().keep_value(key, key, listing)
    return listing


def _with_findings(kind: Tests, listings: Sequence[Any], folder: str) -> Tests:
    """Add what collecting the files has found, beside their tests."""
    codes = {name: code for listing in listings for name, code in listing["rewritten"].items()}
    imports = {
        module: Location(folder + path, line)
        for listing in listings
        for module, (path, line) in listing["other_modules"].items()
    }
    return replace(
        kind,
        rewritten=tuple(SourceFile(name, bytes.fromhex(code)) for name, code in codes.items()),
        preload=tuple(sorted({name for listing in listings for name in listing["preload"]})),
        other_modules=tuple(imports.items()),
    )


def _cases(
    problem: ProblemSpec, group: str, path: str, folder: str, entries: list[Any]
) -> Iterator[Case]:
    for entry in entries:
        (function, number), name, line = entry["key"], entry["name"], entry["line"]
        weight, visibility = entry["weight"], entry["visibility"]
        if visibility not in _VISIBILITIES:
            help = f"choose from {', '.join(_VISIBILITIES[1:])}"
            raise InputError(f"there is no visibility {quoted(str(visibility))}", line, help)
        if weight is not None and not (type(weight) in (int, float) and 0 <= weight < 1e9):
            raise InputError("a test's weight must be a number from 0", line)
        hidden = problem.hides(group) or visibility not in ("", "visible") or entry["hides_errors"]
        if hidden and "[" in name:  # Its parameters are values.
            name = f"{name.partition('[')[0]}[{number}]"
        test, location = (
            Test(path, (function, number), entry["source"]),
            Location(folder + path, line),
        )
        case = Case(group, name, test, None, Comparison(), hidden=hidden, location=location)
        yield replace(case, weight=weight, visibility=visibility)


def _refuse_to_share_hidden(spec: Spec, cases: Sequence[Case], diagnostics: Diagnostics) -> None:
    kind = spec.problem.kind
    assert isinstance(kind, Tests)
    if kind.process is Process.SHARED and (case := next((c for c in cases if c.hidden), None)):
        message = f"{case.id} is hidden, but a solution in the tests' process could read it"
        help = "remove 'process: shared', or hide no test"
        diagnostics.error(spec.problem.path, message, help, spec.lines["tests"])


def _with_weights(problem: ProblemSpec, cases: Sequence[Case]) -> ProblemSpec:
    """Give each file with weights their sum as its points, unless the spec scores it itself."""
    groups = {group.name: group for group in problem.groups}
    for name in dict.fromkeys(case.group for case in cases if case.weight is not None):
        total = fsum(case.weight or 0 for case in cases if case.group == name)
        if not (group := groups.get(name, Group(name))).is_scoring:
            groups[name] = replace(group, points=total, aggregate=Aggregate.SUM)
    return replace(problem, groups=tuple(groups.values()))
