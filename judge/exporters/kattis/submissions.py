"""Write a problem's solutions as a package's submissions, and its graders as included code."""

import posixpath
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from judge.engine.batch import Batch
from judge.engine.pool import WorkerPool
from judge.exporters.kattis.data import yaml_file
from judge.exporters.kattis.groups import TestGroup
from judge.exporters.kattis.names import file_name
from judge.exporters.kattis.sources import placed, program_files
from judge.languages.catalogue import LINKS_ANY_FILE
from judge.model.diagnostic import InputError, JudgeError, Location
from judge.model.problem import ProblemSpec
from judge.model.suite import Case, Solution, Suite
from judge.model.verdict import FAILURES, Expectation, Verdict, names_a_verdict
from judge.workspace.discovery.includes import included

_FOLDERS = {
    Verdict.WA: "wrong_answer",
    Verdict.TLE: "time_limit_exceeded",
    Verdict.RE: "run_time_error",
    Verdict.MLE: "run_time_error",
}
_REQUIRED = {
    Expectation.WRONG_ANSWER: "WA",
    Expectation.TIME_LIMIT_EXCEEDED: "TLE",
    Expectation.RUN_TIME_ERROR: "RTE",
    Expectation.MEMORY_LIMIT_EXCEEDED: "RTE",
}


def submission_files(
    suite: Suite, data: TestGroup, pool: WorkerPool, warn: Callable[[str], None]
) -> dict[str, bytes]:
    """Return the files of `submissions/`, and warn of each solution that has no place there."""
    files: dict[str, bytes] = {}
    settings: dict[str, dict[str, object]] = {}
    for solution, folder in _filed(suite, data, pool, warn):
        try:
            program = program_files(solution.source)
        except InputError as error:
            warn(f"left out: {solution.path}: {error.message}")
            continue
        top, _, rest = solution.name.partition("/")
        stem, suffix = posixpath.splitext(
            file_name(rest if rest and names_a_verdict(top) else solution.name)
        )
        # A Java file is named for its class, so only a folder can have the solution's name.
        is_folder = len(program) > 1 or solution.language == "java" or bool(solution.source.folder)
        suffix = suffix.replace(".", "-") if is_folder else suffix
        names = (f"{folder}/{stem}{f'-{copy}' if copy > 1 else ''}{suffix}" for copy in count(1))
        name = next(name for name in names if name not in settings)
        path = f"submissions/{name}"
        files |= placed(path, program) if is_folder else {path: solution.source.main.data}
        settings[name] = _settings(solution, folder)
    if not any(name.startswith("accepted/") for name in settings):
        help = "add one that gets the full score"
        raise suite.problem.error("a Kattis package needs an accepted solution", help)
    if stated := {name: keys for name, keys in settings.items() if keys}:
        files["submissions/submissions.yaml"] = yaml_file(stated)
    return files


def _filed(
    suite: Suite, data: TestGroup, pool: WorkerPool, warn: Callable[[str], None]
) -> Iterator[tuple[Solution, str]]:
    """Yield each solution with the folder for the verdict that the package will give it."""
    failing = []
    for solution in suite.solutions:
        score = solution.expected_score
        may_fail = solution.expectation is Expectation.ANY_VERDICT
        if solution.expectation is Expectation.ACCEPTED and not (score and data.max_points):
            yield solution, "accepted"
        elif may_fail and not (score and data.max_points):
            warn(f"left out: {solution.path}: the format has no folder for any verdict")
        elif data.max_points:
            is_full = score and score.low >= data.max_points
            yield solution, "accepted" if is_full else "partially_accepted"
        else:
            failing.append(solution)
    cases = tuple({case.id: case for case in data.walk()}.values())
    for solution, verdict in zip(
        failing, _first_failures(suite, failing, cases, pool), strict=True
    ):
        if verdict in _FOLDERS:
            yield solution, _FOLDERS[verdict]
        else:
            cause = f"it should fail with WA, TLE or RE, and gets {verdict} on the exported inputs"
            warn(f"left out: {solution.path}: {cause}")


def _first_failures(
    suite: Suite, solutions: Sequence[Solution], cases: tuple[Case, ...], pool: WorkerPool
) -> Iterator[Verdict]:
    """Run each solution in the package's order, in which its first failure is its verdict."""
    batches = [Batch(suite.problem, solution, cases, FAILURES) for solution in solutions]
    for results in pool.run(batches):
        first = next((result for result in results if result.verdict is not Verdict.AC), results[0])
        if first.verdict is Verdict.JE:
            raise JudgeError(first.message, Location(suite.problem.path))
        yield first.verdict


def _settings(solution: Solution, folder: str) -> dict[str, object]:
    """Return what `submissions.yaml`, a file of the later formats, adds to a solution's folder."""
    settings: dict[str, object] = {}
    if solution.is_reference:
        settings["model_solution"] = True
    if folder == "partially_accepted" and solution.expectation in _REQUIRED:
        settings["required"] = [_REQUIRED[solution.expectation]]
    if score := solution.expected_score:
        settings["score"] = score.low if score.low == score.high else [score.low, score.high]
    return settings


def included_files(problem: ProblemSpec, warn: Callable[[str], None]) -> dict[str, bytes]:
    """Return the files of `include/`. Raise InputError if a grader would not work there."""
    files: dict[str, bytes] = {}
    for build in problem.settings.builds:
        own = {file.name: file.data for folder in build.include for file in folder.files}
        own |= {posixpath.basename(file.name): file.data for file in build.grader}
        wanted = (name for file in build.grader for name in included(file.data))
        names_solution = any(name.startswith(f"{build.module}.c") for name in wanted)
        if build.grader and (build.language not in LINKS_ANY_FILE or names_solution):
            raise problem.error(
                f"a Kattis package cannot hold the grader for {build.language}",
                "it finds a solution by its file's name, which a contestant chooses",
            )
        if build.include and build.language in ("c", "cpp"):
            warn(f'in the package, {build.language} finds included files only by #include "name"')
        files |= placed(f"include/{build.language}", own)
    return files
