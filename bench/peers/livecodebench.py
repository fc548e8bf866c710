"""Run LiveCodeBench's harness as a peer, from a checkout that the user supplies."""

from bench.harness.goals import NotMeasuredError
from bench.harness.setup import PROGRAMS, Setup
from bench.harness.solutions import Solutions
from bench.harness.timing import Command
from bench.peers.environment import BIN, install


def judge_solutions(setup: Setup, solutions: Solutions) -> Command:
    if setup.livecodebench is None:
        raise NotMeasuredError("name the folder of LiveCodeBench's harness with --livecodebench")
    if not (setup.livecodebench / "lcb_runner/evaluation").is_dir():
        raise NotMeasuredError("the folder given as --livecodebench has no lcb_runner/evaluation")
    install("numpy", "tqdm")
    argv = [BIN / "python", PROGRAMS / "run_livecodebench.py"]
    return solutions.command(setup, "LiveCodeBench", argv, PYTHONPATH=str(setup.livecodebench))
