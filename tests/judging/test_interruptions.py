"""Runs that are interrupted, killed or crowded."""

import json
import signal

import pytest

from judge.engine.host import available_cores
from tests.processes import NAMED, descendants, eventually, is_alive, named, started
from tests.workspaces import DOUBLE


def sleeper(process, other_than=None):
    return eventually(lambda: [p for p in named(process.pid, "sleeper") if p != other_than])[0]


def journalled(workspace):
    lines = (workspace.root / "reports/run.jsonl").read_text().splitlines()
    return [entry for entry in map(json.loads, lines) if entry["record"] == "result"]


@pytest.fixture
def stuck(workspace):
    """A workspace whose run waits in its second case, with a hook's process alive beside it."""
    return workspace.write(
        DOUBLE
        | {
            "problems/double.py": "def check(args, expected, actual): return expected == actual",
            "solutions/double/a.py": NAMED.format(seconds=100),
        }
    )


@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_ends_the_run_with_reports_of_what_finished(stuck, number, code):
    with started(stuck, "run", "-j1", "--time-scale", 100, "--format", "all") as process:
        sleeper(process)
        eventually(lambda: journalled(stuck))
        below = descendants(process.pid)
        process.send_signal(number)
        output = process.communicate(timeout=60)[0]
    assert process.returncode == code
    assert len(below) == 5 and not any(map(is_alive, below))
    assert "incomplete" in output.lower()
    assert stuck.verdicts() == {"a.py": ["AC"]}
    assert stuck.rows("summary.csv")[0]["as_expected"] == ""
    assert "incomplete" in (stuck.root / "reports/summary.md").read_text().lower()


def test_kill_leaves_no_process_and_changed_resumes(workspace):
    workspace.write(DOUBLE | {"solutions/double/a.py": NAMED.format(seconds=2)})
    options = ("run", "-j1", "--time-scale", 100)
    with started(workspace, *options) as process:
        sleeper(process).suspend()
        eventually(lambda: journalled(workspace))
        below = descendants(process.pid)
        process.kill()
    eventually(lambda: not any(map(is_alive, below)))
    assert [path.name for path in (workspace.root / "reports").iterdir()] == ["run.jsonl"]
    assert workspace.judge(*options, "--changed").returncode == 0
    assert [row["cached"].lower() for row in workspace.rows()] == ["true", "false", "false"]


def test_kill_ends_a_hook_that_hangs(workspace):
    hook = """
        import ctypes, time
        def check(args, expected, actual):
            ctypes.CDLL(None).prctl(15, b"sleeper")
            time.sleep(100)
        """
    files = {"problems/double.py": hook, "solutions/double/a.py": "twice = lambda n: 2 * n"}
    with started(workspace.write(DOUBLE | files), "run", "-j1") as process:
        hanging = sleeper(process)
        process.kill()
    eventually(lambda: not is_alive(hanging))


@pytest.mark.parametrize(("deaths", "verdict", "code"), [(1, "AC", 0), (2, "JE", 3)])
def test_a_case_is_run_again_once_when_its_launcher_dies(workspace, deaths, verdict, code):
    workspace.write(DOUBLE | {"solutions/double/a.py": NAMED.format(seconds=2)})
    with started(workspace, "run", "-j1", "--time-scale", 100) as process:
        child = None
        for _ in range(deaths):
            child = sleeper(process, other_than=child)
            child.parent().kill()
            eventually(lambda child=child: not is_alive(child))
        process.communicate(timeout=90)
    assert process.returncode == code
    assert workspace.verdicts() == {"a.py": ["AC", verdict, "AC"]}


def test_a_second_run_into_the_folder_is_refused(stuck):
    with started(stuck, "run", "-j1", "--time-scale", 100) as process:
        sleeper(process)
        second = stuck.judge("run")
        process.terminate()
        process.communicate(timeout=60)
    assert second.returncode == 2
    assert "another run of the judge is writing to this folder" in second.stderr
    assert stuck.verdicts() == {"a.py": ["AC"]}


def test_half_the_limit_is_enough_with_four_workers_to_a_core(workspace):
    workers = 4 * min(available_cores(), 4)
    source = """
        import time
        def f():
            while time.process_time() < 0.25:
                pass
            return 1
        """
    workspace.write(
        {
            "problems/p.yaml": "function: {name: f, params: {}, returns: int}\nlimits: {time: 0.5}",
            "testcases/p/a.yaml": "- {args: [], expected: 1}\n" * workers,
            "solutions/p/a.py": source,
        }
    )
    assert workspace.judge("run", "--jobs", workers).returncode == 0
    assert workspace.verdicts() == {"a.py": ["AC"] * workers}


def test_hash_seeds_are_fixed(workspace):
    workspace.write(DOUBLE | {"solutions/double/a.py": "twice = lambda n: hash('text') % 10**9"})
    answers = set()
    for seed in ("1", "2"):
        workspace.judge("run", env={"PYTHONHASHSEED": seed})
        assert workspace.verdicts() == {"a.py": ["WA"] * 3}
        answers |= {int(row["actual"]) for row in workspace.rows()}
    assert len(answers) == 1
