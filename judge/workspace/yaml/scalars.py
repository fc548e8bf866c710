"""Read the text of a scalar as its declared type."""

import math
import re
from collections.abc import Callable
from typing import Self

from judge.model.text import MAX_DIGITS, parse_integer
from judge.model.types import BIGINT, BOOL, BOUNDS, CHAR, DOUBLE, INT, LONG, STRING, Type, Value
from judge.workspace.yaml.nodes import Node

_DIGITS = "[0-9]+(?:_[0-9]+)*"
_INTEGER = re.compile(f"[-+]?{_DIGITS}").fullmatch
_DECIMAL = re.compile(
    rf"[-+]?(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][-+]?[0-9]+)?"
).fullmatch
_SPECIAL = re.compile(r"[-+]?\.?(?:inf|infinity|nan)", re.IGNORECASE | re.ASCII).fullmatch
_BOOLS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class MisreadError(Exception):
    """A part of a value is not of its type. Each enclosing reader adds its step to `path`."""

    wanted: Type
    part: Node

    def __init__(self, reason: str = "", help: str = "") -> None:
        self.reason, self.help = reason, help
        self.path: list[int | str] = []
        """The indexes that lead to the part. A map's key is `...`, as the case may be hidden."""

    def of(self, wanted: Type, part: Node) -> Self:
        self.wanted, self.part = wanted, part
        return self


def _bigint(text: str) -> int:
    if not _INTEGER(text):
        raise MisreadError("is not a whole number", "write it in decimal digits alone, such as -12")
    try:
        return parse_integer(text.replace("_", ""))
    except ValueError:
        raise MisreadError(f"has more than {MAX_DIGITS:,} digits") from None


def _bounded(scalar: Type, wider: Type) -> Callable[[str], int]:
    low, high = BOUNDS[scalar]

    def read(text: str) -> int:
        is_short = len(text) < 20 and text.isdigit() and text.isascii()
        if low <= (number := int(text) if is_short else _bigint(text)) <= high:
            return number
        help = f"{scalar} holds {low} to {high}; the type {wider} holds more"
        raise MisreadError("is out of its range", help)

    return read


def _double(text: str) -> float:
    if _DECIMAL(text):
        if math.isinf(number := float(text)):
            raise MisreadError("is out of its range", "write .inf for infinity")
        return number
    if _SPECIAL(text):
        return float(text.replace(".", ""))
    raise MisreadError("is not a number", "write it like 3, 0.5, 1e-9, .inf or nan")


def _bool(text: str) -> bool:
    if (truth := _BOOLS.get(text.lower())) is None:
        raise MisreadError("is neither true nor false", "write true or false")
    return truth


def _char(text: str) -> str:
    if len(text) != 1:
        raise MisreadError("is not one character", "the type string holds any number of them")
    return text


SCALAR_READERS: dict[Type, Callable[[str], Value]] = {
    INT: _bounded(INT, LONG),
    LONG: _bounded(LONG, BIGINT),
    BIGINT: _bigint,
    DOUBLE: _double,
    BOOL: _bool,
    CHAR: _char,
    STRING: str,
}
