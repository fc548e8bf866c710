"""Write the journal, `run.jsonl`, as a run proceeds, and read it back.

Each line is a JSON object whose `record` says what it is: the `header`, a `problem`, a `result`,
the `files_read` that later results name, or the `end`. `schema` lists its other keys.
Readers ignore keys and records that they do not know, so adding one needs no new format.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from judge.files.writing import write_whole, writing_output
from judge.journal import schema
from judge.journal.records import Header, Journal, ProblemRecord
from judge.model.diagnostic import InputError, Location
from judge.model.limits import Limits
from judge.model.result import FilesRead, Result

FORMAT = 1
JOURNAL_NAME = "run.jsonl"
_LINES_AT_ONCE = 20_000


class JournalWriter:
    """Writes a run's journal. The previous journal stays intact until the new one replaces it."""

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
        self._files_read: set[FilesRead] = set()

    def __enter__(self) -> Self:
        with writing_output(self._path):
            write_whole({self._path: self._start()})
            self._file = open(self._path, "ab", buffering=0)
        return self

    def __exit__(self, *_: object) -> None:
        with writing_output(self._path):
            self._file.close()

    def append(self, results: Sequence[Result]) -> None:
        self._write(self._result_lines(results))
        self._results += results

    def finish(self, complete: bool) -> Journal:
        """Write the `end` record, and return the journal as `read_journal` would load it."""
        self._write(_lines("end", [{"complete": complete}]))
        results = _in_order(self._results, self._problems)
        return Journal(self._header, self._problems, results, complete, self._errors)

    def _start(self) -> Iterator[bytes]:
        header = {"format": FORMAT, **schema.HEADER.write(self._header), "errors": self._errors}
        yield _lines("header", [header])
        for problem in self._problems:
            yield _lines("problem", [schema.PROBLEM.write(problem)])
        for start in range(0, len(self._results), _LINES_AT_ONCE):
            yield self._result_lines(self._results[start : start + _LINES_AT_ONCE])

    def _result_lines(self, results: Sequence[Result]) -> bytes:
        new = {read for result in results for read in result.files_read} - self._files_read
        self._files_read |= new
        files_lines = _lines("files_read", map(schema.FILES_READ.write, new))
        return files_lines + "".join(map(schema.result_line, results)).encode()

    def _write(self, data: bytes) -> None:
        with writing_output(self._path):
            end = self._file.tell()
            try:
                while data:
                    data = data[self._file.write(data) :]
            except OSError:
                # Remove the partial line, which would corrupt the next one written.
                with suppress(OSError):
                    self._file.truncate(self._file.seek(end))
                raise


def _lines(record: str, entries: Iterable[dict[str, Any]]) -> bytes:
    return "".join(schema.to_json({"record": record, **keys}) + "\n" for keys in entries).encode()


def read_journal(path: Path) -> Journal:
    """Read a journal, even one whose run was killed in the middle of a line."""
    reader = _JournalReader()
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
    """Raised when a journal's format is newer than this judge can read."""


class _JournalReader:
    """Parses a journal line by line, and collects its records. A bad line raises ValueError."""

    def __init__(self) -> None:
        self.header: Header | None = None
        self.errors: tuple[str, ...] = ()
        self.problems: list[ProblemRecord] = []
        self.results: list[Result] = []
        self.complete = False
        self._names: dict[str, tuple[set[str], set[str]]] = {}
        self._limits: dict[str, Limits] = {}
        self._files_read: dict[str, FilesRead] = {}

    def take(self, line: bytes) -> None:
        try:
            entry = json.loads(line)
        except ValueError:
            if line.isspace() or not line.endswith(b"\n"):
                return
            raise ValueError("the line is not JSON") from None
        record = schema.mapping(entry).get("record")
        if (record == "header") != (self.header is None):
            raise ValueError("a journal has one header, on its first line")
        if record == "result":
            self._take_result(schema.read_result(entry, self._files_read))
        elif record == "files_read":
            read = schema.FILES_READ.read(entry)
            self._files_read[read.fingerprint] = read
        elif record == "problem":
            self._take_problem(schema.PROBLEM.read(entry))
        elif record == "end":
            self.complete = entry.get("complete") is True
        elif record == "header":
            if (version := schema.integer(entry.get("format"))) > FORMAT:
                raise _NewerFormat(
                    f"the journal has format {version}, and this judge reads formats up to {FORMAT}"
                )
            self.header = schema.HEADER.read(entry)
            self.errors = schema.texts(entry.get("errors", []))

    def _take_problem(self, problem: ProblemRecord) -> None:
        if problem.limits.time <= 0:
            raise ValueError("a time limit must be above 0")
        self.problems.append(problem)
        self._limits[problem.id] = problem.limits
        self._names[problem.id] = (
            {solution.name for solution in problem.solutions},
            {case.id for case in problem.cases},
        )

    def _take_result(self, result: Result) -> None:
        solutions, cases = self._names.get(result.problem, ((), ()))
        if result.solution not in solutions or result.case not in cases:
            raise ValueError("the result is for a solution or a case that the run does not have")
        self.results.append(schema.upgraded(result, self._limits[result.problem]))


def _damaged(location: Location, cause: object) -> InputError:
    return InputError(f"the journal is damaged: {cause}", location, "run the judge again")


def _in_order(results: Iterable[Result], problems: Sequence[ProblemRecord]) -> tuple[Result, ...]:
    """Sort results by problem, solution and case, keeping only the last result for each."""
    by_solution: dict[tuple[str, str], dict[str, Result]] = {}
    for result in results:
        by_solution.setdefault((result.problem, result.solution), {})[result.case] = result
    return tuple(
        by_case[case.id]
        for problem in problems
        for solution in problem.solutions
        if (by_case := by_solution.get((problem.id, solution.name)))
        for case in problem.cases
        if case.id in by_case
    )
