"""Judge a loose file on its cases: `judge test`."""

from collections.abc import Generator, Iterable
from dataclasses import replace

from judge.engine.batch import Batch
from judge.engine.pool import WorkerPool
from judge.model.result import Result
from judge.model.suite import Case, Suite
from judge.model.verdict import ExitCode, Verdict

_SHOWN_LIMIT = 60_000
"""The most characters shown of the output for an input that has no answer."""


def results_in_order(pool: WorkerPool, suite: Suite) -> Generator[tuple[Case, Result], None, None]:
    """Yield each case with its result as soon as it can. One with no answer is AC if it ran."""
    answered = tuple(case for case in suite.cases if not case.lacks_answer)
    unanswered = tuple(case for case in suite.cases if case.lacks_answer)
    judged = Batch(suite.problem, suite.solutions[0], answered)
    shown = replace(judged, cases=unanswered, captures_answers=True, shown_limit=_SHOWN_LIMIT)
    waiting, arrived = list(reversed(suite.cases)), dict[str, Result]()
    with pool.start([judged, shown], keep=lambda _: None, coarse=True) as request:
        for results in request:
            arrived |= {result.case: result for result in results}
            while waiting and waiting[-1].id in arrived:
                case = waiting.pop()
                yield case, arrived.pop(case.id)


def exit_code_of(results: Iterable[Result]) -> ExitCode:
    """Return the exit code that `judge run` would have for a solution that should be accepted."""
    verdicts = {result.verdict for result in results}
    if Verdict.JE in verdicts:
        return ExitCode.JUDGE_ERROR
    if verdicts == {Verdict.SKIP}:
        return ExitCode.BAD_INPUT
    return ExitCode.OK if verdicts == {Verdict.AC} else ExitCode.UNEXPECTED
