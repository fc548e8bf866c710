"""Summarise an import for the console, staying short even when there are many problems."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.importers.bundle import Note, Omission
from judge.importers.installing import Effect, Installed
from judge.model.diagnostic import Diagnostic, Location
from judge.model.text import count, one_line
from judge.model.verdict import ExitCode

_SHOWN = 20
"""The most problems, or warnings of one kind, that are listed in full without --verbose."""
_NAMED = 100
"""The most omissions that are shown, and the most ids in an "and N more" line of warnings."""

Imported = Installed | Diagnostic


def is_failure(outcome: Imported) -> bool:
    return isinstance(outcome, Diagnostic) and not isinstance(outcome, Omission | Note)


def exit_code(outcomes: Sequence[Imported]) -> ExitCode:
    has_problem = any(isinstance(outcome, Installed) for outcome in outcomes)
    return ExitCode.OK if has_problem and not any(map(is_failure, outcomes)) else ExitCode.BAD_INPUT


def problem_lines(outcomes: Sequence[Imported], verbose: bool) -> Iterator[str]:
    """Yield a line per imported problem, or none if there are many and `verbose` is off."""
    installed = [outcome for outcome in outcomes if isinstance(outcome, Installed)]
    if verbose or len(installed) <= _SHOWN:
        for problem in installed:
            yield one_line(f"{problem.change.value} {problem.id}, from {problem.origin}")


def warning_lines(outcomes: Sequence[Imported], verbose: bool) -> Iterator[str]:
    """Yield the problems' warnings, grouped by help text, which is shown once per group."""
    kinds: dict[str, list[tuple[str, Diagnostic]]] = {}
    for outcome in outcomes:
        if isinstance(outcome, Note):
            kinds.setdefault(outcome.help or outcome.message, []).append(("", outcome))
        elif isinstance(outcome, Installed):
            for note in outcome.notes:
                kinds.setdefault(note.help or note.message, []).append((outcome.id, note))
    for notes in kinds.values():
        shown = len(notes) if verbose else _SHOWN
        for id_, note in notes[:shown]:
            yield f"warning: {replace(note, location=note.location or Location(id_), help='')}"
        if rest := notes[shown:]:
            yield _overflow_line([id_ for id_, _ in rest])
        if help_ := notes[0][1].help:
            yield f"  {one_line(help_)}"


def _overflow_line(ids: list[str]) -> str:
    names = list(dict.fromkeys(ids))
    where = ", ".join(names) if len(names) <= _NAMED else count(len(names), "problem")
    text = f"and {len(ids):,} more of this kind, which --verbose shows, in {where}"
    return textwrap.fill(one_line(text), 100, initial_indent="  ", subsequent_indent="  ")


def refusal_lines(outcomes: Sequence[Imported], verbose: bool) -> Iterator[str]:
    """Yield a line per input that was not imported: omissions first, then failures."""
    seen: Counter[str] = Counter()
    omissions = [outcome for outcome in outcomes if isinstance(outcome, Omission)]
    shown = omissions if verbose else omissions[:_NAMED]
    for omission in shown:
        yield f"left out: {_without_repeated_help(omission, seen)}"
    if rest := len(omissions) - len(shown):
        yield f"left out: {rest:,} more, which --verbose shows"
    for outcome in outcomes:
        if isinstance(outcome, Diagnostic) and is_failure(outcome):
            yield _without_repeated_help(outcome, seen)


def _without_repeated_help(diagnostic: Diagnostic, seen: Counter[str]) -> str:
    seen[diagnostic.help] += 1
    return str(diagnostic if seen[diagnostic.help] == 1 else replace(diagnostic, help=""))


def totals(outcomes: Sequence[Imported]) -> str:
    """Return the closing line, such as `70 problems imported, 2 unchanged, 1 failed`."""
    tally = Counter(_status(outcome) for outcome in outcomes if not isinstance(outcome, Note))
    first = f"{count(tally.pop(Effect.ADDED.value, 0), 'problem')} {Effect.ADDED.value}"
    return ", ".join([first, *(f"{number:,} {status}" for status, number in sorted(tally.items()))])


def _status(outcome: Imported) -> str:
    if isinstance(outcome, Installed):
        return outcome.change.value
    return "failed" if is_failure(outcome) else "left out"
