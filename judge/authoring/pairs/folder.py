"""A problem's `.in` and `.ans` files, and the record of which of them the judge wrote."""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from functools import cache, cached_property
from pathlib import Path

from judge.files.reading import case_data, read_yaml_text
from judge.files.writing import write_whole
from judge.model.diagnostic import InputError, Location
from judge.workspace.discovery.layout import Layout
from judge.workspace.discovery.tree import PAIR_SUFFIXES

_RECORD_FILE = ".generated.json"


@dataclass(frozen=True, slots=True)
class PairRecord:
    """What the judge did for one case. A step that it did not take is empty."""

    input: str = ""
    answer: str = ""
    """The checksums of the files that it wrote."""
    generated: str = ""
    validated: str = ""
    answered: str = ""
    """The fingerprints of all that went into each step."""
    part: str = ""
    parts: int = 1
    """Where a run of a generator writes several inputs: the name of this one, and how many."""


def checksum(text: Path) -> str:
    """Hash a text as programs read it, so that git's change of its line ends is no edit."""
    if isinstance(data := case_data(text), bytes):
        return hashlib.sha256(data).hexdigest()[:24]
    with data.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:24]


class PairFolder:
    """Files go by their paths below `testcases/<id>/`, such as `small/01-gen.in`."""

    def __init__(self, layout: Layout, problem_id: str) -> None:
        self._name = f"testcases/{problem_id}"
        self._path = Path(layout.tree.root, self._name)
        self._tree, self._top = layout.tree, layout.find(problem_id).testcases
        self.records = self._read_records()
        """By the case's id."""
        self.checksum = cache(lambda name: checksum(self.path(name)))

    @cached_property
    def files(self) -> set[str]:
        if not (top := self._top):
            return set()
        found = (it.below(top) for it in self._tree.walk(top) if not it.error)
        return {name for name in found if name.endswith(PAIR_SUFFIXES) and "/" in name}

    @property
    def generated_paths(self) -> list[str]:
        """The inputs on record, below the workspace."""
        return [f"{self._name}/{name}.in" for name, it in self.records.items() if it.input]

    def path(self, name: str) -> Path:
        return self._path / name

    def location(self, name: str) -> Location:
        return Location(f"{self._name}/{name}")

    def is_generated(self, name: str) -> bool:
        """Whether a file is there, just as the judge wrote it."""
        case_id, suffix = os.path.splitext(name)
        record = self.records.get(case_id, PairRecord())
        written = {".in": record.input, ".ans": record.answer}.get(suffix)
        if not written or name not in self.files or self.path(name).is_symlink():
            return False
        return self.checksum(name) == written

    def is_handwritten(self, name: str) -> bool:
        return os.path.lexists(self.path(name)) and not self.is_generated(name)

    def handwritten_answer(self, case_id: str) -> str | None:
        return next(filter(self.is_handwritten, (f"{case_id}.ans", f"{case_id}.out")), None)

    def update(
        self, written: Mapping[str, Path], removed: set[str], records: Mapping[str, PairRecord]
    ) -> None:
        """Copy files in, all or none, then remove others. Raise InputError if one is a person's."""
        self.checksum.cache_clear()
        if edited := next(filter(self.is_handwritten, sorted({*written, *removed})), None):
            message = "the file changed while the cases were generated, so nothing was written"
            raise InputError(message, self.location(edited), "run the command again")
        files: dict[Path, Path | bytes] = {self.path(it): new for it, new in written.items()}
        if records != self.records:
            files[self.path(_RECORD_FILE)] = _records_text(records).encode()
        try:
            write_whole(files)
            for name in removed:
                self.path(name).unlink(missing_ok=True)
                with suppress(OSError):
                    self.path(name).parent.rmdir()
        except OSError as error:
            raise InputError(f"cannot be written: {error.strerror}", Location(self._name)) from None

    def _read_records(self) -> dict[str, PairRecord]:
        if not os.path.lexists(path := self.path(_RECORD_FILE)):
            return {}
        where = self.location(_RECORD_FILE).path
        try:
            stored = json.loads(read_yaml_text(str(path)))
            return {case_id: _record(keys) for case_id, keys in stored.items()}
        except InputError as error:
            raise error.at(where) from None
        except (ValueError, AttributeError, RecursionError) as error:
            raise InputError(
                "the record of the generated files is damaged",
                Location(where, getattr(error, "lineno", None)),
                "restore it, or delete it: a file that comes out the same is then recorded anew",
            ) from None


def _record(keys: dict[str, object]) -> PairRecord:
    known = {it.name: keys.get(it.name, it.default) for it in fields(PairRecord)}
    if any(type(known[it.name]) is not type(it.default) for it in fields(PairRecord)):
        raise ValueError("a key has the wrong type")
    return PairRecord(**known)  # type: ignore[arg-type]


def _records_text(records: Mapping[str, PairRecord]) -> str:
    """Write a line for each case, which git can merge."""
    blank = asdict(PairRecord())
    lines = (
        f"{json.dumps(case_id)}: "
        + json.dumps({key: it for key, it in asdict(record).items() if it != blank[key]})
        for case_id, record in sorted(records.items())
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"
