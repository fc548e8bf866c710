"""Read files of samples: the solutions that a model generated for a data set's tasks."""

import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judge.importers.datasets.records import Record, read_records
from judge.importers.datasets.task import DataSet, Key, Task
from judge.languages.catalogue import NAMES
from judge.languages.names import usual_name
from judge.model.diagnostic import MAX_ERRORS, Diagnostic, InputError, Location, quoted
from judge.workspace.discovery.tree import is_ignored

# As in EvalPlus, whose files may have both keys, a whole solution comes before a completion.
CODE_KEYS = (
    *("solution", "completion", "generation", "code_list", "source_codes", "code", "output"),
    *("output_list", "solutions"),
)
"""The keys under which a record may hold one sample or a list of them. The first one counts."""
_COMPLETIONS = ("completion", "generation")
_NUMBERED_LANGUAGES = {0: None, 1: "python", 2: "cpp", 3: "python", 4: "java"}
"""CodeContests' numbers for the languages of its solutions."""


@dataclass(frozen=True, slots=True)
class Sample:
    text: str
    is_whole: bool
    """Whether the text is a whole program, rather than a completion of the task's prompt."""
    origin: Location
    language: str | None = None
    """The sample's language, if its record or its fence names one. The default is Python."""

    def code(self, task: Task) -> str:
        return self.text if self.is_whole else task.prompt + self.text


@dataclass(frozen=True, slots=True)
class Samples:
    """The samples read from one file."""

    origin: Location
    folder: str
    """The folder below `samples/` for this file's samples. Each file gets a different one."""
    by_task: Mapping[Key, Sequence[Sample]]
    errors: tuple[Diagnostic, ...] = ()


def read_samples(
    paths: Sequence[Path], data_set: DataSet, first_indexes: Mapping[Path, int] | None = None
) -> list[Samples]:
    """Read each file of samples. Files of the same name are told apart by their folders.

    `first_indexes` gives the index of the first record of each of the data set's own files, by its
    resolved path. If such a file is given as samples too, its records keep their indexes.
    """
    files = {os.path.abspath(path): path for path in paths}
    stems = Counter(map(_stem, files.values()))
    by_folder: dict[str, Samples] = {}
    for absolute, path in files.items():
        above = f"{Path(absolute).parent.name}_" if stems[_stem(path)] > 1 else ""
        folder = _folder_name(above + _stem(path))
        if earlier := by_folder.get(folder):
            message = f"its samples would go in samples/{folder}/, with those of {earlier.origin}"
            raise InputError(message, Location(str(path)), "Rename one of the files.")
        first_index = (first_indexes or {}).get(Path(os.path.realpath(path)), 0)
        by_folder[folder] = _read_file(path, folder, data_set, first_index)
    return list(by_folder.values())


def _read_file(path: Path, folder: str, data_set: DataSet, first_index: int) -> Samples:
    by_task: dict[Key, list[Sample]] = defaultdict(list)
    errors = []
    for index, item in enumerate(read_records(path), first_index):
        try:
            if isinstance(item, Diagnostic):
                errors.append(item)
            else:
                for record in _by_task(item, index):
                    by_task[data_set.key_of(record)] += _samples(record, data_set.has_languages)
        except InputError as error:
            errors.append(error.diagnostic)
        if len(errors) >= MAX_ERRORS:
            break
    sampled = {key: samples for key, samples in by_task.items() if samples}
    return Samples(Location(str(path)), folder, sampled, tuple(errors))


def _by_task(record: Record, index: int) -> Iterator[Record]:
    """Yield a record for each task. APPS has one object for all, with each task's number as key."""
    if not (record.fields and all(map(str.isdecimal, record.fields))):
        yield Record(record.fields, record.location, index)
        return
    for number, samples in record.fields.items():
        fields = samples if type(samples) is dict else {"code": samples}
        yield Record({**fields, "task_id": number}, record.location)


def _samples(record: Record, has_languages: bool) -> Iterator[Sample]:
    present = [key for key in CODE_KEYS if record.fields.get(key) is not None]
    # If the record has no code, the error names the two usual keys.
    key, held = record.get(*present or ("completion", "solution"))
    stated_language = record.fields.get("language") if has_languages else None
    for text, language in _texts(key, held, stated_language):
        if type(text) is not str:
            raise InputError(f"{quoted(key)} must be a string or a list of them", record.location)
        yield Sample(text, key not in _COMPLETIONS, record.location, _language(language, record))


def _texts(key: str, held: Any, language: Any) -> list[tuple[Any, Any]]:
    """Return each text that a key holds, with what the record says of its language."""
    if key == "solutions":  # A data set's own, which are JSON text, or a table with two columns.
        with suppress(TypeError, ValueError, RecursionError):
            held = json.loads(held or "[]")
        with suppress(TypeError, KeyError, ValueError):
            return list(zip(held["solution"], held["language"], strict=True))
    return [(text, language) for text in (held if type(held) is list else [held])]


def _language(stated: Any, record: Record) -> str | None:
    if type(stated) is int and stated in _NUMBERED_LANGUAGES:
        return _NUMBERED_LANGUAGES[stated]
    if not stated:
        return None
    if (name := usual_name(str(stated))) not in NAMES:
        help = f"The languages are {', '.join(NAMES)}."
        raise InputError(f"there is no language {quoted(str(stated))}", record.location, help)
    return name


def _stem(path: Path) -> str:
    return _folder_name(
        re.sub(r"(\.(jsonl?|ndjson|gz|parquet))+$", "", path.name, flags=re.IGNORECASE)
    )


def _folder_name(name: str) -> str:
    # Other characters could make the workspace ignore the folder as a backup or a cache.
    name = re.sub(r"[^\w.-]+", "_", name).strip("._-") or "model"
    return name.replace(".", "_") if is_ignored(name) else name
