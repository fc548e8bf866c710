"""A contest is imported by the real command, and then judged."""

import shutil

import pytest

from judge.model.limits import MB
from judge.sandbox.confinement import Confinement
from judge.workspace.load import load_problem
from tests.importers.kattis.packages import CURRENT, DOUBLER, write_package
from tests.languages.judged import needs
from tests.workspaces import Workspace

pytestmark = pytest.mark.skipif(
    bool(Confinement.detect().missing_layers),
    reason="an import runs nothing that it cannot confine",
)

SLOW = "import time\nwhile time.process_time() < 0.05: pass\n"
CONTEST = {
    "legacy": {
        ".timelimit": None,
        "problem.yaml": "limits: {time_multiplier: 100, memory: 64}",
        "submissions/accepted/slow.py": SLOW + DOUBLER,
        "submissions/accepted/split/__main__.py": "from parts.sums import twice\ntwice()",
        "submissions/accepted/split/parts/sums.py": f"def twice(): {DOUBLER}",
        "submissions/wrong_answer/decimal.py": "print(2 * float(input()))",
        "submissions/runtime_error/crash.py": "raise KeyError",
        "submissions/run_time_error/greedy.py": f"kept = b'x' * {80 * MB}",
    },
    "current": {
        ".timelimit": None,
        "problem.yaml": CURRENT
        + "limits: {time_resolution: 0.5, time_multipliers: {ac_to_time_limit: 100}}",
        "output_validator/__main__.py": "from rule import even\nexit(42 if even() else 43)",
        "output_validator/rule.py": "def even(): return int(input()) % 2 == 0",
        "submissions/accepted/zero.py": "print(0)",
        "submissions/wrong_answer/odd.py": SLOW + "print(1)",
    },
    "timed": {
        ".timelimit": "0.5",
        "submissions/time_limit_exceeded/prints.py": "for _ in range(10**4): print('1' * 1000)",
        "submissions/time_limit_exceeded/spins.py": "for _ in range(10**9): pass",
        "submissions/attempts/one.py": "print(1)",
    },
    "untimed": {".timelimit": None, "submissions/accepted/good.py": "raise KeyError"},
    "talk": {
        ".timelimit": None,
        "problem.yaml": "validation: custom interactive",
        "output_validators/asks.py": "print(4, flush=True)\nexit(42 if input() == '8' else 43)",
        "submissions/wrong_answer/then_crashes.py": "print(input(), flush=True)\ninput()",
    },
    "answers": {"problem.yaml": "type: submit-answer"},
}


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    contest = tmp_path_factory.mktemp("contest")
    for name, changes in CONTEST.items():
        write_package(contest / name, changes)
    workspace = Workspace(tmp_path_factory.mktemp("workspace"))
    return workspace, workspace.judge("import", "kattis", contest)


def test_the_import_says_what_it_left_out(imported):
    _, done = imported
    assert done.returncode == 0
    assert "5 problems imported, 1 left out" in done.output
    assert "answers/problem.yaml:1: submit-answer problems are not supported" in done.output


def test_every_submission_gets_the_verdict_of_its_folder(imported):
    workspace, _ = imported
    done = workspace.judge("run", "legacy", "current", "timed", "talk", "--strict", "--jobs", 1)
    assert done.returncode == 0, done.output
    assert {name: set(verdicts) for name, verdicts in workspace.verdicts().items()} == {
        "accepted/good.py": {"AC"},
        "accepted/slow.py": {"AC"},
        "accepted/split": {"AC"},
        "accepted/zero.py": {"AC"},
        "wrong_answer/decimal.py": {"WA"},
        "wrong_answer/odd.py": {"WA"},
        "wrong_answer/then_crashes.py": {"WA"},
        "run_time_error/crash.py": {"RE"},
        "memory_limit_exceeded/run_time_error/greedy.py": {"MLE"},
        "rejected/time_limit_exceeded/prints.py": {"OLE"},
        "time_limit_exceeded/spins.py": {"TLE", "SKIP"},
        "any_verdict/attempts/one.py": {"WA"},
    }
    assert "pass@" not in done.output
    assert not (workspace.root / "reports/pass_at_k.csv").exists()


@pytest.mark.parametrize("problem", ["legacy", "current"])
def test_the_time_limit_leaves_room_for_the_slowest_run(imported, problem):
    workspace, _ = imported
    assert load_problem(workspace.root, problem).limits.time >= 4
    assert "100 x the slowest" in (workspace.root / f"problems/{problem}.yaml").read_text()


def test_a_limit_that_cannot_be_derived_is_said_to_be_the_default(imported):
    _, done = imported
    assert "good.py: not used for the time limit: RE on sample/1: KeyError" in done.output
    assert "so it is the default, 2s" in done.output


FOLDERS = {
    "sh": {
        "main.py": "import factor\nprint(factor.VALUE * int(input()))",
        "factor.py3": "VALUE = 2",
    },
    "g++": {
        "main.cc": '#include <cstdio>\n#include "lib/twice.h"\n'
        'int main() { Number n; scanf("%d", &n.value); printf("%d", twice(n)); }',
        "lib/twice.h": "#pragma once\nstruct Number { int value; };\nint twice(Number);",
        "lib/twice.cc": '#include "twice.h"\nint twice(Number n) { return 2 * n.value; }',
    },
    "javac": {
        "Twice.java": "package app;\nimport app.Reader;\npublic class Twice {\n"
        "public static void main(String[] args) { System.out.println(2 * Reader.next()); } }",
        "Reader.java": "package app;\nimport java.util.Scanner;\npublic final class Reader {\n"
        "static int next() { return new Scanner(System.in).nextInt(); } }",
    },
}


def test_a_submission_keeps_its_files_apart(workspace, tmp_path):
    tools = [tool for tool in FOLDERS if shutil.which(tool)]
    files = {
        f"submissions/accepted/{tool}/{name}": text
        for tool in tools
        for name, text in FOLDERS[tool].items()
    }
    workspace.judge("import", "kattis", write_package(tmp_path / "twice", files))
    done = workspace.judge("run", "--time-scale", 5)
    assert list(workspace.verdicts().values()) == [["AC", "AC"]] * (1 + len(tools)), done.output
    solutions = workspace.root / "solutions/twice"
    kept = {name: (solutions / name.removeprefix("submissions/").rstrip("3")) for name in files}
    assert {name: path.read_text() for name, path in kept.items()} == files
    assert workspace.verdicts().keys() == {"accepted/good.py", *(f"accepted/{it}" for it in tools)}
    if missing := FOLDERS.keys() - tools:
        pytest.skip(f"the other languages passed, but there is no {' or '.join(sorted(missing))}")


def test_included_files_make_a_folder_of_a_submission(workspace, tmp_path):
    files = {
        "problem.yaml": "allow_file_writing: true",
        "include/python3/main.py": "import good\nopen('log', 'w').close()",
        "submissions/time_limit/good.py": "while True: pass",
        ".timelimit": "0.2",
    }
    workspace.judge("import", "kattis", write_package(tmp_path / "twice", files))
    assert workspace.judge("run").returncode == 0
    assert workspace.verdicts() == {
        "accepted/good-py": ["AC", "AC"],
        "time_limit_exceeded/good-py": ["TLE", "SKIP"],
    }


@needs("c")
def test_included_code_becomes_a_grader_or_a_folder_to_include(workspace, tmp_path):
    main = 'int main() { int n; scanf("%d", &n); printf("%d", twice(n)); }'
    files = {
        "include/c/main.c": f'#include <stdio.h>\n#include "twice.h"\n{main}',
        "include/c/twice.h": "int twice(int);",
        "include/cpp/two.h": "const int TWO = 2;",
        "submissions/accepted/sum.c": '#include "twice.h"\nint twice(int n) { return n + n; }',
    }
    done = workspace.judge("import", "kattis", write_package(tmp_path / "twice", files))
    assert "not supported" not in done.output
    workspace.write({"solutions/twice/mine.c": "int twice(int n) { return 2; }"}).judge("run")
    assert workspace.verdicts() == {
        "accepted/good.py": ["AC", "AC"],
        "accepted/sum.c": ["AC", "AC"],
        "mine.c": ["AC", "WA"],
    }
    (folder,) = load_problem(workspace.root, "twice").settings.build_of("cpp").include
    assert [file.name for file in folder.files] == ["two.h"]


@needs("c")
def test_a_validator_may_include_what_is_above_its_main_file(workspace, tmp_path):
    files = {
        "problem.yaml": "validation: custom",
        "output_validators/v/src/v.c": '#include "../lib/ok.h"\nint main() { return ok(); }',
        "output_validators/v/lib/ok.h": "int ok(void);",
        "output_validators/v/lib/ok.c": "int ok(void) { return 42; }",
        "submissions/accepted/good.py": "print('anything')",
    }
    workspace.judge("import", "kattis", write_package(tmp_path / "twice", files))
    workspace.judge("run")
    assert workspace.verdicts() == {"accepted/good.py": ["AC", "AC"]}
