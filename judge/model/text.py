"""Format values as text, and make text safe to show."""

import io
import json
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain

from judge.model.long_list import type_of
from judge.model.types import Tag, Type, Value

UNKNOWN = "-"
MAX_DIGITS = 100_000
"""The most digits that an integer may have, since converting to or from text is quadratic."""
KEEP_BYTES = "surrogateescape"
"""The error handler that keeps each invalid byte of UTF-8 distinct from every real character."""
_SHORT_DIGITS = 600  # `sys.set_int_max_str_digits` cannot set a lower limit.

# Controls other than tab and newline, marks that reorder text, and what UTF-8 or XML cannot hold.
_UNSAFE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_json = json.JSONEncoder(ensure_ascii=False).encode
_DIGITS = re.compile("([0-9]{1,50})")


class CutText(str):
    """A string that `shorten` has truncated: the start of the original, followed by three dots."""

    __slots__ = ()


def parse_integer(digits: str) -> int:
    """Parse a decimal integer, bypassing the interpreter's limit on digits in `int()`."""
    if len(digits.lstrip("+-")) > MAX_DIGITS:
        raise ValueError(f"an integer has more than {MAX_DIGITS:,} digits")
    if len(digits) <= _SHORT_DIGITS:
        return int(digits)
    # At `MAX_DIGITS`, parsing each half is twenty times faster than `int()`.
    half = len(digits) // 2
    high, low = abs(parse_integer(digits[:half])), parse_integer(digits[half:])
    magnitude: int = high * 10 ** (len(digits) - half) + low
    return -magnitude if digits[0] == "-" else magnitude


def format_integer(number: int) -> str:
    """Format a decimal integer, bypassing the interpreter's limit on digits in `str()`."""
    return str(number if number.bit_length() < 1000 else Decimal(number))


def render(value: Value, type_: Type, limit: int | None = None) -> str:
    """Format a value as JSON, or as a Python literal for `any`, in at most `limit` characters."""
    literal = type_.contains(Tag.ANY)
    if limit is not None and (start := _plain_start(value, literal, limit)):
        return shorten(start, limit)
    pieces = _pieces(value, literal, limit)
    if limit is None:
        # `join` would hold every piece at once, at ten times the size of the text.
        whole = io.StringIO()
        whole.writelines(pieces)
        return whole.getvalue()
    text = ""
    for piece in pieces:
        text += piece
        if len(text) > limit:
            break
    return shorten(text, limit)


def shorten(text: str, limit: int) -> str:
    """Cut text to `limit` characters, ending it with dots if any were lost."""
    return text if len(text) <= limit else CutText(text[: limit - 3] + "...")


def excerpt(data: bytes, limit: int) -> str:
    """Decode the start of possibly invalid UTF-8, and shorten it to `limit` characters."""
    return shorten(data[: 4 * limit + 4].decode(errors="replace"), limit)


def printable(text: str) -> str:
    """Escape the characters that could control a terminal or corrupt a report file."""
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def one_line(text: str) -> str:
    """Escape control characters, including newlines and tabs, so that text stays on one line."""
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")


def display_width(text: str) -> int:
    """Count the columns that text takes in a terminal."""
    return sum(
        0 if unicodedata.combining(char) else 1 + (unicodedata.east_asian_width(char) in "WF")
        for char in text
    )


def format_ms(time: float | None) -> str:
    """Format a measured time to about three digits: `0.25 ms` or `1.50 s`."""
    if time is None:
        return UNKNOWN
    if time >= 999.5:
        return f"{time / 1000:,.2f} s"
    return f"{time:.{2 if time < 10 else 1 if time < 100 else 0}f} ms"


def count(number: int, noun: str) -> str:
    """Format a number with its noun: `1 case` or `2,000 cases`."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def _plain_start(value: Value, literal: bool, limit: int) -> str | None:
    """Fast path of `render`: format a number or the start of a flat list, or else return None."""
    kind = type(value)
    if (kind is float and math.isfinite(value)) or (kind is int and value.bit_length() <= 64):
        return repr(value)
    if kind is not list:
        return None
    # With its comma, an item takes three characters or more.
    kinds = set(map(type, start := value[: limit // 3 + 1]))
    if kinds == {int} and min(start) > -(2**64) and max(start) < 2**64:
        return repr(start)
    if kinds <= {float, bool} or (kinds == {str} and max(map(len, start)) <= limit):
        return repr(start) if literal else _json(start)
    return None


def _pieces(value: Value, literal: bool, limit: int | None) -> Iterator[str]:
    """Yield a value's text piece by piece. Strings in it are cut to `limit` characters."""
    kind = type_of(value)
    if kind is int:
        yield format_integer(value)
    elif issubclass(kind, list) or (issubclass(kind, tuple) and not literal):
        yield from _joined("[", (_pieces(item, literal, limit) for item in value), "]")
    elif issubclass(kind, tuple):
        end = ",)" if len(value) == 1 else ")"
        yield from _joined("(", (_pieces(item, literal, limit) for item in value), end)
    elif kind in (set, frozenset):
        # Sorted, so that the text does not depend on this process's hash seed.
        items = (_pieces(item, literal, limit) for item in _in_order(value))
        if literal:
            yield from _joined("{", items, "}") if value else ["set()"]
        else:
            yield from _joined("[", items, "]")
    elif kind is dict:
        entries = (
            chain(_key_pieces(key, literal, limit), [": "], _pieces(item, literal, limit))
            for key, item in value.items()
        )
        yield from _joined("{", entries, "}")
    elif kind is str:
        yield repr(value[:limit]) if literal else _json(value[:limit])
    elif not literal and (value is None or kind in (float, bool)):
        yield _json(value)
    else:
        yield repr(value[:limit] if kind is bytes else value)


def _in_order(members: Iterable[Value]) -> list[Value]:
    if set(map(type, members)) in ({int}, {float}, {str}):
        return sorted(members)
    return sorted(members, key=lambda member: "".join(_pieces(member, True, None)))


def _key_pieces(key: Value, literal: bool, limit: int | None) -> Iterable[str]:
    """Format a map's key. In JSON, a key that is not a string is quoted as one."""
    pieces = _pieces(key, literal, limit)
    return pieces if literal or type(key) is str else [_json("".join(pieces))]


def _joined(start: str, items: Iterable[Iterable[str]], end: str) -> Iterator[str]:
    yield start
    for index, item in enumerate(items):
        if index:
            yield ", "
        yield from item
    yield end


def natural_key(name: str) -> tuple[list[str | int], str]:
    """Return a sort key that compares digits as numbers, so that `2` comes before `10`."""
    parts = _DIGITS.split(name)
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name
