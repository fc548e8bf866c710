"""Report to GitHub Actions: the job's summary, and annotations on solutions' files."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import click

from judge.journal.records import Journal
from judge.model.text import count, one_line, printable, shorten
from judge.report.analysis.failures import group_failures
from judge.report.analysis.summary import RunSummary
from judge.report.formats import markdown

# GitHub shows a step's first ten errors and ten warnings, and 4,096 UTF-16 units of each.
_PER_LEVEL = 10
_MESSAGE_UNITS = 4096
_TEXT_LENGTH = 300
_SUMMARY_VARIABLE = "GITHUB_STEP_SUMMARY"
_PLACE = re.compile(r"((?:problems|testcases|solutions)/[^:\n]+)(?::(\d+))?: ")


@dataclass(frozen=True, slots=True)
class _Annotation:
    message: str
    title: str = ""
    file: Path | None = None
    line: int | None = None


def publish(journal: Journal, root: Path) -> None:
    """Write the job's summary and print annotations, if running on GitHub Actions."""
    if os.environ.get(_SUMMARY_VARIABLE):
        add_to_summary(markdown.render(journal))
    if os.environ.get("GITHUB_ACTIONS") == "true":
        checkout = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
        root = root.resolve()
        folder = root.relative_to(checkout) if root.is_relative_to(checkout) else Path()
        for line in annotations(RunSummary.of(journal), folder):
            click.echo(line.encode())


def add_to_summary(text: str) -> None:
    """Append Markdown to the job's summary, if there is one."""
    if path := os.environ.get(_SUMMARY_VARIABLE):
        try:
            with open(path, "a", encoding="utf-8") as file:
                file.write("\n" + text)
        except OSError as error:
            click.echo(f"warning: the job's summary cannot be written: {error.strerror}", err=True)


def annotations(summary: RunSummary, folder: Path) -> Iterator[str]:
    """Yield `::error` and `::warning` commands. `folder` is the workspace within the repository."""
    warnings = [
        _Annotation(note.message, file=folder / note.location.path if note.location else None)
        for note in summary.warnings
    ]
    for level, notes in (("error", list(_errors(summary, folder))), ("warning", warnings)):
        if len(notes) > _PER_LEVEL:
            notes[_PER_LEVEL - 1 :] = [_together(notes[_PER_LEVEL - 1 :], level)]
        yield from (_command(level, annotation) for annotation in notes)


def _errors(summary: RunSummary, folder: Path) -> Iterator[_Annotation]:
    if summary.incomplete:
        yield _Annotation(summary.incomplete, "Incomplete run")
    for error in summary.journal.errors:
        place = _PLACE.match(error)
        file, line = (folder / place[1], int(place[2] or 0)) if place else (None, None)
        yield _Annotation(error, "Error in the workspace", file, line)
    for standing in summary.troubled:
        if standing.unmet:
            yield _Annotation(standing.unmet, "Unexpected verdict", folder / standing.file_of(), 1)
        share = max(1, _PER_LEVEL // len(summary.troubled))
        for group in group_failures(standing.unexpected, summary.cases, share):
            result = group.example
            details = (
                f"{label}: {shorten(text, _TEXT_LENGTH)}"
                for label, text in summary.details(result, _TEXT_LENGTH)
            )
            more = [f"also: {group.others_text}"] if group.others else []
            message = "\n".join([result.message, *details, *more])
            title = f"{result.verdict} on {result.case}"
            yield _Annotation(message, title, folder / standing.file_of(result), result.line or 1)


def _together(rest: list[_Annotation], level: str) -> _Annotation:
    """Merge into one annotation those that exceed GitHub's limit and would be silently dropped."""
    lines = (
        f"{note.file}: {note.title}" if note.file and note.title else note.message for note in rest
    )
    return _Annotation("\n".join(map(one_line, lines)), count(len(rest), f"more {level}"))


def _command(level: str, annotation: _Annotation) -> str:
    properties = {"file": annotation.file, "line": annotation.line, "title": annotation.title}
    stated = ",".join(
        f"{name}=" + _escaped(one_line(str(value))).replace(":", "%3A").replace(",", "%2C")
        for name, value in properties.items()
        if value
    )
    message = printable(annotation.message)
    # A character above U+FFFF takes two UTF-16 units.
    is_wide = max(message, default="") > "\uffff"
    message = shorten(message, _MESSAGE_UNITS // 2 if is_wide else _MESSAGE_UNITS)
    return f"::{level} {stated}".rstrip() + f"::{_escaped(message)}"


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\n", "%0A")
