"""Lead `judge mutate`: judge the mutants, search for inputs, and keep within the budget."""

import time
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import takewhile
from random import Random
from typing import TypeAlias

from judge.authoring.generate.inputs import Inputs
from judge.authoring.mutation.killing import Killing
from judge.authoring.mutation.mutant_runner import MutantRunner, OutOfTimeError, until
from judge.authoring.mutation.mutants import Mutant, mutants_of
from judge.authoring.mutation.search import Search, Witness
from judge.authoring.selection import ProblemContext, reference_of
from judge.authoring.trial_runner import raise_judge_error, require_runnable
from judge.judging.answers import ReferenceAnswers
from judge.model.diagnostic import InputError, Location
from judge.model.kinds import Tests
from judge.model.problem import Isolation
from judge.model.suite import Case
from judge.model.text import count
from judge.model.verdict import Verdict

Progress: TypeAlias = Callable[[str, int], AbstractContextManager[Callable[[int], object]]]
"""Opens a display for so many things of a sort, and gives the function that advances it."""
MOST_SHOWN = 10
"""How many survivors are shown, and so have their inputs shrunk."""
_SHARE_FOR_CASES, _SHARE_FOR_SEARCH, _SHARE_FOR_TIMEOUTS = 0.6, 0.7, 0.7
"""The share of the remaining budget that each step may take.

Judging on the cases keeps to its share only once some mutant has passed them all.
"""
_SHRINKING_SECONDS = 5


class Outcome(StrEnum):
    KILLED = "killed"
    SURVIVED = "survived"
    ALIKE = "alike"
    UNREACHED = ""


@dataclass(slots=True)
class Mutation:
    """What `judge mutate` found out about a problem's cases."""

    mutants: list[Mutant]
    """The mutants, without those found not to compile."""
    killed: dict[Mutant, str]
    """The id of the case that killed each mutant."""
    passing: Set[Mutant]
    witnesses: dict[Mutant, Witness] = field(default_factory=dict)
    new_cases: list[tuple[Case, Set[Mutant]]] = field(default_factory=list)
    """The fewest inputs found that catch all the survivors, each with those that it catches."""
    inputs_tried: int = 0
    notes: list[str] = field(default_factory=list)
    """Warnings about what was not reached."""
    is_cut_short: bool = False
    """Whether the budget left mutants unjudged, or ended the search early."""

    def outcome(self, mutant: Mutant) -> Outcome:
        if mutant in self.passing:
            return Outcome.SURVIVED if mutant in self.witnesses else Outcome.ALIKE
        return Outcome.KILLED if mutant in self.killed else Outcome.UNREACHED

    def with_outcome(self, outcome: Outcome) -> list[Mutant]:
        return [mutant for mutant in self.mutants if self.outcome(mutant) is outcome]


def mutate(
    context: ProblemContext, seed: int, budget: float, most_inputs: int, progress: Progress
) -> Mutation:
    """Judge the reference's mutants for `budget` seconds, searching unless `most_inputs` is 0.

    Raise InputError if the reference fails a case.
    """
    deadline = time.monotonic() + budget
    reference = reference_of(context.suite)
    if not (mutants := mutants_of(reference)):
        message = "the reference has no mutants, as none of the changes applies to its code"
        raise InputError(message, Location(reference.path))
    killing = _killing(context)
    # The order is random, so that those which the budget reaches are a fair sample.
    shuffled = sorted(Random(seed).sample(mutants, len(mutants)), key=lambda it: it.is_of_value)
    handover = _after(_SHARE_FOR_CASES, deadline)

    def has_time_for(_: Sequence[Mutant]) -> bool:
        return not (most_inputs and killing.passing and time.monotonic() > handover)

    with (
        suppress(OutOfTimeError),
        until(deadline, context.pool),
        progress("mutant", len(mutants)) as advance,
    ):
        killing.judge(takewhile(has_time_for, killing.runner.waves(shuffled)), advance)
    counted = [mutant for mutant in mutants if mutant not in killing.uncompilable]
    mutation = Mutation(counted, killing.killed, set(killing.passing))
    if unreached := len(mutation.with_outcome(Outcome.UNREACHED)):
        mutation.is_cut_short = True
        mutation.notes.append(f"the budget ran out with {count(unreached, 'mutant')} not judged")
    if most_inputs and killing.passing:
        mutation.notes += _search(context, mutation, seed, most_inputs, deadline, progress)
    return mutation


def _after(share: float, deadline: float) -> float:
    """Return the moment at which a share of the time until `deadline` will have passed."""
    return (now := time.monotonic()) + share * (deadline - now)


def _killing(context: ProblemContext) -> Killing:
    """Judge the reference, whatever the time, and make ready to judge its mutants."""
    suite = ReferenceAnswers(context.pool, context.suite).compute()
    reference, runner = reference_of(suite), MutantRunner(context.pool, suite.problem)
    results = runner.of_reference(reference, suite.cases)
    for result in results.values():
        raise_judge_error(result)
        require_runnable(reference, result)
        if result.verdict is not Verdict.AC:
            message = f"the reference gets {result.verdict} on {result.case}: {result.message}"
            raise InputError(message, Location(reference.path), "mend that first")
    return Killing(runner, suite.cases, results)


def _search(
    context: ProblemContext,
    mutation: Mutation,
    seed: int,
    total: int,
    deadline: float,
    progress: Progress,
) -> Iterator[str]:
    """Look for inputs that show up the passing mutants. Yield warnings about what was not done."""
    problem = context.suite.problem
    if isinstance(problem.kind, Tests):
        yield "no input was searched for, as the cases are tests"
        return
    if obstacle := context.trials.obstacle:
        yield str(obstacle.diagnostic)
        return
    try:
        inputs = Inputs(context.pool, context.suite)
    except InputError as error:
        yield f"no input was searched for: {error.message}; {error.help}"
        return
    if not problem.why_not_shared:  # This is quicker, and a failure is confirmed in a new process.
        problem = replace(problem, isolation=Isolation.SOLUTION)
    with inputs:
        search = Search(context, inputs, MutantRunner(context.pool, problem))
        handover = _after(_SHARE_FOR_SEARCH, deadline)
        try:
            with until(handover, context.pool), progress("input", total) as advance:
                search.run(mutation.with_outcome(Outcome.ALIKE), seed, total, advance)
        except OutOfTimeError:
            mutation.is_cut_short = True
            tried = f"after at most {count(search.tried, 'input')}"
            yield f"the budget ended the search {tried if search.tried else 'before any input'}"
        try:
            with until(_after(_SHARE_FOR_TIMEOUTS, deadline), context.pool):
                search.confirm_timeouts()
        except OutOfTimeError:
            mutation.is_cut_short = True
            mutation.passing = mutation.passing - search.timeouts.keys()
            yield f"the budget left {count(len(search.timeouts), 'slow mutant')} with no outcome"
        try:
            with until(deadline, context.pool):
                _refine(search, mutation.mutants, deadline, progress)
        except OutOfTimeError:
            yield "the budget ran out before every survivor's input was shrunk"
        yield from search.oracle.notes()
        if failures := search.oracle.failures:
            failed = count(len(failures), "generated input")
            yield f"the reference fails on {failed}; `judge stress {problem.id}` shows one"
    mutation.witnesses, mutation.new_cases = search.witnesses, search.fewest_cases()
    mutation.inputs_tried = search.tried


def _refine(search: Search, mutants: Sequence[Mutant], deadline: float, progress: Progress) -> None:
    """Find out which inputs suffice for all survivors, and then shrink those to be shown."""
    if not (survivors := [it for it in mutants if it in search.witnesses][:MOST_SHOWN]):
        return
    search.cross_check()
    with progress("survivor", len(survivors)) as advance:
        for done, mutant in enumerate(survivors):
            if (left := deadline - time.monotonic()) <= 0:
                raise OutOfTimeError
            # One share is spare, since a shrinking that meets the deadline is lost.
            search.shrink(mutant, min(_SHRINKING_SECONDS, left / (len(survivors) - done + 1)))
            advance(1)
