"""The summary of a run, and the wording of failures, shared by all human-readable reports."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from judge.journal.records import CaseRecord, Journal, ProblemRecord
from judge.model.diagnostic import Diagnostic, Location, Severity
from judge.model.limits import format_seconds
from judge.model.result import DETAIL_LIMIT, Difference, Excerpt, Result
from judge.model.text import count, display_width, one_line
from judge.model.verdict import Expectation, Verdict, is_sample
from judge.report.analysis.models import Model, PassRate, models_of, pass_rates
from judge.report.analysis.standings import Standing, by_problem, standings
from judge.report.analysis.suspects import suspect_cases

CLOSE_TO_LIMIT = 0.8
HIDDEN = "This case is hidden, so its values and output are not shown."
_CUT = "(...)"
_MODELS_IN_HEADLINE = 4
_SHORT_LENGTH, _SHORT_LINES = 200, 10


@dataclass(frozen=True, slots=True)
class RunSummary:
    """What the human-readable reports say about a run. Build it with `RunSummary.of`."""

    journal: Journal
    standings: tuple[Standing, ...]
    troubled: tuple[Standing, ...]
    """The standings of the solutions that did not do as expected, or hit a judge error."""
    warnings: tuple[Diagnostic, ...]
    models: tuple[Model, ...]
    pass_rates: tuple[PassRate, ...]
    """pass@k by problem. Empty if there are several models, whose samples it would mix."""
    samples: PassRate | None
    """The counts of all samples together, or None if the run has none."""
    problems: Mapping[str, ProblemRecord]
    cases: Mapping[tuple[str, str], CaseRecord]

    @classmethod
    def of(cls, journal: Journal) -> "RunSummary":
        table = standings(journal)
        problems = {problem.id: problem for problem in journal.problems}
        warnings = (
            *(Diagnostic(str(suspect)) for suspect in suspect_cases(journal)),
            *_foolable(journal),
            *_missing_toolchains(journal, table),
            *_varying_verdicts(table),
            *_close_to_limit(table, problems),
            *_unused_scores(table),
        )
        models, rates = tuple(models_of(journal, table)), tuple(pass_rates(journal, table))
        return cls(
            journal,
            table,
            tuple(standing for standing in table if standing.needs_attention),
            tuple(replace(warning, severity=Severity.WARNING) for warning in warnings),
            models,
            () if len(models) > 1 else rates,
            rates[-1] if rates else None,
            problems,
            {(id_, case.id): case for id_, problem in problems.items() for case in problem.cases},
        )

    @property
    def is_empty(self) -> bool:
        return all(result.verdict is Verdict.SKIP for result in self.journal.results)

    @property
    def is_good(self) -> bool:
        return self.journal.complete and not (self.is_empty or self.troubled or self.journal.errors)

    @property
    def headline(self) -> str:
        """The run's outcome in a sentence."""
        if self.is_empty:
            return "Nothing was judged"
        parts = [self._samples_outcome, self._expectations_outcome]
        if any(standing.as_expected is False for standing in self.standings):
            parts.reverse()
        results = (result for standing in self.troubled for result in standing.unexpected)
        errors = sum(result.verdict is Verdict.JE for result in results)
        if errors:
            parts.append(count(errors, "judge error"))
        if self.journal.errors:
            parts.append(count(len(self.journal.errors), "error") + " in the workspace's files")
        return "; ".join(filter(None, parts))

    @property
    def _samples_outcome(self) -> str:
        """How many samples passed, in all and for each of a few models; "" if there are none."""
        if not self.samples:
            return ""
        text = f"{self.samples.passed:,} of {count(self.samples.samples, 'sample')} passed"
        if 1 < len(self.models) <= _MODELS_IN_HEADLINE:
            shares = (
                f"{model.name} {model.passed:,} of {model.samples:,}" for model in self.models
            )
            text += one_line(f": {', '.join(shares)}")
        if unjudged := self.samples.unjudged:
            text += f"; {count(unjudged, 'sample')} not judged on every case"
        return text

    @property
    def _expectations_outcome(self) -> str:
        """How many solutions did as expected, apart from samples, of which nothing is expected."""
        outcomes = Counter(
            row.as_expected
            for row in self.standings
            if row.as_expected is False or not is_sample(row.solution)
        )
        total = count(outcomes.total(), "solution")
        if outcomes[False]:
            return f"{outcomes[False]:,} of {total} did not do as expected"
        if not self.journal.complete:
            return "No unexpected verdict before the run stopped"
        if outcomes[None]:
            return f"No unexpected verdict; {outcomes[None]:,} of {total} not judged on every case"
        return f"{total} did as expected" if outcomes else ""

    @property
    def incomplete(self) -> str:
        """A sentence saying that the run stopped early, or "" if it finished."""
        if self.journal.complete:
            return ""
        done = len(self.journal.results)
        planned = count(sum(standing.total for standing in self.standings), "result")
        return f"This run is incomplete: it stopped after {done:,} of {planned}."

    def details(self, result: Result, limit: int = DETAIL_LIMIT) -> list[tuple[str, str]]:
        return details_of(self.cases[result.problem, result.case], result, limit)


def details_of(
    case: CaseRecord, result: Result, limit: int = DETAIL_LIMIT
) -> list[tuple[str, str]]:
    """Return the (label, text) pairs that explain a failure, not escaped for any format.

    A report that truncates texts passes its `limit`, so that a conversation keeps its end.
    """
    if result.verdict is Verdict.CE:
        texts = [("compiler", result.traceback)]
    elif case.hidden:
        texts = [("note", HIDDEN)]
    else:
        expected, actual = case.expected, actual_of(result)
        if (diff := result.difference) and tells_more(diff, expected, actual):
            expected = excerpt_text(diff.expected, diff.place)
            actual = excerpt_text(diff.actual, diff.place) if result.actual else actual
        texts = [
            ("note", case.note),
            ("input", case.input),
            ("expected", expected),
            ("actual", actual),
            ("exchanges", end_of_conversation(result, limit)),
            ("printed", result.printed),
            ("traceback", result.traceback),
        ]
    return [(label, text.rstrip("\n")) for label, text in texts if text]


def actual_of(result: Result) -> str:
    """Return the solution's answer, or "(no output)" for a wrong answer that is blank."""
    is_blank = result.answer_digest and not result.actual.strip()
    return "(no output)" if is_blank else result.actual


def end_of_conversation(result: Result, limit: int) -> str:
    """Return the last lines of an interaction that fit in `limit` characters; at least one."""
    if len(text := result.conversation) <= limit:
        return text
    return "...\n" + (text[3 - limit :].partition("\n")[2] or text.rpartition("\n")[2])


def _foolable(journal: Journal) -> Iterator[Diagnostic]:
    for problem in journal.problems:
        if problem.can_be_fooled:
            yield Diagnostic(
                f"{problem.id} has 'process: shared', so a solution can fool its tests"
            )


def _missing_toolchains(journal: Journal, table: Sequence[Standing]) -> Iterator[Diagnostic]:
    skipped = Counter(
        (standing.language, standing.results[0].message)
        for standing in table
        if standing.verdict is Verdict.SKIP and standing.language not in journal.header.toolchains
    )
    for (language, advice), number in skipped.items():
        yield Diagnostic(one_line(f"skipped {count(number, f'{language} solution')}: {advice}"))


def _varying_verdicts(table: Sequence[Standing]) -> Iterator[Diagnostic]:
    for standing in table:
        if varying := [result for result in standing.results if result.other_verdicts]:
            first, *rest = varying
            verdicts = " and ".join((first.verdict, *first.other_verdicts))
            others = f", and on {count(len(rest), 'other case')}" if rest else ""
            text = f"the verdict varies between runs: {verdicts} on {one_line(first.case)}{others}"
            yield Diagnostic(text, Location(standing.path))


def _close_to_limit(
    table: Sequence[Standing], problems: Mapping[str, ProblemRecord]
) -> Iterator[Diagnostic]:
    for standing in table:
        used = standing.limit_used or 0
        measured_only = standing.expected_verdict is Expectation.ANY_VERDICT
        if standing.verdict is Verdict.AC and used > CLOSE_TO_LIMIT and not measured_only:
            slowest = max(standing.results, key=lambda result: result.cpu_ms or 0)
            limit = format_seconds(problems[standing.problem].limits.time)
            yield Diagnostic(
                f"used {used:.0%} of the {limit} time limit on {one_line(slowest.case)},"
                " so a slower machine may give it TLE",
                Location(standing.path),
            )


def _unused_scores(table: Sequence[Standing]) -> Iterator[Diagnostic]:
    """Warn about problems where the checker gives points that the spec caps or ignores."""
    help = "if the checker has a scale of its own, give its top as 'full_score'"
    for problem, rows in by_problem(table).items():
        if capped := next((group for row in rows for group in row.groups if group.is_capped), None):
            text = f"{capped.name} of {problem} scored more than its {capped.max_points:g} points"
            yield Diagnostic(one_line(f"{text}, so it got only those"), help=help)
        results = (result for row in rows if not row.groups for result in row.results)
        if any(result.score is not None for result in results):
            text = "gives points, which count only in groups that have some"
            yield Diagnostic(one_line(f"the checker of {problem} {text}"), help=help)


def tells_more(difference: Difference, *answers: str) -> bool:
    """Whether excerpts are needed: the answers are long, or differ in invisible characters."""
    is_long = any(len(text) > _SHORT_LENGTH or text.count("\n") > _SHORT_LINES for text in answers)
    sides = difference.expected, difference.actual
    return any((is_long and side.is_cut) or _spelled(side.marked) != side.marked for side in sides)


def excerpt_text(excerpt: Excerpt, place: str) -> str:
    """Format an excerpt with line numbers, escapes, and carets under the difference."""
    has_lines = excerpt.line is not None
    *earlier, start = map(_spelled, excerpt.before.split("\n") if has_lines else [excerpt.before])
    end, *later = map(_spelled, excerpt.after.split("\n") if has_lines else [excerpt.after])
    marked, line = _spelled(excerpt.marked), excerpt.line or 0
    if has_lines and excerpt.marked.endswith("\n"):
        end, later = "", [end, *later] if end or later else []
    if excerpt.is_cut_before and not earlier and (start or not has_lines):
        start = f"{_CUT} {start}"
    lines = [*earlier, start + marked + end, *later]
    if excerpt.is_cut_after and not later:
        lines[-1] += f" {_CUT}"
    carets = " " * display_width(start) + "^" * max(1, display_width(marked))
    if has_lines:
        # Newlines inside the marked text are escaped, so the lines that they start get no row.
        skipped = max(0, excerpt.marked.count("\n") - excerpt.marked.endswith("\n"))
        numbers = [line + at + (skipped if at > len(earlier) else 0) for at in range(len(lines))]
        width = len(str(numbers[-1]))
        lines = [f"{number:>{width}}: {text}" for number, text in zip(numbers, lines, strict=True)]
        carets = " " * (width + 2) + carets
    lines.insert(len(earlier) + 1, f"{carets} {place if marked else 'it ends here'}")
    return "\n".join(lines)


def _spelled(text: str) -> str:
    return "".join(ch if ch.isprintable() else ch.encode("unicode_escape").decode() for ch in text)
