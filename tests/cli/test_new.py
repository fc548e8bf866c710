import pytest

from judge.model.diagnostic import InputError
from judge.workspace.scaffold.files import create_solution
from tests.workspaces import DOUBLE


def test_a_stub_is_written_once(workspace):
    done = workspace.write(DOUBLE).judge("new", "double", "mine.py")
    assert done.returncode == 0
    assert "judge run solutions/double/mine.py" in done.stdout
    path = workspace.root / "solutions/double/mine.py"
    assert "def twice(" in path.read_text()
    path.write_text("my work")
    done = workspace.judge("new", "double", "mine.py")
    assert (done.returncode, path.read_text()) == (2, "my work")
    assert "solutions/double/mine.py: the file exists already" in done.stderr


@pytest.mark.parametrize(
    ("folder", "file", "name"),
    [
        (".", "wrong_answer/a.py", "wrong_answer/a.py"),
        (".", "solutions/double/a.py", "a.py"),
        ("testcases", "solutions/double/a.py", "a.py"),
        ("solutions", "double/a.py", "a.py"),
        ("solutions/double/team", "a.py", "team/a.py"),
    ],
)
def test_the_file_is_a_name_or_a_path(workspace, monkeypatch, folder, file, name):
    workspace.write(DOUBLE | {"solutions/double/team/b.py": "", "testcases/double/bad.yaml": "["})
    monkeypatch.chdir(workspace.root / folder)
    path = create_solution(workspace.root, "double", file)
    assert path == workspace.root / "solutions/double" / name
    assert path.is_file()


@pytest.mark.parametrize(
    ("problem", "file", "cause"),
    [
        ("doubel", "a.py", "did you mean 'double'?"),
        ("double", "a.rb", "solutions end in .py"),
        ("double", "../a.py", "outside solutions/double/"),
        ("double", "solutions/other/a.py", "outside solutions/double/"),
        ("double", ".a.py", "would be ignored"),
    ],
)
def test_a_file_that_would_not_be_judged_is_refused(workspace, problem, file, cause):
    workspace.write(DOUBLE)
    with pytest.raises(InputError) as raised:
        create_solution(workspace.root, problem, file)
    assert cause in str(raised.value)
    assert not (workspace.root / "solutions").exists()
