"""Install the peers, at their pinned versions, into an environment of their own."""

import subprocess
import sys
from pathlib import Path

from bench.harness.goals import NotMeasuredError
from bench.harness.setup import ROOT

FOLDER = ROOT / ".venv" / "peers"
BIN = FOLDER / "bin"
_VERSIONS = Path(__file__).with_name("versions.txt")


def install(name: str, *companions: str, with_requirements: bool = True) -> None:
    """Install a peer unless it is already installed. Raise NotMeasuredError if that fails."""
    stamp, wanted = FOLDER / f"installed-{name}", _VERSIONS.read_text()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"  installing {name}", file=sys.stderr)
    if not (BIN / "pip").exists():
        _step(name, sys.executable, "-m", "venv", FOLDER)
    pip_install = ["install", "--quiet", "--disable-pip-version-check", "--no-input"]
    pip_install += [] if with_requirements else ["--no-deps"]
    _step(name, BIN / "python", "-m", "pip", *pip_install, "-c", _VERSIONS, name, *companions)
    stamp.write_text(wanted)


def version(name: str) -> str:
    return dict(line.partition("==")[::2] for line in _VERSIONS.read_text().splitlines())[name]


def _step(name: str, *argv: str | Path) -> None:
    done = subprocess.run(argv, capture_output=True, text=True)
    if done.returncode:
        lines = (done.stdout + done.stderr).strip().splitlines() or [f"exit code {done.returncode}"]
        cause = next((line for line in lines if line.startswith("ERROR")), lines[-1])
        raise NotMeasuredError(f"{name} did not install from PyPI: {cause}")
