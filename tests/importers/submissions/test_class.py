"""From a class's download to marks and feedback, in two commands."""

import html

import pytest

from tests.importers.submissions import made_up
from tests.importers.submissions.made_up import (
    CLASS,
    COURSE,
    HALF,
    RIGHT,
    WRONG,
    notebook,
    student_id,
)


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


EXPORTED = """#!/usr/bin/env python
# In[1]:
get_ipython().system('pip install numpy')
get_ipython().run_cell_magic('time', '', 'BASE = 10\\n')
def digit_sum(n):
    display(n)
    return sum(int(digit, BASE) for digit in str(abs(n)))
"""
AWAITS = """import asyncio
async def base():
    await asyncio.sleep(0)
    return 10
BASE = (
    await base())
def digit_sum(n): return sum(int(digit, BASE) for digit in str(abs(n)))
"""


def test_notebooks_run_as_in_jupyter_and_doubtful_marks_have_notes(workspace):
    writes = "%%writefile parts.py\n" + made_up.HELPER.replace("digits", "parts")
    spec = """
        function: {name: digit_sum, params: {n: int}, returns: int}
        groups: {examples: {points: 8}}
        """
    uploads = {
        "awaits/a.ipynb": notebook(AWAITS),
        "displays/a.ipynb": notebook(RIGHT, "display(digit_sum(1), raw=True)"),
        "exported/a.py": EXPORTED,
        "writes/a.ipynb": notebook(writes, made_up.USES_HELPER.replace("digits", "parts")),
        "half/a.py": HALF,
        "torn/a.py": WRONG,
        "torn/b.py": WRONG + "# second try",
    }
    workspace.write(COURSE | {"problems/hw1.yaml": spec, "in.zip": made_up.zipped(uploads)})
    workspace.judge("import", "submissions", "in.zip", "--problem", "hw1")
    workspace.judge("run")
    book = {row["solution"]: (row["hw1"], row["note"]) for row in workspace.rows("gradebook.csv")}
    mark, note = book.pop("torn")
    assert mark == "" and note.startswith("a.py was judged, and b.py could have been")
    assert book.pop("half") == ("100.0", "full marks, but 1 case failed without costing points")
    assert book == dict.fromkeys(("awaits", "displays", "exported", "writes"), ("100.0", ""))
