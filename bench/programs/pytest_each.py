"""Run `python -m pytest` in each folder below this one, two at a time. Print how many passed."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def _passes(folder: Path) -> bool:
    command = [sys.executable, "-m", "pytest", "-q", "-pno:cacheprovider"]
    return subprocess.run(command, cwd=folder, capture_output=True).returncode == 0


if __name__ == "__main__":
    with ThreadPoolExecutor(2) as threads:
        print(sum(threads.map(_passes, Path().glob("copy_*"))), "passed")
