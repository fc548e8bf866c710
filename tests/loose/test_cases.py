"""Which cases a loose file gets, from each form in which practisers keep them."""

import json
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from judge.files.reading import case_text
from judge.languages.habits import named_files
from judge.loose.problem import Rules, load_loose
from judge.model.diagnostic import InputError
from judge.model.kinds import FileIo
from judge.model.limits import MB, Limits
from judge.model.source import SourceFile


@pytest.fixture
def load(workspace, monkeypatch):
    monkeypatch.chdir(workspace.root)
    with ExitStack() as cleanup:

        def load(files, *paths, file="a.py"):
            workspace.write({file: "print(1)", **files})
            return load_loose(Path(file), list(map(Path, paths)), Rules(), cleanup).suite

        yield load


def texts(suite):
    return [
        (case_text(case.input), None if case.lacks_answer else case_text(case.expected))
        for case in suite.cases
    ]


@pytest.mark.parametrize(
    ("given", "answer"),
    [
        ("test/sample-1.in", "test/sample-1.out"),
        ("tests/1.in", "tests/1.ans"),
        ("tests/a/1.in", "tests/a/1.out"),
        ("a/in1.txt", "a/ans1.txt"),
        ("input1.txt", "output1.txt"),
        ("input.txt", "expected_output.txt"),
        ("input/input0.txt", "output/output0.txt"),
        ("samples/in/01.txt", "samples/out/01.txt"),
        ("data/sample/1.in", "data/sample/1.ans"),
        ("tests/01", "tests/01.a"),
        ("I.1", "O.1"),
        ("a.in.2", "a.out.2"),
        ("A-1.IN", "A-1.OUT"),
    ],
)
def test_pairs_are_found_under_their_usual_names(load, given, answer):
    assert texts(load({given: "q", answer: "r", "notes.txt": "x"})) == [("q", "r")]


def test_each_file_of_a_contest_takes_its_own_pairs(load):
    names = ("a1", "a2", "a10", "ab1", "b1", "1")
    files = {f"{name}.{end}": name for name in names for end in ("in", "out")}
    files |= {"ab.py": "", "b.cpp": ""}
    assert [case.name for case in load(files).cases] == ["a1", "a2", "a10"]
    assert [case.name for case in load({}, file="c.py").cases] == ["1"]


def test_what_a_program_or_a_compiler_left_is_no_answer(load):
    files = {"a.in": "q", "a.out": b"\x7fELF\0\0", "a2.in": "s", "a2.out": "mine", "a2.ans": "r"}
    assert texts(load(files)) == [("q", None), ("s", "r")]


def test_a_cases_own_name_may_be_a_word_that_marks_files(load):
    files = {f"test/{name}.{end}": name for name in ("exp", "ok", "in-1") for end in ("in", "out")}
    assert [case.name for case in load(files).cases] == ["exp", "in-1", "ok"]


def test_the_search_passes_over_what_has_no_answer_or_cannot_be_read(load, workspace):
    (workspace.root / "loop").symlink_to("loop")
    files = {f".cph/.a.py_{'0f' * 16}.prob": '{"tests": []}', "test/1.in": "", "test.py": ""}
    assert texts(load({**files, "test1.in": "q", "test1.out": "r"})) == [("q", "r")]
    with pytest.raises(InputError, match="cannot be read: File name too long"):
        load({}, "x" * 300)


@pytest.mark.parametrize(
    ("file", "files", "taken"),
    [
        ("a.py", {"a.py": "import b, test_a", "b.py": "", "test_a.py": "def test(): 0"}, ["b.py"]),
        ("A.java", {"A.java": "import u.*; B b;", "u/B.java": "", "u/C.java": ""}, ["u/B.java"]),
        ("a.cpp", {"a.cpp": "#include <queue>", "queue": b"\x7fELF" * 2**21}, []),
    ],
    ids=["tests", "java", "executable"],
)
def test_neighbours_are_the_code_that_is_named_and_holds_no_answer(load, file, files, taken):
    pair = {} if "test_a.py" in files else {"1.in": "", "1.out": ""}
    source = load(files | pair, file=file).solutions[0].source
    assert [companion.name for companion in source.companions] == taken


def test_naming_one_file_of_a_pair_takes_that_pair_alone(load):
    files = {f"{role}/{number}.txt": f"{role}{number}" for role in ("in", "out") for number in "12"}
    assert texts(load(files, "in/2.txt")) == [("in2", "out2")]


def test_a_zip_gives_its_pairs_and_none_of_its_links(load, workspace):
    with zipfile.ZipFile(workspace.root / "cases.zip", "w") as archive:
        archive.writestr("top/1.in", "q")
        archive.writestr("top/1.out", "r")
        (link := zipfile.ZipInfo("top/2.in")).external_attr = 0o120777 << 16
        archive.writestr(link, str(workspace.root / "a.py"))
    assert texts(suite := load({}, "cases.zip")) == [("q", "r")]
    assert suite.cases[0].id == "cases/1"


def test_cph_gives_cases_limits_and_files(load):
    tests = [{"input": "1\r\n", "output": "2\n"}, {"input": "3\n", "output": ""}]
    problem = {"timeLimit": 1500, "memoryLimit": 64, "tests": tests}
    problem |= {"input": {"type": "file", "fileName": "x.in"}, "output": {"type": "stdout"}}
    suite = load({f".cph/.a.py_{'0f' * 16}.prob": json.dumps(problem)})
    assert texts(suite) == [("1\n", "2\n"), ("3\n", None)]
    assert (suite.problem.limits.time, suite.problem.limits.memory) == (1.5, 64 * MB)
    assert suite.problem.kind == FileIo("x.in", "")


CODEFORCES = """
    A. Sums
    time limit per test1 second
    memory limit per test512 megabytes
    inputstandard input
    outputstandard output
    Add them.

    Input
    Two numbers.

    Output
    Their sum.

    Examples
    InputCopy
    1 2
    OutputCopy
    3
    Input
    Copy
    4

    5
    Output
    Copy
    9
    Note
    It is easy.
    """
ATCODER = """
    Time Limit: 1 sec / Memory Limit: 512 MiB

    Input
    A B

    Output
    Print the sum.

    Sample Input 1
    Copy
    1 2
    Sample Output 1
    Copy
    3

    One and two make three.

    ### Sample Input 2
    ```
    4

    5
    ```
    ### Sample Output 2
    ```
    9
    ```
    So do these.
    """
PAGE = """<div>time limit per test</div>1 second<div>memory limit per test</div>512 megabytes
    <div>Examples</div><div>Input</div><pre>1 2</pre><div>Output</div><pre>3</pre>
    <div>Input</div><pre>4<br><br>5</pre><div>Output</div><pre>9</pre><p>Footer</p>"""


@pytest.mark.parametrize(
    ("name", "text"),
    [("p.txt", CODEFORCES), ("p.md", ATCODER), ("p.html", PAGE)],
    ids=["codeforces", "atcoder", "html"],
)
def test_a_pasted_statement_gives_its_samples_and_limits(load, name, text):
    suite = load({name: text}, name)
    assert texts(suite) == [("1 2\n", "3\n"), ("4\n\n5\n", "9\n")]
    assert suite.problem.limits == Limits(1, 512 * MB)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "a.py: no cases were found beside it\n  looked in .cph/, for pairs such as 1.in"),
        ({"p.json": '{"tests":\n[}'}, "p.json:2: it is not JSON"),
        ({"p.json": '{"tests": [{"input": 1}]}'}, "p.json: test 1 needs an 'input'"),
        ({"p.json": '{"tests": [], "timeLimit": "1"}'}, "p.json: 'timeLimit' must be a number"),
        ({"p.json": '{"tests": []}'}, "p.json: it holds no cases"),
        ({"p.json": '{"tests": [], "interactive": true}'}, "p.json: the problem is interactive"),
        ({"p.txt": "Add them."}, "p.txt: no sample was found in it"),
        ({"p.txt": "Example\nOutput\n3"}, "p.txt:2: this sample's output follows no input"),
        ({"p.yaml": "- {input: a}\n- {inptu: a}"}, "p.yaml:2: "),
        ({"p.zip": "no zip"}, "p.zip: it is not a folder or a sound zip file"),
    ],
)
def test_bad_cases_are_an_error_with_their_place(load, files, message):
    with pytest.raises(InputError) as raised:
        load(files, *files)
    assert str(raised.value.diagnostic).startswith(message)


@pytest.mark.parametrize(
    ("name", "code", "names"),
    [
        ("a.cpp", 'ifstream in("add.in"); ofstream out("add.out");', ("add.in", "add.out")),
        (
            "a.cpp",
            'void setIO(string s) { f(s + ".in"); f(s + ".out"); } setIO("x");',
            ("x.in", "x.out"),
        ),
        ("a.c", '#define TASK "y"\nf(TASK".inp"); f(TASK".out");', ("y.inp", "y.out")),
        ("a.py", "sys.stdin = open('input.txt')  # 'output.txt'", ("input.txt", "")),
        ("a.cpp", '// freopen("add.in", "r", stdin);', None),
        ("a.cpp", 'void setIO(string s = "") { f(s + ".in"); f(s + ".out"); } setIO();', None),
    ],
)
def test_the_files_that_a_program_opens_are_read_from_its_code(name, code, names):
    assert named_files(SourceFile(name, code.encode())) == names
