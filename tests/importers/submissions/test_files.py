"""Which of one student's files are judged, and in what form."""

import zipfile

import pytest

from judge.importers import archive
from judge.importers.submissions import notebooks
from judge.importers.submissions.choosing import choose
from judge.importers.submissions.uploads import FileGatherer, Upload, plain_name
from judge.model.diagnostic import InputError, Location
from judge.workspace.discovery.layout import Layout
from judge.workspace.load import load_spec
from tests.importers.submissions.made_up import COURSE, HALF, RIGHT, notebook, zipped


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("hw1 (2).py.txt", ("hw1.py", 2)),
        ("hw1.py (3)", ("hw1.py", 3)),
        ("hw1.py(1).txt", ("hw1.py", 1)),
        ("hw1 - Copy (4).py", ("hw1.py", 4)),
        ("hw1 copy 2.PY", ("hw1.py", 2)),
        ("hw1.py.py", ("hw1.py", 0)),
        ("hw1.ipynb.json", ("hw1.ipynb", 0)),
        ("deepcopy.py", ("deepcopy.py", 0)),
        ("(1).py", ("(1).py", 0)),
        ("words.txt", ("words.txt", 0)),
    ],
)
def test_the_name_that_a_file_was_meant_to_have(given, meant):
    assert plain_name(given) == meant


def chosen(workspace, files, spec=COURSE["problems/hw1.yaml"]):
    workspace.write({"problems/hw1.yaml": spec, "own.zip": zipped(files)})
    layout = Layout(workspace.root)
    gatherer = FileGatherer(layout.catalogue, workspace.root, archive.Room(10**6))
    gatherer.add(Upload(workspace.root / "own.zip", "own.zip"))
    return choose(gatherer.finish(()), load_spec(layout, "hw1"), layout.catalogue)


CPP = "int digit_sum(int n) { return 0; }"
SELF_TEST = "class Board { public static void main(String[] a) {} }"
MAIN = "class Game { public static void main(String[] a) { Board.draw(); } }"


@pytest.mark.parametrize(
    ("files", "is_called", "kept"),
    [
        (
            {"a.cpp": CPP, "a_old.cpp": CPP, "io.h": "//", "a.o": "0"},
            True,
            ["a.cpp", "a_old.cpp", "io.h"],
        ),
        ({"test.py": RIGHT, "z.py": "print(1)"}, True, ["test.py", "z.py"]),
        ({"p/src/hw.py": RIGHT, "p/src/my  data.txt": "1"}, True, ["hw.py", "my data.txt"]),
        ({"a.py": RIGHT, "v/pyvenv.cfg": "", "v/b.py": RIGHT, ".git/x": ""}, True, ["a.py"]),
        ({"a.py": "def f(): return input()", "b.py": "import a\na.f()"}, False, ["b.py", "a.py"]),
        ({"Board.java": "class Board {}", "Game.java": MAIN}, False, ["Game.java", "Board.java"]),
        ({"Board.java": SELF_TEST, "Game.java": MAIN}, False, ["Game.java", "Board.java"]),
        ({"a.py": "open('t.html')", "t.html": "<b>", "u.html": "<i>"}, False, ["a.py", "t.html"]),
        (
            {"a.py": "open('m (2).txt')", "m (2).txt": "", "m.txt": ""},
            False,
            ["a.py", "m (2).txt", "m.txt"],
        ),
        ({"w/p/a.py": "from p import b", "w/p/b.py": "x = 1"}, False, ["p/a.py", "p/b.py"]),
    ],
)
def test_the_main_file_comes_first(workspace, files, is_called, kept):
    choice = chosen(workspace, files, *[] if is_called else ["title: A program"])
    assert [it.name for it in choice.files] == kept


@pytest.mark.parametrize(
    ("name", "first_lines", "encoding"),
    [
        ("a.py", "# coding: cp1252", "utf-16"),
        ("a.py", "# coding: cp1252", "utf-8-sig"),
        ("a.py", "# coding: gbk\n%pip list", "gbk"),
        ("a.py", "options = dict(encoding=None)", "cp1252"),
        ("a.txt", "# coding: cp850", "cp850"),
        ("a.ipynb", "%%writefile a.py\n# coding: latin-1", ""),
    ],
)
def test_python_reads_a_converted_file_as_it_was_written(workspace, name, first_lines, encoding):
    text = f"{first_lines}\n{RIGHT}word = 'été'\n"
    choice = chosen(workspace, {name: text.encode(encoding) if encoding else notebook(text)})
    scope = {}
    exec(choice.files[0].data, scope)
    assert scope["word"] == "été"


def test_a_doubtful_choice_is_noted(workspace):
    choice = chosen(workspace, {"a.py": RIGHT, "b.py": HALF, "a (1).py": "print(1)"})
    assert (*choice.doubts, choice.guess) == (
        "own.zip/a.py was judged, as the later own.zip/a (1).py lacks what is asked for",
        "own.zip/a.py was judged, and own.zip/b.py could have been",
    )


def test_the_time_of_saving_tells_the_later_of_two_names(workspace):
    dated = {"final.py": (2025, 3, 2, 0, 0, 0), "draft.py": (2025, 3, 1, 0, 0, 0)}
    files = {zipfile.ZipInfo(name, saved): RIGHT for name, saved in dated.items()}
    assert [it.name for it in chosen(workspace, files).files] == ["final.py", "draft.py"]


def test_zips_share_their_room(workspace):
    workspace.write({"a.zip": zipped({"a": "x" * 600})})
    room = archive.Room(1000)
    archive.unpack(workspace.root / "a.zip", workspace.root, Location("a"), room)
    with pytest.raises(InputError, match="would unpack to"):
        archive.unpack(workspace.root / "a.zip", workspace.root, Location("a"), room)


def test_a_name_in_utf8_that_the_zip_does_not_flag(workspace):
    workspace.write({"a.zip": zipped({"Zo__.py": ""}).replace(b"Zo__", "Zoë".encode())})
    archive.unpack(workspace.root / "a.zip", workspace.root, Location("a"))
    assert (workspace.root / "Zoë.py").exists()


@pytest.mark.parametrize(
    ("cell", "lines"),
    [
        ("x = (7\n% 2)", ["x = (7", "% 2)"]),
        ('s = """\n!hi"""', ['s = """', '!hi"""']),
        ("if x:\n    !ls\nlen?", ["if x:", "    pass  # !ls", "pass  # len?"]),
        ("a = !ls\n%time b = 1", ["pass  # a = !ls", "b = 1"]),
        ("pip install x", ["pass  # pip install x"]),
        ("%%writefile a.py\nb = 1", ["# %%writefile a.py"]),
        ("%%html\n<b>", ["# %%html", "# <b>"]),
        ("  a = 1\n  b = 2", ["a = 1", "b = 2"]),
        ("return 1", ["# return 1"]),
    ],
)
def test_a_cell_keeps_its_lines(workspace, cell, lines):
    workspace.write({"a.ipynb": notebook(cell)})
    program, _ = notebooks.program_of(notebooks.read(workspace.root / "a.ipynb"))
    assert program.splitlines()[2:] == ["# %% cell 2", *lines]


@pytest.mark.parametrize("text", ["<html>", "[]", '{"cells": [{"cell_type": "code"}]}'])
def test_a_damaged_notebook_is_refused(workspace, text):
    with pytest.raises(InputError, match="not a sound Jupyter notebook"):
        notebooks.read(workspace.write({"a.ipynb": text}).root / "a.ipynb")


def test_a_notebook_writes_files_only_within_its_own_folder():
    magics = ("a.py", "-a a.py", "/content/b/c.txt", "../d.py", "/tmp/e.py", "~/f.py")
    cells = [(number, f"%%writefile {magic}\n{number}") for number, magic in enumerate(magics)]
    assert notebooks.written_files(cells) == {"a.py": "0\n1\n", "b/c.txt": "2\n"}
