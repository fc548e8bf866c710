"""Advice on improving a problem that passes `judge check`. It never reveals hidden values."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from judge.authoring.inputs.containers import input_hash
from judge.model.fingerprint import Hasher
from judge.model.kinds import Tests
from judge.model.problem import ProblemSpec
from judge.model.suite import Case, Suite
from judge.model.text import count
from judge.model.verdict import Verdict
from judge.report.analysis.standings import Standing

_MOST_DUPLICATES_NAMED = 10
_WRONG = frozenset({Verdict.WA, Verdict.RE})


def advise(suite: Suite, table: Sequence[Standing]) -> Iterator[str]:
    """Yield advice on a problem, given in `table` how its solutions did in a run."""
    yield from gaps(suite)
    for standing in table:
        if standing.verdict is Verdict.SKIP:
            yield f"{standing.solution} was not checked: {standing.results[0].message}"
    yield from also_wrong(table)
    if not isinstance(suite.problem.kind, Tests):  # A test has no input.
        yield from duplicates(suite.cases)


def unchecked_solutions(problem: ProblemSpec, table: Sequence[Standing]) -> Iterator[str]:
    """Yield the questions that the problem's solutions leave open."""
    if skipped := sum(standing.verdict is Verdict.SKIP for standing in table):
        yield f"{count(skipped, 'solution')} that could not be run here"
    if not any(result.verdict in _WRONG for standing in table for result in standing.results):
        yield (
            "whether the cases catch a wrong answer, as no solution gave one;"
            f" `judge mutate {problem.id}` tries slips in the reference"
        )


def unchecked_inputs(problem: ProblemSpec) -> Iterator[str]:
    """Yield the question about the inputs that stays open if no testlib validator names a range."""
    if isinstance(problem.kind, Tests) or problem.constraints:
        return
    if problem.validator or problem.has_hook("validate"):
        yield (
            "whether the cases reach the ends of the constraints,"
            " as neither the spec nor a testlib validator names them"
        )
    else:
        yield "whether the inputs are valid, as there are no constraints and there is no validator"


def gaps(suite: Suite) -> Iterator[str]:
    if not suite.cases:
        yield "there are no cases"
    if not suite.solutions:
        yield "there are no solutions, so the expected answers are unchecked"
    elif not suite.reference:
        yield "there is no reference solution, so no case can be found suspect"


def also_wrong(table: Iterable[Standing]) -> Iterator[str]:
    """Point out solutions that fail as intended (TLE, say) but also give a wrong answer."""
    for standing in table:
        wanted = standing.expected_verdict.wanted
        wrong = [result.case for result in standing.results if result.verdict is Verdict.WA]
        if wrong and standing.as_expected and wanted and Verdict.WA not in wanted:
            others = f" and {count(len(wrong) - 1, 'other case')}" if len(wrong) > 1 else ""
            yield (
                f"{standing.solution} gets {standing.expected_verdict} as expected, but is also"
                f" wrong: WA on {wrong[0]}{others}"
            )


def duplicates(cases: Iterable[Case]) -> Iterator[str]:
    """Point out cases that have the same input, files and arguments as another case."""
    by_input: dict[tuple[bytes, str], list[Case]] = {}
    hasher = Hasher()
    for case in cases:
        rest = hasher.scan((case.files, case.argv)).digest if case.files or case.argv else ""
        by_input.setdefault((input_hash(case.input), rest), []).append(case)
    repeats: list[str] = []
    hidden: Counter[str] = Counter()
    for alike in by_input.values():
        first, *others = sorted(alike, key=lambda case: case.hidden)
        for case in others:
            # Naming the visible duplicate of a hidden case would reveal the hidden input.
            if case.hidden and not first.hidden:
                hidden[case.group] += 1
            else:
                repeats.append(f"duplicate case: {case.id} has the same input as {first.id}")
    yield from repeats[:_MOST_DUPLICATES_NAMED]
    if len(repeats) > _MOST_DUPLICATES_NAMED:
        yield f"and {count(len(repeats) - _MOST_DUPLICATES_NAMED, 'more duplicate')}"
    for group, number in hidden.items():
        yield f"the hidden group {group} has {count(number, 'duplicate')} of visible cases"
