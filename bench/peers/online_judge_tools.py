"""Run online-judge-tools' `oj test` as a peer, with no question to the network."""

import json
import sys
from pathlib import Path

from bench.harness.judging import write
from bench.harness.timing import Command
from bench.peers.environment import BIN, install, version

_PACKAGES = ("online-judge-tools", "online-judge-api-client")
_FAR_FUTURE = 2**40


def oj_test(folder: Path, file: str, cases: int) -> Command:
    """Return the command that tests a Python file on the pairs in `test/` beside it."""
    install("online-judge-tools", "setuptools")  # It imports `distutils`.
    # `oj` asks for its latest version at every start, unless its cache has a recent answer.
    cache = folder.with_suffix(".oj")
    latest = {name: {"time": _FAR_FUTURE, "version": version(name)} for name in _PACKAGES}
    write(cache / "online-judge-tools/pypi.json", json.dumps(latest))
    return Command(
        f"oj test, {cases} cases",
        [BIN / "oj", "test", "--command", f"{Path(sys.executable).resolve()} {file}"],
        folder,
        env={"XDG_CACHE_HOME": str(cache), "XDG_DATA_HOME": str(cache)},
        fault=lambda output: None if f"success: {cases} cases" in output else "a case failed",
    )
