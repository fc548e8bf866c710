"""Render `report.html` from its template, with the styles, scripts and data inlined."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from urllib.parse import urlencode

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from judge.journal.records import Journal
from judge.model.limits import format_bytes, format_seconds
from judge.model.text import count, one_line, printable, shorten
from judge.model.verdict import Verdict
from judge.report.analysis.failures import group_failures
from judge.report.analysis.ratios import Timing
from judge.report.analysis.standings import by_problem
from judge.report.analysis.summary import RunSummary
from judge.report.analysis.text_tables import model_tables, pass_at_k_table
from judge.report.formats.catalogue import FEEDBACK, Output
from judge.report.formats.page.data import page_data
from judge.report.formats.page.students import student_rows
from judge.report.formats.templates import html_environment
from judge.report.formats.timing import TIMING_NAME, page_timing_table, read_timings

# A statement's headings are demoted by this many levels, to sit below the page's own.
_HEADING_OFFSET = 3
# The scripts share one scope. `main` comes last, as it calls the others to draw the page.
_SCRIPTS = (
    *("elements", "data", "address", "keyboard", "text", "drawings", "values", "source"),
    *("account", "dialog", "ranking", "grid", "plot", "problem", "search", "main"),
)
_STYLES = ("page", "account", "problem")


def render_in(journal: Journal, output: Output) -> str:
    """Render the page with what it shows of the files beside it."""
    timings = read_timings(output.folder / TIMING_NAME, journal)
    return render(journal, FEEDBACK in output.formats, timings)


def render(journal: Journal, has_feedback: bool = False, timings: Sequence[Timing] = ()) -> str:
    """Render the page. `timings` are the rows of its Runtimes section.

    With `has_feedback`, each student's name has a link to their feedback.
    """
    summary, students = RunSummary.of(journal), student_rows(journal, has_feedback)
    verdicts = Counter(result.verdict for result in journal.results)
    script = "\n".join(['"use strict";', *(_asset(f"script/{name}.js") for name in _SCRIPTS)])
    environment = html_environment(__package__)
    environment.filters.update(
        count=count,
        failures=lambda standing: group_failures(standing.unexpected, summary.cases, 1),
        seconds=format_seconds,
        shorten=shorten,
        size=format_bytes,
        statement=statement_html,
    )
    return environment.get_template("report.html.j2").render(
        summary=summary,
        journal=journal,
        standings=by_problem(summary.standings),
        verdicts={verdict: verdicts[verdict] for verdict in Verdict if verdicts[verdict]},
        pass_at_k=pass_at_k_table(summary.pass_rates) if summary.pass_rates else None,
        unjudged=list(_unjudged(journal)),
        students=students,
        address=_address,
        model_tables=list(model_tables(summary.models)),
        timings=page_timing_table(timings),
        style=Markup("\n".join(_asset(f"style/{name}.css") for name in _STYLES)),
        script=Markup(script),
        script_hash=Markup(b64encode(sha256(script.encode()).digest()).decode()),
        data=Markup(page_data(summary, students)),
    )


def _unjudged(journal: Journal) -> Iterator[str]:
    """Yield a note for each file that could not be judged, in problems that were run in full."""
    for problem in journal.problems:
        if all(solution.selected for solution in problem.solutions):
            for submission in problem.submissions:
                if not submission.uploader:
                    yield f"solutions/{problem.id}/{submission.note}"


def _address(**place: str) -> str:
    """Return the URL fragment for a solution or a result, in the form `script/address.js` reads."""
    return "#" + urlencode({key: one_line(name) for key, name in place.items()}, safe="/")


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def statement_html(markdown: str) -> Markup:
    parser = _parser()
    tokens = parser.parse(printable(markdown))
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + _HEADING_OFFSET, 6)}"
        if token.children:
            token.children = [_offline(child) for child in token.children]
    return Markup(parser.renderer.render(tokens, parser.options, {}))


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


def _offline(token: Token) -> Token:
    """Replace an external image with its description, so that the page loads nothing."""
    if token.type != "image" or str(token.attrs["src"]).startswith("data:"):
        return token
    return Token("text", "", 0, content=f"[image: {token.content or token.attrs['src']}]")
