"""Split a program into tokens, and find the extent of its expressions, without parsing it.

That is enough to make mutants in any language, since one that does not compile is not counted.
"""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from judge.languages import sources
from judge.languages.go import imports as go
from judge.languages.rust import calls as rust

_PYTHON_TEXT = re.compile(
    r"""\#[^\n]*+|(\"\"\"|''')(?:\\.|.)*?\1|(["'])(?:\\.|(?!\2)[^\\\n])*+\2""", re.DOTALL
)
_SCRIPT_TEXT = re.compile(
    r"""//[^\n]*+|/\*.*?(?:\*/|\Z)|`(?:\\.|[^\\`])*+`?|(["'])(?:\\.|(?!\1)[^\\\n])*+\1""", re.DOTALL
)
_NOT_CODE = {
    "python": _PYTHON_TEXT,
    "javascript": _SCRIPT_TEXT,
    "typescript": _SCRIPT_TEXT,
    "go": go.NOT_CODE,
    "rust": rust.NOT_CODE,
}
"""What matches the comments and strings of a language that does not write them as C does."""
_NO_LOGIC = re.compile(
    r"""^[ \t]*(?:
      \#[ \t]*define[ \t]+\w+(?:\([^)\n]*\))?  # A macro's name, but not its body.
    | \#.*
    | (?:import|from|package|use|using\s+namespace)[ \t]+[\w.{("*](?!=).*
    | @[\w.]+(?:\(.*\)[ \t]*$)?  # An annotation or a decorator.
    )""",
    re.MULTILINE | re.VERBOSE,
)
_END_OF_MACRO = re.compile(r"^[ \t]*#[ \t]*define(?:\\\n|.)*+\n", re.MULTILINE)
_END_OF_STATEMENT = re.compile(r'(?:[\w)\]"]|\+\+|--)[ \t]*+\n(?=\s*+[\w}])')
_OPTIONAL_SEMICOLONS = ("go", "javascript", "typescript")
_TOKEN = re.compile(
    r"\blong\s+long(?:\s+int)?\b|\d[\w.']*(?:(?<=[eE])[-+]\d+)?|\w+|\"+|\\\n|\n"
    r"|[=!]==|<<=|>>>?=|//=|\*\*|//|->|=>|::|\+\+|--|&&|\|\||<<|>>|[-+*/%&|^<>=!:]=|\S"
)
_TYPE_ARGUMENTS = re.compile(
    r"""(?<=\w)(?:::|\s)?<(?!\s)
    (?:(?!\b(?:and|or)\b)[\w\s:,.*'\[\]()] | (?<!\w)\? | &(?!&) | <(?!<) | >(?=[^;(]*>))*>""",
    re.VERBOSE,
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Token(NamedTuple):
    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Code:
    """A program's text and tokens. A string is one token of quotes, and a comment is none."""

    text: str
    is_python: bool
    tokens: tuple[Token, ...]
    partners: dict[int, int]
    """The index of the other bracket of each pair, by the index of either."""

    @classmethod
    def of(cls, text: str, language: str | None) -> "Code":
        is_python = language == "python"
        tokens: list[Token] = []
        partners: dict[int, int] = {}
        opened: list[int] = []
        for found in _TOKEN.finditer(_masked(text, language)):
            word = found[0]
            if word.endswith("\n") and (word != "\n" or opened or not is_python):
                continue  # Only in Python does a line end a statement, and not within brackets.
            if word in _CLOSERS:
                opened.append(len(tokens))
            elif word in _CLOSERS.values() and opened:
                partners |= {opened[-1]: len(tokens), len(tokens): opened.pop()}
            tokens.append(Token(" ".join(word.split()) or word, *found.span()))
        return cls(text, is_python, tuple(tokens), partners)

    def word(self, index: int) -> str:
        """Return a token's text, or "" beyond either end."""
        return self.tokens[index].text if 0 <= index < len(self.tokens) else ""

    def text_of(self, first: int, last: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[last].end]

    def reach(self, index: int, step: int, stops: Container[str]) -> int:
        """Walk from a token past whole brackets. Return the last token before a stop or an end."""
        entering = _CLOSERS if step > 0 else _CLOSERS.values()
        while (word := self.word(index + step)) and word not in stops:
            if index + step in self.partners and word not in entering:
                break
            index = self.partners.get(index + step, index + step)
        return index

    def arguments(self, opening: int) -> Iterator[tuple[int, int]]:
        """Yield the first and last token of each argument within the bracket at `opening`."""
        before = opening
        while before < self.partners.get(opening, opening) - 1:
            last = self.reach(before, 1, (",",))
            if last > before:
                yield before + 1, last
            before = last + 1


def _masked(text: str, language: str | None) -> str:
    """Blank out all that is not to be changed, keeping every offset."""

    def blank(found: re.Match[str]) -> str:
        return re.sub("[^\n]", " ", found[0])

    def hide(found: re.Match[str]) -> str:
        return blank(found) if found[0].startswith(("#", "/")) else '"' * len(found[0])

    code = _NOT_CODE.get(language or "", sources.NOT_CODE).sub(hide, text)
    if language == "python":
        return _NO_LOGIC.sub(blank, code)
    # A line end that ends a macro or a statement becomes a semicolon.
    ends = _END_OF_STATEMENT if language in _OPTIONAL_SEMICOLONS else _END_OF_MACRO
    characters = list(_NO_LOGIC.sub(blank, code))
    for found in ends.finditer(code):
        characters[found.end() - 1] = ";"
    code = "".join(characters)
    # The brackets of `vector<long long>` are no comparisons, but the types in them may change.
    return _TYPE_ARGUMENTS.sub(lambda found: re.sub("[<>]", "`", found[0]), code)
