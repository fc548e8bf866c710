"""`judge.Engine`."""

import asyncio
import dataclasses
import gc
import os
import pickle
import subprocess
import sys
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor, wait

import psutil
import pytest

import judge
from tests.languages.judged import needs
from tests.processes import NAMED, descendants, eventually, is_alive, named
from tests.workspaces import DOUBLE

SPEC = {
    "function": {"name": "twice", "params": {"n": "int"}, "returns": "int"},
    "limits": {"time": 100},
}
CASES = [{"args": [n], "expected": 2 * n} for n in range(5)]
TWICE = judge.Problem(SPEC, CASES)
RIGHT = "twice = lambda n: 2 * n"
SLEEPS = textwrap.dedent(NAMED.format(seconds=100))
PREAMBLE = f"""
import judge, multiprocessing, os, sys, time
TWICE, RIGHT, SLEEPS = judge.Problem({SPEC}, {CASES}), {RIGHT!r}, {SLEEPS!r}
"""


@pytest.fixture(scope="module")
def engine():
    with judge.Engine(jobs=2) as engine:
        yield engine


def wrong_at(number):
    return f"twice = lambda n: 2 * n + (n == {number})"


def verdicts(result):
    return " ".join(case.verdict for case in result.cases)


def sleeper():
    return eventually(lambda: named(os.getpid(), "sleeper"))[0]


def program(folder, text):
    (folder / "program.py").write_text(PREAMBLE + textwrap.dedent(text))
    return subprocess.Popen(
        [sys.executable, "program.py"],
        cwd=folder,
        text=True,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )


def test_a_result(engine):
    result = engine.judge(TWICE, "def twice(n):\n    print('hi')\n    return 4 // (n - 1)")
    assert (result.verdict, result.passed, result.total, result.score) == ("WA", 1, 5, 20)
    assert verdicts(result) == "WA RE AC WA WA"
    first, second = result.cases[:2]
    assert (first.case, first.expected, first.actual, first.printed) == (
        "cases/0",
        "0",
        "-4",
        "hi\n",
    )
    assert "return 4 // (n - 1)" in second.traceback
    assert pickle.loads(pickle.dumps(result)) == result
    stopped = engine.judge(TWICE, wrong_at(1), fail_fast=True)
    assert (verdicts(stopped), stopped.score) == ("AC WA SKIP SKIP SKIP", None)


def test_a_case_has_the_columns_of_a_run(engine, workspace):
    workspace.write(DOUBLE | {"solutions/double/solution.py": wrong_at(2)})
    table = judge.run(workspace.root).results
    result = engine.judge(judge.Problem.load(workspace.root, "double"), wrong_at(2))
    names = [field.name for field in dataclasses.fields(judge.CaseResult)]
    assert names == [*table.columns, "printed", "traceback", "conversation"]
    for name in table.select_dtypes(exclude="float"):
        assert [getattr(case, name) for case in result.cases] == list(table[name])


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("", "CE"),
        ("def twice(:", "CE"),
        ("\0", "CE"),
        ("x = '\ud800'", "CE"),
        ("(" * 5000, "CE"),
        ("\ufeff" + RIGHT, "AC"),
        ("import os; os._exit(0)", "RE"),
        ("raise KeyboardInterrupt", "RE"),
        ("twice = lambda n: object()", "WA"),
    ],
    ids=range(9),
)
def test_nothing_that_a_solution_does_raises(engine, source, verdict):
    assert engine.judge(TWICE, source).verdict == verdict


@needs("javascript")
def test_another_language(engine):
    future = engine.submit(TWICE, "function twice(n) { return n * n }", language="javascript")
    assert verdicts(future.result()) == "AC WA AC WA WA"


def test_a_bad_argument_raises_at_once(engine):
    with pytest.raises(ValueError, match=r"no language 'c--'\n  the languages are python, cpp"):
        engine.submit(TWICE, "", "c--")
    with pytest.raises(ValueError, match="C is for stdin/stdout problems only"):
        engine.submit(TWICE, "", "c")
    with pytest.raises(TypeError, match="code must be a str, not NoneType"):
        engine.submit(TWICE, None)
    with pytest.raises(TypeError, match=r"must be a judge\.Problem, not dict"):
        engine.submit(SPEC, RIGHT)
    for setting in ({"jobs": 0}, {"time_scale": 0}, {"sandbox": "on"}):
        with pytest.raises(ValueError, match="must be"):
            judge.Engine(**setting)


def test_the_time_scale():
    with judge.Engine(time_scale=0.0005) as engine:
        result = engine.judge(TWICE, "sum(range(10**9))", fail_fast=True)
    assert result.cases[0].message.startswith("used more than 50ms")


def test_threads_and_tasks_share_an_engine(engine):
    async def gathered():
        futures = (engine.submit(TWICE, wrong_at(it % 5)) for it in range(20))
        return await asyncio.gather(*map(asyncio.wrap_future, futures))

    with ThreadPoolExecutor(20) as threads:
        found = threads.map(lambda it: engine.judge(TWICE, wrong_at(it % 5)), range(20))
        for results in (asyncio.run(gathered()), found):
            assert [verdicts(it).split().index("WA") for it in results] == [0, 1, 2, 3, 4] * 4


def test_a_callback_may_judge(engine):
    found, done = [], threading.Semaphore(0)

    def again(_):
        found.append(engine.judge(TWICE, RIGHT).verdict)
        done.release()

    for _ in range(8):
        engine.submit(TWICE, RIGHT).add_done_callback(again)
    assert all(done.acquire(timeout=60) for _ in range(8))
    assert found == ["AC"] * 8


def test_cancelling_ends_a_running_case_and_no_other(engine):
    future = engine.submit(TWICE, SLEEPS)
    process, other = sleeper(), engine.submit(TWICE, RIGHT)
    assert future.cancel()
    assert not wait([future, other], timeout=60).not_done
    eventually(lambda: not is_alive(process))
    assert other.result().verdict == "AC"


def test_closing_cancels_and_leaving_a_block_waits():
    before = set(descendants(os.getpid()))
    with judge.Engine(jobs=1) as engine:
        futures = [engine.submit(TWICE, RIGHT) for _ in range(5)]
    assert [future.result(0).verdict for future in futures] == ["AC"] * 5
    with pytest.raises(ZeroDivisionError), judge.Engine(jobs=1) as engine:
        futures = [engine.submit(TWICE, SLEEPS) for _ in range(5)]
        sleeper()
        raise ZeroDivisionError
    assert [future.cancelled() for future in futures] == [True] * 5
    eventually(lambda: not any(map(is_alive, set(descendants(os.getpid())) - before)))
    with pytest.raises(RuntimeError, match="the engine is closed"):
        engine.submit(TWICE, RIGHT)


def test_a_collected_engine_finishes_its_work_and_leaves_nothing():
    processes, threads = set(descendants(os.getpid())), set(threading.enumerate())
    assert judge.Engine().submit(TWICE, RIGHT).result(60).verdict == "AC"

    def is_gone():
        gc.collect()
        return set(descendants(os.getpid())) <= processes and set(threading.enumerate()) <= threads

    eventually(is_gone)


def test_problems_and_futures_are_not_kept(engine):
    def held(numbers):
        problems = (judge.Problem(SPEC, CASES[:1]) for _ in numbers)
        wait([engine.submit(it, wrong_at(n)) for it, n in zip(problems, numbers, strict=True)])
        gc.collect()
        names = {"Problem", "_ReadyProblem", "SolutionResult"}
        return sum(type(it).__name__ in names for it in gc.get_objects())

    # Each of the engine's four threads may still be finishing one.
    assert abs(held(range(5)) - held(range(60))) <= 4 * 3


def test_a_killed_program_leaves_no_process_though_its_fork_lives_on(tmp_path):
    text = """
        engine = judge.Engine(jobs=1)
        engine.submit(TWICE, SLEEPS)
        input()
        if not (child := os.fork()):
            sys.stdin.read()
            os._exit(0)
        print(child, flush=True)
        time.sleep(100)
        """
    with program(tmp_path, text) as process:
        try:
            eventually(lambda: named(process.pid, "sleeper"))
            below = descendants(process.pid)
            print(file=process.stdin, flush=True)
            fork = psutil.Process(int(process.stdout.readline()))
        finally:
            process.kill()
        eventually(lambda: not any(map(is_alive, below)))
        assert is_alive(fork)


def test_workers_of_multiprocessing_and_what_is_left_alone(tmp_path):
    text = """
        import signal, threading, time
        handlers = list(map(signal.getsignal, signal.valid_signals()))
        is_importing = threading.Event()

        def slow_a_late_import(event, arguments):
            if event == "import" and arguments[0] == "judge.comparators.values":
                is_importing.set()
                time.sleep(0.2)

        sys.addaudithook(slow_a_late_import)
        engine = judge.Engine(jobs=1)

        def inherited(code):
            return engine.submit(TWICE, code).result().verdict

        if __name__ == "__main__":
            busy = [engine.submit(TWICE, f"{RIGHT} # {it}") for it in range(20)]
            assert is_importing.wait(60)
            with multiprocessing.get_context("fork").Pool(2) as pool:
                print(*pool.map(inherited, [RIGHT, ""]))
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                print(pool.apply(engine.judge, (TWICE, RIGHT)).verdict)
            print(*{future.result().verdict for future in busy})
            print("pandas" in sys.modules, os.listdir())
            print(handlers == list(map(signal.getsignal, signal.valid_signals())))
        """
    with program(tmp_path, text) as process:
        output = process.communicate(timeout=120)[0]
    assert output.splitlines() == ["AC CE", "AC", "AC", "False ['program.py']", "True"]


def test_a_reference_answers_and_its_failure_raises(engine, tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE", str(tmp_path))
    inputs = [{"args": [n]} for n in range(3)]
    problem = judge.Problem(SPEC, inputs, reference=RIGHT)
    for _ in range(2):
        result = engine.submit(problem, wrong_at(1)).result()
        assert (verdicts(result), result.cases[1].expected) == ("AC WA AC", "2")
        (pack,) = tmp_path.rglob("*.pack")
        pack.unlink()
    broken = judge.Problem(SPEC, inputs, reference="twice = lambda n: 1 // (n - 2)")
    with pytest.raises(ValueError, match=r"cases\[2\]: the reference .* gets RE on cases/2"):
        engine.submit(broken, RIGHT).result()


def test_a_loaded_workspace_is_unreadable_even_among_the_packages(tmp_path):
    packages = tmp_path / "site-packages"
    for name, text in DOUBLE.items():
        (path := packages / "contest" / name).parent.mkdir(parents=True)
        path.write_text(textwrap.dedent(text))
    text = f"""
        sys.path.append({str(packages)!r})
        with judge.Engine(sandbox="require", jobs=1) as engine:
            for problem in (TWICE, judge.Problem.load("site-packages/contest", "double"), TWICE):
                print(engine.judge(problem, "open({str(path)!r}); " + RIGHT).verdict)
        """
    with program(tmp_path, text) as process:
        assert process.communicate(timeout=120)[0].split() == ["AC", "RE", "AC"]


@pytest.mark.parametrize("start", ["# coding: cp1251", "#!python\r\n# -*- coding: nonsense -*-"])
def test_a_coding_line_in_text_is_ignored(engine, start):
    assert engine.judge(TWICE, f"{start}\ntwice = lambda n: len('яя') * n").verdict == "AC"


def test_text_larger_than_a_file_may_be_is_refused(engine):
    with pytest.raises(ValueError, match=r"solution\.py: the code is larger than the limit of 4MB"):
        engine.submit(TWICE, f"{RIGHT} # {'я' * 2**21}")
