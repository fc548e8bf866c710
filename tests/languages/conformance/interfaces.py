"""What must hold of sequences of calls, and of the types beyond arrays, in each language.

A driver makes a function's call as it makes one of these, so one build can try many signatures.
"""

import json
import re

import pytest

from tests.languages.conformance.suite import SOLUTIONS, TEXT, Functions, marked_line
from tests.workspace.reading import spec_of

KIT = """
interface:
  class: Kit
  constructor: {start: int}
  functions:
    add: {params: {value: int}, returns: void}
    takeLast: {returns: int}
    order: {params: {values: "int[]"}, returns: void, answer: values}
    halve: {params: {values: "int[]"}, returns: int, answer: [return, values]}
    say: {params: {word: string}, returns: void, answer: stdout}
    reverse: {params: {head: ListNode}, returns: ListNode}
    mirror: {params: {root: TreeNode}, returns: TreeNode}
    ring: {params: {head: ListNode}, returns: ListNode}
    share: {params: {levels: int}, returns: TreeNode}
    misbehave: {params: {how: string}, returns: void}
    absent: {returns: int}
limits: {time: 2s, memory: 128MB}
"""
LONG = list(range(100_000))
LEFTWARD = [0, *(it for value in LONG[1:] for it in (value, None))]
RIGHTWARD = [0, *(it for value in LONG[1:] for it in (None, value))]


def call(name, *args, **expectation):
    return {"call": name, "args": args, **expectation}


TAKE = call("takeLast", expected=7)
# Each case's calls on a Kit(7), its verdict, and a pattern for its message.
CASES = {
    "right": (
        [
            call("add", 8),
            call("takeLast", expected=8),
            TAKE,
            call("takeLast", raises="EmptyError"),
            call("takeLast", raises="KitError"),
            call("takeLast", raises=["ValueError", "EmptyError"]),
            call("takeLast", raises=True),
            call("order", [3, 1, 2], expected=[1, 2, 3]),
            call("halve", [4, 9], expected=[2, [2, 4]]),
            call("say", "né", expected="né"),
            call("say", "two", expected="two"),
            call("reverse", [1, 2, 3], expected=[3, 2, 1]),
            call("mirror", [1, None, 2, 3], expected=[1, 2, None, None, 3]),
            call("share", 3, expected=[2, 1, 1, 0, 0, 0, 0]),
            *[call("add", 7), TAKE] * 2100,
        ],
        "AC",
        "",
    ),
    "deep": (
        [call("reverse", LONG, expected=LONG[::-1]), call("mirror", LEFTWARD, expected=RIGHTWARD)],
        "AC",
        "",
    ),
    "wrong": (
        [TAKE, call("add", 8), TAKE, call("misbehave", "exit")],
        "WA",
        r"call 3, takeLast\(\): expected 7, got 8; after Kit\(7\), takeLast\(\) -> 7, add\(8\)$",
    ),
    "unchanged": (
        [call("halve", [4], expected={"return": 1, "values": [4]})],
        "WA",
        r"call 1, halve\(\[4\]\): values after the call: at \[0\]: expected 4, got 2",
    ),
    "returns": (
        [call("takeLast", raises="KitError")],
        "WA",
        r"call 1, takeLast\(\): expected it to raise (KitError|panic), but it returned 7",
    ),
    "throws": ([TAKE, TAKE], "RE", r"call 2, takeLast\(\): \w*Error: nothing is left"),
    "other": ([TAKE, call("takeLast", raises="KeyError")], "RE", "call 2.*; expected KeyError"),
    "ring": (
        [call("ring", [1, 2, 3], expected=[])],
        "WA",
        "call 1.*a list with a cycle: node 3 leads back to node 2",
    ),
    "cycle": ([call("share", 0, expected=[])], "WA", "call 1.*a tree with a cycle; after"),
    "shared": ([call("share", 60, expected=[])], "WA", "call 1.*shares nodes over 100,000 times"),
    "exit": ([TAKE, call("misbehave", "exit", raises=True)], "RE", "call 2.*exit"),
    "recurse": ([TAKE, call("misbehave", "recurse", raises=True)], "RE|MLE", "call 2"),
    "absent": ([TAKE, call("absent", expected=1)], "CE", "there is no function .*absent"),
}
ECHOED = {
    "int?[]": [[1, None], []],
    "string?": [None, "null"],
    "map<string, long[]>": [{"é": [2**60], "": []}, {}],
    "map<int, set<char>>": [{-1: ["b", "a"], 2: []}],
    "tuple<bool, double?>[]": [[[True, 0.5], [False, None]]],
    "tuple<bigint, TreeNode, ListNode[]>": [[10**30, [1, None, 2], [[], [3, 4]]], [0, [], []]],
}
VALUES = {
    "int[][]": [[], [0], [-(2**31), 2**31 - 1], []],
    "long[]": [2**53 + 1, -(2**63), 2**63 - 1, 0],
    "bigint[]": [0, -1, 10**40 + 1, -(7**300)],
    "double[]": [0.1 + 0.2, -0.0, 5e-324, 1.7976931348623157e308, 3.0, 1e21, 2.0**53 + 2, 1 / 3],
    "bool[]": [True, False, True],
    "char[]": ["a", " ", '"', "\\", "\n", "\0", "é"],
    "string[][]": [["", " two  words ", "a\nb\r\n\t\0", TEXT, "x" * 70_000], []],
}
VALUES["double[]"] += [float("inf"), float("-inf"), float("nan")]
ECHO_OF = {type_: f"echo{index}" for index, type_ in enumerate(ECHOED | VALUES)}
ECHOES = "compare: {tolerance: 0}\ninterface:\n  functions:\n" + "".join(
    f'    {name}: {{params: {{value: "{type_}"}}, returns: "{type_}"}}\n'
    for type_, name in ECHO_OF.items()
)


def echo_case(type_, values):
    name = ECHO_OF[type_]
    return {"name": name, "calls": [call(name, value, expected=value) for value in values]}


class Interfaces(Functions):
    exception = None
    """The one name that all the language's exceptions have, if it has no classes of them."""

    def kit_cases(self, cases):
        text = json.dumps(cases)
        return re.sub("KitError|EmptyError", self.exception, text) if self.exception else text

    def kit(self):
        return (SOLUTIONS / f"kit{self.suffix}").read_bytes()

    def files(self, root, port):
        cases = [{"name": name, "args": [7], "calls": case[0]} for name, case in CASES.items()]
        cases.append({"name": "refused", "args": [-1], "raises": "KitError"})
        echoes = [echo_case(type_, values) for type_, values in ECHOED.items()]
        echoes += [echo_case(type_, [full, []]) for type_, full in VALUES.items()]
        looping = {"name": "loop", "args": [7], "calls": [TAKE, call("misbehave", "loop")]}
        return super().files(root, port) | {
            "problems/kit.yaml": KIT,
            "testcases/kit/all.yaml": self.kit_cases(cases),
            f"solutions/kit/kit{self.suffix}": self.kit(),
            "problems/slow_kit.yaml": KIT.replace("2s", "200ms"),
            "testcases/slow_kit/all.yaml": json.dumps([looping]),
            f"solutions/slow_kit/kit{self.suffix}": self.kit(),
            "problems/echoes.yaml": ECHOES,
            "testcases/echoes/all.yaml": json.dumps(echoes, ensure_ascii=False),
            f"solutions/echoes/echo{self.suffix}": self.finished(spec_of(ECHOES)[0].problem.kind),
        }

    @pytest.mark.parametrize("case", CASES)
    def test_calls_get_their_verdict(self, judged, case):
        result, (_, verdict, message) = judged("kit", case, "kit"), CASES[case]
        assert re.fullmatch(verdict, result.verdict), result
        assert re.match(message, result.message)

    def test_constructor_may_have_to_raise(self, judged):
        assert judged("kit", "refused", "kit").verdict == "AC", judged("kit", "refused", "kit")

    def test_exception_in_a_call_names_its_line(self, judged):
        assert judged("kit", "throws", "kit").line == marked_line(self.kit())

    def test_timeout_names_its_call(self, judged):
        result = judged("slow_kit", "loop", "kit")
        assert result.verdict == "TLE"
        assert result.message.startswith('call 2, misbehave("loop"): ')

    @pytest.mark.parametrize("type_", ECHO_OF)
    def test_type_round_trips_through_its_stub(self, judged, type_):
        result = judged("echoes", ECHO_OF[type_], "echo")
        assert result.verdict == "AC", result

    def test_zero_keeps_its_sign(self, judged):
        assert ", -0.0, " in judged("echoes", ECHO_OF["double[]"], "echo").actual
