"""Time a loaded workspace's solutions, a problem at a time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from judge.engine.pool import WorkerPool
from judge.judging.answers import with_reference_answers
from judge.judging.options import Options
from judge.judging.timing.race import Race
from judge.judging.timing.revision import solutions_at
from judge.judging.timing.turns import Turns, on_one_core
from judge.model.diagnostic import Diagnostic, InputError, Location, Severity, Tell, exit_code_of
from judge.model.fingerprint import source_digest
from judge.model.result import Result
from judge.model.suite import Solution, Suite
from judge.model.text import shorten
from judge.model.verdict import ExitCode, Expectation, Verdict
from judge.report.analysis.ratios import LEAST_ROUNDS, Outcome, Timing
from judge.report.console.terminal import rounds_progress
from judge.workspace.load import Workspace


@dataclass(frozen=True, slots=True)
class TimingOptions:
    """The options that `judge time` has beyond those that it shares with `judge run`."""

    against: str | None = None
    """The git revision to compare each solution with. Without one, the solutions are ranked."""
    threshold: float = 0.05
    """The share of the baseline's time by which a solution may differ and be `same`."""
    budget: float = 10.0
    """The most seconds to spend on each problem's rounds."""


class TimingRun:
    """One run of `judge time`. Iterate over `problems`, and then read `timings` and `exit_code`."""

    def __init__(
        self, workspace: Workspace, options: Options, timing: TimingOptions, tell: Tell
    ) -> None:
        """Choose what to time. Raise InputError if there is nothing, or git lacks the revision."""
        self._options, self._timing, self._tell = options, timing, tell
        self.timings: list[Timing] = []
        self._has_judge_error = False
        self._chosen = {
            suite.problem.id: chosen
            for suite in workspace.suites
            if any(map(options.wants, suite.cases)) and (chosen := _to_time(workspace, suite))
        }
        if not self._chosen and not workspace.errors:
            help = "put one in solutions/<problem>/, or name the solutions to time"
            raise InputError("there is no solution that is meant to pass every case", help=help)
        self._earlier: Mapping[str, Solution] = {}
        self.unchanged = 0
        """How many solutions are skipped because they are as they were at the revision."""
        if timing.against is not None:
            self._skip_unchanged(solutions_at(workspace.root, timing.against, self._chosen))
        suites = (suite for suite in workspace.suites if self._chosen.get(suite.problem.id))
        self._workspace = replace(workspace, suites=tuple(map(options.prepare, suites)))

    def problems(self) -> Iterator[list[Timing]]:
        """Yield each problem's rows as soon as they are known."""
        options = self._options
        denied = (*self._workspace.denied_paths, options.out)
        with options.open_pool(denied) as pool:
            self._tell(pool.describe().warnings)
            self._workspace = with_reference_answers(
                self._workspace, options, pool, self._tell, True
            )
            for suite in self._workspace.suites:
                suite = replace(suite, cases=tuple(filter(options.wants, suite.cases)))
                rows = self._time(suite, pool)
                self.timings += rows
                yield rows

    @property
    def exit_code(self) -> ExitCode:
        outcomes = {row.outcome for row in self.timings} if self._timing.against else set()
        has_regressed = not outcomes.isdisjoint({Outcome.SLOWER, Outcome.FAILED})
        own = ExitCode.JUDGE_ERROR if self._has_judge_error else ExitCode(has_regressed)
        return max(own, exit_code_of(self._workspace.errors))

    def _skip_unchanged(self, earlier: Mapping[str, Solution]) -> None:
        self._earlier = earlier
        for problem_id, chosen in self._chosen.items():
            changed = [
                solution
                for solution in chosen
                if solution.path not in earlier or earlier[solution.path].source != solution.source
            ]
            self._chosen[problem_id] = changed
            self.unchanged += len(chosen) - len(changed)

    def _time(self, suite: Suite, building_pool: WorkerPool) -> list[Timing]:
        chosen, timing = self._chosen[suite.problem.id], self._timing
        earlier = {
            solution: self._earlier[solution.path]
            for solution in chosen
            if solution.path in self._earlier
        }
        turns = Turns(suite, [*chosen, *earlier.values()])
        race = Race(
            turns.build(building_pool), timing.threshold, earlier if timing.against else None
        )
        denied = (*self._workspace.denied_paths, self._options.out)
        with (
            on_one_core(),
            replace(self._options, jobs=1).open_pool(denied) as pool,
            rounds_progress(suite.problem.id, len(chosen)) as on_round,
        ):
            turns.run(pool, race, timing.budget, on_round)
        self._has_judge_error |= any(
            result.verdict is Verdict.JE for result in turns.failures.values()
        )
        passed = [solution for solution in race.ranking() if solution in chosen]
        if timing.against:
            rows = [
                self._against(suite, race, solution, earlier, turns.failures) for solution in passed
            ]
        else:
            rows = self._ranked(suite, race, passed)
        return [*rows, *self._failed(suite, chosen, turns.failures)]

    def _ranked(
        self, suite: Suite, race: Race[Solution], ranking: Sequence[Solution]
    ) -> list[Timing]:
        rows = {solution: self._compared(suite, race, solution, ranking[0]) for solution in ranking}
        for faster, slower in pairwise(ranking):
            if race.rounds_of(slower) >= LEAST_ROUNDS and race.ratio(slower, faster).low <= 1:
                message = f"cannot be told apart from {faster.name}"
                rows[slower] = replace(rows[slower], message=message)
        return list(rows.values())

    def _against(
        self,
        suite: Suite,
        race: Race[Solution],
        solution: Solution,
        earlier: Mapping[Solution, Solution],
        failures: Mapping[Solution, Result],
    ) -> Timing:
        revision = self._timing.against or ""
        baseline = earlier.get(solution)
        if baseline and baseline not in failures:
            return replace(self._compared(suite, race, solution, baseline), baseline=revision)
        message = f"at {revision} it {_describe(failures[baseline])}" if baseline else ""
        return replace(
            _timed(suite, race, solution, Outcome.NEW), baseline=revision, message=message
        )

    def _compared(
        self, suite: Suite, race: Race[Solution], solution: Solution, baseline: Solution
    ) -> Timing:
        ratio = race.ratio(solution, baseline)
        row = _timed(suite, race, solution, ratio.outcome(self._timing.threshold))
        message = ""
        if row.rounds < LEAST_ROUNDS and solution != baseline:
            message = f"too few rounds for {'a close' if ratio.has_interval else 'an'} interval"
        return replace(row, baseline=baseline.name, ratio=ratio, message=message)

    def _failed(
        self, suite: Suite, chosen: Sequence[Solution], failures: Mapping[Solution, Result]
    ) -> Iterator[Timing]:
        """Yield a row for each solution that failed, and warn of each that has no toolchain."""
        for solution in chosen:
            if (failure := failures.get(solution)) and failure.lacks_toolchain:
                where = Location(solution.path)
                self._tell(
                    [Diagnostic(f"not timed: {failure.message}", where, "", Severity.WARNING)]
                )
            elif failure:
                yield replace(
                    _row(suite, solution, Outcome.FAILED), message=f"it {_describe(failure)}"
                )


def _to_time(workspace: Workspace, suite: Suite) -> list[Solution]:
    """Return the selected solutions that should pass every case, and any named by their paths."""
    is_named = not workspace.selection.holds(f"solutions/{suite.problem.id}")
    return [
        solution
        for solution in filter(workspace.is_selected, suite.solutions)
        if is_named
        or (solution.expectation is Expectation.ACCEPTED and not solution.expected_score)
    ]


def _row(suite: Suite, solution: Solution, outcome: Outcome) -> Timing:
    digest = source_digest(solution.source)
    return Timing(
        suite.problem.id, solution.name, solution.language, len(suite.cases), outcome, digest
    )


def _timed(suite: Suite, race: Race[Solution], solution: Solution, outcome: Outcome) -> Timing:
    row = _row(suite, solution, outcome)
    return replace(row, rounds=race.rounds_of(solution), time_ms=race.median_ms(solution))


def _describe(failure: Result) -> str:
    return f"gets {failure.verdict} on {failure.case}: {shorten(failure.message, 200)}"
