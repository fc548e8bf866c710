"""Write reports to the output folder: one run at a time, atomically, sparing others' files."""

import os
from collections.abc import Collection, Iterable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Self

from judge.files.locking import try_lock
from judge.files.writing import (
    draft_path,
    is_judges_own,
    require_output_folder,
    require_replaceable,
    write_whole,
    writing_output,
)
from judge.journal.file import JOURNAL_NAME
from judge.journal.records import Journal
from judge.model.diagnostic import Diagnostic, InputError, Location, Severity, Tell
from judge.report.analysis.ratios import Timing
from judge.report.formats.catalogue import FORMATS, Output, Report, reports_of
from judge.report.formats.timing import TIMING_NAME, TIMING_SIGNATURE, timing_csv

_JOURNAL_SIGNATURE = rb'\{"record": ?"header", ?"format":'


def _tell_nobody(_: Iterable[Diagnostic]) -> None:
    pass


class ReportFolder:
    """The output folder. Entering the context creates it and locks out other runs."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.journal_path = path / JOURNAL_NAME

    def __enter__(self) -> Self:
        with writing_output(self.path), ExitStack() as undo:
            require_output_folder(self.path)
            self.path.mkdir(parents=True, exist_ok=True)
            # A lock on the folder itself leaves no file behind, and ends with the process.
            self._lock = os.open(self.path, os.O_RDONLY)
            undo.callback(os.close, self._lock)
            self._take_lock()
            self._try_writing()
            undo.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        os.close(self._lock)

    def check(self, planned: Journal, formats: Collection[str]) -> None:
        """Raise InputError if a format refuses a run, given its journal before any result."""
        output = Output(self.path, formats, _tell_nobody)
        for report in reports_of(formats):
            for path, _ in report.render(planned, output) if report.may_refuse else ():
                require_replaceable(path, report.signature)

    def clear(self, formats: Collection[str] = ("csv",)) -> None:
        """Delete the last run's reports, but not its journal, which the next one replaces.

        Raise InputError if a file that the judge did not write has a name that `formats` needs.
        """
        require_replaceable(self.journal_path, _JOURNAL_SIGNATURE)
        for report in reports_of(formats):
            if report.folder:
                require_output_folder(self.path / report.folder)
            elif not report.gives_way:
                require_replaceable(self.path / report.name, report.signature)
        for report in reports_of(FORMATS):
            if report.folder:
                self._clear_folder(report)
            else:
                _remove_own(self.path / report.name, report.signature)

    def write(
        self, journal: Journal, formats: Collection[str], tell: Tell = _tell_nobody
    ) -> list[Path]:
        """Write the reports of `formats`, each file whole or not at all, and tell their warnings.

        Return the reports' paths, with its folder for one that has several files.
        """
        output, written = Output(self.path, formats, tell), []
        for report in reports_of(formats):
            for path, pieces in report.render(journal, output):
                try:
                    require_replaceable(path, report.signature)
                except InputError as error:
                    if not report.gives_way:
                        raise
                    tell([replace(error.diagnostic, severity=Severity.WARNING)])
                    continue
                with writing_output(path):
                    write_whole({path: pieces})
                written.append(self.path / (report.folder or report.name))
        return list(dict.fromkeys(written))

    def require_room_for_timings(self) -> None:
        """Raise InputError if a `timing.csv` that the judge did not write is in the way."""
        require_replaceable(self.path / TIMING_NAME, TIMING_SIGNATURE)

    def write_timings(self, timings: Sequence[Timing]) -> Path:
        self.require_room_for_timings()
        with writing_output(path := self.path / TIMING_NAME):
            write_whole({path: timing_csv(timings).encode()})
        return path

    def _clear_folder(self, report: Report) -> None:
        """Delete a report's old files, so that no student is handed an outdated mark."""
        folder, suffix = self.path / report.folder, Path(report.name).suffix
        for parent, _, names in () if folder.is_symlink() else os.walk(folder, topdown=False):
            paths = [Path(parent, name) for name in names if name.endswith(suffix)]
            removed = [path for path in paths if _remove_own(path, report.signature)]
            if removed:
                with suppress(OSError):
                    os.rmdir(parent)

    def _take_lock(self) -> None:
        if not try_lock(self._lock):
            raise InputError(
                "another run of the judge is writing to this folder",
                Location(str(self.path)),
                "wait for it to end, or choose another --out",
            )

    def _try_writing(self) -> None:
        draft = draft_path(self.journal_path)
        draft.unlink(missing_ok=True)
        draft.touch()
        draft.unlink()


def _remove_own(path: Path, signature: bytes) -> bool:
    """Delete a file's draft, and the file if the judge wrote it. Return whether it did."""
    with writing_output(path):
        draft_path(path).unlink(missing_ok=True)
        if is_own := is_judges_own(path, signature):
            path.unlink()
    return is_own
