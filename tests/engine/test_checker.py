"""Checker programs, through the real command."""

import shutil

import pytest

from judge.sandbox.confinement import Confinement
from tests.workspaces import Workspace

# The checker does what the case's input says.
OBEDIENT = """
    import os, sys
    from words import SORRY

    order, *rest = open(sys.argv[1]).read().split()
    feedback = sys.argv[3]
    if order == "echo":
        seen = [rest, open(sys.argv[2]).read(), sys.stdin.read(), sys.argv[4:]]
        open(feedback + "judgemessage.txt", "w").write(repr(seen))
    if order == "team":
        open(feedback + "judgemessage.txt", "w").close()
        open(feedback + "teammessage.txt", "w").write(SORRY)
    if order == "stderr":
        print("on stderr", file=sys.stderr)
    if order == "long":
        open(feedback + "judgemessage.txt", "w").write("x" * 100_000)
    if order == "litter":
        os.mkdir(feedback + "../../litter")
        open(feedback + "judgemessage.txt", "w").write("stale")
        sys.exit(42)
    if order == "tidy":
        sys.exit(43 if os.listdir(feedback) or "litter" in os.listdir(feedback + "../..") else 42)
    if order == "peek":
        try:
            open(rest[0]).read()
        except PermissionError:
            sys.exit(42)
    if order == "crash":
        1 / 0
    if order == "abort":
        os.abort()
    sys.exit(int(rest[0]) if order == "exit" else 43)
    """
ORDERS = ("exit 42", "exit 43", "exit 0", "team", "stderr", "long", "crash", "abort")
DIVISOR = """
    #include <fstream>
    #include <iostream>
    #include "codes.h"
    int main(int, char **argv) {
        long n, d = 0;
        std::ifstream(argv[1]) >> n;
        if (std::cin >> d && d > 1 && n % d == 0) return RIGHT;
        std::ofstream(std::string(argv[3]) + "judgemessage.txt") << d << " is no divisor";
        return WRONG;
    }
    """


def cases(*inputs):
    return "".join(
        f"- {{name: {it.replace(' ', '_')}, input: {it}, expected: x}}\n" for it in inputs
    )


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    root = tmp_path_factory.mktemp("checkers")
    spec = root / "problems/orders.yaml"
    workspace = Workspace(root).write(
        {
            "problems/orders.yaml": """
                compare: {checker: obedient/main.py}
                groups:
                  files: {compare: {checker_args: [--strict, two words]}}
                  plain: {compare: {checker: null}}
                  secret: {hidden: true}
                """,
            "problems/obedient/main.py": OBEDIENT,
            "problems/obedient/words.py": "SORRY = 'not quite'",
            "testcases/orders/all.yaml": cases(*ORDERS, "litter", "tidy"),
            "testcases/orders/peek.yaml": f"- {{input: peek {spec}, expected: x}}",
            "testcases/orders/plain.yaml": cases("exit 42"),
            "testcases/orders/secret.yaml": cases("team", "crash"),
            "testcases/orders/files/echo.in": "echo é".encode("utf-16"),
            "testcases/orders/files/echo.ans": "wanted".encode("utf-8-sig"),
            "solutions/orders/samples/hello.py": "print('hello')",
            "problems/broken.yaml": "compare: {checker: typo.py}",
            "problems/typo.py": "import sys\nsys.exit(42",
            "testcases/broken/all.yaml": cases("one", "two"),
            "solutions/broken/any.py": "print('x')",
            "problems/pair.yaml": """
                function: {name: pair, params: {n: int, word: string}, returns: "int[]"}
                compare: {checker: sums.py}
                """,
            "problems/sums.py": """
                import json, sys
                given, expected = (json.load(open(path)) for path in sys.argv[1:3])
                assert (given, expected) == ([5, "é"], [2, 3])
                sys.exit(42 if sum(json.load(sys.stdin)) == given[0] else 43)
                """,
            "testcases/pair/all.yaml": "- {args: [5, é], expected: [2, 3]}",
            "solutions/pair/other.py": "def pair(n, word): return [1, n - 1]",
            "solutions/pair/wrong_answer/short.py": "def pair(n, word): return [1, 1]",
            "problems/divisor.yaml": "compare: {checker: divides/check.cpp}",
            "problems/divides/check.cpp": DIVISOR,
            "problems/divides/codes.h": "enum { RIGHT = 42, WRONG };",
            "testcases/divisor/all.yaml": cases("6", "10"),
            "solutions/divisor/samples/three.py": "print(3)",
        }
    )
    assert workspace.judge("run", "--jobs", 1).returncode == 3
    found = {}
    for row in workspace.rows():
        key = row["case"] if row["problem"] == "orders" else row["solution"]
        found.setdefault(key, []).append((row["verdict"], row["message"]))
    return found


@pytest.mark.parametrize(
    ("case", "verdict", "message"),
    [
        ("all/exit_42", "AC", ""),
        ("all/exit_43", "WA", "rejected by the checker"),
        ("all/team", "WA", "the checker says: not quite"),
        ("all/stderr", "WA", "the checker says: on stderr"),
        ("all/long", "WA", f"the checker says: {'x' * 497}..."),
        ("plain/exit_42", "WA", "line 1, token 1: expected 'x', got 'hello'"),
        ("secret/team", "WA", "wrong answer on a hidden case"),
    ],
)
def test_a_checker_decides(results, case, verdict, message):
    assert results[case] == [(verdict, message)]


def test_a_checker_is_given_the_texts_and_its_arguments(results):
    seen = [["é"], "wanted", "hello\n", ["--strict", "two words"]]
    assert results["files/echo"] == [("WA", f"the checker says: {seen}")]


@pytest.mark.parametrize(
    ("case", "start"),
    [
        ("all/exit_0", "problems/obedient/main.py: the checker exited with status 0, not 42 or 43"),
        ("all/crash", "problems/obedient/main.py:28: the checker failed: ZeroDivisionError"),
        ("all/abort", "problems/obedient/main.py: the checker failed: was killed by SIGABRT"),
        ("secret/crash", "a hook or the checker failed on a hidden case"),
        ("any.py", "problems/typo.py:2: the checker does not compile: SyntaxError"),
    ],
)
def test_a_failing_checker_is_never_blamed_on_the_solution(results, case, start):
    assert {(verdict, message[: len(start)]) for verdict, message in results[case]} == {
        ("JE", start)
    }


def test_a_checker_finds_nothing_of_an_earlier_call(results):
    assert results["all/litter"] == results["all/tidy"] == [("AC", "")]


@pytest.mark.skipif(not Confinement.detect().landlock_abi, reason="this system has no Landlock")
def test_a_checker_cannot_read_the_workspace(results):
    assert results["peek/0"] == [("AC", "")]


def test_a_function_problems_checker_reads_json(results):
    assert results["other.py"] == [("AC", "")]
    assert results["wrong_answer/short.py"] == [("WA", "rejected by the checker")]


@pytest.mark.skipif(not shutil.which("g++"), reason="there is no C++ compiler")
def test_a_compiled_checker_has_its_headers(results):
    assert results["samples/three.py"] == [("AC", ""), ("WA", "the checker says: 3 is no divisor")]


def test_a_checker_without_a_toolchain_has_its_cases_skipped(workspace):
    workspace.write(
        {
            "problems/divisor.yaml": "compare: {checker: check.cpp}",
            "problems/check.cpp": "int main() { return 42; }",
            "testcases/divisor/all.yaml": cases("6", "10"),
            "solutions/divisor/two.py": "print(2)",
        }
    )
    workspace.judge("run", env={"PATH": str(workspace.root), "CXX": ""})
    assert workspace.verdicts() == {"two.py": ["SKIP", "SKIP"]}
    assert workspace.rows()[0]["message"].startswith("the checker cannot be built: ")
