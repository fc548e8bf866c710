"""Checkers' scores and further passes under each protocol, through the real command."""

import pytest

from judge.workspace.load import load
from tests.workspaces import Workspace

# Each line of the input names a file to write in the feedback folder, and the last is the status.
KATTIS = """
    import sys
    *orders, status = open(sys.argv[1]).read().split(";")
    for order in orders:
        name, text = order.split("=")
        open(sys.argv[3] + name, "w").write(text)
    sys.exit(int(status))
    """
# The input holds what to print, and the status.
TESTLIB = """
    import sys
    given, output, answer = (open(path).read() for path in sys.argv[1:4])
    text, status = given.split(";")
    print(text.format(output.strip(), answer, sys.argv[4:], "log " * 20_000), file=sys.stderr)
    sys.exit(int(status))
    """
# The solution is to hide a word in digits, and in a second run to get it back.
TWO_RUNS = """
    import os, sys
    order, word = open(sys.argv[1]).read().split()
    feedback, answer = sys.argv[3], sys.stdin.read().strip()
    if order == "encode":
        open(feedback + "secret", "w").write(word)
        open(feedback + "nextpass.in", "w").write(f"decode {answer}\\n")
        sys.exit(42)
    assert not os.path.exists(feedback + "nextpass.in")
    if answer != open(feedback + "secret").read():
        print("that is another word", file=sys.stderr)
        sys.exit(43)
    open(feedback + "score_multiplier.txt", "w").write("1" if len(word) < 10 else "0.5")
    sys.exit(42)
    """
CODER = """
    order, word = input().split()
    if order == "encode":
        sum(range({work}))
        print(int(word, 36) * {factor})
    else:
        number, text = int(word) // {divisor}, ""
        while number:
            number, digit = divmod(number, 36)
            text = "0123456789abcdefghijklmnopqrstuvwxyz"[digit] + text
        print(text)
    """


# What testlib prints and exits with, under each of its build options, and what that means.
ENDINGS = {
    "partially correct (0) no;0": ("WA", ""),
    "a log with no line end partially correct (0) no;0": ("WA", ""),
    "{3}partially correct (0) after a long log;0": ("WA", ""),
    "partially correct (0) for TESTSYS;50": ("WA", ""),
    "partially correct (30) for TESTSYS;80": ("AC", "0.3"),
    **{f"partially correct ({n}) so-so;{n}": ("AC", str(n / 100)) for n in (1, 3, 7, 50, 100)},
    "partially correct (101) too much;101": ("JE", ""),
    "partially correct (30) at odds with the status;31": ("JE", ""),
    "wrong answer found partially correct (1);1": ("WA", ""),
    "the solution printed partially correct (2);2": ("WA", ""),
    "wrong answer for EJUDGE;5": ("WA", ""),
    "wrong answer for CONTESTER;171": ("WA", ""),
    "wrong output format for CONTESTER;170": ("WA", ""),
    "ok for CONTESTER;172": ("AC", ""),
    "FAIL for EJUDGE;6": ("JE", ""),
    "points points_info=a;7": ("JE", ""),
    "no word of testlib;5": ("JE", ""),
}


def cases(**inputs):
    return "".join(
        f"- {{name: {name}, input: {text!r}, expected: wanted}}\n" for name, text in inputs.items()
    )


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("protocols")).write(
        {
            "problems/kattis.yaml": """
                compare: {checker: by_files.py}
                groups:
                  scored: {points: 30, aggregate: sum}
                  secret: {points: 10, aggregate: min, hidden: true}
                  surplus: {points: 5, aggregate: sum}
                """,
            "problems/by_files.py": KATTIS,
            "testcases/kattis/scored.yaml": cases(
                points="score.txt=2.5e0 ;judgemessage.txt=so-so;42",
                share="score_multiplier.txt=0.5;42",
                full="judgemessage.txt=fine;42",
            ),
            "testcases/kattis/secret.yaml": cases(a="score.txt=4;judgemessage.txt=told;42"),
            "testcases/kattis/surplus.yaml": cases(a="score.txt=6;42"),
            "testcases/kattis/bad.yaml": cases(
                both="score.txt=1;score_multiplier.txt=1;42",
                nan="score.txt=nan;42",
                huge="score.txt=1e308;42",
                negative="score.txt=-1;42",
                over="score_multiplier.txt=1.5;42",
                again="nextpass.in=1;42",
                torn="nextpass.in=1;43",
            ),
            "solutions/kattis/samples/a.py": "print('mine')",
            "problems/testlib.yaml": """
                protocol: testlib
                full_score: 100
                compare: {checker: by_status.py, checker_args: [--group, x]}
                """,
            "problems/by_status.py": TESTLIB,
            "testcases/testlib/all.yaml": cases(
                **{f"s{status}": f"{{}} {{}} {{}};{status}" for status in (0, 1, 2, 3, 4, 8, 42)},
                points="points 25 of them;7",
                over="points 101;7",
                silent="ok;7",
            ),
            "solutions/testlib/samples/a.py": "print('mine')",
            "problems/endings.yaml": (
                "{protocol: testlib, full_score: 100, compare: {checker: by_status.py}}"
            ),
            "testcases/endings/all.yaml": cases(**{f"e{n}": end for n, end in enumerate(ENDINGS)}),
            "solutions/endings/samples/a.py": "print('mine')",
            "problems/unscored.yaml": "{protocol: testlib, compare: {checker: by_status.py}}",
            "testcases/unscored/all.yaml": cases(a="partially correct (40) so-so;40"),
            "solutions/unscored/samples/a.py": "print('mine')",
            "problems/talk.yaml": "{protocol: testlib, interactor: talk/a.py, full_score: 80}",
            "problems/talk/a.py": """
                import sys
                print("partially correct (40) so-so", file=sys.stderr)
                sys.exit(40)
                """,
            "testcases/talk/all.yaml": cases(a="1"),
            "solutions/talk/lingers.py": "import time\ntime.sleep(0.3)",
            "problems/twice.yaml": "passes: 2\ncompare: {checker: two_runs.py}",
            "problems/two_runs.py": TWO_RUNS,
            "testcases/twice/all.yaml": cases(word="encode cab"),
            "solutions/twice/right.py": CODER.format(work=10**7, factor=1, divisor=1),
            "solutions/twice/long.py": CODER.format(work=0, factor=10**9, divisor=10**9),
            "solutions/twice/samples/wrong.py": CODER.format(work=0, factor=1, divisor=36),
            "solutions/twice/samples/crashes.py": CODER.format(work=0, factor=1, divisor=0),
            "problems/unset.yaml": "compare: {checker: check.c}",
            "problems/check.c": '#include "testlib.h"\nint main(void) { return FAIL; }\n',
            "problems/testlib.h": "#define FAIL 3\n",
            "testcases/unset/all.yaml": cases(a="1"),
            "solutions/unset/a.py": "print('mine')",
        }
    )
    return workspace, workspace.judge("run").output


def rows_of(judged, problem, *columns, by="case", report="results.csv"):
    rows = (row for row in judged[0].rows(report) if row["problem"] == problem)
    return {row[by]: tuple(row[column] for column in columns) for row in rows}


def test_a_checker_gives_points_or_a_multiplier(judged):
    rows = rows_of(judged, "kattis", "verdict", "score", "score_multiplier", "message")
    assert rows["scored/points"] == ("AC", "2.5", "", "the checker says: so-so")
    assert rows["scored/share"] == ("AC", "", "0.5", "")
    assert rows["scored/full"] == ("AC", "", "", "")
    assert rows["secret/a"] == ("AC", "4.0", "", "")
    summary = rows_of(
        judged, "kattis", "score", "group_scores", by="solution", report="summary.csv"
    )
    assert summary == {"samples/a.py": ("26.5", "scored=17.5 secret=4 surplus=5")}
    assert "surplus of kattis scored more than its 5 points" in judged[1]


@pytest.mark.parametrize(
    ("problem", "case", "words"),
    [
        ("kattis", "bad/both", "wrote both score.txt and score_multiplier.txt"),
        ("kattis", "bad/nan", "gave 'nan' in score.txt, which is not a number from 0 to 1e+100"),
        ("kattis", "bad/huge", "gave '1e308' in score.txt"),
        ("kattis", "bad/negative", "gave '-1' in score.txt"),
        ("kattis", "bad/over", "which is not a number from 0 to 1"),
        ("kattis", "bad/again", "asked for another pass, and 'passes' is 1"),
        ("kattis", "bad/torn", "rejected the answer, and also asked for another pass"),
        ("testlib", "all/s3", "status 3, which tells of a fault in the case or in itself"),
        ("testlib", "all/s42", "status 42, not 0, 1, 2, 4, 7 or 8"),
        ("testlib", "all/over", "gave 101 points, and 'full_score' is 100"),
        ("testlib", "all/silent", "printed no line 'points N'"),
        ("unscored", "all/a", "partial score, and the spec has no 'full_score' or 'points'"),
        ("unset", "all/a", "it includes testlib.h: add 'protocol: testlib' to the spec"),
    ],
)
def test_a_checker_that_breaks_its_protocol_is_a_judge_error(judged, problem, case, words):
    verdict, message = rows_of(judged, problem, "verdict", "message")[case]
    assert verdict == "JE" and words in message


def test_a_testlib_checker_gets_three_files_and_answers_by_its_status(judged):
    rows = rows_of(judged, "testlib", "verdict", "score_multiplier", "message")
    assert rows["all/s0"] == ("AC", "", "")
    rejection = ("WA", "", "the checker says: mine wanted ['--group', 'x']")
    assert [rows[f"all/s{status}"] for status in (1, 2, 4, 8)] == [rejection] * 4
    assert rows["all/points"] == ("AC", "0.25", "the checker says: points 25 of them")


def test_every_ending_of_testlib_is_told_from_the_others(judged):
    rows = rows_of(judged, "endings", "verdict", "score_multiplier")
    assert dict(zip(ENDINGS, rows.values(), strict=True)) == ENDINGS


def test_a_solution_may_finish_after_an_interactor_gives_a_partial_score(judged):
    assert rows_of(judged, "talk", "verdict", "score_multiplier") == {"all/a": ("AC", "0.5")}


@pytest.mark.parametrize(
    ("code", "arguments", "is_refused"),
    [
        ("registerTestlibCmd(argc, argv);", "[0.01]", True),
        ("registerTestlibCmd(argc, argv);", "[--group, a, b, c]", True),
        ("registerTestlibCmd(argc, argv);", "[--group, a, --testset, b]", False),
        ("registerTestlibCmd(4, argv);", "[0.01]", False),
        ("argc = 4; registerTestlibCmd(argc, argv);", "[0.01]", False),
    ],
)
def test_arguments_that_testlib_would_refuse_are_an_error(workspace, code, arguments, is_refused):
    files = {
        "problems/p.yaml": "protocol: testlib\ncompare: {checker: c.cpp}",
        "problems/c.cpp": f'#include "testlib.h"\nint main(int argc, char** argv) {{ {code} }}',
        "testcases/p/g.yaml": (
            f"{cases(a='1')}- {{input: b, expected: b, compare: {{checker_args: {arguments}}}}}"
        ),
    }
    errors = load(workspace.write(files).root).errors
    assert [str(error.location) for error in errors] == (
        ["testcases/p/g.yaml:2"] if is_refused else []
    )
    assert all("only --testset NAME and --group NAME" in error.message for error in errors)


def test_testlib_h_without_the_protocol_is_named_on_loading(judged):
    assert "problems/check.c includes testlib.h, but is called as a Kattis program" in judged[1]
    assert "problems/testlib.h" not in judged[1]


def test_a_checker_asks_for_a_second_pass(judged):
    rows = rows_of(judged, "twice", "verdict", "score_multiplier", "message", by="solution")
    assert rows["right.py"] == ("AC", "1.0", "")
    assert rows["long.py"] == ("AC", "0.5", "")
    assert rows["samples/wrong.py"] == (
        "WA",
        "",
        "in pass 2: the checker says: that is another word",
    )
    assert rows["samples/crashes.py"][2].startswith("in pass 2: ZeroDivisionError")
    journal = (judged[0].root / "reports/run.jsonl").read_text()
    assert r'"conversation":" checker: decode 15923\nsolution: ca"' in journal


def test_a_case_has_the_measurements_of_its_costliest_pass(judged):
    times = rows_of(judged, "twice", "cpu_ms", "time_ms", by="solution")
    assert all(float(time) > 20 for time in times["right.py"])
