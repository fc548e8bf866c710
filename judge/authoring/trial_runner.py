"""Run solutions on inputs that are not in any case file, using the usual worker pool."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain

from judge.authoring.inputs.kinds import Given, input_kind
from judge.authoring.saving import GENERATED, REGRESSIONS
from judge.engine.batch import Batch, deal
from judge.engine.pool import WorkerPool
from judge.engine.stored_answers import with_answer_loaded
from judge.judging.answers import ReferenceAnswers
from judge.model.diagnostic import InputError, JudgeError, Location
from judge.model.kinds import Raises
from judge.model.limits import Limits
from judge.model.problem import Isolation
from judge.model.result import Result
from judge.model.suite import Absent, Case, Solution, Suite
from judge.model.types import Value
from judge.model.verdict import Verdict

SLOW_MARGIN = 1.5
"""A solution counts as reliably too slow only if it exceeds the time limit by this factor."""
_STOP_AT = frozenset({Verdict.TLE})


class TrialRunner:
    """Runs solutions on ad hoc inputs. Results keep input order; a TLE may skip later inputs."""

    def __init__(self, pool: WorkerPool, suite: Suite, shown_limit: int | None = None) -> None:
        # Answers are trusted here, so state leaking within a shared process would go unnoticed.
        suite = replace(suite, problem=replace(suite.problem, isolation=Isolation.CASE))
        self._pool, self._suite, self.problem = pool, suite, suite.problem
        self._shown = shown_limit
        shared = {case.compare for case in suite.cases}
        # An imported problem may state its comparison for each group, and not in the spec.
        self._compare = shared.pop() if len(shared) == 1 else suite.problem.compare
        given = {(case.files, case.argv) for case in suite.cases}
        is_shown = not all(case.hidden for case in suite.cases)
        self._files, self._argv = given.pop() if len(given) == 1 and is_shown else ((), ())

    @cached_property
    def expected_exceptions(self) -> tuple[tuple[str, Raises], ...]:
        """The (function, exception) pairs that visible cases expect, with `raises: true` last."""
        by_call = input_kind(self.problem).answers_by_call
        stated = dict.fromkeys(
            pair
            for case in self._suite.cases
            if not case.hidden and case.group not in (GENERATED, REGRESSIONS)
            for pair in by_call(case.input, case.expected)
            if type(pair[1]) is Raises
        )
        return tuple(sorted(stated, key=lambda pair: not pair[1].names))

    @cached_property
    def obstacle(self) -> InputError | None:
        """The error about a case that is more than an input, as a generated case cannot be."""
        for case in self._suite.cases:
            if case.expected_files or case.files != self._files:
                reason = "expects files or has its own"
            elif case.exit_code or case.argv != self._argv:
                reason = "has its own 'argv' or 'exit_code'"
            else:
                continue
            return InputError(f"no input can be generated, as this case {reason}", case.location)
        return None

    def case(self, given: Given, expected: Value = Absent.ANSWER, name: str = "") -> Case:
        files, argv = self._files, self._argv
        return Case(GENERATED, name, given, expected, self._compare, files=files, argv=argv)

    def answers(
        self,
        solution: Solution,
        inputs: Sequence[Given],
        limits: Limits | None = None,
        may_raise: Sequence[str] = (),
    ) -> list[Result]:
        """Run a solution on inputs to capture its answers and times, without comparing them.

        Any well-typed answer is AC. So are the `expected_exceptions`, and any exception raised by
        the functions named in `may_raise`.
        """
        if self.obstacle:
            raise self.obstacle
        cases = [self.case(given, name=str(number)) for number, given in enumerate(inputs)]
        return self.captured(solution, cases, limits, may_raise)

    def captured(
        self,
        solution: Solution,
        cases: Sequence[Case],
        limits: Limits | None = None,
        may_raise: Sequence[str] = (),
    ) -> list[Result]:
        """Capture a solution's answers to cases, which may already state some calls' answers."""
        allowed = (*self.expected_exceptions, *((name, Raises(())) for name in may_raise))
        return self._run(self._pool.capture, [solution], cases, limits, allowed)[0]

    def with_answer(self, case: Case) -> Case:
        """Return the case, with the reference's answer filled in if it has no expected answer."""
        if not case.lacks_answer:
            return case
        answers = ReferenceAnswers(self._pool, replace(self._suite, cases=(case,)))
        return with_answer_loaded(answers.compute().cases[0])

    def judge(
        self, solutions: Sequence[Solution], cases: Sequence[Case], limits: Limits | None = None
    ) -> list[list[Result]]:
        """Judge solutions on uniquely named cases, and return a list of results per solution."""
        answered = ReferenceAnswers(self._pool, replace(self._suite, cases=tuple(cases))).compute()
        return self._run(self._pool.run, solutions, answered.cases, limits)

    def _run(
        self,
        run: Callable[[Sequence[Batch]], list[list[Result]]],
        solutions: Sequence[Solution],
        cases: Sequence[Case],
        limits: Limits | None,
        may_raise: tuple[tuple[str, Raises], ...] = (),
    ) -> list[list[Result]]:
        problem = replace(self.problem, limits=limits) if limits else self.problem
        batches = (
            Batch(problem, solution, tuple(cases), may_raise=may_raise, shown_limit=self._shown)
            for solution in solutions
        )
        # The pool does not split a batch that has `stop_at`, so split it among the workers here.
        parts = (part for batch in batches for part in deal(batch, self._pool.jobs))
        results = chain.from_iterable(run([replace(part, stop_at=_STOP_AT) for part in parts]))
        by_key = {(result.solution, result.case): result for result in results}
        return [[by_key[solution.name, case.id] for case in cases] for solution in solutions]


def cannot_run(result: Result) -> bool:
    """Whether a result shows that the solution cannot run at all: a CE, or a missing toolchain."""
    return result.lacks_toolchain or result.verdict is Verdict.CE


def require_runnable(reference: Solution, result: Result) -> None:
    if cannot_run(result):
        where = Location(reference.path, result.line)
        raise InputError(f"the reference cannot run: {result.message}", where)


def raise_judge_error(result: Result) -> None:
    if result.verdict is Verdict.JE:
        help = f"this happened while {result.solution} was judged on a generated input"
        raise JudgeError(result.message, help=help)
