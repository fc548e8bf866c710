"""Search for valid inputs that show up the mutants which pass every case."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from itertools import chain, count, repeat, zip_longest

from judge.authoring.counterexamples import Shrinker
from judge.authoring.generate.inputs import Inputs
from judge.authoring.generate.oracle import Oracle
from judge.authoring.generate.source import GeneratedInput
from judge.authoring.inputs.containers import bulk, input_hash
from judge.authoring.mutation.constants import constants_of
from judge.authoring.mutation.mutant_runner import MutantRunner, catches
from judge.authoring.mutation.mutants import Mutant
from judge.authoring.selection import ProblemContext, reference_of
from judge.authoring.trial_runner import SLOW_MARGIN
from judge.model.limits import Limits
from judge.model.result import Result
from judge.model.suite import Case
from judge.model.verdict import Verdict

_SMALL_SHARE, _SMALL_SIZE = 0.92, 50
_DENSE_SHARE = 0.5
"""The share of the small drawn inputs that have a few neighbouring values, and so many ties."""
_FIRST_ROUNDS, _LATER_ROUNDS = (10, 30, 80), 200
"""How many small inputs each round of the search tries.

The first rounds are short, as most mutants fail early. Later ones are long, to start few processes.
"""
_BEST_BULK = 100
"""The preferred bulk of a saved input: it catches more than a tiny one, and is still readable."""


@dataclass(frozen=True, slots=True)
class Witness:
    """A valid input, as a case, on which a mutant is wrong."""

    sample: GeneratedInput
    case: Case
    result: Result
    limits: Limits
    """The limits under which the mutant fails soonest. It fails under the problem's own too."""


class Search:
    """Tries generated inputs on mutants. Its methods may raise OutOfTimeError."""

    def __init__(self, context: ProblemContext, inputs: Inputs, runner: MutantRunner) -> None:
        self._inputs, self._runner = inputs, runner
        self.oracle = Oracle(context.trials, inputs, reference_of(context.suite))
        self._shrinker = Shrinker(context, inputs, self.oracle)
        self._numbers, self._hashes = count(), set[bytes]()
        self._reference: dict[str, Result] = {}
        self.tried = 0
        """The most inputs that any mutant was tried on."""
        self.witnesses: dict[Mutant, Witness] = {}
        self.timeouts: dict[Mutant, Witness] = {}
        """Each mutant's TLE under the short time limit, until it is tried under the full one."""
        self._caught: dict[str, set[Mutant]] = {}
        """The mutants that each useful input is known to catch, by its case's id."""
        self._useful: dict[str, Case] = {}

    def run(
        self, mutants: Sequence[Mutant], seed: int, total: int, advance: Callable[[int], object]
    ) -> None:
        """Search until every mutant has failed, or `total` inputs have been tried."""
        # Small inputs come first, since one large input can cost as much as all of them.
        largest, self._inputs.max_size = self._inputs.max_size, _SMALL_SIZE
        drawn = self._inputs.samples(seed, dense_share=_DENSE_SHARE)
        edited = self._inputs.edited(seed, constants_of(self.oracle.reference))
        samples = _in_turn(drawn, drawn, edited)  # Two are drawn for each edit.
        sizes = chain(_FIRST_ROUNDS, repeat(_LATER_ROUNDS))
        rounds = self.oracle.rounds(samples, round(_SMALL_SHARE * total), sizes)
        left = self._search(mutants, rounds, advance)
        if self._inputs.max_size == _SMALL_SIZE:  # Else the reference was too slow even for that.
            self._inputs.max_size = largest
        rounds = self.oracle.rounds(self._inputs.samples(seed, self._hashes), total)
        self._search([mutant for mutant in left if not mutant.is_of_value], rounds, advance)

    def _search(
        self,
        mutants: Sequence[Mutant],
        rounds: Iterator[list[tuple[GeneratedInput, Case]]],
        advance: Callable[[int], object],
    ) -> list[Mutant]:
        """Try rounds of inputs on each mutant until it fails. Return those that never do."""
        left = list(mutants)
        while left and (drawn := next(rounds, None)) is not None:
            self._hashes |= {input_hash(case.input) for _, case in drawn}
            pairs = [
                (sample, replace(case, name=str(next(self._numbers)))) for sample, case in drawn
            ]
            reference = self._runner.of_reference(
                self.oracle.reference, [pair[1] for pair in pairs]
            )
            self._reference |= reference
            # An input proves nothing if the reference fails its own answer to it.
            pairs = [pair for pair in pairs if reference[pair[1].id].verdict is Verdict.AC]
            limits = self._runner.limits_beside(reference)
            tried = self.tried + len(pairs)
            for wave in self._runner.waves(tuple(left)):
                for mutant, failures in self._failures(wave, pairs, limits):
                    left.remove(mutant)  # Even a slow one, as it would take the others' time.
                    self._note_failures(mutant, failures)
                self.tried = tried
            advance(len(drawn))
        return left

    def _failures(
        self,
        mutants: Sequence[Mutant],
        pairs: Sequence[tuple[GeneratedInput, Case]],
        limits: Limits,
    ) -> Iterator[tuple[Mutant, list[Witness]]]:
        """Yield each mutant that fails some inputs, with its failures up to its first TLE."""
        cases = [case for _, case in pairs]
        for mutant, results in self._runner.run(dict.fromkeys(mutants, cases), limits).items():
            runs = zip(pairs, results, strict=True)
            if failed := [(pair, run) for pair, run in runs if catches(run, self._reference)]:
                yield mutant, [Witness(*pair, run, limits) for pair, run in failed]

    def _note_failures(self, mutant: Mutant, failures: Sequence[Witness]) -> None:
        """Record the inputs that a mutant failed. A lone TLE is left for `confirm_timeouts`."""
        for failure in failures:
            if failure.result.verdict is not Verdict.TLE:
                self._note(mutant, failure)
        if mutant not in self.witnesses:
            self.timeouts[mutant] = failures[0]

    def confirm_timeouts(self) -> None:
        """Make witnesses of the timeouts that hold well beyond the problem's own limit too.

        Call this after `run`, since each endless mutant takes longer than that limit.
        """
        for wave in self._runner.waves(list(self.timeouts), per_worker=1):
            suspected = {mutant: self.timeouts[mutant] for mutant in wave}
            for mutant, witness in self._too_slow(suspected).items():
                self._note(mutant, witness)
            for mutant in wave:
                del self.timeouts[mutant]

    def _too_slow(self, timeouts: Mapping[Mutant, Witness]) -> dict[Mutant, Witness]:
        """Run each mutant again, with more than the problem's limit. Return those that fail."""
        limits = self._runner.problem.limits.scaled(SLOW_MARGIN)
        work = {mutant: [witness.case] for mutant, witness in timeouts.items()}
        return {
            mutant: replace(timeouts[mutant], result=result)
            for mutant, (result,) in self._runner.run(work, limits).items()
            if result.verdict.is_failure
        }

    def _note(self, mutant: Mutant, witness: Witness) -> None:
        self.witnesses.setdefault(mutant, witness)
        self._useful[witness.case.id] = witness.case
        self._caught.setdefault(witness.case.id, set()).add(mutant)

    def shrink(self, mutant: Mutant, seconds: float) -> None:
        """Replace a mutant's witness with a smaller one, if that can be found in time."""
        witness = self.witnesses[mutant]
        if witness.result.verdict is Verdict.AC:  # It only scores lower, which shrinking ignores.
            return
        found = self._shrinker.shrunk(
            mutant.solution, witness.sample, witness.case, witness.result, seconds, witness.limits
        )
        assert found.case
        smaller = replace(witness, case=found.case, result=found.result)
        if found.result.verdict is Verdict.TLE and found.shrunk.steps:
            smaller = self._too_slow({mutant: smaller}).get(mutant, witness)
        self.witnesses[mutant] = smaller

    def cross_check(self) -> None:
        """Try each survivor on the inputs that were chosen for the others, so fewer may do."""
        cases = [case for case, _ in self.fewest_cases()]
        limits = self._runner.limits_beside({case.id: self._reference[case.id] for case in cases})
        # A mutant that never ends would take long, and its own input catches it already.
        work = {
            mutant: cases
            for mutant, witness in self.witnesses.items()
            if witness.result.verdict is not Verdict.TLE
        }
        for mutant, results in self._runner.run(work, limits).items():
            for result in results:
                if result.verdict is not Verdict.TLE and catches(result, self._reference):
                    self._caught[result.case].add(mutant)

    def fewest_cases(self) -> list[tuple[Case, Set[Mutant]]]:
        """Return few inputs that together catch every survivor, each with those that it catches."""
        costs = {name: abs(bulk(case.input) - _BEST_BULK) for name, case in self._useful.items()}
        return [(self._useful[name], self._caught[name]) for name in cover(self._caught, costs)]


def _in_turn(*streams: Iterator[GeneratedInput]) -> Iterator[GeneratedInput]:
    """Yield an input from each stream in turn, until all have ended."""
    return filter(None, chain.from_iterable(zip_longest(*streams)))


def cover(caught: Mapping[str, Set[Mutant]], costs: Mapping[str, int]) -> list[str]:
    """Choose sets that together hold all the members, greedily. Then drop any that is spare."""
    left, chosen = set[Mutant]().union(*caught.values()), list[str]()
    while left:
        chosen.append(max(caught, key=lambda name: (len(caught[name] & left), -costs[name])))
        left -= caught[chosen[-1]]
    for name in list(chosen):
        if caught[name] <= set[Mutant]().union(*(caught[rest] for rest in chosen if rest != name)):
            chosen.remove(name)
    return chosen
