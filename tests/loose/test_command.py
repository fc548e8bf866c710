"""`judge test`, and `judge try` on a loose file."""

import signal
import subprocess

from tests.languages.judged import needs
from tests.workspaces import COMMAND, environment

PAIRS = {
    "test/sample-1.in": "1 2\n",
    "test/sample-1.out": "3\n",
    "test/sample-2.in": "2 2\n",
    "test/sample-2.out": "4\n",
}
ADD = "print(sum(map(int, input().split())))"


def test_a_right_file_passes_and_nothing_is_written(workspace):
    workspace.write({**PAIRS, "test/mine.in": "20 22", "add.py": ADD})
    before = sorted(workspace.root.rglob("*"))
    done = workspace.judge("test", "add.py")
    lines = [" ".join(line.split()[:2]) for line in done.stdout.splitlines()]
    assert done.stdout.startswith("Testing add.py on 3 cases from test/ (2s, 256MB)\n")
    assert lines[1:5] == ["ran test/mine", "output |", "AC test/sample-1", "AC test/sample-2"]
    assert "output | 42\n" in done.stdout
    assert done.stdout.endswith("2 of 2 cases passed; 1 input had no answer to compare with.\n")
    assert done.returncode == 0
    assert sorted(workspace.root.rglob("*")) == before


def test_a_passing_run_imports_no_reader_or_report_that_it_does_not_use(workspace):
    command = [COMMAND[0], "-X", "importtime", *COMMAND[1:], "test", "add.py"]
    root = workspace.write({**PAIRS, "add.py": ADD}).root
    done = subprocess.run(command, cwd=root, env=environment(), capture_output=True, text=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "judge.engine.pool" in imported
    assert not imported & {"yaml", "judge.journal", "judge.report.analysis", "judge.hooks.host"}


def test_a_failure_is_explained_and_reported_as_by_judge_run(workspace):
    workspace.write(
        {**PAIRS, "wrong_answer/mul.py": "a, b = input().split()\nprint(int(a) * int(b))"}
    )
    done = workspace.judge("test", "wrong_answer/mul.py", "test", "--out", "out")
    assert "WA wrong_answer/mul.py on test/sample-1\n" in done.stdout
    assert "message | line 1, token 1: expected '3', got '2'\n" in done.stdout
    assert done.returncode == 1
    assert workspace.verdicts("out") == {"mul.py": ["WA", "AC"]}


def test_the_options_set_the_rules(workspace):
    checker = "import sys\nsys.exit(42 if sys.stdin.read().strip() == 'x' else 43)"
    files = {"near.py": ADD.replace("))))", "))) + 0.001)"), "x.py": "print('x')", "c.py": checker}
    workspace.write({**PAIRS, **files, "slow.py": "for _ in range(10**8): pass"})
    assert workspace.judge("test", "near.py", "--tolerance", "0.01").returncode == 0
    assert workspace.judge("test", "x.py", "--checker", "c.py").returncode == 0
    assert "more than 50ms" in workspace.judge("test", "slow.py", "--time-limit", "50ms").stdout
    bad = workspace.judge("test", "x.py", "--time-limit", "soon")
    assert (bad.returncode, bad.stderr[:33]) == (2, "--time-limit: cannot read 'soon' ")


def test_a_file_imports_its_neighbours_and_cannot_read_the_answers(workspace):
    answer = workspace.root / "test/sample-1.out"
    main = f"import lib.sums\ntry: print(open('{answer}').read())\nexcept OSError: lib.sums.run()"
    workspace.write({**PAIRS, "a.py": main, "lib/sums.py": "from inner import run"})
    workspace.write(
        {"inner.py": f"def run():\n    {ADD}\n    assert 0", "other.py": "syntax error"}
    )
    done = workspace.judge("test", "a.py")
    assert "RE inner.py:3 on test/sample-1\n" in done.stdout
    assert "0 of 2 cases passed" in done.stdout


@needs("cpp")
def test_cpp_includes_headers_from_above_but_no_answer(workspace):
    main = '#include "../lib/add.h"\nint main() { freopen("add.in", "r", stdin); run("add.out"); }'
    header = """
        #include <stdio.h>
        #if __has_include("../p/add.out")
        #error the answer was given to the compiler
        #include "../p/add.out"
        #endif
        void run(const char *to) {
            int a, b;
            scanf("%d %d", &a, &b);
            fprintf(fopen(to, "w"), "%d", a + b);
        }
        """
    workspace.write({"p/main.cpp": main, "lib/add.h": header, "p/add.in": "1 2", "p/add.out": "3"})
    done = workspace.judge("test", "p/main.cpp")
    assert "(2s, 256MB, add.in -> add.out)" in done.stdout
    assert done.returncode == 0, done.output


def test_a_pytest_file_beside_it_is_found(workspace):
    tests = (
        "from calc import one\ndef test_one(): assert one() == 1\ndef test_two(): assert one() == 2"
    )
    done = workspace.write({"calc.py": "def one(): return 1", "test_calc.py": tests}).judge(
        "test", "calc.py"
    )
    assert "WA calc.py on test_calc/test_two\n" in done.stdout
    assert done.stdout.endswith("1 of 2 cases passed.\n")


def test_a_statement_may_come_from_standard_input(workspace):
    done = workspace.write({"add.py": ADD}).judge(
        "test", "add.py", "-", input="Input\n1\nOutput\n1"
    )
    assert "AC   stdin/1 " in done.stdout


def test_try_takes_a_loose_file(workspace):
    workspace.write({**PAIRS, "add.py": ADD})
    typed = workspace.judge("try", "add.py", input="40 2")
    assert typed.stdout.startswith("Ran add.py\n")
    assert "answer | 42\n" in typed.stdout
    named = workspace.judge("try", "add.py", "--case", "sample-2")
    assert named.stdout.startswith("AC add.py on test/sample-2\n")
    assert "--save needs a workspace" in workspace.judge("try", "add.py", "--save", "x").stderr


def test_watch_runs_again_after_a_save(workspace):
    workspace.write({**PAIRS, "add.py": "print(3)"})
    command = [*COMMAND, "test", "add.py", "--watch"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=workspace.root, env=environment(), **streams) as judge:
        try:
            outcomes = (line for line in judge.stdout if "passed" in line)
            assert next(outcomes) == "1 of 2 cases passed.\n"
            workspace.write({"add.py": ADD})
            assert "2 of 2 cases passed.\n" in outcomes
        finally:
            judge.send_signal(signal.SIGINT)
    assert judge.returncode == 130
