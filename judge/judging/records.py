"""Convert a suite to the records that the journal stores."""

import posixpath
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from judge.engine.batch import Batch
from judge.engine.case_files import with_files
from judge.engine.hiding import hide_cases
from judge.engine.stored_answers import StoredAnswer
from judge.journal.records import CaseRecord, FileRecord, ProblemRecord, SolutionRecord
from judge.judging.reuse import Fingerprints
from judge.model.fingerprint import source_digest
from judge.model.kinds import Process, Tests
from judge.model.packing import unpacked
from judge.model.problem import Isolation, ProblemSpec
from judge.model.result import DETAIL_LIMIT
from judge.model.source import Source
from judge.model.suite import Case, Solution, Suite
from judge.model.text import excerpt
from judge.workspace.kinds.format import KindFormat
from judge.workspace.kinds.registry import format_of

_SOURCE_LIMIT = 50_000
"""The most characters of one solution's files, with their names, that the journal holds."""
_SHORTEST_CUT = 100


def record_suite(
    suite: Suite,
    batches: Iterable[Batch] = (),
    fingerprints: Fingerprints | None = None,
    wants_case: Callable[[Case], bool] = lambda _: True,
    wants_solution: Callable[[Solution], bool] = lambda _: True,
) -> ProblemRecord:
    """Return the journal's record of a suite's problem, cases and solutions.

    `batches` must include one for each solution that is to be judged. Omit `fingerprints` if the
    results will never be reused.
    """
    problem = suite.problem
    hashes = {
        batch.solution.name: fingerprints.of_solution(batch) for batch in batches if fingerprints
    }
    return ProblemRecord(
        problem.id,
        problem.title,
        problem.statement,
        problem.source,
        problem.limits,
        tuple(replace(group, validator_args=None, generate=()) for group in problem.groups),
        hide_cases(list(_record_cases(suite, fingerprints, wants_case))),
        tuple(
            SolutionRecord(
                solution.name,
                solution.language,
                solution.expectation,
                solution.is_reference,
                wants_solution(solution),
                hashes.get(solution.name, ""),
                solution.expected_score,
                solution.source.entry if solution.source.folder else "",
                source_digest=source_digest(solution.source),
                isolation=_own_isolation(problem, solution),
                files=tuple(_record_files(solution.source)) if wants_solution(solution) else (),
            )
            for solution in suite.solutions
        ),
        problem.isolation,
        suite.submissions,
        format_of(problem.kind).notation,
        isinstance(problem.kind, Tests) and problem.kind.process is Process.SHARED,
        problem.task_id,
    )


def _own_isolation(problem: ProblemSpec, solution: Solution) -> Isolation | None:
    isolation = problem.isolation_for(solution.language_key)
    return None if isolation is problem.isolation else isolation


def _record_files(source: Source) -> Iterator[FileRecord]:
    """Yield a solution's own files while they fit. Files beside a lone file may be another's."""
    room = _SOURCE_LIMIT
    for file in source.own_files if source.folder else (source.main,):
        name = posixpath.join(source.folder, file.name)
        room -= len(name)
        if room < _SHORTEST_CUT:
            return
        text = excerpt(file.data.replace(b"\r\n", b"\n").replace(b"\r", b"\n"), room)
        room -= len(text)
        yield FileRecord(name, text)


def _record_cases(
    suite: Suite, fingerprints: Fingerprints | None, wants: Callable[[Case], bool]
) -> Iterator[CaseRecord]:
    format_ = format_of(suite.problem.kind)
    needed = [case for case in suite.cases if case.hidden or wants(case)]
    digests = iter(fingerprints.of_problem_cases(suite.problem.id, needed) if fingerprints else ())
    for case in suite.cases:
        is_wanted = wants(case)
        fingerprint = next(digests, "") if is_wanted or case.hidden else ""
        given, expected, note = (*_shown(case, format_), case.note) if is_wanted else ("", "", "")
        texts, scoring = (given, expected, note), (case.weight, case.visibility)
        yield CaseRecord(case.id, case.group, *texts, case.hidden, is_wanted, fingerprint, *scoring)


def _shown(case: Case, format_: KindFormat[Any]) -> tuple[str, str]:
    is_stored = type(case.expected) is StoredAnswer
    given, expected = (
        case.expected.shown if is_stored else format_.shown(unpacked(case), DETAIL_LIMIT)
    )
    if not (case.files or case.expected_files):
        return given, expected
    return with_files(given, case.files), with_files(expected, case.expected_files)
