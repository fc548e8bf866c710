"""What `judge try` prints of a run."""

from collections.abc import Iterator
from dataclasses import replace

import click

from judge.authoring.trying import SHOWN_LIMIT, Attempt
from judge.engine.case_files import with_files
from judge.model.result import DETAIL_LIMIT
from judge.model.suite import Suite
from judge.model.text import one_line
from judge.model.verdict import Verdict
from judge.report.analysis.overview import format_ms
from judge.report.analysis.standings import runtime_ms
from judge.report.analysis.summary import HIDDEN, actual_of
from judge.report.console.terminal import coloured, labelled, labelled_whole
from judge.workspace.kinds import format_of


def attempt_lines(suite: Suite, attempt: Attempt, is_own: bool) -> Iterator[str]:
    """`is_own` says that the input is the user's, and not a case's."""
    result, case = attempt.result, attempt.case
    is_unjudged = result.verdict is Verdict.AC and not attempt.is_judged
    place = attempt.solution.path + ("" if is_own else f" on {case.id}")
    heading = "Ran" if is_unjudged else coloured(result.verdict)
    yield f"{heading} {click.style(one_line(place), bold=True)}"
    yield from labelled("message", result.message)
    if result.verdict is Verdict.CE or result.lacks_toolchain:
        yield from labelled("compiler", result.traceback)
        return
    if case.hidden:
        yield from labelled("note", HIDDEN)
    else:
        yield from _values(
            suite, attempt, "reference" if is_own and suite.reference else "expected"
        )
    if result.memory_mb is not None:
        yield from labelled("time", format_ms(runtime_ms(result)))
        yield from labelled("memory", f"{result.memory_mb:g} MB")
    if failure := attempt.reference_failure:
        note = f"There is no answer to compare with, as the reference gets {failure.verdict}"
        yield from labelled("note", f"{note}: {failure.message}")
    elif is_unjudged:
        yield from labelled("note", "There is no verdict, as the problem has no reference.")


def _values(suite: Suite, attempt: Attempt, expected_label: str) -> Iterator[str]:
    result, case, shown = attempt.result, attempt.case, format_of(suite.problem.kind).shown
    # Every kind can show an empty answer, and not an absent one.
    known = case if attempt.is_judged else replace(case, expected="")
    yield from labelled("input", with_files(shown(known, DETAIL_LIMIT)[0], case.files))
    yield from labelled("exchanges", result.conversation)
    yield from labelled_whole("printed", result.printed)
    yield from labelled("traceback", result.traceback)
    yield from labelled_whole("answer", actual_of(result))
    if attempt.is_judged:
        expected = with_files(shown(case, SHOWN_LIMIT)[1], case.expected_files)
        yield from labelled_whole(expected_label, expected)
