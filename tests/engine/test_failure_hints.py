"""A failure that confinement or a setting brought about says so."""

import pytest

from judge.languages.catalogue import language_named, language_of
from judge.sandbox.confinement import Confinement
from tests.languages.judged import judge_each, problem, results
from tests.workspaces import Workspace

CREATE, OPEN = "confinement refused to create a file", "confinement refused to open a file"
CALL, ABSENT = "confinement refused a system call", "a solution is given no files"
# OUT stands for a file in the test's own folder.
REFUSED = {
    "temporary.py": ("import tempfile; tempfile.TemporaryFile()", CREATE),
    "creates.py": ("open('OUT', 'w')", OPEN),
    "reads.py": ("open('no_such_input.txt')", ABSENT),
    "pool.py": ("from concurrent import futures\nfutures.ProcessPoolExecutor(1).submit(int)", CALL),
    "reopens.c": ('#include <stdio.h>\nint main() { freopen("OUT", "w", stdout); }', CREATE),
    "reads.c": ('#include <stdio.h>\nint main() { getc(fopen("no_such_input", "r")); }', ABSENT),
    "forks.c": ("int main() { return fork() < 0; }", CALL),
    "stream.cpp": ('#include <fstream>\nint main() { std::ofstream("OUT") << 7; }', CREATE),
    "Caught.java": (
        """class Caught { public static void main(String[] arguments) {
            try { new FileWriter("OUT"); } catch (IOException error) { error.printStackTrace(); }
        } }""",
        OPEN,
    ),
    "creates.js": ("require('fs').writeFileSync('OUT', '7')", OPEN),
}
OTHERS = {
    "wrong.c": 'int main() { puts("8"); }',
    "recovers.c": '#include <stdio.h>\nint main() { fopen("OUT", "w"); puts("7"); }',
    "measures.js": "console.log(process.memoryUsage().rss > 0 ? 7 : 0)",
}


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    if Confinement.detect().missing_layers:
        pytest.skip("this kernel lacks Landlock or seccomp")
    root = tmp_path_factory.mktemp("causes")
    sources = {name: text for name, (text, _) in REFUSED.items()} | OTHERS
    programs = {name: text.replace("OUT", f"{root}/out") for name, text in sources.items()}
    found = judge_each(root, programs, None, ("", "7"))

    def result(name):
        if not language_named(language_of(name)).toolchain():
            pytest.skip(f"there is no toolchain for {name}")
        return found[name]

    return result


@pytest.mark.parametrize("name", REFUSED)
def test_refusal_is_named(judged, name):
    assert REFUSED[name][1] in judged(name).message


def test_other_failure_is_not_blamed_on_confinement(judged):
    assert judged("wrong.c").message == "line 1, token 1: expected '7', got '8'"


@pytest.mark.parametrize("name", ["recovers.c", "measures.js"])
def test_right_answer_has_no_message(judged, name):
    assert (judged(name).verdict, judged(name).message) == ("AC", "")


def test_missing_file_is_set_beside_the_files_that_were_given(tmp_path):
    reads = "open('tables/Primes.txt')"
    case = {"name": "one", "input": "", "expected": "7", "files": {"in.txt": "7"}}
    files = problem("own", {"one": ("", "7")}, entry=["main.py"]) | problem("case", {})
    files |= {f"solutions/own/data/{name}.txt": "" for name in ("a", "b", "c", "Tables/primes")}
    files |= {f"solutions/own/{name}/main.py": reads for name in ("data", "code")}
    files |= {"testcases/case/all.yaml": str([case]), "solutions/case/a.py": reads}
    found = results(Workspace(tmp_path).write(files))
    hints = {name: result.message.partition("; ")[2] for (_, name, _), result in found.items()}
    assert hints == {
        "data": "it is given 'Tables/primes.txt', 'a.txt', 'b.txt' and 1 more",
        "code": "its folder has no data files",
        "a.py": "it is given 'in.txt' (a.py:1)",
    }


LIST = {"name": "f", "params": {}, "returns": "int[]"}
# Name -> `compare`, the expected output, the answer, and the setting that would accept it.
NEAR = {
    "integer": ({}, "4 5", "4.0 5.0", "tolerate_integers: true"),
    "case": ({}, "Yes", "YES", "ignore_case: true"),
    "spacing": ({"exact_spacing": True}, "a b\n", "a  b", "exact_spacing: false"),
    "digits": ({}, "0.333333333333", "0.3333333", "tolerance: 1e-6"),
    "order": ({}, [1, 2], [2, 1], "unordered: true"),
    "wrong_later": ({}, "4 5", "4.0 6", None),
    "off_by_one": ({}, "4000000000000", "4000000000001", None),
}


def test_near_miss_names_the_setting(tmp_path):
    files = {}
    for name, (compare, expected, answer, _) in NEAR.items():
        function = LIST if isinstance(answer, list) else None
        case = ([] if function else "", expected)
        files |= problem(name, {"one": case}, function, compare=compare)
        files[f"solutions/{name}/a.PY"] = f"f = lambda: {answer!r}\nprint({answer!r})"
    found = results(Workspace(tmp_path).write(files))
    assert {result.verdict for result in found.values()} == {"WA"}
    advice = {name: it.message.partition("; ")[2] for (name, *_), it in found.items()}
    assert advice == {
        name: f"`{setting}` would accept it" if setting else ""
        for name, (*_, setting) in NEAR.items()
    }
