"""End each input's last line, as the format requires, unless a right solution then fails.

The judge gives a solution the input exactly as it is written, and `input: 1 2` has no newline.
"""

import os
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import replace

from judge.authoring.validation import Validation
from judge.engine.batch import Batch
from judge.engine.pool import WorkerPool
from judge.files.reading import case_data
from judge.model.diagnostic import DiagnosticError
from judge.model.suite import Case, Suite
from judge.model.text import count
from judge.model.verdict import Expectation, Verdict


def with_final_newlines(suite: Suite, pool: WorkerPool, warn: Callable[[str], None]) -> Suite:
    """Add the newline that inputs in YAML lack, and warn of each input that stays without one."""
    unended = [case for case in suite.cases if _lacks_newline(case)]
    ended = {
        case.id: replace(case, input=case.input + "\n")
        for case in unended
        if isinstance(case.input, str)
    }
    after = _objections(suite, list(ended.values()), pool)
    doubted = {case_id for case_id, _ in after}
    before = _objections(suite, [case for case in unended if case.id in doubted], pool)
    objectors = dict(sorted(after - before))
    kept: dict[str, list[str]] = {}
    for case in unended:
        if case.id not in ended:
            kept.setdefault("an .in file is exported as it is", []).append(case.id)
        elif objector := objectors.get(case.id):
            kept.setdefault(f"with one, {objector}", []).append(case.id)
            del ended[case.id]
    for cause, (first, *others) in kept.items():
        more = f" and {count(len(others), 'other case')}" if others else ""
        warn(f"no newline ends the input of {first}{more}, though the format requires it: {cause}")
    return replace(suite, cases=tuple(ended.get(case.id, case) for case in suite.cases))


def _lacks_newline(case: Case) -> bool:
    if isinstance(data := case_data(case.input), bytes):
        return data[-1:] not in (b"", b"\n")
    with data.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
        return file.read() not in (b"", b"\n")


def _objections(suite: Suite, cases: Sequence[Case], pool: WorkerPool) -> set[tuple[str, str]]:
    """Return each failure of an accepted solution or the validator, as a case's id and a clause."""
    if not cases:
        return set()
    batches = [
        Batch(suite.problem, solution, tuple(cases))
        for solution in suite.solutions
        if solution.expectation is Expectation.ACCEPTED
    ]
    objections = {
        (result.case, f"{result.solution} fails")
        for results in pool.run(batches)
        for result in results
        if result.verdict not in (Verdict.AC, Verdict.SKIP)
    }
    # A package has no hooks. Its validator is exported even if this machine cannot run it.
    validation = Validation(pool, replace(suite.problem, hooks=None))
    with closing(validation), suppress(DiagnosticError):
        objections |= {(name, "the validator rejects it") for name in validation.rejections(cases)}
    return objections
