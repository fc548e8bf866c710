"""Run a Kattis package's submissions in the sandbox, to find its time limit and verdicts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.engine.batch import Batch
from judge.engine.pool import WorkerPool
from judge.importers.kattis.metadata import Metadata
from judge.importers.kattis.package import Package
from judge.importers.kattis.submissions import Submission
from judge.model.limits import Limits, format_seconds
from judge.model.problem import ProblemSpec
from judge.model.result import Result
from judge.model.suite import Case
from judge.model.verdict import FAILURES, Expectation, Verdict
from judge.workspace.spec.limits import MAX_SECONDS

_TRIAL_SECONDS = 30.0
# The format has no verdict for too much memory or output: a contest calls that a run-time error,
# or lets the program go on until its time is up.
_REFILED = {
    Expectation.RUN_TIME_ERROR: {Verdict.MLE: "memory_limit_exceeded", Verdict.OLE: "rejected"},
    Expectation.TIME_LIMIT_EXCEEDED: {Verdict.MLE: "rejected", Verdict.OLE: "rejected"},
}


@dataclass(frozen=True, slots=True)
class Measured:
    """The time limit to use, and the submissions, refiled by how they really failed."""

    time_limit: float
    remark: str
    """How the time limit was derived, or "" if the package stated it."""
    submissions: tuple[Submission, ...]


def try_out(
    package: Package,
    metadata: Metadata,
    problem: ProblemSpec,
    cases: tuple[Case, ...],
    submissions: Sequence[Submission],
    sandbox: str,
) -> Measured:
    """Derive a missing time limit, and refile submissions that hit a memory or output limit."""
    timed = [sub for sub in submissions if _sets_limit(sub, metadata)]
    failing = [sub for sub in submissions if sub.claim.expectation in _REFILED]
    with WorkerPool.local(sandbox=sandbox, denied_paths=(package.root, Path.cwd())) as pool:
        # Importing is not consent to run untrusted code, so it runs only in a full sandbox.
        is_confined = not pool.describe().missing_layers

        def run(chosen: Sequence[Submission], seconds: float) -> dict[str, list[Result]]:
            limited = replace(problem, limits=replace(problem.limits, time=seconds))
            return _run(pool, limited, cases, chosen if is_confined else ())

        results = run(timed, _TRIAL_SECONDS)
        times = [_slowest(package, sub, results.get(sub.name, [])) for sub in timed]
        limit, remark = _time_limit(package, metadata, times, is_confined)
        results |= run([sub for sub in failing if sub not in timed], limit)
    if failing and not is_confined:
        message = "this system cannot confine, so its failing submissions were not tried"
        package.note("", message, "One that passes the memory or output limit will be unexpected.")
    placed = tuple(_refiled(package, sub, results.get(sub.name, [])) for sub in submissions)
    return Measured(limit, remark, placed)


def _time_limit(
    package: Package, metadata: Metadata, times: Sequence[float | None], is_confined: bool
) -> tuple[float, str]:
    """Return the time limit, and how it was derived ("" if the package stated it)."""
    if metadata.time_limit:
        return metadata.time_limit, ""
    if measured := [seconds for seconds in times if seconds is not None]:
        limit = derive_limit(max(measured), metadata.time_multiplier, metadata.time_resolution)
        remark = f"{metadata.time_multiplier:g} x the slowest run that must fit in it"
        return limit, f"{remark}, rounded up"
    cause = "nothing was learnt from" if is_confined else "this system cannot confine"
    default = f"so it is the default, {format_seconds(Limits().time)}"
    message = f"there is no time limit, and {cause} the accepted submissions, {default}"
    if_trusted = ", or if you trust the package, import it with --sandbox off"
    help = f"Set limits.time in the problem's spec{'' if is_confined else if_trusted}."
    package.note("", message, help)
    return Limits().time, "the judge's default"


def derive_limit(slowest: float, multiplier: float, resolution: float) -> float:
    """Return `slowest * multiplier`, rounded up to a multiple of `resolution`."""
    steps = max(1, math.ceil(round(slowest * multiplier / resolution, 9)))
    return min(round(steps * resolution, 9), MAX_SECONDS)


def _sets_limit(submission: Submission, metadata: Metadata) -> bool:
    counts = submission.claim.expectation is Expectation.ACCEPTED or not metadata.is_legacy
    return not metadata.time_limit and submission.claim.is_in_time and counts


def _run(
    pool: WorkerPool,
    problem: ProblemSpec,
    cases: tuple[Case, ...],
    submissions: Sequence[Submission],
) -> dict[str, list[Result]]:
    """Run each submission until its first failure. Only multi-pass answers are checked."""
    work = [
        Batch(problem, submission.as_solution(problem.id), cases, FAILURES)
        for submission in submissions
    ]
    table = pool.capture(work) if problem.passes == 1 else pool.run(work)
    return {batch.solution.name: results for batch, results in zip(work, table, strict=True)}


def _slowest(package: Package, submission: Submission, results: list[Result]) -> float | None:
    """Return a submission's longest CPU time in seconds, or None if it failed unexpectedly."""
    stop = _first_failure(results)
    may_fail = submission.claim.expectation is not Expectation.ACCEPTED
    if stop and not (may_fail and stop.verdict in FAILURES - {Verdict.TLE, Verdict.CE}):
        message = f"not used for the time limit: {stop.verdict} on {stop.case}: {stop.message}"
        package.note(submission.path, message)
        return None
    return max((run.cpu_ms / 1000 for run in results if run.cpu_ms is not None), default=None)


def _refiled(package: Package, submission: Submission, results: list[Result]) -> Submission:
    stop, folders = _first_failure(results), _REFILED.get(submission.claim.expectation, {})
    if not stop or stop.verdict not in folders:
        return submission
    name = f"{folders[stop.verdict]}/{submission.name}"
    package.note(submission.path, f"it gets {stop.verdict} here, so it is imported as {name}")
    return replace(submission, name=name)


def _first_failure(results: list[Result]) -> Result | None:
    return next((result for result in results if result.verdict is not Verdict.AC), None)
