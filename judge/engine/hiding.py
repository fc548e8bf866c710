"""All that a run tells of a hidden case. What is not named here reaches no journal or report."""

import hashlib
import os
from collections.abc import Sequence

from judge.journal.records import CaseRecord
from judge.model.result import Result
from judge.model.verdict import Verdict

# A solution chooses the words of many messages, and could spell out its input in them.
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
# Unkeyed, the digest of a short answer to a hidden case could be reversed by trying them all.
_KEY = os.urandom(16)


def hide_result(result: Result) -> Result:
    digest = result.answer_digest.encode()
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
        answer_digest=hashlib.blake2b(digest, digest_size=8, key=_KEY).hexdigest()
        if digest
        else "",
        score=result.score,
        score_multiplier=result.score_multiplier,
        stop_reason=result.stop_reason,
    )


def hide_cases(records: Sequence[CaseRecord]) -> tuple[CaseRecord, ...]:
    # One small hidden case could be found from its own fingerprint by trying them all.
    hidden = [(record.id, record.fingerprint) for record in records if record.hidden]
    together = hashlib.sha256(ascii(hidden).encode()).hexdigest()[:24]
    return tuple(
        CaseRecord(
            it.id, it.group, hidden=True, selected=it.selected, fingerprint=together * it.selected
        )
        if it.hidden
        else it
        for it in records
    )
