"""What commands write to standard error: warnings, errors and progress."""

from collections.abc import Iterable

import click

from judge.model.diagnostic import Diagnostic
from judge.model.text import one_line
from judge.model.verdict import ExitCode
from judge.workspace.loading import Workspace


def warn(*texts: Diagnostic | str) -> None:
    for text in texts:
        click.echo(f"warning: {one_line(text) if isinstance(text, str) else text}", err=True)


def complain(lines: Iterable[Diagnostic | str]) -> None:
    for line in lines:
        click.echo(str(line), err=True)


def tell_faults(workspace: Workspace) -> ExitCode:
    """Print all that is wrong in a workspace's files, and return the exit code that it earns."""
    warn(*workspace.warnings)
    complain(workspace.faults)
    if workspace.hook_errors:
        return ExitCode.JUDGE_ERROR
    return ExitCode.BAD_INPUT if workspace.errors else ExitCode.OK
