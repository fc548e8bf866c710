"""`io`, `argv`, `exit_code`, `contains`, and each language's `flags`, `include` and `grader`."""

import pytest

import judge
from judge.workspace.load import load
from judge.workspace.scaffold.files import create_solution
from judge.workspace.spec.write import spec_text
from tests.languages.judged import needs, results

SUM = {"testcases/p/1.in": "1 2\n", "testcases/p/1.ans": "3\n"}


def outcomes(workspace, files, **options):
    """Judge the problem `p`, and map each solution to its first failure, or else to an AC."""
    found = results(workspace.write(files), **options)
    ordered = sorted(found.items(), key=lambda item: item[1].verdict != "AC")
    return {name: result for (_, name, _), result in ordered}


def test_io_names_the_files_in_place_of_the_streams(workspace):
    files = "print('log')\nprint(len(open('add.in').read()) - 1, file=open('add.out', 'w'))"
    solutions = {"files.py": files, "streams.py": "print(3)", "stdin.py": "input()"}
    written = {f"solutions/p/{name}": code for name, code in solutions.items()}
    spec = {"problems/p.yaml": "io: {input: add.in, output: add.out}"}
    found = outcomes(workspace, {**SUM, **spec, **written})
    assert (found["files.py"].case, found["files.py"].verdict) == ("cases/1", "AC")
    assert (found["files.py"].actual, found["files.py"].printed) == ("3\n", "log\n")
    assert found["streams.py"].message.startswith("the file add.out was not written, and 'io'")
    assert found["stdin.py"].message.startswith("EOFError")
    without = outcomes(workspace, {"problems/p.yaml": "title: p"}, options=["--changed"])
    assert "`io: {input: add.in, output: add.out}`" in without["files.py"].message


ARGUMENTS = {
    "python": ("a.py", "import sys\nprint(*sys.argv[1:], sep='|')\nsys.exit(len(sys.argv) - 1)"),
    "c": (
        "a.c",
        "#include <stdio.h>\nint main(int n, char **v) {"
        ' for (int i = 1; i < n; i++) printf(i > 1 ? "|%s" : "%s", v[i]); return n - 1; }',
    ),
    "java": (
        "A.java",
        "class A { public static void main(String[] a) {"
        ' System.out.println(String.join("|", a)); System.exit(a.length); } }',
    ),
    "javascript": (
        "a.js",
        "const a = process.argv.slice(2); console.log(a.join('|')); process.exitCode = a.length;",
    ),
}


def each_of(table):
    params = [pytest.param(language, marks=needs(language)) for language in table]
    return pytest.mark.parametrize("language", params)


@each_of(ARGUMENTS)
def test_a_case_gives_arguments_and_expects_a_status(workspace, language):
    cases = """
        - {name: two, argv: [--width, "é 3"], expected: "--width|é 3", exit_code: 2}
        - {name: none, input: "", expected: ""}
        - {name: other, argv: [-h], expected: "-h", exit_code: 3}
        - {name: unstated, argv: [""], expected: ""}
        """
    name, code = ARGUMENTS[language]
    files = {"problems/p.yaml": "isolation: solution", "testcases/p/all.yaml": cases}
    found = results(workspace.write({**files, f"solutions/p/{name}": code}))
    assert [result.message for result in found.values()] == [
        "",
        "",
        "exited with status 1, and the case's exit_code is 3",
        "exited with status 1; its output is right, so `exit_code: 1` would accept it",
    ]


def test_a_crash_is_not_the_expected_exit_and_messages_name_the_keys():
    crash = judge.Problem({}, [{"input": "", "expected": "", "exit_code": 1}])
    plain = judge.Problem({}, [{"input": "", "expected": "3"}])
    contained = judge.Problem({"compare": {"contains": True}}, [{"input": "", "expected": "3"}])
    with judge.Engine(jobs=1) as engine:
        assert engine.judge(crash, "1 / 0").verdict == "RE"
        assert engine.judge(crash, "raise SystemExit('usage')").verdict == "AC"
        assert "under 'argv'" in engine.judge(plain, "import sys; sys.argv[1]").cases[0].message
        assert "`contains: true`" in engine.judge(plain, "print('Sum: 3')").cases[0].message
        assert engine.judge(contained, "print('Sum: 3')").verdict == "AC"


GRADED = {
    "python": ("py", "from p import add\nprint(add(1, 2))", "def add(a, b):\n    return {}"),
    "cpp": (
        "cpp",
        '#include <stdio.h>\n#include "p.h"\nint main() { printf("%d", add(1, 2)); }',
        '#include "p.h"\nint add(int a, int b) {{ return {}; }}\n'
        "#ifdef LOCAL\nint main() {{}}\n#endif",
    ),
    "java": (
        "java",
        "class grader { public static void main(String[] a) { System.out.print(p.add(1, 2)); } }",
        "public class p {{\nstatic int add(int a, int b) {{ return {}; }} }}",
    ),
    "rust": (
        "rs",
        'mod p; fn main() { print!("{}", p::add(1, 2)); }',
        "pub fn add(a: i32, b: i32) -> i32 {{\n{} }}",
    ),
    "go": (
        "go",
        'package main\nimport "fmt"\nfunc main() { fmt.Print(add(1, 2)) }',
        "package main\nfunc add(a, b int) int {{ return {} }}",
    ),
}


@each_of(GRADED)
def test_a_grader_holds_main_and_errors_name_the_solutions_own_line(workspace, language):
    suffix, grader, solution = GRADED[language]
    answers = {"right": "a + b", "crash": "b / (a - 1) / (b - 2)", "broken": "a +* b +"}
    files = {f"solutions/p/{name}.{suffix}": solution.format(answers[name]) for name in answers}
    files |= {f"problems/g/grader.{suffix}": grader, "problems/g/p.h": "int add(int, int);"}
    files["problems/p.yaml"] = f"{language}: {{grader: [g/p.h, g/grader.{suffix}]}}"
    found = outcomes(workspace, {**SUM, **files}, options=["--strict"])
    assert {name: (got.verdict, got.file, got.line) for name, got in found.items()} == {
        f"right.{suffix}": ("AC", "", None),
        f"crash.{suffix}": ("RE", "", 2),
        f"broken.{suffix}": ("CE", "", 2),
    }
    assert "grader" not in found[f"crash.{suffix}"].traceback


@needs("c")
def test_flags_and_folders_come_from_the_workspace_and_the_spec(workspace):
    main = '#include <stdio.h>\n#include <lib/one>\nint main() { printf("%d", ONE + TWO); }'
    files = {
        "languages.yaml": "c: {flags: -DTWO=2, include: vendor}",
        "problems/p.yaml": "c: {flags: [-Wall, -Werror]}",
        "vendor/lib/one": "#define ONE 1",
        "vendor/test.c": "never built",
        "solutions/p/right.c": main,
        "solutions/p/unused.c": "int main() {\nint unused; }",
        "solutions/p/missing.c": "#include <lib/two>",
        "solutions/p/mainless.c": "int add;",
    }
    found = outcomes(workspace, {**SUM, **files})
    assert found["right.c"].verdict == "AC"
    assert (found["unused.c"].verdict, found["unused.c"].line) == ("CE", 2)
    assert "a folder that 'include' names" in found["missing.c"].message
    assert "under 'grader'" in found["mainless.c"].message
    changed = {"vendor/lib/one": "#define ONE 2"}
    options = ["--changed", "solutions/p/right.c"]
    assert outcomes(workspace, changed, options=options)["right.c"].verdict == "WA"


@needs("rust")
def test_a_flag_replaces_the_judges_own_of_that_name(workspace):
    spec = {"problems/p.yaml": "rust: {flags: [--edition=2015], include: [lib]}"}
    main = 'mod three; fn main() { let async = three::N; print!("{}", async); }'
    files = {"lib/three.rs": "pub const N: i32 = 3;", "solutions/p/a.rs": main}
    assert outcomes(workspace, {**SUM, **spec, **files})["a.rs"].verdict == "AC"


@needs("java")
def test_java_takes_flags_for_warnings_and_classes_from_a_folder(workspace):
    main = "class A { public static void main(String[] a) {\n%s System.out.print(lib.N.N); } }"
    files = {
        "problems/p.yaml": "java: {flags: [-Xlint:all, -Werror], include: [vendor]}",
        "vendor/lib/N.java": "package lib; public class N { public static int N = 3; }",
        "solutions/p/right.java": main % "",
        "solutions/p/raw.java": main % "java.util.List raw;",
    }
    found = outcomes(workspace, {**SUM, **files})
    assert (found["right.java"].verdict, found["raw.java"].verdict) == ("AC", "CE")
    assert "raw.java:2: warning: [rawtypes]" in found["raw.java"].traceback


@needs("go")
def test_go_takes_flags_and_packages_from_a_folder(workspace):
    files = {
        "problems/p.yaml": "go: {flags: [-tags=two], include: [lib]}",
        "lib/one.go": "package main\nconst one = 1",
        "lib/n/two.go": "//go:build two\n\npackage n\nconst Two = 2",
        "solutions/p/a.go": 'package main\nimport ("fmt"; "solution/n")\n'
        "func main() { fmt.Print(one + n.Two) }",
    }
    assert outcomes(workspace, {**SUM, **files})["a.go"].verdict == "AC"


def test_a_grader_imports_a_solution_whatever_the_problems_id(workspace):
    files = {
        "problems/two-sum.yaml": "python: {grader: g.py}",
        "problems/g.py": "import two_sum\nprint(two_sum.N)",
        "testcases/two-sum/all.yaml": "- {input: '', expected: '3'}",
        "solutions/two-sum/a.py": "N = 3",
    }
    assert outcomes(workspace, files)["a.py"].verdict == "AC"


def test_a_new_solution_names_its_files_and_has_no_main_beside_a_grader(workspace):
    spec = "io: {input: a.in, output: a.out}\nc: {grader: g.c}"
    workspace.write({**SUM, "problems/p.yaml": spec, "problems/g.c": ""})
    graded, whole = (create_solution(workspace.root, "p", name) for name in ("a.c", "a.py"))
    assert graded.read_text() == "// Write what problems/g.c calls. It holds main.\n"
    assert whole.read_text().splitlines()[0].endswith("are files: a.in -> a.out")


def test_a_spec_with_these_keys_is_written_as_it_reads(workspace):
    text = (
        "io: {input: a.in, optional: true}\nlimits: {disk: 16MB}\ncompare: {contains: true}\n"
        'cpp:\n  flags: ["-Wall"]\n  include: ["lib"]\n  grader: ["g.cpp"]\n'
    )
    workspace.write({**SUM, "problems/p.yaml": text, "problems/g.cpp": "", "lib/a.h": ""})
    assert spec_text(load(workspace.root).suites[0].problem) == text


FUNCTION = "function: {name: f, params: {}, returns: int}\n"


@pytest.mark.parametrize(
    ("files", "error"),
    [
        ("io: {}", "problems/p.yaml:1: io names no file"),
        ("io: {input: ../a}", "problems/p.yaml:1: a name under io is not a plain path"),
        ("io: {input: a, output: a}", "problems/p.yaml:1: the input and the output cannot be"),
        ("title: p\ncpp: {flags: [-I/usr]}", "problems/p.yaml:2: the flag '-I/usr' names a folder"),
        ("cpp:\n  include: [nowhere]", "problems/p.yaml:2: 'nowhere', under include, is not a"),
        ("cpp: {include: [.]}", "problems/p.yaml:1: '.' cannot be included"),
        ("cpp: {include: [testcases/p]}", "problems/p.yaml:1: 'testcases/p' cannot be included"),
        ("cpp: {grader: [g.cp]}", "problems/p.yaml:1: the grader's 'g.cp' is not a file"),
        ("java: {grader: [g.cpp]}", "problems/p.yaml:1: no file of the grader is in java"),
        (FUNCTION + "cpp: {grader: [g.cpp]}", "problems/p.yaml:2: 'grader' is only for problems"),
        ({"testcases/p/cases/1.in": ""}, "testcases/p/cases/1.in: testcases/p/1.in is a file of"),
        (
            {"testcases/p/a.yaml": "- {input: a, expected: b, exit_code: 256}"},
            "testcases/p/a.yaml:1: exit_code must be from 0 to 255",
        ),
        ({"languages.yaml": "c:\n  include: [problems]"}, "languages.yaml:2: 'problems' cannot be"),
    ],
)
def test_a_bad_key_is_an_error_with_its_line(workspace, files, error):
    files = {"problems/p.yaml": files} if type(files) is str else files
    workspace.write({**SUM, "problems/p.yaml": "title: p", "problems/g.cpp": "", **files})
    assert str(load(workspace.root).errors[0]).startswith(error)


def test_an_included_folder_cannot_link_to_the_answers(workspace):
    workspace.write({**SUM, "problems/p.yaml": "c: {include: [lib]}", "lib/a.h": ""})
    (workspace.root / "lib/b.h").symlink_to("../testcases/p/1.ans")
    assert "it would let solutions read testcases/" in load(workspace.root).errors[0].message
