"""Cases whose expected answer may be the thing that is wrong."""

from dataclasses import dataclass

from judge.journal.records import Journal, ProblemRecord
from judge.model.result import Result
from judge.model.text import count, one_line, shorten
from judge.model.verdict import Verdict

_VALUE_WIDTH = 60


@dataclass(frozen=True, slots=True)
class Suspect:
    problem: str
    case: str
    agreeing: tuple[str, ...]
    """The reference, and then the solutions that gave its answer."""
    answer: str
    expected: str
    """Both are empty for a hidden case."""

    def __str__(self) -> str:
        reference, *others = self.agreeing
        witnesses = others[0] if len(others) == 1 else count(len(others), "other solution")
        answer, expected = (
            shorten(text.strip(), _VALUE_WIDTH) for text in (self.answer, self.expected)
        )
        claim = (
            f"answer {answer}, but the case expects {expected}"
            if answer or expected
            else "agree with each other, and not with the case"
        )
        return one_line(
            f"suspect case {self.case} of {self.problem}: {reference} and {witnesses} {claim}"
        )


def suspect_cases(journal: Journal) -> tuple[Suspect, ...]:
    """Find where the reference and another solution give the same wrong answer.

    A solution that is meant to fail is a witness too: its flaw is seldom the reference's.
    """
    wrong: dict[str, list[Result]] = {}
    for result in journal.results:
        if result.answer_digest and result.verdict is Verdict.WA:
            wrong.setdefault(result.problem, []).append(result)
    return tuple(
        suspect
        for problem in journal.problems
        for suspect in _suspects(problem, wrong.get(problem.id, []))
    )


def _suspects(problem: ProblemRecord, wrong: list[Result]) -> list[Suspect]:
    reference = next((each.name for each in problem.solutions if each.is_reference), None)
    answers = {result.case: result for result in wrong if result.solution == reference}
    witnesses: dict[str, list[str]] = {}
    for result in wrong:
        trusted = answers.get(result.case)
        if trusted and result is not trusted and result.answer_digest == trusted.answer_digest:
            witnesses.setdefault(result.case, []).append(result.solution)
    return [
        Suspect(
            problem.id,
            case.id,
            (answers[case.id].solution, *witnesses[case.id]),
            answers[case.id].actual,
            case.expected,
        )
        for case in problem.cases
        if case.id in witnesses
    ]
