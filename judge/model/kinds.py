"""The kinds of problem. A kind says what a case's input and expected answer are.

Each has a format in `workspace.kinds`, a runner in `engine.kinds` and inputs in `authoring.kinds`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import ClassVar, TypeAlias

from judge.model.constraints import Constraint
from judge.model.settings import PythonSettings
from judge.model.source import Source
from judge.model.text import render, shorten
from judge.model.types import ANY, STRING, Tag, Type, Value, array_of

RETURN, STDOUT = "return", "stdout"
"""What may be part of an answer, beside the arguments."""
CALLS = "calls"

Args: TypeAlias = tuple[Value, ...]
Call: TypeAlias = tuple[str, Args]
"""A function's name and its arguments. It is plain data, like the rest of an input."""


@dataclass(frozen=True, slots=True)
class Param:
    name: str
    type: Type


@dataclass(frozen=True, slots=True)
class Stdio:
    """A program reads stdin and writes stdout. Each is text, or the `Path` of a file."""

    params: ClassVar[tuple[Param, ...]] = ()
    functions: ClassVar[tuple["Function", ...]] = ()
    uses_any: ClassVar[bool] = False

    def __str__(self) -> str:
        return "stdin -> stdout"


@dataclass(frozen=True, slots=True)
class Interactive(Stdio):
    """A program's stdin and stdout are joined to an interactor, which alone reads the case."""

    interactor: Source

    def __str__(self) -> str:
        return f"talks with {self.interactor.main.name}"


@dataclass(frozen=True, slots=True)
class Raises:
    """Stands in place of an answer, for a call that ends in an exception."""

    names: tuple[str, ...]
    """Any of them will do. If there are none, any exception will."""

    def is_met_by(self, classes: Iterable[str]) -> bool:
        """`classes` are an exception's own and its bases. Packages and namespaces do not count."""
        return not self.names or not {*map(_bare, self.names)}.isdisjoint(map(_bare, classes))

    @property
    def phrase(self) -> str:
        return " or ".join(self.names) or "an exception"

    def __repr__(self) -> str:
        return f"raises {self.phrase}"


def _bare(name: str) -> str:
    return re.split(r"[.:$]", name.partition("<")[0])[-1]


@dataclass(frozen=True, slots=True)
class Function:
    """One call. The input is a tuple of the arguments, and the answer is of `answer_type`."""

    name: str
    params: tuple[Param, ...]
    returns: Type
    class_name: str | None = None
    answer: tuple[str, ...] = (RETURN,)
    """Its parts: `RETURN`, `STDOUT`, or a parameter, for that argument after the call."""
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
        """What it returns, and then the parameters' types."""
        return self.returns, *(param.type for param in self.params)

    @property
    def answer_types(self) -> tuple[Type, ...]:
        known = {it.name: it.type for it in self.params} | {RETURN: self.returns, STDOUT: STRING}
        return tuple(map(known.__getitem__, self.answer))

    @property
    def answer_type(self) -> Type:
        """An answer of several parts is a tuple."""
        if self.answer == (RETURN,):
            return self.returns
        types = self.answer_types
        return Type(Tag.TUPLE, types) if types[1:] else types[0]

    @property
    def uses_any(self) -> bool:
        return any(type_.contains(Tag.ANY) for type_ in self.types)

    def answer_text(self, answer: Value, limit: int) -> str:
        if self.answer == (STDOUT,) and type(answer) is str:
            return shorten(answer, limit)
        return render(answer, self.answer_type, limit)

    @property
    def head(self) -> str:
        return f"{self.name}({', '.join(f'{it.name}: {it.type}' for it in self.params)})"

    @property
    def signature(self) -> str:
        answer = "" if self.answer == (RETURN,) else f" (answer: {', '.join(self.answer)})"
        return f"{self.head} -> {self.returns}{answer}"

    def __str__(self) -> str:
        return f"{self.class_name}.{self.signature}" if self.class_name else self.signature


@dataclass(frozen=True, slots=True)
class Interface:
    """Calls in order, in one process: of one object's methods, or of a file's functions.

    The input is a tuple of `Call`s, and the answer a tuple of their answers. If there is a class,
    the first call is that of its constructor, whose answer is None.
    """

    methods: tuple[Function, ...]
    constructor: Function | None = None
    """It has the name of the class, and returns void."""

    @property
    def class_name(self) -> str | None:
        return self.constructor.name if self.constructor else None

    @property
    def functions(self) -> tuple[Function, ...]:
        """All that a case may call."""
        return (self.constructor, *self.methods) if self.constructor else self.methods

    def calls(self, given: tuple[Call, ...]) -> tuple[Call, ...]:
        return given

    def by_name(self, given: Sequence[Call]) -> dict[str, Value]:
        """Return an input in the form of a case, with the arguments by name."""
        functions = {it.name: it for it in self.functions}
        calls = [{"call": name, "args": functions[name].by_name(args)} for name, args in given]
        return {"args": calls.pop(0)["args"] if self.constructor else {}, CALLS: calls}

    @property
    def params(self) -> tuple[Param, ...]:
        """What constraints may name: `put.key`; `key`, if all so called have one type; `calls`."""
        own = [(it.name, param) for it in self.functions for param in it.params]
        distinct = list(dict.fromkeys(param for _, param in own))
        names = [param.name for param in distinct]
        return (
            *(it for it in distinct if names.count(it.name) == 1 and it.name != CALLS),
            Param(CALLS, array_of(ANY)),
            *(Param(f"{function}.{it.name}", it.type) for function, it in own),
        )

    def constraints_on(
        self, function: Function, constraints: Mapping[str, Constraint]
    ) -> dict[str, Constraint]:
        """Return one function's rules by parameter. Those for `put.key` replace those for `key`."""
        shared = {name: rule for name, rule in constraints.items() if name != CALLS}
        found = {
            it.name: constraints.get(f"{function.name}.{it.name}") or shared.get(it.name)
            for it in function.params
        }
        return {name: rule for name, rule in found.items() if rule}

    @property
    def uses_any(self) -> bool:
        return any(it.uses_any for it in self.functions)

    def call_texts(self, calls: Iterable[Call], limit: int) -> Iterator[str]:
        """Write calls such as `put(1, 2)`, with at most `limit` characters of arguments."""
        notation = self.notation
        for name, args in calls:
            yield f"{name}({shorten(render(list(args), notation, limit + 3)[1:-1], limit)})"

    def answer_text(self, answers: Value, limit: int) -> str:
        """Write the answers as one list."""
        return render(list(islice(answers, limit)), self.notation, limit)

    @property
    def notation(self) -> Type:
        """For `render`, which goes only by whether a type has `any` in it."""
        return ANY if self.uses_any else STRING

    def __str__(self) -> str:
        methods = ", ".join(it.signature for it in self.methods)
        return f"{self.constructor.head} with {methods}" if self.constructor else methods


Called: TypeAlias = Function | Interface
"""The kinds whose solutions a driver calls. To a driver, a function is an interface of one call."""
Kind: TypeAlias = Stdio | Interactive | Function | Interface


@dataclass(frozen=True, slots=True)
class Notation:
    """What the texts of a problem's cases and answers stand for. By default, they are only text."""

    params: tuple[str, ...] = ()
    """The type on each line of an input."""
    answer: str = ""
    """The answer's type."""
    first_call: int | None = None
    """If an input has a call on each line, the number of the first. The answers are then a list."""


@dataclass(frozen=True, slots=True)
class Hashed:
    digest: str

    def __repr__(self) -> str:
        return f"<a long answer with the hash {self.digest[:12]}>"


def hashes_long_answers(kind: Kind | None, settings: PythonSettings) -> bool:
    """Other types are checked in the judge, which needs the whole answer for that."""
    is_any = isinstance(kind, Function) and kind.answer == (RETURN,) and kind.returns == ANY
    return is_any and settings.hash_long_answers
