"""Judge a loaded workspace, keep the journal, and write the reports."""

import platform
import signal
import threading
from collections.abc import Iterable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import Self

from judge import __version__
from judge.engine.batch import Batch, batches_of
from judge.engine.host import Host
from judge.engine.pool import WorkerPool
from judge.engine.work_queue import Request
from judge.journal.file import JournalWriter, read_journal
from judge.journal.records import Header, Journal
from judge.journal.worksheets import load_worksheets
from judge.judging import reuse
from judge.judging.answers import with_reference_answers
from judge.judging.options import Options
from judge.judging.records import record_suite
from judge.judging.reuse import Fingerprints
from judge.model.diagnostic import Diagnostic, InputError, Tell, did_you_mean, exit_code_of
from judge.model.result import Result
from judge.model.suite import Suite
from judge.model.verdict import ExitCode, Verdict
from judge.report.analysis.standings import standings
from judge.report.console.rerun import invocation_of
from judge.report.console.terminal import Progress
from judge.report.folder import ReportFolder
from judge.report.formats.catalogue import reports_of
from judge.sandbox.resource_limits import low_limits
from judge.workspace.load import Workspace, load, with_unjudged_targets

_CODES = {signal.SIGINT: ExitCode.INTERRUPTED, signal.SIGTERM: ExitCode.TERMINATED}
NOTHING_JUDGED = Diagnostic("nothing was judged")


class Interruption:
    """A context in which SIGINT and SIGTERM only set `exit_code`. Inert off the main thread."""

    exit_code: ExitCode | None = None

    def __enter__(self) -> Self:
        is_main = threading.current_thread() is threading.main_thread()
        numbers = _CODES if is_main else ()
        self._previous = {number: signal.signal(number, self._note) for number in numbers}
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._previous.items():
            signal.signal(number, signal.SIG_DFL if handler is None else handler)

    def _note(self, number: int, _: object) -> None:
        self.exit_code = self.exit_code or _CODES[signal.Signals(number)]


@dataclass(frozen=True, slots=True)
class FinishedRun:
    journal: Journal
    written: Sequence[Path]
    exit_code: ExitCode
    errors: tuple[Diagnostic, ...]


def load_workspace(options: Options) -> Workspace:
    """Load the workspace. Raise InputError if a target or a `--case` glob matches nothing."""
    workspace = load(options.root, options.targets, may_pack=True)
    cases = [case for suite in workspace.suites for case in suite.cases]
    for glob in options.cases:
        if cases and not any(map(replace(options, cases=(glob,)).wants, cases)):
            advice = did_you_mean(glob, (case.id for case in cases))
            help = advice or f"a case's name is like '{cases[0].id}'"
            raise InputError(f"no case matches '{glob}'", help=help)
    # If nothing at all is selected, `require_solutions` ends the run before it writes reports.
    return with_unjudged_targets(workspace) if workspace.selected_solutions else workspace


def require_solutions(workspace: Workspace) -> None:
    """Raise InputError if no solution is selected, rather than write empty reports."""
    if not workspace.errors and not workspace.selected_solutions:
        advice = "put a solution in solutions/<problem>/; `judge list` shows what is here"
        raise InputError(NOTHING_JUDGED.message, help=advice)


def judge_workspace(
    workspace: Workspace, options: Options, tell: Tell, shows_progress: bool
) -> FinishedRun:
    """Judge and write reports. Raise InputError if the output folder or pool cannot be opened."""
    workspace = replace(workspace, suites=tuple(map(options.prepare, workspace.suites)))
    pool = options.open_pool((*workspace.denied_paths, options.out))
    with pool, ReportFolder(options.out) as folder:
        per_suite = (_batches(suite, workspace, options) for suite in workspace.suites)
        host = pool.describe(batch.solution.language_key for work in per_suite for batch in work)
        tell(host.warnings)
        workspace = with_reference_answers(workspace, options, pool, tell, shows_progress)
        with Interruption() as interruption:
            journal = _judge(workspace, options, pool, host, folder, interruption, shows_progress)
            written = folder.write(journal, options.formats, tell)
    errors = workspace.errors
    is_all_skipped = all(result.verdict is Verdict.SKIP for result in journal.results)
    if journal.complete and not errors and is_all_skipped:
        errors = (NOTHING_JUDGED,)
    code = interruption.exit_code or _exit_code(journal, workspace, options, bool(errors))
    return FinishedRun(journal, written, code, errors)


def _judge(
    workspace: Workspace,
    options: Options,
    pool: WorkerPool,
    host: Host,
    folder: ReportFolder,
    interruption: Interruption,
    shows_progress: bool,
) -> Journal:
    batches = [_batches(suite, workspace, options) for suite in workspace.suites]
    fingerprints = Fingerprints(host, pool.describe, options)
    problems = [
        record_suite(suite, of_suite, fingerprints, options.wants, workspace.is_selected)
        for suite, of_suite in zip(workspace.suites, batches, strict=True)
    ]
    known: list[Result] = []
    if options.changed:
        with suppress(InputError):  # With no readable journal, nothing can be reused.
            known = reuse.still_valid(read_journal(folder.journal_path), problems, pool.unchanged)
    work, reused = reuse.deduct(chain.from_iterable(batches), known)
    header, errors = header_of(host, pool, workspace, options), tuple(map(str, workspace.errors))
    folder.check(Journal(header, tuple(problems), (), False, errors), options.formats)
    folder.clear(options.formats)
    with JournalWriter(folder.journal_path, header, problems, errors, reused) as writer:
        request = _start(pool, work, options.formats)
        results = map(fingerprints.vetted, request)
        total = sum(len(batch.cases) for batch in work)
        complete = _record(results, total, writer, interruption, shows_progress)
        pool.close()
        return writer.finish(complete)


def _batches(suite: Suite, workspace: Workspace, options: Options) -> list[Batch]:
    cases = tuple(filter(options.wants, suite.cases))
    solutions = filter(workspace.is_selected, suite.solutions if cases else ())
    return list(batches_of(suite, solutions, cases, options.fail_fast, options.repeat))


def _start(pool: WorkerPool, work: Sequence[Batch], formats: Iterable[str]) -> Request:
    """Start the work, and import the report libraries now so that Ctrl-C gives reports quickly.

    The imports come second so as to delay no case, unless low rlimits might leave them no room.
    """
    request = None if low_limits() else pool.start(work)
    for report in reports_of(formats):
        report.load()
    return request or pool.start(work)


def header_of(host: Host, pool: WorkerPool, workspace: Workspace, options: Options) -> Header:
    return Header(
        __version__,
        platform.python_version(),
        datetime.now(UTC).isoformat(timespec="seconds"),
        host.machine,
        host.toolchains_by_name,
        host.layers,
        pool.jobs,
        options.time_scale,
        options.repeat,
        sanitize=options.sanitize,
        roster=workspace.roster,
        invocation=invocation_of(workspace.root, options.out),
        worksheets=load_worksheets(workspace.root) if workspace.roster else (),
    )


def _record(
    arriving: Iterable[Sequence[Result]],
    left: int,
    writer: JournalWriter,
    interruption: Interruption,
    shows_progress: bool,
) -> bool:
    """Write results into the journal as they come, and return whether all of them came."""
    with Progress(left) if shows_progress else nullcontext() as progress:
        for results in arriving:
            writer.append(results)
            left -= len(results)
            if progress:
                progress.advance(len(results))
            if interruption.exit_code:
                break
    return not left


def _exit_code(
    journal: Journal, workspace: Workspace, options: Options, has_errors: bool
) -> ExitCode:
    has_judge_error = any(result.verdict is Verdict.JE for result in journal.results)
    if has_judge_error or exit_code_of(workspace.errors) is ExitCode.JUDGE_ERROR:
        return ExitCode.JUDGE_ERROR
    lacks_toolchain = any(result.lacks_toolchain for result in journal.results)
    if options.strict and (workspace.warnings or lacks_toolchain):
        return ExitCode.JUDGE_ERROR
    if has_errors:
        return ExitCode.BAD_INPUT
    if not options.exit_zero and any(row.as_expected is False for row in standings(journal)):
        return ExitCode.UNEXPECTED
    return ExitCode.OK
