"""Turn what one student uploaded into files with the names that they were meant to have."""

import os
import posixpath
import re
import tempfile
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from judge.files.reading import read_data_file
from judge.files.text import declaring_utf8, python_as_utf8, to_utf8
from judge.importers import archive
from judge.importers.submissions import notebooks
from judge.languages.catalogue import BUILT_IN, Catalogue
from judge.model.diagnostic import InputError, Location
from judge.model.limits import format_bytes
from judge.model.text import natural_key
from judge.workspace.discovery.solution_files import (
    BUILD_PRODUCTS,
    MAX_FOLDER_BYTES,
    MAX_FOLDER_FILES,
    TOOL_MARKERS,
)
from judge.workspace.discovery.tree import MAX_FOLDER_DEPTH, is_ignored

_MOST_NESTED_ZIPS = 3
_NOT_OWN_WORK = ("__macosx", "__pycache__", "node_modules")
# What browsers, Windows, macOS and Google Drive add to the name of a second copy.
_COPY = re.compile(r"(?: ?\((\d{1,4})\)|(?: -)? copy(?: (\d{1,4}))?)$|^copy of ", re.IGNORECASE)
# What Canvas adds to a name that the student has uploaded before, for any assignment.
_CANVAS_COPY = re.compile(
    r"(?<=.)-(?:\d{1,3}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(?:\.\w+)*$)"
)
_DOCUMENTS = ".pdf .doc .docx .odt .pages .rtf .html .htm .png .jpg .jpeg .heic .mp4 .mov .pptx"
_UNREADABLE = {
    **dict.fromkeys(_DOCUMENTS.split(), "it is a document, not a program"),
    **dict.fromkeys((".rar", ".7z", ".tar", ".gz", ".tgz", ".jar"), "only zip archives are opened"),
}


@dataclass(frozen=True, slots=True)
class Upload:
    path: Path
    name: str
    """The file name that the student gave the upload, or "" if it is the student's folder."""
    number: int = 0
    """A course system's number that is higher for a later upload, or 0."""
    is_from_canvas: bool = False


@dataclass(frozen=True, slots=True)
class HandedFile:
    """One file from a student's uploads, cleaned up for use in a solution."""

    name: str
    """The file's path within the solution. Several versions of one file share it."""
    shown: str
    """The file's path as the student handed it in, for messages."""
    data: bytes
    recency: tuple[float, ...]
    """A sort key that is higher for a later version of the file."""
    remarks: tuple[str, ...] = ()
    """Descriptions of the changes that the import made to the file."""
    doubts: tuple[str, ...] = ()
    """Descriptions of the import's changes to the file that may have cost the student marks."""


@dataclass(slots=True)
class FileGatherer:
    """Collects the files in one student's uploads, unzipping in `scratch`. It follows no link.

    Call `add` for each upload, and then `finish`.
    """

    catalogue: Catalogue
    scratch: Path
    room: archive.Room
    unused: list[tuple[str, str]] = field(default_factory=list)
    """The files that were skipped: each one's path as handed in, and the reason."""
    _files: list[HandedFile] = field(default_factory=list)
    _documents: list[tuple[Path, HandedFile, str]] = field(default_factory=list)
    """The files to skip unless the code names them, each with the reason to give, if any."""
    _from_canvas: set[str] = field(default_factory=set)
    _size: int = 0

    def add(self, upload: Upload) -> None:
        given = upload.name and _readable(upload.name)
        if upload.is_from_canvas:
            self._from_canvas.add(given)
        self._add(upload.path, HandedFile(given, given, b"", (upload.number,)), 0)

    def finish(self, entries: Sequence[str]) -> list[HandedFile]:
        """Return the files. One keeps its name as handed in if the code or `entries` use that."""
        sources = (file for file in self._files if self.catalogue.is_code(file.name))
        code = "\n".join(file.data.decode(errors="replace") for file in sources)
        quoted = code + "".join(f'"{entry}"' for entry in entries)
        for path, file, reason in self._documents:
            if _is_named_in(quoted, file.name) or _is_named_in(quoted, self._before_canvas(file)):
                with self._skipping(file):
                    self._keep(replace(file, data=read_data_file(str(path), file.name).data))
            elif reason:
                self.unused.append((file.shown, reason))
        files = [self._as_named(file, quoted) for file in self._files]
        return [
            file
            if _is_named_in(quoted, file.name)
            else replace(file, name=self._before_canvas(file))
            for file in files
        ]

    def _before_canvas(self, file: HandedFile) -> str:
        """Return the name that a file had before Canvas added a suffix to it."""
        before = _CANVAS_COPY.sub("", file.shown)
        alike = [name for name in self._from_canvas if _CANVAS_COPY.sub("", name) == before]
        # Canvas's zip has no older versions, so `task-1.py` and `task-2.py` are two files.
        if before == file.shown or alike != [file.shown]:
            return file.name
        return plain_name(_CANVAS_COPY.sub("", file.name), self.catalogue)[0]

    def _as_named(self, file: HandedFile, code: str) -> HandedFile:
        """Give a data file back a name such as `map (2).txt`, if the code uses that name."""
        given = posixpath.basename(file.shown)
        if self.catalogue.is_code(file.name) or not _is_named_in(code, given):
            return file
        return replace(file, name=posixpath.join(posixpath.dirname(file.name), given))

    @contextmanager
    def _skipping(self, file: HandedFile) -> Iterator[None]:
        """List a file as unused if reading it fails."""
        try:
            yield
        except InputError as error:
            self.unused.append((file.shown, error.message.removeprefix("not imported: ")))
        except OSError as error:
            self.unused.append((file.shown, f"it cannot be read: {error.strerror}"))

    def _add(self, path: Path, file: HandedFile, zips: int) -> None:
        with self._skipping(file):
            if path.is_symlink():
                raise InputError("it is a link, which an import does not follow")
            if is_ignored(path.name) or f"/{file.name}".endswith(BUILD_PRODUCTS):
                return
            if path.is_dir():
                self._add_folder(path, file, zips)
            else:
                self._add_file(path, file, zips)

    def _add_folder(self, path: Path, folder: HandedFile, zips: int) -> None:
        if folder.name.count("/") >= MAX_FOLDER_DEPTH - 4:
            raise InputError("folders nest too deep")
        if not any(os.path.lexists(path / marker) for marker in TOOL_MARKERS):
            for child in children(path):
                base = _readable(child.name)
                name, shown = posixpath.join(folder.name, base), posixpath.join(folder.shown, base)
                self._add(child, replace(folder, name=name, shown=shown), zips)

    def _add_file(self, path: Path, file: HandedFile, zips: int) -> None:
        folder, given = posixpath.split(file.name)
        name, copy = plain_name(given, self.catalogue)
        recency = (*file.recency, copy, path.stat().st_mtime)
        file = replace(file, name=posixpath.join(folder, name), recency=recency)
        if reason := _UNREADABLE.get(suffix := posixpath.splitext(name)[1].lower()):
            self._documents.append((path, file, reason))
        elif suffix == ".zip":
            self._documents.append((path, file, ""))
            self._add_zip(path, replace(file, name=folder), zips + 1)
        elif suffix == ".ipynb":
            self._add_notebook(path, file)
        else:
            self._keep(self._as_program(replace(file, data=read_data_file(str(path), name).data)))

    def _keep(self, file: HandedFile) -> None:
        size = self._size + len(file.data)
        if len(self._files) + 1 >= MAX_FOLDER_FILES or size > MAX_FOLDER_BYTES:
            most = f"{MAX_FOLDER_FILES:,} files and {format_bytes(MAX_FOLDER_BYTES)}"
            if not self.catalogue.is_code(file.name) or self._size > 2 * MAX_FOLDER_BYTES:
                raise InputError(f"a solution may have only {most}")
        self._files.append(file)
        self._size = size

    def _add_notebook(self, path: Path, file: HandedFile) -> None:
        cells = notebooks.read(path)
        text, doubts = notebooks.program_of(cells)
        remark = f"the code cells of {file.shown} were run from top to bottom"
        name, data = f"{posixpath.splitext(file.name)[0]}.py", text.encode(errors="replace")
        self._keep(replace(file, name=name, data=data, remarks=(remark,), doubts=doubts))
        for written, text in notebooks.written_files(cells).items():
            name = posixpath.join(posixpath.dirname(file.name), written)
            data = text.encode(errors="replace")
            data = declaring_utf8(data) if name.endswith(".py") else data
            self._keep(HandedFile(name, f"{file.shown}/{written}", data, file.recency))

    def _add_zip(self, path: Path, folder: HandedFile, zips: int) -> None:
        """Add a zip's files as if they lay beside it, so versions of one file share a name."""
        if zips > _MOST_NESTED_ZIPS:
            raise InputError(f"zips are opened only {_MOST_NESTED_ZIPS} deep")
        top = Path(tempfile.mkdtemp(dir=self.scratch))
        archive.unpack(path, top, Location(folder.shown), self.room)
        inside = children(top)
        if len(inside) == 1 and inside[0].is_dir() and not inside[0].is_symlink():
            top, folder = inside[0], replace(folder, shown=f"{folder.shown}/{inside[0].name}")
        self._add_folder(top, folder, zips)

    def _as_program(self, file: HandedFile) -> HandedFile:
        if not file.name.endswith(".py"):
            is_code = self.catalogue.is_code(file.name)
            return replace(file, data=to_utf8(file.data)) if is_code else file
        data = python_as_utf8(file.data)
        if plain := notebooks.script_without_magics(data):
            remark = f"the notebook commands in {file.shown} were left out"
            return replace(file, data=plain, remarks=(remark,))
        return replace(file, data=data)


def _is_named_in(code: str, path: str) -> bool:
    """Whether a string in the code ends with a file's name. A module's may lack its suffix."""
    name = posixpath.basename(path)
    module = re.escape(posixpath.splitext(name)[0])
    return bool(re.search(rf"""["'/]{re.escape(name)}["']|\./{module}["']""", code))


def children(folder: Path) -> list[Path]:
    """List a folder in natural order, without hidden files or tools' caches."""
    names = (name for name in os.listdir(folder) if not name.startswith((".", "~$", "Icon\r")))
    kept = (name for name in names if name.lower() not in _NOT_OWN_WORK)
    return [folder / name for name in sorted(kept, key=natural_key)]


def _readable(name: str) -> str:
    text = unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))
    return " ".join(text.split()).lstrip(".") or "file"


def plain_name(name: str, catalogue: Catalogue = BUILT_IN) -> tuple[str, int]:
    """Strip copy marks and extra suffixes: `hw1 (2).py.txt` gives `hw1.py` and copy number 2."""
    copy = 0
    while True:
        stem, suffix = posixpath.splitext(name := name.strip(" ."))
        # In `hw1 (2).py` the mark ends the stem, and in `hw1.py (2)` the name.
        for part, rest in ((stem, suffix), (name, "")):
            if (mark := _COPY.search(part)) and mark[0] != part:
                copy = max(copy, int(mark[1] or mark[2] or 1))
                name = part[: mark.start()] + part[mark.end() :] + rest
                break
        else:
            inner = posixpath.splitext(stem)[1].lower()
            is_program = catalogue.is_code(stem) or inner in (".ipynb", ".zip")
            if is_program and suffix.lower() in (".txt", ".json", inner):
                name = stem
            elif suffix.lower() in (".py", ".pyw", ".ipynb", ".java"):
                return stem + suffix.lower().removesuffix("w"), copy
            else:
                return name or "file", copy
