"""Pair each call of a sequence with its answers, from the texts that the journal holds."""

import re
from dataclasses import dataclass
from itertools import zip_longest

from judge.journal.records import CaseRecord
from judge.model.result import Result

_TOKEN = re.compile(r""""(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|[][(){},]|[^][(){},"']+""", re.S)
_FAILED_CALL = re.compile(r"call ([\d,]+),")


@dataclass(frozen=True, slots=True)
class CallRow:
    number: int
    call: str
    expected: str
    actual: str
    """The solution's answer, or "" if it gave none."""
    has_failed: bool


def call_rows(case: CaseRecord, result: Result, first_call: int) -> list[CallRow]:
    """Return a row for each call up to the one that failed, or for all if the message names none.

    Return no rows if the texts were cut before that call.
    """
    given, wanted, got = (
        text.removesuffix(files_in(text)) for text in (case.input, case.expected, result.actual)
    )
    lines = given.rstrip("\n").split("\n")
    calls = [line for line in lines if line.endswith(")")]
    expected, actual = _items(wanted), _items(got)
    named = _FAILED_CALL.match(result.message)
    failed = int(named[1].replace(",", "")) if named else None
    needed = len(lines) if failed is None else failed - first_call + 1
    known = [calls, expected, actual] if got.endswith("...") else [calls, expected]
    if min(map(len, known)) < needed:
        return []
    columns = zip_longest(calls[:needed], expected[:needed], actual[:needed], fillvalue="")
    return [
        CallRow(number, call, right, answer, number == failed)
        for number, (call, right, answer) in enumerate(columns, first_call)
    ]


def files_in(text: str) -> str:
    """Return the listing of files that follows a case's calls or answers, or ""."""
    return "".join(text.partition("\n--- ")[1:]).removeprefix("\n")


def _items(text: str) -> list[str]:
    """Split the text of a list into those of its items. If it was cut, return the whole ones."""
    items, depth = [""], 1
    for token in _TOKEN.findall(text, 1):
        depth += (token in ("[", "(", "{")) - (token in ("]", ")", "}"))
        if depth == 0 or (depth == 1 and token == ","):
            items.append("")
        else:
            items[-1] += token
    return [item.strip() for item in items[:-1]]
