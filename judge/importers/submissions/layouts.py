"""Work out which student each file belongs to: in Moodle, Canvas or per-student folders."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from judge.importers.submissions.uploads import Upload, children, plain_name
from judge.roster.students import Label, is_participant, solution_name
from judge.workspace.discovery.tree import is_ignored

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
_CANVAS = re.compile(
    r"(?:(?P<name>.+?)_)??(?P<late>LATE_|late_)?(?P<id>\d+|anon_[^_]+)_"
    r"(?:(?P<number>\d{1,30})_(?=.)|(?=(?:text|link)\.html$))(?P<file>.+)"
)
_LISTS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


@dataclass(frozen=True, slots=True)
class Uploader:
    name: str
    id: str = ""
    """The student's id in Moodle or Canvas, or "" if there is none."""
    is_id_lasting: bool = False
    """Whether the id stays the same across assignments, as in Canvas but not in Moodle."""

    @property
    def label(self) -> Label:
        return Label(self.name, (self.id,)) if self.id else Label.of(self.name)

    def solution_name(self, with_id: bool) -> str:
        is_blind = is_participant(f"{self.name} 1")
        return solution_name("" if is_blind else self.name, self.id if with_id or is_blind else "")

    def __str__(self) -> str:
        return f"{self.name} ({self.id})".strip() if self.id else self.name


@dataclass(slots=True)
class Submitted:
    """All that one student handed in. An upload may be a folder or a zip."""

    uploads: list[Upload] = field(default_factory=list)
    is_late: bool = False


def by_uploader(
    top: Path, name: str, problem_id: str
) -> tuple[dict[Uploader, Submitted], list[str]]:
    """Return what each student handed in, and the names of entries that belong to no one.

    `name` is the name of the download's zip or folder, without its suffix.
    """
    entries = children(top)
    while len(entries) == 1 and _holds_the_class(entries[0], name):
        name, entries = entries[0].name, children(entries[0])
    handed: dict[Uploader, Submitted] = {}
    is_download = 2 * sum(map(_is_downloaded, entries)) >= len(entries)
    read = _from_a_course_system(entries) if is_download else _by_name(entries, name, problem_id)
    for uploader, upload, is_late in read:
        submitted = handed.setdefault(uploader, Submitted())
        submitted.uploads.append(upload)
        submitted.is_late |= is_late
    used = {upload.path for submitted in handed.values() for upload in submitted.uploads}
    return handed, [path.name for path in entries if path not in used and not is_ignored(path.name)]


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _is_downloaded(entry: Path) -> bool:
    is_of_canvas = _CANVAS.fullmatch(entry.name) and not _is_folder(entry)
    return bool(is_of_canvas or _MOODLE.fullmatch(entry.name))


def _holds_the_class(entry: Path, outer_name: str) -> bool:
    """Whether a lone folder wraps the whole class's work, rather than being one student's."""
    if not _is_folder(entry) or _is_downloaded(entry):
        return False
    inside = children(entry)
    is_named_so = entry.name == outer_name or "submissions" in entry.name.lower()
    folders = sum(map(_is_folder, inside))
    return is_named_so or any(map(_is_downloaded, inside)) or folders > max(1, len(inside) / 2)


def _from_a_course_system(entries: list[Path]) -> Iterator[tuple[Uploader, Upload, bool]]:
    for entry in filter(_is_downloaded, entries):
        if match := _MOODLE.fullmatch(entry.name):
            uploader = Uploader(match["name"], f"participant{match['id']}")
            yield uploader, Upload(entry, match["file"] or ""), False
        elif match := _CANVAS.fullmatch(entry.name):
            uploader = Uploader(match["name"] or "", match["id"], is_id_lasting=True)
            upload = Upload(entry, match["file"], int(match["number"] or 0))
            yield uploader, upload, bool(match["late"])


def _by_name(
    entries: list[Path], outer_name: str, problem_id: str
) -> Iterator[tuple[Uploader, Upload, bool]]:
    folders = list(filter(_is_folder, entries))
    prefix = _assignment_prefix(folders, outer_name, problem_id)
    for entry in entries:
        if entry in folders:
            yield Uploader(entry.name.removeprefix(prefix)), Upload(entry, ""), False
        elif not (is_ignored(entry.name) or entry.name.lower().endswith(_LISTS)):
            stem = os.path.splitext(plain_name(entry.name)[0])[0]
            yield Uploader(stem), Upload(entry, entry.name), False


def _assignment_prefix(folders: list[Path], outer_name: str, problem_id: str) -> str:
    """Return the `<assignment>-` prefix that GitHub Classroom puts on each folder, or ""."""
    names = [folder.name for folder in folders]
    shared = re.sub("[^-_]*$", "", os.path.commonprefix(names))  # noqa: RUF071
    for known in (outer_name.removesuffix("-submissions"), problem_id):
        if solution_name(shared[: len(known)]) == solution_name(known) != "":
            return shared[: len(known) + 1] if shared[len(known) :].startswith(("-", "_")) else ""
    are_clones = len(names) > 1 and all(os.path.lexists(folder / ".git") for folder in folders)
    return shared if are_clones or (len(names) > 1 and re.match(r"\D+\d", shared)) else ""
