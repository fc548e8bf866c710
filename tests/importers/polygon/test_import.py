"""`judge import polygon`, on a small package whose programs stand in for testlib's."""

import os
import shutil

import pytest

from judge.importers.bundle import ImportRequest
from judge.importers.installing import install_all
from judge.importers.polygon.importer import read
from judge.model.kinds import FileIo, Interactive
from judge.model.limits import MB, Limits
from judge.workspace.load import load
from tests.workspaces import Workspace

XML = """\
<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem short-name="twice" url="https://example.org/twice">
<names><name language="russian" value="Дважды"/><name language="english" value="Twice"/></names>
<statements><statement language="english" path="en.tex" type="application/x-tex"/></statements>
<judging input-file="" output-file="">
<testset name="tests">
<time-limit>1500</time-limit>
<memory-limit>134217728</memory-limit>
<test-count>6</test-count>
<input-path-pattern>tests/%02d</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests>
<test method="manual" sample="true" group="0" points="0"/>
<test cmd="gen 2" method="generated" group="1" points="20"/>
<test method="manual" group="1" points="20"/>
<test cmd="many 4" from-file="1" method="generated" group="2" points="10"/>
<test cmd="many 4" from-file="2" method="generated" group="2" points="10"/>
<test cmd="gen 6" method="generated" group="2" points="40.0"/>
</tests>
<groups>
<group name="0" points-policy="each-test"/>
<group name="1" points="40" points-policy="complete-group"/>
<group name="2" points-policy="each-test"><dependencies><dependency group="0"/></dependencies>
</group></groups>
</testset>
</judging>
<files>
<resources><file path="files/olymp.sty"/><file path="files/numbers.txt"/></resources>
<executables>
<executable><source path="files/gen.py" type="python.3"/><binary path="files/gen.exe"/></executable>
<executable><source path="files/many.py" type="python.3"/></executable>
</executables>
</files>
<assets>
<checker type="testlib"><source path="files/check.py" type="python.3"/></checker>
<validators><validator><source path="files/val.py" type="python.3"/></validator></validators>
<solutions>
<solution tag="wrong-answer"><source path="solutions/four.py" type="python.3"/></solution>
<solution tag="rejected"><source path="solutions/one.py" type="python.3"/></solution>
<solution tag="main"><source path="solutions/main.py" type="python.3"/></solution>
</solutions>
</assets>
</problem>
"""
STANDARD = {
    "en.tex": "\\begin{problem}{Twice}{in}{out}{1 second}{1 MB}\nPrint <<\\t{2n}>>, $n << 1$.\n"
    "\\InputFile\nOne $n$.\n\\Example\n\\begin{example}\n\\exmp{1}{2}%\n\\end{example}\n"
    "\\end{problem}\n",
    "doall.sh": "exit 1\n",
    "files/olymp.sty": "",
    "files/gen.exe": "MZ",
    "files/numbers.txt": "0 1 2 3 4 5 6\n",
    "files/gen.py": "import sys\nprint(open('numbers.txt').read().split()[int(sys.argv[1])])\n",
    "files/many.py": "for n in (1, 2):\n    with open(str(n), 'w') as test:\n"
    "        print(n + 3, file=test)\n",
    "files/check.py": "import sys\nsys.exit(int(open(sys.argv[2]).read()) != "
    "int(open(sys.argv[3]).read()))\n",
    "files/val.py": "import sys\nassert int(input()) <= {'0': 1, '1': 3, '2': 6}[sys.argv[-1]]\n",
    "solutions/main.py": "print(2 * int(input()))\n",
    "solutions/four.py": "n = int(input())\nprint(0 if n in (3, 4) else 2 * n)\n",
    "solutions/one.py": "n = int(input())\nprint(0 if n == 1 else 2 * n)\n",
    "tests/01": "1\r\n",
    "tests/03": "3\r\n",
}
FULL = STANDARD | {
    f"tests/{n:02}{suffix}": f"{value}\r\n"
    for n in range(1, 7)
    for suffix, value in (("", n), (".a", 2 * n))
}
CASES = {
    "sample/01",
    *("1/01-gen", "1/03"),
    *("2/worth_10/01-many-1", "2/worth_10/01-many-2", "2/worth_40/01-gen"),
}


def write_package(tmp_path, edits=(), files=FULL):
    text = XML
    for old, new in dict(edits).items():
        assert old in text
        text = text.replace(old, new)
    Workspace(tmp_path / "package").write(files | {"problem.xml": text})
    return tmp_path / "package"


def attempt(tmp_path, edits=(), files=FULL):
    root = tmp_path / "into"
    request = ImportRequest((write_package(tmp_path, edits, files),), root=root)
    (outcome,) = install_all(root, read(request), force=False)
    return outcome


def imported(tmp_path, edits=(), files=FULL):
    """Return the suite as the judge loads it, and the import's warnings as one text."""
    installed = attempt(tmp_path, edits, files)
    assert hasattr(installed, "notes"), installed
    loaded = load(tmp_path / "into")
    assert loaded.diagnostics == ()
    return loaded.suites[0], "\n".join(map(str, installed.notes))


def test_a_standard_package_is_generated_and_scored(tmp_path):
    archive = shutil.make_archive(
        tmp_path / "twice-3$linux", "zip", write_package(tmp_path, files=STANDARD)
    )
    done = Workspace(tmp_path).judge("import", "polygon", archive, "--root", "into")
    assert done.returncode == 0 and "it lacks 4 inputs and 6 answers" in done.stderr
    workspace = Workspace(tmp_path / "into")
    for command in (["generate", "twice"], ["run"]):
        done = workspace.judge(*command)
        assert done.returncode == 0, done.output
    assert {case.id for case in load(workspace.root).suites[0].cases} == CASES
    assert {row["solution"]: float(row["score"]) for row in workspace.rows("summary.csv")} == {
        "accepted/main.py": 100,
        "wrong_answer/four.py": 50,
        "rejected/one.py": 40,
    }


@pytest.mark.parametrize(
    ("tag", "help"),
    [("main", "come from the reference, accepted/main.py"), ("rejected", "Add a solution")],
)
def test_missing_answers_are_reported_with_their_source(tmp_path, tag, help):
    files = {name: text for name, text in FULL.items() if name not in ("tests/03.a", "tests/06.a")}
    note = attempt(tmp_path, {'tag="main"': f'tag="{tag}"'}, files).notes[0]
    assert note.message == "it lacks 2 answers, starting with test 3"
    assert help in note.help and "`judge generate twice`" in note.help


def test_a_full_package_is_ready_and_names_what_it_leaves_out(tmp_path):
    extra = {
        "time-limit-exceeded": "slow.py",
        "time-limit-exceeded-or-accepted": "close.py",
        "do-not-run": "draft.py",
        "accepted": "old.pas",
    }
    listed = "".join(
        f'<solution tag="{tag}"><source path="solutions/{name}"/></solution>'
        for tag, name in extra.items()
    )
    edits = {
        "</solutions>": f"{listed}</solutions>",
        "</judging>": '<testset name="pretests"/></judging>',
        'input-file=""': 'input-file="twice.in"',
    }
    suite, notes = imported(tmp_path, edits, FULL | {f"solutions/{n}": "" for n in extra.values()})
    problem = suite.problem
    assert {case.id for case in suite.cases} == CASES
    assert (problem.id, problem.title, problem.kind) == ("twice", "Twice", FileIo("twice.in", ""))
    assert problem.limits == Limits(1.5, 128 * MB, 64 * MB, disk=64 * MB)
    assert problem.statement == 'Print "`2n`", $n << 1$.\n\n## Input\n\nOne $n$.\n'
    assert suite.reference.name == "accepted/main.py"
    assert {solution.name: solution.expectation for solution in suite.solutions} == {
        "accepted/main.py": "AC",
        "any_verdict/close.py": "any",
        "rejected/one.py": "rejected",
        "time_limit_exceeded/slow.py": "TLE",
        "wrong_answer/four.py": "WA",
    }
    for left_out in ("draft.py has the tag", "old.pas: the", "'pretests'", "doall.sh", "gen.exe"):
        assert left_out in notes


def test_an_interactor_a_grader_and_percentages(tmp_path):
    grader = '<assets><asset name="solution"/></assets></file>'
    edits = {
        "<validators>": '<interactor><source path="files/talk.py"/></interactor><validators>',
        "<judging ": '<judging treat-points-from-checker-as-percent="true" ',
        "</resources>": f'<file for-types="cpp.*" path="files/twice.h">{grader}'
        f'<file for-types="cpp.*" path="files/grader.cpp">{grader}</resources>',
        'method="manual" group="1"': 'method="manual" sample="true" group="1"',
        "gen 6": "gen {5,6}",
    }
    files = FULL | {
        "files/talk.py": "",
        "files/twice.h": "int twice(int);\n",
        "files/grader.cpp": "int main() {}\n",
        "files/check.py": "# checker.group()\n",
    }
    suite, notes = imported(tmp_path, edits, files)
    problem, cases = suite.problem, {case.id: case for case in suite.cases}
    assert isinstance(problem.kind, Interactive) and problem.full_score == 100
    assert {group.name: group.aggregate for group in problem.groups}["1"] == "min"
    grader_files = [file.name for file in problem.settings.build_of("cpp").grader]
    assert grader_files == ["twice_grader/cpp/grader.cpp", "twice_grader/cpp/twice.h"]
    assert {"0/01", "sample/0/01", "1/03", "sample/1/03", "2/worth_40/06"} <= cases.keys()
    assert cases["sample/1/03"].compare.checker_args == ("--testset", "tests", "--group", "1")
    assert "would expand the braces" in notes


def test_only_samples_get_a_name_that_an_export_publishes(tmp_path):
    suite, _ = imported(tmp_path, {'group="1"': 'group="Examples"', 'name="1"': 'name="Examples"'})
    assert {case.group.partition("/")[0] for case in suite.cases} == {"sample", "Examples_", "2"}


def test_a_second_import_names_the_cases_of_a_group_that_is_gone(tmp_path):
    Workspace(tmp_path / "into").write({"testcases/twice/old/1.in": "1\n"})
    assert "did not give testcases/twice/old/1.in" in str(attempt(tmp_path).notes)


def test_a_second_import_names_a_solution_that_stays_under_its_old_tag(tmp_path):
    imported(tmp_path)
    Workspace(tmp_path / "into").write({"solutions/twice/mine.py": ""})
    suite, notes = imported(tmp_path, {'tag="wrong-answer"': 'tag="accepted"'})
    assert {"accepted/four.py", "wrong_answer/four.py"} <= {sol.name for sol in suite.solutions}
    assert "did not give solutions/twice/wrong_answer/four.py\n" in notes
    assert notes.count("did not give") == 1


@pytest.mark.parametrize("make", [os.mkfifo, lambda path: path.symlink_to("gone")])
def test_a_test_must_be_a_regular_file(tmp_path, make):
    (tmp_path / "package/tests").mkdir(parents=True)
    make(tmp_path / "package/tests/02")
    assert "tests/02: not imported: it is not a regular file" in str(
        attempt(tmp_path, (), STANDARD)
    )


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("</tests>", "", 25, "it is not valid XML: mismatched tag"),
        ("<problem ", '<!DOCTYPE p [<!ENTITY a "b">]><problem ', 2, "a DOCTYPE is not allowed"),
        ("1500", "1.5 s", 7, "time-limit must be a number from 1 to 86,400,000, and is '1.5 s'"),
        ("<time-limit>1500</time-limit>", "", 6, "<testset> has no <time-limit>"),
        (">6<", ">7<", 9, "test-count is 7, and 6 are listed"),
        ("tests/%02d<", "tests/%s<", 10, "input-path-pattern must be like tests/%02d"),
        ('cmd="gen 2" ', "", 14, "the package lacks tests/02, which no generator makes"),
        ("gen 2", "gone 2", 14, "test 2 cannot be generated: no executable is named 'gone'"),
        ('"2" method="generated" group="2"', '"2" group="1"', 17, "are for several groups"),
        ('from-file="1"', 'from-file="a.txt"', 16, "must write files named by a number"),
        ('"40.0"', '"-1"', 18, "points must be a number from 0"),
        ('dependency group="0"', 'dependency group="9"', 23, "there is no group '9'"),
        ("complete-group", "some", 22, "there is no points-policy 'some'"),
        ("files/check.py", "files/gen.exe", 35, "the checker cannot be run: gen.exe: the language"),
        ("<judging ", '<judging run-count="2" ', 5, "run a solution more than once"),
        ('input-file=""', 'input-file="../in"', 5, "'../in' cannot name"),
        ("tests/%02d<", "../%02d<", 10, "the path '../%02d' leads out of the package"),
        ("files/check.py", "/files/check.py", 35, "'/files/check.py' leads out of the package"),
        ('file="" output-file=""', 'file="a" output-file="a"', 5, "output file are both 'a'"),
    ],
)
def test_bad_input_is_refused_with_its_line(tmp_path, old, new, line, message):
    (tmp_path / "01").write_text("outside\n")
    refusal = attempt(tmp_path, {old: new}, STANDARD)
    assert message in refusal.message and refusal.location.line == line
    assert not (tmp_path / "into").exists()
