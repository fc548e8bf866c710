import os
import signal
from contextlib import closing

import psutil
import pytest

from judge.sandbox.sidecar.calling import Sidecar, SidecarLostError
from tests.processes import eventually, is_alive


def test_errors_come_back_and_memory_is_limited():
    with closing(Sidecar(seconds=60, memory=2**28)) as sidecar:
        with pytest.raises(MemoryError):
            sidecar.call(bytearray, 2**29)
        assert sidecar.call(divmod, 7, 2) == (3, 1)


def test_a_process_that_was_started_early_serves_the_next_sidecar_only():
    Sidecar(seconds=60, memory=2**29).start_early("colorsys")
    for has_imported in (True, False):
        with closing(Sidecar(seconds=60, memory=2**29)) as sidecar:
            assert sidecar.call(eval, "'colorsys' in __import__('sys').modules") is has_imported


def test_one_that_died_between_calls_is_replaced_and_no_call_is_blamed():
    with closing(Sidecar(seconds=60)) as sidecar:
        first = psutil.Process(sidecar.call(os.getpid))
        first.kill()
        eventually(lambda: not is_alive(first) and first.num_threads() == 1)
        second = sidecar.call(os.getpid)
        assert second != first.pid
        with pytest.raises(SidecarLostError) as lost:
            sidecar.call(os.kill, second, signal.SIGKILL)
        assert not (lost.value.is_late or lost.value.has_crashed)
    assert str(lost.value).startswith("ended its process, with status -9")
