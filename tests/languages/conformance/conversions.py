"""Whatever a driver converts, it converts without loss, or the answer is WA.

Two properties cover every type. Random values of the type come back exactly as they went. And each
near miss, which a careless conversion would turn into the expected answer, is WA.

`solutions/misses.*` has a function for each near miss. Where a language cannot express one, that
file says `no NAME:` and why. `test_coverage.py` fails if a type or a language is left out.
"""

import json
import random
import re
import struct
from typing import NamedTuple

from judge.model.type_syntax import parse_type
from judge.model.types import BOUNDS, Tag
from tests.languages.conformance.interfaces import Interfaces, call
from tests.languages.conformance.suite import SOLUTIONS
from tests.workspace.reading import spec_of


class Miss(NamedTuple):
    type: str
    expected: object
    message: str
    """A pattern for the reason that it is wrong."""
    param: tuple[str, object] | None = None
    """The type and the value of an argument that the function declares too narrow a type for."""


NARROW = "cannot hold its argument"
MISSES = {
    "wrapped": Miss("int", 5, "out-of-range integer 4294967301"),
    "truth": Miss("int", 1, "returned bool"),
    "fraction": Miss("int", 5, "returned float"),
    "duration": Miss("long", 5, "returned timedelta64"),
    "unsignedMax": Miss("long", -1, "out-of-range integer"),
    "rounded": Miss("bigint", 2**64 + 1, "got 18446744073709551616"),
    "oddInteger": Miss("double", 2.0**53, "got 9007199254740993"),
    "single": Miss("double", 0.1, "got 0.10000000149"),
    "overflow": Miss("double", float("inf"), "beyond any double"),
    "notANumber": Miss("double?", None, "got NaN"),
    "one": Miss("bool", True, "returned int"),
    "twoLetters": Miss("char", "a", "a string of 2 characters"),
    "broken": Miss("string", "\ufffd", "got .[\ud800-\udfff]"),
    "halves": Miss("string", "🙂", "surrogate pair"),
    "afterNul": Miss("string", "a", r"got .a\\u0000"),
    "wideItem": Miss("int[]", [1, 0], r"out-of-range integer 4294967296 at \[1\]"),
    "nullItem": Miss("int[]", [1, 0], r"None at \[1\]"),
    "view": Miss("int[]", [], "returned (DataView|memoryview|HeapByteBuffer)"),
    "sameMember": Miss("set<int>", [1, 2], "a set that repeats 1"),
    "closeMembers": Miss("set<double>", [2.0**53], "expected 1 element, got 2"),
    "sameKey": Miss("map<int, int>", {1: 2}, "a map that repeats 1"),
    "paddedKey": Miss("map<int, int>", {1: 2}, "str as a key"),
    "noMap": Miss("map<int, int>", {}, "where map<int, int> is expected"),
    "triple": Miss("tuple<int, int>", [1, 2], "of length 3"),
    "nullInList": Miss("ListNode", [1], "where int is expected"),
    "treeForList": Miss("ListNode", [1], "TreeNode, where ListNode"),
    "nullLeaf": Miss("TreeNode", [1], "where int is expected"),
    "takesLong": Miss("bool", True, "cannot hold|was rounded", ("long", 2**53 + 1)),
    "takesNegative": Miss("bool", True, NARROW, ("int[]", [1, -1])),
    "takesDouble": Miss("bool", True, NARROW, ("double", 1e300)),
    "echoesFloat": Miss("double", 0.1, "type rounded 0.1", ("double", 0.1)),
    "takesEmoji": Miss("bool", True, NARROW, ("char", "🙂")),
    "takesKeys": Miss("bool", True, NARROW, ("set<int>", [10, 11])),
    "takesNode": Miss("bool", True, NARROW, ("ListNode", [2**24 + 1])),
}
PRINTED_MISS = {"returns": "void", "answer": "stdout"}
ECHOED = (
    "tuple<int, long, bigint, double, bool, char, string>[]",
    "tuple<ListNode, TreeNode, map<string, double?>, set<long>>[]",
)


def random_double(rng):
    return rng.choice([struct.unpack("d", rng.randbytes(8))[0], float(rng.getrandbits(62))])


def random_text(rng):
    planes = [(0, 0x7F), (0xA0, 0xD7FF), (0xFFFD, 0xFFFD), (0x10000, 0x1FFFD)]
    return "".join(chr(rng.randint(*rng.choice(planes))) for _ in range(rng.randrange(6)))


def random_items(rng, type_):
    return [random_value(rng, type_) for _ in range(rng.randrange(5))]


RANDOM = {
    Tag.INT: lambda rng, type_: rng.randint(*BOUNDS[type_]),
    Tag.LONG: lambda rng, type_: rng.randint(*BOUNDS[type_]),
    Tag.BIGINT: lambda rng, _: rng.randint(-(2**200), 2**200),
    Tag.DOUBLE: lambda rng, _: random_double(rng),
    Tag.BOOL: lambda rng, _: rng.random() < 0.5,
    Tag.CHAR: lambda rng, _: chr(rng.randrange(256)),
    Tag.STRING: lambda rng, _: random_text(rng),
    Tag.LIST_NODE: lambda rng, type_: random_items(rng, type_.item),
    Tag.TREE_NODE: lambda rng, type_: random_items(rng, type_.item),
    Tag.ARRAY: lambda rng, type_: random_items(rng, type_.item),
    Tag.NULLABLE: lambda rng, type_: rng.choice([None, random_value(rng, type_.non_null)]),
    Tag.SET: lambda rng, type_: list(dict.fromkeys(random_items(rng, type_.item))),
    Tag.MAP: lambda rng, type_: {
        key: random_value(rng, type_.parts[1]) for key in random_items(rng, type_.parts[0])
    },
    Tag.TUPLE: lambda rng, type_: [random_value(rng, part) for part in type_.parts],
}


def random_value(rng, type_):
    return RANDOM[type_.tag](rng, type_)


def interface(functions, **keys):
    return json.dumps({"compare": {"tolerance": 0}, "interface": {"functions": functions}, **keys})


def signature(returns, param=None):
    return {"params": {"value": param} if param else {}, "returns": returns}


class Conversions(Interfaces):
    def misses(self):
        return (SOLUTIONS / f"misses{self.suffix}").read_text()

    def expressible(self):
        excused = re.findall(r"\bno (\w+): \w", self.misses())
        return {name: miss for name, miss in MISSES.items() if name not in excused}

    def files(self, root, port):
        return super().files(root, port) | self.miss_files() | self.random_files()

    def miss_files(self):
        functions = {"printsByte": PRINTED_MISS, "printsOnly": signature("int?")}
        calls = [call("printsByte", expected="\ufffd"), call("printsOnly", expected=4)]
        for name, miss in self.expressible().items():
            type_, *args = miss.param or [None]
            functions[name] = signature(miss.type, type_)
            calls.append(call(name, *args, expected=miss.expected))
        cases = [{"name": only["call"], "calls": [only]} for only in calls]
        return {
            "problems/misses.yaml": interface(functions, javascript={"long": "number"}),
            "testcases/misses/all.yaml": json.dumps(cases),
            f"solutions/misses/misses{self.suffix}": self.misses().encode(),
        }

    def random_files(self):
        rng, types = random.Random(1), {f"echo{n}": type_ for n, type_ in enumerate(ECHOED)}
        spec = interface({name: signature(type_, type_) for name, type_ in types.items()})
        values = [(name, random_value(rng, parse_type(types[name]))) for name in [*types] * 100]
        calls = [call(name, value, expected=value) for name, value in values]
        return {
            "problems/random.yaml": spec,
            "testcases/random/all.yaml": json.dumps([{"name": "many", "calls": calls}]),
            f"solutions/random/echo{self.suffix}": self.finished(spec_of(spec)[0].problem.kind),
        }

    def test_random_values_come_back_exactly(self, judged):
        assert judged("random", "many", "echo").verdict == "AC", judged("random", "many", "echo")

    def test_near_misses_are_wrong(self, judged):
        for name, miss in self.expressible().items():
            result = judged("misses", name, "misses")
            assert result.verdict == "WA", result
            assert re.search(miss.message, result.message), result

    def test_printed_byte_is_not_a_replacement_character(self, judged):
        result = judged("misses", "printsByte", "misses")
        assert result.verdict == "WA"
        assert r"got '\xff'" in result.message

    def test_function_that_only_prints_is_told_to_return(self, judged):
        assert "return the answer" in judged("misses", "printsOnly", "misses").message
        assert "return the answer" not in judged("misses", "printsByte", "misses").message
