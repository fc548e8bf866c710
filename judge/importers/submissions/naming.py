"""Give each uploader's solution its name, and bring the workspace's roster up to date."""

import os
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from judge.files.writing import write_whole
from judge.importers.submissions.layouts import Uploader
from judge.model.diagnostic import InputError, Location
from judge.model.roster import Evidence, Label, Match, Student, StudentIndex, words_of
from judge.model.text import count
from judge.workspace.classes.roster import (
    ROSTER_FILE,
    read_roster,
    roster_bytes,
    unused_name,
    with_solution_names,
)


class SolutionName(NamedTuple):
    text: str
    doubt: str = ""
    """Why it may not be the right student's. It may name others."""
    is_on_roster: bool = False


def merged_roster(root: Path, given: Path | None) -> tuple[Student, ...]:
    """Return the workspace's students with those of a file. Nobody's solution name changes."""
    own = root / ROSTER_FILE
    students = list(with_solution_names(_read(own))) if os.path.lexists(own) else []
    others = _read(given) if given else []
    labels = [Label(it.name, it.ids) for it in others]
    for other, match in zip(others, StudentIndex(students).match(labels), strict=True):
        if (known := match.student) and _is_same(known, other, match.evidence):
            aliases = (it for it in (*known.aliases, *other.ids) if it != known.id)
            students[students.index(known)] = replace(known, aliases=tuple(dict.fromkeys(aliases)))
        elif other.id or not match.candidates:  # With no id, a namesake may be one who is there.
            students.append(other)
    return with_solution_names(students)


def save_roster(root: Path, students: Sequence[Student], force: bool) -> bool:
    """Return whether the file changed. One with columns of the user's own needs `force`."""
    path = root / ROSTER_FILE
    if os.path.lexists(path):
        known = with_solution_names(_read(path))
        is_plain = not path.is_symlink() and path.read_bytes() == roster_bytes(known)
        if known == tuple(students) or (len(known) == len(students) and not is_plain):
            return False
        if not (is_plain or force):
            missing = count(len(students) - len(known), "student")
            message = f"it lacks {missing} of the roster that was given, and has been edited"
            help = "Add them to it, or pass --force to have it written anew."
            raise InputError(message, Location(ROSTER_FILE), help)
    write_whole({path: roster_bytes(students)})
    return True


def solution_names(
    downloads: Sequence[Collection[Uploader]], students: Sequence[Student]
) -> list[dict[Uploader, SolutionName]]:
    """Name the solutions of each download. Two ids are two students, wherever they are; a bare
    name in another download, as of work that came by mail, may be either's."""
    with_ids = list(dict.fromkeys(it for each in downloads for it in each if it.id))
    known = _named(with_ids, students)
    return [known | _named([it for it in each if not it.id], students) for each in downloads]


def _named(
    uploaders: Sequence[Uploader], students: Sequence[Student]
) -> dict[Uploader, SolutionName]:
    matches = StudentIndex(students).match([it.label for it in uploaders])
    uses = Counter(it.solution_name(with_id=False) for it in uploaders)
    taken, names = {it.solution for it in students}, []
    for uploader, match in zip(uploaders, matches, strict=True):
        if match.student:
            names.append(SolutionName(match.student.solution, _doubt(uploader, match), True))
            continue
        is_shared = uses[uploader.solution_name(with_id=False)] > 1
        with_id = is_shared or uploader.is_id_lasting or bool(match.candidates)
        name = unused_name(uploader.solution_name(with_id), taken)
        is_ambiguous = is_shared and not (uploader.is_id_lasting or students)
        doubt = "two students have this name, and only a roster can keep them apart"
        names.append(SolutionName(name, doubt * is_ambiguous))
        taken.add(name)
    return dict(zip(uploaders, names, strict=True))


def _read(path: Path) -> list[Student]:
    try:
        return read_roster(path)
    except InputError as error:
        raise error.at(str(path)) from None


def _is_same(known: Student, other: Student, evidence: Evidence) -> bool:
    """Two systems give one student different ids, but a namesake's id is of the same form."""
    if evidence in (Evidence.NAME, Evidence.NEAR_NAME):
        forms = [
            len(it.id) if it.id.isdigit() else str("@" in it.id) for it in (known, other) if it.id
        ]
        return evidence is Evidence.NAME and (len(forms) < 2 or forms[0] != forms[1])
    return True


def _doubt(uploader: Uploader, match: Match) -> str:
    assert match.student
    # A login or a blind id has nothing in common with a name, and need not.
    words, joined = words_of(match.student.name), "".join(words_of(uploader.name))
    is_unlike = uploader.is_id_lasting and joined and not any(it in joined for it in words)
    if match.evidence is Evidence.NEAR_NAME or (match.evidence is Evidence.ID and is_unlike):
        return f"the upload of {uploader} is taken for this student's"
    return ""
