"""Write what a Python solution returned in the form that `judge.languages.reply` reads."""

import marshal
from _json import encode_basestring_ascii as quote
from _json import scanstring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any

_SPECIAL_FLOATS = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}
_HASHED_AT_ONCE = 1024


class UnfitError(Exception):
    """The returned value cannot be encoded as an answer, for example because it has a cycle."""


class LongIntegerError(UnfitError):
    """The returned value has an integer with too many digits to write."""


class OversizedError(Exception):
    """The encoded answer would exceed the output limit."""


class Encoder:
    """Encodes answers as lines of JSON, within caps on their total size, depth and digits."""

    def __init__(
        self, max_bytes: int, max_depth: int, max_digits: int, hashes: bool = False
    ) -> None:
        """With `hashes`, an answer over the cap on bytes or digits is written as its hash."""
        self._hashes = hashes
        self._left = self._max_bytes = max_bytes
        self._max_depth = max_depth
        self._max_digits = max_digits
        self._open: set[int] = set()
        # Holding each container keeps its id from being reused.
        self._done: dict[int, tuple[object, str]] = {}

    def begin_request(self) -> None:
        self._left = self._max_bytes

    def line(self, answer: "Any") -> str:
        try:
            text = self.encode(answer)
        except (OversizedError, LongIntegerError):
            if not self._hashes or not (digest := hash_of(answer)):
                raise
            text = f'{{"hashed":"{digest}"}}'
        self._done.clear()  # The next call may change what this one returned.
        return text + "\n"

    def encode(self, value: "Any") -> str:
        kind = type(value)
        if kind is float:
            text = repr(value)
            text = _SPECIAL_FLOATS.get(text, text)
        elif kind is int:
            if value.bit_length() * 0.30103 > self._max_digits:
                message = f"returned an integer of more than {self._max_digits:,} digits"
                raise LongIntegerError(message)
            text = repr(value)
        elif kind is str:
            self._ensure_room(len(value))
            text = quote(value)
            # JSON would join two surrogates into a character that the string does not have.
            if not value.isascii() and scanstring(text, 1)[0] != value:
                text = '{"object":"str with a surrogate pair"}'
        elif kind is bool:
            text = "true" if value else "false"
        elif value is None:
            text = "null"
        elif issubclass(kind, (list, tuple, set, frozenset, dict)):
            return self._container(value)
        elif _is_numpy_data(value):
            self._ensure_room(value.size)
            if type(plain := value.tolist()) is not kind:
                return self.encode(plain)
            text = _opaque(value)
        elif kind is bytes:
            self._ensure_room(len(value))
            text = f'{{"bytes":"{value.hex()}"}}'
        elif kind is complex:
            text = f'{{"complex":[{self.encode(value.real)},{self.encode(value.imag)}]}}'
        else:
            text = _opaque(value)
        self._spend(len(text))
        return text

    def _container(self, value: "Any") -> str:
        key = id(value)
        if key in self._done:
            text = self._done[key][1]
            self._spend(len(text))
            return text
        if key in self._open:
            raise UnfitError(f"returned a {type(value).__name__} that contains itself")
        if len(self._open) == self._max_depth:
            raise UnfitError(f"returned a value nested more than {self._max_depth} deep")
        self._open.add(key)
        if isinstance(value, list):
            text = self._array(value)
        elif isinstance(value, dict):
            text = '{"dict":[' + ",".join(map(self._array, value.items())) + "]}"
        else:
            tag = "tuple" if isinstance(value, tuple) else "set"
            text = f'{{"{tag}":{self._array(value)}}}'
        self._open.remove(key)
        self._done[key] = value, text
        return text

    def _array(self, items: "Collection[Any]") -> str:
        self._ensure_room(2 * len(items))
        self._spend(len(items) + 1)
        # A long list of plain numbers is common, and `repr` is many times quicker.
        if type(items) is list and len(items) > 20 and _are_small_numbers(items):
            text = repr(items).replace(" ", "").replace("nan", "NaN").replace("inf", "Infinity")
            self._spend(len(text) - len(items) - 1)
            return text
        return "[" + ",".join(map(self.encode, items)) + "]"

    def _spend(self, size: int) -> None:
        self._ensure_room(size)
        self._left -= size

    def _ensure_room(self, size: int) -> None:
        if size > self._left:
            raise OversizedError


def _is_numpy_data(value: "Any") -> bool:
    """Whether `tolist` keeps a value's meaning. It turns NumPy's dates and durations into ints."""
    is_numpy = type(value).__module__ == "numpy" and hasattr(value, "tolist")
    return is_numpy and value.dtype.kind not in "mM"


def _are_small_numbers(items: "list[Any]") -> bool:
    kinds = set(map(type, items))
    if kinds == {float}:
        return True
    return kinds <= {int, float} and -(2**64) < min(items) <= max(items) < 2**64


def hash_of(answer: "Any") -> str:
    """Return the SHA-256 of plain data and its exact types, or "" if it cannot be marshalled."""
    from hashlib import sha256

    state = sha256(type(answer).__name__.encode())
    starts = range(0, len(answer), _HASHED_AT_ONCE) if type(answer) in (list, tuple) else None
    try:
        for part in (answer[at : at + _HASHED_AT_ONCE] for at in starts) if starts else [answer]:
            # Marshal version 2 writes equal values alike, whether or not their parts are shared.
            state.update(marshal.dumps(part, 2))
    except ValueError:
        return ""
    return state.hexdigest()


def _opaque(value: object) -> str:
    try:
        truthy = "true" if value else "false"
    except Exception:
        truthy = "true"
    return f'{{"object":{quote(type(value).__name__)},"truthy":{truthy}}}'
