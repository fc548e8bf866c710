"""The journal, `run.jsonl`: writing it as a run goes, and reading it back.

Each line is a JSON object whose `record` says what it is: the `header`, a `problem`, a `result`
or the `end`. Its other keys are the fields of the model's class, less those at their default.
Readers ignore keys and records that they do not know, so adding one needs no new format.
"""

import json
import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, Self, get_args, get_origin, get_type_hints

from judge.model.diagnostic import InputError, Location
from judge.model.record import Header, Journal, ProblemRecord
from judge.model.result import Result

FORMAT = 1
JOURNAL_NAME = "run.jsonl"


class JournalWriter:
    """Writes a run's journal. An earlier one stays whole until this one can replace it."""

    def __init__(
        self,
        path: Path,
        header: Header,
        problems: Iterable[ProblemRecord],
        errors: Iterable[str],
        reused: Iterable[Result] = (),
    ) -> None:
        self._path = path
        self._header = header
        self._problems = tuple(problems)
        self._errors = tuple(errors)
        self._results = list(reused)

    def __enter__(self) -> Self:
        header = {"format": FORMAT, **_stated(self._header), "errors": self._errors}
        draft = draft_of(self._path)
        with writing(self._path), ExitStack() as undo:
            draft.unlink(missing_ok=True)
            self._file = undo.enter_context(open(draft, "xb", buffering=0))
            undo.callback(draft.unlink, missing_ok=True)
            self._write("header", [header])
            self._write("problem", map(_stated, self._problems))
            self._write("result", map(_stated, self._results))
            os.replace(draft, self._path)
            undo.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with writing(self._path):
            self._file.close()

    def append(self, results: Sequence[Result]) -> None:
        self._write("result", map(_stated, results))
        self._results += results

    def finish(self, complete: bool) -> Journal:
        """Write the last line, and return what `read_journal` would."""
        self._write("end", [{"complete": complete}])
        results = _in_order(self._results, self._problems)
        return Journal(self._header, self._problems, results, complete, self._errors)

    def _write(self, record: str, entries: Iterable[dict[str, Any]]) -> None:
        data = "".join([_json({"record": record, **entry}) + "\n" for entry in entries]).encode()
        with writing(self._path):
            end = self._file.tell()
            try:
                while data:
                    data = data[self._file.write(data) :]
            except OSError:
                # Half a line would spoil the next one, if the disk found room for that.
                with suppress(OSError):
                    self._file.truncate(self._file.seek(end))
                raise


def draft_of(path: Path) -> Path:
    """Where an output file is written, to be renamed once it is whole."""
    return path.with_name(f".{path.name}.judge-draft")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write in the output folder into a message."""
    try:
        yield
    except OSError as error:
        raise InputError(
            f"cannot be written: {error.strerror or error}",
            Location(str(path)),
            "check the folder's permissions and the disk's free space, or choose another --out",
        ) from error


def read_journal(path: Path) -> Journal:
    """Read a journal, even one whose run was killed in the middle of a line."""
    reader = _Reader()
    number = 0
    try:
        with open(path, "rb") as file:
            for number, line in enumerate(file, 1):  # noqa: B007 (the messages name the line)
                reader.take(line)
    except OSError as error:
        raise InputError(
            f"cannot be read: {error.strerror}", Location(str(path)), "`judge run` writes this file"
        ) from error
    except _NewerFormat as error:
        raise InputError(str(error), Location(str(path), 1), "upgrade the judge") from None
    except (ValueError, RecursionError) as error:
        raise _damaged(Location(str(path), number), error) from None
    if reader.header is None:
        raise _damaged(Location(str(path), 1), "it has no header")
    problems = tuple(reader.problems)
    results = _in_order(reader.results, problems)
    return Journal(reader.header, problems, results, reader.complete, reader.errors)


class _NewerFormat(Exception):
    pass


class _Reader:
    """Gathers a journal's lines. A line that makes no sense raises ValueError."""

    def __init__(self) -> None:
        self.header: Header | None = None
        self.errors: tuple[str, ...] = ()
        self.problems: list[ProblemRecord] = []
        self.results: list[Result] = []
        self.complete = False
        self._names: dict[str, tuple[set[str], set[str]]] = {}

    def take(self, line: bytes) -> None:
        try:
            entry = json.loads(line)
        except ValueError:
            if line.isspace() or not line.endswith(b"\n"):
                return
            raise ValueError("the line is not JSON") from None
        record = _decoder(dict)(entry).get("record")
        if (record == "header") != (self.header is None):
            raise ValueError("a journal has one header, on its first line")
        if record == "result":
            self._take_result(_decoder(Result)(entry))
        elif record == "problem":
            self._take_problem(_decoder(ProblemRecord)(entry))
        elif record == "end":
            self.complete = entry.get("complete") is True
        elif record == "header":
            if (found := _decoder(int)(entry.get("format"))) > FORMAT:
                raise _NewerFormat(
                    f"the journal has format {found}, and this judge reads formats up to {FORMAT}"
                )
            self.header = _decoder(Header)(entry)
            self.errors = _decoder(tuple[str, ...])(entry.get("errors", []))

    def _take_problem(self, problem: ProblemRecord) -> None:
        if problem.limits.time <= 0:
            raise ValueError("a time limit must be above 0")
        self.problems.append(problem)
        self._names[problem.id] = (
            {solution.name for solution in problem.solutions},
            {case.id for case in problem.cases},
        )

    def _take_result(self, result: Result) -> None:
        solutions, cases = self._names.get(result.problem, ((), ()))
        if result.solution not in solutions or result.case not in cases:
            raise ValueError("the result is for a solution or a case that the run does not have")
        self.results.append(result)


def _damaged(location: Location, cause: object) -> InputError:
    return InputError(f"the journal is damaged: {cause}", location, "run the judge again")


def _in_order(results: Iterable[Result], problems: Sequence[ProblemRecord]) -> tuple[Result, ...]:
    """Order results as their problems list them. A case's last result is the one that counts."""
    found: dict[tuple[str, str], dict[str, Result]] = {}
    for result in results:
        found.setdefault((result.problem, result.solution), {})[result.case] = result
    return tuple(
        by_case[case.id]
        for problem in problems
        for solution in problem.solutions
        if (by_case := found.get((problem.id, solution.name)))
        for case in problem.cases
        if case.id in by_case
    )


@cache
def _defaults(kind: type) -> tuple[tuple[str, object], ...]:
    return tuple((field.name, field.default) for field in fields(kind))


def _stated(record: Any) -> dict[str, Any]:
    """Return a dataclass's fields, less those that have their default."""
    if isinstance(record, Mapping):
        return dict(record)
    kind: type = type(record)
    return {
        name: value
        for name, default in _defaults(kind)
        if (value := getattr(record, name)) != default
    }


_json = json.JSONEncoder(separators=(",", ":"), default=_stated, check_circular=False).encode


@cache
def _decoder(kind: Any) -> Callable[[Any], Any]:
    """Make the function that checks JSON data against a type of the model, and builds it."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is UnionType:
        present = _decoder(arguments[0])
        return lambda data: None if data is None else present(data)
    if origin is tuple:
        item = _decoder(arguments[0])
        return lambda data: tuple(map(item, _decoder(list)(data)))
    if origin is Mapping:
        value = _decoder(arguments[1])
        return lambda data: {key: value(each) for key, each in _decoder(dict)(data).items()}
    if is_dataclass(kind):
        return _record_decoder(kind)
    if issubclass(kind, Enum):
        return lambda data: kind(data)

    def checked(data: Any) -> Any:
        if type(data) is kind and (kind is not float or math.isfinite(data)):
            return data
        if kind is float and type(data) is int and data.bit_length() < 64:
            return float(data)
        raise ValueError(f"expected {kind.__name__}, found {data!r:.40}")

    return checked


def _record_decoder(kind: Any) -> Callable[[Any], Any]:
    decoders = {name: _decoder(hint) for name, hint in get_type_hints(kind).items()}
    required = {name for name, default in _defaults(kind) if default is MISSING}
    mapping = _decoder(dict)

    def decode(data: Any) -> Any:
        if not mapping(data).keys() >= required:
            raise ValueError(f"'{min(required - data.keys())}' is missing")
        return kind(**{key: decoders[key](data[key]) for key in data if key in decoders})

    return decode
