"""Small workspaces for tests, and the real command to run on them."""

import csv
import os
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

from tests import warm_start

REPOSITORY = Path(__file__).parents[1]
COMMAND = [sys.executable, "-P", "-m", "judge"]

# A problem whose answer is twice its argument.
DOUBLE = {
    "problems/double.yaml": """
        function:
          name: twice
          params: {n: int}
          returns: int
        """,
    "testcases/double/small.yaml": """
        - {name: one, args: [1], expected: 2}
        - {name: two, args: [2], expected: 4}
        - {name: three, args: [3], expected: 6}
        """,
}


def environment(**variables):
    """This process's environment, less what tells the judge that it runs on GitHub Actions."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("GITHUB_")}
    return kept | variables


@dataclass
class Workspace:
    root: Path

    def write(self, files):
        """Write a mapping of paths to bytes, or to text, which is dedented."""
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str):
                content = textwrap.dedent(content).removeprefix("\n").encode()
            path.write_bytes(content)
        return self

    def judge(self, *arguments, env=None, input=""):
        """Run the real command here. `output` of the result holds stdout and stderr."""
        arguments, env = list(map(str, arguments)), environment(**env or {})
        setting = {"cwd": self.root, "env": env, "input": input, "timeout": 280}
        if warm_start.can_run(env):
            done = warm_start.run(arguments, **setting)
        else:
            done = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, **setting)
        done.output = done.stdout + done.stderr
        assert "judge/cli/main.py" not in done.stderr, f"the judge crashed:\n{done.stderr}"
        return done

    def rows(self, report="results.csv", out="reports"):
        with open(self.root / out / report, encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def verdicts(self, out="reports"):
        """Map each solution's name to its verdicts, in the order of the cases."""
        found = {}
        for row in self.rows(out=out):
            found.setdefault(row["solution"], []).append(row["verdict"])
        return found
