"""Waiting for a core is not held against a process, and sleeping is."""

import sys
from dataclasses import replace

import pytest

from judge.languages.catalogue import language_named
from judge.model.limits import Limits
from judge.model.settings import DEFAULT_SETTINGS
from judge.model.source import Source, SourceFile
from judge.sandbox.confinement import Confinement
from judge.sandbox.program import Job, Stop
from judge.sandbox.runner import Sandbox

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs /proc")

LIMITS = Limits(time=0.2)
# The load is an orphan that spins in the same session, as each session gets a fair share of a core.
PRELUDE = """
import os, threading, time
def spin(seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass
os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
if not os.fork():
    os.fork() or spin(20)
    os._exit(0)
os.nice(19)
until = time.monotonic() + 2
"""
CROWDED = {
    "threads in turn": """
while time.monotonic() < until:
    thread = threading.Thread(target=spin, args=[0.05])
    thread.start()
    thread.join()
""",
    "a compiler's stages": """
while time.monotonic() < until:
    os.waitpid(os.fork() or spin(0.05) or os._exit(0), 0)
""",
}


def execution_of(code):
    source = Source(SourceFile("a.py", (PRELUDE + code).encode()))
    program = language_named("python").compile_program(source, DEFAULT_SETTINGS, LIMITS.output)
    with Sandbox(Confinement.detect("off")) as sandbox:
        (execution,) = sandbox.run(replace(program, spawns="fork" in code), LIMITS, [Job()])
    return execution


@pytest.mark.parametrize("name", CROWDED)
def test_waiting_for_a_core_is_free(name):
    execution = execution_of(CROWDED[name])
    assert (execution.stop, execution.status) == (Stop.NONE, 0), execution
    assert execution.wall > LIMITS.wall


def test_threads_that_all_sleep_are_stopped():
    code = "for _ in range(3): threading.Thread(target=time.sleep, args=[20]).start()"
    assert execution_of(code).stop is Stop.WALL
