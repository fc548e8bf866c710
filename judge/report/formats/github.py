"""On GitHub Actions: the job's summary, and annotations on the files of solutions."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import click

from judge.model.record import Journal
from judge.model.text import count, one_line, printable, shorten
from judge.report.analysis.summary import RunSummary, distinct_failures
from judge.report.formats import markdown

_ANNOTATIONS = 50
"""GitHub shows no more than this for a job."""
_TEXT_LENGTH = 300
_PLACE = re.compile(r"((?:problems|testcases|solutions)/[^:\n]+)(?::(\d+))?: ")


def publish(journal: Journal, root: Path) -> None:
    """Do nothing outside GitHub Actions."""
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with open(path, "a", encoding="utf-8") as file:
                file.write("\n" + markdown.render(journal))
        except OSError as error:
            click.echo(f"warning: the job's summary cannot be written: {error.strerror}", err=True)
    if os.environ.get("GITHUB_ACTIONS") == "true":
        checkout = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
        root = root.resolve()
        folder = root.relative_to(checkout) if root.is_relative_to(checkout) else Path()
        for line in list(annotations(RunSummary.of(journal), folder))[:_ANNOTATIONS]:
            click.echo(line.encode())


def annotations(summary: RunSummary, folder: Path) -> Iterator[str]:
    """Write workflow commands, for a workspace that is `folder` of the repository."""
    if summary.incomplete:
        yield _command("error", summary.incomplete, title="Incomplete run")
    for error in summary.journal.errors:
        place = _PLACE.match(error)
        file, line = (folder / place[1], place[2]) if place else (None, None)
        yield _command("error", error, file=file, line=line, title="Error in the workspace")
    for standing in summary.troubled:
        file = folder / standing.path
        if standing.unmet:
            yield _command("error", standing.unmet, file=file, line=1, title="Unexpected verdict")
        if failures := distinct_failures(standing):
            first, *others = failures
            details = (
                f"{label}: {shorten(text, _TEXT_LENGTH)}" for label, text in summary.details(first)
            )
            more = [f"and {count(len(others), 'more case')}"] if others else []
            message = "\n".join([first.message, *details, *more])
            title = f"{first.verdict} on {first.case}"
            yield _command("error", message, file=file, line=first.line or 1, title=title)
    for warning in summary.warnings:
        about = warning.location and folder / warning.location.path
        yield _command("warning", warning.message, file=about)


def _command(level: str, message: str, **properties: object) -> str:
    stated = ",".join(
        f"{name}=" + _escaped(one_line(str(value))).replace(":", "%3A").replace(",", "%2C")
        for name, value in properties.items()
        if value
    )
    return f"::{level} {stated}".rstrip() + f"::{_escaped(printable(message))}"


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\n", "%0A")
