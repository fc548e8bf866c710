"""Read samples: the solutions that a model generated for a data set's tasks."""

import ast
import os
import re
import typing
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.importers.datasets.chat import NoAnswerError, program_in
from judge.importers.datasets.records import Record, read_records
from judge.importers.datasets.task import DataSet, Key, Task, names_in, try_parse
from judge.languages.naming import snake_case
from judge.model.diagnostic import MAX_ERRORS, Diagnostic, InputError, Location
from judge.model.text import count
from judge.workspace.discovery.tree import is_ignored

_TYPING_NAMES = frozenset(typing.__all__)
_EXTRACTED_HELP = "They are not valid Python as they stand. To judge them so, pass --raw."
_UNANSWERED_HELP = "Such a sample gets CE. The model may have run out of tokens."
_LENIENCY_HELP = "Such a sample may get another result in the data set's own harness."


@dataclass(frozen=True, slots=True)
class Sample:
    text: str
    is_whole: bool
    """Whether the text is a whole program, rather than a completion of the task's prompt."""
    origin: Location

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
    notes: tuple[Diagnostic, ...] = ()


def read_samples(paths: Sequence[Path], data_set: DataSet) -> list[Samples]:
    """Read each file of samples. Files of the same name are told apart by their folders."""
    files = {os.path.abspath(path): path for path in paths}
    stems = Counter(map(_stem, files.values()))
    by_folder: dict[str, Samples] = {}
    for absolute, path in files.items():
        above = f"{Path(absolute).parent.name}_" if stems[_stem(path)] > 1 else ""
        folder = _folder_name(above + _stem(path))
        if earlier := by_folder.get(folder):
            message = f"its samples would go in samples/{folder}/, with those of {earlier.origin}"
            raise InputError(message, Location(str(path)), "Rename one of the files.")
        by_folder[folder] = _read_file(path, folder, data_set)
    return list(by_folder.values())


def _read_file(path: Path, folder: str, data_set: DataSet) -> Samples:
    by_task: dict[Key, list[Sample]] = defaultdict(list)
    errors = []
    for record in read_records(path):
        try:
            if isinstance(record, Diagnostic):
                errors.append(record)
            else:
                by_task[data_set.key_of(record)].append(_sample(record))
        except InputError as error:
            errors.append(error.diagnostic)
        if len(errors) == MAX_ERRORS:
            break
    return Samples(Location(str(path)), folder, dict(by_task), tuple(errors))


def with_code_extracted(samples: Samples, tasks: Mapping[Key, Task]) -> Samples:
    """Replace each chat answer with the program in it, and note how many there were."""
    by_task = {key: list(listed) for key, listed in samples.by_task.items()}
    extracted = unanswered = 0
    for key in by_task.keys() & tasks.keys():
        for place, sample in enumerate(by_task[key]):
            prompt = "" if sample.is_whole else tasks[key].prompt
            try:
                code = program_in(sample.text, tasks[key].function, prompt)
            except NoAnswerError:
                unanswered += 1
                continue
            if code is not None:
                by_task[key][place] = Sample(code, True, sample.origin)
                extracted += 1
    total = count(sum(map(len, by_task.values())), "sample")
    notes = []
    if extracted:
        message = f"the code of {extracted:,} of {total} was extracted from a chat answer"
        notes.append(Diagnostic(message, samples.origin, _EXTRACTED_HELP))
    if unanswered:
        message = f"no answer follows the thinking in {unanswered:,} of {total}"
        notes.append(Diagnostic(message, samples.origin, _UNANSWERED_HELP))
    return replace(samples, by_task=by_task, notes=tuple(notes))


def _sample(record: Record) -> Sample:
    # As in EvalPlus, whose files may have both keys, a whole solution comes before a completion.
    is_whole = record.fields.get("solution") is not None
    text = record.text("solution") if is_whole else record.text("completion", "solution")
    return Sample(text, is_whole, record.location)


def _stem(path: Path) -> str:
    return _folder_name(re.sub(r"(\.(jsonl?|ndjson|gz))+$", "", path.name, flags=re.IGNORECASE))


def _folder_name(name: str) -> str:
    # Other characters could make the workspace ignore the folder as a backup or a cache.
    name = re.sub(r"[^\w.-]+", "_", name).strip("._-") or "model"
    return name.replace(".", "_") if is_ignored(name) else name


def leniencies(sample: Sample, task: Task) -> Iterator[Diagnostic]:
    """Warn where this judge may run a sample differently from the data set's own harness."""
    if not task.converted and (module := try_parse(sample.code(task))):
        for reason in _differences(module, task):
            yield Diagnostic(reason, sample.origin, _LENIENCY_HELP)


def _differences(module: ast.Module, task: Task) -> Iterator[str]:
    function, (read, bound) = task.function, names_in(module)
    for node in ast.walk(module):
        match node:
            case ast.ImportFrom("typing" | "collections", [ast.alias("*")]):
                bound |= _TYPING_NAMES
    if not task.plus and (missing := sorted(read & _TYPING_NAMES - bound)):
        yield f"the sample does not import {', '.join(missing)}, which the judge predefines"
    spellings = {function, snake_case(function)}
    for statement in module.body:
        match statement:
            case ast.ClassDef("Solution", body=body) if spellings & _functions(body):
                yield f"the judge calls {function} on the sample's class Solution"
    if function not in bound and spellings & _functions(module.body):
        yield f"the judge calls the sample's {snake_case(function)} in place of {function}"


def _functions(body: list[ast.stmt]) -> set[str]:
    return {statement.name for statement in body if isinstance(statement, ast.FunctionDef)}
