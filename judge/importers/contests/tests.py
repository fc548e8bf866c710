"""Find the tests in a contest data set's record, in whichever shape that data set stores them."""

import base64
import json
import pickletools
import zlib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from judge.importers.datasets.records import Record
from judge.model.diagnostic import InputError, Location
from judge.model.limits import MB, format_bytes
from judge.model.text import parse_integer

GROUPS = {
    "public_test_cases": "public",
    "private_test_cases": "private",
    "public_tests": "public",
    "private_tests": "private",
    "generated_tests": "generated",
    "input_output": "tests",
    # Copies of the data sets that evaluation frameworks keep.
    "sample_io": "public",
    "test_list": "private",
    "test": "tests",
}
"""The keys under which records hold tests, and the group that each gives."""
TEST_KEYS = (*GROUPS, "inputs")
_MAX_UNPACKED = 2048 * MB


class RawTest(NamedTuple):
    """One test as its record has it. Each part is text, a list of lines, or a call's values."""

    group: str
    given: Any
    expected: Any
    place: str
    """Where it is in the record, such as `public_tests[3]`."""


class RawTests(NamedTuple):
    tests: list[RawTest]
    function: Any
    """The name of the function to call, or a false value for programs that read stdin."""


def record_of(data: object) -> Record:
    """Make a record of what a program gave as one. Raise InputError unless it is a JSON object."""
    place = Location("record")
    if isinstance(data, str | bytes):
        data = decoded(data, "it", place)
    elif isinstance(data, Mapping):
        # Through JSON, the tests become plain data that the caller can no longer change.
        keys = filter(data.__contains__, (*TEST_KEYS, "outputs"))
        data = {**data, **{key: _copied(data[key], key, place) for key in keys}}
    if type(data) is not dict:
        raise InputError("it must be a dict, or the JSON text of one", place)
    return Record(data, place)


def _copied(value: object, key: str, place: Location) -> Any:
    def as_list(array: Any) -> Any:
        if not hasattr(array, "tolist"):
            raise TypeError(f"an object of type {type(array).__name__} is not plain data")
        return array.tolist()

    try:
        return value if type(value) is str else json.loads(json.dumps(value, default=as_list))
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"{key} cannot be read: {error}", place) from None


def decoded(text: str | bytes, what: str, place: Location) -> Any:
    """Parse JSON text. Raise InputError with a message that calls it `what`."""
    try:
        try:
            return json.loads(text)
        except json.JSONDecodeError:
            raise
        except ValueError:  # An integer has more digits than `int` takes.
            return json.loads(text, parse_int=parse_integer)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{what} is not JSON that can be read: {error}", place) from None


def tests_in(record: Record) -> RawTests:
    """Return a record's tests, the public ones first. Raise InputError if they are malformed."""
    fields, place = record.fields, record.location
    if fields.get("inputs") is not None:
        return RawTests(list(_tests(fields, "tests", "", place)), fields.get("fn_name"))
    record.get(*TEST_KEYS)
    tests: list[RawTest] = []
    function = nested(record, "metadata").get("func_name")
    for key in filter(fields.get, GROUPS):
        held = _unpacked(fields[key], key, place) if type(fields[key]) is str else fields[key]
        tests += _tests(held, GROUPS[key], key, place)
        function = function or (type(held) is dict and held.get("fn_name"))
    return RawTests(tests, function)


def nested(record: Record, key: str) -> dict[str, Any]:
    """Return the object that a record holds under a key, perhaps as JSON text, or else {}."""
    value = record.fields.get(key)
    value = decoded(value, key, record.location) if type(value) is str and value else value
    return value if type(value) is dict else {}


def _unpacked(text: str, key: str, place: Location) -> Any:
    """Decode JSON text, which may be the longest string of a pickle, compressed and in base64.

    `pickletools.genops` only lists a pickle's parts, and runs none of them.
    """
    if text[:100].lstrip().startswith(("[", "{")):
        return decoded(text, key, place)
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(base64.b64decode(text, validate=True), _MAX_UNPACKED)
        if unpacker.unconsumed_tail:
            raise ValueError(f"it unpacks to more than {format_bytes(_MAX_UNPACKED)}")
        text = max((part for _, part, _ in pickletools.genops(data) if type(part) is str), key=len)
    except (ValueError, zlib.error) as error:
        raise InputError(f"{key} is neither JSON nor packed JSON: {error}", place) from None
    return decoded(text, key, place)


def _tests(held: Any, group: str, key: str, place: Location) -> Iterator[RawTest]:
    """Yield the tests of a list of objects, or of an object that has two lists."""
    if type(held) is list:
        for number, test in enumerate(held):
            if type(test) is not dict or not {"input", "output"} <= test.keys():
                raise InputError(f"{key}[{number}] must have an 'input' and an 'output'", place)
            yield RawTest(group, test["input"], test["output"], f"{key}[{number}]")
        return
    columns = held if isinstance(held, Mapping) else {}
    inputs, outputs = (columns.get(f"{name}s", columns.get(name)) for name in ("input", "output"))
    if type(inputs) is not list or type(outputs) is not list:
        raise InputError(f"{key or 'it'} must have lists of 'inputs' and 'outputs'", place)
    if len(inputs) != len(outputs):
        message = f"{key or 'it'} has {len(inputs):,} inputs and {len(outputs):,} outputs"
        raise InputError(message, place)
    for number, pair in enumerate(zip(inputs, outputs, strict=True)):
        yield RawTest(group, *pair, f"test {number} of {key or 'inputs'}")
