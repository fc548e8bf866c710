"""Find cases whose expected answer may itself be wrong."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from judge.journal.records import Journal, ProblemRecord
from judge.model.result import Result
from judge.model.text import count, one_line, shorten
from judge.model.verdict import Verdict

_VALUE_WIDTH = 60


@dataclass(frozen=True, slots=True)
class Suspect:
    """A case on which the reference and another solution agree, against the expected answer.

    `agreeing` lists the reference first. `answer` and `expected` are empty for a hidden case.
    """

    problem: str
    case: str
    agreeing: tuple[str, ...]
    answer: str
    expected: str

    def __str__(self) -> str:
        reference, *others = self.agreeing
        witnesses = others[0] if len(others) == 1 else count(len(others), "other solution")
        answer = shorten(self.answer.strip(), _VALUE_WIDTH)
        expected = shorten(self.expected.strip(), _VALUE_WIDTH)
        claim = (
            f"answer {answer}, but the case expects {expected}"
            if answer or expected
            else "agree with each other, and not with the case"
        )
        text = f"suspect case {self.case} of {self.problem}: {reference} and {witnesses} {claim}"
        return one_line(text)


def suspect_cases(journal: Journal) -> tuple[Suspect, ...]:
    """Find the cases on which the reference and another solution give the same wrong answer.

    Solutions that are meant to fail count too, as they seldom share the reference's flaw.
    """
    wrong: dict[str, list[Result]] = defaultdict(list)
    for result in journal.results:
        if result.answer_digest and result.verdict is Verdict.WA:
            wrong[result.problem].append(result)
    by_problem = (_suspects(problem, wrong[problem.id]) for problem in journal.problems)
    return tuple(chain.from_iterable(by_problem))


def _suspects(problem: ProblemRecord, wrong: list[Result]) -> Iterator[Suspect]:
    references = (solution.name for solution in problem.solutions if solution.is_reference)
    reference = next(references, None)
    answers = {result.case: result for result in wrong if result.solution == reference}
    witnesses: dict[str, list[str]] = {}
    for result in wrong:
        trusted = answers.get(result.case)
        if trusted and result is not trusted and result.answer_digest == trusted.answer_digest:
            witnesses.setdefault(result.case, []).append(result.solution)
    for case in problem.cases:
        if case.id in witnesses:
            agreeing = (answers[case.id].solution, *witnesses[case.id])
            yield Suspect(problem.id, case.id, agreeing, answers[case.id].actual, case.expected)
