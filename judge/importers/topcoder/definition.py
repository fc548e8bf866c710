"""Parse a TopCoder statement's Definition (the method to write) and its resource limits."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from judge.importers.text.page import Page
from judge.model.diagnostic import Diagnostic, InputError, Location
from judge.model.kinds import Function, Param
from judge.model.limits import MB, Limits
from judge.model.type_syntax import TypeSyntaxError, parse_type
from judge.model.types import ANY, SCALARS, Type

_SEPARATOR = r"\s*+:?\s*+"
_NEXT = r"[\s-]*+"
_DEFINITION = re.compile(
    rf"\bClass(?: name)?\b{_SEPARATOR}(?P<class>\w+){_NEXT}"
    rf"(?:Method(?: name)?\b{_SEPARATOR}(?P<method>\w+){_NEXT})?"
    rf"Parameters\b{_SEPARATOR}(?P<params>[^:]{{0,600}}?){_NEXT}"
    rf"Returns\b{_SEPARATOR}(?P<returns>[^:]{{1,60}}?){_NEXT}"
    rf"Method\s+signature\b{_SEPARATOR}(?P<head>[^:(]{{1,200}})\((?P<list>[^():]*+)\)",
    re.IGNORECASE,
)
_LABELS = ("Class", "Method", "Parameters", "Returns", "Method signature")
_LABELS_HELP = "It needs Class, Method, Parameters, Returns and Method signature, in that order."
_LAST_LABELS = re.compile(rf"\bReturns\b{_SEPARATOR}[^:]{{1,60}}?Method\s+signature\b")
# Maps TopCoder's spellings of types to those that `parse_type` accepts.
_SPELLINGS = {
    r"long\s*(?:long|integer)": "long",
    r"string\s*\(\s*char\s*\)": "char",
    r"tuple\s*\(": "vector<",
    r"\)": ">",
}


@dataclass(frozen=True, slots=True)
class Definition:
    """The method that a statement defines, and the offsets of its Definition in the page."""

    function: Function
    start: int
    end: int


def find_definitions(page: Page) -> list[Definition]:
    """Return one definition per statement of the page, or raise InputError."""
    definitions = [
        Definition(_function(page, match), match.start(), match.end())
        for match in _DEFINITION.finditer(page.text)
    ]
    if not page.text.strip():
        raise InputError("there is no text to read", Location(page.path))
    if not definitions:
        missing = ", ".join(label for label in _LABELS if not re.search(rf"\b{label}\b", page.text))
        message = "the statement's Definition cannot be read"
        if missing:
            message = f"the statement has no Definition with {missing}"
        raise page.error(max(0, page.text.find("Method signature")), message, _LABELS_HELP)
    return definitions


def unread_definitions(page: Page) -> Iterator[Diagnostic]:
    """Yield an error for each Definition that cannot be parsed, so none is skipped silently."""
    rest = _DEFINITION.sub(lambda match: " " * len(match[0]), page.text)
    for match in _LAST_LABELS.finditer(rest):
        message = "this Definition cannot be read, so its statement is not imported"
        yield Diagnostic(message, page.location(match.start()), _LABELS_HELP)


def _function(page: Page, match: re.Match[str]) -> Function:
    try:
        types = [_read_type(text) for text in _split(match["params"])]
        returns = _read_type(match["returns"])
        names = _names(match, types, returns)
    except ValueError as error:
        raise page.error(match.start("head"), str(error)) from None
    method = _declaration(match["head"])[1]
    return Function(method, tuple(map(Param, names, types)), returns, match["class"])


def _names(match: re.Match[str], types: list[Type], returns: Type) -> list[str]:
    """Return the parameter names in the signature; raise ValueError if the labels disagree."""
    result, method = _declaration(match["head"])
    declared = [_declaration(text) for text in _split(match["list"])]
    if result == "def":
        declared = [(type_, name) for type_, name in declared if name != "self"]
    elif _read_type(re.sub(r"^(?:(?:public|static)\s+)+", "", result)) != returns:
        raise ValueError(f"the signature returns {result}, but Returns says {returns}")
    if match["method"] not in (None, method):
        raise ValueError(f"the signature is that of {method}, but Method says {match['method']}")
    if len(declared) != len(types) or any(
        text and _read_type(text) != type_ for (text, _), type_ in zip(declared, types, strict=True)
    ):
        listed = ", ".join(map(str, types))
        raise ValueError(f"the signature's parameters are not those of Parameters ({listed})")
    names = [name for _, name in declared]
    if len(set(names)) < len(names):
        raise ValueError("the signature has two parameters of the same name")
    return names


def _split(text: str) -> list[str]:
    return text.split(",") if text.strip() else []


def _declaration(text: str) -> tuple[str, str]:
    """Split `vector <int> a` into its type and its name. For Python, the type is empty."""
    if not (match := re.fullmatch(r"(.*?)\b([A-Za-z_]\w*)", text.strip(), re.DOTALL | re.ASCII)):
        raise ValueError(f"the signature has no name in `{text.strip()}`")
    return match[1].strip(), match[2]


def _read_type(text: str) -> Type:
    """Parse a scalar or array type, as TopCoder spells it for Java, C++, C# or Python."""
    spelled = text
    for theirs, ours in _SPELLINGS.items():
        spelled = re.sub(theirs, ours, spelled, flags=re.IGNORECASE)
    with suppress(TypeSyntaxError):
        type_ = parse_type(spelled)
        if type_.innermost in SCALARS and type_.innermost != ANY:
            return type_
    raise ValueError(f"unknown type `{' '.join(text.split())}`")


def read_limits(page: Page, start: int, end: int) -> Limits:
    """Parse the time and memory limits between two offsets. Missing ones keep their defaults."""
    limits = Limits()
    pattern = re.compile(r"\b(Time|Memory)\s+limit\s+\((?:s|MB)\)\s*:?\s*(\S*)")
    for match in pattern.finditer(page.text, start, end):
        # TopCoder's Arena client writes numbers in its user's locale.
        number = match[2].replace(",", ".")
        if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", number) or not float(number):
            raise page.error(match.start(), f"the {match[1].lower()} limit is no positive number")
        if match[1] == "Time":
            limits = replace(limits, time=float(number))
        else:
            limits = replace(limits, memory=round(float(number) * MB))
    return limits
