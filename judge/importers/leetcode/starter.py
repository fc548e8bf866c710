"""Find the functions that starter code declares, in Python, C++, Java or JavaScript."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from judge.importers.text.page import Page, split_lines
from judge.model.diagnostic import Location

_OTHER_LANGUAGE = re.compile(
    r"^[ \t]*```[ \t]*(?:c|c#|cs|csharp|dart|go|golang|kotlin|php|rust|scala|swift|ts|typescript)"
    r"[ \t]*\n(?:.*\n)*?[ \t]*```",
    re.MULTILINE | re.IGNORECASE,
)
_CLASS = re.compile(r"^([ \t]*)(?:(?:public|private|static|final) )*(?:class|struct) (\w+)", re.M)
_PYTHON = re.compile(
    r"^(?P<indent>[ \t]*)def (?P<name>\w+)\(\s*self\b,?(?P<params>[^()]*)\)"
    r"(?: *-> *(?P<returns>[^:\n]+))?:(?:\s*\"\"\"(?P<doc>[^\"]*)\"\"\")?",
    re.MULTILINE,
)
_TYPED = re.compile(
    r"^(?P<indent>[ \t]*+)(?:(?P<access>public|private|protected):? +)?"
    r"(?:(?:static|final|inline|explicit|synchronized) )*+"
    r"(?P<returns>\w[][\w:<>,*& ]{0,100}?[ *&>])??(?P<name>\w+) ?\((?P<params>[][\w\s:<>,*&]*)\)"
    r"\s*(?:const\s*|throws [\w, ]+|:[^;{}]{1,400})?\{",
    re.MULTILINE,
)
_JAVASCRIPT = re.compile(
    r"/\*\*(?P<doc>(?:(?!\*/|/\*\*).){0,2000}+)\*/\s*?^(?P<indent>[ \t]*)"
    r"(?:(?:var|let|const) |function |(?P<owner>\w+)\.prototype\.)?"
    r"(?P<name>\w+)(?: *= *(?:function *)?| *)\((?P<params>[\w\s,]*)\)",
    re.MULTILINE | re.DOTALL,
)
_RESULT = re.compile(r":rtype: *(\S+)|@returns? *\{(.*?)\}")
_CALL = re.compile(r"(?:[=(.,!]|return|^) *+(\w++)\(", re.MULTILINE)
_MOST = 1000
"""How many declarations of one dialect are read. No starter code comes near it."""
_KEYWORDS = {"if", "for", "while", "switch", "catch", "function", "else", "new", "return"}


class Dialect(Enum):
    """How much a declaration's types tell, from the most to the least."""

    TYPED = auto()
    """C++ and Java."""
    PYTHON = auto()
    """An `int` may be a `long`, and a `str` a `char`."""
    JAVASCRIPT = auto()
    """A `number` may be an `int`, a `long` or a `double`."""


@dataclass(frozen=True, slots=True)
class Declaration:
    """A constructor has the name of its class. A type is as it is written, or empty."""

    dialect: Dialect
    owner: str
    name: str
    params: tuple[tuple[str, str], ...]
    """Each one's name and type."""
    returns: str
    location: Location
    is_private: bool = False
    uses: int = 0
    """How often the code calls it."""


def find_declarations(path: str, code: str) -> list[Declaration]:
    """`code` may have a statement around it, and be a whole solution or several."""
    code = _OTHER_LANGUAGE.sub(lambda found: "\n" * found[0].count("\n"), code)
    page, classes = Page(path, split_lines(code)), list(_CLASS.finditer(code))
    uses = Counter(_CALL.findall(code))
    found = []
    for dialect, pattern in zip(Dialect, (_TYPED, _PYTHON, _JAVASCRIPT), strict=True):
        for match in islice(pattern.finditer(code), _MOST):
            parts = match.groupdict("")
            owner = parts.get("owner") or _owner(match, classes, dialect)
            name = owner if parts["name"] in ("__init__", "constructor") else parts["name"]
            if dialect is Dialect.TYPED and not _is_declaration(parts, owner):
                continue
            doc = parts.get("doc", "")
            documented = "".join(next(iter(_RESULT.findall(doc)), ()))
            declaration = Declaration(
                dialect,
                owner,
                name,
                params=tuple(_params(parts["params"], doc, dialect)),
                returns=parts.get("returns", "").strip() or documented,
                location=page.location(match.start("name")),
                is_private=parts.get("access") == "private",
                uses=uses[name],
            )
            found.append(declaration)
    return found


def _owner(function: re.Match[str], classes: list[re.Match[str]], dialect: Dialect) -> str:
    """Return the class that holds a function. Pasting may have lost the indentation."""
    before = [it for it in classes if it.start() < function.start("name")]
    around = [it for it in before if len(it[1]) < len(function["indent"])]
    candidates = around if dialect is Dialect.JAVASCRIPT else around or before
    return candidates[-1][2] if candidates else ""


def _is_declaration(parts: dict[str, str], owner: str) -> bool:
    """Tell a method of C++ or Java from a statement with a block, and from JavaScript."""
    if _KEYWORDS & {parts["name"], *parts["returns"].split()}:
        return False
    is_typed = all(re.search(r"\S[ *&>]+\w", it) for it in _split(parts["params"]))
    return is_typed and (bool(parts["returns"]) or parts["name"] == owner)


def _params(text: str, doc: str, dialect: Dialect) -> Iterator[tuple[str, str]]:
    documented = re.findall(r":type \w+: *(\S+)|@param *\{(.*?)\}", doc)
    for place, param in enumerate(_split(text)):
        if dialect is Dialect.TYPED:
            found = re.fullmatch(r"(?:final )?(.*?)(\w*) *((?:\[\])*)", param)
            yield (found[2], found[1].strip() + found[3]) if found else ("", param)
        else:
            name, _, annotation = param.partition("=")[0].partition(":")
            stated = "".join(documented[place]) if place < len(documented) else ""
            yield name.strip(), annotation.strip() or stated


def _split(text: str) -> Iterator[str]:
    """Cut a list of parameters at the commas that are outside brackets."""
    depth, param = 0, ""
    for char in text + ",":
        depth += (char in "<[") - (char in ">]")
        if char != "," or depth > 0:
            param += char
        elif param.strip():
            yield " ".join(param.split())
            param = ""
