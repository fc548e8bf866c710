"""Redact hidden cases. Only the fields that are copied here reach the journal or a report."""

import hashlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

from judge.model.result import Result
from judge.model.verdict import Verdict

if TYPE_CHECKING:
    from judge.journal.records import CaseRecord

# Fixed texts, because a solution controls many messages and could leak its input in them.
_MESSAGES = {
    Verdict.AC: "",
    Verdict.WA: "wrong answer on a hidden case",
    Verdict.TLE: "over the time limit on a hidden case",
    Verdict.MLE: "over the memory limit on a hidden case",
    Verdict.OLE: "over the output limit on a hidden case",
    Verdict.RE: "crashed, or exited without an answer, on a hidden case",
    Verdict.CE: "the function to call was not found",
    Verdict.JE: (
        "a hook or the checker failed on a hidden case, or the interactor did; unhide it to see why"
    ),
}


def hide_result(result: Result, key: bytes) -> Result:
    if digest := result.answer_digest:
        digest = hashlib.blake2b(digest.encode(), digest_size=8, key=key).hexdigest()
    return Result(
        result.problem,
        result.solution,
        result.case,
        result.verdict,
        result.time_ms,
        result.cpu_ms,
        result.wall_ms,
        result.memory_mb,
        message=_MESSAGES[result.verdict],
        answer_digest=digest,
        score=result.score,
        score_multiplier=result.score_multiplier,
        # The reports need to know whether a TLE waited. Other reasons could carry bits of input.
        stop_reason=result.stop_reason if result.verdict is Verdict.TLE else None,
    )


def hide_cases(records: Sequence["CaseRecord"]) -> tuple["CaseRecord", ...]:
    from judge.journal.records import CaseRecord  # Workers and `judge test` keep no journal.

    # Hidden cases share one fingerprint, as a small case could be brute-forced from its own.
    hidden = [(record.id, record.fingerprint) for record in records if record.hidden]
    together = hashlib.sha256(ascii(hidden).encode()).hexdigest()[:24]

    def redacted(case: CaseRecord) -> CaseRecord:
        key = together if case.selected else ""
        scoring = case.weight, case.visibility
        return CaseRecord(case.id, case.group, "", "", "", True, case.selected, key, *scoring)

    return tuple(redacted(record) if record.hidden else record for record in records)
