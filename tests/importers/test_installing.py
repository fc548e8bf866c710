"""Bundles reach a workspace whole or not at all, and the summary of many stays short."""

import os
import signal
import subprocess
import sys
import tempfile

import pytest

from judge.importers import summary
from judge.importers.bundle import Bundle, Omission
from judge.importers.installing import Effect, install, install_all
from judge.model.diagnostic import Diagnostic, InputError, Location
from judge.sandbox.folders.scratch import scratch_folder

SPEC, CASES = "problems/p.yaml", "testcases/p/examples.yaml"


def bundle(files, id="p", origin="p.txt", notes=()):
    return Bundle(id, Location(origin), files, notes)


def contents(folder):
    """Every file and folder below `folder`, hidden ones too."""
    return {
        str(path.relative_to(folder)): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }


@pytest.fixture
def root(tmp_path):
    (tmp_path / "root").mkdir()
    return tmp_path / "root"


def test_bytes_and_files_are_written(root, tmp_path):
    large = tmp_path / "large.in"
    large.write_bytes(os.urandom(3 * 2**20))
    files = {SPEC: b"spec", "testcases/p/secret/a.in": large}
    assert install(root, bundle(files), force=False) is Effect.ADDED
    assert contents(root) == {
        "problems": None,
        SPEC: b"spec",
        "testcases": None,
        "testcases/p": None,
        "testcases/p/secret": None,
        "testcases/p/secret/a.in": large.read_bytes(),
    }
    assert install(root, bundle(files), force=False) is Effect.NONE


@pytest.mark.parametrize("edited", [b"other", b"spe", b"spec and more", b""])
def test_one_conflict_stops_the_whole_bundle(root, edited):
    install(root, bundle({SPEC: edited}), force=False)
    before = contents(root)
    with pytest.raises(InputError, match=r"p.txt: .* would overwrite problems/p.yaml\n.*--force"):
        install(root, bundle({CASES: b"cases", SPEC: b"spec"}), force=False)
    assert contents(root) == before


def test_force_replaces_only_the_files_of_the_bundle(root):
    install(root, bundle({SPEC: b"old", CASES: b"old", "testcases/p/mine.yaml": b"mine"}), False)
    before = contents(root)
    assert install(root, bundle({SPEC: b"new", CASES: b"new"}), force=True) is Effect.REPLACED
    assert contents(root) == before | {SPEC: b"new", CASES: b"new"}


def test_a_yml_file_is_the_yaml_file_of_the_same_name(root):
    install(root, bundle({"problems/p.yml": b"old"}), force=False)
    with pytest.raises(InputError, match=r"overwrite problems/p\.yml"):
        install(root, bundle({SPEC: b"new"}), force=False)
    install(root, bundle({SPEC: b"new"}), force=True)
    assert contents(root) == {"problems": None, "problems/p.yml": b"new"}


@pytest.mark.parametrize(
    "last",
    [
        {"solutions/p/gone.py": "missing"},  # Fails while files are being written.
        {"solutions/p/" + "x" * 300: b""},
        {"solutions/p": b"a file", "solutions/p/a.py": b""},  # Fails while they are being moved.
    ],
)
def test_a_failure_midway_leaves_no_trace(root, tmp_path, last):
    install(root, bundle({SPEC: b"old"}), force=False)
    before = contents(root)
    last = {name: tmp_path / data if data == "missing" else data for name, data in last.items()}
    with pytest.raises(InputError, match="not imported"):
        install(root, bundle({SPEC: b"new", CASES: b"new"} | last), force=True)
    assert contents(root) == before


@pytest.mark.parametrize(
    "name", ["../out", "problems/../../out", "problems//p", "problems", "Makefile", "problems/\0"]
)
def test_nothing_is_written_outside_the_three_folders(root, tmp_path, name):
    for path in (name, str(tmp_path / "absolute")):
        with pytest.raises(InputError, match="no path in a workspace"):
            install(root, bundle({SPEC: b"spec", path: b"data"}), force=True)
    assert contents(tmp_path) == {"root": None}


@pytest.mark.parametrize("link", ["testcases", "testcases/p", CASES])
@pytest.mark.parametrize("dangling", [False, True])
def test_nothing_is_written_through_a_link(root, tmp_path, link, dangling):
    outside = tmp_path / "outside"
    outside.mkdir()
    (root / link).parent.mkdir(parents=True, exist_ok=True)
    (root / link).symlink_to(outside / "nothing" if dangling else outside)
    with pytest.raises(InputError, match=f"{link} is a link"):
        install(root, bundle({SPEC: b"spec", CASES: b"cases"}), force=True)
    assert not contents(outside)
    assert not (root / "problems").exists()


# It is killed as it is about to move a file for the given time.
KILLED = """
import os, sys
from pathlib import Path
from judge.importers.bundle import Bundle
from judge.importers.installing import install
moves = iter(range(int(sys.argv[2]), -1, -1))
def watch(event, _):
    if event == "os.rename" and not next(moves):
        os.kill(os.getpid(), 9)
sys.addaudithook(watch)
names = "problems/p.yaml", "testcases/p/examples.yaml", "testcases/p/deep/er/1.in"
install(Path(sys.argv[1]), Bundle("p", None, dict.fromkeys(names, b"new")), force=True)
"""


@pytest.mark.parametrize("moves", range(4))
def test_the_next_import_clears_what_a_killed_one_left(root, moves):
    install(root, bundle({CASES: b"old"}), force=False)
    killed = subprocess.run([sys.executable, "-c", KILLED, root, str(moves)])
    assert killed.returncode == -signal.SIGKILL
    assert list(root.rglob(".*"))
    list(install_all(root, [], force=False))
    assert not list(root.rglob(".*"))
    assert (root / CASES).read_bytes() == (b"old" if moves < 2 else b"new")
    assert (root / "testcases/p/deep").exists() is (moves == 3)
    assert not (root / SPEC).exists()


def test_only_the_scratch_folders_of_ended_imports_are_removed(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    for name in ("judge-scratch-killed", "other"):
        (tmp_path / name / "data").mkdir(parents=True)
    with scratch_folder() as running:
        (running / "data").mkdir()
        with scratch_folder() as second:
            assert set(tmp_path.iterdir()) == {running, second, tmp_path / "other"}


def test_a_second_input_with_the_same_id_is_refused_even_with_force(root):
    found = [bundle({SPEC: b"first"}), Diagnostic("bad"), bundle({SPEC: b"second"}, origin="q.txt")]
    first, bad, second = install_all(root, found, force=True)
    assert (first.change, bad.message) == (Effect.ADDED, "bad")
    assert str(second).startswith("q.txt: not imported, because p.txt has already given")
    assert (root / SPEC).read_bytes() == b"first"


def test_a_thousand_problems_make_a_short_summary_that_hides_no_failure(root):
    def found():
        for number in range(1000):
            notes = [Diagnostic(f"lost {number}", help="add it")]
            notes += [Diagnostic("rare")] if number == 999 else []
            yield bundle({f"problems/p{number}.yaml": b""}, f"p{number}", notes=tuple(notes))
        yield from (Omission(f"skipped {number}") for number in range(150))
        yield Diagnostic("broken", Location("b.txt", 3))

    outcomes = list(install_all(root, found(), force=False))

    def lines(verbose):
        parts = (summary.problem_lines, summary.warning_lines, summary.refusal_lines)
        return [line for part in parts for line in part(outcomes, verbose)]

    assert len(lines(verbose=False)) < 130
    assert {
        "warning: p0: lost 0",
        "  and 980 more of this kind, which --verbose shows, in 980 problems",
        "warning: p999: rare",
        "left out: 50 more, which --verbose shows",
        "b.txt:3: broken",
    } <= set(lines(verbose=False))
    assert {"warning: p998: lost 998", "left out: skipped 149"} <= set(lines(verbose=True))
    assert summary.totals(outcomes) == "1,000 problems imported, 1 failed, 150 left out"
