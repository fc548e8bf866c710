"""Find the numbers and strings that a program names. Chance seldom puts those into an input."""

import re
from collections.abc import Iterator

from judge.authoring.mutation.mutants import own_code
from judge.authoring.mutation.tokens import Code
from judge.model.suite import Solution

_INTEGER = re.compile(r"([0-9]{1,20})(?:[eE](1?[0-9]))?[lLuUn]*")
_LARGEST_EXPONENT = 64
_LARGEST_COMMON = 2
"""Numbers up to this one are in most programs and in most inputs, so they are left out."""
_LONGEST_STRING = 20


def constants_of(reference: Solution) -> list[int | str]:
    """List a program's short strings, and its integers with their neighbours and their digits."""
    found = (constant for _, code in own_code(reference) for constant in _constants_in(code))
    return list(dict.fromkeys(found))


def _constants_in(code: Code) -> Iterator[int | str]:
    for index, token in enumerate(code.tokens):
        if token.text.startswith('"'):
            text = code.text_of(index, index)[1:-1]
            if 0 < len(text) <= _LONGEST_STRING and "\\" not in text:
                yield text
        elif (number := _integer_from(code, index)) > _LARGEST_COMMON:
            yield from (number - 1, number, number + 1, -number, str(number), str(number + 1))


def _integer_from(code: Code, index: int) -> int:
    """Evaluate an integer such as `26`, `1e9`, `2**31` or `1 << 31`. Return 0 for anything else."""
    number, operator = _literal(code.word(index)), code.word(index + 1)
    if 0 < (exponent := _literal(code.word(index + 2))) <= _LARGEST_EXPONENT:
        return {"**": int(number**exponent), "<<": number << exponent}.get(operator, number)
    return number


def _literal(word: str) -> int:
    found = _INTEGER.fullmatch(word.replace("_", "").replace("'", ""))
    return int(found[1]) * int(10 ** int(found[2] or 0)) if found and word[0].isdigit() else 0
