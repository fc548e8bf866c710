"""Find the functions that starter code declares, in any language whose functions can be called."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from judge.importers.leetcode.starter_syntax import (
    go_heads,
    rust_heads,
    split_params,
    typescript_heads,
)
from judge.importers.text.page import Page, split_lines
from judge.model.diagnostic import Location

_FENCE = r"(?mi)^[ \t]*```[ \t]*(?:{})[ \t]*\n(?:.*\n)*?[ \t]*```"
_UNSUPPORTED_BLOCK = re.compile(_FENCE.format("c|c#|cs|csharp|dart|kotlin|php|scala|swift"))
_GO_RUST_OR_TYPESCRIPT_BLOCK = re.compile(_FENCE.format("go|golang|rust|ts|typescript"))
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
_MAX_DECLARATIONS = 1000
"""The most declarations read per dialect; far more than any starter code has."""
_KEYWORDS = {"if", "for", "while", "switch", "catch", "else", "new", "return"}
_KEYWORDS |= {"function", "func", "fn"}


class Dialect(Enum):
    """The language of a declaration, ordered from the most precise types to the least."""

    TYPED = auto()
    """C++ or Java, whose types are exact."""
    GO = auto()
    RUST = auto()
    PYTHON = auto()
    """Python, where `int` may mean `long`, and `str` may mean `char`."""
    JAVASCRIPT = auto()
    """JavaScript, where `number` may mean `int`, `long` or `double`."""
    TYPESCRIPT = auto()

    @property
    def is_exact(self) -> bool:
        return self in (Dialect.TYPED, Dialect.GO, Dialect.RUST)

    @property
    def has_one_number_type(self) -> bool:
        return self in (Dialect.JAVASCRIPT, Dialect.TYPESCRIPT)


_PATTERNS = {Dialect.TYPED: _TYPED, Dialect.PYTHON: _PYTHON, Dialect.JAVASCRIPT: _JAVASCRIPT}
_HEADS = {Dialect.GO: go_heads, Dialect.RUST: rust_heads, Dialect.TYPESCRIPT: typescript_heads}


@dataclass(frozen=True, slots=True)
class Declaration:
    """A function declared in starter code, with its types as written ("" if it has none).

    `owner` is its class. A constructor's `name` is that of the class too.
    """

    dialect: Dialect
    owner: str
    name: str
    params: tuple[tuple[str, str], ...]
    """The name and type of each parameter."""
    returns: str
    location: Location
    is_private: bool = False
    uses: int = 0
    """How many times the code calls this function."""


def find_declarations(path: str, code: str) -> list[Declaration]:
    """Find the functions declared in `code`, which may also hold prose and whole solutions."""
    code = _blanked(_UNSUPPORTED_BLOCK, code)
    declarations = _matched(path, _blanked(_GO_RUST_OR_TYPESCRIPT_BLOCK, code))
    page, mentions = Page(path, split_lines(code)), Counter(re.findall(r"\b(\w++)\(", code))
    for dialect, heads in _HEADS.items():
        for head in islice(heads(code), _MAX_DECLARATIONS):
            signature = head.owner, head.name, head.params, head.returns
            location, uses = page.location(head.offset), mentions[head.written_name] - 1
            declarations.append(Declaration(dialect, *signature, location, uses=uses))
    return declarations


def _blanked(blocks: re.Pattern[str], code: str) -> str:
    return blocks.sub(lambda block: "\n" * block[0].count("\n"), code)


def _matched(path: str, code: str) -> list[Declaration]:
    """Find the functions that are declared in C++, Java, Python or JavaScript."""
    page, classes = Page(path, split_lines(code)), list(_CLASS.finditer(code))
    uses = Counter(_CALL.findall(code))
    declarations = []
    for dialect, pattern in _PATTERNS.items():
        for match in islice(pattern.finditer(code), _MAX_DECLARATIONS):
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
            declarations.append(declaration)
    return declarations


def _owner(function: re.Match[str], classes: list[re.Match[str]], dialect: Dialect) -> str:
    """Return the name of the class that holds a function, even if indentation was lost."""
    before = [head for head in classes if head.start() < function.start("name")]
    around = [head for head in before if len(head[1]) < len(function["indent"])]
    candidates = around if dialect is Dialect.JAVASCRIPT else around or before
    return candidates[-1][2] if candidates else ""


def _is_declaration(parts: dict[str, str], owner: str) -> bool:
    """Whether a regex match is a C++ or Java method, and not a control block or JavaScript."""
    if _KEYWORDS & {parts["name"], *parts["returns"].split()}:
        return False
    is_typed = all(re.search(r"\S[ *&>]+\w", param) for param in split_params(parts["params"]))
    return is_typed and (bool(parts["returns"]) or parts["name"] == owner)


def _params(text: str, doc: str, dialect: Dialect) -> Iterator[tuple[str, str]]:
    documented = re.findall(r":type \w+: *(\S+)|@param *\{(.*?)\}", doc)
    for place, param in enumerate(split_params(text)):
        if dialect is Dialect.TYPED:
            match = re.fullmatch(r"(?:final )?(.*?)(\w*) *((?:\[\])*)", param)
            yield (match[2], match[1].strip() + match[3]) if match else ("", param)
        else:
            name, _, annotation = param.partition("=")[0].partition(":")
            stated = "".join(documented[place]) if place < len(documented) else ""
            yield name.strip(), annotation.strip() or stated
