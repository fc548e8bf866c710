"""The private working folder, and a case's `files` and `expected_files`."""

import json
import os
import signal
import subprocess
import time

import pytest

from judge.sandbox.confinement import Confinement
from tests.languages.judged import needs, problem, results
from tests.workspaces import COMMAND, Workspace, environment

needs_confinement = pytest.mark.skipif(
    bool(Confinement.detect().missing_layers), reason="this system lacks a layer of confinement"
)

SUM = "total = sum(map(int, open('in/data.csv').read().split(',')))\n"
SUMS = {
    "right.py": SUM + "print(total, file=open('total.txt', 'w'))",
    "wrong.py": SUM + "print(total + 1, file=open('total.txt', 'w'))",
    "idle.py": SUM,
    "folder.py": "import os; os.mkdir('total.txt')",
    "right.c": '#include <stdio.h>\nint main() { int a, b; freopen("in/data.csv", "r", stdin);'
    ' freopen("total.txt", "w", stdout); scanf("%d,%d", &a, &b); printf("%d", a + b); }',
}
SUM_CASES = """
    - {name: text, input: "", files: {in/data.csv: "1,2"}, expected: "",
       expected_files: {total.txt: "3\\n"}}
    - {name: path, input: "", files: {in/data.csv: {path: data.csv}}, expected: "",
       expected_files: {total.txt: {path: total.txt}}}
    """
# Each is run on two cases, and prints 1 if all is well.
USES = {
    "empty.py": "import os; print(int(not os.listdir())); open('left', 'w')",
    "home.py": "import os, tempfile; file = tempfile.NamedTemporaryFile()\n"
    "print(int(os.path.dirname(file.name) == os.path.expanduser('~') == os.getcwd()))",
    # Numba caches a function only if its source is on disk.
    "source.py": "import os\nprint(int(os.path.isfile((lambda: 0).__code__.co_filename)))",
    "database.py": "import sqlite3; db = sqlite3.connect('a.db'); db.execute('create table t(a)')\n"
    "db.commit(); print(1)",
    "Temporary.java": "class A { public static void main(String[] a) throws Exception {"
    ' System.out.println(File.createTempFile("abc", "").length() + 1); } }',
    "temporary.js": "require('fs').writeFileSync(require('os').tmpdir() + '/a', '');console.log(1)",
    "large.py": "for n in range(5): open(str(n), 'wb').write(bytes(300_000))\nprint(1)",
    "one_large.py": "open('a', 'wb').write(bytes(20_000_000)); print(1)",
    "many.py": "for n in range(1100): open(str(n), 'w')\nprint(1)",
    "deep.py": "import os\nfor _ in range(20): os.mkdir('a' * 250); os.chdir('a' * 250)\nprint(1)",
    "outside.py": "open('../outside', 'w'); print(1)",
}
# Each would have the judge find a 3 that the solution did not write, or wait for one.
LEAVES = {
    "link.py": "import os; os.symlink('{secret}', 'total.txt')",
    "hard_link.py": "import os; os.link('{secret}', 'total.txt')",
    "fifo.py": "import os; os.mkfifo('total.txt')",
    "mode.py": "import os; os.mkdir('closed', 0); os.close(os.open('other', os.O_CREAT, 0))",
}


def solutions(name, texts):
    return {f"solutions/{name}/{file}": text for file, text in texts.items()}


def sums(texts):
    files = {"problems/sum.yaml": "title: Sum", "testcases/sum/all.yaml": SUM_CASES}
    files |= {"testcases/sum/data.csv": "1,2", "testcases/sum/total.txt": "3\r\n"}
    return files | solutions("sum", texts)


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    files = problem("use", dict.fromkeys("ab", ("", "1")), limits={"disk": "1MB", "time": "10s"})
    files |= solutions("use", USES) | sums(SUMS)
    function = {"name": "count", "params": {"name": "string"}, "returns": "int"}
    case = {"name": "a", "args": ["x"], "files": {"x": "abc"}, "expected": 3}
    files |= problem("call", {}, function) | {"testcases/call/all.yaml": json.dumps([case])}
    files |= solutions("call", {"a.py": "count = lambda name: len(open(name).read())"})
    return results(Workspace(tmp_path_factory.mktemp("working")).write(files))


@pytest.mark.parametrize("case", ["text", "path"])
def test_the_files_that_a_solution_writes_are_compared(found, case):
    assert found["sum", "right.py", case].verdict == "AC"
    wrong = found["sum", "wrong.py", case]
    assert (wrong.verdict, wrong.actual) == ("WA", "--- total.txt ---\n4")
    assert wrong.message.startswith("in the file total.txt: ")
    assert found["sum", "idle.py", case].message == "the file total.txt was not written"
    assert found["sum", "folder.py", case].message == "the file total.txt is not a regular file"


@needs("c")
def test_freopen_works(found):
    assert found["sum", "right.c", "text"].verdict == "AC"


def test_a_function_gets_its_cases_files(found):
    assert found["call", "a.py", "a"].verdict == "AC"


@pytest.mark.parametrize(
    "name",
    [
        *("empty.py", "home.py", "source.py", "database.py"),
        pytest.param("Temporary.java", marks=needs("java")),
        pytest.param("temporary.js", marks=needs("javascript")),
    ],
)
def test_it_starts_empty_and_is_the_home_and_temporary_folder(found, name):
    assert [found["use", name, case].verdict for case in "ab"] == ["AC", "AC"], found[
        "use", name, "a"
    ]


def test_its_size_and_number_of_files_are_limited(found):
    for name, message in {
        "large.py": "wrote more than 1MB of files",
        "one_large.py": "wrote more than 1MB of files",
        "many.py": "made more than 1,000 files and folders",
        "deep.py": "made a path so long that its working folder cannot be measured",
    }.items():
        result = found["use", name, "b"]
        assert (result.verdict, result.message.startswith(message)) == ("OLE", True), result


@needs_confinement
def test_nothing_outside_it_is_writable(found):
    assert "refused a file outside the working folder" in found["use", "outside.py", "a"].message


def test_an_interactive_solution_has_files_too(workspace):
    case = {"input": "", "files": {"a": "1"}, "expected_files": {"b": "1 2"}}
    files = {"problems/p.yaml": "interactor: p/asks.py", "testcases/p/all.yaml": json.dumps([case])}
    files["problems/p/asks.py"] = "print(2, flush=True); exit(42)"
    texts = {"right.py": "print(open('a').read(), input(), file=open('b', 'w'))", "idle.py": ""}
    workspace.write(files | solutions("p", texts)).judge("run")
    assert workspace.verdicts() == {"idle.py": ["WA"], "right.py": ["AC"]}


def test_a_generated_input_gets_the_files_that_all_cases_share(workspace):
    case = "- {input: '1', files: {a: {path: a.txt}}, expected: '3'}\n"
    workspace.write(
        {
            "problems/p.yaml": "title: P",
            "problems/p.py": "def generate(rng, size): return '2'",
            "testcases/p/all.yaml": case,
            "testcases/p/a.txt": "3",
            "solutions/p/reference.py": "print(int(input()) * int(open('a').read()))",
            "solutions/p/a.py": "print(3)",
        }
    )
    assert workspace.judge("stress", "p", "--count", 1, "--save").returncode == 1
    saved = (workspace.root / "testcases/p/regressions.yaml").read_text()
    assert "a: {path: a.txt}" in saved and "6" in saved
    workspace.write({"testcases/p/all.yaml": case.replace("{a:", "{b:")})
    assert "all.yaml:1: no input can be generated" in workspace.judge("stress", "p").stderr


def test_matplotlib_saves_a_figure(workspace):
    text = "import os, matplotlib.figure as it\nit.Figure().savefig('a.png')\n"
    text += "print(os.path.getsize('a.png') > 0)"
    files = problem("plot", {"a": ("", "True")}, limits={"disk": "4MB", "time": "30s"})
    found = results(workspace.write(files | solutions("plot", {"a.py": text})))
    assert found["plot", "a.py", "a"].verdict == "AC", found


@pytest.mark.parametrize("sandbox", ["auto", "off"])
def test_what_a_solution_leaves_leads_the_judge_nowhere(workspace, tmp_path, sandbox):
    """Without confinement the links and the FIFO are really made."""
    (secret := tmp_path / "secret").write_text("3")
    (scratch := tmp_path / "scratch").mkdir()
    workspace.write(sums({name: it.format(secret=secret) for name, it in LEAVES.items()}))
    workspace.judge("run", "--sandbox", sandbox, env={"TMPDIR": str(scratch)})
    verdicts = {it for each in workspace.verdicts().values() for it in each}
    assert verdicts == {"WA"} if sandbox == "off" else verdicts <= {"WA", "RE"}
    assert (secret.read_text(), os.listdir(scratch)) == ("3", [])


def test_what_a_killed_run_left_is_removed_by_the_next(workspace, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    workspace.write(sums({"a.py": "open('mark', 'w'); import time; time.sleep(5)"}))
    variables = {"TMPDIR": str(scratch)}
    with subprocess.Popen(
        [*COMMAND, "run"], cwd=workspace.root, env=environment(**variables)
    ) as run:
        while not list(scratch.glob("*/work/mark")):
            assert run.poll() is None
            time.sleep(0.01)
        run.send_signal(signal.SIGKILL)
    assert os.listdir(scratch)
    workspace.write(solutions("sum", {"a.py": ""})).judge("run", env=variables)
    assert os.listdir(scratch) == []
