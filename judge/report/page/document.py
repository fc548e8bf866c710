"""Puts the page together: its template, style, script and data."""

from base64 import b64encode
from collections import Counter
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from judge.model.limits import format_bytes, format_seconds
from judge.model.record import Journal
from judge.model.text import count, printable, shorten
from judge.model.verdict import Verdict
from judge.report.digest import Digest, distinct_failures
from judge.report.overview import pass_at_k_table
from judge.report.page.data import page_data
from judge.report.page.statement import statement_html
from judge.report.standings import by_problem


def render(journal: Journal) -> str:
    digest = Digest.of(journal)
    verdicts = Counter(result.verdict for result in journal.results)
    script = _asset("report.js")
    environment = Environment(
        autoescape=True,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        count=count,
        failures=distinct_failures,
        seconds=format_seconds,
        shorten=shorten,
        size=format_bytes,
        statement=statement_html,
    )
    return environment.from_string(_asset("report.html.j2")).render(
        digest=digest,
        journal=journal,
        standings=by_problem(digest.standings),
        verdicts={verdict: verdicts[verdict] for verdict in Verdict if verdicts[verdict]},
        pass_at_k=pass_at_k_table(digest.pass_rates) if digest.pass_rates else None,
        style=Markup(_asset("report.css")),
        script=Markup(script),
        script_hash=Markup(b64encode(sha256(script.encode()).digest()).decode()),
        data=Markup(page_data(digest)),
    )


def _shown(value: object) -> object:
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return printable(str(value)) if is_text else value


def _asset(name: str) -> str:
    return files("judge.report.page").joinpath(name).read_text(encoding="utf-8")
