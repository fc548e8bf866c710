"""The boards, and the checks that keep a wrong run's time out of the table."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest

from bench.harness.boards import Board, draw
from bench.harness.goals import NotMeasuredError, WrongRunError
from bench.harness.judging import build_cache, from_empty_cache, judge_boards, write
from bench.harness.processes import open_descriptors, resident_bytes
from bench.harness.setup import Setup, require
from bench.harness.solutions import Solutions
from bench.harness.timing import Command, run
from bench.peers import livecodebench
from bench.peers.floor import floor
from judge.sandbox.confinement import Confinement

pytestmark = pytest.mark.skipif(not os.path.isdir("/proc"), reason="the benchmarks need Linux")


@pytest.fixture
def setup(tmp_path):
    return Setup(tmp_path, seed=1, is_quick=True)


@pytest.fixture
def wrong_solution(tmp_path):
    path = tmp_path / "wrong.py"
    path.write_text("class BombSweeper:\n    def winPercentage(self, board): return -1.0\n")
    return path


def test_boards_are_seeded_distinct_and_up_to_ten_a_side():
    boards = draw(500, seed=1)
    assert boards[:50] == draw(50, seed=1) != draw(50, seed=2)
    assert len(set(boards)) == 500
    assert {len(board.rows) for board in boards} == set(range(1, 11))
    assert {len(row) for board in boards for row in board.rows} == set(range(1, 11))


@pytest.mark.parametrize(
    ("rows", "answer"),
    [((".",), 100), (("B",), 0), (("B...",), 200 / 3), (("B..", "..."), 200 / 3)],
)
def test_answers(rows, answer):
    assert Board(rows).answer == answer


def test_the_floor_is_timed_only_if_its_answers_are_right(setup, wrong_solution):
    boards = draw(21, seed=1)
    [timing] = setup.time(floor(setup, boards))
    assert timing.label == "floor, 21 cases"
    with pytest.raises(WrongRunError, match="0 of 11 answers right"):
        run(floor(setup, boards, wrong_solution))


@pytest.mark.skipif(bool(Confinement.detect().missing_layers), reason="needs the whole confinement")
def test_the_judge_must_accept_every_case(setup):
    command = judge_boards(setup, draw(3, seed=1), copies=2)
    run(command)
    results = command.folder / "reports/results.csv"
    text = results.read_text()
    results.write_text(text.replace(",AC,", ",SKIP,", 1))
    assert command.fault("") == "wanted 6 AC, got {'SKIP': 1, 'AC': 5}"
    results.write_text("".join(text.splitlines(keepends=True)[:-1]))
    assert command.fault("") == "wanted 6 AC, got {'AC': 5}"


@pytest.mark.skipif(bool(Confinement.detect().missing_layers), reason="needs the whole confinement")
def test_the_engine_is_timed_only_if_every_solution_passes(setup):
    right = Solutions("print(input())", 2, {}, [{"input": text, "expected": text} for text in "12"])
    run(right.in_engine(setup, "case"))
    with pytest.raises(WrongRunError, match="not every solution passed\n0 passed"):
        run(replace(right, source="print(1)").in_engine(setup, "case"))


def test_livecodebench_is_not_measured_without_its_harness(setup, tmp_path):
    solutions = Solutions("", 1, {}, [])
    with pytest.raises(NotMeasuredError, match="with --livecodebench"):
        livecodebench.judge_solutions(setup, solutions)
    with pytest.raises(NotMeasuredError, match="has no lcb_runner/evaluation"):
        livecodebench.judge_solutions(replace(setup, livecodebench=tmp_path), solutions)


def test_commands_take_turns_for_three_rounds(tmp_path):
    commands = [Command(name, ["sh", "-c", f"printf {name} >> order"], tmp_path) for name in "ab"]
    timings = Setup(tmp_path, seed=1, is_quick=False).time(*commands)
    assert (tmp_path / "order").read_text() == "ababab"
    assert [(timing.label, len(timing.runs)) for timing in timings] == [("a", 3), ("b", 3)]


def test_an_empty_cache_is_emptied_before_every_run(setup):
    root = setup.folder()
    command = from_empty_cache(Command("lister", ["test", "!", "-e", build_cache(root)], root))
    run(command)
    entry = write(build_cache(root) / "entry", "")
    run(command)
    assert not entry.exists()


def test_own_cpu_time_has_the_threads_and_the_total_has_even_an_orphan(tmp_path):
    program = """
import os, threading, time
def work():
    while time.thread_time() < 0.1: pass
if not os.fork():
    work()
    os._exit(0)
threading.Thread(target=work).start()
"""
    done = run(Command("tree", [sys.executable, "-c", program], tmp_path, counts_orphans=True))
    # /proc rounds user and system time down to a hundredth of a second each.
    assert done.own_cpu_seconds >= 0.08
    assert done.cpu_seconds - done.own_cpu_seconds >= 0.1


def test_descriptors_are_counted_in_a_worker_too():
    script = "sh -c 'exec 3<&0 4<&0; echo; read line'; true"
    pipe = subprocess.PIPE
    with subprocess.Popen(["sh", "-c", script], stdin=pipe, stdout=pipe) as parent:
        parent.stdout.readline()
        assert open_descriptors(parent.pid) == 3 + 5


def test_a_command_that_fails_is_not_timed(tmp_path):
    with pytest.raises(WrongRunError, match="peer: exit code 3\nbroken"):
        run(Command("peer", ["sh", "-c", "echo broken; exit 3"], tmp_path))


def test_a_missing_toolchain_is_named():
    with pytest.raises(NotMeasuredError, match="no no-such-compiler on the PATH"):
        require("sh", "no-such-compiler")


def test_memory_counts_descendants():
    block = b"x" * 2**26
    assert resident_bytes(os.getppid()) > len(block)
