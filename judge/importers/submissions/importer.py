"""Save each student's upload as a solution, and keep the problem's table of submissions."""

import os
import tempfile
from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from judge.importers import archive
from judge.importers.bundle import Bundle
from judge.importers.installing import Effect, install
from judge.importers.submissions.choosing import Choice, choose
from judge.importers.submissions.layouts import Submitted, Uploader, by_uploader
from judge.importers.submissions.naming import SolutionName, save_solution, solution_names
from judge.importers.submissions.uploads import FileGatherer
from judge.model.diagnostic import Diagnostic, InputError, Location
from judge.model.suite import SubmissionRecord
from judge.model.text import count
from judge.roster.file import merged_roster, save_roster
from judge.roster.students import Student
from judge.roster.submissions import SUBMISSIONS_FILE, read_submissions, submissions_bytes
from judge.sandbox.folders.scratch import scratch_folder
from judge.workspace.discovery.layout import Layout
from judge.workspace.load import load_spec

_MOST_REMARKS = 8


@dataclass(frozen=True, slots=True)
class ImportedStudent:
    uploader: Uploader
    name: SolutionName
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
    """The paths of files that belong to no student."""
    absent: list[Student] = field(default_factory=list)
    stops_at_top_level_errors: bool = False


class ClassImporter:
    """Imports a class's submissions for one problem into a workspace. Call `run`."""

    def __init__(self, root: Path, problem_id: str, force: bool) -> None:
        self._root, self._problem_id, self._force = root, problem_id, force
        self._layout = Layout(root)
        self._spec = load_spec(self._layout, problem_id)
        self._table = f"solutions/{problem_id}/{SUBMISSIONS_FILE}"
        self._records: dict[str, SubmissionRecord] = {}
        if os.path.lexists(root / self._table):
            try:
                records = read_submissions(str(root / self._table))
                self._records = {record.solution: record for record in records}
            except InputError as error:
                raise error.at(self._table) from None

    def run(self, paths: Sequence[Path], roster: Path | None) -> ImportedClass:
        """Import the downloads at `paths`. A student's later upload replaces an earlier one.

        Raise InputError, with nothing written, if a path or the roster cannot be read.
        """
        done = ImportedClass(merged_roster(self._root, roster))
        with scratch_folder() as scratch:
            packed = sum(path.stat().st_size for path in paths if path.is_file())
            room = archive.Room(archive.allowance(packed))
            read = [self._read(path, scratch, room, done.strays) for path in paths]
            done.is_roster_new = bool(roster) and save_roster(self._root, done.roster, self._force)
            latest: dict[str, tuple[Uploader, SolutionName, Submitted]] = {}
            for handed, names in zip(read, solution_names(read, done.roster), strict=True):
                for uploader, submitted in handed.items():
                    latest[names[uploader].text] = uploader, names[uploader], submitted
            try:
                for uploader, name, submitted in latest.values():
                    choice = self._choose(submitted, scratch, room)
                    student = ImportedStudent(uploader, name, choice)
                    done.students.append(self._save(student, submitted.is_late, latest))
            finally:
                table = {self._table: submissions_bytes(self._records.values())}
                install(self._root, Bundle(self._problem_id, Location(self._table), table), True)
        done.absent = [member for member in done.roster if member.solution not in self._records]
        problem = self._spec.problem
        done.stops_at_top_level_errors = bool(
            problem.kind.functions and not problem.settings.python.ignore_top_level_errors
        )
        return done

    def _read(
        self, path: Path, scratch: Path, room: archive.Room, strays: list[str]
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
            handed, others = by_uploader(top, name, self._problem_id)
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
        choice = choose(gatherer.files, self._spec, self._layout.catalogue)
        return replace(choice, unused=(*gatherer.unused, *choice.unused))

    def _save(
        self, student: ImportedStudent, is_late: bool, reserved: Container[str]
    ) -> ImportedStudent:
        name, files, uploader = student.name.text, student.choice.files, str(student.uploader)
        renamed = (old for old in self._records.values() if old.solution not in reserved)
        earlier = next((old.solution for old in renamed if old.uploader == uploader), name)
        record = _record_of(student, is_late)
        if not files:
            # The last upload that could be judged stays, with its main file.
            kept = self._records.get(name, record)
            self._records[name] = replace(record, entry=kept.entry)
            return student
        try:
            path, effect = save_solution(
                self._root, self._problem_id, name, earlier, files, self._force
            )
        except (InputError, OSError) as error:
            cause = error.diagnostic if isinstance(error, InputError) else Diagnostic(str(error))
            kept = self._records.get(name, SubmissionRecord(name, uploader=uploader))
            self._records[name] = replace(kept, note=f"the upload of {uploader} was not imported")
            return replace(student, error=cause)
        if earlier != name:
            del self._records[earlier]
        self._records[name] = record
        return replace(student, path=path, effect=effect)


def _record_of(student: ImportedStudent, is_late: bool) -> SubmissionRecord:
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
    return SubmissionRecord(
        student.name.text,
        files[0].name if len(files) > 1 else "",
        "; ".join(remarks),
        "; ".join(filter(None, [student.name.doubt, "late" if is_late else "", *doubts])),
        str(student.uploader),
    )
