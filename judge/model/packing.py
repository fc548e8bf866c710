"""Hold a case's input as bytes, for a process that only passes the case on.

As Python objects, an input takes several times the memory, and is slow to load, hash and send.
"""

import marshal

from judge.model.fingerprint import plain_bytes
from judge.model.quick_dataclass import quick_replace
from judge.model.suite import Case


def packed(case: Case) -> Case:
    """Return a case with its arguments or calls as a `bytearray`, which no other input is."""
    if type(case.input) is not tuple:
        return case
    return quick_replace(case, input=bytearray(plain_bytes(case.input)))


def is_packed(case: Case) -> bool:
    return type(case.input) is bytearray


def unpacked(case: Case) -> Case:
    """Return a case with its input as a value, whether or not it was packed."""
    return quick_replace(case, input=marshal.loads(case.input)) if is_packed(case) else case
