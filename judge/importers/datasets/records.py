"""Read the JSON objects of a file: one to a line or in an array, gzipped or not."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judge.files.text import decode
from judge.importers.reading import name_of, read_unpacked
from judge.model.diagnostic import Diagnostic, InputError, Location, did_you_mean, quoted
from judge.model.limits import MB

_MAX_BYTES = 1024 * MB
_FORMAT_HELP = "The file must hold JSON objects: one to a line, or in one array."
_NOT_SPACE = re.compile(r"\S")
_NEXT_IN_ARRAY = re.compile(r"[^\s,]")
_OBJECT_ON_A_NEW_LINE = re.compile(r"\n\{")


@dataclass(frozen=True, slots=True)
class Record:
    """One JSON object from a file. Its getters raise InputError for a missing or bad field."""

    fields: Mapping[str, Any]
    location: Location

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


def read_records(path: Path) -> Iterator[Record | Diagnostic]:
    """Yield each JSON object of a file, and a diagnostic for each part that is not one."""
    name = name_of(path)
    try:
        text = _read_text(path)
    except InputError as error:
        yield error.at(name).diagnostic
        return
    line, counted = 1, 0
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
