"""Telling a program that waits for its input from one that only sleeps."""

import subprocess
import sys

from judge.sandbox.interaction.side import _kernel_names_places, _may_be_on_pipe, _waiting_of
from tests.processes import eventually


def test_a_thread_between_sleep_and_work_does_not_wait_where_the_kernel_names_places():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as reader:
        eventually(lambda: _waiting_of(reader.pid).waits)
        is_named = _waiting_of(reader.pid).is_on_pipe
        reader.communicate(b"\n")
    assert _kernel_names_places() == is_named
    assert _may_be_on_pipe(b"0") == (not is_named)
    assert not _may_be_on_pipe(b"hrtimer_nanosleep")
