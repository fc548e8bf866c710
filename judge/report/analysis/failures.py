"""Group a solution's failures by their sort, so that a report shows each mistake once."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from judge.journal.records import CaseRecord
from judge.model.result import Result
from judge.model.text import count
from judge.model.verdict import Verdict

# The rest of a crash's message often quotes values, which differ from case to case.
_EXCEPTION_OR_SIGNAL = re.compile(r"\b(?:\w*(?:Error|Exception)|std::\w+|SIG[A-Z]+)\b")


@dataclass(frozen=True, slots=True)
class FailureGroup:
    """A failure to show in full, and the failures that are only counted beside it."""

    example: Result
    others: tuple[Result, ...]

    @property
    def others_text(self) -> str:
        """A phrase that counts the others, such as `WA on 4 more cases`, or "" if none."""
        verdicts = " or ".join(dict.fromkeys(other.verdict for other in self.others))
        return f"{verdicts} on {count(len(self.others), 'more case')}" if self.others else ""


def group_failures(
    failures: Iterable[Result], cases: Mapping[tuple[str, str], CaseRecord], most: int
) -> list[FailureGroup]:
    """Return a group for each sort of one solution's failures, led by its smallest visible input.

    There are at most `most` groups, and the last one also counts the failures of any further sorts.
    """

    def size(result: Result) -> tuple[bool, int]:
        case = cases[result.problem, result.case]
        return case.hidden, len(case.input)

    groups = []
    for results in _by_sort(failures, cases):
        example = min(results, key=size)
        # A compile error is the same for every case, so its other cases are not worth counting.
        counted = () if example.verdict is Verdict.CE else results
        groups.append(FailureGroup(example, tuple(run for run in counted if run is not example)))
    if len(groups) > most:
        last, *further = groups[most - 1 :]
        rest = (result for group in further for result in (group.example, *group.others))
        groups[most - 1 :] = [FailureGroup(last.example, (*last.others, *rest))]
    return groups


def _by_sort(
    failures: Iterable[Result], cases: Mapping[tuple[str, str], CaseRecord]
) -> list[list[Result]]:
    """Split failures by sort. A hidden case's failure joins the first sort that has its verdict."""
    by_verdict: dict[Verdict, list[Result]] = {}
    by_sort: dict[tuple[object, ...], list[Result]] = {}
    for result in sorted(failures, key=lambda result: cases[result.problem, result.case].hidden):
        if cases[result.problem, result.case].hidden and result.verdict in by_verdict:
            alike = by_verdict[result.verdict]
        else:
            alike = by_sort.setdefault(_sort_of(result), [])
            by_verdict.setdefault(result.verdict, alike)
        alike.append(result)
    return list(by_sort.values())


def _sort_of(result: Result) -> tuple[object, ...]:
    """Return what failures of one sort share: the verdict, and the limit or the crash behind it."""
    if result.verdict is not Verdict.RE:
        return result.verdict, result.stop_reason
    name = _EXCEPTION_OR_SIGNAL.search(result.message)
    return result.verdict, name and name[0], result.file, result.line
