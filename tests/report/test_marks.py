"""The files for Moodle and Canvas, read by the rules of those systems' importers."""

import csv
import io
import zipfile
from dataclasses import replace

import pytest

import judge
from judge.journal.file import read_journal
from judge.report.folder import ReportFolder
from judge.roster.file import merged_roster
from judge.roster.worksheets import Worksheet, read_worksheet
from tests.importers.submissions.made_up import COURSE, HALF, RIGHT, zipped

HEADINGS = (
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
    "Online text,Last modified (grade),Feedback comments"
)
WORKSHEET = f"""{HEADINGS}
Participant 11,Ada Quill,ada@example.com,Submitted,,50.00,Yes,=1+1,-,
Participant 12,Sam_9_Yardley,sam@example.com,Submitted,3.00,50.00,Yes,,"1 May 2026, 9:05",Good
Participant 13,Sam_9_Yardley,yardley@example.com,Submitted,7.00,50.00,Yes,,-,
Participant 14,=Dee Thorn\\,dee@example.com,No submission,,50.00,Yes,,-,
"""
UPLOADS = {
    "Ada Quill_11_assignsubmission_file/hw1.py": RIGHT,
    "Sam 9 Yardley_12_assignsubmission_file/hw1.py": HALF,
    "Sam 9 Yardley_13_assignsubmission_file/hw1.pdf": "%PDF",
}
GRADEBOOK = """Student,ID,SIS User ID,SIS Login ID,Section,Essay (4),Digit Sum (5),Current Score
    Points Possible,,,,,10.00,5.00,(read only)
"Quill, Ada",71,72,ada,A,9.00,,90
"Marsh, Bob",72,71,bob,A,,1.00,20
"Novak, Cy",73,903,cy,A,,4.00,80
"Thorn, Dee",74,904,dee,A,,,
"Weir, Eli",75,905,eli,A,,EX,
"Student, Test",99,,f00,A,,,
"""
CANVAS_UPLOADS = {
    "quillada_71_900_hw1.py": RIGHT,
    "marshbob_LATE_72_901_hw1.py": HALF,
    "novakcy_73_902_hw1.pdf": "%PDF",
}
SECOND = {name.replace("hw1", "hw2"): text for name, text in COURSE.items()}


def imported(workspace, uploads, roster, problem="hw1"):
    workspace.write(COURSE | {"download.zip": zipped(uploads), "class.csv": roster or ""})
    given = ["--roster", "class.csv"] if roster else []
    done = workspace.judge("import", "submissions", "download.zip", "--problem", problem, *given)
    assert done.returncode == 0, done.output
    return workspace


def run(workspace, format, *targets):
    done = workspace.judge("run", *targets, "--format", format, "--exit-zero")
    assert done.returncode == 0, done.output
    return done.stderr


def grades(workspace, name="hw1"):
    return {row["Identifier"]: row["Grade"] for row in workspace.rows(f"moodle/{name}.csv")}


def pages(workspace, name="hw1"):
    """Map the number by which Moodle delivers each file of the zip to the file's text."""
    delivered = {}
    with zipfile.ZipFile(workspace.root / f"reports/moodle/{name}-feedback.zip") as archive:
        for path in archive.namelist():
            if not path.startswith("."):
                _, number, *plugin, file = path.split("_", 4)
                assert (plugin, file) == (["assignsubmission", "file"], "/feedback.html")
                delivered[number] = archive.read(path).decode()
    return delivered


def test_moodle_gets_each_students_grade_and_page(workspace):
    warnings = run(imported(workspace, UPLOADS, WORKSHEET), "moodle")
    sheet = workspace.root / "reports/moodle/hw1.csv"
    assert sheet.read_text().splitlines() == [
        "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade),"
        "batch-judge solution",
        "Participant 11,Ada Quill,ada@example.com,Submitted,50.00,50.00,'-,ada_quill",
        'Participant 12,Sam_9_Yardley,sam@example.com,Submitted,20.00,50.00,"1 May 2026, 9:05",'
        "sam_9_yardley_sam",
        "Participant 13,Sam_9_Yardley,yardley@example.com,Submitted,,50.00,'-,"
        "sam_9_yardley_yardley",
        "Participant 14,'=Dee Thorn/,dee@example.com,No submission,0.00,50.00,'-,dee_thorn",
    ]
    assert "Moodle gets no grade for sam_9_yardley_yardley in hw1" in warnings
    delivered = pages(workspace)
    assert list(delivered) == ["11", "12", "14"]
    assert "20 of 20 points" in delivered["11"] and "8 of 20 points" in delivered["12"]
    assert "nothing was handed in" in delivered["14"]
    assert [word for word in ("905317", "below_zero", "Quill") if word in delivered["12"]] == []

    journal = (workspace.root / "reports/run.jsonl").read_bytes()
    workspace.write({"elsewhere/run.jsonl": journal})
    (workspace.root / "solutions/hw1/.worksheet.json").unlink()
    done = workspace.judge("report", "elsewhere", "--format", "moodle")
    assert "Moodle gets no grade" in done.stderr
    for file in sheet.parent.iterdir():
        assert (workspace.root / "elsewhere/moodle" / file.name).read_bytes() == file.read_bytes()


def test_unjudged_work_gets_no_grade_and_no_page(workspace, tmp_path):
    run(imported(workspace, UPLOADS, WORKSHEET), "moodle", "solutions/hw1/ada_quill.py")
    assert list(grades(workspace).values()) == ["50.00", "", "", "0.00"]
    assert list(pages(workspace)) == ["11", "14"]
    journal = read_journal(workspace.root / "reports/run.jsonl")
    stopped = replace(journal, results=journal.results[:1], complete=False)
    ReportFolder(workspace.root / "reports").write(stopped, ["moodle"])
    assert list(grades(workspace).values()) == ["", "", "", "0.00"]


def test_blind_marking_in_german_goes_by_number(workspace):
    worksheet = """ID,Status,Bewertung,Bestwertung,"Zuletzt geändert (Bewertung)"
Teilnehmer/in31,Abgegeben,,"7,00",-
Teilnehmer/in32,Abgegeben,,"7,00",-
"""
    uploads = {
        "Teilnehmerin_32_assignsubmission_file/a.py": RIGHT,
        "Teilnehmerin_31_assignsubmission_file/a.py": HALF,
    }
    run(imported(workspace, uploads, worksheet), "moodle")
    rows = [(row["ID"], row["Bewertung"]) for row in workspace.rows("moodle/hw1.csv")]
    assert rows == [("Teilnehmer/in31", "2.80"), ("Teilnehmer/in32", "7.00")]
    assert "8 of 20 points" in pages(workspace)["31"]


def test_a_student_missing_from_the_download_gets_0_only_if_moodle_has_nothing(workspace):
    worksheet = """Identifier,Full name,Grade,Maximum grade,Last modified (submission),\
Last modified (grade)
Participant 11,Ada Quill,3.00,10,1 May 2026,2 May 2026
Participant 12,Bob Marsh,,10,1 May 2026,-
Participant 13,Cy Novak,7.00,10,-,2 May 2026
Participant 14,Dee Thorn,0.00,10,-,2 May 2026
"""
    uploads = {"Ada Quill_11_assignsubmission_file/a.py": RIGHT}
    warnings = run(imported(workspace, uploads, worksheet), "moodle")
    assert list(grades(workspace).values()) == ["10.00", "", "", "0.00"]
    assert list(pages(workspace)) == ["11", "14"]
    assert "no grade for bob_marsh, cy_novak in hw1\n  nothing of theirs was imported" in warnings


def test_a_group_in_the_teachers_own_roster_makes_no_group_assignment(workspace):
    workspace.write({"roster.csv": "name,email,group\nAda Quill,ada@example.com,Monday\n"})
    worksheet = "\n".join(WORKSHEET.splitlines()[:2])
    run(imported(workspace, {"Ada Quill_12_assignsubmission_file/a.py": RIGHT}, worksheet), "csv")
    done = workspace.judge("run", "--format", "moodle")
    assert done.returncode == 2 and "lists none of those who uploaded" in done.stderr


def test_a_groups_page_goes_by_the_groups_number(workspace):
    worksheet = """Identifier,Full name,Group,Grade,Maximum grade,Last modified (grade)
Participant 1,Ada Quill,Red,,10,-
Participant 2,Bob Marsh,Red,,10,-
Participant 3,Cy Novak,Blue,,10,-
Participant 4,Dee Thorn,Default group,,10,-
"""
    uploads = {
        "Red_3_assignsubmission_file/a.py": HALF,
        "Default group_assignsubmission_file/a.py": RIGHT,
    }
    warnings = run(imported(workspace, uploads, worksheet), "moodle")
    assert list(grades(workspace).values()) == ["4.00", "4.00", "0.00", "10.00"]
    [(number, page)] = pages(workspace).items()
    assert number == "3" and "Feedback for Red" in page and "8 of 20 points" in page
    assert "Moodle gets no feedback for dee_thorn in hw1" in warnings
    warnings = run(workspace.write({"solutions/hw1/bob_marsh.py": RIGHT}), "moodle")
    assert pages(workspace) == {} and "no feedback for ada_quill, bob_marsh, dee" in warnings


def test_two_problems_of_one_assignment_give_one_grade(workspace):
    imported(workspace.write(SECOND), UPLOADS, WORKSHEET)
    imported(workspace, UPLOADS, WORKSHEET, "hw2")
    run(workspace.write({"solutions/hw2/ada_quill.py": HALF}), "moodle")
    assert grades(workspace)["Participant 11"] == "35.00"
    assert "In all: 28 of 40 points" in pages(workspace)["11"]
    assert not (workspace.root / "reports/moodle/hw2.csv").exists()
    done = workspace.judge("run", "hw2", "--format", "moodle")
    assert done.returncode == 2 and "lacks hw1, which is in one assignment with hw2" in done.stderr


def test_two_assignments_get_their_own_files(workspace):
    imported(workspace.write(SECOND), UPLOADS, WORKSHEET)
    later = WORKSHEET.replace("Participant 1", "Participant 2")
    imported(workspace, {"Ada Quill_21_assignsubmission_file/a.py": HALF}, later, "hw2")
    run(workspace, "moodle")
    assert grades(workspace)["Participant 11"] == "50.00"
    assert grades(workspace, "hw2")["Participant 21"] == "20.00"
    assert "In all" not in pages(workspace, "hw2")["21"]


def test_a_namesake_who_is_not_in_the_worksheet_gives_nobody_a_grade(workspace):
    uploads = UPLOADS | {"Dee Thorn_77_assignsubmission_file/a.py": RIGHT}
    workspace.write({"solutions/hw1/stranger.py": RIGHT})
    warnings = run(imported(workspace, uploads, WORKSHEET), "moodle")
    assert grades(workspace)["Participant 14"] == "" and "14" not in pages(workspace)
    assert "no grade for dee_thorn in hw1\n  the upload has another id" in warnings
    assert "Moodle gets no row for stranger in hw1" in warnings


@pytest.mark.parametrize(
    ("format", "roster", "message"),
    [
        ("moodle", None, "needs the assignment's grading worksheet for hw1\n  give that file to"),
        ("moodle", "name,id\nAda Quill,1\n", "needs the assignment's grading worksheet"),
        ("moodle", WORKSHEET.replace("Maximum Grade", "Scale"), "has no maximum grade"),
        ("moodle", WORKSHEET.replace("Participant 1", "Participant 2"), "lists none of those"),
        ("canvas", WORKSHEET, "needs Canvas's export of the gradebook for hw1"),
        ("canvas", GRADEBOOK.replace("5.00", "0.00"), "'Digit Sum (5)' has no points possible"),
    ],
)
def test_what_is_missing_is_said_before_the_judging(workspace, format, roster, message):
    done = imported(workspace, UPLOADS, roster).judge("run", "--format", format)
    assert done.returncode == 2 and message in done.stderr
    assert not (workspace.root / "reports/run.jsonl").exists()


def test_a_damaged_worksheet_is_named(workspace):
    imported(workspace, UPLOADS, WORKSHEET).write({"solutions/hw1/.worksheet.json": "{}"})
    done = workspace.judge("run")
    assert done.returncode == 2 and "hw1/.worksheet.json: the file is damaged" in done.stderr


def test_a_journal_without_worksheets_says_what_to_supply(judged):
    done = judged.judge("report", "--format", "moodle")
    assert done.returncode == 2 and "--roster FILE`, and then use `judge run`" in done.stderr


@pytest.mark.parametrize(
    ("uploads", "roster", "name"),
    [
        (UPLOADS, WORKSHEET, "moodle/hw1.csv"),
        (UPLOADS, WORKSHEET, "moodle/hw1-feedback.zip"),
        (CANVAS_UPLOADS, GRADEBOOK, "canvas/hw1.csv"),
    ],
    ids=["worksheet", "zip", "canvas"],
)
def test_only_the_judges_own_files_are_removed(workspace, uploads, roster, name):
    format, path = name.partition("/")[0], workspace.root / "reports" / name
    run(imported(workspace, uploads, roster), format)
    ReportFolder(workspace.root / "reports").clear()
    assert not path.parent.exists()
    theirs = zipped(uploads) if name.endswith(".zip") else roster.encode()
    done = workspace.write({f"reports/{name}": theirs}).judge("run", "--format", format)
    assert done.returncode == 2 and "the judge did not write this file" in done.stderr
    assert not (workspace.root / "reports/results.csv").exists()
    ReportFolder(workspace.root / "reports").clear()
    assert path.read_bytes() == theirs


def canvas_rows(workspace):
    return list(csv.reader(io.StringIO((workspace.root / "reports/canvas/hw1.csv").read_text())))


def test_canvas_gets_no_row_that_would_erase_a_grade(workspace):
    imported(workspace, CANVAS_UPLOADS, GRADEBOOK)
    done = judge.run(workspace.root, format="canvas", exit_zero=True)
    assert canvas_rows(workspace) == [
        ["Student", "ID", "Section", "Digit Sum (5)"],
        ["Points Possible", "", "batch-judge", "5.00"],
        ["Quill, Ada", "71", "", "5.00"],
        ["Marsh, Bob", "72", "", "2.00"],
        ["Thorn, Dee", "74", "", "0.00"],
    ]
    warnings = "".join(done.warnings)
    assert "Canvas gets no grade for cy_novak in hw1" in warnings
    assert "no grade for eli_weir in hw1" in warnings and "as excused" in warnings


def test_canvas_keeps_the_grade_of_a_student_who_is_not_in_the_download(workspace):
    warnings = run(imported(workspace, {"quillada_71_900_hw1.py": RIGHT}, GRADEBOOK), "canvas")
    assert [row[1::2] for row in canvas_rows(workspace)[2:]] == [["71", "5.00"], ["74", "0.00"]]
    assert "no grade for bob_marsh, cy_novak in hw1\n  nothing of theirs was imported" in warnings


def worksheet_of(tmp_path, text, title="Digit sum"):
    (path := tmp_path / "export.csv").write_text(text)
    return read_worksheet(path, "hw1", title, merged_roster(tmp_path, path))


@pytest.mark.parametrize(
    "text",
    [
        "Student,ID,Section,Digit Sum (5)\nPoints Possible,,,5\nAda,71.0,A,\nBo,710.0,A,",
        "Section;Digit Sum (5);ID;Student\n;5,00;;Points Possible\nA;;71;Ada\nA;;710;Bo",
    ],
)
def test_a_gradebook_that_a_spreadsheet_saved_is_read(tmp_path, text):
    worksheet = worksheet_of(tmp_path, text)
    assert [(row.solution, row.id) for row in worksheet.rows] == [("ada", "71"), ("bo", "710")]
    assert worksheet.max_grade == 5


@pytest.mark.parametrize(
    ("title", "heading"),
    [("lab11", "Lab 11 (4)"), ("Lab 1.1", "Lab 1.1"), ("Lab 2-1", "Lab 2.1 (5)")],
)
def test_a_title_finds_only_the_assignment_with_its_numbers(tmp_path, title, heading):
    text = "Student,ID,Section,Lab 11 (4),Lab 2.1 (5)\nAda,71,A,,"
    assert worksheet_of(tmp_path, text, title).grade_heading == heading


def test_canvas_gets_a_groups_grade_for_each_member_as_a_percentage(workspace):
    groups = """name,canvas_user_id,user_id,login_id,sections,group_name
Ada Quill,71,901,ada,A,Red
Bob Marsh,72,902,bob,A,Red
"""
    warnings = run(imported(workspace, {"red_72_900_hw1.py": HALF}, groups), "canvas")
    assert canvas_rows(workspace) == [
        ["Student", "ID", "Section", "Digit sum"],
        ["Points Possible", "", "batch-judge", "20.00"],
        ["Ada Quill", "71", "", "40.00%"],
        ["Bob Marsh", "72", "", "40.00%"],
    ]
    assert "let it make one worth 20" in warnings


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *[("100", 100), ("7,50", 7.5), ("1,000.00", 1000), ("1.000,25", 1000.25)],
        *[("", None), ("0.00", None), ("(read only)", None), ("inf", None)],
    ],
)
def test_a_maximum_is_read_in_any_locale(text, number):
    assert Worksheet("p", "canvas", (), "", text, ()).max_grade == number
