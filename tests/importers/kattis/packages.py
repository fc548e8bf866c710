"""Small packages for tests."""

from judge.importers.bundle import ImportRequest
from judge.importers.installing import install_all
from judge.importers.kattis.importer import read
from judge.workspace.load import load
from tests.workspaces import Workspace

CURRENT = "problem_format_version: 2025-09\n"
DOUBLER = "print(2 * int(input()))\n"
# It has a time limit and nothing that should crash, so its import runs nothing.
BASE = {
    "problem.yaml": "name: Twice\n",
    ".timelimit": "1.5\n",
    "data/sample/1.in": "1\n",
    "data/sample/1.ans": "2\n",
    "data/secret/big.in": "21\n",
    "data/secret/big.ans": "42\n",
    "submissions/accepted/good.py": DOUBLER,
}


def write_package(folder, changes=()):
    """Write the base package with some files changed. None removes one."""
    files = BASE | dict(changes)
    Workspace(folder).write({name: text for name, text in files.items() if text is not None})
    return folder


def pairs(*names):
    return {f"data/{name}{suffix}": "0\n" for name in names for suffix in (".in", ".ans")}


def import_paths(root, *paths):
    return list(install_all(root, read(ImportRequest(paths, root=root)), force=False))


def import_package(tmp_path, changes=()):
    """Import a package, and return its suite as the judge loads it, and the import's notes."""
    (installed,) = import_paths(tmp_path / "into", write_package(tmp_path / "twice", changes))
    assert hasattr(installed, "notes"), installed
    loaded = load(tmp_path / "into")
    assert loaded.diagnostics == ()
    return loaded.suites[0], [relative(note, tmp_path) for note in installed.notes]


def refusal(tmp_path, path):
    """Return why a path is not imported, having checked that nothing was written."""
    (diagnostic,) = import_paths(tmp_path / "into", path)
    assert not (tmp_path / "into").exists()
    return relative(diagnostic, tmp_path)


def relative(diagnostic, folder):
    return f"{diagnostic.location}: {diagnostic.message}".removeprefix(f"{folder}/")
