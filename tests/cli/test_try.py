import shutil

import pytest
from click.testing import CliRunner

from judge.cli.commands.try_ import command
from judge.model.diagnostic import InputError
from tests.workspace.reading import load_suite

TOTAL = {
    "problems/total.yaml": """
        function: {name: total, params: {xs: "int[]"}, returns: int}
        constraints: {xs: {range: [0, 99]}}
        groups: {secret: {hidden: true}}
        """,
    "testcases/total/open.yaml": "- {name: one, args: [[1]], expected: 1}",
    "testcases/total/secret.yaml": "- {name: s, args: [[77, 88]], expected: 165}",
    "solutions/total/mine.py": """
        def total(xs):
            print(*xs, sep="\\n")
            return xs[0]
        """,
}
REFERENCE = {"solutions/total/reference.py": "def total(xs): return sum(xs)"}
MINE = "solutions/total/mine.py"
GUESS = {
    "problems/guess.yaml": "interactor: guess/judge.py\ngroups: {secret: {hidden: true}}",
    "problems/guess/judge.py": """
        import sys
        print("guess", flush=True)
        sys.exit(42 if sys.stdin.readline().strip() == open(sys.argv[1]).read().strip() else 43)
        """,
    "testcases/guess/open.yaml": "- {input: '5'}",
    "testcases/guess/secret.yaml": "- {name: s, input: '6'}",
    "solutions/guess/five.py": "input()\nprint(5)",
}


def tried(workspace, *arguments, input=None):
    """Run the command in this process. Return its exit code, and its lines by their labels."""
    words = [*arguments, "--root", str(workspace.root)]
    done = CliRunner().invoke(command, words, input, catch_exceptions=False)
    found, label = {"": done.stdout.partition("\n")[0], "stderr": done.stderr}, ""
    for line in done.stdout.splitlines():
        if " | " in line:
            name, _, text = line.partition(" | ")
            label = name.strip() or label
            found[label] = f"{found[label]}\n{text}" if label in found else text
    return done.exit_code, found


def test_it_shows_all_that_was_printed_and_judges_by_the_reference(workspace):
    numbers = list(range(1, 101)) * 5
    code, shown = tried(workspace.write(TOTAL | REFERENCE), MINE, "--args", f"xs = {numbers}")
    assert (code, shown[""], shown["answer"], shown["reference"]) == (1, f"WA {MINE}", "1", "25250")
    assert shown["printed"].split() == list(map(str, numbers))
    assert shown["time"].endswith(" ms") and shown["memory"].endswith(" MB")
    assert "xs[99] is 100, outside the range" in shown["stderr"]
    assert not (workspace.root / "reports").exists()


def test_save_keeps_the_input_with_the_best_answer_there_is(workspace):
    code, shown = tried(workspace.write(TOTAL), MINE, "--save", "mine", input="[4, 5]")
    assert (code, shown[""], shown["answer"]) == (0, f"Ran {MINE}", "4")
    # That a hidden case has this input must not show.
    tried(workspace.write(REFERENCE), MINE, "--args", "[[77, 88]]", "--save", "sum")
    for args, name, words in [
        ("[2]", "sum", "already a case tried/sum"),
        ("[1]", "new", "as open/one has it"),
        ("[100]", "new", "not saved: xs breaks its constraints"),
    ]:
        with pytest.raises(InputError, match=words):
            tried(workspace, MINE, "--args", args, "--save", name)
    saved = [it for it in load_suite(workspace.root, "total").cases if it.group == "tried"]
    assert [(it.name, it.input, it.expected) for it in saved] == [
        ("mine", ([4, 5],), 4),
        ("sum", ([77, 88],), 165),
    ]


def test_the_validator_is_asked_about_an_own_input(workspace):
    files = {
        "problems/echo.yaml": "validator: echo/small.py",
        "problems/echo/small.py": "assert int(input()) < 10, 'too large'\nraise SystemExit(42)",
        "testcases/echo/open.yaml": "- {input: '1', expected: '1'}",
        "solutions/echo/reference.py": "print(input())",
    }
    arguments = workspace.write(files), "solutions/echo/reference.py", "--save", "own"
    with pytest.raises(InputError, match=r"not saved: the validator rejects it: .*too large"):
        tried(*arguments, input="10\n")
    assert tried(*arguments, input="9\n")[0] == 0
    assert "tried/own" in [it.id for it in load_suite(workspace.root, "echo").cases]


def test_a_hidden_case_gives_only_its_verdict_and_measurements(workspace):
    code, shown = tried(workspace.write(TOTAL), MINE, "--case", "s")
    assert (code, shown["message"]) == (1, "wrong answer on a hidden case")
    assert set(shown) == {"", "stderr", "message", "note", "time", "memory"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([MINE, "--case", "s", "--debugger"], "secret/s is hidden"),
        (["guess", "--case", "s"], "secret/s is hidden"),
        ([MINE, "--case", "on"], "did you mean 'open/one'|did you mean 'one'"),
        ([MINE, "--args", "xs = [1,\nx]"], r"--args:2: xs\[1\] must be of type int"),
        ([MINE, "--input", "nowhere"], "nowhere: the file cannot be read"),
        ([MINE, "--args", "[1]", "--debugger", "--sandbox", "require"], "unconfined"),
        (["total"], "name a solution"),
        (["solutions/guess/five.py", "--args", "1"], "no function to take --args"),
    ],
)
def test_what_cannot_be_done_is_explained(workspace, arguments, words):
    with pytest.raises(InputError, match=words):
        tried(workspace.write(TOTAL | GUESS), *arguments)


def test_calls_are_judged_with_the_exceptions_that_the_cases_expect(workspace):
    files = {
        "problems/p.yaml": """
            interface:
              class: Box
              constructor: {xs: "int[]"}
              functions: {pop: {returns: int}}
            """,
        "testcases/p/a.yaml": "- {args: [[]], calls: [{call: pop, raises: IndexError}]}",
        "solutions/p/reference.py": "class Box(list): pass",
        "solutions/p/mine.py": "class Box(list):\n    def pop(self): return self[0]",
    }
    calls = "Box([3]), pop(), pop()"
    code, shown = tried(workspace.write(files), "solutions/p/mine.py", "--args", calls)
    assert (code, shown["reference"]) == (1, "[null, 3, raises IndexError]")
    assert shown["message"].startswith("call 2, pop(): expected it to raise IndexError")


def test_a_call_that_should_have_raised_shows_what_it_printed(workspace):
    files = {
        "problems/p.yaml": "function: {name: f, returns: void, answer: stdout}",
        "testcases/p/a.yaml": "- {raises: true}",
        "solutions/p/mine.py": "def f(): print('hello')",
    }
    code, shown = tried(workspace.write(files), "solutions/p/mine.py", "--case", "0")
    assert (code, shown["answer"]) == (1, "hello")


def test_an_own_input_is_told_of_the_files_that_it_lacks(workspace):
    files = {
        "problems/p.yaml": "",
        "testcases/p/a.yaml": """
            - {input: "", expected: "", files: {a: "1"}, expected_files: {b: "1"}}
            - {input: "", expected: "", files: {a: "2"}}
            """,
        "solutions/p/mine.py": "pass",
    }
    _, shown = tried(workspace.write(files), "solutions/p/mine.py", input="")
    assert "gets no files" in shown["stderr"] and "writes are not checked" in shown["stderr"]


def test_a_solution_or_a_person_talks_with_the_interactor(workspace):
    code, shown = tried(workspace.write(GUESS), "solutions/guess/five.py", input="7\n")
    assert (code, shown["exchanges"]) == (1, "interactor: guess\n  solution: 5")
    done = workspace.judge("try", "guess", input="5\n")
    assert (done.returncode, done.stdout) == (0, "guess\nAC guess on open/0\n")


@pytest.mark.parametrize(
    ("role", "target"), [("interactor", "p"), ("validator", "solutions/p/a.py")]
)
def test_a_program_that_lacks_its_toolchain_is_named(workspace, monkeypatch, role, target):
    monkeypatch.setenv("CXX", "no-such-compiler")
    files = {
        "problems/p.yaml": f"{role}: own.cpp",
        "problems/own.cpp": "int main() { return 42; }",
        "testcases/p/open.yaml": "- {input: '1', expected: '1'}",
        "solutions/p/a.py": "print(1)",
    }
    with pytest.raises(InputError, match=f"the {role} cannot be built: install a C"):
        tried(workspace.write(files), target, input="2\n")


def test_pdb_stops_in_the_call_and_again_where_it_raises(workspace):
    orders = "p 'first', xs\ncontinue\np 'then', len(xs)\nquit\n"
    done = workspace.write(TOTAL).judge(
        "try", MINE, "--args", "xs = []", "--debugger", input=orders
    )
    assert "unconfined" in done.stderr
    before, after = done.stdout.split("IndexError")
    assert "mine.py(2)total()" in before and "('first', [])" in before
    assert "mine.py(3)total()" in after and "('then', 0)" in after


@pytest.mark.skipif(not (shutil.which("gdb") and shutil.which("gcc")), reason="needs gdb and gcc")
def test_gdb_runs_an_unoptimised_build_on_the_case(workspace):
    files = {
        "problems/p.yaml": "title: P",
        "testcases/p/a.yaml": "- {input: '21', expected: '42'}",
        "solutions/p/a.c": '#include <stdio.h>\nint main() {\nint n;\nscanf("%d", &n);\nn *= 2;\n}',
    }
    arguments = "try", "solutions/p/a.c", "--case", "a/0", "--debugger"
    done = workspace.write(files).judge(*arguments, input="next\nnext\nprint n\n")
    assert "$1 = 42" in done.stdout


def test_an_input_that_is_taken_for_utf16_is_warned_of(workspace):
    files = {"problems/p.yaml": "title: P", "solutions/p/a.py": "print(input())", "in": b"4\0"}
    done = workspace.write(files).judge("try", "solutions/p/a.py", "--input", "in")
    assert "warning: in is read as UTF-16-LE" in done.stderr
