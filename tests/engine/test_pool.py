import gc
import os
from concurrent.futures import CancelledError, ThreadPoolExecutor

import psutil
import pytest

from judge.engine.pool import WorkerPool
from judge.sandbox.program import Program
from tests.engine.batches import batch_of
from tests.processes import NAMED, descendants, eventually, is_alive, named

SLEEPS = NAMED.format(seconds=100)


def verdicts(pool, batch):
    return [outcome.verdict for outcome in pool.run([batch])[0]]


def test_threads_share_a_pool():
    batches = [batch_of(f"twice = lambda n: 2 * n + (n == {wrong})", 8) for wrong in range(8)]
    with WorkerPool.local(jobs=2) as pool, ThreadPoolExecutor(8) as threads:
        found = list(threads.map(lambda batch: verdicts(pool, batch), batches))
    assert found == [["WA" if n == wrong else "AC" for n in range(8)] for wrong in range(8)]


def test_cancelling_a_request_ends_its_case_and_no_other():
    with WorkerPool.local(jobs=2) as pool:
        cancelled = pool.start([batch_of(SLEEPS)])
        (sleeper,) = eventually(lambda: named(os.getpid(), "sleeper"))
        other = pool.start([batch_of(SLEEPS)])
        eventually(lambda: len(named(os.getpid(), "sleeper")) == 2)
        cancelled.cancel()
        eventually(lambda: not is_alive(sleeper))
        assert {it.verdict for outcomes in cancelled for it in outcomes} <= {"AC"}
        assert verdicts(pool, batch_of()) == ["AC"] * 3
        assert (len(named(os.getpid(), "sleeper")), other.ended.is_set()) == (1, False)


def test_closing_ends_the_wait_and_refuses_more():
    pool = WorkerPool.local(jobs=1)
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(pool.run, [batch_of(SLEEPS)])
        (sleeper,) = eventually(lambda: named(os.getpid(), "sleeper"))
        pool.close()
        with pytest.raises(CancelledError, match="the engine was closed"):
            waiting.result(timeout=60)
    eventually(lambda: not is_alive(sleeper))
    with pytest.raises(RuntimeError, match="the engine is closed"):
        pool.run([batch_of()])


def test_a_collected_pool_leaves_no_process():
    before, pool = set(descendants(os.getpid())), WorkerPool.local(jobs=2)
    assert verdicts(pool, batch_of()) == ["AC"] * 3
    started = set(descendants(os.getpid())) - before
    assert started
    del pool
    gc.collect()
    eventually(lambda: not any(map(is_alive, started)))


def test_many_solutions_leave_no_more_behind_than_some():
    def held(pool, numbers):
        pool.run([batch_of(f"twice = lambda n: {it}", 1, f"{it}.py") for it in numbers])
        gc.collect()
        return sum(type(it) is Program for it in gc.get_objects()), psutil.Process().num_fds()

    with WorkerPool.local(jobs=1) as pool:
        assert held(pool, range(300)) == held(pool, range(300, 400))


def test_a_slow_batch_is_shared_with_a_worker_that_comes_free():
    slow = "import os, time\ndef twice(n):\n    time.sleep(0.1)\n    return os.getppid()"
    with WorkerPool.local(jobs=2) as pool:
        blocking = pool.start([batch_of(SLEEPS, stop_at=frozenset({"TLE"}))])
        eventually(lambda: named(os.getpid(), "sleeper"))
        request = pool.start([batch_of(slow, 12, captures_answers=True)], coarse=True)
        blocking.cancel()
        outcomes = [outcome for outcomes in request for outcome in outcomes]
    assert sorted(int(it.case[2:]) for it in outcomes) == list(range(12))
    assert len({outcome.answer for outcome in outcomes}) > 1
