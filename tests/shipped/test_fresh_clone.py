"""What works in a clone that has only the packages that `make judge` installs."""

import subprocess
import sys
import tomllib
from importlib.metadata import distribution

from packaging.requirements import Requirement

from tests.workspaces import REPOSITORY, environment

PROJECT = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]


def needed(requirements):
    """Yield the installed distributions that `requirements` bring in, with no extras."""
    for requirement in map(Requirement, requirements):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            yield (found := distribution(requirement.name))
            yield from needed(found.requires or ())


def test_pytest_judges_the_shipped_solutions_without_the_dev_extra(tmp_path):
    entries = {
        name: installed.locate_file(name)
        for installed in (distribution(PROJECT["name"]), *needed(PROJECT["dependencies"]))
        for name in {file.parts[0] for file in installed.files} - {".."}
    }
    assert "hypothesis" not in entries and "xdist" not in entries
    for name, path in entries.items():
        (tmp_path / name).symlink_to(path)
    # `-S` leaves out this environment's own packages.
    command = [sys.executable, "-S", "-m", "pytest", "-p", "no:cacheprovider", "--judge", "-v"]
    done = subprocess.run(
        [*command, "-k", "best_streak"],
        cwd=REPOSITORY,
        env=environment(PYTHONPATH=str(tmp_path)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "allows_empty_streak.py::expects_WA PASSED" in done.stdout
    assert "tests/shipped" not in done.stdout
