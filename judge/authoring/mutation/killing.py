"""Judge mutants on a problem's cases, the likeliest case first, until one fails each."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from judge.authoring.mutation.mutant_runner import MutantRunner, catches
from judge.authoring.mutation.mutants import Mutant
from judge.model.kinds import Tests
from judge.model.result import Result
from judge.model.suite import Case
from judge.model.verdict import Verdict

_START_MS = 20
"""About what a case costs beyond the solution's own work, since a miss brings another round."""
_GROWTH = 4
"""How many times more cases a mutant gets in each round than in the round before."""
_FEWEST_SHARED = 8
"""The fewest cases for which a shared process pays. Early rounds' failures would all be rerun."""


class Killing:
    """Finds out which mutants the cases kill. It learns which cases are the likeliest to."""

    def __init__(
        self, runner: MutantRunner, cases: Sequence[Case], reference: Mapping[str, Result]
    ) -> None:
        """`reference` has the reference's result on each case."""
        self.runner, self._cases, self._reference = runner, cases, reference
        self._limits = runner.limits_beside(reference)
        self._tries, self._kills = Counter[str](), Counter[str]()
        self.killed: dict[Mutant, str] = {}
        """The id of the case that killed each mutant."""
        self.passing: list[Mutant] = []
        self.uncompilable: set[Mutant] = set()

    def judge(self, mutants: Sequence[Mutant], advance: Callable[[int], object]) -> None:
        """Settle some mutants, in rounds. Raise OutOfTimeError, keeping what is settled."""
        # A file's tests share a session, whose start costs more than most tests do.
        is_session = isinstance(self.runner.problem.kind, Tests)
        untried, size = list(self._cases), len(self._cases) if is_session else 1
        alive, tried = list(mutants), list[Case]()
        while alive and untried:
            if not is_session:
                untried.sort(key=self._promise, reverse=True)
            cases, untried, size = untried[:size], untried[size:], size * _GROWTH
            tried += cases
            runner = self.runner.sharing() if len(cases) >= _FEWEST_SHARED else self.runner
            table = runner.run(dict.fromkeys(alive, cases), self._limits)
            alive = [mutant for mutant in alive if self._survives(mutant, table[mutant], tried)]
            advance(len(table) - len(alive))
        self.passing += alive
        advance(len(alive))

    def _promise(self, case: Case) -> float:
        """Estimate the kills that a case gives for each millisecond spent on it."""
        chance = (self._kills[case.id] + 1) / (self._tries[case.id] + 2)
        return chance / ((self._reference[case.id].cpu_ms or 0) + _START_MS)

    def _survives(self, mutant: Mutant, results: Sequence[Result], tried: Sequence[Case]) -> bool:
        if results[0].verdict is Verdict.CE:
            self.uncompilable.add(mutant)
            return False
        killers = [result.case for result in results if catches(result, self._reference)]
        if killers:  # A mutant that no case kills would only count against the cases tried first.
            self._tries.update(case.id for case in tried)
            self._kills.update(killers)
            self.killed[mutant] = killers[0]
        return not killers
