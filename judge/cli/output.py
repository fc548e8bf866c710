"""Print diagnostics."""

from collections.abc import Iterable

import click

from judge.model.diagnostic import Diagnostic, Severity


def tell(diagnostics: Iterable[Diagnostic | str]) -> None:
    """Write to standard error. Text must be safe to print."""
    for each in diagnostics:
        is_warning = isinstance(each, Diagnostic) and each.severity is Severity.WARNING
        click.echo(f"{'warning: ' * is_warning}{each}", err=True)


def warn(*messages: str) -> None:
    tell(Diagnostic(message, severity=Severity.WARNING) for message in messages)
