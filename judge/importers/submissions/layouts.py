"""Work out who handed in each file of a download, from a course system or in any other layout."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from judge.importers.submissions.uploads import Upload, children, plain_name
from judge.roster.matching import Evidence, Label, Match, StudentIndex
from judge.roster.students import solution_name, words_of
from judge.roster.uploaders import CANVAS, MOODLE, Uploader
from judge.workspace.discovery.tree import is_ignored

# Moodle's default group has no id.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
_CANVAS = re.compile(
    r"(?:(?P<name>.+?)_)??(?P<late>LATE_|late_)?(?P<id>\d+|anon_[^_]+)_"
    r"(?:(?P<number>\d{1,30})_(?=.)|(?=(?:text|link)\.html$))(?P<file>.+)"
)
_BLACKBOARD = re.compile(
    r"[^_]*_(?P<name>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
_LISTS = (".csv", ".tsv", ".xlsx", ".xls", ".ods", "index.html")
_PROJECT_FOLDERS = {"src", "lib", "test", "tests"}
_TEAM_WORDS = {"team", "group", "gruppe", "groupe", "equipe", "grupo", "equipo"}
_MOST_WRAPPERS = 6


@dataclass(slots=True)
class Submitted:
    """All that one student or group handed in. An upload may be a folder or a zip."""

    uploads: list[Upload] = field(default_factory=list)
    is_late: bool = False


def by_uploader(
    top: Path, name: str, problem_id: str, roster: StudentIndex
) -> tuple[dict[Uploader, Submitted], list[str]]:
    """Return what each uploader handed in, and the names of the class lists that were beside it.

    `name` is the name of the download's zip or folder, without its suffix.
    """
    entries = _unwrapped(children(top), roster, _MOST_WRAPPERS)
    if not any(_is_known(entry, roster) for entry in entries):
        name, entries = _below_lone_folders(name, entries)
    lists = [entry for entry in entries if _is_no_work(entry) and not _is_known(entry, roster)]
    entries = [entry for entry in entries if entry not in lists]
    # A student's own file name can look like one of Canvas's, but most of a class's will not.
    is_canvas = 2 * sum(map(_is_downloaded, entries)) >= len(entries)
    handed: dict[Uploader, Submitted] = defaultdict(Submitted)
    others = []
    for entry in entries:
        if parsed := _from_a_course_system(entry, is_canvas):
            uploader, upload, is_late = parsed
            handed[uploader].uploads.append(upload)
            handed[uploader].is_late |= is_late
        else:
            others.append(entry)
    folders = list(filter(_is_folder, others))
    prefix = "" if roster.students else _assignment_prefix(folders, name, problem_id)
    for folder in folders:
        handed[Uploader(folder.name.removeprefix(prefix))].uploads.append(Upload(folder, ""))
    for uploader, upload in _loose_files([path for path in others if path not in folders], roster):
        handed[uploader].uploads.append(upload)
    return dict(handed), [path.name for path in lists if not is_ignored(path.name)]


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _is_no_work(path: Path) -> bool:
    return not _is_folder(path) and (is_ignored(path.name) or path.name.lower().endswith(_LISTS))


def _owner_name(entry: Path) -> str:
    return entry.name if _is_folder(entry) else os.path.splitext(plain_name(entry.name)[0])[0]


def _match(entry: Path, roster: StudentIndex) -> Match:
    return roster.match([Label.of(_owner_name(entry))])[0]


def _is_downloaded(entry: Path) -> bool:
    return _from_a_course_system(entry, is_canvas=True) is not None


def _is_known(entry: Path, roster: StudentIndex) -> bool:
    """Whether a course system named an entry, or its name is that of a student or a group."""
    is_group = bool(roster.members(_owner_name(entry)))
    return _is_downloaded(entry) or is_group or _match(entry, roster).evidence > Evidence.HINT


def _unwrapped(entries: Sequence[Path], roster: StudentIndex, depth: int) -> list[Path]:
    """Replace each folder that holds several students' work, such as a section's, by that work."""
    found = []
    for entry in entries:
        is_own = _is_downloaded(entry) or _match(entry, roster).evidence > Evidence.HINT
        may_wrap = depth and _is_folder(entry) and not is_own and os.access(entry, os.R_OK)
        inside = _unwrapped(children(entry), roster, depth - 1) if may_wrap else []
        known = [path for path in inside if _is_known(path, roster)]
        work = [path for path in inside if not _is_no_work(path)]
        # A group's folder may hold a file that is named for one of its members.
        is_group = roster.members(entry.name) and len(known) < max(len(work), 2)
        is_group = is_group or (len(known) == 1 and _names_a_team(entry.name))
        found += inside if known and 2 * len(known) >= len(work) and not is_group else [entry]
    return found


def _names_a_team(name: str) -> bool:
    return not _TEAM_WORDS.isdisjoint(words_of(re.sub(r"\d", " ", name)))


def _below_lone_folders(name: str, entries: list[Path]) -> tuple[str, list[Path]]:
    """Guess which of some nested lone folders holds the class. Return its name and entries."""
    best, inside = (name, entries), entries
    while len(work := [path for path in inside if not _is_no_work(path)]) == 1:
        if not _is_folder(folder := work[0]):
            break
        inside = children(folder)
        folders = {path.name for path in inside if _is_folder(path)}
        is_named_so = folder.name == name or "submissions" in folder.name.lower()
        if is_named_so or (
            len(folders) > max(1, len(inside) / 2) and not folders & _PROJECT_FOLDERS
        ):
            best = folder.name, inside
        name = folder.name
    return best


def _from_a_course_system(entry: Path, is_canvas: bool) -> tuple[Uploader, Upload, bool] | None:
    """Parse a name that a course system gave. Return the uploader, the upload and its lateness."""
    if match := _MOODLE.fullmatch(entry.name):
        uploader = Uploader(match["name"], MOODLE, match["id"] or "")
        return uploader, Upload(entry, match["file"] or ""), False
    if _is_folder(entry):
        return None
    if match := _BLACKBOARD.fullmatch(entry.name):
        time = int(match["time"].replace("-", ""))
        return Uploader(match["name"]), Upload(entry, match["file"] or "receipt.html", time), False
    if is_canvas and (match := _CANVAS.fullmatch(entry.name)):
        upload = Upload(entry, match["file"], int(match["number"] or 0), is_from_canvas=True)
        return Uploader(match["name"] or "", CANVAS, match["id"]), upload, bool(match["late"])
    return None


def _loose_files(files: Sequence[Path], roster: StudentIndex) -> Iterator[tuple[Uploader, Upload]]:
    """Put together the files whose names point to the same student, each under its own name."""
    owners = {file: _match(file, roster) for file in files}
    # An id that is in every name may be the course's number, and tell nothing.
    tells_apart = len({match.student for match in owners.values()} - {None}) > 1
    by_owner: dict[object, list[Path]] = defaultdict(list)
    for file, match in owners.items():
        is_sure = match.evidence in (Evidence.ID, Evidence.NAME_AND_ID)
        if match.student and tells_apart and is_sure:
            by_owner[match.student].append(file)
        elif match.student and " - " in _owner_name(file):
            # Brightspace writes `ids - name - date - file`, and the ids keep namesakes apart.
            by_owner[match.student, file.name.partition(" - ")[0]].append(file)
        else:
            by_owner[_owner_name(file)].append(file)
    for own in by_owner.values():
        names = set(map(_owner_name, own))
        start = _added_start(list(names), roster) if len(names) > 1 else ""
        for file in own:
            yield Uploader(min(names)), Upload(file, file.name.removeprefix(start))


def _added_start(names: list[str], roster: StudentIndex) -> str:
    """Return what was put before the names of one student's files: all up to their id and dates."""
    common = _common_start(names)
    if " - " in common:  # Brightspace ends its part so.
        return "".join(common.rpartition(" - ")[:2])
    starts = (common[: gap.end()] for gap in re.finditer(r"[-_ ][-_ \d]*(?<!\d)", common))
    return next((start for start in starts if roster.match([Label.of(start)])[0].student), "")


def _common_start(names: list[str]) -> str:
    """Return what all the names start with, up to its last separator."""
    return re.sub("[^-_ ]*$", "", os.path.commonprefix(names))  # noqa: RUF071


def _assignment_prefix(folders: list[Path], outer_name: str, problem_id: str) -> str:
    """Guess the `<assignment>-` prefix that GitHub Classroom puts on each folder, or return ""."""
    shared = _common_start([folder.name for folder in folders])
    for known in (outer_name.removesuffix("-submissions"), problem_id):
        if solution_name(shared[: len(known)]) == solution_name(known) != "":
            return shared[: len(known) + 1] if shared[len(known) :].startswith(("-", "_")) else ""
    are_clones = all(os.path.lexists(folder / ".git") for folder in folders)
    return shared if len(folders) > 1 and (are_clones or re.match(r"\D+\d", shared)) else ""
