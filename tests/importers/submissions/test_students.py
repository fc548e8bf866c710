"""Whose each upload is, and what a second import does to the first."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from textwrap import dedent

import pytest

from judge.importers.submissions import listing
from judge.importers.submissions.importer import ClassImporter
from judge.journal.records import Journal
from judge.judging.records import record_suite
from judge.model.diagnostic import InputError
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.report.formats.tables import gradebook_csv
from judge.workspace.load import load
from tests.importers.submissions.made_up import (
    COURSE,
    HALF,
    HELPER,
    RIGHT,
    USES_HELPER,
    WRONG,
    zipped,
)
from tests.report.journals import HEADER

SPEC = dedent(COURSE["problems/hw1.yaml"])


@pytest.fixture
def course(workspace):
    return workspace.write(COURSE)


def imported(course, *downloads, roster=None, force=False):
    """Import some zips, and return what the command would print."""
    course.write({f"{n}.zip": zipped(files) for n, files in enumerate(downloads)})
    course.write({"given.csv": roster} if roster else {})
    paths = [course.root / f"{n}.zip" for n in range(len(downloads))]
    done = ClassImporter(course.root, "hw1", force).run(paths, roster and course.root / "given.csv")
    return "\n".join([*listing.student_lines(done, False), *listing.closing_lines(done, "hw1")])


def solutions(course):
    (suite,) = load(course.root).suites
    return {it.name: it.source.main.data.decode() for it in suite.solutions if not it.is_reference}


def marks(course):
    """The gradebook, had every solution passed."""
    loaded = load(course.root)
    (suite,) = loaded.suites
    results = [
        Result("hw1", s.name, c.id, Verdict.AC) for s in suite.solutions for c in suite.cases
    ]
    journal = Journal(replace(HEADER, roster=loaded.roster), (record_suite(suite),), results, True)
    rows = csv.DictReader(io.StringIO(gradebook_csv(journal)))
    return {row["solution"]: (row["hw1"], row["note"]) for row in rows}


def in_moodle(name, number, file="hw1.py"):
    return f"{name}_{number}_assignsubmission_file_/{file}"


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        (["Ada Quill_3_assignsubmission_file_hw1.py"], ["ada_quill"]),
        (["week 1/Ada Quill_3_assignsubmission_file/hw1.py"], ["ada_quill"]),
        (["Participant_3_assignsubmission_file_/hw1.py"], ["participant3"]),
        (
            [in_moodle("Sam Y", 3), in_moodle("Sam Y", 4)],
            ["sam_y_participant3", "sam_y_participant4"],
        ),
        (["quillada_LATE_7_90_hw1-1.py", "osterbram_8_91_2_a.py"], ["osterbram_8", "quillada_7"]),
        (["anon_x7Qp_90_hw1.py", "LATE_anon_b2Zz_91_hw1.py"], ["anon_b2zz", "anon_x7qp"]),
        (
            ["week-1-submissions/week-1-ada/a.py", "week-1-submissions/week-1-al/a.py"],
            ["ada", "al"],
        ),
        (["hw1-ada-q/hw1.py"], ["ada_q"]),
        (["anna-lee/hw1.py", "anna-wu/hw1.py"], ["anna_lee", "anna_wu"]),
        (["Ada.py", "Ada (2).py", "bram.py.txt", "marks.csv"], ["ada", "bram"]),
        (["reference/a.py", "samples/a.py"], ["reference_2", "samples_2"]),
    ],
)
def test_names_without_a_roster(course, paths, names):
    imported(course, dict.fromkeys(paths, RIGHT))
    assert list(solutions(course)) == [f"{it}.py" for it in names]


def test_namesakes_are_not_guessed_at_until_an_alias_tells(course):
    roster = "name,id\nSam Yardley,1\nSam Yardley,2\nAda Marie Quill,3\nJörg Müller,4\n"
    uploaders = ("Sam Yardley", "Ada Quill", "Joerg Mueller", "New Comer")
    imported(course, {in_moodle(it, n): RIGHT for n, it in enumerate(uploaders, 1)}, roster=roster)
    doubt = ("", "the row sam_yardley_participant1 may be this student's")
    assert marks(course) == {
        "ada_marie_quill": ("", "the row ada_quill_participant2 may be this student's"),
        "ada_quill_participant2": ("100.0", "may belong to ada_marie_quill"),
        "joerg_mueller_participant3": ("100.0", "may belong to jorg_muller"),
        "jorg_muller": ("", "the row joerg_mueller_participant3 may be this student's"),
        "new_comer": ("100.0", "not in the roster"),
        "sam_yardley_1": doubt,
        "sam_yardley_2": doubt,
        "sam_yardley_participant1": ("100.0", "may belong to sam_yardley_1 or sam_yardley_2"),
    }
    own = course.root / "roster.csv"
    own.write_text(own.read_text().replace("yardley_2,", "yardley_2,sam_yardley_participant1"))
    after = marks(course)
    assert after["sam_yardley_2"] == ("100.0", "") and "sam_yardley_participant1" not in after
    rows = "ada_quill_participant2 or joerg_mueller_participant3 or new_comer"
    assert after["sam_yardley_1"] == (
        "",
        f"no upload matched; the row {rows} may be this student's",
    )


def test_a_note_names_every_row_that_may_be_a_students(course):
    download = {in_moodle("Kim Lee", 4): RIGHT, in_moodle("Lee Kim", 5): RIGHT}
    imported(course, download, roster="name,id\nKim Lee,a\nLee Kim,b\n")
    note = "the row kim_lee_participant4 or lee_kim_participant5 may be this student's"
    assert marks(course)["kim_lee"] == marks(course)["lee_kim"] == ("", note)


@pytest.mark.parametrize("alias", ["Bobby Oak", "bobby_oak", "bobby_oak_participant4"])
def test_the_import_and_the_gradebook_agree_on_an_alias(course, alias):
    roster = f"name,id,aliases\nRobert Ash,1,{alias}\n"
    printed = imported(course, {in_moodle("Bobby Oak", 4): RIGHT}, roster=roster)
    assert "does not tell" not in printed and "nothing from" not in printed
    assert (list(solutions(course)), marks(course)) == (
        ["robert_ash.py"],
        {"robert_ash": ("100.0", "")},
    )


@pytest.mark.parametrize("stranger", ["Ada Smith", "hw1-ada-smith", "Week 7", "Sam Y"])
def test_an_id_or_a_name_that_fits_by_chance_gives_no_mark(course, stranger):
    roster = "name,id,solution\nAda Quill,ada,\nBo Ek,7,\nSam Y,s1,sam_y\nSam Y,s2,sam_y_s2\n"
    imported(course, {f"{stranger}/a.py": RIGHT}, roster=roster)
    book = marks(course)
    assert [book[name][0] for name in ("ada_quill", "bo_ek", "sam_y", "sam_y_s2")] == [""] * 4


def test_loose_files_that_name_one_student_make_one_solution(course):
    start = "41-9 - Ada Quill - Mar 3, 2026 915 AM - "
    download = {f"{start}hw1.py": USES_HELPER, f"{start}digits.py": HELPER, "index.html": "<p>"}
    imported(course, download, roster="name\nAda Quill\nBo Ek\n")
    assert (course.root / "solutions/hw1/ada_quill/digits.py").read_text() == HELPER
    assert marks(course) == {"ada_quill": ("100.0", ""), "bo_ek": ("0.0", "nothing handed in")}


@pytest.mark.parametrize(
    ("roster", "path", "expected"),
    [
        ("id\n701\n702\n", "owls_701_90_a.py", ["100.0", ""]),
        ("name,id\nAda Quill,701\nBo Ek,702\n", "quillada_701_90_a.py", ["100.0", "0.0"]),
        ("name,id\nAda Quill,701\nBo Ek,702\n", "Ada Quill 701 702/a.py", ["100.0", ""]),
        ("name,id\nAda Quill,701\nBo Ek,702\n", "Ada Quill 701, Bo Ek.py", ["100.0", ""]),
    ],
)
def test_a_student_who_may_share_an_upload_gets_no_zero(course, roster, path, expected):
    imported(course, {path: RIGHT}, roster=roster)
    book = marks(course).values()
    assert [mark for mark, _ in book] == expected
    assert all(note.endswith("if it is a group's work") for mark, note in book if not mark)


@pytest.mark.parametrize(
    ("folder", "roster", "expected"),
    [
        ("Team 1", "name\nAda Quill\nBo Ek\n", {"ada_quill": "", "bo_ek": "", "team_1": "100.0"}),
        ("Team 1", "name,team\nAda Quill,Team 1\nBo Ek,Team 1\n", {"bo_ek": "100.0"}),
        ("Late", "name\nAda Quill\nBo Ek\n", {"ada_quill": "100.0", "bo_ek": "0.0"}),
    ],
)
def test_a_teams_file_in_one_members_name_gives_no_teammate_zero(course, folder, roster, expected):
    imported(course, {f"{folder}/Ada Quill.py": RIGHT}, roster=roster)
    assert {name: mark for name, (mark, _) in marks(course).items()}.items() >= expected.items()


def test_the_file_that_test_files_import_is_the_main_one(workspace):
    test = "from digits import digit_sum\ndef test_it(): assert digit_sum(-12) == 3\n"
    spec = "tests: {module: digits}\ngroups: {test_a: {hidden: true}}\n"
    workspace.write(
        {"problems/hw1.yaml": spec} | {f"testcases/hw1/test_{n}.py": test for n in "ab"}
    )
    demo = "import work\nprint(work.digit_sum(int(input())))\n"
    download = {
        "Ada/digits.py": RIGHT,
        "Ada/main.py": "def main(): input()\n",
        "Bo/work.py": RIGHT,
        "Bo/demo.py": demo,
        "Cy/work.py": WRONG,
        "Cy/demo.py": "import work\ndef main(): ...\n",
        "Dee/work.py": "def digitsum(n): ...\n",
    }
    assert "ignore_top_level_errors" in imported(workspace, download)
    workspace.judge("run")
    ada, bo, cy, dee = workspace.rows("gradebook.csv")
    assert [row["hw1"] for row in (ada, bo, cy, dee)] == ["100.0", "100.0", "", "0.0"]
    assert "could have been" in cy["note"] and "cannot import name 'digit_sum'" in dee["note"]


def test_a_missing_function_is_no_compile_error_on_hidden_cases(course):
    (course.root / "testcases/hw1/examples.yaml").unlink()
    course.write({"problems/hw1.yaml": SPEC.replace("  examples: {points: 8}\n", "")})
    imported(course, {"Ada/a.py": "def digitsum(n): ...", "Bo/a.py": "def digit_sum(n)"})
    course.judge("run")
    notes = [row["note"].partition(":")[0] for row in course.rows("gradebook.csv")]
    assert notes == ["no case passed", "does not compile"]


def test_each_students_id_in_the_course_system_is_kept(course):
    roster = "Identifier,Full name,Group\nParticipant 5,Ada,Owls\nParticipant 6,Bo,Owls\n"
    canvas = {"cy_77_900_a.py": RIGHT}
    imported(course, {in_moodle("Owls", 6): RIGHT}, canvas, roster=roster + "Participant 7,Cy,\n")
    records = load(course.root).suites[0].submissions
    assert [(row.solution, row.system, row.system_id) for row in records] == [
        ("ada", "moodle", "5"),
        ("bo", "moodle", "6"),
        ("cy", "canvas", "77"),
    ]


def test_the_teachers_files_are_never_replaced(course):
    spec = SPEC + "reference: key.py\n"
    own = {"solutions/hw1/key.py": RIGHT, "solutions/hw1/quick.py": RIGHT}
    course.write({"problems/hw1.yaml": spec} | own)
    download = {f"{name}/a.py": HALF for name in ("key", "quick", "ada")}
    assert "renamed, as key is the name" in imported(course, download, force=True)
    course.write(corrected := {"solutions/hw1/ada.py": RIGHT})
    assert imported(course, download, force=True).endswith("3 unchanged")
    assert "you have edited solutions/hw1/ada" in imported(course, {"ada/a.py": WRONG}, force=True)
    assert {(course.root / path).read_text() for path in own | corrected} == {RIGHT}
    assert [name for name, text in solutions(course).items() if text == HALF] == [
        "key_2.py",
        "quick_2.py",
    ]


def test_a_note_says_that_an_earlier_upload_was_marked(course):
    imported(course, {"Ada/a.py": RIGHT})
    imported(course, {"Ada/a.pdf": "%PDF"}, force=True)
    mark, note = marks(course)["ada"]
    assert mark == "100.0" and note.startswith("an earlier solution was marked")


def test_a_student_whose_name_fits_an_expectation_gets_a_mark(course):
    expectation = "expectations: {'naive*': {verdict: WA}}\n"
    course.write({"problems/hw1.yaml": SPEC + expectation})
    course.write({"solutions/hw1/naive.py": WRONG})
    imported(course, {"Naivety Jones/a.py": RIGHT})
    assert marks(course) == {"naivety_jones": ("100.0", "")}


def test_a_name_like_a_formula_stays_text(course):
    imported(course, {"Ada/a.py": RIGHT}, roster="name,id\nAda,1\n=2*3,@x\n't Hart,3\n")
    assert "\n'=2*3,'@x," in (course.root / "roster.csv").read_text()
    assert [student.name for student in load(course.root).roster] == ["Ada", "=2*3", "'t Hart"]


def test_imports_at_the_same_time_lose_no_rows(course):
    names = [f"pupil{letter}" for letter in "abcdef"]
    for name in names:
        course.write({f"{name}/{name}.py": RIGHT, f"{name}.csv": f"name\n{name}\n"})

    def run(name):
        importer = ClassImporter(course.root, "hw1", False)
        importer.run([course.root / name], course.root / f"{name}.csv")

    with ThreadPoolExecutor(len(names)) as threads:
        list(threads.map(run, names))
    loaded = load(course.root)
    assert sorted(student.name for student in loaded.roster) == names
    assert sorted(record.solution for record in loaded.suites[0].submissions) == names


def test_two_uploaders_never_share_the_one_student_of_their_name(course):
    imported(course, {in_moodle("Sam Y", n): RIGHT for n in (5, 6)}, roster="name,id\nSam Y,5\n")
    assert [mark for mark, _ in marks(course).values()] == ["", "100.0", "100.0"]


def test_files_that_were_copied_in_by_hand_meet_the_roster(course):
    course.write({"roster.csv": "name,id\nAda Quill,7\nBram Oster,8\nCy,9\n"})
    course.write({f"solutions/hw1/{it}": RIGHT for it in ("Quill, Ada.py", "8.py", "cy.py.txt")})
    assert marks(course) == {
        "ada_quill": ("100.0", ""),
        "bram_oster": ("100.0", ""),
        "cy": ("", "cy.py.txt was not judged: its suffix is of no known language"),
    }


def test_a_late_upload_is_noted_and_a_later_path_wins(course):
    canvas = {"quillada_7_90_a.py": HALF, "osterbram_LATE_8_91_a.py": RIGHT}
    imported(course, canvas, {"Ada Quill/a.py": RIGHT}, roster="name,id\nAda Quill,7\nBram Oster,8")
    assert solutions(course) == {"ada_quill.py": RIGHT, "bram_oster.py": RIGHT}
    assert marks(course)["bram_oster"] == ("100.0", "late")


def test_a_new_upload_replaces_the_whole_solution_but_only_with_force(course):
    imported(course, {"Ada/hw1.py": USES_HELPER, "Ada/digits.py": HELPER})
    assert "it would replace solutions/hw1/ada/" in imported(course, {"Ada/hw1.py": HALF})
    assert solutions(course) == {"ada": USES_HELPER}
    assert marks(course) == {"ada": ("100.0", "the upload of Ada was not imported")}
    assert imported(course, {"Ada/hw1.py": HALF}, force=True).endswith("1 replaced")
    assert (solutions(course), marks(course)) == ({"ada.py": HALF}, {"ada": ("100.0", "")})


def test_a_roster_that_comes_later_renames_and_a_new_namesake_does_not(course):
    download = {"quillada_7_90_a.py": RIGHT}
    imported(course, download)
    imported(course, download, roster="name,id\nAda Quill,7\n")
    imported(course, download, roster="name,id\nAda Quill,7\nAda Quill,8\n")
    assert marks(course) == {
        "ada_quill": ("100.0", ""),
        "ada_quill_8": ("0.0", "nothing handed in"),
    }


def test_a_roster_with_the_teachers_own_columns_is_not_written_over(course):
    course.write({"roster.csv": (own := "name,id,seat\nAda Quill,7,B2\n")})
    with pytest.raises(InputError, match="it lacks 1 student of the roster that was given"):
        imported(course, {"Ada Quill/a.py": RIGHT}, roster="name,id\nBram Oster,8\n")
    assert ((course.root / "roster.csv").read_text(), solutions(course)) == (own, {})


def test_one_students_bad_zip_costs_only_that_zip(course):
    deep = zipped({"a.py": RIGHT})
    for _ in range(3):
        deep = zipped({"in.zip": deep})
    printed = imported(
        course,
        {"Ada/a.zip": zipped({"../../out.py": RIGHT}), "Bram/a.zip": deep, "Cy/a.py": RIGHT},
    )
    assert "a.zip: the entry '../../out.py' leads out" in printed
    assert "a.zip/in.zip/in.zip/in.zip: zips are opened only 3 deep" in printed
    assert list(solutions(course)) == ["cy.py"]


def test_a_link_is_not_followed(course):
    course.write({"class/Ada/notes.txt": "", "class/Bram/a.py": RIGHT})
    (course.root / "class/Ada/a.py").symlink_to(course.root / "solutions/hw1/reference.py")
    done = ClassImporter(course.root, "hw1", False).run([course.root / "class"], None)
    assert ("a.py", "it is a link, which an import does not follow") in done.students[
        0
    ].choice.unused
    assert list(solutions(course)) == ["bram.py"]


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("solutions/hw1", "an import cannot read the folder that it writes to"),
        ("absent.zip", "there is no such file or folder"),
        ("empty.zip", "it holds no submissions"),
    ],
)
def test_a_bad_path_stops_the_import_before_it_writes(course, path, message):
    course.write({"good.zip": zipped({"Ada/a.py": RIGHT}), "empty.zip": zipped({})})
    with pytest.raises(InputError, match=f"{path}: {message}"):
        ClassImporter(course.root, "hw1", False).run(
            [course.root / it for it in ("good.zip", path)], None
        )
    assert solutions(course) == {}
