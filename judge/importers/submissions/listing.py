"""Summarise an import of a class's submissions for the console, student by student."""

from collections import Counter
from collections.abc import Iterator
from posixpath import splitext

from judge.importers.installing import Effect
from judge.importers.submissions.importer import ImportedClass, ImportedStudent
from judge.model.text import count
from judge.model.verdict import ExitCode
from judge.roster.file import ROSTER_FILE

_MOST_UNUSED = 10


def student_lines(done: ImportedClass, verbose: bool) -> Iterator[str]:
    """Yield lines for each student with a warning or an error, or for all if `verbose`."""
    for student in done.students:
        if (lines := list(_about(student, bool(done.roster), verbose))) or verbose:
            yield f"{student.uploader} -> {student.path or 'no solution'}"
            yield from (f"  {line}" for line in lines)
    yield from (f"left out: {path}: it is no student's" for path in done.strays)
    if done.absent:
        yield f"nothing from: {'; '.join(student.name for student in done.absent)}"


def closing_lines(done: ImportedClass, problem_id: str) -> Iterator[str]:
    if done.is_roster_new:
        yield f"{ROSTER_FILE} now has {count(len(done.roster), 'student')}"
    if done.roster and not all(student.owner.student for student in done.students):
        yield f"To give a solution to a student, add its name to their aliases in {ROSTER_FILE}."
        yield "For work by groups, give --roster a list of the students that has a column `group`."
        yield "Until every upload is a student's, those without one get a blank mark, and not 0."
    mains = (student.choice.files[0].name for student in done.students if student.choice.files)
    if done.stops_at_top_level_errors and any(main.endswith(".py") for main in mains):
        yield (
            "A right function fails if code around it crashes or calls input(). To pass over such"
            f" code, add `python: {{ignore_top_level_errors: true}}` to the spec of {problem_id}."
        )
    errors = (student.error for student in done.students if student.error)
    yield from dict.fromkeys(error.help for error in errors if error.help)
    tally = Counter(map(_status, done.students))
    first = f"{count(tally.pop('imported', 0), 'solution')} imported"
    yield ", ".join([first, *(f"{number:,} {status}" for status, number in sorted(tally.items()))])


def exit_code(done: ImportedClass) -> ExitCode:
    has_solution = any(student.path for student in done.students)
    has_error = any(student.error for student in done.students)
    return ExitCode.OK if has_solution and not has_error else ExitCode.BAD_INPUT


def _about(student: ImportedStudent, has_roster: bool, verbose: bool) -> Iterator[str]:
    choice = student.choice
    if student.error:
        yield student.error.message
    if has_roster and not student.owner.student:
        yield "the roster does not tell which student this is"
    if student.path and student.owner.solution not in (student.path, splitext(student.path)[0]):
        yield f"renamed, as {student.owner.solution} is the name of a solution of yours"
    yield from filter(None, (student.owner.doubt, choice.guess, *choice.doubts))
    for file in choice.files:
        yield from (*file.remarks, *file.doubts) if verbose else file.doubts
    shown = choice.unused if verbose else choice.unused[:_MOST_UNUSED]
    yield from (f"not used: {name}: {why}" for name, why in shown)
    if rest := len(choice.unused) - len(shown):
        yield f"not used: {rest:,} more, which --verbose shows"
    if not (choice.files or choice.unused):
        yield "there is no file of their own"


def _status(student: ImportedStudent) -> str:
    if not student.path:
        return "failed" if student.error else "with nothing to judge"
    return "imported" if student.effect is Effect.EXTENDED else student.effect.value
