from dataclasses import replace

import pytest

from judge.engine.ruling import classify
from judge.languages.reply import Failure, Reply
from judge.model.limits import Limits
from judge.sandbox.program import Execution, Stop

LIMITS = Limits(time=1, memory=1000, output=100)
SOUND = Execution(0, Stop.NONE, 1.0, 9.0, 1000, 100, b"", b"", b"")
# From the first to count to the last: a change to the execution, a failure in the reply, and the
# verdict with a word of its message.
PRECEDENCE = [
    ({"memory": 1001}, None, "MLE", "used more"),
    ({"output": 101}, None, "OLE", "wrote more"),
    ({"cpu": 1.001}, None, "TLE", "CPU time"),
    ({}, Failure.MEMORY, "MLE", "refused"),
    ({}, Failure.OVERSIZED, "OLE", "returned more"),
    ({}, Failure.MISSING, "CE", "said"),
    ({}, Failure.UNFIT, "WA", "said"),
    ({}, Failure.EXCEPTION, "RE", "said"),
    ({"status": -11}, None, "RE", "SIGSEGV"),
    ({"status": 3}, None, "RE", "status 3"),
]


@pytest.mark.parametrize("first", range(len(PRECEDENCE)))
def test_each_failure_outranks_all_later_ones(first):
    changes, failure = {}, None
    for change, said, _, _ in reversed(PRECEDENCE[first:]):
        changes, failure = changes | change, said or failure
    ruling = classify(replace(SOUND, **changes), Reply(failure=failure, message="said"), LIMITS)
    assert ruling.verdict == PRECEDENCE[first][2]
    assert PRECEDENCE[first][3] in ruling.message


@pytest.mark.parametrize(
    ("stop", "verdict"),
    [
        (Stop.CPU, "TLE"),
        (Stop.WALL, "TLE"),
        (Stop.OUTPUT, "OLE"),
        (Stop.THREADS, "RE"),
        (Stop.MEMORY, "MLE"),
    ],
)
def test_the_launchers_reason_outranks_the_final_memory_and_the_reply(stop, verdict):
    execution = replace(SOUND, stop=stop, memory=2000, status=-9)
    assert classify(execution, Reply(failure=Failure.MISSING), LIMITS).verdict == verdict


def test_a_process_at_its_limits_has_not_failed():
    assert classify(SOUND, None, LIMITS) is None


def test_a_checker_may_exit_with_any_status_but_may_not_be_killed():
    assert classify(replace(SOUND, status=43), None, LIMITS, status=None) is None
    assert classify(replace(SOUND, status=-6), None, LIMITS, status=None).verdict == "RE"
