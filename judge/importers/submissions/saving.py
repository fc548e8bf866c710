"""Write students' solutions and their records into `solutions/<id>/`, sparing the teacher's."""

import hashlib
import os
import posixpath
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from judge.importers.bundle import Bundle
from judge.importers.installing import Effect, install
from judge.importers.submissions.uploads import HandedFile
from judge.journal.worksheets import worksheet_bytes, worksheet_path
from judge.model.diagnostic import InputError, Location
from judge.model.suite import SubmissionRecord
from judge.roster.file import unused_name
from judge.roster.matching import StudentIndex
from judge.roster.students import Student
from judge.roster.submissions import SUBMISSIONS_FILE, label_of, read_submissions, submissions_bytes
from judge.roster.worksheets import Worksheet
from judge.workspace.discovery.tree import is_ignored

_Contents = Mapping[str, bytes]
"""A solution's files, by what follows the solution's name in their paths: `.py`, or `/main.py`."""


class SolutionFolder:
    """One problem's solutions and `_submissions.csv`. Call `save` for each upload, then `close`."""

    def __init__(self, root: Path, problem_id: str, reference: str, force: bool) -> None:
        self._root, self._problem_id, self._force = root, problem_id, force
        self._reference_names = reference.partition("/")[0], posixpath.splitext(reference)[0]
        self._path = f"solutions/{problem_id}"
        self._table = f"{self._path}/{SUBMISSIONS_FILE}"
        try:
            path = str(root / self._table)
            records = read_submissions(path) if os.path.lexists(path) else []
        except InputError as error:
            raise error.at(self._table) from None
        self.records = {record.solution: record for record in records}

    def credited(self, roster: StudentIndex) -> dict[Student, str]:
        """Return the name of the recorded solution that the gradebook gives to each student."""
        matches = roster.match(list(map(label_of, self.records.values())))
        named = zip(matches, self.records, strict=True)
        return {match.student: name for match, name in named if match.student}

    def save(
        self,
        record: SubmissionRecord,
        files: Sequence[HandedFile],
        earlier: str,
        reserved: Container[str],
    ) -> tuple[str, Effect]:
        """Save an upload in place of the solution `earlier`. Return its path, and the effect.

        If the teacher has its name, it gets another that is not `reserved`. The path is "" if
        there are no files. Raise InputError or OSError if the upload cannot be saved.
        """
        if not files:
            self._record_without_files(record, earlier)
            return "", Effect.NONE
        suffix = posixpath.splitext(files[0].name)[1] if len(files) == 1 else ""
        contents = {suffix or f"/{file.name}": file.data for file in files}
        try:
            name = self._free_name(record.solution, contents, earlier, reserved)
            effect = self._write(name, contents, earlier)
        except (InputError, OSError):
            kept = self.records.get(earlier, replace(record, entry="", remarks="", guess=""))
            note = f"the upload of {record.uploader} was not imported"
            self.records[earlier] = replace(kept, note=note)
            raise
        record = replace(record, solution=name, digest=_digest(contents))
        old = self.records.get(name)
        if old and old.digest == record.digest and effect is Effect.NONE:
            # The teacher may have settled which file is the main one.
            record = replace(record, entry=old.entry, guess=old.guess)
        if earlier != name:
            self.records.pop(earlier, None)
        self.records[name] = record
        return name + suffix, effect

    def save_worksheet(self, worksheet: Worksheet) -> None:
        self._replace(worksheet_path(self._problem_id), worksheet_bytes(worksheet))

    def close(self) -> None:
        self._replace(self._table, submissions_bytes(self.records.values()))

    def _replace(self, path: str, data: bytes) -> None:
        install(self._root, Bundle(self._problem_id, Location(path), {path: data}), force=True)

    def _record_without_files(self, record: SubmissionRecord, name: str) -> None:
        if name in self.records and self._contents(name):
            why = "an earlier solution was marked, as the latest upload has nothing to judge"
            note = "; ".join(filter(None, (why, record.remarks)))
            self.records[name] = replace(self.records[name], remarks=note, note=note)
        else:
            self.records[name] = replace(record, solution=name)

    def _free_name(
        self, wanted: str, new: _Contents, earlier: str, reserved: Container[str]
    ) -> str:
        name, refused = wanted, set[str]()
        while True:
            is_anothers = name not in (wanted, earlier) and (
                name in reserved or name in self.records
            )
            if not (is_anothers or self._is_teachers(name, new)):
                return name
            refused.add(name)
            name = unused_name(wanted, refused)

    def _is_teachers(self, name: str, new: _Contents) -> bool:
        """Whether a name is the reference's, or has other files that no import wrote."""
        if name in self._reference_names:
            return True
        record = self.records.get(name)
        is_imported = record and (record.digest or not record.system)
        return not is_imported and self._contents(name) not in ({}, new)

    def _write(self, name: str, new: _Contents, earlier: str) -> Effect:
        """Write a solution and remove the student's older files, which could outscore it."""
        old: dict[str, bytes] = {}
        for owned in dict.fromkeys((name, earlier)):
            contents = {} if self._is_teachers(owned, new) else self._contents(owned)
            digest = self.records[owned].digest if owned in self.records else ""
            if contents and digest and digest != _digest(contents) and contents != new:
                if digest != _digest(new):
                    message = f"not imported, because you have edited {self._path}/{owned}"
                    raise InputError(message, help="Move your version away, and import again.")
                if name == earlier:
                    return Effect.NONE
                new = contents  # The teacher's edits move to the new name.
            old |= self._with_paths(owned, contents)
        files = self._with_paths(name, new)
        stale = [path for path in old if path not in files]
        lost = [path for path in stale if old[path] not in new.values()]
        if lost and not self._force:
            message = f"not imported, because it would replace {lost[0]}"
            raise InputError(message, help="Pass --force to replace what is there.")
        effect = install(self._root, Bundle(self._problem_id, Location(""), {**files}), self._force)
        for path in stale:
            (self._root / path).unlink()
            with suppress(OSError):
                os.removedirs((self._root / path).parent)
        return Effect.REPLACED if lost else effect

    def _with_paths(self, name: str, contents: _Contents) -> dict[str, bytes]:
        return {f"{self._path}/{name}{rest}": data for rest, data in contents.items()}

    def _contents(self, name: str) -> _Contents:
        """Read the files of every solution of this name. A link is read as empty."""
        folder, paths = self._root / self._path, list[Path]()
        for entry in os.listdir(folder) if folder.is_dir() else ():
            if name not in (entry, posixpath.splitext(entry)[0]):
                continue
            if (path := folder / entry).is_symlink() or not path.is_dir():
                paths.append(path)
            elif entry == name:
                paths += (Path(top, file) for top, _, files in os.walk(path) for file in files)
        by_name = {path.relative_to(folder).as_posix(): path for path in paths}
        return {
            below.removeprefix(name): b"" if path.is_symlink() else path.read_bytes()
            for below, path in by_name.items()
            if not _is_ignored(below)
        }


def _is_ignored(path: str) -> bool:
    return any(map(is_ignored, filter(None, path.split("/"))))


def _digest(contents: _Contents) -> str:
    """Return a short hash of a solution, by which a later import tells whether it has changed."""
    counted = {name: data for name, data in contents.items() if not _is_ignored(f"solution{name}")}
    hashes = sorted((name, hashlib.sha256(data).hexdigest()) for name, data in counted.items())
    return "sha256:" + hashlib.sha256(ascii(hashes).encode()).hexdigest()[:16]
