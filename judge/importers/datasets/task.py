"""A data set's task, as it stands before any of its code has run."""

import ast
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from judge.importers.datasets.records import Record
from judge.model.diagnostic import Diagnostic, InputError, Location, quoted
from judge.model.problem import ProblemSpec
from judge.model.suite import Case
from judge.model.types import Value

Key: TypeAlias = int | str
"""What tells a task from the others: its number, or a name such as `two-sum`."""


class UnconvertibleError(Exception):
    """Cases cannot say what a task's tests say. The message is the reason."""


class EditionError(InputError):
    """A record shows that its whole file cannot be converted."""


@dataclass(frozen=True, slots=True)
class PlusTests:
    """The tests of a task of HumanEval+ or MBPP+."""

    params: tuple[str, ...]
    inputs: Mapping[str, Sequence[tuple[Value, ...]]]
    """By group."""
    atol: float


@dataclass(frozen=True, slots=True)
class Task:
    statement: str
    function: str
    reference: str
    tests: str
    """A module that runs with the reference's names in scope."""
    check: str = ""
    """The function of `tests` that is called with the solution's function, if there is one."""
    prompt: str = ""
    """What comes before a sample's completion."""
    notes: tuple[Diagnostic, ...] = ()
    converted: tuple[ProblemSpec, tuple[Case, ...]] | None = None
    """Its problem and cases, where they can be read without running any code."""
    plus: PlusTests | None = None
    """In place of `tests`."""


@dataclass(frozen=True, slots=True)
class DataSet:
    name: str
    read_task: Callable[[Record], Task]
    """Raises InputError for a malformed record, or UnconvertibleError."""
    has_names: bool = False
    """Whether its tasks go by names, and not by numbers."""

    def key_of(self, record: Record) -> Key:
        return self._name_of(record) if self.has_names else self._number_of(record)

    def _name_of(self, record: Record) -> str:
        name = record.text("task_id").strip().lower()
        if re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,200}", name):
            return name.replace("_", "-")
        message = f"{quoted(name)} names no task of {self.name}"
        raise InputError(message, record.location, 'A task_id is a name such as "two-sum".')

    def _number_of(self, record: Record) -> int:
        """Read a task's number from `12`, `"12"`, `"HumanEval/12"` or a table's `12.0`."""
        _, task_id = record.get("task_id")
        pattern = rf"(?:{self.name}[/_-])?([0-9]{{1,9}})(?:\.0)?"
        if found := re.fullmatch(pattern, str(task_id).strip(), re.IGNORECASE):
            return int(found[1])
        raise InputError(
            f"{quoted(str(task_id))} names no task of {self.name}",
            record.location,
            f'A task_id is a number such as 12, or "{self.name}/12".',
        )


@dataclass(frozen=True, slots=True)
class KeyedTask:
    """A task, and its place in a data set."""

    data_set: str
    key: Key
    origin: Location
    task: Task

    @property
    def id(self) -> str:
        return problem_id(self.data_set, self.key)


def problem_id(data_set: str, key: Key) -> str:
    return key.replace("-", "_") if isinstance(key, str) else f"{data_set.lower()}_{key}"


def source_bytes(code: str) -> bytes:
    """JSON can spell half of a surrogate pair. It is kept, and the file then does not compile."""
    return code.encode(errors="surrogatepass")


def parse_code(code: str, what: str) -> ast.Module:
    """Parse code, running none of it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code)
    except SyntaxError as error:
        raise UnconvertibleError(f"line {error.lineno} of {what}: {error.msg}") from None
    except (ValueError, RecursionError, MemoryError):
        raise UnconvertibleError(f"Python cannot parse {what}") from None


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
