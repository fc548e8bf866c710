"""Make a result from a ruling: the measurements, the answer, and where it went wrong."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from statistics import median

from judge.comparators.digest import digest
from judge.engine.batch import Batch
from judge.engine.hiding import hide_result
from judge.engine.ruling import Ruling
from judge.languages.answer import Frame
from judge.languages.reply import Reply
from judge.model.limits import MB
from judge.model.result import CELL_LIMIT, DETAIL_LIMIT, Result, SkipReason
from judge.model.source import Source, place_in_notebook
from judge.model.suite import Case
from judge.model.text import excerpt, shorten
from judge.model.verdict import Verdict
from judge.sandbox.program import Execution

STOPPED = "not run, as the solution had already stopped"


def not_run(
    batch: Batch,
    case: Case,
    verdict: Verdict,
    message: str,
    line: int | None = None,
    details: str = "",
    file: str = "",
) -> Result:
    """Return the result of a case that no process was measured for. `line` is in `file`."""
    source = batch.solution.source
    file = source.full_name(file) or source.main.name
    return Result(
        batch.problem.id,
        batch.solution.name,
        case.id,
        verdict,
        message=_located(message, source, file, line),
        traceback=shorten(details, DETAIL_LIMIT),
        line=line,
        file=file if line and file != batch.solution.name else "",
    )


def skipped(batch: Batch, case: Case, reason: SkipReason, message: str) -> Result:
    return replace(not_run(batch, case, Verdict.SKIP, message), skip_reason=reason)


def make_result(
    batch: Batch,
    case: Case,
    execution: Execution,
    reply: Reply | None,
    ruling: Ruling,
    actual: str,
    printed: str,
) -> Result:
    name, verdict = batch.solution.name, ruling.verdict
    # `round` is several times as slow if it is given a number of places.
    cpu_ms, time_ms = round(execution.cpu * 1e6) / 1000, reply.time_ms if reply else None
    if time_ms is not None:
        time_ms = round(min(time_ms, cpu_ms) * 1000) / 1000
    traceback, line, file = "", None, name
    if reply and reply.frames and verdict not in (Verdict.AC, Verdict.WA):
        traceback = _traceback(reply.frames, batch.solution.source)
        file, line = _innermost(reply.frames, batch.solution.source) or (name, None)
    is_comparable = verdict is Verdict.WA and ruling.has_answer and not case.expected_files
    result = Result(
        batch.problem.id,
        name,
        case.id,
        verdict,
        time_ms,
        cpu_ms,
        round(execution.wall * 1e6) / 1000,
        round(execution.memory * 10 / MB) / 10,
        actual,
        _located(shorten(ruling.message, DETAIL_LIMIT), batch.solution.source, file, line),
        printed,
        traceback,
        line,
        digest(ruling.answer, case.compare) if is_comparable else "",
        score=ruling.score,
        score_multiplier=ruling.score_multiplier,
        conversation=ruling.conversation,
        file=file if file != name else "",
        difference=ruling.difference,
        stop_reason=ruling.stop_reason,
    )
    return hide_result(result) if case.hidden else result


def merge_repeats(runs: list[Result]) -> Result:
    """Combine the runs of one case. The first that failed counts, or else the lowest score."""
    if len(runs) == 1:
        return runs[0]
    failed = next((run for run in runs if run.verdict is not Verdict.AC), None)
    shown = failed or min(runs, key=attrgetter("given_score"))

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


def _located(message: str, source: Source, file: str, line: int | None) -> str:
    if not line:
        return message
    own = (it for it in (source.main, *source.companions) if source.full_name(it.name) == file)
    cell = next((place_in_notebook(it.data, line) for it in own), "")
    return (
        f"{message} ({cell} of the notebook; {file}:{line})"
        if cell
        else f"{message} ({file}:{line})"
    )


def _innermost(frames: tuple[Frame, ...], source: Source) -> tuple[str, int] | None:
    """Return the last place that is in one of the solution's own files, and not in a library."""
    places = ((source.full_name(frame.file), frame.line) for frame in reversed(frames))
    return next(((file, line) for file, line in places if file and line), None)


def _traceback(frames: tuple[Frame, ...], source: Source) -> str:
    """Show the frames with their source lines, dropping the outer ones if there is no room."""
    texts = {file.name: file.data for file in (source.main, *source.companions)}
    lines = {name: text.splitlines() for name, text in texts.items()}
    entries = []
    for frame, run in groupby(frame for frame in frames if frame.file in lines):
        where = f", in {shorten(frame.function, 100)}" if frame.function else ""
        place = place_in_notebook(texts[frame.file], frame.line) or f"line {frame.line}"
        entry = f'  File "{source.full_name(frame.file) or frame.file}", {place}{where}'
        if 0 < frame.line <= len(lines[frame.file]):
            entry += "\n    " + excerpt(lines[frame.file][frame.line - 1].strip(), CELL_LIMIT)
        entries.append(entry + "\n  [this frame repeats]" * (len(list(run)) > 1))
    while len(entries) > 1 and sum(map(len, entries)) > DETAIL_LIMIT:
        del entries[0]
    return "\n".join(entries)


def until_stopped(batch: Batch, results: Iterable[Result]) -> Iterator[Result]:
    """Pass on a batch's results. After one that stops the batch, make those of the other cases."""
    for done, result in enumerate(results, 1):
        yield result
        if result.verdict in batch.stop_at:
            yield from (_after(result, batch, case) for case in batch.cases[done:])
            return


def _after(cause: Result, batch: Batch, case: Case) -> Result:
    if cause.verdict is Verdict.CE:  # It holds for every case.
        result = not_run(batch, case, Verdict.CE, cause.message, details=cause.traceback)
        result = replace(result, line=cause.line)
    else:
        result = skipped(batch, case, SkipReason.STOPPED, STOPPED)
    # The case was never run, so what it gets holds only while this same stop does.
    return replace(result, cached=cause.cached, worker=cause.worker, is_reusable=False)
