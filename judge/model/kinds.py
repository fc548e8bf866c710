"""The kinds of problem. A kind says what a case's input and expected answer are.

Each has a format in `workspace.kinds`, a runner in `engine.kinds` and inputs in
`authoring.inputs.kinds`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice
from typing import ClassVar, TypeAlias

from judge.model.constraints import Constraint
from judge.model.diagnostic import Location
from judge.model.fingerprint import NOT_IN_FINGERPRINT
from judge.model.settings import PythonSettings
from judge.model.source import Source, SourceFile
from judge.model.text import render, shorten
from judge.model.types import ANY, STRING, Tag, Type, Value, array_of

RETURN, STDOUT = "return", "stdout"
"""The names, in `Function.answer`, of the returned value and of the printed text."""
CALLS = "calls"

Args: TypeAlias = tuple[Value, ...]
Call: TypeAlias = tuple[str, Args]
"""One call in a case's input, as plain data: the function's name and its arguments."""


@dataclass(frozen=True, slots=True)
class Param:
    name: str
    type: Type


@dataclass(frozen=True, slots=True)
class Stdio:
    """The kind whose solutions read stdin and write stdout. Case data is text or a file's path."""

    params: ClassVar[tuple[Param, ...]] = ()
    functions: ClassVar[tuple["Function", ...]] = ()
    uses_any: ClassVar[bool] = False

    def __str__(self) -> str:
        return "stdin -> stdout"


@dataclass(frozen=True, slots=True)
class FileIo(Stdio):
    """The kind whose solutions read and write named files. An empty name keeps that stream."""

    input: str
    output: str
    is_optional: bool = False
    """Whether a solution may use stdin and stdout instead."""

    def __str__(self) -> str:
        return f"{self.input or 'stdin'} -> {self.output or 'stdout'}"


@dataclass(frozen=True, slots=True)
class Interactive(Stdio):
    """The kind whose solutions talk to an interactor, which alone reads the case."""

    interactor: Source

    def __str__(self) -> str:
        return f"talks with {self.interactor.main.name}"


@dataclass(frozen=True, slots=True)
class Raises:
    """The answer of a call that raises an exception instead of returning."""

    names: tuple[str, ...]
    """The acceptable exception classes. If empty, any exception is acceptable."""

    def is_met_by(self, classes: Iterable[str]) -> bool:
        """Whether an exception is acceptable, given the names of its class and base classes."""
        return not self.names or not {*map(_bare, self.names)}.isdisjoint(map(_bare, classes))

    @property
    def phrase(self) -> str:
        return " or ".join(self.names) or "an exception"

    def __repr__(self) -> str:
        return f"raises {self.phrase}"


def _bare(name: str) -> str:
    """Strip the package, namespace and template arguments from a class's name."""
    return re.split(r"[.:$]", name.partition("<")[0])[-1]


@dataclass(frozen=True, slots=True)
class Function:
    """The kind in which a case is one function call: a tuple of arguments, and its answer."""

    name: str
    params: tuple[Param, ...]
    returns: Type
    class_name: str | None = None
    answer: tuple[str, ...] = (RETURN,)
    """What the answer consists of: `RETURN`, `STDOUT`, or a parameter's value after the call."""
    constructor: ClassVar[None] = None

    @property
    def functions(self) -> tuple["Function", ...]:
        return (self,)

    def calls(self, args: Args) -> tuple[Call, ...]:
        return ((self.name, args),)

    def by_name(self, args: Args) -> dict[str, Value]:
        return {param.name: arg for param, arg in zip(self.params, args, strict=True)}

    @property
    def types(self) -> tuple[Type, ...]:
        """The return type, followed by the parameters' types."""
        return self.returns, *(param.type for param in self.params)

    @property
    def answer_types(self) -> tuple[Type, ...]:
        known = {param.name: param.type for param in self.params}
        known[RETURN], known[STDOUT] = self.returns, STRING
        return tuple(map(known.__getitem__, self.answer))

    @property
    def answer_type(self) -> Type:
        """The type of the whole answer, which is a tuple if the answer has several parts."""
        if self.answer == (RETURN,):
            return self.returns
        types = self.answer_types
        return Type(Tag.TUPLE, types) if len(types) > 1 else types[0]

    @property
    def uses_any(self) -> bool:
        return any(type_.contains(Tag.ANY) for type_ in self.types)

    def answer_text(self, answer: Value, limit: int) -> str:
        if self.answer == (STDOUT,) and type(answer) is str:
            return shorten(answer, limit)
        return render(answer, self.answer_type, limit)

    @property
    def head(self) -> str:
        return f"{self.name}({', '.join(f'{param.name}: {param.type}' for param in self.params)})"

    @property
    def signature(self) -> str:
        answer = "" if self.answer == (RETURN,) else f" (answer: {', '.join(self.answer)})"
        return f"{self.head} -> {self.returns}{answer}"

    def __str__(self) -> str:
        return f"{self.class_name}.{self.signature}" if self.class_name else self.signature


@dataclass(frozen=True, slots=True)
class Interface:
    """The kind in which a case is a sequence of calls, to one object or to a file's functions.

    The calls run in one process. The input is a tuple of `Call`s, and the answer is a tuple of
    their answers. If there is a class, the first call is to its constructor, whose answer is None.
    """

    methods: tuple[Function, ...]
    constructor: Function | None = None
    """The class's constructor, if any, as a void function named after the class."""

    @property
    def class_name(self) -> str | None:
        return self.constructor.name if self.constructor else None

    @property
    def functions(self) -> tuple[Function, ...]:
        """Every function that a case may call, with any constructor first."""
        return (self.constructor, *self.methods) if self.constructor else self.methods

    def calls(self, given: tuple[Call, ...]) -> tuple[Call, ...]:
        return given

    def by_name(self, given: Sequence[Call]) -> dict[str, Value]:
        """Convert a sequence of calls to the mapping used in case files, with named arguments."""
        functions = {function.name: function for function in self.functions}
        calls = [{"call": name, "args": functions[name].by_name(args)} for name, args in given]
        return {"args": calls.pop(0)["args"] if self.constructor else {}, CALLS: calls}

    @property
    def params(self) -> tuple[Param, ...]:
        """The names that constraints may refer to, with their types.

        They are `function.param`, plain `param` if it has one type in all functions, and `calls`.
        """
        pairs = [(function.name, param) for function in self.functions for param in function.params]
        distinct = list(dict.fromkeys(param for _, param in pairs))
        names = [param.name for param in distinct]
        return (
            *(param for param in distinct if names.count(param.name) == 1 and param.name != CALLS),
            Param(CALLS, array_of(ANY)),
            *(Param(f"{function}.{param.name}", param.type) for function, param in pairs),
        )

    def constraints_on(
        self, function: Function, constraints: Mapping[str, Constraint]
    ) -> dict[str, Constraint]:
        """Return a function's constraints by parameter. `put.key` overrides plain `key`."""
        shared = {name: rule for name, rule in constraints.items() if name != CALLS}
        rules = {
            param.name: constraints.get(f"{function.name}.{param.name}") or shared.get(param.name)
            for param in function.params
        }
        return {name: rule for name, rule in rules.items() if rule}

    @property
    def uses_any(self) -> bool:
        return any(function.uses_any for function in self.functions)

    def call_texts(self, calls: Iterable[Call], limit: int) -> Iterator[str]:
        """Format each call as `put(1, 2)`, with at most `limit` characters of arguments."""
        notation = self.notation
        for name, args in calls:
            yield f"{name}({shorten(render(list(args), notation, limit + 3)[1:-1], limit)})"

    def answer_text(self, answers: Value, limit: int) -> str:
        """Format the answers of all the calls as one list, in at most `limit` characters."""
        return render(list(islice(answers, limit)), self.notation, limit)

    @property
    def notation(self) -> Type:
        """A stand-in type for `render`: `any` selects Python literals, and `string` JSON."""
        return ANY if self.uses_any else STRING

    def __str__(self) -> str:
        methods = ", ".join(method.signature for method in self.methods)
        return f"{self.constructor.head} with {methods}" if self.constructor else methods


class Process(StrEnum):
    """Whether the tests run in a process of their own: the values of `process`."""

    SEPARATE = "separate"
    SHARED = "shared"


@dataclass(frozen=True, slots=True)
class Tests:
    """The kind whose cases are the tests of pytest files. A case's input is a `Test`."""

    module: str
    """The name under which the tests import the solution."""
    process: Process
    files: tuple[SourceFile, ...] = ()
    """The test files, and all that lies beside them."""
    rewritten: tuple[SourceFile, ...] = field(default=(), metadata=NOT_IN_FINGERPRINT)
    """The code of `files` as pytest compiled it to collect them, which sessions reuse."""
    preload: tuple[str, ...] = ()
    """The libraries that the tests import, and that are slow to load."""
    other_modules: tuple[tuple[str, Location], ...] = ()
    """The other modules that the tests expect of a solution, each with an import of it."""
    params: ClassVar[tuple[Param, ...]] = ()
    functions: ClassVar[tuple[Function, ...]] = ()
    uses_any: ClassVar[bool] = False

    def __str__(self) -> str:
        return f"tests that import {self.module}"


@dataclass(frozen=True, slots=True)
class Test:
    """One test of a pytest file."""

    path: str
    key: tuple[str, int]
    """The test's id without its parameters, and which of that function's tests it is."""
    source: str
    """The test's parameters and its function's code, as reports show them."""


Called: TypeAlias = Function | Interface
"""The kinds whose solutions a driver calls. To a driver, a function is an interface of one call."""
Kind: TypeAlias = Stdio | Interactive | Function | Interface | Tests


@dataclass(frozen=True, slots=True)
class Notation:
    """Describes the structure of a problem's input and answer texts. The default is plain text."""

    params: tuple[str, ...] = ()
    """The type of the value on each line of an input."""
    answer: str = ""
    first_call: int | None = None
    """The first call's number, if each input line is a call and the answer is a list."""


@dataclass(frozen=True, slots=True)
class Hashed:
    """Stands in for an answer that is too long to keep, by holding its hash."""

    digest: str

    def __repr__(self) -> str:
        return f"<a long answer with the hash {self.digest[:12]}>"


def hashes_long_answers(kind: Kind | None, settings: PythonSettings) -> bool:
    """Whether long answers are hashed. Only `any` can be: type checks need the whole answer."""
    is_any = isinstance(kind, Function) and kind.answer == (RETURN,) and kind.returns == ANY
    return is_any and settings.hash_long_answers
