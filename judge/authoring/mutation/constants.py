"""Find the numbers and strings that a program names. Chance seldom puts those into an input."""

import re
from collections.abc import Iterator

from judge.authoring.mutation.mutants import own_code
from judge.authoring.mutation.tokens import Code
from judge.model.suite import Solution

_INTEGER = re.compile(
    r"""(?: 0[xX](?P<hex>[0-9a-fA-F]{1,16})
          | (?P<digits>[0-9]{1,20}) (?:[eE](?P<zeros>1?[0-9]))?
        ) (?:[lLuUn]*|[iu](?:[0-9]+|size))  # A type's suffix.
    """,
    re.VERBOSE,
)
_PLAIN_STRING = re.compile(r"""(["'])((?:(?!\1)[^\\]){1,20})\1""")
_POWERS = ("**", "<<")
_LARGEST_EXPONENT = 64
_LARGEST_COMMON = 2
"""Numbers up to this one are in most programs and in most inputs, so they are left out."""


def constants_of(reference: Solution) -> list[int | str]:
    """List a program's short strings, and for each of its integers some values that are like it."""
    found = (constant for _, code in own_code(reference) for constant in _constants_in(code))
    return list(dict.fromkeys(found))


def _constants_in(code: Code) -> Iterator[int | str]:
    for index in range(len(code.tokens)):
        string = _PLAIN_STRING.fullmatch(code.text_of(index, index))
        if string and string[2].isprintable():
            yield string[2]
        elif (number := _integer_at(code, index)) > _LARGEST_COMMON:
            yield from (number - 1, number, number + 1, -number, str(number), str(number + 1))


def _integer_at(code: Code, index: int) -> int:
    """Return the integer that starts at a token, such as `26`, `1e9` or `2**31`, or 0 if none."""
    number, operator = _literal(code.word(index)), code.word(index + 1)
    if (
        operator in _POWERS
        and 0 < (exponent := _literal(code.word(index + 2))) <= _LARGEST_EXPONENT
    ):
        return int(number**exponent) if operator == "**" else number << exponent
    return number


def _literal(word: str) -> int:
    found = _INTEGER.fullmatch(re.sub("(?<=.)[_']", "", word))
    if not found:
        return 0
    if found["hex"]:
        return int(found["hex"], 16)
    return int(found["digits"] + "0" * int(found["zeros"] or 0))
