import subprocess

import yaml

from judge.workspace.scaffold.files import create_workspace
from judge.workspace.scaffold.install_source import install_source
from tests.workspaces import DOUBLE, Workspace

WORKFLOW = ".github/workflows/judge.yml"


def make(root):
    """Return what `make judge` would do."""
    return subprocess.run(["make", "-n", "judge"], cwd=root, capture_output=True, text=True)


def test_a_new_workspace_passes_its_own_run(workspace):
    done = workspace.judge("init", "my demo")
    assert done.returncode == 0
    assert "Next: cd 'my demo' && judge run" in done.stdout
    assert "pytest --judge" in done.stdout
    assert install_source().caveat in done.stderr
    demo = Workspace(workspace.root / "my demo")
    assert demo.judge("run", "--strict").returncode == 0
    verdicts = demo.verdicts()
    assert verdicts["reference.py"] == ["AC"] * 4
    assert "WA" in verdicts["wrong_answer/pairs_with_itself.py"]
    assert "/reports/" in (demo.root / ".gitignore").read_text()


def test_the_makefile_and_the_workflow_install_from_the_given_source(workspace):
    source = "git+https://example.com/a%20b@abc#subdirectory=x"
    assert all(is_new for _, is_new in create_workspace(workspace.root, source))
    assert f"'{source}'" in make(workspace.root).stdout
    workflow = yaml.safe_load((workspace.root / WORKFLOW).read_text())
    assert workflow["env"]["JUDGE_SOURCE"] == source
    commands = [step.get("run", "") for step in workflow["jobs"]["judge"]["steps"]]
    assert "judge run --format all --strict --sandbox require" in commands


def test_with_no_known_source_make_says_what_to_set(workspace):
    list(create_workspace(workspace.root, ""))
    done = make(workspace.root)
    assert done.returncode != 0
    assert "Set JUDGE_SOURCE" in done.stderr


def test_nothing_is_overwritten_and_no_starter_joins_real_problems(workspace):
    workspace.write(DOUBLE | {"Makefile": "mine"})
    (workspace.root / ".gitignore").symlink_to("elsewhere")
    done = workspace.judge("init")
    assert done.returncode == 0
    assert "kept    Makefile" in done.stdout
    assert (workspace.root / "Makefile").read_text() == "mine"
    assert not (workspace.root / "elsewhere").exists()
    assert (workspace.root / WORKFLOW).exists()
    assert [path.name for path in (workspace.root / "problems").iterdir()] == ["double.yaml"]


def test_a_file_in_the_way_is_a_clear_error(workspace):
    done = workspace.write({"problems": "a file"}).judge("init")
    assert done.returncode == 2
    assert "cannot create problems: a file is in the way" in done.stderr
