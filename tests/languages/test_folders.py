"""A solution that is a folder, in each language."""

import re

import pytest

from judge.sandbox.confinement import Confinement
from tests.languages.judged import needs, problem, results
from tests.workspaces import Workspace

C_SCALE = 'int scale(int n) { return (fgetc(fopen("factor.txt", "r")) - 48) * 441 / n; }'
# The main file comes first. The second line of `utils` divides by the input.
FOLDERS = {
    "python": {
        "main.py": "from lib.utils import scale\nprint(scale(int(input())))",
        "lib/utils.py": "from .data import FACTOR\ndef scale(n): return FACTOR * n * n // n",
        "lib/data.py": "FACTOR = int(open('factor.txt').read())",
        "draft.py": "print 'never imported'",
    },
    "c": {
        "src/main.c": '#include <stdio.h>\n#include "utils.h"\n'
        'int main() { int n; scanf("%d", &n); printf("%d\\n", scale(n)); }',
        "src/utils.h": "int scale(int n);",
        "src/utils.c": "#include <stdio.h>\n" + C_SCALE,
        "driver": "a stale executable",
        "stdio.h": "#error not the library's",
    },
    "cpp": {
        "main.cpp": '#include <cstdio>\n#include "utils.hpp"\n'
        'int main() { int n; scanf("%d", &n); printf("%d\\n", scale(n)); }',
        "utils.hpp": "int scale(int n);",
        "utils.cpp": "#include <cstdio>\n" + C_SCALE,
        "cstdio": "not the library's",
    },
    "java": {
        "Main.java": "class Main { public static void main(String[] a) throws Exception {\n"
        "System.out.println(lib.Utils.scale(new Scanner(System.in).nextInt())); } }",
        "lib/Utils.java": "package lib; public class Utils { public static int scale(int n) throws"
        ' Exception {\nreturn new Scanner(new File("factor.txt")).nextInt() * n * n / n; } }',
        "MainTest.java": "import org.junit.Test; class MainTest {}",
    },
    "javascript": {
        "main.js": "const n = BigInt(require('fs').readFileSync(0));\n"
        "console.log(`${require('./lib/utils')(n)}`)",
        "lib/utils.js": "const factor = BigInt(require('fs').readFileSync('factor.txt'));\n"
        "module.exports = (n) => factor * n * n / n;",
        "manifest.json": "{}",
    },
    "rust": {
        "src/main.rs": "mod utils;\nfn main() { let mut s = String::new(); std::io::stdin()"
        '.read_line(&mut s).unwrap(); println!("{}", utils::scale(s.trim().parse().unwrap())); }',
        "src/utils.rs": 'pub fn scale(n: i32) -> i32 {\nstd::fs::read_to_string("factor.txt")'
        ".unwrap().parse::<i32>().unwrap() * n * n / n }",
    },
    "go": {
        "main.go": 'package main\nimport ("fmt"; "hw/lib")\n'
        "func main() { fmt.Println(lib.Scale(read())) }",
        "lib/utils.go": 'package lib; import "os"\nfunc Scale(n int) int {'
        ' text, _ := os.ReadFile("factor.txt"); return int(text[0]-48) * n * n / n }',
        "read.go": 'package main\nimport "fmt"\nfunc read() (n int) { fmt.Scan(&n); return }',
        "read_test.go": "not Go",
        "go.mod": "module hw\ngo 1.18",
    },
}
LIMITS = {"strict": {"time": "10s"}, "writable": {"time": "10s", "disk": "1MB"}}
CASES = {"one": ("21", "42"), "zero": ("0", "0")}


def folder(name, files):
    return {f"solutions/{name}/{path}": text for path, text in files.items()}


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    root = tmp_path_factory.mktemp("folders")
    function = {"name": "twice", "params": {"n": "int"}, "returns": "int"}
    entry = ["solution.py", "hw.py", "hw.c", "hw.js", "Hw.java"]
    files = problem("p", {"one": ([21], 42)}, function, entry=entry)
    files |= problem("q", {"one": ("", "42")}, entry=entry)
    beside = "open(os.path.join(os.path.dirname(__file__), 'n.txt')).read()"
    for name, own in {
        "p/ann": {
            "hw.py": f"import os, utils\ntwice = lambda n: n * utils.N * int({beside})",
            "utils.py": f"import os\nN = 2 * int({beside})",
            "n.txt": "1",
        },
        "p/ida": {"solution.py": "import sys\ntwice = lambda n: sys.modules[__name__].N\nN = 42"},
        "p/bob": {"hw.py": "import utils\ntwice = lambda n: n * utils.N"},
        "p/cat": {"hw.py": f"open('{root}/solutions/p/ann/utils.py')"},
        "p/dan": {"hw.py": "import utils", "utils.py": "#\n\n)("},
        "p/eve": {"hw.py": "open('n.txt', 'a')", "n.txt": "1"},
        "p/fay": {
            "hw.js": "const twice = (n) => n * require('./n.json');",
            "n.json": "2",
        },
        "q/gus": {"hw.c": '#include "lib/a.h"\nint main() {}', "lib/a.h": "//\n\nint a = ;"},
        "q/hal": {
            "Hw.java": "class Hw { public static void main(String[] a) { new A(); } }",
            "A.java": "class A {\n\nint a = ; }",
        },
        "q": {
            "lone.c": '#include <stdio.h>\n#include "n.h"\nint main() { printf("%d", N); }',
            "n.h": "#define N 42",
        },
    }.items():
        files |= folder(name, own)
    mains = [next(iter(own)) for own in FOLDERS.values()]
    for name, limits in LIMITS.items():
        files |= problem(name, CASES, entry=mains, limits=limits)
        for language, own in FOLDERS.items():
            files |= folder(f"{name}/{language}", own | {"factor.txt": "2"})
    return results(Workspace(root).write(files))


@pytest.fixture
def found(judged):
    return {name: result for (_, name, _), result in judged.items()}


def test_its_function_is_called(found):
    assert found["ann"].verdict == "AC", found["ann"]
    assert found["ida"].verdict == "AC", found["ida"]


@needs("javascript")
def test_its_function_is_called_in_javascript(found):
    assert found["fay"].verdict == "AC", found["fay"]


@pytest.mark.skipif("landlock" not in Confinement.detect().layers, reason="there is no Landlock")
def test_it_reads_no_other_solution_and_changes_nothing(found):
    assert found["bob"].message.startswith("ModuleNotFoundError")
    assert found["cat"].message.startswith("PermissionError")
    assert found["eve"].message.startswith("PermissionError")


@pytest.mark.parametrize(
    "file",
    [
        "dan/utils.py",
        pytest.param("gus/lib/a.h", marks=needs("c")),
        pytest.param("hal/A.java", marks=needs("java")),
    ],
)
def test_a_compile_error_names_its_file(found, file):
    result = found[file.partition("/")[0]]
    assert (result.verdict, result.file, result.line) == ("CE", file, 3), result


@needs("c")
def test_a_single_file_includes_the_header_beside_it(found):
    assert found["lone.c"].verdict == "AC", found["lone.c"]


@pytest.mark.parametrize("language", [pytest.param(it, marks=needs(it)) for it in FOLDERS])
@pytest.mark.parametrize("name", LIMITS)
def test_it_has_its_modules_and_data_and_a_crash_names_its_file(judged, name, language):
    utils = next(it for it in FOLDERS[language] if re.search(r"[uU]tils\.[^h]", it))
    assert judged[name, language, "one"].verdict == "AC", judged[name, language, "one"]
    crash = judged[name, language, "zero"]
    assert (crash.verdict, crash.file, crash.line) == ("RE", f"{language}/{utils}", 2), crash
    assert crash.message.endswith(f"({language}/{utils}:2)")
