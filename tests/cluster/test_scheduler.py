"""`--scheduler`, against a real scheduler and workers on the loopback address."""

import gc
import json
import signal
import socket
import subprocess
import sys
import textwrap
from contextlib import contextmanager

import pytest

import judge
from judge.cluster.remote import pack
from judge.engine.batch import Batch
from judge.judging.options import Settings
from judge.workspace.load import load
from tests.languages.judged import needs
from tests.processes import NAMED, descendants, eventually, is_alive, named, started
from tests.workspaces import DOUBLE, Workspace, environment

LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
# By default an idle process of Dask's samples its own stack and clock 150 times a second.
QUIET = {
    "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
    "DASK_DISTRIBUTED__ADMIN__TICK__INTERVAL": "500ms",
    "DASK_DISTRIBUTED__ADMIN__SYSTEM_MONITOR__INTERVAL": "10s",
}
MEASURED = ("time_ms", "cpu_ms", "wall_ms", "memory_mb", "worker")
ECHO = {
    "problems/echo.yaml": "title: Echo",
    "testcases/echo/files/1.in": "one\n",
    "testcases/echo/files/1.ans": "one\n",
    "testcases/echo/files/2.in": "two\n",
    "testcases/echo/files/2.ans": "2\n",
    "solutions/echo/a.py": "print(input())",
}


@contextmanager
def dask(program, *arguments, folder, **variables):
    command = [sys.executable, "-P", "-m", f"distributed.cli.dask_{program}", *LOCAL, *arguments]
    variables |= QUIET | {"DASK_TEMPORARY_DIRECTORY": str(folder)}
    with (
        open(folder / f"{program}.log", "a") as log,
        subprocess.Popen(command, cwd=folder, env=environment(**variables), stderr=log) as process,
    ):
        try:
            yield process
        finally:
            process.kill()


class Cluster:
    def __init__(self, address, folder):
        from distributed import Client

        self.address, self.folder = address, folder
        self.client = Client(address, set_as_default=False, timeout=60)

    @contextmanager
    def worker(self, name, **variables):
        options = ["--name", name, "--nthreads", "1", "--no-nanny"]
        with dask("worker", self.address, *options, folder=self.folder, **variables) as process:
            eventually(lambda: name in self.names())
            yield process
        eventually(lambda: name not in self.names())

    def names(self):
        workers = self.client.sync(self.client.scheduler.identity)["workers"]
        return {worker["name"] for worker in workers.values()}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    contact = folder / "scheduler.json"
    with dask("scheduler", "--port", "0", "--scheduler-file", contact, folder=folder):
        eventually(lambda: contact.exists() and contact.read_text().endswith("}"))
        found = Cluster(json.loads(contact.read_text())["address"], folder)
        with found.client, found.worker("steady", NODE="absent") as found.steady:
            yield found


def test_reports_match_a_local_run(cluster, workspace):
    workspace.write(
        DOUBLE
        | ECHO
        | {
            "problems/talk.yaml": "interactor: talk/asks.py",
            "problems/talk/asks.py": """
                import sys
                print(word := open(sys.argv[1]).read(), flush=True)
                sys.exit(42 if input() == word.lower() else 43)
                """,
            "testcases/talk/files/lower.in": "one",
            "testcases/talk/files/upper.in": "TWO",
            "languages.yaml": "shell: {suffixes: .sh, run: [sh, '{source}']}",
            "problems/copy.yaml": "entry: main.sh",
            "testcases/copy/all.yaml": """
                - {input: "", files: {a: {path: a.txt}}, expected: "", expected_files: {b: one two}}
                """,
            "testcases/copy/a.txt": "one\n",
            "solutions/copy/ann/main.sh": "read a < a; read own < own; echo $a $own > b",
            "solutions/copy/ann/own": "two\n",
            "solutions/talk/echo.py": "print(input())",
            "problems/double.py": "def check(args, expected, actual): return expected == actual",
            "solutions/double/right.py": "twice = lambda n: 2 * n",
            "solutions/double/wrong.py": "twice = lambda n: n * n",
            "solutions/double/broken.py": "def twice(:",
            "solutions/double/peeks.py": f"open({str(workspace.root / 'problems/echo.yaml')!r})",
            "solutions/double/time_limit_exceeded/slow.py": "sum(range(3 * 10**9))",
        }
    )
    options = ("run", "--time-scale", 0.2)
    assert workspace.judge(*options, "--out", "local").returncode == 1
    assert workspace.judge(*options, "--scheduler", cluster.address).returncode == 1
    local, remote = workspace.rows(out="local"), workspace.rows()
    blank = dict.fromkeys(MEASURED)
    assert [row | blank for row in remote] == [row | blank for row in local]
    assert {row["worker"] for row in remote} == {"steady"}
    assert {row["verdict"] for row in remote} == {"AC", "WA", "CE", "RE", "TLE", "SKIP"}
    assert workspace.verdicts()["ann"] == ["AC"]
    assert workspace.verdicts()["echo.py"] == ["AC", "WA"]
    assert not descendants(cluster.steady.pid)


def test_an_engine_runs_on_the_cluster_and_inside_a_worker(cluster):
    spec = {"function": {"name": "twice", "params": {"n": "int"}, "returns": "int"}}
    problem = judge.Problem(
        spec, [{"args": [2]}, {"args": [3]}], reference="twice = lambda n: n + n"
    )
    with judge.Engine(scheduler=cluster.address, time_scale=100) as engine:
        result = engine.judge(problem, "twice = lambda n: n * n")
        assert [(it.verdict, it.worker) for it in result.cases] == [
            ("AC", "steady"),
            ("WA", "steady"),
        ]
        future = engine.submit(problem, textwrap.dedent(NAMED.format(seconds=200)))
        eventually(lambda: named(cluster.steady.pid, "sleeper"))
        future.cancel()
        eventually(lambda: not descendants(cluster.steady.pid))
    task = cluster.client.submit(judge.Engine(jobs=1).judge, problem, "twice = abs", pure=False)
    assert task.result(60).verdict == "WA"
    del task
    eventually(lambda: cluster.client.run(gc.collect) and not descendants(cluster.steady.pid))


def test_test_files_run_on_the_cluster(cluster):
    tests = "from problem import n\ndef test_one(): assert n == 1\ndef test_two(): assert n == 2"
    with judge.Engine(scheduler=cluster.address) as engine:
        result = engine.judge(judge.Problem({"tests": {}}, {"test_n.py": tests}), "n = 1")
    assert [(case.verdict, case.worker) for case in result.cases] == [
        ("AC", "steady"),
        ("WA", "steady"),
    ]


def test_named_files_arguments_and_a_grader_reach_the_cluster(cluster):
    spec = {"io": {"input": "a.in", "output": "a.out"}, "python": {"grader": "g.py"}}
    grader = "import sys, problem\nopen('a.out', 'w').write(open('a.in').read() + sys.argv[1])"
    cases = [{"input": "a", "argv": ["b"], "expected": "ab", "exit_code": 3}]
    problem = judge.Problem(spec, cases, programs={"g.py": f"{grader}\nsys.exit(problem.STATUS)"})
    with judge.Engine(scheduler=cluster.address) as engine:
        (case,) = engine.judge(problem, "STATUS = 3").cases
    assert (case.verdict, case.worker) == ("AC", "steady")


def test_cases_share_a_process_on_the_cluster(cluster):
    spec = {"function": {"name": "count", "params": {"n": "int"}, "returns": "int"}}
    cases = [{"args": [n], "expected": 1} for n in range(12)]
    source = "seen = []\ncount = lambda n: seen.append(n) or print(len(seen)) or 1 + len(seen[3:])"
    with judge.Engine(jobs=1, scheduler=cluster.address, isolation="solution") as engine:
        result = engine.judge(judge.Problem(spec, cases), source)
    assert result.verdict == "AC"
    assert {it.printed.strip() for it in result.cases} == {"1", "2", "3"}


def test_a_packed_batch_needs_none_of_the_workspaces_files(workspace, tmp_path):
    (suite,) = load(workspace.write(ECHO).root).suites
    packed = pack(Batch(suite.problem, suite.solutions[0], suite.cases))
    workspace.root.rename(tmp_path / "gone")
    cases = packed.unpack(tmp_path).cases
    texts = [(case.input.read_text(), case.expected.read_text()) for case in cases]
    assert texts == [("one\n", "one\n"), ("two\n", "2\n")]


def test_a_references_large_answers_travel_both_ways_in_parts(cluster, workspace, tmp_path):
    workspace.write(
        {
            "problems/p.yaml": "answers: reference",
            **{f"testcases/p/g/{n}.in": str(n) for n in range(5)},
            "solutions/p/reference.py": "print(input() * 12_000_000)",
            "solutions/p/a.py": "print(input().replace('3', '4') * 12_000_000)",
        }
    )
    # The worker has another cache, so it can have the answers only from the judge.
    done = workspace.judge(
        *("run", "solutions/p/a.py", "-j1", "--scheduler", cluster.address),
        env={"JUDGE_CACHE": str(tmp_path / "cache")},
    )
    assert workspace.verdicts() == {"a.py": ["AC", "AC", "AC", "WA", "AC"]}, done.output


def test_a_killed_worker_loses_and_repeats_nothing(cluster, workspace):
    names = [f"{letter}.py" for letter in "abcd"]
    workspace.write(DOUBLE | {f"solutions/double/{n}": NAMED.format(seconds=1) for n in names})
    with (
        cluster.worker("doomed") as doomed,
        started(workspace, "run", "--scheduler", cluster.address, "--time-scale", 10) as process,
    ):
        eventually(lambda: named(doomed.pid, "sleeper"))
        below = descendants(doomed.pid)
        doomed.kill()
        output = process.communicate(timeout=120)[0]
    assert process.returncode == 0, output
    assert workspace.verdicts() == {name: ["AC"] * 3 for name in names}
    assert (workspace.root / "reports/run.jsonl").read_text().count('"record":"result"') == 12
    assert not any(map(is_alive, below))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_stopping_the_judge_stops_its_cases_on_the_workers(cluster, workspace, number):
    workspace.write(DOUBLE | {"solutions/double/a.py": NAMED.format(seconds=200)})
    with started(workspace, "run", "--scheduler", cluster.address, "--time-scale", 100) as process:
        eventually(lambda: named(cluster.steady.pid, "sleeper"))
        process.send_signal(number)
        process.communicate(timeout=60)
    assert process.returncode == (130 if number == signal.SIGINT else -9)
    eventually(lambda: not descendants(cluster.steady.pid))


@needs("javascript")
def test_batches_find_the_one_worker_with_their_toolchain_though_it_restarts(cluster, workspace):
    workspace.write(
        {
            "problems/p.yaml": "limits: {time: 10s}",
            "testcases/p/g.yaml": "- {input: '', expected: ''}",
            "solutions/p/a.js": "process.title = 'sleeper'; setTimeout(() => {}, 1000)",
        }
    )
    (suite,) = load(workspace.root).suites
    with Settings(scheduler=cluster.address).open_pool() as pool:
        with cluster.worker("first", NODE="node") as first:
            request = pool.start([Batch(suite.problem, suite.solutions[0], suite.cases)])
            eventually(lambda: named(first.pid, "sleeper"))
        with cluster.worker("second", NODE="node"):
            assert request.ended.wait(50)
    assert [(it.verdict, it.worker) for it in request.results] == [("AC", "second")]


def test_a_worker_with_another_version_is_named(cluster, workspace, tmp_path):
    Workspace(tmp_path / "old").write({"judge/__init__.py": "__version__ = '0.0.1'"})
    workspace.write(ECHO)
    with cluster.worker("old", PYTHONPATH=str(tmp_path / "old")):
        done = workspace.judge("run", "--scheduler", cluster.address)
    assert done.returncode == 2
    assert "has judge 0.0.1, and this is" in done.stderr


def test_an_unreachable_scheduler_is_named(workspace):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        done = workspace.write(ECHO).judge("run", "--scheduler", address)
    assert done.returncode == 2
    assert done.stderr.startswith(f"cannot reach a Dask scheduler at {address}")
    assert "Traceback" not in done.stderr
