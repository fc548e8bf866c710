"""Describe the machine and the versions that a run measures."""

import os
import platform
import re
import subprocess
from datetime import UTC, datetime
from pathlib import Path

from bench.peers.environment import version
from judge import __version__

_PEERS = (
    "pytest",
    "pytest-forked",
    "pytest-timeout",
    "pytest-xdist",
    "problemtools",
    "human-eval",
    "evalplus",
    "online-judge-tools",
)


def describe() -> dict[str, str]:
    model = re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    cores = f"{len(os.sched_getaffinity(0))} of {os.cpu_count()} cores used"
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    toolchains = filter(None, map(_toolchain, ("g++", "java", "node")))
    return {
        "Date": f"{datetime.now(UTC):%Y-%m-%d}",
        "Machine": f"{model[1] if model else platform.machine()}, {cores}, {memory:.0f} GB",
        "System": f"Linux {platform.release()}, load {os.getloadavg()[0]:.1f} at the start",
        "Judge": __version__,
        "Toolchains": ", ".join([f"Python {platform.python_version()}", *toolchains]),
        "Peers": ", ".join(f"{name} {version(name)}" for name in _PEERS),
    }


def _toolchain(program: str) -> str | None:
    try:
        banner = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    except OSError:
        return None
    number = re.search(r"\d+(\.\d+)+", banner)
    return f"{program} {number[0]}" if number else program
