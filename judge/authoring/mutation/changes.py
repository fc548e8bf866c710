"""The small changes that make mutants: the slips that a programmer is likely to make."""

import keyword
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from judge.authoring.mutation.tokens import Code


class Change(NamedTuple):
    """Text to put in place of the tokens from `first` to `last`."""

    first: int
    last: int
    text: str


def _both_ways(pairs: str) -> dict[str, tuple[str, ...]]:
    couples = [pair.split("/") for pair in pairs.split()]
    return {one: (other,) for couple in couples for one, other in (couple, couple[::-1])}


_MISTAKEN_FOR = {
    **_both_ways("</<= >/>= +/- and/or &&/|| break/continue True/False true/false any/all"),
    **_both_ways("min/max Min/Max floor/ceil bisect_left/bisect_right lower_bound/upper_bound"),
    **_both_ways("min_element/max_element popleft/pop front/back ===/!== &/| &=/|="),
    "==": ("!=", "<=", ">="),
    "!=": ("==", "<", ">"),
    "+=": ("-=", "="),
    "-=": ("+=",),
    "*=": ("+=",),
    "^": ("|",),
    "^=": ("|=",),
    "*": ("+",),
    "//": ("/",),
    "while": ("if",),
    "elif": ("if",),
    "bisect": ("bisect_left",),
    "not": ("",),
    "!": ("",),
}
_BINARY = frozenset({"+", "-", "*", "&", "|", "^"})
"""The operators that mean something else, such as a pointer, unless an operand comes first."""
_NARROWER = {
    **dict.fromkeys(("long long", "long long int", "long", "int64_t", "ll"), "int"),
    "uint64_t": "uint32_t",
    "int64": "int32",
    "i64": "i32",
    "u64": "u32",
    "Long": "Integer",
    "__int128": "long long",
    "double": "float",
}
_INTEGER = re.compile(r"(0|[1-9][0-9_']{0,30})([lL]{0,2})")
_LEFT_OUT_CALLS = {"abs": "", "sorted": "list", "reversed": "list", "set": "list"}
_SIZES = frozenset({"len", "size", "length", "strlen"})
_ENDS_OF_CONDITION = frozenset(
    {*",;:?={}\n", "=>", "or", "||"}
    | {"if", "elif", "else", "while", "for", "return", "assert", "lambda", "yield"}
)
_WORDS_BEFORE_OPERAND = frozenset({"return", "case", "in", "else", "and", "or", "not", "if"})
_DECLARING = frozenset({*"`*&[", ":="})
"""What may follow the first word of a declaration. A backtick is a bracket of `set<int>`."""
_CONTROL_WORDS = frozenset(
    {"if", "else", "for", "while", "do", "switch", "case", "return", "throw", "delete"}
)


def changes_to(code: Code) -> Iterator[Change]:
    for index in range(len(code.tokens)):
        for rule in _RULES:
            yield from rule(code, index)


def narrowed(code: Code) -> Iterator[tuple[str, list[Change]]]:
    """Yield each wide type that a program uses more than once, with the changes to all its uses."""
    for wide, narrow in () if code.is_python else _NARROWER.items():
        uses = [index for index, token in enumerate(code.tokens) if token.text == wide]
        if len(uses) > 1:
            yield f"`{narrow}` for every `{wide}`", [Change(index, index, narrow) for index in uses]


def _other_word(code: Code, index: int) -> Iterator[Change]:
    """Change an operator or a name for one that is easily mistaken for it."""
    word = code.word(index)
    if word in _BINARY and not _ends_operand(code, index - 1):
        return
    is_declaration = word in "*&" and not code.is_python and _is_type(code, index - 1)
    for other in () if is_declaration else _MISTAKEN_FOR.get(word, ()):
        yield Change(index, index, other)
    if word in _NARROWER and not code.is_python:
        yield Change(index, index, _NARROWER[word])


def _ends_operand(code: Code, index: int) -> bool:
    word = code.word(index)
    return bool(re.match(r'[\w)\]"]', word)) and word not in _WORDS_BEFORE_OPERAND


def _is_type(code: Code, index: int) -> bool:
    word = code.word(index)
    return word in (*_NARROWER, "int", "char", "auto", "string") or word.endswith("Node")


def _other_number(code: Code, index: int) -> Iterator[Change]:
    """Make an integer off by one. Make a large one, such as a table's size, too small."""
    if not (found := _INTEGER.fullmatch(code.word(index))):
        return
    number, suffix = int(re.sub("[_']", "", found[1])), found[2]
    others = (number // 10,) if number >= 1000 else (number + 1, number - 1)
    for other in others:
        yield Change(index, index, f"({other}{suffix})" if other < 0 else f"{other}{suffix}")
    if suffix:
        yield Change(index, index, str(number))


def _other_bound(code: Code, index: int) -> Iterator[Change]:
    """Make a size, or an end of a `range`, off by one."""
    word, closing = code.word(index), code.partners.get(index + 1)
    if word in _SIZES and (closing or code.word(index - 1) == "."):
        last = closing or index
        yield Change(index, last, f"{code.text_of(index, last)} - 1")
    if word == "range" and closing:
        bounds = list(code.arguments(index + 1))[:2]
        for first, last in bounds:
            has_number = _INTEGER.fullmatch(code.word(last))  # `_other_number` changes that.
            for sign in () if has_number else "+-":
                yield Change(first, last, f"{code.text_of(first, last)} {sign} 1")
        if len(bounds) == 1:
            yield Change(*bounds[0], f"1, {code.text_of(*bounds[0])}")


def _dropped_condition(code: Code, index: int) -> Iterator[Change]:
    """Drop one side of an `and` or an `or`, or make an `if` always or never hold."""
    word = code.word(index)
    if word in ("and", "&&", "or", "||"):
        stops = _ENDS_OF_CONDITION | {word}
        yield Change(code.reach(index, -1, stops), index, "")
        if code.word((last := code.reach(index, 1, stops)) + 1) != word:
            yield Change(index, last, "")
    if word in ("if", "elif"):
        is_bracketed = not code.is_python and code.word(index + 1) == "("
        stops = frozenset({":", "else", "for", "if"} if code.is_python else {"{"})
        last = code.partners.get(index + 1, 0) if is_bracketed else code.reach(index, 1, stops)
        for truth in ("True", "False") if code.is_python else ("1 == 1", "1 == 0"):
            if last > index:
                yield Change(index + 1, last, f"({truth})" if is_bracketed else truth)


def _dropped_step(code: Code, index: int) -> Iterator[Change]:
    """Leave out an `abs` or a sort, a remainder, or one side of a `min` or a `max`."""
    word, closing, first = code.word(index), code.partners.get(index + 1), index
    while code.word(first - 1) in (".", "::"):  # As in `Math.abs` and `std::max`.
        first -= 2
    if closing and word in _LEFT_OUT_CALLS and (code.is_python or word == "abs"):
        yield Change(max(first, 0), index, _LEFT_OUT_CALLS[word])
    if closing and word in ("min", "max") and len(sides := list(code.arguments(index + 1))) > 1:
        for side in sides:
            yield Change(max(first, 0), closing, f"({code.text_of(*side)})")
    if word == "%" and code.word(index + 1):
        yield Change(index, end_of_operand(code, index + 1), "")


def end_of_operand(code: Code, first: int) -> int:
    """Return the last token of an operand such as `m`, `self.m`, `len(a)` or `m[0]`."""
    last = max(first, code.partners.get(first, first))
    while True:
        following = code.word(last + 1)
        if following in (".", "::", "->") and code.word(last + 2):
            last += 2
        elif following in ("(", "[") and last + 1 in code.partners:
            last = code.partners[last + 1]
        else:
            return last


def _dropped_statement(code: Code, index: int) -> Iterator[Change]:
    """Leave out a statement that assigns or calls."""
    word, following = code.word(index), code.word(index + 1)
    if not (_starts_statement(code, index) and (word.isidentifier() or word in ("++", "--"))):
        return
    last = code.reach(index - 1, 1, ("\n", ";"))
    if code.is_python:
        # Without a name's first assignment, a program only crashes.
        is_known = following != "=" or any(token.text == word for token in code.tokens[:index])
        if is_known and not keyword.iskeyword(word):
            yield Change(index, last, "pass")
        return
    is_declaration = word.isidentifier() and (following.isidentifier() or following in _DECLARING)
    is_declaration &= following != "[" or code.word(index + 2) == "]"
    if code.word(last + 1) == ";" and not (is_declaration or word in _CONTROL_WORDS):
        yield Change(index, last, "")


def _starts_statement(code: Code, index: int) -> bool:
    before = code.word(index - 1)
    if code.is_python:
        return before in ("\n", ";")
    if before == ")":  # The body of `if (...)` may have no braces.
        return code.word(code.partners.get(index - 1, 0) - 1) in _CONTROL_WORDS
    if before == ";":  # Those of `for (;;)` end no statement.
        return code.word(code.reach(index, -1, ()) - 1) != "("
    return before in ("{", "}", "else")


_RULES: tuple[Callable[[Code, int], Iterator[Change]], ...] = (
    _other_word,
    _other_number,
    _other_bound,
    _dropped_condition,
    _dropped_step,
    _dropped_statement,
)
