"""The entries of `languages.yaml`, run for real."""

import re
import shutil

import pytest

from judge.sandbox.confinement import Confinement
from tests.languages.judged import problem, results
from tests.workspaces import REPOSITORY, Workspace

DOCUMENTED = re.search(
    "```yaml\n(.*?)```", (REPOSITORY / "docs/adding-languages.md").read_text(), re.DOTALL
)[1]
CASES = {"one": ("21\n", "42"), "zero": ("0\n", "0")}
needs_confinement = pytest.mark.skipif(
    bool(Confinement.detect().missing_layers), reason="this system lacks a layer of confinement"
)


def needs_command(*names):
    return pytest.mark.skipif(not all(map(shutil.which, names)), reason=f"it needs {names}")


def judge(root, entries, solutions, more=(), **spec):
    files = problem("twice", CASES, limits={"time": "20s"}, **spec) | dict(more)
    files |= {f"solutions/twice/{name}": text for name, text in solutions.items()}
    workspace = Workspace(root).write(files | {"languages.yaml": entries})
    return workspace, lambda name, case="one": found(workspace)["twice", name, case]


def found(workspace):
    if not hasattr(workspace, "found"):
        workspace.found = results(workspace, codes=(0, 1, 3))
    return workspace.found


@needs_command("pypy3", "ruby")
def test_the_documented_interpreters(tmp_path):
    solutions = {
        "a.pypy": "import sys\nn = int(input())\nprint(2 * n * n // n * ('PyPy' in sys.version))",
        "greedy.pypy": "print(len(bytearray(2**40)))",
        "b.rb": "n = gets.to_i\nputs 2 * n * n / n",
        "ann/main.rb": "require_relative 'factor'\nputs gets.to_i * FACTOR",
        "ann/factor.rb": "FACTOR = File.read('factor.txt').to_i",
        "ann/factor.txt": "2",
    }
    checker = "exit(File.read(ARGV[1]).to_i == STDIN.read.to_i ? 42 : 43)"
    spec = {"entry": "main.rb", "compare": {"checker": "check.rb"}}
    _, result = judge(tmp_path, DOCUMENTED, solutions, {"problems/check.rb": checker}, **spec)
    assert [result(it).verdict for it in ("a.pypy", "b.rb", "ann")] == ["AC"] * 3
    assert result("greedy.pypy").verdict == "MLE"
    assert re.fullmatch(r"ZeroDivisionError: .* \(a.pypy:3\)", result("a.pypy", "zero").message)
    assert result("b.rb", "zero").message == "divided by 0 (ZeroDivisionError) (b.rb:2)"


@needs_command("kotlinc")
def test_the_documented_kotlin(tmp_path):
    text = "fun main() {\n  val n = readLine()!!.toInt()\n  println(2 * n * n / n)\n}"
    _, result = judge(tmp_path, DOCUMENTED, {"Twice.kt": text})
    assert result("Twice.kt").verdict == "AC", result("Twice.kt")
    message = "java.lang.ArithmeticException: / by zero (Twice.kt:3)"
    assert result("Twice.kt", "zero").message == message


@needs_confinement
def test_a_wrong_entry_names_the_path_or_the_command(tmp_path):
    secret = tmp_path / "elsewhere/factor"
    secret.parent.mkdir()
    secret.write_text("factor=2")
    entries = f"""
        absent: {{suffixes: .a, run: [no-such-interpreter, "{{source}}"]}}
        lost: {{suffixes: .b, run: [sh, "{{source}}"], read: /no/such/folder}}
        refused: {{suffixes: .d, run: [sh, -c, ". {secret}; . $0", "{{source}}"]}}
        allowed:
          {{suffixes: .e, run: [sh, -c, ". {secret}; . $0", "{{source}}"], read: {secret}}}
        flag: {{suffixes: .f, build: [cp, --nonsense], run: ["{{program}}"], sample: x}}
        homeless: {{suffixes: .g, home: [echo, nowhere], run: ["{{home}}/sh", "{{source}}"]}}
        idle: {{suffixes: .i, build: ["true"], run: ["{{program}}"], sample: x}}
        """
    text = "read n; echo $((n * factor))"
    workspace, result = judge(tmp_path / "w", entries, {f"x.{it}": text for it in "abdefgi"})
    for name, verdict, words in (
        ("x.a", "SKIP", "`no-such-interpreter` is not on PATH"),
        ("x.b", "JE", "/no/such/folder, under 'read', does not exist"),
        ("x.d", "JE", f"{secret}: Permission denied"),
        ("x.e", "AC", ""),
        ("x.f", "JE", "`cp --nonsense` failed: "),
        ("x.g", "SKIP", "`echo nowhere` does not print a folder"),
        ("x.i", "JE", "`true` made no {program}"),
    ):
        assert (result(name).verdict, words in result(name).message) == (verdict, True), result(
            name
        )
    done = workspace.judge("doctor", env={"PATH": "/no/toolchains"})
    assert re.search("missing +absent .*no-such-interpreter", done.stdout)


@needs_confinement
def test_an_entry_is_confined_and_a_change_to_it_is_noticed(tmp_path):
    entry = """
        python:
          build: [cp, "{source}", "{program}"]
          run: [sh, "{program}"]
          environment: {FACTOR: 2}
          stub: read n
        """
    solutions = {
        "right.py": "read n; echo $((n * FACTOR))",
        "reads.py": f"read line < {tmp_path}/testcases/twice/all.yaml && echo 42",
        "writes.py": f"echo > {tmp_path}/written && echo > $0 && echo 42",
        "spawns.py": "(echo 42) && true",
    }
    function = {"name": "f", "params": {}, "returns": "int"}
    called = problem("called", {"one": ([], 1)}, function) | {
        "solutions/called/a.py": "f = lambda: 1"
    }
    workspace, result = judge(tmp_path, entry, solutions, called)
    assert [result(it).verdict for it in solutions] == ["AC", "RE", "RE", "RE"]
    assert not (tmp_path / "written").exists()
    assert found(workspace)["called", "a.py", "one"].verdict == "AC"
    workspace.write({"languages.yaml": entry.replace("2", "3")})
    workspace.judge("run", "--changed")
    assert workspace.verdicts()["right.py"] == ["WA", "AC"]
    workspace.judge("new", "twice", "next.py")
    assert (tmp_path / "solutions/twice/next.py").read_text() == "read n"
