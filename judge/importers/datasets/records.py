"""Read a data set's records: JSON objects, the rows of a Parquet file, or APPS's folders."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from judge.files.reading import read_file
from judge.files.text import decode, decode_leniently
from judge.importers.reading import name_of, read_unpacked
from judge.model.diagnostic import Diagnostic, InputError, Location, did_you_mean, quoted
from judge.model.limits import MB
from judge.model.text import natural_key

_MAX_BYTES = 1024 * MB
_LARGEST_AT_ONCE = 64 * MB
"""The size beyond which a plain JSON Lines file is read a line at a time."""
_APPS_FILES = {
    "input_output": "input_output.json",
    "question": "question.txt",
    "solutions": "solutions.json",
    "starter_code": "starter_code.py",
}
_PARQUET_ROWS = 16
_FORMAT_HELP = "The file must hold JSON objects: one to a line, or in one array."
_NOT_SPACE = re.compile(r"\S")
_NEXT_IN_ARRAY = re.compile(r"[^\s,]")
_OBJECT_ON_A_NEW_LINE = re.compile(r"\n\{")


@dataclass(frozen=True, slots=True)
class Record:
    """One JSON object from a file. Its getters raise InputError for a missing or bad field."""

    fields: Mapping[str, Any]
    location: Location
    index: int = 0
    """The record's place among those of all the files that were given, from 0."""

    def get(self, *keys: str) -> tuple[str, Any]:
        """Return the first of `keys` that the record has, with its value."""
        for key in keys:
            if key in self.fields:
                return key, self.fields[key]
        has = ", ".join(map(quoted, list(self.fields)[:10])) or "no keys"
        raise InputError(
            f"the record has no {' or '.join(map(quoted, keys))}",
            self.location,
            did_you_mean(keys[0], self.fields) or f"It has {has}. Is it of another data set?",
        )

    def text(self, *keys: str) -> str:
        key, value = self.get(*keys)
        if not isinstance(value, str):
            raise InputError(f"{quoted(key)} must be a string", self.location)
        return value

    def identifier(self, key: str) -> str:
        if not (name := self.text(key)).isidentifier():
            raise InputError(f"{quoted(key)} must be the name of a function", self.location)
        return name

    def texts(self, key: str) -> list[str]:
        _, values = self.get(key)
        if not isinstance(values, list) or not all(isinstance(item, str) for item in values):
            raise InputError(f"{quoted(key)} must be a list of strings", self.location)
        return values


def records_of(paths: Iterable[Path]) -> Iterator[tuple[Path, Record | Diagnostic]]:
    """Yield each file with each of its records, which are numbered through all the files."""
    items = ((path, item) for path in paths for item in read_records(path))
    for index, (path, item) in enumerate(items):
        yield path, replace(item, index=index) if isinstance(item, Record) else item


def read_records(path: Path) -> Iterator[Record | Diagnostic]:
    """Yield each record of a file or a folder, and a diagnostic for each part that is not one."""
    name = name_of(path)
    try:
        if path.is_dir() and (folders := _problem_folders(path)):
            yield from map(_folder_record, folders)
        elif path.suffix.lower() == ".parquet":
            yield from _parquet_records(path)
        elif path.suffix == ".jsonl" and path.is_file() and path.stat().st_size > _LARGEST_AT_ONCE:
            with path.open("rb") as file:
                for number, line in enumerate(file, 1):
                    yield from _json_records(decode(line), name, number)
        else:
            yield from _json_records(_read_text(path), name)
    except InputError as error:
        yield error.at(name).diagnostic
    except OSError as error:
        yield Diagnostic(f"it cannot be read: {error.strerror or error}", Location(name))


def _problem_folders(top: Path) -> list[Path]:
    """Return the folders of APPS's problems: `top` itself if it is one, or else those in it."""
    inside = sorted(top.iterdir(), key=lambda path: natural_key(path.name))
    names = _APPS_FILES.values()
    return [path for path in (top, *inside) if any((path / name).is_file() for name in names)]


def _folder_record(folder: Path) -> Record:
    fields = dict.fromkeys(_APPS_FILES, "")
    fields["problem_id"] = os.path.basename(os.path.abspath(folder))
    for key, name in _APPS_FILES.items():
        if (folder / name).is_file():
            fields[key] = decode_leniently(read_file(folder / name, _MAX_BYTES))
    return Record(fields, Location(str(folder)))


def _parquet_records(path: Path) -> Iterator[Record]:
    """Yield a Parquet file's rows. A row's number, from 1, stands in for its line."""
    if not find_spec("pyarrow"):
        help = "Install the judge with its extra: pip install '.[parquet]' in its folder."
        raise InputError("Parquet needs pyarrow, which is not installed", help=help)
    import pyarrow.parquet

    try:
        with pyarrow.parquet.ParquetFile(path) as file:
            if not file.metadata.num_rows:
                raise InputError("the file holds no records")
            rows = (row for batch in file.iter_batches(_PARQUET_ROWS) for row in batch.to_pylist())
            for number, row in enumerate(rows, 1):
                yield Record(row, Location(str(path), number))
    except pyarrow.ArrowException as error:
        raise InputError(f"it is not a sound Parquet file: {error}") from None


def _json_records(text: str, name: str, line: int = 1) -> Iterator[Record | Diagnostic]:
    """Yield the objects of a text that starts on `line` of the file called `name`."""
    counted = 0
    for start, value in _values(text):
        line, counted = line + text.count("\n", counted, start), start
        if isinstance(value, dict):
            yield Record(value, Location(name, line))
        else:
            reason = value.message if isinstance(value, InputError) else "this is not a JSON object"
            yield Diagnostic(reason, Location(name, line), _FORMAT_HELP)


def _read_text(path: Path) -> str:
    try:
        text = decode(read_unpacked(path, _MAX_BYTES))
    except MemoryError:
        help = "Split it, or give the judge more memory."
        raise InputError("there is not enough memory to read the file", help=help) from None
    if re.fullmatch(r"\s*(\[\s*\]\s*)?", text):
        raise InputError("the file holds no records", help=_FORMAT_HELP)
    # A carriage return inside a JSON string is an escape, so these are all line ends.
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _values(text: str) -> Iterator[tuple[int, Any]]:
    """Yield each JSON value or syntax error with its offset; stop at an error in an array."""
    decoder = json.JSONDecoder(object_pairs_hook=_object)
    in_array, position = False, 0
    while match := (_NEXT_IN_ARRAY if in_array else _NOT_SPACE).search(text, position):
        start = match.start()
        if match[0] == ("]" if in_array else "["):
            in_array, position = not in_array, start + 1
            continue
        try:
            value, position = decoder.raw_decode(text, start)
            yield start, value
        except (ValueError, RecursionError) as error:
            yield (getattr(error, "pos", start) if in_array else start), _syntax_error(error)
            if in_array or not (match := _OBJECT_ON_A_NEW_LINE.search(text, start)):
                return
            position = match.start()
    if in_array:
        message = "the array is not closed, so the file may be cut short"
        yield len(text.rstrip()), InputError(message)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {quoted(key)} is given twice")
    return fields


def _syntax_error(error: Exception) -> InputError:
    if isinstance(error, RecursionError):
        return InputError("the record is nested too deeply")
    if isinstance(error, json.JSONDecodeError):
        reason = error.msg.removesuffix(" at").removesuffix(" starting")
        return InputError(f"this is not valid JSON: {reason[0].lower()}{reason[1:]}")
    return InputError(str(error))
