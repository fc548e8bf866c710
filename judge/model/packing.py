"""Hold a case's input as bytes, for a process that only passes the case on.

As Python objects, an input takes several times the memory, and is slow to load, hash and send.
"""

import marshal

from judge.model.fingerprint import plain_bytes
from judge.model.quick_dataclass import quick_dataclass, quick_replace
from judge.model.suite import Case


@quick_dataclass
class PackedInput:
    """A case's arguments or calls, marshalled. The case holds it in place of its input."""

    data: bytes


def packed(case: Case) -> Case:
    """Return a case with a `PackedInput`, unless its input is text, which gains nothing by that."""
    if type(case.input) is not tuple:
        return case
    return quick_replace(case, input=PackedInput(plain_bytes(case.input)))


def unpacked(case: Case) -> Case:
    """Return a case with its input as a value, whether or not it was packed."""
    if type(case.input) is not PackedInput:
        return case
    return quick_replace(case, input=marshal.loads(case.input.data))
