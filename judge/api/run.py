"""`judge.run()`, the Python equivalent of the command `judge run`."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from judge.journal.records import Header, Journal
from judge.judging.options import Options
from judge.judging.run import FinishedRun, judge_workspace, load_workspace, require_solutions
from judge.model.diagnostic import InputError, Severity
from judge.model.machine import Machine
from judge.model.verdict import ExitCode
from judge.report.formats import tables
from judge.report.formats.catalogue import parse_formats
from judge.workspace.discovery.targets import find_root

_Path = str | os.PathLike[str]
# The journal of a run that could not start. Its tables have columns but no rows.
_NO_JOURNAL = Journal(Header("", "", "", Machine("", "", "", 0), {}, ()), (), (), complete=True)


@dataclass(frozen=True, slots=True, eq=False)
class RunResult:
    """What `judge.run()` returns. Later releases may add attributes and columns."""

    results: pd.DataFrame
    """The rows and columns of `results.csv`."""
    summary: pd.DataFrame
    """The rows and columns of `summary.csv`."""
    exit_code: int
    """The exit code that `judge run` would give."""
    errors: list[str]
    """The errors that kept a problem, or the whole run, from being judged."""
    warnings: list[str]
    """Warnings, such as about files that were not judged or confinement that is missing."""


def run(
    root: _Path | None = None,
    targets: _Path | Iterable[_Path] = (),
    *,
    out: _Path | None = None,
    jobs: int | None = None,
    case: str | Iterable[str] | None = None,
    format: str | Iterable[str] = "csv",
    fail_fast: bool = False,
    exit_zero: bool = False,
    strict: bool = False,
    time_scale: float = 1.0,
    sandbox: str = "auto",
    repeat: int = 1,
    changed: bool = False,
    scheduler: str | None = None,
    isolation: str | None = None,
    sanitize: bool = False,
) -> RunResult:
    """Judge the workspace at `root`, write its reports, and return them. Nothing is printed.

    `targets` are problem ids or solutions' paths; the other arguments are the options of
    `judge run`. Only a bad argument raises, with ValueError.
    """
    root_path = find_root(None if root is None else Path(root))
    options = Options(
        root=root_path,
        out=root_path / "reports" if out is None else Path(out),
        targets=_as_tuple(targets),
        jobs=jobs,
        cases=_as_tuple(case or ()),
        formats=parse_formats(format),
        fail_fast=fail_fast,
        exit_zero=exit_zero,
        strict=strict,
        time_scale=time_scale,
        sandbox=sandbox,
        repeat=repeat,
        changed=changed,
        scheduler=scheduler,
        isolation=isolation,
        sanitize=sanitize,
    )
    workspace = load_workspace(options)
    notes = list(workspace.warnings)
    try:
        require_solutions(workspace)
        done = judge_workspace(workspace, options, notes.extend, shows_progress=False)
    except InputError as error:
        errors = (*workspace.errors, error.diagnostic)
        done = FinishedRun(_NO_JOURNAL, (), ExitCode.BAD_INPUT, errors)
    return RunResult(
        tables.results_table(done.journal),
        tables.summary_table(done.journal),
        int(done.exit_code),
        [str(error) for error in done.errors],
        [str(note) for note in notes if note.severity is Severity.WARNING],
    )


def _as_tuple(given: _Path | Iterable[_Path]) -> tuple[str, ...]:
    if isinstance(given, str | os.PathLike):
        return (os.fspath(given),)
    return tuple(os.fspath(path) for path in given)
