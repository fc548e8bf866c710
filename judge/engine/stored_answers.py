"""Store the reference's answers in the cache, in pack files that each hold many.

A pack holds pickled answers, then its index, then the index's length. It is named by a hash of the
index, is renamed into place when complete, and never changes, so reading needs no lock.
"""

import hashlib
import io
import os
import pickle
import struct
import threading
import time
from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import field
from pathlib import Path
from typing import Any

from judge.model.diagnostic import JudgeError
from judge.model.fingerprint import NOT_IN_FINGERPRINT
from judge.model.quick_dataclass import quick_dataclass, quick_replace
from judge.model.result import FilesRead, Result
from judge.model.suite import Case
from judge.model.types import Opaque, Value

_LENGTH = struct.Struct("<Q")
_PACK_SECONDS = 5
"""How often the current pack is saved, which bounds the work lost if the judge is killed."""


@quick_dataclass
class StoredAnswer:
    """A pointer to an answer in a pack file. A case holds it in place of its expected value."""

    digest: str
    offset: int = field(metadata=NOT_IN_FINGERPRINT)
    size: int = field(metadata=NOT_IN_FINGERPRINT)
    shown: tuple[str, str] = field(metadata=NOT_IN_FINGERPRINT)
    """The case's input and this answer, as reports show them."""
    opaque_type: str = field(metadata=NOT_IN_FINGERPRINT)
    """The type name of an object in the answer that is not plain data, or "" if there is none."""
    cpu_ms: float = field(metadata=NOT_IN_FINGERPRINT)
    """The CPU time that the reference took to compute the answer."""
    reply_digest: str = field(metadata=NOT_IN_FINGERPRINT)
    """A hash of bytes that a driver may write for this answer, or "" if none are known."""
    pack: str = field(metadata=NOT_IN_FINGERPRINT)
    data: bytes | None = field(default=None, metadata=NOT_IN_FINGERPRINT)
    """The pickled answer itself, set only for a worker that does not share the judge's disk."""


def read_packs(
    folder: Path, unchanged: Callable[[Set[FilesRead]], Set[FilesRead]], keys: Set[str]
) -> dict[str, StoredAnswer]:
    """Look up answers by key, skipping any pack whose reference's build files have changed."""
    answers: dict[str, StoredAnswer] = {}
    for path in sorted(folder.glob("*.pack")):
        files_read, entries = _index(path)
        wanted, needed = entries.keys() & keys, {FilesRead(*read) for read in files_read}
        if wanted and unchanged(needed) == needed:
            pack = str(path)
            answers |= {key: StoredAnswer(*entries[key], pack) for key in wanted}  # type: ignore[call-arg]
    return answers


def _index(path: Path) -> tuple[list[tuple[tuple[str, ...], str]], dict[str, tuple[Any, ...]]]:
    """Read a pack's index: its build's files, and its entries. A damaged pack counts as empty."""
    with suppress(FileNotFoundError, PermissionError, struct.error), path.open("rb") as file:
        end = file.seek(max(0, file.seek(0, os.SEEK_END) - _LENGTH.size))
        file.seek(max(0, end - _LENGTH.unpack(file.read())[0]))
        if _digest(index := file.read(end - file.tell())) == path.stem:
            return pickle.loads(index)  # type: ignore[no-any-return]
    return [], {}


class PackWriter:
    """Writes answers to new pack files in a folder. Thread-safe."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self._folder, self._lock = folder, threading.Lock()
        self._path = scratch / "draft"
        self._is_closed = False
        self._begin()

    def add(self, key: str, shown: tuple[str, str], result: Result) -> None:
        pickler = _AnswerPickler()
        data = pickler.dumps(result.answer)
        digest = _digest(data)
        with self._lock:
            if not self._is_closed:
                self._draft.write(data)
                facts = shown, pickler.opaque_type, result.cpu_ms or 0.0, result.reply_digest
                self._entries[key] = digest, self._size, len(data), *facts
                self._size += len(data)
                self._files_read.update(result.files_read)

    def save_if_due(self) -> None:
        with self._lock:
            if self._entries and time.monotonic() > self._due:
                self._save()
                self._begin()

    def close(self) -> None:
        with self._lock, self._draft:
            self._is_closed = True
            if self._entries:
                self._save()

    def _begin(self) -> None:
        self._draft = self._path.open("wb")
        self._entries: dict[str, tuple[Any, ...]] = {}
        self._files_read: set[FilesRead] = set()
        self._size, self._due = 0, time.monotonic() + _PACK_SECONDS

    def _save(self) -> None:
        entries, self._entries = self._entries, {}
        files_read = [(read.paths, read.fingerprint) for read in self._files_read]
        index = pickle.dumps((files_read, entries))
        with self._draft:
            self._draft.write(index + _LENGTH.pack(len(index)))
        self._path.replace(self._folder / f"{_digest(index)}.pack")


class _AnswerPickler(pickle.Pickler):
    opaque_type = ""

    def __init__(self) -> None:
        self._buffer = io.BytesIO()
        super().__init__(self._buffer, pickle.HIGHEST_PROTOCOL)
        self.fast = True  # Equal answers then give equal bytes, however their parts are shared.

    def dumps(self, answer: Value) -> bytes:
        self.dump(answer)
        return self._buffer.getvalue()

    def reducer_override(self, part: object) -> Any:
        if isinstance(part, Opaque):
            self.opaque_type = part.type_name
        return NotImplemented


def stored_size(case: Case) -> int:
    return case.expected.size if type(case.expected) is StoredAnswer else 0


def with_answer_loaded(case: Case) -> Case:
    """Return a case with the value of its expected answer, if that is a `StoredAnswer`."""
    if type(stored := case.expected) is not StoredAnswer:
        return case
    return quick_replace(case, expected=pickle.loads(stored.data or _read(stored)))


def with_answer_carried(case: Case) -> Case:
    """Embed a stored answer's bytes in its case, so that another machine can load it."""
    if type(stored := case.expected) is not StoredAnswer:
        return case
    return quick_replace(case, expected=quick_replace(stored, data=_read(stored)))


def _read(stored: StoredAnswer) -> bytes:
    """Return an answer's bytes. If they are damaged, delete the pack and raise JudgeError."""
    with suppress(FileNotFoundError), open(stored.pack, "rb") as pack:
        pack.seek(stored.offset)
        if _digest(data := pack.read(stored.size)) == stored.digest:
            return data
        os.unlink(stored.pack)
    raise JudgeError("the cache has lost the reference's answer; another run computes it")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]
