"""Import LiveCodeBench, APPS, TACO or CodeContests, whose records hold inputs and outputs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from judge.importers.bundle import Bundle, ImportRequest
from judge.importers.contests.problem import UnfitRecordError, read_contest
from judge.importers.contests.rules import RULES
from judge.importers.contests.tests import TEST_KEYS, nested
from judge.importers.datasets.importing import read_data_set
from judge.importers.datasets.records import Record
from judge.importers.datasets.sample_files import CODE_KEYS
from judge.importers.datasets.task import DataSet, Key, Task, UnconvertibleError
from judge.model.diagnostic import Diagnostic, InputError, quoted
from judge.model.kinds import Function

_ID_KEYS = {
    "LiveCodeBench": ("question_id", "task_id", "id"),
    "APPS": ("problem_id", "task_id", "id"),
    "CodeContests": ("name", "task_id", "id"),
}
"""The keys that may hold a task's id, the likeliest first."""
_KEY_BYTES = 80
"""The most of a task's id that goes into the names of its files."""


def read(request: ImportRequest) -> Iterator[Bundle | Diagnostic]:
    name = RULES[request.format].name
    data_set = _ContestSet(name, _note_task, has_languages=True, convert=partial(_convert, name))
    return read_data_set(data_set, request)


@dataclass(frozen=True, slots=True)
class _ContestSet(DataSet):
    def own_id(self, record: Record) -> str:
        """Return a task's id. TACO's tasks have none, and go by their place in the files."""
        # A framework's copy has numbers of its own, and the data set's id among its labels.
        for fields in (nested(record, "labels"), record.fields):
            for key in _ID_KEYS[self.name]:
                if fields.get(key) is not None:
                    return str(fields[key]).strip()
        if self.name == "APPS" and _has_tests(record):
            return str(record.index)
        key, _ = record.get(*_ID_KEYS[self.name])
        raise InputError(f"{quoted(key)} is null, and must be the task's id", record.location)

    def key_of(self, record: Record) -> Key:
        own = self.own_id(record)
        # LiveCodeBench's `1873_A` may be given as `codeforces/1873_A`, and APPS's 12 as `0012`.
        name = own if self.name == "CodeContests" else own.rpartition("/")[2]
        name = re.sub(r"^0*([0-9]+?)(?:\.0)?$", r"\1", name)
        words = "_".join(re.findall(r"[^\W_]+", name.lower()))
        if not (key := words.encode()[:_KEY_BYTES].decode(errors="ignore")):
            raise InputError(f"{quoted(own)} names no task of {self.name}", record.location)
        return key

    def problem_id(self, key: Key) -> str:
        return f"{self.name.lower()}_{key}"

    def is_sample(self, record: Record) -> bool:
        return not _has_tests(record) and any(key in record.fields for key in CODE_KEYS)


def _has_tests(record: Record) -> bool:
    return any(key in record.fields for key in TEST_KEYS)


def _note_task(record: Record) -> Task:
    """Check that a record has tests. Those may be large, so they are read only at their turn."""
    record.get(*TEST_KEYS)
    return Task("", "", "", "")


def _convert(name: str, record: Record) -> Task:
    try:
        problem, cases = read_contest(record, name)
    except UnfitRecordError as error:
        raise UnconvertibleError(error.message) from None
    statement = _text(record, "question_content", "question", "description", "content")
    if starter := _text(record, "starter_code").strip():
        statement = f"{statement.rstrip()}\n\n```python\n{starter}\n```\n"
    title, source = _text(record, "question_title", "name"), _text(record, "url") or name
    problem = replace(problem, title=title, source=source, statement=statement)
    function = problem.kind.name if isinstance(problem.kind, Function) else ""
    return Task(statement, function, "", "", converted=(problem, cases))


def _text(record: Record, *keys: str) -> str:
    """Return the first text under one of `keys`, without the lone surrogates that YAML refuses."""
    texts = (record.fields.get(key) for key in keys)
    found = next((text for text in texts if type(text) is str and text), "")
    return found.replace("\r\n", "\n").encode(errors="replace").decode()
