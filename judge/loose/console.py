"""Print the run of a loose file: a line for each case, then the failures, then the outcome."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from judge.loose.problem import LooseProblem
from judge.model.kinds import FileIo
from judge.model.limits import format_bytes, format_seconds
from judge.model.result import Result
from judge.model.suite import Case
from judge.model.text import count, display_width, format_ms, one_line, shorten
from judge.model.verdict import Verdict
from judge.report.console.terminal import coloured, labelled, labelled_whole, margin, show

_MOST_LISTED = 50
"""The most cases that all get a line. With more, only those that fail do."""
_DETAILED_FAILURES = 5
_OTHERS_WIDTH = 86


def print_start(problem: LooseProblem) -> None:
    """Say which cases were taken, and under which rules they run."""
    spec, places = problem.suite.problem, ", ".join(map(_place, problem.places))
    rules = [format_seconds(spec.limits.time), format_bytes(spec.limits.memory)]
    rules += [str(spec.kind)] if isinstance(spec.kind, FileIo) else []
    cases = count(len(problem.suite.cases), "case")
    show([one_line(f"Testing {problem.file} on {cases} from {places} ({', '.join(rules)})")])


def print_results(problem: LooseProblem, arriving: Iterable[tuple[Case, Result]]) -> list[Result]:
    """Print results as they arrive, and then explain the failures. Return the results."""
    cases, results = problem.suite.cases, list[Result]()
    width = max(display_width(one_line(case.id)) for case in cases)
    for case, result in arriving:
        results.append(result)
        has_run = result.verdict is not Verdict.CE and not result.lacks_toolchain
        is_plain_pass = result.verdict is Verdict.AC and not case.lacks_answer
        if has_run and not (is_plain_pass and len(cases) > _MOST_LISTED):
            show(_case_lines(case, result, width))
    if any(result.verdict is not Verdict.AC for result in results):
        show(_failure_lines(problem, results))
    show(["", _outcome(cases, results)])
    return results


def print_written(paths: Sequence[Path]) -> None:
    names = ", ".join(path.name for path in paths if path.name != "gradebook.csv")
    show([one_line(f"Reports in {paths[0].parent}: {names}")])


def print_watching() -> None:
    click.echo("\nWatching for changes. Ctrl-C stops.", err=True)


def _place(path: Path) -> str:
    return f"{path}/" if path.is_dir() else str(path)


def _case_lines(case: Case, result: Result, width: int) -> Iterator[str]:
    """Yield a case's line, and its output if there is no answer to compare that with."""
    is_unjudged = case.lacks_answer and result.verdict is Verdict.AC
    name, verdict = one_line(case.id), "ran" if is_unjudged else result.verdict
    line = f"{coloured(f'{verdict:<4}')} {name}{' ' * (width - display_width(name))}"
    if result.cpu_ms is not None:
        line += f"  {format_ms(result.cpu_ms):>9}  {result.memory_mb:>6.1f} MB"
    yield line.rstrip()
    if is_unjudged:
        yield from labelled_whole("output", result.actual if result.actual.strip() else "(none)")
        yield from labelled_whole("printed", result.printed)


def _failure_lines(problem: LooseProblem, results: Sequence[Result]) -> Iterator[str]:
    # These modules are slow to import, and a run that passes does not need them.
    from judge.judging.records import record_suite
    from judge.report.analysis.failures import group_failures
    from judge.report.analysis.summary import details_of

    record = record_suite(problem.suite)
    cases = {(record.id, case.id): case for case in record.cases}
    failures = [result for result in results if result.verdict is not Verdict.AC]
    for group in group_failures(failures, cases, _DETAILED_FAILURES):
        result = group.example
        has_run = result.verdict is not Verdict.CE and not result.lacks_toolchain
        place = f"{problem.file_of(result)}:{result.line}" if result.line else str(problem.file)
        place += f" on {result.case}" if has_run else ""
        yield from ("", f"{coloured(result.verdict)} {click.style(one_line(place), bold=True)}")
        yield from labelled("message", result.message)
        if not result.lacks_toolchain:
            for label, text in details_of(cases[result.problem, result.case], result):
                yield from labelled(label, text)
        if group.others and has_run:
            names = f"{group.others_text}: {', '.join(other.case for other in group.others)}"
            yield margin("also") + one_line(shorten(names, _OTHERS_WIDTH))


def _outcome(cases: Sequence[Case], results: Sequence[Result]) -> str:
    ran = [
        case for case, result in zip(cases, results, strict=True) if result.verdict is Verdict.AC
    ]
    unjudged = sum(case.lacks_answer for case in ran)
    parts = []
    if judged := len(cases) - unjudged:
        parts.append(f"{len(ran) - unjudged:,} of {count(judged, 'case')} passed")
    if unjudged:
        parts.append(f"{count(unjudged, 'input')} had no answer to compare with")
    colour = "green" if len(ran) == len(cases) else "red"
    return click.style("; ".join(parts), fg=colour, bold=True) + "."
