"""The list of report formats, and the files that each one writes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pkgutil import resolve_name

from judge.journal.records import Journal
from judge.model.diagnostic import InputError, did_you_mean

_Renderer = Callable[..., str | Iterable[str] | None]
"""Renders a journal as a report's text: whole, in pieces if it is long, or None for no report."""


@dataclass(frozen=True, slots=True)
class Report:
    """One report file: its name, how to render it, and how to recognise it."""

    name: str
    renderer: str
    """The `module:function` in this package that renders the report, imported only when needed."""
    signature: bytes
    """A regex for the file's start, which tells the judge's own file from someone else's."""

    def render(self, journal: Journal, **options: object) -> Iterable[str] | None:
        """Return the file's text in pieces, or None if this run has no such report."""
        text = self.load()(journal, **options)
        return [text] if isinstance(text, str) else text

    def load(self) -> _Renderer:
        renderer: _Renderer = resolve_name(f"{__package__}.{self.renderer}")
        return renderer


PAGE = Report("report.html", "page.document:render", rb"<!doctype html>\s+<!-- batch-judge -->")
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
    ),
    "html": (PAGE,),
    "junit": (Report("junit.xml", "junit:render", rb"<\?xml .*\s+<!-- batch-judge -->"),),
    "md": (Report("summary.md", "markdown:render", rb"<!-- batch-judge -->"),),
}
FEEDBACK = "feedback"
"""The format that writes a page per student to a folder of this name. `all` leaves it out."""


def parse_formats(names: str | Iterable[str]) -> tuple[str, ...]:
    """Parse `html,md`, `all` or a list of format names. `csv` is always included."""
    text = names if isinstance(names, str) else ",".join(names)
    wanted = {"csv", *text.lower().replace(",", " ").split()}
    known = [*FORMATS, FEEDBACK, "all"]
    if unknown := sorted(wanted.difference(known)):
        advice = did_you_mean(unknown[0], known) or f"choose from {', '.join(known)}"
        raise InputError(f"there is no report format '{unknown[0]}'", help=advice)
    wanted |= set(FORMATS) if "all" in wanted else set()
    return tuple(name for name in (*FORMATS, FEEDBACK) if name in wanted)


def reports_of(formats: Iterable[str]) -> list[Report]:
    return [report for name in formats for report in FORMATS.get(name, ())]
