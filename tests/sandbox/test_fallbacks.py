"""Kernels that lack a feature, made by running the judge under a filter that refuses it."""

import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from judge.sandbox.launcher.files import file_opener
from judge.sandbox.launcher.kernel import descriptor_call
from tests.processes import eventually, is_alive
from tests.sandbox.test_confinement import ATTEMPTS, attempts_made, pytestmark  # noqa: F401
from tests.workspaces import COMMAND, DOUBLE, environment


def without(features):
    return [sys.executable, str(Path(__file__).with_name("without.py")), features]


def judge_without(features, workspace, *arguments, **variables):
    return subprocess.run(
        [*without(features), *COMMAND, *arguments],
        cwd=workspace.root,
        env=environment(**variables),
        capture_output=True,
        text=True,
    )


def allowed_without(feature, tmp_path):
    command = [*without(feature), sys.executable]
    made = attempts_made(tmp_path / "root", tmp_path / "home", ATTEMPTS, command=command)
    return {name for name, outcome in made.items() if outcome != "refused"}


def test_without_landlock_only_reading_is_possible(tmp_path):
    allowed = allowed_without("landlock", tmp_path)
    assert "read the testcases" in allowed
    assert all(name.startswith(("read", "list")) for name in allowed), allowed


def test_without_seccomp_files_can_still_be_neither_read_nor_written(tmp_path):
    allowed = allowed_without("seccomp", tmp_path)
    assert {"fork", "chmod a file"} <= allowed
    guarded = ("read", "list", "create a folder", "create a link", "change", "rename", "delete")
    assert not [name for name in allowed if name.startswith(guarded)]


def test_with_nothing_the_limits_hold_and_the_warning_comes_once(workspace):
    forks = """
        import os, time
        def twice(n):
            if child := os.fork():
                return child
            time.sleep(30)
            os._exit(0)
        """
    workspace.write(
        DOUBLE
        | {
            "problems/double.yaml": DOUBLE["problems/double.yaml"] + "limits: {memory: 28MB}",
            "solutions/double/right.py": "def twice(n): print(n); return 2 * n",
            "solutions/double/hog.py": "def twice(n): return len(b'x' * (n << 24)) >> 23",
            "solutions/double/time_limit_exceeded/slow.py": "sum(range(3 * 10**9))",
            "solutions/double/forks.py": forks,
        }
    )
    missing = "landlock,seccomp,pidfd,memfd,sendfile"
    done = judge_without(missing, workspace, "run", "--time-scale", "0.5")
    assert done.stderr.count("has no landlock and no seccomp") == 1
    verdicts = workspace.verdicts()
    assert verdicts["right.py"] == ["AC"] * 3
    assert verdicts["hog.py"] == ["AC", "MLE", "MLE"]
    assert verdicts["time_limit_exceeded/slow.py"] == ["TLE", "SKIP", "SKIP"]
    orphans = [int(row["actual"]) for row in workspace.rows() if row["solution"] == "forks.py"]
    eventually(
        lambda: not any(psutil.pid_exists(p) and is_alive(psutil.Process(p)) for p in orphans), 10
    )


@pytest.mark.parametrize("layer", ["landlock", "seccomp"])
def test_require_refuses(workspace, layer):
    workspace.write(DOUBLE | {"solutions/double/a.py": "twice = lambda n: 2 * n"})
    done = judge_without(layer, workspace, "run", "--sandbox", "require")
    assert done.returncode == 2
    assert f"has no {layer}," in done.stderr
    assert not (workspace.root / "reports").exists()


def test_doctor_reports_what_it_finds_by_trying(workspace):
    # With no toolchain on the path, only Python is tried.
    done = judge_without("landlock", workspace, "doctor", PATH=str(workspace.root), JAVA_HOME="")
    lines = {" ".join(line.split()) for line in done.stdout.splitlines()}
    assert done.returncode == 0
    assert "missing landlock a solution can read a file" in lines
    assert "ok seccomp a solution cannot open a socket" in lines
    assert "ok limits a solution cannot loop for ever" in lines
    assert any(line.startswith("ok python CPython") for line in lines)
    assert any(line.startswith("missing cpp") and "install" in line for line in lines)


def test_a_python_without_the_wrappers_calls_the_kernel_itself(monkeypatch):
    monkeypatch.delattr(os, "memfd_create", raising=False)
    monkeypatch.delattr(os, "pidfd_open", raising=False)
    opened = [file_opener()(), descriptor_call("pidfd_open", os.getpid(), 0)(os.getpid(), 0)]
    kinds = [os.readlink(f"/proc/self/fd/{descriptor}") for descriptor in opened]
    for descriptor in opened:
        os.close(descriptor)
    assert "memfd:judge" in kinds[0] and "pidfd" in kinds[1]
