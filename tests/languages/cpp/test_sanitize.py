"""`--sanitize`. Each faulty way still gives the right answer."""

import pytest

from judge.journal.file import read_journal
from judge.sandbox.confinement import Confinement
from tests.languages.judged import needs, problem
from tests.workspaces import Workspace

pytestmark = [needs("cpp"), needs("c")]

FAULTS = """
    #include <algorithm>
    #include <cstdio>
    #include <vector>
    int act(int how) {
        std::vector<int> few(3), many(100000);
        int *heap = new int[3];
        volatile int sink = 2147483647;
        if (how == 1) sink = heap[how + 2];
        if (how == 2) sink = sink + how;
        if (how == 3) sink = few[how];
        if (how == 4) for (int i = 0; i < 100000; i++)
            sink = *std::lower_bound(many.begin(), many.end(), 0);
        if (how == 5) return !fopen("CASES", "r");
        if (how == 6) sink = std::vector<char>(25 << 20, 1)[how];
        if (how == 7) heap[how - 4] = 1;
        if (how == 8) { int unused = 2147483640 + how; }
        return 1;
    }
    """
NO_INCLUDES = "int act(int how) { vector<int> few(1); few.reserve(9); return !few[how == 3] | 1; }"
C_FAULT = """
    #include <stdio.h>
    int main(void) {
        int n, few[3] = {0};
        scanf("%d", &n);
        if (n > 1) few[0] = *(volatile int *)((char *)few + 12);
        printf("%d", n);
    }
    """


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    root = tmp_path_factory.mktemp("sanitize")
    function = {"name": "act", "params": {"how": "int"}, "returns": "int"}
    cases = {str(how): ([how], 1) for how in range(9)}
    files = problem("act", cases, function, limits={"memory": "20MB"})
    files["solutions/act/a.cpp"] = FAULTS.replace("CASES", f"{root}/testcases/act/all.yaml")
    files["solutions/act/bare.cpp"] = NO_INCLUDES
    files["solutions/act/a.py"] = "act = lambda how: (b'1' * (25 << 20) * (how == 6)).count(0) + 1"
    files |= problem("echo", {"1": ("1", "1"), "2": ("2", "2")})
    files |= {"solutions/echo/a.c": C_FAULT, "solutions/echo/reference.py": "print(input())"}
    files["problems/echo.py"] = "def generate(rng, size): return f'{rng.randint(1, 2)}'"
    workspace = Workspace(root).write(files)
    workspace.judge("run", "echo")
    assert workspace.verdicts()["a.c"] == ["AC", "AC"]
    done = workspace.judge("run", "--sanitize", "--changed")
    results = read_journal(root / "reports/run.jsonl").results
    return workspace, done, {(it.solution, int(it.case[-1])): it for it in results}


@pytest.mark.parametrize(
    ("name", "how", "words", "line"),
    [
        ("a.cpp", 1, "AddressSanitizer: heap-buffer-overflow", 8),
        ("a.cpp", 2, "undefined behaviour: signed integer overflow: 2", 9),
        ("a.cpp", 3, "attempt to subscript container with out-of-bounds index 3", 10),
        ("a.cpp", 7, "AddressSanitizer: heap-buffer-overflow", 15),
        ("a.cpp", 8, "undefined behaviour: signed integer overflow", 16),
        ("bare.cpp", 3, "attempt to subscript container with out-of-bounds index 1", 1),
        ("a.c", 2, "", 5),
    ],
)
def test_a_finding_is_re_with_its_line(judged, name, how, words, line):
    result = judged[2][name, how]
    assert (result.verdict, result.line, words in result.message) == ("RE", line, True), result


def test_a_right_program_stays_right_and_binary_search_stays_quick(judged):
    assert [judged[2][it].verdict for it in (("a.cpp", 0), ("a.cpp", 4), ("a.c", 1))] == ["AC"] * 3


@pytest.mark.skipif("landlock" not in Confinement.detect().layers, reason="there is no Landlock")
def test_it_is_still_confined(judged):
    assert judged[2]["a.cpp", 5].verdict == "AC"


def test_only_its_own_limits_are_widened(judged):
    assert (judged[2]["a.cpp", 6].verdict, judged[2]["a.py", 6].verdict) == ("AC", "MLE")


def test_the_command_to_run_a_case_again_has_the_option(judged):
    assert "--case all/1 --sanitize" in judged[1].stdout


def test_stress_finds_it(judged):
    done = judged[0].judge("stress", "echo", "--sanitize", "--count", 10)
    assert (done.returncode, "(a.c:5)" in done.stdout) == (1, True), done.output


def test_try_finds_it(judged):
    done = judged[0].judge("try", "solutions/echo/a.c", "--sanitize", input="2")
    assert (done.returncode, "(a.c:5)" in done.stdout) == (1, True), done.output
