"""Write single values as tidy YAML that reads back exactly."""

import math
import re
import textwrap

from judge.model.text import format_integer, render
from judge.model.types import SCALARS, STRING, Tag, Type, Value

WIDTH = 100
_LONGEST_KEY = 200
"""The longest key written without a `?` before it, which YAML needs beyond 1,024 bytes."""

_BARE = re.compile(r"[A-Za-z_](?:[\w .()/+-]*[\w.()])?", re.ASCII).fullmatch
# Quoted although the judge would read them rightly, because other YAML readers would not.
_WORDS = frozenset({"null", "true", "false", "yes", "no", "on", "off"})
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"}


def inline(value: Value) -> str:
    """Write a value on one line, with every string in quotes."""
    if value is None:
        return "null"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return format_integer(value)
    if isinstance(value, float):
        return repr(value) if math.isfinite(value) else re.sub("(?=inf|nan)", ".", repr(value))
    if isinstance(value, str):
        is_simple = value.isprintable() and '"' not in value and "\\" not in value
        return f'"{value if is_simple else "".join(map(_escaped, value))}"'
    if isinstance(value, dict):
        return "{" + ", ".join(_entry(key, item) for key, item in value.items()) + "}"
    return f"[{', '.join(map(inline, sorted(value) if isinstance(value, set) else value))}]"


def _entry(key: Value, value: Value) -> str:
    text = inline(key)
    return f"{'? ' if len(text) > _LONGEST_KEY else ''}{text}: {inline(value)}"


def word(text: str) -> str:
    """Write a name or a phrase, in quotes only if it needs them."""
    return text if _BARE(text) and text.lower() not in _WORDS else inline(text)


def flow(entries: dict[str, str]) -> str:
    """Write a mapping on one line, in braces. Its values are already YAML text."""
    return "{" + ", ".join(f"{word(key)}: {text}" for key, text in entries.items()) + "}"


def indented(lines: list[str]) -> list[str]:
    return [f"  {line}" if line else "" for line in lines]


def section(key: str, lines: list[str]) -> list[str]:
    return [f"{key}:", *indented(lines)] if lines else []


def text_entry(key: str, text: str) -> list[str]:
    """Write `key: text`, as a `|` block if the text has newlines and a block keeps it exactly."""
    lines = text.removesuffix("\n").split("\n")
    # Spaces at the end of a line would be invisible there, and editors remove them.
    fits = all(line.replace("\t", "").isprintable() and line == line.rstrip() for line in lines)
    if "\n" not in text or not fits or not lines[-1]:
        return [f"{key}: {word(text)}"]
    depth = "2" if text.lstrip("\n")[0] in " \t" else ""
    return [f"{key}: |{depth}{'' if text[-1] == chr(10) else '-'}", *indented(lines)]


def value_entry(key: str, value: Value, type_: Type) -> list[str]:
    """Write `key: value` for a typed value, with a grid or a table one row to a line."""
    if type_.contains(Tag.ANY):
        return [f"{key}: {_literal(render(value, type_))}"]
    type_ = type_.non_null
    if value is None:
        return [f"{key}: null"]
    if type_ == STRING and "\n" in value:
        return text_entry(key, value)
    if _has_rows(value, type_):
        return [f"{key}:", *indented(_rows(value, type_))]
    first, *rest = _wrapped(value, type_)
    return [f"{key}: {first}", *indented(rest)]


def _has_rows(value: Value, type_: Type) -> bool:
    if not type_.is_array or len(value) < 2:
        return False
    if type_.item.is_array:
        return True
    if type_.item.parts or type_.item.is_linked:
        return type_.item.non_null not in SCALARS and len(inline(value)) > WIDTH - 20
    if type_.item != STRING:
        return False
    is_board = len(set(map(len, value))) == 1 and (len(value[0]) > 1 or len(value) < 4)
    return is_board or len(inline(value)) > WIDTH - 20


def _rows(value: Value, type_: Type) -> list[str]:
    lines = []
    for row in value:
        is_table = type_.item.is_array and type_.item.item.is_array and _has_rows(row, type_.item)
        first, *rest = _rows(row, type_.item) if is_table else _wrapped(row, type_.item)
        lines += [f"- {first}", *indented(rest)]
    return lines


def _wrapped(value: Value, type_: Type) -> list[str]:
    """Write a value in flow style, wrapped if it is long and holds no text or map."""
    text = inline(value)
    if len(text) <= 2 * WIDTH or type_ in SCALARS or type_.contains(Tag.STRING, Tag.CHAR, Tag.MAP):
        return [text]
    return textwrap.wrap(text, WIDTH - 20, break_long_words=False, break_on_hyphens=False)


def _literal(text: str) -> str:
    if re.fullmatch(r"-?\w[\w.+-]*", text, re.ASCII):
        return text
    # Single quotes spare a literal's backslashes and double quotes from being escaped again.
    return f"'{text}'" if "'" not in text and ("\\" in text or '"' in text) else inline(text)


def _escaped(char: str) -> str:
    if char in _ESCAPES:
        return _ESCAPES[char]
    if char.isprintable():
        return char
    return f"\\u{ord(char):04x}" if ord(char) < 0x10000 else f"\\U{ord(char):08x}"
