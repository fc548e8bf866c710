"""Encode a case's input for a driver, and keep a large one for the problem's next solution."""

from judge.languages.language import CallsFunctions
from judge.model.kinds import Called
from judge.model.limits import MB
from judge.model.packing import PackedInput, unpacked
from judge.model.suite import Case

_SMALLEST_KEPT = 2**13
_ROOM = 64 * MB


class EncodedInputs:
    """One worker's encoded inputs, for one problem at a time.

    When it is full it keeps what it has. Each solution takes the cases in the same order, so
    dropping the oldest would drop each just before it is needed.
    """

    def __init__(self) -> None:
        self._kind: Called | None = None
        self._kept: dict[tuple[CallsFunctions, bytes], bytes] = {}
        self._room = _ROOM

    def encode(self, language: CallsFunctions, kind: Called, case: Case) -> bytes:
        if type(case.input) is not PackedInput or len(case.input.data) < _SMALLEST_KEPT:
            return _encode(language, kind, case)
        if kind != self._kind:
            self._kind, self._kept, self._room = kind, {}, _ROOM
        if (encoded := self._kept.get(key := (language, case.input.data))) is None:
            encoded = _encode(language, kind, case)
            if (size := len(case.input.data) + len(encoded)) <= self._room:
                self._kept[key] = encoded
                self._room -= size
        return encoded


def _encode(language: CallsFunctions, kind: Called, case: Case) -> bytes:
    return language.request(kind, kind.calls(unpacked(case).input))
