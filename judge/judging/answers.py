"""Before a run, get the reference's answers for the cases that state none."""

from collections.abc import Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack
from dataclasses import replace

from judge.engine.answers.background import computing
from judge.engine.answers.reference import ReferenceAnswers
from judge.engine.pool import WorkerPool
from judge.engine.work_queue import HEARTBEAT_SECONDS
from judge.judging.options import Options
from judge.model.diagnostic import Diagnostics, Tell
from judge.model.suite import Case, Suite
from judge.report.console.terminal import Progress
from judge.workspace.load import Workspace

_WORDS = ("Computing", "Computed", "reference answer")


def with_reference_answers(
    workspace: Workspace, options: Options, pool: WorkerPool, tell: Tell, shows_progress: bool
) -> Workspace:
    """A problem whose reference fails is left out, with an error that is told at once."""
    wanted = {
        suite.problem.id: ReferenceAnswers(pool, part)
        for suite in workspace.suites
        if suite.lacks_answers and (part := _wanted(suite, options)).lacks_answers
    }
    if not wanted:
        return workspace
    computed = dict(zip(wanted, _compute(list(wanted.values()), pool, shows_progress), strict=True))
    suites, failures = [], Diagnostics()
    for suite in workspace.suites:
        with failures:
            if future := computed.get(suite.problem.id):
                answered = {case.id: case for case in future.result()}
                suite = replace(suite, cases=tuple(answered.get(it.id, it) for it in suite.cases))
            suites.append(suite)
    tell(failures)
    return replace(workspace, suites=tuple(suites), diagnostics=(*workspace.diagnostics, *failures))


def _wanted(suite: Suite, options: Options) -> Suite:
    """Hidden cases have one fingerprint between them, so a run needs all of them or none."""
    needs_hidden = any(case.hidden and options.wants(case) for case in suite.cases)
    cases = (it for it in suite.cases if (needs_hidden if it.hidden else options.wants(it)))
    return replace(suite, cases=tuple(cases))


def _compute(
    problems: Sequence[ReferenceAnswers], pool: WorkerPool, shows_progress: bool
) -> list[Future[tuple[Case, ...]]]:
    left = sum(problem.missing for problem in problems)
    with ExitStack() as ending:
        start = ending.enter_context(computing(pool.jobs))
        progress = None
        if shows_progress and left:
            progress = ending.enter_context(Progress(left, words=_WORDS))
        futures = list(map(start, problems))
        while wait(futures, HEARTBEAT_SECONDS).not_done:
            before, left = left, sum(problem.missing for problem in problems)
            if progress:
                progress.advance(before - left)
    return futures
