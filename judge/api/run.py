"""`judge.run()`: the command `judge run`, for programs."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from judge.journal.records import Header, Journal, Machine
from judge.judging.options import Options
from judge.judging.run import FinishedRun, judge_workspace, load_workspace, require_solutions
from judge.model.diagnostic import InputError, Severity
from judge.model.verdict import ExitCode
from judge.report.formats import tables
from judge.report.formats.catalogue import parse_formats
from judge.workspace.discovery.targets import find_root

_Path = str | os.PathLike[str]
# Stands for a run that could not start, whose tables have their columns and no rows.
_NO_JOURNAL = Journal(Header("", "", "", Machine("", "", "", 0), {}, ()), (), (), complete=True)


@dataclass(frozen=True, slots=True, eq=False)
class RunResult:
    """What `judge.run()` returns. Later releases may add attributes and columns."""

    results: pd.DataFrame
    """The rows and columns of `results.csv`."""
    summary: pd.DataFrame
    """The rows and columns of `summary.csv`."""
    exit_code: int
    """What `judge run` would exit with."""
    errors: list[str]
    """What kept a problem, or the whole run, from being judged."""
    warnings: list[str]
    """Files that went unjudged, and confinement that is missing."""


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
    found = find_root(None if root is None else Path(root))
    options = Options(
        root=found,
        out=found / "reports" if out is None else Path(out),
        targets=_several(targets),
        jobs=jobs,
        cases=_several(case or ()),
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
    told = list(workspace.warnings)
    try:
        require_solutions(workspace)
        done = judge_workspace(workspace, options, told.extend, shows_progress=False)
    except InputError as error:
        done = FinishedRun(
            _NO_JOURNAL, (), ExitCode.BAD_INPUT, (*workspace.errors, error.diagnostic)
        )
    return RunResult(
        tables.results_table(done.journal),
        tables.summary_table(done.journal),
        int(done.exit_code),
        [str(error) for error in done.errors],
        [str(it) for it in told if it.severity is Severity.WARNING],
    )


def _several(given: _Path | Iterable[_Path]) -> tuple[str, ...]:
    if isinstance(given, str | os.PathLike):
        return (os.fspath(given),)
    return tuple(os.fspath(each) for each in given)
