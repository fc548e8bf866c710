"""A problem's `.in` and `.ans` files, and the record of which of them the judge wrote."""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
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
    """What `judge generate` did for one case. The fields of a step that it skipped are empty.

    `input` and `answer` are checksums of the files that it wrote. `generated`, `validated` and
    `answered` are fingerprints of all that went into each step. If a generator run writes several
    inputs, `part` is the name of this one and `parts` is their number.
    """

    input: str = ""
    answer: str = ""
    generated: str = ""
    validated: str = ""
    answered: str = ""
    part: str = ""
    parts: int = 1


def checksum(text: Path) -> str:
    """Hash a file with normalised line ends, so that git's conversion does not count as an edit."""
    if isinstance(data := case_data(text), bytes):
        return hashlib.sha256(data).hexdigest()[:24]
    with data.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:24]


class PairFolder:
    """A problem's `.in` and `.ans` files. Their names are relative to `testcases/<id>/`."""

    def __init__(self, layout: Layout, problem_id: str) -> None:
        self._name = f"testcases/{problem_id}"
        self._path = Path(layout.tree.root, self._name)
        self._tree, self._top = layout.tree, layout.find(problem_id).testcases
        self.records = self._read_records()
        """What the judge did for each case that it generated or answered, by case id."""
        self.checksum = cache(lambda name: checksum(self.path(name)))

    @cached_property
    def files(self) -> set[str]:
        if not (top := self._top):
            return set()
        names = (entry.below(top) for entry in self._tree.walk(top) if not entry.error)
        return {name for name in names if name.endswith(PAIR_SUFFIXES) and "/" in name}

    @property
    def generated_paths(self) -> list[str]:
        """The paths of the `.in` files that the judge wrote, relative to the workspace."""
        return [f"{self._name}/{name}.in" for name, record in self.records.items() if record.input]

    def path(self, name: str) -> Path:
        return self._path / name

    def location(self, name: str) -> Location:
        return Location(f"{self._name}/{name}")

    def is_generated(self, name: str) -> bool:
        """Whether a file exists and is unchanged since the judge wrote it."""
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
        """Atomically write files, then remove others. Raise InputError if a person edited one."""
        self.checksum.cache_clear()
        if edited := next(filter(self.is_handwritten, sorted({*written, *removed})), None):
            message = "the file changed while the cases were generated, so nothing was written"
            raise InputError(message, self.location(edited), "run the command again")
        files: dict[Path, Path | bytes] = {self.path(name): written[name] for name in written}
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
    defaults = asdict(PairRecord())
    known = {key: keys.get(key, default) for key, default in defaults.items()}
    if any(type(known[key]) is not type(default) for key, default in defaults.items()):
        raise ValueError("a key has the wrong type")
    return PairRecord(**known)  # type: ignore[arg-type]


def _records_text(records: Mapping[str, PairRecord]) -> str:
    """Write the records as JSON with one line per case, so that git can merge the file."""
    blank = asdict(PairRecord())
    lines = (
        f"{json.dumps(case_id)}: "
        + json.dumps({key: value for key, value in asdict(record).items() if value != blank[key]})
        for case_id, record in sorted(records.items())
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"
