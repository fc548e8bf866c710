"""From a class's download to marks and feedback, in two commands."""

import html

import pytest

from tests.importers.submissions import made_up
from tests.importers.submissions.made_up import CLASS, COURSE, student_id


@pytest.mark.parametrize("layout", [made_up.moodle, made_up.canvas, made_up.folders])
def test_a_class_of_40_gets_its_marks_and_feedback(workspace, layout):
    workspace.write(COURSE | layout())
    download = next(workspace.root.glob("download*")).name
    imported = workspace.judge(
        "import", "submissions", download, "--problem", "hw1", "--roster", "class.csv"
    )
    judged = workspace.judge("run", "--format", "feedback", "--exit-zero", "--strict")
    assert (imported.returncode, judged.returncode) == (0, 0), imported.output + judged.output
    assert imported.stdout.endswith("36 solutions imported, 3 with nothing to judge\n")
    assert "not used: report.docx: it is a document" in imported.stdout

    rows = {row["id"]: row for row in workspace.rows("gradebook.csv")}
    pages = {it.stem: it.read_text() for it in (workspace.root / "reports/feedback").iterdir()}
    assert len(CLASS) == len(rows) == len(pages) == 40
    for number, pupil in enumerate(CLASS):
        row = rows[student_id(number)]
        note = row["note"][: len(pupil.note) or None]
        assert (row["hw1"], row["total"], note) == (pupil.mark, pupil.mark, pupil.note), pupil
        page = html.unescape(pages[row["solution"]])
        score = f"{float(pupil.mark) / 5:g} of 20 points" if pupil.mark else "not marked yet"
        assert f">{score}<" in page and row["name"] in page
        others = (it for it in rows.values() if it is not row)
        names = {it[key] for it in others for key in ("solution", "name", "id")} - {row["name"]}
        assert [it for it in (*names, "905317", "below_zero") if it in page] == []
    # These are the same in every layout, and so for every assignment.
    names = {"jose_nunez", "wen_zhao", "王小明", "cian_odwyer", "anne_lise_de_wit", "zoe_lokke"}
    assert names | {"sam_yardley_7035", "sam_yardley_7036"} <= set(pages)
