"""Turn what one student uploaded into files with the names that they were meant to have."""

import os
import posixpath
import re
import tempfile
import unicodedata
from collections.abc import Iterable, Iterator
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
    """As the student gave it. Empty for their own folder."""
    number: int = 0
    """Canvas's for the file, which is higher for a later one."""


@dataclass(frozen=True, slots=True)
class HandedFile:
    name: str
    """Its path in the solution. Versions of one file share it."""
    shown: str
    """Its path as it was handed in."""
    data: bytes
    recency: tuple[float, ...]
    """Higher for a later version."""
    remarks: tuple[str, ...] = ()
    """What was changed in it."""
    doubts: tuple[str, ...] = ()
    """The changes that may have cost marks."""


@dataclass(slots=True)
class FileGatherer:
    """Reads one student's uploads, opening their zips in `scratch`. It follows no link."""

    catalogue: Catalogue
    scratch: Path
    room: archive.Room
    files: list[HandedFile] = field(default_factory=list)
    unused: list[tuple[str, str]] = field(default_factory=list)
    """Each path as it was handed in, with the reason."""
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
        if not any(os.path.lexists(path / it) for it in TOOL_MARKERS):
            for child in children(path):
                own = _readable(child.name)
                name, shown = posixpath.join(folder.name, own), posixpath.join(folder.shown, own)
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
        """Put its files where it lay, so that those of two versions of it meet."""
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
    """List a folder, less what is hidden and what tools keep there."""
    names = (it for it in os.listdir(folder) if not it.startswith((".", "~$", "Icon\r")))
    return [folder / it for it in sorted(names, key=natural_key) if it.lower() not in _NOT_OWN_WORK]


def _readable(name: str) -> str:
    text = unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))
    return " ".join(text.split()).lstrip(".") or "file"


def plain_name(name: str, catalogue: Catalogue = BUILT_IN) -> tuple[str, int]:
    """Return `hw1.py` for `hw1 (2).py.txt` and the like, and which copy that is."""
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


def latest_versions(files: Iterable[HandedFile]) -> Iterator[HandedFile]:
    """Give the latest of each name."""
    yield from {it.name: it for it in sorted(files, key=lambda it: it.recency)}.values()
