"""Make results: from a ruling and its measurements, or for cases that did not run."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from judge.comparators.digest import digest
from judge.engine.batch import Batch
from judge.engine.hiding import hide_result
from judge.engine.ruling import Ruling
from judge.files.forks import NO_FORK
from judge.languages.answer import Frame
from judge.languages.reply import Reply
from judge.model.limits import MB
from judge.model.result import CELL_LIMIT, DETAIL_LIMIT, Result, SkipReason
from judge.model.source import Source, place_in_notebook
from judge.model.suite import Case
from judge.model.text import excerpt, shorten
from judge.model.verdict import Verdict
from judge.sandbox.program import Execution

_STOPPED = "not run, as the solution had already stopped"


def not_run(
    batch: Batch,
    case: Case,
    verdict: Verdict,
    message: str,
    line: int | None = None,
    details: str = "",
    file: str = "",
) -> Result:
    """Return a result with no measurements, for a case that did not run. `line` is in `file`."""
    source = batch.solution.source
    file = source.full_name(file) or source.main.name
    return Result(
        batch.problem.id,
        batch.solution.name,
        case.id,
        verdict,
        message=_with_location(message, source, file, line),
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
        _with_location(shorten(ruling.message, DETAIL_LIMIT), batch.solution.source, file, line),
        printed,
        traceback,
        line,
        digest(ruling.answer, case.compare, batch.problem.kind.uses_any) if is_comparable else "",
        score=ruling.score,
        score_multiplier=ruling.score_multiplier,
        conversation=ruling.conversation,
        file=file if file != name else "",
        difference=ruling.difference,
        stop_reason=ruling.stop_reason,
    )
    return hide_result(result, batch.hiding_key) if case.hidden else result


def merge_repeats(runs: list[Result]) -> Result:
    """Merge a case's repeated runs: the first failure or lowest score, with median timings."""
    if len(runs) == 1:
        return runs[0]
    failed = next((run for run in runs if run.verdict is not Verdict.AC), None)
    shown = failed or min(runs, key=attrgetter("given_score"))

    with NO_FORK:
        from statistics import median  # It is slow to import, and most runs repeat nothing.

    def median_of(field: str) -> float | None:
        known = [value for run in runs if (value := getattr(run, field)) is not None]
        return round(median(known), 3) if known else None

    return replace(
        shown,
        time_ms=median_of("time_ms"),
        cpu_ms=median_of("cpu_ms"),
        wall_ms=median_of("wall_ms"),
        memory_mb=median_of("memory_mb"),
        repeats_ms=tuple(ms for run in runs if (ms := run.time_ms or run.cpu_ms) is not None),
        other_verdicts=tuple(sorted({run.verdict for run in runs} - {shown.verdict})),
    )


def _with_location(message: str, source: Source, file: str, line: int | None) -> str:
    if not line:
        return message
    files = (source.main, *source.companions)
    texts = (named.data for named in files if source.full_name(named.name) == file)
    if cell := next((place_in_notebook(text, line) for text in texts), ""):
        return f"{message} ({cell} of the notebook; {file}:{line})"
    return f"{message} ({file}:{line})"


def _innermost(frames: tuple[Frame, ...], source: Source) -> tuple[str, int] | None:
    """Return the file and line of the innermost frame in the solution's own code, if any."""
    places = ((source.full_name(frame.file), frame.line) for frame in reversed(frames))
    return next(((file, line) for file, line in places if file and line), None)


def _traceback(frames: tuple[Frame, ...], source: Source) -> str:
    """Format a traceback with source lines, dropping the outer frames if it is too long."""
    texts = {file.name: file.data for file in (source.main, *source.companions)}
    lines = {name: text.splitlines() for name, text in texts.items()}
    entries = []
    for frame, run in groupby(frame for frame in frames if frame.file in lines):
        where = f", in {shorten(frame.function, 100)}" if frame.function else ""
        place = place_in_notebook(texts[frame.file], frame.line) or f"line {frame.line}"
        entry = f'  File "{source.full_name(frame.file) or frame.file}", {place}{where}'
        if 0 < frame.line <= len(lines[frame.file]):
            entry += "\n    " + excerpt(lines[frame.file][frame.line - 1].strip(), CELL_LIMIT)
        entries.append(f"{entry}\n  [this frame repeats]" if len(list(run)) > 1 else entry)
    while len(entries) > 1 and sum(map(len, entries)) > DETAIL_LIMIT:
        del entries[0]
    return "\n".join(entries)


def until_stopped(batch: Batch, results: Iterable[Result]) -> Iterator[Result]:
    """Yield `results` up to the first verdict in `stop_at`, then mark the other cases not run."""
    for done, result in enumerate(results, 1):
        yield result
        if result.verdict in batch.stop_at:
            yield from (_result_after_stop(result, batch, case) for case in batch.cases[done:])
            return


def _result_after_stop(cause: Result, batch: Batch, case: Case) -> Result:
    if cause.verdict is Verdict.CE:  # A compile error applies to every case.
        result = not_run(batch, case, Verdict.CE, cause.message, details=cause.traceback)
        result = replace(result, line=cause.line, file=cause.file)
    else:
        result = skipped(batch, case, SkipReason.STOPPED, _STOPPED)
    # This result depends on the one that stopped the batch, so it is not reusable alone.
    return replace(result, cached=cause.cached, worker=cause.worker, is_reusable=False)
