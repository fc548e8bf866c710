"""Standard streams that are closed, full or no longer read."""

import os
import subprocess

import pytest

from tests.workspaces import COMMAND, DOUBLE, environment

FILES = DOUBLE | {"solutions/double/a.py": "twice = lambda n: 2 * n", "solutions/double/a.txt": ""}
FULL = "standard output cannot be written: No space left on device\n"
needs_full = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")


def redirected(workspace, redirection, *arguments, stdout=subprocess.PIPE):
    return subprocess.run(
        ["sh", "-c", f'exec "$@" {redirection}', "sh", *COMMAND, *arguments],
        cwd=workspace.root,
        env=environment(),
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
    )


@pytest.mark.parametrize(
    ("redirection", "code"),
    [
        ("<&- >&- 2>&-", 0),
        pytest.param("2>/dev/full", 0, marks=needs_full),
        pytest.param(">/dev/full", 2, marks=needs_full),
    ],
)
def test_a_run_ends_with_its_reports(workspace, redirection, code):
    done = redirected(workspace.write(FILES), redirection, "run")
    assert (done.returncode, workspace.verdicts()) == (code, {"a.py": ["AC"] * 3})
    assert done.stderr.endswith(FULL) == bool(code)


def test_a_reader_that_has_gone_changes_nothing(workspace):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as unread:
        done = redirected(workspace.write(FILES), "2>&1", "run", stdout=unread)
    assert (done.returncode, workspace.verdicts()) == (0, {"a.py": ["AC"] * 3})


@needs_full
def test_help_that_cannot_be_written_is_no_success(workspace):
    done = redirected(workspace, ">/dev/full", "--help")
    assert (done.returncode, done.stderr) == (2, FULL)
