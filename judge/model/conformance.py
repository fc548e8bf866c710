"""Whether plain data is a value of a declared type."""

from judge.model.text import render
from judge.model.types import BOUNDS, INTEGERS, Opaque, Scalar, Type, Value

_PYTHON_TYPES = dict.fromkeys(INTEGERS, int) | {
    Scalar.DOUBLE: float,
    Scalar.BOOL: bool,
    Scalar.STRING: str,
}


class MisfitError(ValueError):
    """Data is not of the declared type. `path` holds the indices that lead to the fault."""

    def __init__(self, found: str, wanted: Type, path: tuple[int, ...] = ()) -> None:
        where = f" at {subscripts(path)}" if path else ""
        super().__init__(f"{found}{where}, where {wanted} is expected")
        self.found, self.wanted, self.path = found, wanted, path


def subscripts(path: tuple[int, ...]) -> str:
    """Write a path into nested arrays, such as `[2][0]`."""
    return "".join(f"[{index}]" for index in path)


def conform(data: Value, type_: Type) -> Value:
    """Return `data` as a value of `type_`, with lists for tuples and floats for doubles."""
    if not type_.depth:
        return _conform_scalar(data, type_)
    if type(data) not in (list, tuple):
        raise MisfitError(_type_name(data), type_)
    item_type = type_.item
    if not item_type.depth and _all_fit(data, type_.scalar):
        return list(data)
    items: list[Value] = []
    try:
        for item in data:
            items.append(conform(item, item_type))
    except MisfitError as misfit:
        raise MisfitError(misfit.found, misfit.wanted, (len(items), *misfit.path)) from None
    return items


def _all_fit(items: Value, scalar: Scalar) -> bool:
    """Tell at C's speed that a long array needs no change. False leaves that open."""
    if set(map(type, items)) != {_PYTHON_TYPES.get(scalar)}:
        return False
    return (
        scalar not in BOUNDS or BOUNDS[scalar][0] <= min(items) <= max(items) <= BOUNDS[scalar][1]
    )


def _conform_scalar(data: Value, type_: Type) -> Value:
    scalar, kind = type_.scalar, type(data)
    if kind is int and scalar in INTEGERS:
        if scalar in BOUNDS and not BOUNDS[scalar][0] <= data <= BOUNDS[scalar][1]:
            raise MisfitError(f"the out-of-range integer {render(data, type_, 40)}", type_)
        return data
    if kind in (int, float) and scalar is Scalar.DOUBLE:
        try:
            return float(data)
        except OverflowError:
            raise MisfitError("an integer beyond any double", type_) from None
    if kind is str and scalar is Scalar.CHAR:
        if len(data) != 1:
            raise MisfitError(f"a string of {len(data)} characters", type_)
        return data
    if scalar is Scalar.ANY or (kind, scalar) in ((str, Scalar.STRING), (bool, Scalar.BOOL)):
        return data
    raise MisfitError(_type_name(data), type_)


def _type_name(data: Value) -> str:
    if isinstance(data, Opaque):
        return data.type_name
    return "None" if data is None else type(data).__name__
