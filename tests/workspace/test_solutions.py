"""Which files are solutions, which is the reference, and what each may import."""

import os

import pytest

from judge.files.reading import MAX_SOURCE_BYTES
from judge.workspace.load import load
from tests.workspace.reading import texts
from tests.workspaces import DOUBLE

SPEC = "function: {name: twice, params: {n: int}, returns: int}\n"


def with_solutions(workspace, names, spec=""):
    workspace.write(DOUBLE | {"problems/double.yaml": SPEC + spec})
    workspace.write({f"solutions/double/{name}": f"# {name}" for name in names})
    return workspace.root / "solutions/double"


@pytest.mark.parametrize(
    ("names", "spec", "reference"),
    [
        (["a.py", "reference.py"], "", "reference.py"),
        (["reference.py", "x/best.py"], "reference: x/best.py", "x/best.py"),
        (["x/reference.py", "reference.old.py", "reference.txt"], "", None),
    ],
)
def test_the_reference(workspace, names, spec, reference):
    with_solutions(workspace, names, spec)
    (suite,) = load(workspace.root).suites
    assert (suite.reference and suite.reference.name) == reference


def test_a_missing_reference_is_an_error(workspace):
    with_solutions(workspace, ["best.py"], "reference: bset.py")
    assert texts(load(workspace.root).errors) == (
        "problems/double.yaml:2: the reference 'bset.py' is not in solutions/double/\n"
        "  did you mean 'best.py'?"
    )


def test_libraries_go_only_to_the_solutions_that_they_are_granted_to(workspace):
    spec = "libraries: {reference.py: [grids, paths], 'team/*': grids, gone.py: [grids]}"
    with_solutions(workspace, ["reference.py", "student.py", "team/a.py"], spec)
    workspace.write({f"solutions/_lib/{name}.py": name for name in ("grids", "paths", "other")})
    loaded = load(workspace.root)
    granted = {it.name: it.source.companions for it in loaded.suites[0].solutions}
    assert {name: [file.name for file in files] for name, files in granted.items()} == {
        "reference.py": ["grids.py", "paths.py"],
        "student.py": [],
        "team/a.py": ["grids.py"],
    }
    assert granted["team/a.py"][0].data == b"grids"
    assert "'gone.py' under libraries matches no solution" in texts(loaded.warnings)
    with_solutions(workspace, [], "libraries: {reference.py: [grid]}")
    assert "did you mean 'grids'?" in texts(load(workspace.root).errors)


def test_a_language_that_does_not_suit_the_problem_is_a_warning(workspace):
    with_solutions(workspace, ["a.c", "a.cpp", "a.py"])
    assert "solutions/double/a.c: not judged" in texts(load(workspace.root).warnings)
    workspace.write({"problems/double.yaml": SPEC.replace("returns: int", "returns: any")})
    loaded = load(workspace.root)
    assert [it.name for it in loaded.suites[0].solutions] == ["a.py"]
    assert len(loaded.warnings) == 2


def test_an_odd_file_costs_a_warning_and_never_the_other_solutions(workspace, tmp_path):
    folder = with_solutions(workspace, ["good.py", "huge.py", "reference.py"])
    workspace.write(
        {
            "testcases/double/.answers.py": "",
            "solutions/_lib/solver.py": "",
            "solutions/double/half.py": b"\xff\xfea\x00b",
            "../private/key": "",
        }
    )
    os.truncate(folder / "huge.py", MAX_SOURCE_BYTES + 1)
    os.mkfifo(folder / "pipe.py")
    links = {
        "answers.py": ("../../testcases/double/.answers.py", "leads into testcases/"),
        "cases": ("../../testcases", "leads into testcases/"),
        "copy.py": ("reference.py", "leads into solutions/"),
        "dangling.py": ("nowhere.py", "leads to nothing"),
        "key.py": (tmp_path / "private/key", "another kind"),
        "library.py": ("../_lib/solver.py", "leads into solutions/"),
        "loop.py": ("loop.py", "leads to nothing"),
        "runtime.py": (os.__file__, "the system's own files"),
        "to_pipe.py": ("pipe.py", "no regular file"),
        "up": (tmp_path, "a folder that holds it"),
    }
    for name, (target, _) in links.items():
        (folder / name).symlink_to(target)
    loaded = load(workspace.root)
    assert [it.name for it in loaded.suites[0].solutions] == ["good.py", "reference.py"]
    causes = {name: cause for name, (_, cause) in links.items()}
    causes |= {"huge.py": "limit of 4MB", "pipe.py": "not a regular file", "half.py": "UTF-16"}
    warned = {it.location.path.rpartition("/")[2]: it.message for it in loaded.warnings}
    assert warned.keys() == causes.keys()
    for name, cause in causes.items():
        assert cause in warned[name]
    assert loaded.linked_folders == ()


def test_a_name_that_is_not_utf8_is_shown_escaped(workspace):
    folder = with_solutions(workspace, ["good.py"])
    try:
        (folder / os.fsdecode(b"caf\xe9.py")).touch()
    except OSError:
        pytest.skip("this file system allows only UTF-8 names")
    loaded = load(workspace.root)
    assert [it.name for it in loaded.suites[0].solutions] == ["good.py"]
    assert "its name is not UTF-8" in texts(loaded.warnings).encode().decode()


def test_links_out_of_the_workspace_are_followed_and_their_folders_are_secrets(workspace, tmp_path):
    folder = with_solutions(workspace, ["a.py"])
    workspace.write({"../class/ann.py": "# Ann", "../staff/best.py": "", "../staff/x.py": ""})
    (workspace.root / "testcases").rename(tmp_path / "cases")
    (workspace.root / "testcases").symlink_to(tmp_path / "cases")
    (folder / "class").symlink_to(tmp_path / "class")
    (folder / "reference.py").symlink_to(tmp_path / "staff/best.py")
    (folder / "cheat.py").symlink_to("reference.py")
    loaded = load(workspace.root)
    (suite,) = loaded.suites
    assert [it.name for it in suite.solutions] == ["a.py", "class/ann.py", "reference.py"]
    assert len(suite.cases) == 3
    assert "cheat.py: not judged: a link makes it the same file as" in texts(loaded.warnings)
    assert [path.name for path in loaded.linked_folders] == ["cases", "class", "staff"]
