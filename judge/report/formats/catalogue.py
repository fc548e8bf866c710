"""The list of report formats, and the files that each one writes."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from judge.journal.records import Journal
from judge.model.diagnostic import InputError, Tell, did_you_mean


@dataclass(frozen=True, slots=True)
class Output:
    """Where a run's reports and their warnings go, and which formats were asked for."""

    folder: Path
    formats: Collection[str]
    tell: Tell


@dataclass(frozen=True, slots=True)
class Report:
    """One report: its name, how to render it, and how to recognise its files."""

    name: str
    """A file's name, or `folder/*.suffix` for a report that has any number of files."""
    renderer: str
    """The `module:function` in this package that renders a journal, imported only when needed.

    It returns a file's text: whole, in pieces if it is long, or None if the run has no such
    report. For a folder, it yields each file's name with its text or bytes.
    """
    signature: bytes
    """A regex for a file's start, which tells the judge's own file from someone else's."""
    takes_output: bool = False
    """Whether the renderer takes the `Output` after the journal."""
    may_refuse: bool = False
    """Whether the renderer may raise InputError. It is then also tried before the judging."""
    gives_way: bool = False
    """Whether someone else's file of this name only draws a warning, as it may be older."""

    @property
    def folder(self) -> str:
        """The folder of the report's files, or "" if it is one file."""
        return self.name.rpartition("/")[0]

    def render(self, journal: Journal, output: Output) -> Iterator[tuple[Path, Iterator[bytes]]]:
        """Yield each file of the report: its path, and its content as chunks of bytes."""
        rendered = self.load()(journal, *([output] if self.takes_output else []))
        for name, content in rendered if self.folder else [(self.name, rendered)]:
            if content is not None:
                pieces = [content] if isinstance(content, str | bytes) else content
                yield output.folder / self.folder / name, map(_encoded, pieces)

    def load(self) -> Callable[..., Any]:
        renderer: Callable[..., Any] = resolve_name(f"{__package__}.{self.renderer}")
        return renderer


def _encoded(piece: str | bytes) -> bytes:
    return piece.encode() if isinstance(piece, str) else piece


def _marks(name: str, renderer: str, signature: bytes) -> Report:
    return Report(name, f"marks.{renderer}", signature, takes_output=True, may_refuse=True)


FEEDBACK = "feedback"
"""The format that writes a page per student, to a folder of this name."""
FORMATS = {
    "csv": (
        Report("results.csv", "tables:results_csv", rb"problem,solution,language,case,verdict,t"),
        Report("summary.csv", "tables:summary_csv", rb"problem,solution,language,verdict,expec"),
        Report(
            "gradebook.csv",
            "tables:gradebook_csv",
            rb"solution,(.*,)?mean(,complete)?(,name_?,id_?,points_?,total_?,note_?)?\r?\n",
        ),
        Report("pass_at_k.csv", "tables:pass_at_k_csv", rb"problem,samples,passed,unjudged"),
        Report("models.csv", "tables:models_csv", rb"model,problems,samples,pass@1,pass@1_low,"),
        Report("samples.csv", "samples:render", rb"task_id,model,sample,problem,", gives_way=True),
    ),
    "html": (
        Report(
            "report.html",
            "page.document:render_in",
            rb"<!doctype html>\s+<!-- batch-judge -->",
            takes_output=True,
        ),
    ),
    "junit": (Report("junit.xml", "junit:render", rb"<\?xml .*\s+<!-- batch-judge -->"),),
    "md": (Report("summary.md", "markdown:render", rb"<!-- batch-judge -->"),),
    FEEDBACK: (
        Report(
            f"{FEEDBACK}/*.html",
            "feedback:render",
            rb"<!doctype html>\s+<!-- batch-judge feedback -->",
        ),
    ),
    "moodle": (
        _marks("moodle/*.csv", "moodle:worksheets", rb".*,batch-judge solution\n"),
        _marks("moodle/*.zip", "moodle:feedback_zips", rb"(?s)PK\x03\x04.{26}\.batch-judge"),
    ),
    "canvas": (_marks("canvas/*.csv", "canvas:render", rb".*\nPoints Possible,,batch-judge,"),),
    "gradescope": (
        _marks("results.json", "gradescope:render", rb'\{\s*"extra_data": \{\s*"batch-judge":'),
    ),
}
ALL = ("csv", "html", "junit", "md")
"""The formats that `all` stands for. The others are only for a class."""


def parse_formats(names: str | Iterable[str]) -> tuple[str, ...]:
    """Parse `html,md`, `all` or a list of format names. `csv` is always included."""
    text = names if isinstance(names, str) else ",".join(names)
    wanted = {"csv", *text.lower().replace(",", " ").split()}
    known = [*FORMATS, "all"]
    if unknown := sorted(wanted.difference(known)):
        advice = did_you_mean(unknown[0], known) or f"choose from {', '.join(known)}"
        raise InputError(f"there is no report format '{unknown[0]}'", help=advice)
    wanted.update(ALL if "all" in wanted else ())
    return tuple(name for name in FORMATS if name in wanted)


def reports_of(formats: Iterable[str]) -> list[Report]:
    return [report for name in formats for report in FORMATS[name]]
