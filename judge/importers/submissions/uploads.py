"""Turn what one student uploaded into files with the names that they were meant to have."""

import os
import posixpath
import re
import tempfile
import unicodedata
from dataclasses import dataclass, field, replace
from pathlib import Path

from judge.files.reading import read_data_file
from judge.files.text import decode_leniently, to_utf8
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
_CANVAS_COPY = re.compile(r"(?<=.)(?:-\d{1,3})+(?=\.\w+$|$)")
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
    """Canvas's id for the file, which is higher for a later upload; 0 outside Canvas."""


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
    """Collects the files in one student's uploads, unzipping in `scratch`. It follows no link."""

    catalogue: Catalogue
    scratch: Path
    room: archive.Room
    files: list[HandedFile] = field(default_factory=list)
    unused: list[tuple[str, str]] = field(default_factory=list)
    """The files that were skipped: each one's path as handed in, and the reason."""
    _size: int = 0

    def add(self, upload: Upload) -> None:
        given = upload.name and _readable(upload.name)
        name = _CANVAS_COPY.sub("", given) if upload.number else given
        self._add(upload.path, HandedFile(name, given, b"", (upload.number,)), 0)

    def _add(self, path: Path, file: HandedFile, zips: int) -> None:
        try:
            if path.is_symlink():
                raise InputError("it is a link, which an import does not follow")
            if is_ignored(path.name) or f"/{file.name}".endswith(BUILD_PRODUCTS):
                return
            if path.is_dir():
                self._add_folder(path, file, zips)
            else:
                self._add_file(path, file, zips)
        except InputError as error:
            self.unused.append((file.shown, error.message.removeprefix("not imported: ")))
        except OSError as error:
            self.unused.append((file.shown, f"it cannot be read: {error.strerror}"))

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
            raise InputError(reason)
        if suffix == ".zip":
            self._add_zip(path, replace(file, name=folder), zips + 1)
            return
        data = read_data_file(str(path), name).data if suffix != ".ipynb" else notebooks.read(path)
        if len(self.files) + 1 >= MAX_FOLDER_FILES or self._size + len(data) > MAX_FOLDER_BYTES:
            most = f"{MAX_FOLDER_FILES:,} files and {format_bytes(MAX_FOLDER_BYTES)}"
            if not self.catalogue.is_code(name) or self._size > 2 * MAX_FOLDER_BYTES:
                raise InputError(f"a solution may have only {most}")
        self.files.append(self._as_program(replace(file, data=data)))
        self._size += len(self.files[-1].data)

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
        stem, suffix = posixpath.splitext(file.name)
        if suffix == ".ipynb":
            text, doubts = notebooks.program_of(file.data)
            remark = f"the code cells of {file.shown} were run from top to bottom"
            data = text.encode(errors="replace")
            return replace(file, name=f"{stem}.py", data=data, remarks=(remark,), doubts=doubts)
        if self.catalogue.is_code(file.name):
            # Python refuses what an older Windows editor saves, unless the file names its encoding.
            is_undeclared = suffix == ".py" and not re.search(rb"coding[:=]", file.data[:200])
            data = decode_leniently(file.data).encode() if is_undeclared else to_utf8(file.data)
            file = replace(file, data=data)
        if suffix == ".py" and (plain := notebooks.script_without_magics(file.data)):
            remark = f"the notebook commands in {file.shown} were left out"
            return replace(file, data=plain, remarks=(remark,))
        return file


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
