"""The kinds of problem. A kind says what a case's input and expected answer are.

Each has a format in `workspace.kinds`, a runner in `engine.kinds` and inputs in `authoring.kinds`.
"""

from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from judge.model.types import Tag, Type, Value


@dataclass(frozen=True, slots=True)
class Param:
    name: str
    type: Type


@dataclass(frozen=True, slots=True)
class Stdio:
    """A program reads stdin and writes stdout. Each is text, or the `Path` of a file."""

    params: ClassVar[tuple[Param, ...]] = ()
    uses_any: ClassVar[bool] = False

    def __str__(self) -> str:
        return "stdin -> stdout"


@dataclass(frozen=True, slots=True)
class Function:
    """One call. The input is a tuple of the arguments, and the answer is what is returned."""

    name: str
    params: tuple[Param, ...]
    returns: Type
    class_name: str | None = None

    def by_name(self, args: tuple[Value, ...]) -> dict[str, Value]:
        return {param.name: arg for param, arg in zip(self.params, args, strict=True)}

    @property
    def types(self) -> tuple[Type, ...]:
        """The answer's type, and then the parameters'."""
        return self.returns, *(param.type for param in self.params)

    @property
    def uses_any(self) -> bool:
        return any(type_.contains(Tag.ANY) for type_ in self.types)

    def __str__(self) -> str:
        owner = f"{self.class_name}." if self.class_name else ""
        params = ", ".join(f"{param.name}: {param.type}" for param in self.params)
        return f"{owner}{self.name}({params}) -> {self.returns}"


Kind: TypeAlias = Stdio | Function
