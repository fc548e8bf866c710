"""Convert journal records to and from JSON. A key's name and default must never change."""

import json
import math
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import compress, repeat
from json.encoder import encode_basestring_ascii as _quote
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from judge.journal import records
from judge.model.kinds import Notation
from judge.model.limits import Limits
from judge.model.machine import Machine
from judge.model.problem import Acceptance, Aggregate, Answers, Group, Isolation, OnReject
from judge.model.result import Difference, Excerpt, FilesRead, Result, SkipReason, StopReason
from judge.model.suite import SubmissionRecord
from judge.model.text import CutText
from judge.model.verdict import Expectation, ScoreRange, Verdict
from judge.roster.students import Student
from judge.roster.worksheets import Worksheet, WorksheetRow

_Record = TypeVar("_Record")
_Read: TypeAlias = Callable[[Any], Any]
"""A function that validates JSON data and returns the model's value, or raises ValueError."""
_REQUIRED = object()
_CUT = "cut"
"""The key under which a record lists its fields whose text was truncated."""
to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class _Key(NamedTuple):
    name: str
    """The key's name in the journal, which is also the name of the record's field."""
    read: _Read
    default: object = _REQUIRED
    """The value that a missing key stands for. A field with this value is not written."""


class Schema(Generic[_Record]):
    """Converts one type of record to and from a JSON object."""

    def __init__(self, make: Callable[..., _Record], *keys: _Key, **nested: "Schema[Any]") -> None:
        """`nested` gives the schema of each key that holds a record, or a tuple of them."""
        self._make, self.keys, self._nested = make, keys, nested
        self.values = attrgetter(*(key.name for key in keys))
        self._defaults = {key.name: key.default for key in keys if key.default is not _REQUIRED}
        self._readers = {key.name: key.read for key in keys}

    def write(self, record: _Record) -> dict[str, Any]:
        return self.write_values(self.keys, self.values(record))

    def write_all(self, many: Sequence[_Record]) -> list[dict[str, Any]]:
        """Write many records, a key at a time, which is quicker. Some may hold a default value."""
        if self._nested or len(many) < 2:
            return list(map(self.write, many))
        columns = zip(self.keys, zip(*map(self.values, many), strict=True), strict=True)
        kept = {key.name: cells for key, cells in columns if cells.count(key.default) < len(many)}
        rows = list(map(dict, map(zip, repeat(kept), zip(*kept.values(), strict=True))))
        for name, cells in kept.items():
            for row in compress(rows, map(isinstance, cells, repeat(CutText))):
                row.setdefault(_CUT, []).append(name)
        return rows

    def write_values(self, keys: Sequence[_Key], values: Sequence[Any]) -> dict[str, Any]:
        pairs = zip(keys, values, strict=True)
        data = {key[0]: value for key, value in pairs if value != key[2]}
        for name, schema in self._nested.items():
            if type(value := data.get(name)) is tuple:
                data[name] = schema.write_all(value)
            elif value is not None:
                data[name] = schema.write(value)
        if cut := [name for name, value in data.items() if type(value) is CutText]:
            data[_CUT] = cut
        return data

    def read(self, data: Any) -> _Record:
        readers = self._readers
        given = {name: readers[name](data[name]) for name in mapping(data) if name in readers}
        fields = self._defaults | given
        if len(fields) < len(readers):
            raise ValueError(f"'{min(readers.keys() - fields.keys())}' is missing")
        for name in texts(data[_CUT]) if _CUT in data else ():
            if type(fields.get(name)) is str:
                fields[name] = CutText(fields[name])
        return self._make(**fields)


def _keys(names: str, read: _Read, default: object = _REQUIRED) -> list[_Key]:
    """Make a key for each of the space-separated `names`, all with one reader and default."""
    return [_Key(name, read, default) for name in names.split()]


def _exactly(kind: Any) -> _Read:
    def read(data: Any) -> Any:
        if type(data) is kind and (kind is not float or math.isfinite(data)):
            return data
        if kind is float and type(data) is int and data.bit_length() < 64:
            return float(data)
        raise ValueError(f"expected {kind.__name__}, found {data!r:.40}")

    return read


def _optional(read: _Read) -> _Read:
    return lambda data: None if data is None else read(data)


def _tuple_of(read: _Read) -> _Read:
    return lambda data: tuple(map(read, _list(data)))


_text, integer, _number, _flag, _list, mapping = map(_exactly, (str, int, float, bool, list, dict))
texts = _tuple_of(_text)

_MACHINE = Schema(Machine, *_keys("system architecture processor", _text), _Key("cores", integer))
_STUDENT = Schema(Student, *_keys("name id solution", _text), _Key("aliases", texts, ()))
_INVOCATION = Schema(records.Invocation, _Key("program", texts), *_keys("root out", _text))
_WORKSHEET_ROW = Schema(WorksheetRow, *_keys("solution id", _text), _Key("cells", texts))
WORKSHEET = Schema(
    Worksheet,
    *_keys("problem system grade_heading maximum", _text),
    _Key("has_groups", _flag, False),
    _Key("headings", texts),
    _Key("rows", _tuple_of(_WORKSHEET_ROW.read)),
    rows=_WORKSHEET_ROW,
)
HEADER = Schema(
    records.Header,
    *_keys("judge python started", _text),
    _Key("machine", _MACHINE.read),
    _Key("toolchains", lambda data: {key: _text(text) for key, text in mapping(data).items()}),
    _Key("confinement", texts),
    _Key("jobs", integer, 1),
    _Key("time_scale", _number, 1.0),
    _Key("repeat", integer, 1),
    _Key("sanitize", _flag, False),
    _Key("roster", _tuple_of(_STUDENT.read), ()),
    _Key("invocation", _INVOCATION.read, records.Invocation(("judge",), ".", "reports")),
    _Key("worksheets", _tuple_of(WORKSHEET.read), ()),
    worksheets=WORKSHEET,
    invocation=_INVOCATION,
    machine=_MACHINE,
    roster=_STUDENT,
)
_LIMITS = Schema(
    Limits,
    _Key("time", _number, 2.0),
    _Key("memory", integer, 256 * 2**20),
    _Key("output", integer, 16 * 2**20),
    _Key("disk", integer, 0),
)
_GROUP = Schema(
    Group,
    _Key("name", _text),
    _Key("points", _optional(_number), None),
    _Key("hidden", _flag, False),
    _Key("answers", _optional(Answers), None),
    _Key("aggregate", Aggregate, Aggregate.ALL),
    _Key("on_reject", OnReject, OnReject.CONTINUE),
    _Key("accept", Acceptance, Acceptance.ALL),
    _Key("requires", texts, ()),
)
_CASE = Schema(
    records.CaseRecord,
    *_keys("id group", _text),
    *_keys("input expected note", _text, ""),
    _Key("hidden", _flag, False),
    _Key("selected", _flag, True),
    _Key("fingerprint", _text, ""),
    _Key("weight", _optional(_number), None),
    _Key("visibility", _text, ""),
)
_SCORE_RANGE = Schema(ScoreRange, _Key("low", _number), _Key("high", _number))
_FILE = Schema(records.FileRecord, *_keys("name text", _text))
_SOLUTION = Schema(
    records.SolutionRecord,
    *_keys("name language", _text),
    _Key("expectation", Expectation),
    _Key("is_reference", _flag, False),
    _Key("selected", _flag, True),
    _Key("fingerprint", _text, ""),
    _Key("expected_score", _optional(_SCORE_RANGE.read), None),
    _Key("entry", _text, ""),
    _Key("source_digest", _text, ""),
    _Key("isolation", _optional(Isolation), None),
    _Key("files", _tuple_of(_FILE.read), ()),
    expected_score=_SCORE_RANGE,
    files=_FILE,
)
_SUBMISSION = Schema(
    SubmissionRecord,
    _Key("solution", _text),
    *_keys("entry remarks note uploader system system_id digest guess", _text, ""),
)
_NOTATION = Schema(
    Notation,
    _Key("params", texts, ()),
    _Key("answer", _text, ""),
    _Key("first_call", _optional(integer), None),
)
PROBLEM = Schema(
    records.ProblemRecord,
    *_keys("id title statement source", _text),
    _Key("limits", _LIMITS.read),
    _Key("groups", _tuple_of(_GROUP.read)),
    _Key("cases", _tuple_of(_CASE.read)),
    _Key("solutions", _tuple_of(_SOLUTION.read)),
    _Key("isolation", Isolation, Isolation.CASE),
    _Key("submissions", _tuple_of(_SUBMISSION.read), ()),
    _Key("notation", _NOTATION.read, Notation()),
    _Key("can_be_fooled", _flag, False),
    _Key("task_id", _text, ""),
    notation=_NOTATION,
    limits=_LIMITS,
    groups=_GROUP,
    cases=_CASE,
    solutions=_SOLUTION,
    submissions=_SUBMISSION,
)
_EXCERPT = Schema(
    Excerpt,
    *_keys("before marked after", _text, ""),
    _Key("line", _optional(integer), None),
    *_keys("is_cut_before is_cut_after", _flag, False),
)
_DIFFERENCE = Schema(
    Difference,
    _Key("place", _text),
    *_keys("expected actual", _EXCERPT.read),
    expected=_EXCERPT,
    actual=_EXCERPT,
)
RESULT = Schema(
    Result,
    *_keys("problem solution case", lambda data: sys.intern(_text(data))),
    _Key("verdict", Verdict),
    *_keys("time_ms cpu_ms wall_ms memory_mb", _optional(_number), None),
    *_keys("actual message printed traceback", _text, ""),
    _Key("line", _optional(integer), None),
    _Key("answer_digest", _text, ""),
    _Key("cached", _flag, False),
    _Key("repeats_ms", _tuple_of(_number), ()),
    _Key("other_verdicts", _tuple_of(Verdict), ()),
    _Key("worker", _text, ""),
    _Key("skip_reason", _optional(SkipReason), None),
    _Key("files_read", texts, ()),
    _Key("is_reusable", _flag, True),
    *_keys("score score_multiplier", _optional(_number), None),
    *_keys("conversation file", _text, ""),
    _Key("difference", _optional(_DIFFERENCE.read), None),
    _Key("stop_reason", _optional(StopReason), None),
    difference=_DIFFERENCE,
)
FILES_READ = Schema(FilesRead, _Key("fingerprint", _text), _Key("paths", texts))

_COMMON_KEYS = 9
"""The number of leading keys in `RESULT` that nearly every result line has."""
_rare_values = attrgetter(*(key.name for key in RESULT.keys[_COMMON_KEYS:]))


def result_line(result: Result) -> str:
    """Format a result as a journal line, typically four times as fast as `RESULT.write`."""
    measurements = result.time_ms, result.cpu_ms, result.wall_ms, result.memory_mb
    if None in measurements or result.message or result.printed or result.traceback:
        data = {"record": "result", **RESULT.write(result), "actual": result.actual}
        return to_json(_with_fingerprints(data)) + "\n"
    cut = f',"{_CUT}":["actual"]' if type(result.actual) is CutText else ""
    return (
        f'{{"record":"result","problem":{_quote(result.problem)}'
        f',"solution":{_quote(result.solution)},"case":{_quote(result.case)}'
        f',"verdict":{_quote(result.verdict)},"time_ms":{result.time_ms!r}'
        f',"cpu_ms":{result.cpu_ms!r},"wall_ms":{result.wall_ms!r}'
        f',"memory_mb":{result.memory_mb!r},"actual":{_quote(result.actual)}'
        f"{_rare_json(_rare_values(result))}{cut}}}\n"
    )


@lru_cache(maxsize=64)
def _rare_json(values: tuple[Any, ...]) -> str:
    """Format a result's rarely set keys as JSON. Cached, since most results share their values."""
    data = _with_fingerprints(RESULT.write_values(RESULT.keys[_COMMON_KEYS:], values))
    return f",{to_json(data)[1:-1]}" if data else ""


def _with_fingerprints(data: dict[str, Any]) -> dict[str, Any]:
    """Replace a result's `files_read`, which many results share, with their fingerprints."""
    if "files_read" in data:
        data["files_read"] = [read.fingerprint for read in data["files_read"]]
    return data


def read_result(data: Any, files_read: Mapping[str, FilesRead]) -> Result:
    result = RESULT.read(data)
    if names := data.get("files_read"):
        known = tuple(files_read[name] for name in names if name in files_read)
        is_reusable = result.is_reusable and len(known) == len(names)
        result = replace(result, files_read=known, is_reusable=is_reusable)
    return result


def upgraded(result: Result, limits: Limits) -> Result:
    """Fill in the reason for a SKIP or a TLE, which the journals of earlier releases lack."""
    if result.verdict is Verdict.SKIP and not result.skip_reason:
        has_stopped = result.message == "not run, as the solution had already stopped"
        skip_reason = SkipReason.STOPPED if has_stopped else SkipReason.NO_TOOLCHAIN
        return replace(result, skip_reason=skip_reason)
    if result.verdict is Verdict.TLE and not result.stop_reason:
        has_waited = (result.wall_ms or 0) / limits.wall > (result.cpu_ms or 0) / limits.time
        stop_reason = StopReason.WALL_TIME if has_waited else StopReason.CPU_TIME
        return replace(result, stop_reason=stop_reason)
    return result
