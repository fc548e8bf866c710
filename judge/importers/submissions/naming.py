"""Name each uploader's solution by the roster, and save its files in the workspace."""

import os
import posixpath
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judge.importers.bundle import Bundle
from judge.importers.installing import Effect, install
from judge.importers.submissions.layouts import Uploader
from judge.importers.submissions.uploads import HandedFile
from judge.model.diagnostic import InputError, Location
from judge.roster.file import unused_name
from judge.roster.students import Evidence, Match, Student, StudentIndex, words_of


class SolutionName(NamedTuple):
    text: str
    doubt: str = ""
    """Why the solution may be matched to the wrong student, or "". It may name other students."""
    is_on_roster: bool = False


def solution_names(
    downloads: Sequence[Collection[Uploader]], students: Sequence[Student]
) -> list[dict[Uploader, SolutionName]]:
    """Return, for each download, the solution name of each of its uploaders.

    Different ids are different students across all downloads. An uploader with only a name, as for
    work sent by email, is matched separately and may be any of them.
    """
    with_ids = [uploader for download in downloads for uploader in download if uploader.id]
    known = _named(list(dict.fromkeys(with_ids)), students)
    bare = ([uploader for uploader in download if not uploader.id] for download in downloads)
    return [known | _named(uploaders, students) for uploaders in bare]


def _named(
    uploaders: Sequence[Uploader], students: Sequence[Student]
) -> dict[Uploader, SolutionName]:
    matches = StudentIndex(students).match([uploader.label for uploader in uploaders])
    uses = Counter(uploader.solution_name(with_id=False) for uploader in uploaders)
    taken, names = {student.solution for student in students}, []
    for uploader, match in zip(uploaders, matches, strict=True):
        if match.student:
            names.append(SolutionName(match.student.solution, _doubt(uploader, match), True))
            continue
        is_shared = uses[uploader.solution_name(with_id=False)] > 1
        with_id = is_shared or uploader.is_id_lasting or bool(match.candidates)
        name = unused_name(uploader.solution_name(with_id), taken)
        is_ambiguous = is_shared and not (uploader.is_id_lasting or students)
        doubt = "two students have this name, and only a roster can keep them apart"
        names.append(SolutionName(name, doubt if is_ambiguous else ""))
        taken.add(name)
    return dict(zip(uploaders, names, strict=True))


def _doubt(uploader: Uploader, match: Match) -> str:
    assert match.student
    # A login or a blind id has nothing in common with a name, and need not.
    words, joined = words_of(match.student.name), "".join(words_of(uploader.name))
    is_unlike = uploader.is_id_lasting and joined and not any(word in joined for word in words)
    if match.evidence is Evidence.NEAR_NAME or (match.evidence is Evidence.ID and is_unlike):
        return f"the upload of {uploader} is taken for this student's"
    return ""


def save_solution(
    root: Path,
    problem_id: str,
    name: str,
    earlier_name: str,
    files: Sequence[HandedFile],
    force: bool,
) -> tuple[str, Effect]:
    """Write a student's solution; return its path below the problem's folder, and the effect.

    One file is the solution itself, and several make a folder. What the student had under
    either name is removed, or it could outscore the new upload.
    """
    folder = f"solutions/{problem_id}"
    if len(files) > 1:
        path, new = name, {f"{folder}/{name}/{file.name}": file.data for file in files}
    else:
        path = name + posixpath.splitext(files[0].name)[1]
        new = {f"{folder}/{path}": files[0].data}
    old = _files_under(root / folder, {name, earlier_name})
    stale = [file for file in old if file.relative_to(root).as_posix() not in new]
    lost = [file for file in stale if file.is_symlink() or file.read_bytes() not in new.values()]
    if lost and not force:
        message = f"not imported, because it would replace {lost[0].relative_to(root)}"
        raise InputError(message, help="Pass --force to replace what is there.")
    effect = install(root, Bundle(problem_id, Location(""), new), force)
    for file in stale:
        file.unlink()
        with suppress(OSError):
            os.removedirs(file.parent)
    return path, Effect.REPLACED if lost else effect


def _files_under(folder: Path, names: Collection[str]) -> Iterator[Path]:
    for name in os.listdir(folder) if folder.is_dir() else ():
        if name in names or posixpath.splitext(name)[0] in names:
            if (path := folder / name).is_symlink() or not path.is_dir():
                yield path
            elif name in names:
                yield from (Path(top, file) for top, _, files in os.walk(path) for file in files)
