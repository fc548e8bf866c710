"""Import a class's downloads: find each upload's owners, choose its files, and save them."""

import tempfile
from collections.abc import Container, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from judge.files.locking import locked
from judge.importers import archive
from judge.importers.installing import Effect
from judge.importers.submissions.choosing import Choice, choose, entry_names
from judge.importers.submissions.layouts import Submitted, by_uploader
from judge.importers.submissions.naming import Owner, owners_by_download
from judge.importers.submissions.saving import SolutionFolder
from judge.importers.submissions.uploads import FileGatherer
from judge.model.diagnostic import Diagnostic, InputError, Location
from judge.model.kinds import Tests
from judge.model.suite import SubmissionRecord
from judge.model.text import count
from judge.roster.file import merged_roster, save_roster
from judge.roster.matching import StudentIndex
from judge.roster.students import Student
from judge.roster.uploaders import MOODLE, Uploader
from judge.roster.worksheets import read_worksheet
from judge.sandbox.folders.scratch import scratch_folder
from judge.workspace.discovery.layout import Layout
from judge.workspace.load import load_spec

_MOST_REMARKS = 8


@dataclass(frozen=True, slots=True)
class ImportedStudent:
    uploader: Uploader
    owner: Owner
    choice: Choice
    path: str = ""
    """The saved solution's path below its problem's folder, or "" if none was saved."""
    effect: Effect = Effect.NONE
    error: Diagnostic | None = None


@dataclass(slots=True)
class ImportedClass:
    roster: Sequence[Student]
    is_roster_new: bool = False
    students: list[ImportedStudent] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)
    """The paths of files that are no one's work, such as class lists."""
    absent: list[Student] = field(default_factory=list)
    stops_at_top_level_errors: bool = False


class ClassImporter:
    """Imports a class's submissions for one problem into a workspace. Call `run`."""

    def __init__(self, root: Path, problem_id: str, force: bool) -> None:
        self._root, self._problem_id, self._force = root, problem_id, force
        self._layout = Layout(root)
        self._spec = load_spec(self._layout, problem_id)

    def run(self, paths: Sequence[Path], roster: Path | None) -> ImportedClass:
        """Import the downloads at `paths`. A student's later upload replaces an earlier one.

        Raise InputError, with nothing written, if a path or the roster cannot be read.
        """
        # Imports take turns, as each rewrites the roster. `install` locks the root folder itself.
        with locked(self._root / "problems"), scratch_folder() as scratch:
            reference = self._spec.reference.name if self._spec.reference else ""
            folder = SolutionFolder(self._root, self._problem_id, reference, self._force)
            done = ImportedClass(merged_roster(self._root, roster))
            index = StudentIndex(done.roster)
            packed = sum(path.stat().st_size for path in paths if path.is_file())
            room = archive.Room(archive.allowance(packed))
            read = [self._read(path, scratch, room, index, done.strays) for path in paths]
            done.is_roster_new = bool(roster) and save_roster(self._root, done.roster, self._force)
            title = self._spec.problem.title
            if roster and (sheet := read_worksheet(roster, self._problem_id, title, done.roster)):
                folder.save_worksheet(sheet)
            owners = owners_by_download(read, index, folder.records.values())
            latest = {
                owner.solution: (uploader, owner, submitted)
                for handed, owners_of in zip(read, owners, strict=True)
                for uploader, submitted in handed.items()
                for owner in owners_of[uploader]
            }
            credited = folder.credited(index)
            reserved = {*latest, *(student.solution for student in done.roster)}
            with closing(folder):
                for uploader, owner, submitted in latest.values():
                    student = ImportedStudent(
                        uploader, owner, self._choose(submitted, scratch, room)
                    )
                    record = _record_of(student, submitted.is_late)
                    earlier = _earlier_name(student, folder, credited, reserved)
                    done.students.append(_saved(student, record, folder, earlier, reserved))
        credited = folder.credited(index)
        done.absent = [member for member in done.roster if member not in credited]
        problem = self._spec.problem
        is_imported = bool(problem.kind.functions) or isinstance(problem.kind, Tests)
        ignores_errors = problem.settings.python.ignore_top_level_errors
        done.stops_at_top_level_errors = is_imported and not ignores_errors
        return done

    def _read(
        self, path: Path, scratch: Path, room: archive.Room, roster: StudentIndex, strays: list[str]
    ) -> dict[Uploader, Submitted]:
        top, origin = path, Location(str(path))
        if not path.exists():
            raise InputError("there is no such file or folder", origin)
        real, target = path.resolve(), self._root / "solutions"
        if path.is_dir() and (real.is_relative_to(target) or target.is_relative_to(real)):
            help = "Keep what the class handed in outside solutions/."
            raise InputError("an import cannot read the folder that it writes to", origin, help)
        if not path.is_dir():
            archive.unpack(path, top := Path(tempfile.mkdtemp(dir=scratch)), origin, room)
        try:
            name = real.name if top is path else path.stem
            handed, others = by_uploader(top, name, self._problem_id, roster)
        except OSError as error:
            raise InputError(f"the folder cannot be read: {error.strerror}", origin) from None
        if not handed:
            help = "Give a Moodle or Canvas download, or a folder with a folder for each student."
            raise InputError("it holds no submissions", origin, help)
        strays += (f"{path}/{other}" for other in others)
        return handed

    def _choose(self, submitted: Submitted, scratch: Path, room: archive.Room) -> Choice:
        # Each student's zips are removed in turn, so one cannot use up the room of another.
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            gatherer = FileGatherer(self._layout.catalogue, Path(folder), replace(room))
            for upload in submitted.uploads:
                gatherer.add(upload)
            files = gatherer.finish(entry_names(self._spec))
        choice = choose(files, self._spec, self._layout.catalogue)
        return replace(choice, unused=(*gatherer.unused, *choice.unused))


def _earlier_name(
    student: ImportedStudent,
    folder: SolutionFolder,
    credited: Mapping[Student, str],
    reserved: Container[str],
) -> str:
    """Return the name under which an earlier import saved this student's work, or the new one."""
    owner, uploader = student.owner, str(student.uploader)
    names = [old.solution for old in folder.records.values() if old.uploader == uploader]
    if owner.student and owner.student in credited:
        names.append(credited[owner.student])
    return next((name for name in names if name not in reserved), owner.solution)


def _saved(
    student: ImportedStudent,
    record: SubmissionRecord,
    folder: SolutionFolder,
    earlier: str,
    reserved: Container[str],
) -> ImportedStudent:
    try:
        path, effect = folder.save(record, student.choice.files, earlier, reserved)
    except InputError as error:
        return replace(student, error=error.diagnostic)
    except OSError as error:
        return replace(student, error=Diagnostic(str(error)))
    return replace(student, path=path, effect=effect)


def _record_of(student: ImportedStudent, is_late: bool) -> SubmissionRecord:
    uploader, owner = student.uploader, student.owner
    files, doubts = student.choice.files, list(student.choice.doubts)
    unused = [f"{shown} was not used: {why}" for shown, why in student.choice.unused]
    if rest := unused[_MOST_REMARKS:]:
        unused[_MOST_REMARKS:] = [f"nor were {count(len(rest), 'more file')}"]
    if files:
        doubts += (doubt for file in files for doubt in file.doubts)
        changes = (remark for file in files for remark in file.remarks)
        remarks = [f"{files[0].shown} was marked", *changes, *doubts, *unused]
    else:
        remarks, doubts = unused, ["nothing that was handed in can be judged", *unused]
    system_id = uploader.id
    if owner.student and owner.is_member:
        remarks = [f"the group {owner.student.group} handed this in", *remarks]
        # Moodle's number is the group's, and Canvas's is that of one member.
        own_id = uploader.id if uploader.id in owner.student.ids else ""
        system_id = owner.student.participant if uploader.system == MOODLE else own_id
    return SubmissionRecord(
        solution=owner.solution,
        entry=files[0].name if len(files) > 1 else "",
        remarks="; ".join(remarks),
        note="; ".join(filter(None, [owner.doubt, "late" if is_late else "", *doubts])),
        uploader=str(uploader),
        system=uploader.system,
        system_id=system_id,
        guess=student.choice.guess,
    )
