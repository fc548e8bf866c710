"""Take NumPy's and pandas' data apart into tuples and bytes, and build it again.

The parts may be hostile. Neither library is imported until one of its values crosses.
"""

from importlib import import_module
from typing import Any


def has_plain_dtype(array: Any) -> bool:
    """Whether NumPy data is just its bytes, with no pointers among them."""
    return array.dtype.kind in "biufcSUmM"


def numpy_dtype(text: str) -> Any:
    numpy = import_module("numpy")
    if type(text) is not str or not has_plain_dtype(sample := numpy.zeros(0, text)):
        raise ValueError("the dtype is not plain")
    return sample.dtype


def scalar(dtype: str, data: bytes) -> Any:
    return import_module("numpy").ndarray((), numpy_dtype(dtype), data)[()]


def timestamp(moment: Any, zone: Any) -> Any:
    naive = import_module("pandas").Timestamp(moment)
    return naive if zone is None else naive.tz_localize("UTC").tz_convert(zone)


def period(ordinal: int, frequency: str) -> Any:
    return import_module("pandas").Period(ordinal=ordinal, freq=frequency)


def index_parts(labels: Any) -> tuple[Any, ...]:
    pandas = import_module("pandas")
    if isinstance(labels, pandas.MultiIndex):
        levels = map(labels.get_level_values, range(labels.nlevels))
        return "levels", *map(index_parts, levels)
    if isinstance(labels, pandas.RangeIndex):
        return "range", labels.name, labels.start, labels.stop, labels.step
    has_step = isinstance(labels, pandas.DatetimeIndex | pandas.TimedeltaIndex)
    return "labels", labels.name, _column_parts(labels), labels.freqstr if has_step else None


def index(*parts: Any) -> Any:
    pandas = import_module("pandas")
    match parts:
        case "levels", *levels:
            return pandas.MultiIndex.from_arrays([index(*level) for level in levels])
        case "range", name, start, stop, step:
            return pandas.RangeIndex(start, stop, step, name=name)
        case "labels", name, column, frequency:
            values = _column(*column)
            labels = pandas.Index(values, values.dtype, name=name, tupleize_cols=False)
            return type(labels)(labels, freq=frequency) if frequency else labels
    raise ValueError("no such index")


def series_parts(series: Any) -> list[Any]:
    return [(series.name,), index_parts(series.index), _column_parts(series)]


def refill_series(series: Any, parts: list[Any]) -> None:
    (name,), labels, column = parts
    values = _column(*column)
    series.__init__(values.array, index(*labels), values.dtype, name)


def frame_parts(frame: Any) -> list[Any]:
    columns = (_column_parts(column) for _, column in frame.items())
    return [index_parts(frame.index), index_parts(frame.columns), *columns]


def refill_frame(frame: Any, parts: list[Any]) -> None:
    rows, names, *columns = parts
    labels = index(*rows)
    frame.__init__(dict(enumerate(_column(*column) for column in columns)), range(len(labels)))
    frame.index, frame.columns = labels, index(*names)


def _column_parts(column: Any) -> tuple[Any, ...]:
    """Take apart the values of a `Series` or an `Index`."""
    dtype = column.dtype
    if isinstance(dtype, import_module("numpy").dtype) and has_plain_dtype(column):
        return "bytes", dtype.str, column.to_numpy().tobytes()
    if dtype.name == "category":
        codes = tuple(column.array.codes.tolist())
        return "categories", codes, index_parts(dtype.categories), dtype.ordered
    return "items", str(dtype), tuple(column.tolist())


def _column(*parts: Any) -> Any:
    """Build a `Series` with the default index."""
    numpy, pandas = import_module("numpy"), import_module("pandas")
    match parts:
        case "bytes", dtype, bytes(data):
            return pandas.Series(numpy.frombuffer(data, numpy_dtype(dtype)).copy())
        case "categories", codes, categories, ordered:
            return pandas.Series(pandas.Categorical.from_codes(codes, index(*categories), ordered))
        case "items", str(dtype), tuple(items):
            return pandas.Series(numpy.fromiter(items, object), dtype=dtype)
    raise ValueError("no such column")
