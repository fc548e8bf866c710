"""Take immutable plain data apart, and build it again in the other process.

The parts may be hostile, so only the constructors that are listed here are ever called.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from judge.languages.python.testing import arrays


class _Form(NamedTuple):
    parts_of: Callable[[Any], tuple[Any, ...]]
    build: Callable[..., Any] | None = None
    """Makes the value from its parts. If None, the type itself does."""


def _fields(*names: str) -> _Form:
    return _Form(lambda value: tuple(getattr(value, name) for name in names))


def _timed(*names: str) -> _Form:
    """Return the form of a type with a time zone, which crosses as a fixed offset."""
    return _Form(lambda value: (*_fields(*names).parts_of(value), _zone_of(value)))


def _zone_of(value: Any) -> Any:
    offset = value.utcoffset()
    return None if offset is None else sys.modules["datetime"].timezone(offset)


_DATE, _TIME = ("year", "month", "day"), ("hour", "minute", "second", "microsecond")
_TEXT = _Form(lambda value: (str(value),))
_NUMPY_SCALAR = "numpy.generic"
_INDEX_KINDS = ("", "Range", "Multi", "Categorical", "Datetime", "Timedelta", "Period", "Interval")
_FORMS = {
    "builtins.int": _Form(lambda value: (hex(value),), lambda digits: int(digits, 16)),
    "builtins.bytes": _Form(lambda data: (data.hex(),), bytes.fromhex),
    "builtins.complex": _fields("real", "imag"),
    "builtins.tuple": _Form(tuple, lambda *items: items),
    "builtins.frozenset": _Form(tuple, lambda *members: frozenset(members)),
    "builtins.range": _fields("start", "stop", "step"),
    "builtins.slice": _fields("start", "stop", "step"),
    "builtins.ellipsis": _Form(lambda _: (), lambda: ...),
    "builtins.NotImplementedType": _Form(lambda _: (), lambda: NotImplemented),
    "builtins.dict_keys": _Form(tuple, lambda *keys: dict.fromkeys(keys).keys()),
    "builtins.dict_values": _Form(tuple, lambda *values: dict(enumerate(values)).values()),
    "builtins.dict_items": _Form(tuple, lambda *items: dict(items).items()),
    "decimal.Decimal": _TEXT,
    "fractions.Fraction": _fields("numerator", "denominator"),
    "datetime.date": _fields(*_DATE),
    "datetime.time": _timed(*_TIME),
    "datetime.datetime": _timed(*_DATE, *_TIME),
    "datetime.timedelta": _fields("days", "seconds", "microseconds"),
    "datetime.timezone": _Form(lambda zone: (zone.utcoffset(None),)),
    "pathlib.PosixPath": _TEXT,
    "pathlib.PurePosixPath": _TEXT,
    "uuid.UUID": _TEXT,
    _NUMPY_SCALAR: _Form(lambda value: (value.dtype.str, value.tobytes()), arrays.scalar),
    "pandas.NAType": _Form(lambda _: (), lambda: import_module("pandas").NA),
    "pandas.NaTType": _Form(lambda _: (), lambda: import_module("pandas").NaT),
    "pandas.Timestamp": _Form(
        lambda time: (time.to_datetime64(), _zone_of(time)), arrays.timestamp
    ),
    "pandas.Timedelta": _Form(lambda span: (span.to_timedelta64(),)),
    "pandas.Period": _Form(lambda period: (period.ordinal, period.freqstr), arrays.period),
    "pandas.Interval": _fields("left", "right", "closed"),
    **{f"pandas.{kind}Index": _Form(arrays.index_parts, arrays.index) for kind in _INDEX_KINDS},
}
HASHED_FORMS = frozenset({"builtins.frozenset", "builtins.dict_keys", "builtins.dict_items"})
"""The forms whose parts are hashed when the value is built."""
_SIMPLE = "bool int float complex str bytes bytearray list tuple dict set frozenset range object"
_NAMED_TYPES = frozenset(
    {
        *(f"builtins.{name}" for name in _SIMPLE.split()),
        *(f"collections.{name}" for name in ("deque", "OrderedDict", "Counter", "defaultdict")),
        *(name for name in _FORMS if not name.startswith(("builtins", "numpy", "pandas.N"))),
        *("numpy.ndarray", "pandas.DataFrame", "pandas.Series"),
    }
)
"""The classes that each side knows by name."""


def name_of(kind: type) -> str:
    """Return a class's name with its top package, which is the same in every Python version."""
    return f"{str(kind.__module__).partition('.')[0]}.{kind.__qualname__}"


def is_named(kind: type) -> bool:
    return name_of(kind) in _NAMED_TYPES


def type_named(name: str) -> Any:
    if name not in _NAMED_TYPES:
        raise ValueError("no such type")
    module, _, member = name.partition(".")
    return getattr(import_module(module), member)


def take_apart(value: Any) -> tuple[str, tuple[Any, ...]] | None:
    """Return the name of a value's form and its parts, or None if it is not immutable data."""
    name = name_of(type(value))
    if name.startswith("numpy.") and isinstance(value, sys.modules["numpy"].generic):
        name = _NUMPY_SCALAR if arrays.has_plain_dtype(value) and value.itemsize else ""
    return (name, _FORMS[name].parts_of(value)) if name in _FORMS else None


def build(name: str, parts: list[Any]) -> Any:
    return (_FORMS[name].build or type_named(name))(*parts)
