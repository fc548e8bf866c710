"""Describe a suite for the journal, with fingerprints that tell whether a result still holds."""

import hashlib
import marshal
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from judge import __version__
from judge.engine.referee import as_utf8
from judge.engine.site import Site
from judge.hooks.runner import HookError
from judge.model.case import Case
from judge.model.problem import Function
from judge.model.record import CaseRecord, ProblemRecord, SolutionRecord
from judge.model.result import DETAIL_LIMIT
from judge.model.solution import Solution
from judge.model.suite import Suite
from judge.model.text import render, shorten


def record_suite(
    suite: Suite,
    site: Site,
    repeat: int,
    wants_case: Callable[[Case], bool],
    wants_solution: Callable[[Solution], bool],
) -> ProblemRecord:
    problem = suite.problem
    spec = (replace(problem, hooks=None), problem.hooks and problem.hooks.source)
    setting = _digest(ascii((__version__, site.machine, site.layers, repeat, spec)).encode())
    wanted = [case for case in suite.cases if case.hidden or wants_case(case)]
    fingerprints = _fingerprints(wanted)
    return ProblemRecord(
        problem.id,
        problem.title,
        problem.statement,
        problem.source,
        problem.limits,
        problem.groups,
        tuple(
            _record_case(case, problem.function, fingerprints[case.id])
            if wants_case(case)
            else CaseRecord(case.id, case.group, hidden=case.hidden, selected=False)
            for case in suite.cases
        ),
        tuple(
            SolutionRecord(
                solution.name,
                solution.language,
                solution.expectation,
                solution.is_reference,
                wants_solution(solution),
                _digest(
                    f"{setting}{site.fingerprints.get(solution.language)}{solution!a}".encode()
                ),
            )
            for solution in suite.solutions
        ),
    )


def _record_case(case: Case, function: Function | None, fingerprint: str) -> CaseRecord:
    if case.hidden:
        return CaseRecord(case.id, case.group, hidden=True, fingerprint=fingerprint)
    given, expected = _texts(case, function)
    return CaseRecord(case.id, case.group, given, expected, case.note, fingerprint=fingerprint)


def _fingerprints(cases: list[Case]) -> dict[str, str]:
    comparisons: dict[int, str] = {}
    found = {}
    for case in cases:
        if id(case.compare) not in comparisons:
            comparisons[id(case.compare)] = _digest(ascii(case.compare).encode())
        parts = [_digest_file(x) if isinstance(x, Path) else x for x in (case.input, case.expected)]
        # This version of marshal writes equal values alike, however their parts are shared.
        found[case.id] = _digest(marshal.dumps((parts, comparisons[id(case.compare)]), 2))
    # One small hidden case could be found from its own fingerprint by trying them all.
    hidden = [case.id for case in cases if case.hidden]
    together = _digest(ascii([(name, found[name]) for name in hidden]).encode())
    return found | dict.fromkeys(hidden, together)


def _texts(case: Case, function: Function | None) -> tuple[str, str]:
    if not isinstance(case.input, tuple):
        return _start_of(case.input), _start_of(case.expected)
    assert function
    share = max(40, DETAIL_LIMIT // max(1, len(function.params)))
    given = "\n".join(
        shorten(f"{param.name} = {render(arg, param.type, share)}", share)
        for param, arg in zip(function.params, case.input, strict=True)
    )
    return given, render(case.expected, function.returns, DETAIL_LIMIT)


def _start_of(text: str | Path) -> str:
    if isinstance(text, Path):
        try:
            data = as_utf8(text)
            if isinstance(data, Path):
                with data.open("rb") as file:
                    data = file.read(4 * DETAIL_LIMIT + 4)
        except (OSError, HookError):
            return ""  # Running the case will report this.
        text = data.decode(errors="replace").replace("\r\n", "\n")
    return shorten(text, DETAIL_LIMIT)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def _digest_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except OSError:
        return b""
