"""The changes by which a Python program mishandles some values, such as zero or a long list.

Cases that catch these reach each variable's edges, and so catch many mistakes of other methods too.
There are too many such mutants to compile, so other languages get none.
"""

import ast
import builtins
import keyword
from collections.abc import Iterator

from judge.authoring.mutation.changes import Change, end_of_operand
from judge.authoring.mutation.tokens import Code
from judge.files.python_syntax import parse_python

_OF_NUMBER = (
    "({0} or 1)",
    *(f"({{0}} - ({{0}} == {odd}))" for odd in (1, 3, 5)),
    *(f"({{0}} + ({{0}} == {even}))" for even in (2, 4, 6)),
    *(f"({{0}} + ({{0}} {far}))" for far in ("< 0", "> 10", "> 100", "> 1000")),
)
"""Templates that make a number off by one, each for only some values that cases must reach."""
_OF_SEQUENCE = (
    "{0}[:-1]",
    "{0}[-6:]",
    "({0} + {0}[-1:])",
    "list(dict.fromkeys({0}))",
    "({0} * 2 if len({0}) == 1 else {0})",
)
_GIVE_NUMBERS = frozenset({"len", "max", "min", "sum"})
_TAKE_SEQUENCES = _GIVE_NUMBERS | {"enumerate", "zip", "sorted", "set", "reversed", "Counter"}
_ASSIGNING = frozenset({"=", "+=", "-=", "*=", "//=", "%=", "|=", "&=", "^=", ":="})


def value_changes(code: Code) -> Iterator[Change]:
    """Yield the changes to each value that Python code reads, as a number or as a sequence."""
    reads = list(_reads(code)) if code.is_python else []
    sequences = {code.word(index) for index in reads if _is_used_as_sequence(code, index)}
    functions = {code.word(at + 1) for at, token in enumerate(code.tokens) if token.text == "def"}
    for first in reads:
        last = end_of_operand(code, first)
        if any(code.word(index) in functions for index in range(first + 1, last)):
            continue  # Most forms would call it twice, which makes a recursion exponential.
        if code.word(last) == ")" and code.word(first) not in _GIVE_NUMBERS:
            continue  # A method's result may be of any type.
        forms = _OF_SEQUENCE if first == last and code.word(first) in sequences else _OF_NUMBER
        for form in forms:
            yield Change(first, last, form.format(code.text_of(first, last)))


def _reads(code: Code) -> Iterator[int]:
    """Yield each token at which a variable is read, or a builtin gives a number."""
    builtin_names = set(dir(builtins)) - _variables(code)
    is_declared = False  # Whether the names here are parameters, or the targets of a `for`.
    end_of_header = -1
    for index, (word, _, _) in enumerate(code.tokens):
        if word == "def":
            end_of_header = code.reach(index, 1, (":", "\n")) + 1
        if word in ("def", "class", "for", "nonlocal", "global"):
            is_declared = True
        elif word in ("in", "\n") or index == end_of_header:
            is_declared = False
        if is_declared or not word.isidentifier() or code.word(index - 1) == ".":
            continue
        if code.word(index + 1) == "(":
            is_read = word in _GIVE_NUMBERS
        else:
            is_read = not (keyword.iskeyword(word) or word in builtin_names)
        if is_read and code.word(end_of_operand(code, index) + 1) not in _ASSIGNING:
            yield index


def _variables(code: Code) -> set[str]:
    """Return the names of the parameters and assigned variables. Some may hide builtins."""
    try:
        nodes = list(ast.walk(parse_python(code.text)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set()  # Judging the reference reports this.
    names = (node for node in nodes if isinstance(node, ast.Name))
    assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return assigned | {node.arg for node in nodes if isinstance(node, ast.arg)}


def _is_used_as_sequence(code: Code, index: int) -> bool:
    before, after = code.word(index - 1), code.word(index + 1)
    is_only_argument = (before, after) == ("(", ")") and code.word(index - 2) in _TAKE_SEQUENCES
    return after == "[" or (before == "in" and after != ".") or is_only_argument
