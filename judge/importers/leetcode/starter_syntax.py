"""Read the functions of starter code in Go, Rust and TypeScript, whose types follow the names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.languages.naming import camel_case

_GO = re.compile(
    r"^[ \t]*func (?:\(\w* ?\*?(?P<owner>\w+)\) )?(?P<name>\w+)"
    r"\((?P<params>[][\w\s,*]*)\) *(?P<returns>[][\w *()]{0,100})\{",
    re.MULTILINE,
)
_RUST = re.compile(
    r"^[ \t]*(?:impl(?:<[^{}\n]{0,100}?>)? (?:\S+ for )?(?P<owner>\w+)|(?:pub )?fn (?P<name>\w+)"
    r"\((?P<params>[][\w\s:<>,&']*)\) *(?:-> (?P<returns>[\w<>,&' ]{1,100}))?\{)",
    re.MULTILINE,
)
_TYPESCRIPT = re.compile(
    r"^[ \t]*(?:export )?(?:class (?P<owner>\w+)|(?P<head>function |public |private )?(?P<name>\w+)"
    r"\((?P<params>\s*(?:(?:\w+ )?\w+: [][\w\s:<>,|()]*?)?)\)"
    r"(?:: (?P<returns>[][\w<>,|() ]{1,100}))? *\{)",
    re.MULTILINE,
)
_GO_TYPES = {"int64": "long", "int32": "int", "float64": "double", "byte": "char", "rune": "char"}
_RUST_TYPES = {"i32": "int", "usize": "int", "i64": "long", "u32": "long", "f64": "double"}


class Head(NamedTuple):
    """A function's head, with its names and types as LeetCode's other languages have them."""

    offset: int
    written_name: str
    owner: str
    name: str
    params: tuple[tuple[str, str], ...]
    returns: str


def go_heads(code: str) -> Iterator[Head]:
    for match in _GO.finditer(code):
        owner, name, params = match["owner"] or "", match["name"], list[tuple[str, str]]()
        for param in reversed(list(split_params(match["params"]))):
            param_name, _, type_ = param.partition(" ")
            # In `a, b int`, the first takes its type from the second.
            params.insert(0, (param_name, _go_type(type_) if type_ or not params else params[0][1]))
        returns = _go_type(match["returns"].strip(" ()").rpartition(" ")[2]) or "void"
        if name == "Constructor":
            owner = name = returns
        elif owner:
            name = name[0].lower() + name[1:]
        yield Head(match.start("name"), match["name"], owner, name, tuple(params), returns)


def rust_heads(code: str) -> Iterator[Head]:
    owner = ""
    for match in _RUST.finditer(code):
        if match["owner"]:
            owner = match["owner"]
            continue
        typed = (param.partition(":") for param in split_params(match["params"]) if ":" in param)
        params = tuple((camel_case(_last_word(name)), _rust_type(text)) for name, _, text in typed)
        name = owner if match["name"] == "new" else camel_case(match["name"])
        returns = _rust_type(match["returns"] or "void")
        yield Head(match.start("name"), match["name"], owner, name, params, returns)


def typescript_heads(code: str) -> Iterator[Head]:
    last_class = ""
    for match in _TYPESCRIPT.finditer(code):
        if match["owner"]:
            last_class = match["owner"]
        elif match["params"].strip() or match["returns"]:  # Without a type, it is JavaScript.
            owner = "" if match["head"] == "function " else last_class
            typed = (param.partition(":") for param in split_params(match["params"]))
            params = tuple((_last_word(name), _typescript_type(text)) for name, _, text in typed)
            name = owner if match["name"] == "constructor" else match["name"]
            returns = _typescript_type(match["returns"] or "")
            yield Head(match.start("name"), match["name"], owner, name, params, returns)


def split_params(text: str) -> Iterator[str]:
    """Split a parameter list at the commas that are outside brackets."""
    depth, param = 0, ""
    for char in text + ",":
        depth += (char in "<[") - (char in ">]")
        if char != "," or depth > 0:
            param += char
        elif param.strip():
            yield " ".join(param.split())
            param = ""


def _last_word(text: str) -> str:
    """Return a parameter's name without a word before it, such as `mut` or `private`."""
    return text.strip().rpartition(" ")[2]


def _go_type(text: str) -> str:
    item = text.replace("[]", "").replace("*", "")
    return _GO_TYPES.get(item, item) + "[]" * text.count("[]")


def _rust_type(text: str) -> str:
    text = re.sub(r"&|\bmut\b|\s", "", text)
    text = re.sub(r"Option<(?:Box<(\w+)>|Rc<RefCell<(\w+)>>)>", r"\1\2", text)
    return re.sub(r"\w+", lambda word: _RUST_TYPES.get(word[0], word[0]), text).replace(
        "Vec", "List"
    )


def _typescript_type(text: str) -> str:
    return re.sub(r"[()]", "", text).replace("Array<", "List<").strip()
