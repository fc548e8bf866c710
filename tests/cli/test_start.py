"""The commands in a new interpreter, where `Workspace.judge` finds all of them imported."""

import subprocess
import sys

import pytest

from judge.cli.main import COMMANDS

AUTHORING = {"check", "export", "generate", "growth", "mutate", "stress", "try"}
SCRIPT = """
import sys
from judge.cli.main import main
main.get_command(None, sys.argv[1])
print(*sys.modules)
"""


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_loads_alone_and_without_what_it_may_not_need(name):
    loaded = subprocess.check_output([sys.executable, "-P", "-c", SCRIPT, name], text=True).split()
    assert {"pandas", "matplotlib", "distributed"}.isdisjoint(loaded)
    assert name in AUTHORING or "judge.authoring" not in loaded
