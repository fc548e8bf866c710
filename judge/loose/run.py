"""Judge a loose file on its cases: `judge test`."""

import os
import time
from collections.abc import Generator, Iterable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NoReturn

from judge.engine.batch import Batch
from judge.engine.host import local_warnings
from judge.engine.pool import WorkerPool
from judge.judging.options import Options
from judge.loose import console
from judge.loose.problem import LooseProblem, Rules, load_loose
from judge.model.diagnostic import InputError, Tell
from judge.model.result import Result
from judge.model.suite import Case, Suite
from judge.model.verdict import ExitCode, Verdict

_WATCH_SECONDS = 0.2
_FEW_CASES = 5
"""The most cases that run on one worker. Starting another takes longer than a sample does."""
_SHOWN_LIMIT = 60_000
"""The most characters shown of the output for an input that has no answer."""


@dataclass(frozen=True, slots=True)
class LooseRun:
    """What `judge test` was asked to do. Call `once` or `on_every_save`."""

    file: Path
    paths: Sequence[Path]
    rules: Rules
    options: Options
    writes_reports: bool
    tell: Tell

    def once(self) -> ExitCode:
        with ExitStack() as cleanup:
            return self._judge(load_loose(self.file, self.paths, self.rules, cleanup))

    def on_every_save(self) -> NoReturn:
        """Run, and run again whenever a file that the run used or a folder of cases changes."""
        named = [self.file, self.file.parent, *self.paths, *filter(None, [self.rules.checker])]
        while True:
            times = _change_times(named)
            try:
                with ExitStack() as cleanup:
                    problem = load_loose(self.file, self.paths, self.rules, cleanup)
                    times = _change_times(problem.lasting_paths) | times
                    self._judge(problem)
            except InputError as error:
                self.tell([error.diagnostic])
            console.print_watching()
            while _change_times(times) == times:
                time.sleep(_WATCH_SECONDS)

    def _judge(self, problem: LooseProblem) -> ExitCode:
        suite = self.options.prepare(problem.suite)
        options = replace(self.options, jobs=1 if len(suite.cases) <= _FEW_CASES else None)
        self.tell(local_warnings(options.sandbox))
        console.print_start(problem)
        with options.open_pool(problem.denied_paths) as pool:
            with closing(_results_in_order(pool, suite)) as arriving:
                results = console.print_results(problem, arriving)
            if self.writes_reports:
                from judge.loose.reports import write_reports

                console.print_written(write_reports(suite, results, pool, options))
        return _exit_code_of(results)


def _change_times(paths: Iterable[Path]) -> dict[Path, int | None]:
    """Return each path's time of change, or None if it does not exist."""
    times: dict[Path, int | None] = dict.fromkeys(paths)
    for path in times:
        with suppress(OSError):
            times[path] = os.stat(path).st_ctime_ns
    return times


def _results_in_order(pool: WorkerPool, suite: Suite) -> Generator[tuple[Case, Result], None, None]:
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


def _exit_code_of(results: Iterable[Result]) -> ExitCode:
    """Return the exit code that `judge run` would have for a solution that should be accepted."""
    verdicts = {result.verdict for result in results}
    if Verdict.JE in verdicts:
        return ExitCode.JUDGE_ERROR
    if verdicts == {Verdict.SKIP}:
        return ExitCode.BAD_INPUT
    return ExitCode.OK if verdicts == {Verdict.AC} else ExitCode.UNEXPECTED
