"""Rosters, as spreadsheets and course systems save them."""

import pytest

from judge.workspace.load import load
from tests.importers.submissions.made_up import zipped
from tests.workspaces import DOUBLE


def workbook(*rows):
    """The least that makes an OpenDocument spreadsheet."""

    def cell(value):
        if isinstance(value, int):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        text = f"<text:p>{value}</text:p>"
        return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'

    body = "".join(f"<table:table-row>{''.join(map(cell, it))}</table:table-row>" for it in rows)
    table = f'<table:table table:name="Class">{body}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
            "content.xml": f"<office:spreadsheet>{table}</office:spreadsheet>",
        }
    )


@pytest.mark.parametrize(
    "saved",
    [
        "name,id\nZoë Quill,7\nTotal,7\n",
        "sep=;\r\nClass 1b\r\n\r\nID;Name;;\r\n7.0;Zoë  Quill;;\r\n;;;\r\n".encode("cp1252"),
        "Student ID\tSurname\tFirst name\n7\tQuill\tZoë\n7\tQuill\tZoë\n".encode("utf-16"),
        'Name,Vorname,Matrikelnummer\nQuill,Zoë,="7"\n',
        'Student,ID,SIS Login ID\n   Points Possible,,\n"Quill, Zoë",7,zq\n"Student, Test",9,f\n',
        "Identifier,Full name,ID number,Grade\nParticipant 31,Zoë Quill,7,\n",
        "identifier,github_username,github_id,name\n7,zq,55,Zoë Quill\n",
        workbook(("First name", "Last name", "ID number"), ("Zoë", "Quill", 7)),
    ],
)
def test_each_form_gives_the_student(workspace, saved):
    loaded = load(workspace.write(DOUBLE | {"roster.csv": saved}).root)
    assert ([(it.solution, it.id) for it in loaded.roster], loaded.errors) == (
        [("zoe_quill", "7")],
        (),
    )


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("Ada,7\nBram,8\n", "roster.csv: no row has a heading for the students' names or ids"),
        ("name,id\n", "roster.csv:1: the roster has headings and no students"),
        ("name,id\nAda,7\nBram,7\n", "roster.csv:3: line 2 has the id '7' too"),
        ("name\nAda\nAda\n", "roster.csv:3: line 2 has the name 'Ada' too"),
        ("name,id\nQuill, Ada,7\n", "roster.csv:2: the row has more cells than there are headings"),
        ("name,id\nAda,2.02E+11\n", "roster.csv:2: a spreadsheet has rounded the id '2.02E+11'"),
        ("name,solution\nAda,../a\n", "roster.csv:2: '../a', under solution, cannot name a"),
        ("name,solution\nAda,reference\n", "roster.csv:2: 'reference', under solution, cannot"),
        (b"PK\3\4 cut short", "roster.csv: the workbook cannot be read"),
    ],
)
def test_a_doubtful_roster_is_an_error(workspace, saved, message):
    (error,) = load(workspace.write(DOUBLE | {"roster.csv": saved}).root).errors
    assert str(error).startswith(message)
