"""Describe a suite for the journal, with fingerprints that tell whether a result still holds."""

import hashlib
import marshal
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from judge import __version__
from judge.engine.hiding import hide_cases
from judge.engine.host import Host
from judge.model.record import CaseRecord, ProblemRecord, SolutionRecord
from judge.model.result import DETAIL_LIMIT
from judge.model.suite import Case, Solution, Suite
from judge.workspace.kinds import format_of


def record_suite(
    suite: Suite,
    host: Host,
    repeat: int,
    wants_case: Callable[[Case], bool],
    wants_solution: Callable[[Solution], bool],
) -> ProblemRecord:
    problem = suite.problem
    spec = (replace(problem, hooks=None), problem.hooks and problem.hooks.source)
    setting = _digest(ascii((__version__, host.machine, host.layers, repeat, spec)).encode())
    cases = _record_cases(suite, wants_case)
    return ProblemRecord(
        problem.id,
        problem.title,
        problem.statement,
        problem.source,
        problem.limits,
        problem.groups,
        hide_cases(list(cases)),
        tuple(
            SolutionRecord(
                solution.name,
                solution.language,
                solution.expectation,
                solution.is_reference,
                wants_solution(solution),
                _digest(
                    f"{setting}{host.fingerprints.get(solution.language)}{solution!a}".encode()
                ),
            )
            for solution in suite.solutions
        ),
    )


def _record_cases(suite: Suite, wants: Callable[[Case], bool]) -> Iterator[CaseRecord]:
    format_ = format_of(suite.problem.kind)
    comparisons: dict[int, str] = {}
    for case in suite.cases:
        is_wanted, fingerprint = wants(case), ""
        if is_wanted or case.hidden:
            if id(case.compare) not in comparisons:
                comparisons[id(case.compare)] = _digest(ascii(case.compare).encode())
            fingerprint = _fingerprint(case, comparisons[id(case.compare)])
        given, expected, note = (
            (*format_.shown(case, DETAIL_LIMIT), case.note) if is_wanted else ("", "", "")
        )
        yield CaseRecord(
            case.id, case.group, given, expected, note, case.hidden, is_wanted, fingerprint
        )


def _fingerprint(case: Case, comparison: str) -> str:
    parts = [_digest_file(it) if isinstance(it, Path) else it for it in (case.input, case.expected)]
    # This version of marshal writes equal values alike, however their parts are shared.
    return _digest(marshal.dumps((parts, comparison), 2))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def _digest_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except OSError:
        return b""
