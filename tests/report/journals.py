"""Journals made up from a few words, for runs too large or too rare to really make."""

from judge.journal.records import (
    CaseRecord,
    Header,
    Journal,
    ProblemRecord,
    SolutionRecord,
)
from judge.model.limits import Limits
from judge.model.machine import Machine
from judge.model.result import Result, StopReason
from judge.model.verdict import Expectation, Verdict

MACHINE = Machine("Linux", "x86_64", "Example CPU", 2)
HEADER = Header("1.0", "3.11.0", "2025-01-02T03:04:05+00:00", MACHINE, {"python": "3.11"}, ())

_STOPS = {"TLE": {"stop_reason": StopReason.CPU_TIME}}


def journal_of(verdicts, problem="p", cases=None, groups=(), complete=True, **fields):
    """`verdicts` maps a solution to words such as "AC WA -", where a dash is a case not reached.

    `fields` go to every result.
    """
    rows = {name: words.split() for name, words in verdicts.items()}
    cases = cases or [f"g/{number}" for number in range(max(map(len, rows.values())))]
    record = ProblemRecord(
        problem,
        "",
        "",
        "",
        Limits(),
        tuple(groups),
        tuple(CaseRecord(case, case.rpartition("/")[0], f"input of {case}", "1") for case in cases),
        tuple(
            SolutionRecord(name, "python", Expectation.of(name), name == "reference.py")
            for name in rows
        ),
    )
    fields = {"time_ms": 1.0, "cpu_ms": 2.0, "wall_ms": 3.0, "memory_mb": 9.0} | fields
    results = tuple(
        Result(problem, name, case, Verdict(word), **_STOPS.get(word, {}) | fields)
        for name, words in rows.items()
        for case, word in zip(cases, words, strict=True)
        if word != "-"
    )
    return Journal(HEADER, (record,), results, complete)


_STOPS = {"TLE": {"stop_reason": StopReason.CPU_TIME}}


def joined(*journals):
    problems = tuple(problem for journal in journals for problem in journal.problems)
    results = tuple(result for journal in journals for result in journal.results)
    return Journal(HEADER, problems, results, all(journal.complete for journal in journals))
