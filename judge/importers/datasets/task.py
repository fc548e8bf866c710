"""A data set's tasks as read from their records, and helpers that parse their Python code."""

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from judge.files.python_syntax import parse_python
from judge.importers.datasets.records import Record
from judge.model.diagnostic import Diagnostic, InputError, Location, quoted
from judge.model.problem import ProblemSpec
from judge.model.suite import Case
from judge.model.types import Value

Key: TypeAlias = int | str
"""A task's identifier within its data set: a number, or a name such as `two-sum`."""


class UnconvertibleError(Exception):
    """A task's tests cannot be expressed as cases. The message gives the reason."""


class EditionError(InputError):
    """The file is an edition of the data set that cannot be imported at all."""


@dataclass(frozen=True, slots=True)
class PlusTests:
    """The tests of a task of HumanEval+ or MBPP+."""

    params: tuple[str, ...]
    inputs: Mapping[str, Sequence[tuple[Value, ...]]]
    """The arguments of each test, keyed by group: `base` or `plus`."""
    atol: float


@dataclass(frozen=True, slots=True)
class Task:
    """One programming task of a data set: its statement, reference solution and tests."""

    statement: str
    function: str
    reference: str
    tests: str
    """Python source of the tests, which runs with the reference solution's names in scope."""
    check: str = ""
    """The name of the function in `tests` to call with the solution's function, or ""."""
    prompt: str = ""
    """The code that a sample's completion is appended to."""
    notes: tuple[Diagnostic, ...] = ()
    converted: tuple[ProblemSpec, tuple[Case, ...]] | None = None
    """The finished spec and cases, if they could be built without running any code."""
    plus: PlusTests | None = None
    """The tests of a HumanEval+ or MBPP+ task, which are used instead of `tests`."""


@dataclass(frozen=True, slots=True)
class DataSet:
    name: str
    read_task: Callable[[Record], Task]
    """Parses a record. Raises InputError if it is malformed, or UnconvertibleError."""
    has_names: bool = False
    """Whether tasks are identified by names rather than numbers."""
    has_languages: bool = False
    """Whether a sample's record may name its language. Otherwise all are in Python."""
    convert: Callable[[Record], Task] | None = None
    """Reads a task in full, if `read_task` leaves out tests that are too large to keep for all."""

    def own_id(self, record: Record) -> str:
        """Return a task's id as the data set writes it."""
        return str(record.get("task_id")[1]).strip().removesuffix(".0")

    def problem_id(self, key: Key) -> str:
        return key.replace("-", "_") if isinstance(key, str) else f"{self.name.lower()}_{key}"

    def is_sample(self, record: Record) -> bool:
        """Whether a record is a model's sample rather than a task: it has code, but no tests."""
        keys, tests = record.fields.keys(), {"test", "test_list", "base_input"}
        return bool(keys & {"completion", "solution"}) and not keys & tests

    def key_of(self, record: Record) -> Key:
        return self._name_of(record) if self.has_names else self._number_of(record)

    def _name_of(self, record: Record) -> str:
        name = record.text("task_id").strip().lower()
        if re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,200}", name):
            return name.replace("_", "-")
        message = f"{quoted(name)} names no task of {self.name}"
        raise InputError(message, record.location, 'A task_id is a name such as "two-sum".')

    def _number_of(self, record: Record) -> int:
        """Read a task's number from `12`, `"HumanEval/12"`, `"Python/12"` or a table's `12.0`."""
        _, task_id = record.get("task_id")
        pattern = rf"(?:(?:{self.name}|Python)[/_-])?([0-9]{{1,9}})(?:\.0)?"
        if match := re.fullmatch(pattern, str(task_id).strip(), re.IGNORECASE):
            return int(match[1])
        raise InputError(
            f"{quoted(str(task_id))} names no task of {self.name}",
            record.location,
            f'A task_id is a number such as 12, or "{self.name}/12".',
        )


@dataclass(frozen=True, slots=True)
class KeyedTask:
    """A task with its data set's name, its key there, and the location of its record."""

    data_set: str
    key: Key
    origin: Location
    task: Task
    id: str
    """The id of the problem that the task becomes."""
    own_id: str
    """The task's id as the data set writes it."""


def source_bytes(code: str) -> bytes:
    """Encode code as UTF-8, keeping any lone surrogate from JSON instead of raising an error."""
    return code.encode(errors="surrogatepass")


def parse_code(code: str, what: str) -> ast.Module:
    """Parse Python code, or raise UnconvertibleError with a message that calls it `what`."""
    try:
        return parse_python(code)
    except SyntaxError as error:
        raise UnconvertibleError(f"line {error.lineno} of {what}: {error.msg}") from None
    except (ValueError, RecursionError, MemoryError):
        raise UnconvertibleError(f"Python cannot parse {what}") from None


def try_parse(code: str) -> ast.Module | None:
    try:
        return parse_code(code, "the code")
    except UnconvertibleError:
        return None


def names_in(code: ast.AST) -> tuple[set[str], set[str]]:
    """Return the names that code reads and those that it binds, in whatever scope."""
    read, bound = set(), set()
    for node in ast.walk(code):
        match node:
            case ast.Name(name, ast.Load()):
                read.add(name)
            case ast.Name(name) | ast.arg(name) | ast.FunctionDef(name) | ast.ClassDef(name):
                bound.add(name)
            case ast.alias(name, alias):
                bound.add(alias or name)
    return read, bound
