"""Workers in processes of their own."""

import os
import signal
from dataclasses import replace

import psutil
import pytest

from judge.engine.local_workers import CASES_FOR_PROCESSES, LocalWorkers
from judge.engine.pool import WorkerPool
from judge.model.problem import Isolation, ProblemSpec
from judge.model.source import Source, SourceFile
from judge.model.suite import Solution
from judge.model.verdict import FAILURES
from judge.sandbox.confinement import confinement_for
from tests.engine.batches import TWICE, batch_of
from tests.languages.judged import needs
from tests.processes import NAMED, descendants, eventually, is_alive, named, started

SLEEPS = NAMED.format(seconds=100)
MANY = replace(
    batch_of(cases=CASES_FOR_PROCESSES), problem=replace(TWICE, isolation=Isolation.SOLUTION)
)


def workers(pid=None):
    children = psutil.Process(pid).children()
    return [child for child in filter(is_alive, children) if "worker_pro" in str(child.cmdline())]


def worker_above(process):
    return next(parent for parent in process.parents() if parent in workers())


def verdicts(pool, batch):
    return [result.verdict for result in pool.run([batch])[0]]


@pytest.fixture(scope="module")
def pool():
    with WorkerPool.local(jobs=2) as pool:
        assert set(verdicts(pool, MANY)) == {"AC"}
        yield pool


def test_only_a_pool_with_many_cases_and_several_jobs_starts_processes():
    before = set(workers())
    with WorkerPool.local(jobs=1) as single, WorkerPool.local(jobs=2) as double:
        assert set(verdicts(single, MANY) + verdicts(double, batch_of())) == {"AC"}
        assert set(workers()) <= before
        assert set(verdicts(double, MANY)) == {"AC"}
        new = set(workers()) - before
        below = [process for worker in new for process in descendants(worker.pid)]
        assert len(new) == 2 and below
    assert not any(map(is_alive, [*new, *below]))


def test_a_few_large_answers_move_the_work_to_processes_too():
    before = set(workers())
    # Each float is within the tolerance, and so must be looked at.
    text = "print(' '.join(['0.5000000000001'] * 30_000))"
    batch = batch_of(text, cases=2)
    cases = tuple(replace(case, input="", expected="0.5 " * 30_000) for case in batch.cases)
    batch = replace(batch, problem=ProblemSpec("p"), cases=cases)
    with WorkerPool.local(jobs=2) as pool:
        for _ in range(CASES_FOR_PROCESSES // 4):
            assert verdicts(pool, batch) == ["AC", "AC"]
            if set(workers()) - before:
                return
    pytest.fail("no process was started")


def test_results_are_those_of_a_thread(pool):
    def outcomes(pool):
        batches = [
            batch_of("twice = lambda n: print(n) or 2 // (1 - n)", name="a.py"),
            batch_of("twice = (", name="b.py"),
            batch_of("twice = lambda n: n", name="c.py", stop_at=FAILURES),
            batch_of(name="d.py", captures_answers=True),
        ]
        unmeasured = dict.fromkeys(["time_ms", "cpu_ms", "wall_ms", "memory_mb"])
        results = (result for of_batch in pool.run(batches) for result in of_batch)
        return [(replace(result, **unmeasured), result.answer) for result in results]

    with WorkerPool.local(jobs=1) as in_thread:
        expected = outcomes(in_thread)
    assert {result.verdict for result, _ in expected} == {"AC", "WA", "RE", "CE", "SKIP"}
    assert outcomes(pool) == expected


def test_every_worker_gives_a_hidden_answer_the_same_digest(pool):
    batch = batch_of("twice = lambda n: -1", cases=8)
    batch = replace(batch, cases=tuple(replace(case, hidden=True) for case in batch.cases))
    with WorkerPool.local(jobs=1) as in_thread:
        results = [*in_thread.run([batch])[0], *pool.run([batch])[0]]
    (digest,) = {result.answer_digest for result in results}
    assert digest != pool.run([batch_of("twice = lambda n: -1")])[0][0].answer_digest != ""


def test_a_finished_result_arrives_while_a_later_case_runs_and_cancelling_ends_that(pool):
    with pool.start([batch_of(SLEEPS, stop_at=FAILURES)]) as request:
        (sleeper,) = eventually(lambda: named(os.getpid(), "sleeper"))
        eventually(lambda: len(request.results) == 2)
        worker = worker_above(sleeper)
    eventually(lambda: not (is_alive(sleeper) or is_alive(worker)))
    assert verdicts(pool, batch_of()) == ["AC"] * 3


@pytest.mark.parametrize(("deaths", "third"), [(1, "AC"), (2, "JE")])
def test_a_case_whose_worker_dies_is_run_once_more(pool, deaths, third):
    request = pool.start([batch_of(NAMED.format(seconds=1), 4, stop_at=FAILURES)])
    for _ in range(deaths):
        (sleeper,) = eventually(lambda: named(os.getpid(), "sleeper"))
        sleeper.suspend()
        worker_above(sleeper).kill()
        eventually(lambda: not is_alive(sleeper))  # noqa: B023
    results = [result for results in request for result in results]
    assert [result.verdict for result in results] == ["AC", "AC", third, "AC"]
    assert results[2].message == ("the worker's process died" if third == "JE" else "")


def test_a_worker_that_dies_while_idle_is_replaced(pool):
    for worker in workers():
        worker.kill()
    assert verdicts(pool, batch_of(cases=8)) == ["AC"] * 8


@needs("cpp")
def test_a_worker_follows_the_judges_environment(pool, monkeypatch):
    source = Source(SourceFile("a.cpp", b"int twice(int n) { return FACTOR * n; }"))
    batch = replace(batch_of(), solution=Solution(TWICE.id, "cpp", source))
    assert verdicts(pool, batch_of(cases=8)) == ["AC"] * 8
    monkeypatch.setenv("CXXFLAGS", "-DFACTOR=2")
    assert verdicts(pool, batch) == ["AC"] * 3


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_signal_to_the_judge_leaves_no_process_and_no_folder(workspace, tmp_path, number):
    cases = "".join(f"- {{args: [{n}], expected: {2 * n}}}\n" for n in range(CASES_FOR_PROCESSES))
    spec = "function: {name: twice, params: {n: int}, returns: int}\nlimits: {disk: 1MB}"
    workspace.write(
        {"problems/p.yaml": spec, "testcases/p/g.yaml": cases, "solutions/p/a.py": SLEEPS}
    )
    (scratch := tmp_path / "scratch").mkdir()
    options = ("run", "-j2", "--time-scale", 100)
    with started(workspace, *options, env={"TMPDIR": str(scratch)}) as process:
        eventually(lambda: named(process.pid, "sleeper"))
        below = descendants(process.pid)
        assert workers(process.pid) and any(scratch.iterdir())
        process.send_signal(number)
        process.communicate(timeout=60)
    eventually(lambda: not any(map(is_alive, below)))
    assert not any(scratch.iterdir())
    assert (workspace.root / "reports/summary.csv").exists() == (number == signal.SIGINT)


def test_a_pool_whose_processes_cannot_start_keeps_to_threads(tmp_path, monkeypatch):
    (tmp_path / "threading.py").write_text("")
    before = set(workers())
    with WorkerPool.local(jobs=2) as pool:
        assert verdicts(pool, batch_of(cases=8)) == ["AC"] * 8  # This starts both sidecars.
        monkeypatch.syspath_prepend(tmp_path)
        assert set(verdicts(pool, MANY)) == {"AC"}
        assert set(workers()) <= before


def test_cancelling_ends_a_suspended_worker(pool):
    with pool.start([batch_of(SLEEPS, stop_at=FAILURES)]):
        (sleeper,) = eventually(lambda: named(os.getpid(), "sleeper"))
        (worker := worker_above(sleeper)).suspend()
    eventually(lambda: not (is_alive(sleeper) or is_alive(worker)))


def test_threads_give_way_to_processes_only_if_they_keep_the_interpreter_busy():
    backend = LocalWorkers(confinement_for("auto", ()), jobs=2)
    backend.note_thread_use(cpu_seconds=5, wall_seconds=100)
    assert not backend.wants_processes
    backend.note_thread_use(cpu_seconds=1, wall_seconds=2)
    assert backend.wants_processes
