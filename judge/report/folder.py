"""Write reports to the output folder: one run at a time, atomically, sparing others' files."""

import os
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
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
from judge.model.diagnostic import InputError, Location
from judge.report.analysis.ratios import Timing
from judge.report.formats.catalogue import FEEDBACK, FORMATS, PAGE, reports_of
from judge.report.formats.timing import TIMING_NAME, TIMING_SIGNATURE, read_timings, timing_csv

_JOURNAL_SIGNATURE = rb'\{"record": ?"header", ?"format":'
_FEEDBACK_SIGNATURE = rb"<!doctype html>\s+<!-- batch-judge feedback -->"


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

    def clear(self, formats: Collection[str] = ("csv",)) -> None:
        """Delete the last run's reports, but not its journal, which the next one replaces.

        Raise InputError if a file that the judge did not write has a name that `formats` needs.
        """
        require_replaceable(self.journal_path, _JOURNAL_SIGNATURE)
        for report in reports_of(formats):
            require_replaceable(self.path / report.name, report.signature)
        if FEEDBACK in formats:
            require_output_folder(self.path / FEEDBACK)
        self._clear_feedback()
        for report in reports_of(FORMATS):
            path = self.path / report.name
            with writing_output(path):
                draft_path(path).unlink(missing_ok=True)
                if is_judges_own(path, report.signature):
                    path.unlink()

    def write(self, journal: Journal, formats: Collection[str]) -> list[Path]:
        """Write the reports of `formats`, each whole or not at all, and return their paths."""
        written = []
        for report in reports_of(formats):
            options = self._page_options(journal, formats) if report is PAGE else {}
            if (pieces := report.render(journal, **options)) is not None:
                require_replaceable(path := self.path / report.name, report.signature)
                with writing_output(path):
                    write_whole({path: map(str.encode, pieces)})
                written.append(path)
        return written + ([self._write_feedback(journal)] if FEEDBACK in formats else [])

    def require_room_for_timings(self) -> None:
        """Raise InputError if a `timing.csv` that the judge did not write is in the way."""
        require_replaceable(self.path / TIMING_NAME, TIMING_SIGNATURE)

    def write_timings(self, timings: Sequence[Timing]) -> Path:
        self.require_room_for_timings()
        with writing_output(path := self.path / TIMING_NAME):
            write_whole({path: timing_csv(timings).encode()})
        return path

    def _page_options(self, journal: Journal, formats: Collection[str]) -> dict[str, object]:
        """Return what the page shows of the files beside it."""
        timings = read_timings(self.path / TIMING_NAME, journal)
        return {"has_feedback": FEEDBACK in formats, "timings": timings}

    def _write_feedback(self, journal: Journal) -> Path:
        from judge.report.formats import feedback

        folder = self.path / FEEDBACK
        for name, page in feedback.render(journal):
            require_replaceable(folder / name, _FEEDBACK_SIGNATURE)
            with writing_output(folder / name):
                write_whole({folder / name: page.encode()})
        return folder

    def _clear_feedback(self) -> None:
        """Delete old feedback pages, so that no student is handed an outdated mark."""
        folder = self.path / FEEDBACK
        for parent, _, names in () if folder.is_symlink() else os.walk(folder, topdown=False):
            paths = (Path(parent, name) for name in names if name.endswith(".html"))
            pages = [path for path in paths if is_judges_own(path, _FEEDBACK_SIGNATURE)]
            for page in pages:
                with writing_output(page):
                    page.unlink()
            if pages:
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
