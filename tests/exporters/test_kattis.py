"""`judge export kattis`: what a package holds, and that importing it again changes no result."""

import re

import pytest
import yaml

from judge.exporters.folder import require_free
from judge.model.diagnostic import InputError
from judge.workspace.load import load
from tests.workspaces import Workspace

DOUBLE = "print(2 * int(input()))\n"
BASE = {
    "problems/twice.yaml": "title: Twice\n",
    "testcases/twice/examples.yaml": "- {input: '1', expected: '2'}\n",
    "solutions/twice/reference.py": DOUBLE,
}


def cases(**groups):
    """Return case files that leave their answers to the reference."""
    return {
        f"testcases/twice/{name.replace('__', '/')}.yaml": "".join(
            f"- input: '{number}'\n" for number in numbers
        )
        for name, numbers in groups.items()
    }


def wrong_on(*numbers, answer="0"):
    return f"n = int(input())\nprint({answer} if n in {numbers} else 2 * n)\n"


def export(tmp_path, files, *arguments):
    workspace = Workspace(tmp_path / "ours")
    workspace.write(BASE | files)
    return workspace.judge("export", "kattis", "twice", "--out", tmp_path / "out", *arguments)


def judged(root):
    """Return each solution's score and the verdicts of its cases, by its file's name."""
    workspace = Workspace(root)
    done = workspace.judge("run")
    assert done.returncode == 0, done.output
    results = workspace.rows()
    return {
        row["solution"].rpartition("/")[2]: (
            float(row["score"]),
            {result["verdict"] for result in results if result["solution"] == row["solution"]},
        )
        for row in workspace.rows("summary.csv")
    }


def round_trip(tmp_path, files):
    """Export and import a problem, and return its results then."""
    done = export(tmp_path, files)
    assert done.returncode == 0, done.output
    back = tmp_path / "back"
    imported = Workspace(tmp_path).judge("import", "kattis", "out/twice", "--root", back)
    assert imported.returncode == 0, imported.output
    return judged(back)


def listing(folder, pattern):
    return sorted(str(path.relative_to(folder)) for path in folder.glob(pattern) if path.is_file())


def test_a_problem_without_points(tmp_path):
    spec = """\
title: 'Twice & more'
source: Our contest
statement: |
  Print $2n$ for 100% of `n_1`, at **$5 or $6** each.

  ## Input

  - one

  | a | b |
  |---|---|
  | 1 | 2 |
limits: {time: 1500ms, memory: 100MB}
answers: reference
libraries: {uses library.py: [maths]}
groups:
  examples/private: {hidden: true}
  examples/loose: {compare: {ignore_case: true}}
  exact: {compare: {tolerance: 0}}
  real: {compare: {tolerance: 0.01, ignore_case: true}}
"""
    files = cases(examples__private=[7], examples__loose=[8], big=range(10, 21)) | {
        "problems/twice.yaml": spec,
        "testcases/twice/real.yaml": "- {input: '4', expected: '8.001'}\n",
        "testcases/twice/exact.yaml": "- {input: '4', expected: '8.0'}\n",
        "solutions/_lib/maths.py": "def twice(n):\n    return 2 * n\n",
        "solutions/twice/uses library.py": "import maths\nprint(maths.twice(int(input())))\n",
        "solutions/twice/wrong_answer/one.py": wrong_on(12),
        "solutions/twice/rejected/crash.py": wrong_on(12, answer="1 // 0"),
        "solutions/twice/any_verdict/unsure.py": DOUBLE,
    }
    done, package = export(tmp_path, files), tmp_path / "out/twice"
    assert done.returncode == 0, done.output
    assert "left out: solutions/twice/any_verdict/unsure.py" in done.stderr
    assert "the problem has no validator" in done.stderr
    assert "examples/loose/0 is secret" in done.stderr
    assert yaml.safe_load((package / "problem.yaml").read_text()) == {
        "name": "Twice & more",
        "source": "Our contest",
        "validation": "default",
        "limits": {"memory": 100, "output": 16},
    }
    assert (package / "domjudge-problem.ini").read_text() == "timelimit = 1.5\n"
    assert [path.read_text() for path in package.glob("data/sample/**/*.in")] == ["1\n"]
    answers = [path.read_text() for path in sorted(package.glob("data/secret/*big/*.ans"))]
    assert answers == [f"{2 * number}\n" for number in range(10, 21)]
    flags = {path.read_text() for path in package.glob("data/secret/*/testdata.yaml")}
    assert flags == {
        "output_validator_flags: case_sensitive\n",
        "output_validator_flags: case_sensitive float_absolute_tolerance 0.0"
        " float_relative_tolerance 0.0\n",
        "output_validator_flags: float_absolute_tolerance 0.01 float_relative_tolerance 0.01\n",
    }
    assert listing(package / "submissions", "*/**/*") == [
        "accepted/reference.py",
        "accepted/uses_library-py/main.py",
        "accepted/uses_library-py/maths.py",
        "run_time_error/crash.py",
        "wrong_answer/one.py",
    ]
    statement = (package / "problem_statement/problem.en.tex").read_text()
    assert "\\problemname{Twice \\& more}" in statement
    assert "Print $2n$ for 100\\% of \\texttt{n\\_1}, at \\textbf{\\$5 or \\$6} each." in statement
    assert "\\section*{Input}\n\n\\begin{itemize}\n\\item one" in statement
    assert "{tabular}{ll}\na & b \\\\\n\\hline\n1 & 2 \\\\\n" in statement


@pytest.mark.parametrize(("answer", "is_lost"), [("2.5", True), ("2", False)])
def test_strict_zeros_is_named_where_a_tolerance_undoes_it(tmp_path, answer, is_lost):
    files = {
        "problems/twice.yaml": "compare: {strict_zeros: true}\n",
        "testcases/twice/examples.yaml": f'- {{input: "1\\n", expected: "{answer}"}}\n',
    }
    done = export(tmp_path, files)
    assert done.returncode == 0, done.output
    assert ("left out: 'strict_zeros'" in done.stderr) == is_lost


def test_an_input_gains_its_last_newline_unless_that_changes_a_verdict(tmp_path):
    files = {
        "problems/twice.yaml": "answers: reference\nvalidator: twice/valid.py\n",
        "problems/twice/valid.py": "import sys\n"
        "sys.exit(43 if sys.stdin.read() in ('bare\\n', 'bad', 'bad\\n') else 42)\n",
        "solutions/twice/reference.py": "import sys\ntext = sys.stdin.read()\n"
        "print(len(text) if 'count' in text else 2)\n",
        "testcases/twice/a.yaml": "".join(
            f'- input: "{text}"\n' for text in ("x", "y\\n", "", "count", "bare", "bad")
        ),
        "testcases/twice/b/1.in": "file",
        "testcases/twice/b/2.in": "file\n",
    }
    done = export(tmp_path, files)
    assert done.returncode == 0, done.output
    inputs = [path.read_text() for path in sorted(tmp_path.glob("out/twice/data/secret/*/*.in"))]
    assert inputs == ["x\n", "y\n", "", "count", "bare", "bad\n", "file", "file\n"]
    assert re.findall("no newline ends the input of (.*), though .*: (.*)", done.stderr) == [
        ("a/3", "with one, reference.py fails"),
        ("a/4", "with one, the validator rejects it"),
        ("b/1", "an .in file is exported as it is"),
    ]


def test_an_input_gains_no_newline_that_crashes_the_checker(tmp_path):
    files = {
        "problems/twice.yaml": "compare: {checker: twice/check.py}\n",
        "problems/twice/check.py": "import sys\n"
        "assert open(sys.argv[1]).read().isalpha()\nsys.exit(42)\n",
        "solutions/twice/reference.py": "print(2)\n",
        "testcases/twice/a.yaml": '- {input: "ab", expected: "2"}\n',
    }
    assert "with one, reference.py fails" in export(tmp_path, files).stderr
    assert [path.read_text() for path in tmp_path.glob("out/twice/data/secret/**/*.in")] == ["ab"]


def test_subtasks_keep_their_scores(tmp_path):
    spec = """\
answers: reference
groups:
  small: {points: 10, requires: [examples]}
  each: {points: 30, aggregate: sum, requires: [small]}
  best: {aggregate: max}
  best/a: {points: 20}
  best/b: {points: 5}
  prefix: {points: 40, aggregate: sum, on_reject: break}
expectations:
  no_example.py: {score: 60}
  some.py: {score: 55}
"""
    files = cases(small=[2], each=[3, 4, 5], best__a=[6], best__b=[7], prefix=[8, 9]) | {
        "problems/twice.yaml": spec,
        "solutions/twice/no_example.py": wrong_on(1),
        "solutions/twice/some.py": wrong_on(4, 6, 9),
        "solutions/twice/wrong_answer/first.py": wrong_on(8),
    }
    results = round_trip(tmp_path, files)
    assert results == judged(tmp_path / "ours")
    scores = {name: score for name, (score, _) in results.items()}
    assert scores == {"reference.py": 100, "no_example.py": 60, "some.py": 55, "first.py": 60}


TESTLIB_CHECKERS = {
    "check.py": """\
import sys
got, wanted = (int(open(path).read()) for path in sys.argv[2:4])
if got == wanted + 1:
    print("points 50", file=sys.stderr)
sys.exit({wanted: 0, wanted + 1: 7}.get(got, 1))
""",
    "check.c": """\
#include <stdio.h>
int main(int argc, char **argv) {
    int got, wanted;
    if (fscanf(fopen(argv[2], "r"), "%d", &got) + fscanf(fopen(argv[3], "r"), "%d", &wanted) != 2)
        return 2;
    int has_report_file = argc > 4 && *argv[4];  /* Then testlib keeps its message off stderr. */
    if (got == wanted + 1 && !has_report_file) fputs("points 50\\n", stderr);
    return got == wanted ? 0 : got == wanted + 1 ? 7 : (fputs("wrong answer ", stderr), 5);
}
""",
}
KATTIS_CHECKER = """\
import sys
got, wanted = int(input()), int(open(sys.argv[2]).read())
if got == wanted + 1:
    open(sys.argv[3] + "score_multiplier.txt", "w").write("0.5")
sys.exit(42 if got - wanted in (0, 1) else 43)
"""


@pytest.mark.parametrize(
    ("keys", "name", "code"),
    [
        *(("protocol: testlib\nfull_score: 100", *pair) for pair in TESTLIB_CHECKERS.items()),
        ("", "check.py", KATTIS_CHECKER),
    ],
    ids=["testlib-python", "testlib-c", "kattis"],
)
def test_a_checker_keeps_its_verdicts_and_scores(tmp_path, keys, name, code):
    spec = f"""\
{keys}
answers: reference
compare: {{checker: twice/{name}}}
groups:
  whole: {{points: 40}}
  each: {{points: 60, aggregate: sum}}
expectations:
  near.py: {{score: 15}}
"""
    files = cases(whole=[2], each=[3, 4]) | {
        "problems/twice.yaml": spec,
        f"problems/twice/{name}": code,
        "solutions/twice/near.py": "n = int(input())\nprint(0 if n == 4 else 2 * n + 1)\n",
    }
    results = round_trip(tmp_path, files)
    assert results == {"reference.py": (100, {"AC"}), "near.py": (15, {"AC", "WA"})}


def test_a_testlib_interactor_and_validator_are_adapted(tmp_path):
    files = cases(more=[5]) | {
        "problems/twice.yaml": "protocol: testlib\ninteractor: twice/talk.py\n"
        "validator: twice/valid.py\n",
        "problems/twice/talk.py": "import sys\nn = int(open(sys.argv[1]).read())\n"
        "print(n, flush=True)\nsys.exit(0 if int(input()) == 2 * n else 1)\n",
        "problems/twice/valid.py": "import sys\nassert sys.argv[1] == '--group'\n"
        "sys.exit(int(input()) > 1)\n",
        "solutions/twice/wrong_answer/five.py": wrong_on(5),
    }
    results = round_trip(tmp_path, files)
    assert results == {"reference.py": (100, {"AC"}), "five.py": (50, {"AC", "WA"})}
    checked = Workspace(tmp_path / "back").judge("check")
    assert "secret/" in checked.stdout and "sample/1.in" not in checked.stdout
    assert "status 43" in checked.stdout


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            {
                "problems/twice.yaml": "function: {name: f, params: {n: int}, returns: int}\n",
                "testcases/twice/examples.yaml": "- {args: [1], expected: 2}\n",
            },
            "cannot hold a function's calls",
        ),
        ({"problems/twice.yaml": "io: {input: a.in}\n"}, "cannot hold the named files"),
        ({"problems/twice.yaml": "compare: {contains: true}\n"}, "cannot hold 'contains'"),
        (
            {"testcases/twice/a.yaml": "- {argv: [x], expected: '2'}\n"},
            "cannot hold the 'argv' of a/",
        ),
        ({"problems/twice.py": "def check(*args):\n    return True\n"}, "cannot hold a check hook"),
        (
            {"problems/twice.yaml": "python: {grader: [g/g.py]}\n", "problems/g/g.py": "\n"},
            "cannot hold the grader for python",
        ),
        (
            {
                "problems/twice.yaml": "protocol: testlib\ninteractor: t/i.py\n",
                "problems/t/i.py": "import sys\nopen(sys.argv[2], 'w').write(input())\n",
            },
            "cannot hold a check of what it writes",
        ),
        (
            cases(a__x=[2], b=[3])
            | {
                "problems/twice.yaml": "answers: reference\ngroups:\n"
                "  a: {on_reject: break}\n  a/x: {points: 1}\n  b: {points: 1, requires: [a/x]}\n"
            },
            "cannot hold 'requires: a/x', as a has 'on_reject: break",
        ),
        (
            {
                "problems/twice.yaml": "groups: {big: {generate: [g/g.py]}}\n",
                "problems/g/g.py": "print(1)\n",
            },
            "the case big/01-g has not been generated",
        ),
    ],
)
def test_what_the_format_cannot_hold_is_refused(tmp_path, files, message):
    done = export(tmp_path, files)
    assert done.returncode == 2 and message in done.stderr
    assert not (tmp_path / "out").exists()


def test_only_force_replaces_and_only_a_package(tmp_path):
    (note := tmp_path / "out/twice/note.txt").parent.mkdir(parents=True)
    note.write_text("mine")
    assert "it is not a package" in export(tmp_path, {}, "--force").stderr
    note.with_name("problem.yaml").write_text("")
    done = export(tmp_path, {})
    assert done.returncode == 2 and "pass --force" in done.stderr and note.exists()
    assert export(tmp_path, {}, "--force").returncode == 0
    assert not note.exists() and [path.name for path in (tmp_path / "out").iterdir()] == ["twice"]


@pytest.mark.parametrize(
    ("package", "message"),
    [
        ("ours/testcases/twice", "cannot go in the workspace's testcases/"),
        ("ours/solutions/twice/new/twice", "cannot go in the workspace's solutions/"),
        ("ours/problems", "cannot go in the workspace's problems/"),
        ("ours", "it holds files of the workspace"),
        ("linked", "it holds files of the workspace"),
    ],
)
def test_a_package_never_mixes_with_the_workspace(tmp_path, package, message):
    Workspace(tmp_path / "ours").write(BASE)
    Workspace(tmp_path / "linked/data").write({"1.in": "1\n", "1.ans": "2\n"})
    (tmp_path / "ours/testcases/twice/more").symlink_to(tmp_path / "linked/data")
    workspace = load(tmp_path / "ours")
    Workspace(tmp_path / package).write({"problem.yaml": ""})
    with pytest.raises(InputError, match=message):
        require_free(tmp_path / package, "problem.yaml", True, workspace)
