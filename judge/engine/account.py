"""Write up a ruling as a result: the measurements, the answer, and where it went wrong."""

import hashlib
import os
from dataclasses import replace
from itertools import groupby
from statistics import median

from judge.engine.batch import Batch
from judge.engine.classify import Ruling
from judge.languages.reply import Frame, Reply
from judge.model.case import Case
from judge.model.limits import MB
from judge.model.result import CELL_LIMIT, DETAIL_LIMIT, Result
from judge.model.source import Source
from judge.model.text import render, shorten
from judge.model.types import Value
from judge.model.verdict import Verdict
from judge.sandbox.program import Execution

# A solution chooses the words of many messages, and could spell out its input in them.
_HIDDEN_MESSAGES = {
    Verdict.AC: "",
    Verdict.WA: "wrong answer on a hidden case",
    Verdict.TLE: "over the time limit on a hidden case",
    Verdict.MLE: "over the memory limit on a hidden case",
    Verdict.OLE: "over the output limit on a hidden case",
    Verdict.RE: "crashed, or exited without an answer, on a hidden case",
    Verdict.CE: "the function to call was not found",
    Verdict.JE: "a hook or the checker failed on a hidden case; unhide its group to see why",
}
# Unkeyed, the digest of a short answer to a hidden case could be reversed by trying them all.
_HIDDEN_KEY = os.urandom(16)


def not_run(
    batch: Batch,
    case: Case,
    verdict: Verdict,
    message: str,
    line: int | None = None,
    details: str = "",
) -> Result:
    """Return the result of a case that no process was measured for."""
    return Result(
        batch.problem.id,
        batch.solution.name,
        case.id,
        verdict,
        message=_located(message, batch.solution.name, line),
        traceback=shorten(details, DETAIL_LIMIT),
        line=line,
    )


def write_up(
    batch: Batch, case: Case, execution: Execution, reply: Reply | None, ruling: Ruling
) -> Result:
    name, function, verdict = batch.solution.name, batch.problem.function, ruling.verdict
    cpu_ms = round(execution.cpu * 1000, 3)
    time_ms = None if not reply or reply.time_ms is None else min(round(reply.time_ms, 3), cpu_ms)
    message, actual, printed, traceback, line = _HIDDEN_MESSAGES[verdict], "", "", "", None
    if not case.hidden:
        limit = CELL_LIMIT if verdict is Verdict.AC else DETAIL_LIMIT
        if function is None:
            actual, printed = _text(execution.stdout, limit), _text(execution.stderr, limit)
        else:
            actual = render(ruling.answer, function.returns, limit) if ruling.has_answer else ""
            printed = _text(execution.stdout + execution.stderr, limit)
        if reply and reply.frames and verdict is not Verdict.AC:
            traceback = _traceback(reply.frames, batch.solution.source)
            line = next((f.line for f in reversed(reply.frames) if f.file == name), None) or None
        message = _located(shorten(ruling.message, DETAIL_LIMIT), name, line)
    is_comparable = verdict is Verdict.WA and ruling.has_answer
    return Result(
        batch.problem.id,
        name,
        case.id,
        verdict,
        time_ms,
        cpu_ms,
        round(execution.wall * 1000, 3),
        round(execution.memory / MB, 1),
        actual,
        message,
        printed,
        traceback,
        line,
        _digest(ruling.answer, case) if is_comparable else "",
    )


def merge_repeats(runs: list[Result]) -> Result:
    """Combine the runs of one case. If any run failed, the case has failed."""
    shown = next((run for run in runs if run.verdict is not Verdict.AC), runs[0])

    def middle(field: str) -> float | None:
        known = [value for run in runs if (value := getattr(run, field)) is not None]
        return round(median(known), 3) if known else None

    return replace(
        shown,
        time_ms=middle("time_ms"),
        cpu_ms=middle("cpu_ms"),
        wall_ms=middle("wall_ms"),
        memory_mb=middle("memory_mb"),
        repeats_ms=tuple(ms for run in runs if (ms := run.time_ms or run.cpu_ms) is not None),
        other_verdicts=tuple(sorted({run.verdict for run in runs} - {shown.verdict})),
    )


def _located(message: str, file: str, line: int | None) -> str:
    return f"{message} ({file}:{line})" if line else message


def _text(data: bytes, limit: int) -> str:
    return shorten(data[: 4 * limit + 4].decode(errors="replace"), limit)


def _traceback(frames: tuple[Frame, ...], source: Source) -> str:
    """Show the frames with their source lines, dropping the outer ones if there is no room."""
    lines = {file.name: file.data.splitlines() for file in (source.main, *source.companions)}
    entries = []
    for frame, run in groupby(frame for frame in frames if frame.file in lines):
        where = f", in {shorten(frame.function, 100)}" if frame.function else ""
        entry = f'  File "{frame.file}", line {frame.line}{where}'
        if 0 < frame.line <= len(lines[frame.file]):
            entry += "\n    " + _text(lines[frame.file][frame.line - 1].strip(), CELL_LIMIT)
        entries.append(entry + "\n  [this frame repeats]" * (len(list(run)) > 1))
    while len(entries) > 1 and sum(map(len, entries)) > DETAIL_LIMIT:
        del entries[0]
    return "\n".join(entries)


def _digest(answer: Value, case: Case) -> str:
    """Hash an answer so that two which differ only in rounding or layout nearly always agree."""
    if isinstance(answer, bytes):
        data = b" ".join(answer.split())
    elif case.compare.unordered and isinstance(answer, list):
        data = ",".join(sorted(map(_canonical, answer))).encode()
    else:
        data = _canonical(answer).encode()
    return hashlib.blake2b(data, digest_size=8, key=_HIDDEN_KEY if case.hidden else b"").hexdigest()


def _canonical(value: Value) -> str:
    if isinstance(value, list | tuple):
        if set(map(type, value)) == {int}:
            return f"[{','.join(map(hex, value))}]"
        return f"[{','.join(map(_canonical, value))}]"
    if isinstance(value, frozenset | dict):
        items = value.items() if isinstance(value, dict) else value
        return f"{{{','.join(sorted(map(_canonical, items)))}}}"
    if isinstance(value, float):
        return f"{value + 0.0:.7g}"
    return hex(value) if type(value) is int else ascii(value)
