"""Judge mutants on a problem's cases, the likeliest case first, until one fails each."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from itertools import islice

from judge.authoring.mutation.mutant_runner import MutantRunner, catches
from judge.authoring.mutation.mutants import Mutant
from judge.model.kinds import Tests
from judge.model.result import Result
from judge.model.suite import Case
from judge.model.verdict import Verdict

_START_MS = 20
"""A case's cost beyond the solution's own work. It is set high, to favour likely kills."""
_GROWTH = 4
"""How many more cases a mutant gets in its next round for each that it has passed."""


class Killing:
    """Finds out which mutants the cases kill. It learns which cases kill best."""

    def __init__(
        self, runner: MutantRunner, cases: Sequence[Case], reference: Mapping[str, Result]
    ) -> None:
        """`reference` has the reference's result on each case."""
        self.runner, self._cases, self._reference = runner, cases, reference
        self._limits = runner.limits_beside(reference)
        self._tries, self._kills = Counter[str](), Counter[str]()
        by_work = sorted(reference, key=lambda name: reference[name].cpu_ms or 0)
        self._priors = {name: rank / (len(by_work) + 1) for rank, name in enumerate(by_work, 1)}
        """A first guess at each case's chance to kill: the more work it takes, the higher."""
        self.killed: dict[Mutant, str] = {}
        """The id of the case that killed each mutant."""
        self.passing: list[Mutant] = []
        self.uncompilable: set[Mutant] = set()

    def judge(self, waves: Iterable[Sequence[Mutant]], advance: Callable[[int], object]) -> None:
        """Settle mutants, in rounds. Raise OutOfTimeError, keeping what is settled.

        A new wave joins each round, behind the older mutants, so that no worker waits for long.
        """
        waves, tried = iter(waves), dict[Mutant, set[str]]()
        while tried := tried | {mutant: set() for mutant in next(waves, ())}:
            table = self.runner.run(self._next_cases(tried), self._limits)
            for mutant, results in table.items():
                tried[mutant].update(result.case for result in results)
                if self._is_settled(mutant, results, tried[mutant]):
                    del tried[mutant]
            advance(len(table) - len(tried))

    def _next_cases(self, tried: Mapping[Mutant, Set[str]]) -> dict[Mutant, Sequence[Case]]:
        """Choose each mutant's next cases. `tried` has the ids of the cases that it has passed."""
        if isinstance(self.runner.problem.kind, Tests):
            # A file's tests share a session, whose start costs more than most tests do.
            return dict.fromkeys(tried, self._cases)
        ranked = sorted(self._cases, key=self._promise, reverse=True)

        def following(passed: Set[str]) -> list[Case]:
            untried = (case for case in ranked if case.id not in passed)
            return list(islice(untried, 1 + _GROWTH * len(passed)))

        return {mutant: following(passed) for mutant, passed in tried.items()}

    def _promise(self, case: Case) -> float:
        """Estimate the kills that a case gives for each millisecond spent on it."""
        chance = (self._kills[case.id] + 2 * self._priors[case.id]) / (self._tries[case.id] + 2)
        return chance / ((self._reference[case.id].cpu_ms or 0) + _START_MS)

    def _is_settled(self, mutant: Mutant, results: Sequence[Result], tried: Set[str]) -> bool:
        """Note a mutant's outcome if its latest results decide it, and return whether they do."""
        if results and results[0].verdict is Verdict.CE:
            self.uncompilable.add(mutant)
            return True
        self._tries.update(result.case for result in results)
        if killers := [result.case for result in results if catches(result, self._reference)]:
            self.killed[mutant] = killers[0]
            self._kills.update(killers)
            return True
        if len(tried) < len(self._cases):
            return False
        self.passing.append(mutant)
        # A mutant that no case kills says nothing about which cases kill best.
        self._tries.subtract(tried)
        return True
