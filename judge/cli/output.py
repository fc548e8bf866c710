"""Print diagnostics."""

from collections.abc import Iterable

import click

from judge.model.diagnostic import Diagnostic, Severity


def tell(diagnostics: Iterable[Diagnostic | str]) -> None:
    """Print diagnostics to stderr. Plain strings are not escaped, so they must be safe."""
    for note in diagnostics:
        is_warning = isinstance(note, Diagnostic) and note.severity is Severity.WARNING
        click.echo(f"warning: {note}" if is_warning else str(note), err=True)


def warn(*messages: str) -> None:
    tell(Diagnostic(message, severity=Severity.WARNING) for message in messages)
