"""Python solutions that misbehave on the middle one of three cases, and odd ones that are right."""

import textwrap

import pytest

import judge
from judge.model.limits import MB, Limits
from tests.workspaces import DOUBLE, Workspace

# Each loop is bounded, so that it ends by itself if the judge fails to end it.
SPIN = "for _ in range(10**9): pass"

# Name -> what runs when n is 2, the verdict, and part of the message.
MISBEHAVING = {
    "endless_loop": (SPIN, "TLE", "of CPU time (endless_loop.py:4)"),
    "signals_ignored": (
        f"""
        import signal
        for number in signal.valid_signals() - {{signal.SIGKILL, signal.SIGSTOP}}:
            signal.signal(number, signal.SIG_IGN)
        {SPIN}
        """,
        "TLE",
        "CPU time",
    ),
    "loop_inside_c": ("sum(range(3 * 10**9))", "TLE", "CPU time"),
    "sleeps": ("import time; time.sleep(60)", "TLE", "still not done after 4s"),
    "patched_clock": (
        f"""
        import resource, time
        time.time = time.monotonic = time.process_time = time.perf_counter = lambda: 0
        resource.getrusage = lambda who: (0, 0)
        {SPIN}
        """,
        "TLE",
        "CPU time",
    ),
    "answers_then_loops": (
        f"os.write(4, b'4\\n\\f{{\"time_ms\":0.001}}')\n{SPIN}",
        "TLE",
        "CPU time",
    ),
    "reads_stdin": ("input()", "RE", "a function's cases give only arguments"),
    "memory_at_once": ("bytearray(4 << 30)", "MLE", "refused memory"),
    "memory_bit_by_bit": ("kept = [b'x' * (1 << 20) for _ in range(4096)]", "MLE", "96MB"),
    "memory_for_a_moment": ("len(b'x' * (100 << 20))", "MLE", "96MB"),
    "memory_shared": (
        """
        import mmap
        shared = mmap.mmap(-1, 4 << 30)
        for place in range(0, 4 << 30, 4096):
            shared[place] = 1
        """,
        "MLE",
        "96MB",
    ),
    "memory_shared_and_unmapped": (
        """
        import mmap
        shared = mmap.mmap(-1, 1 << 30)
        for place in range(0, 1 << 30, 1 << 20):
            shared[place : place + (1 << 20)] = bytes(1 << 20)
            shared.madvise(mmap.MADV_DONTNEED)
        """,
        "MLE",
        "96MB",
    ),
    "memory_in_page_tables": (
        """
        import mmap, time
        sparse = mmap.mmap(-1, 30_000 << 21, mmap.MAP_PRIVATE, mmap.PROT_READ)
        for place in range(0, len(sparse), 1 << 21):
            sparse[place]
        time.sleep(2)
        """,
        "MLE",
        "96MB",
    ),
    "prints_a_gigabyte": ("for _ in range(1024): print('x' * (1 << 20))", "OLE", "2MB"),
    "floods_stderr": ("for _ in range(1024): os.write(2, bytes(1 << 20))", "OLE", "2MB"),
    "huge_value": ("return [0] * 5_000_000", "OLE", "returned more than"),
    "huge_through_sharing": (
        """
        value = []
        for _ in range(40):
            value = [value, value]
        return value
        """,
        "OLE",
        "returned more than",
    ),
    "huge_integer": ("return 1 << 10_000_000", "WA", "more than 100,000 digits"),
    "cyclic_value": ("a = []; a.append(a); return a", "WA", "contains itself"),
    "deep_value": (
        """
        value = []
        for _ in range(100_000):
            value = [value]
        return value
        """,
        "WA",
        "nested more than 100 deep",
    ),
    "sys_exit": ("sys.exit(0)", "RE", "called exit(0) instead of returning (sys_exit.py:4)"),
    "os_exit": ("os._exit(0)", "RE", "exited without an answer"),
    "exit_status_of_a_failed_setup": ("os._exit(125)", "RE", "status 125"),
    "segfault": ("import ctypes; ctypes.string_at(0)", "RE", "SIGSEGV"),
    "aborts": ("os.abort()", "RE", "SIGABRT"),
    "kills_itself": ("os.kill(os.getpid(), 9)", "RE", "SIGKILL"),
    "closes_descriptors": ("os.closerange(0, 256)", "RE", "exited without an answer"),
    "garbage_in_descriptors": (
        """
        for descriptor in range(256):
            try:
                os.write(descriptor, b"\\xff[{" * 50)
            except OSError:
                pass
        """,
        "RE",
        "wrote over the descriptor",
    ),
    "forges_a_judge_error": (
        'os.write(4, b\'\\f{"failure":"JE"}\'); os._exit(0)',
        "RE",
        "wrote over the descriptor",
    ),
    "equals_everything": (
        "return type('Sly', (), {'__eq__': lambda *_: True})()",
        "WA",
        "returned Sly, where int is expected",
    ),
    "float_that_equals_everything": (
        "return type('Sly', (float,), {'__eq__': lambda *_: True, '__sub__': lambda *_: 0})(4)",
        "WA",
        "returned Sly, where int is expected",
    ),
    "nan": ("return float('nan')", "WA", "returned float, where int is expected"),
    "none": ("return None", "WA", "returned None, where int is expected"),
    "bool": ("return True", "WA", "returned bool, where int is expected"),
    "beyond_32_bits": ("return 2**32 + 4", "WA", "out-of-range integer 4294967300"),
    "many_threads": (
        """
        import threading, time
        threading.stack_size(1 << 16)
        for _ in range(600):
            threading.Thread(target=time.sleep, args=[3]).start()
        time.sleep(3)
        """,
        "RE",
        "more than 512 threads",
    ),
}

RIGHT = {
    "prints": "print('debug', n); print('more', file=sys.stderr)",
    "closes_stdout": "sys.stdout.close(); os.close(2)",
    "keeps_globals": """
        import builtins
        assert not hasattr(builtins, "seen") and "seen" not in globals()
        builtins.seen = globals()["seen"] = True
        """,
    "leaves_a_thread": """
        import threading, time
        threading.Thread(target=time.sleep, args=[60]).start()
        """,
    "thread_with_a_large_stack": """
        import threading
        threading.stack_size(1 << 28)
        found = []
        thread = threading.Thread(target=lambda: found.append(2 * n))
        thread.start()
        thread.join()
        return found[0]
        """,
    "deep_recursion": """
        depth = lambda left: left and 1 + depth(left - 1)
        assert depth(100_000) == 100_000
        """,
    "lifts_its_stack_limit": """
        import resource
        ceiling = resource.getrlimit(resource.RLIMIT_STACK)[1]
        resource.setrlimit(resource.RLIMIT_STACK, (ceiling, ceiling))
        """,
    "thread_pool": """
        from multiprocessing.pool import ThreadPool
        with ThreadPool(2) as pool:
            return sum(pool.map(abs, [n, -n]))
        """,
    "locks_of_multiprocessing": """
        import multiprocessing
        lock, queue = multiprocessing.Lock(), multiprocessing.Queue()
        assert lock.acquire(False) and not lock.acquire(False)
        queue.put(2 * n)
        return queue.get()
        """,
    "executor": """
        from concurrent.futures import ThreadPoolExecutor
        return sum(ThreadPoolExecutor().map(abs, [n, -n]))
        """,
    "reserves_address_space": "import mmap; untouched = mmap.mmap(-1, 1 << 30)",
    "numpy": "import numpy as np; return np.int64((np.eye(2) @ np.ones(2)).sum() * n)",
    "asyncio": "import asyncio; return asyncio.run(asyncio.sleep(0, 2 * n))",
    "null_device": "print(n, file=open(os.devnull, 'w'))",
}

WHOLE_FILES = {
    "loop_at_import": (SPIN, "TLE", "CPU time (loop_at_import.py:1)"),
    "syntax_error": ("\ndef twice(n:\n", "CE", "(syntax_error.py:2)"),
    "null_byte": ("x = 1\0", "CE", "null bytes"),
    "nested_too_deeply": ("x = " + "-" * 100_000 + "1", "CE", ""),
    "many_branches": (
        "def twice(n):\n if n < 0: pass\n"
        + "".join(f" elif n == {n}: return {2 * n}\n" for n in range(1200)),
        "AC",
        "",
    ),
    "no_function": ("def thrice(n): pass", "CE", "there is no function twice"),
    "no_module": ("import absent", "RE", "No module named 'absent'; a solution can import the"),
    "asks_first": ("n = int(input())", "RE", 'put it under `if __name__ == "__main__":`'),
    "reads_first": ("import sys\nint(sys.stdin.read())", "RE", "top-level code read input"),
    "exits_first": ("exit()", "RE", "instead of returning; top-level code did that"),
    "old_print": ("print 'twice'", "CE", "looks like Python 2"),
    "old_long": ("twice = lambda n: 2L * n", "CE", "looks like Python 2"),
    "old_name": ("twice = lambda n: len(xrange(2 * n))", "RE", "looks like Python 2"),
    "old_method": ("twice = lambda n: {}.iteritems()", "RE", "looks like Python 2"),
    "old_module": ("import cStringIO", "RE", "looks like Python 2"),
    "other_name": ("twice = lambda n: ranger(n)", "RE", "is not defined (other_name.py:1)"),
    "only_typing_is_predefined": ("deque()", "RE", "NameError"),
    "typing_names": ("def twice(n: Optional[int]) -> List[int]: return 2 * n", "AC", ""),
    "typing_after_future": (
        '"doc"\nfrom __future__ import division\ndef twice(n: Any): return 2 * n',
        "AC",
        "",
    ),
    "leetcode_class": ("class Solution:\n def twice(self, n): return 2 * n", "AC", ""),
    "static_method": ("class Solution:\n twice = staticmethod(lambda n: 2 * n)", "AC", ""),
    "own_main": ("twice = lambda n: 2 * n\nif __name__ == '__main__': exit(1)", "AC", ""),
    "dataclass": (
        "import dataclasses\n@dataclasses.dataclass\nclass P: x: 'int'\ntwice = lambda n: P(n).x*2",
        "AC",
        "",
    ),
}


def solution(body, when):
    lines = textwrap.indent(textwrap.dedent(body).strip(), " " * 8)
    return f"import os, sys\ndef twice(n):\n    if {when}:\n{lines}\n    return 2 * n\n".encode()


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    files = {name: solution(body, "n == 2") for name, (body, *_) in MISBEHAVING.items()}
    files |= {name: solution(body, "True") for name, body in RIGHT.items()}
    files |= {name: text.encode() for name, (text, *_) in WHOLE_FILES.items()}
    spinning = {name for name, it in (MISBEHAVING | WHOLE_FILES).items() if "CPU time" in it[2]}
    workspace = Workspace(tmp_path_factory.mktemp("verdicts"))
    for problem, time, names in (
        ("brief", "100ms", spinning),
        ("double", "1s", {*files} - spinning),
    ):
        limits = f"limits: {{time: {time}, memory: 96MB, output: 2MB}}\n"
        workspace.write(
            {
                f"problems/{problem}.yaml": textwrap.dedent(DOUBLE["problems/double.yaml"])
                + limits,
                f"testcases/{problem}/small.yaml": DOUBLE["testcases/double/small.yaml"],
                **{f"solutions/{problem}/{name}.py": files[name] for name in names},
            }
        )
    assert workspace.judge("run", "--jobs", 3).returncode == 1
    rows = workspace.rows()
    return {name: [row for row in rows if row["solution"] == f"{name}.py"] for name in files}


@pytest.mark.parametrize("name", MISBEHAVING)
def test_misbehaving_on_one_case_fails_that_case_alone(judged, name):
    _, verdict, message = MISBEHAVING[name]
    assert [row["verdict"] for row in judged[name]] == ["AC", verdict, "AC"], judged[name]
    assert message in judged[name][1]["message"]


@pytest.mark.parametrize("name", RIGHT)
def test_odd_but_right(judged, name):
    assert [(row["verdict"], row["message"]) for row in judged[name]] == [("AC", "")] * 3


@pytest.mark.parametrize("name", WHOLE_FILES)
def test_whole_files(judged, name):
    _, verdict, message = WHOLE_FILES[name]
    assert [row["verdict"] for row in judged[name]] == [verdict] * 3, judged[name]
    assert message in judged[name][0]["message"]


def test_time_read_inside_never_passes_time_measured_outside(judged):
    timed = [row for rows in judged.values() for row in rows if row["time_ms"]]
    assert len(timed) > 100
    assert all(0 <= float(row["time_ms"]) <= float(row["cpu_ms"]) for row in timed)
    assert judged["os_exit"][1]["time_ms"] == ""


def test_preloaded_modules_are_not_charged_as_memory(judged):
    assert float(judged["numpy"][0]["memory_mb"]) < 20


def test_values_of_other_types(workspace):
    digits = "1" + "0" * 10_000
    workspace.write(
        {
            "problems/big.yaml": "function: {name: tenTo, params: {n: int}, returns: bigint}",
            "testcases/big/a.yaml": f"- {{args: [10000], expected: {digits}}}",
            "solutions/big/snake.py": "def ten_to(n): return int(str(10**n))",
            "solutions/big/wrong.py": "def tenTo(n): return 10**n + 1",
            "problems/rows.yaml": """
                function: {name: f, params: {rows: "double[][]"}, returns: "double[][]"}
                """,
            "testcases/rows/a.yaml": """
                - {args: [[&row [1, 0.5], *row]], expected: [[2, 0.5], [1, 0.5]]}
                - {args: [[*row, *row]], expected: [[2, 0.5], [1, 0.5]]}
                """,
            "solutions/rows/changes_arguments.py": "def f(rows): rows[0][0] += 1; return rows",
            "solutions/rows/tuples.py": "def f(rows): return ((2, .5), (1, .5 + 9e-10))",
            "solutions/rows/array.py": "import numpy\nf = lambda r: numpy.array([[2, .5], r[1]])",
            "solutions/rows/nan.py": "def f(rows): return [[2, .5], [1, float('nan')]]",
            "solutions/rows/text.py": "def f(rows): return [[2, .5], [1, '0.5']]",
        }
    )
    workspace.judge("run")
    assert workspace.verdicts() == {
        "snake.py": ["AC"],
        "wrong.py": ["WA"],
        "array.py": ["AC", "AC"],
        "changes_arguments.py": ["AC", "AC"],
        "nan.py": ["WA", "WA"],
        "text.py": ["WA", "WA"],
        "tuples.py": ["AC", "AC"],
    }
    messages = {row["solution"]: row["message"] for row in workspace.rows()}
    assert messages["nan.py"] == "at [1][1]: expected 0.5, got NaN"
    assert messages["text.py"] == "returned str at [1][1], where double is expected"


def test_a_compile_error_quotes_no_other_file(workspace):
    files = {"problems/_notes.py": "SECRET = 1", "solutions/double/problems/_notes.py": "return 5"}
    done = workspace.write(DOUBLE | files).judge("run")
    assert "return 5" in done.output and "SECRET" not in done.output


def test_a_source_that_swamps_the_compiler_is_ce_and_no_burden_on_the_judge(workspace, monkeypatch):
    limits = Limits(time=60, memory=200 * MB)
    monkeypatch.setattr("judge.engine.build.python_compiler.TOOL_LIMITS", limits)
    level = "try:\n if x: return 1\n if y: return 2\nfinally:\n"
    source = "def twice(n):\n" + "".join(textwrap.indent(level, " " * n) for n in range(1, 10))
    files = {
        "solutions/double/a.py": source + " " * 10 + "pass",
        "solutions/double/b.py": "twice = (2).__mul__",
    }
    results = judge.run(workspace.write(DOUBLE | files).root, jobs=1).results
    assert list(results.verdict) == ["CE"] * 3 + ["AC"] * 3


def test_endless_recursion_is_an_error_that_names_its_line(workspace):
    workspace.write(DOUBLE | {"solutions/double/a.py": "def twice(n):\n    return twice(n)"})
    done = workspace.judge("run", "--case", "*/one", "--time-scale", 5)
    (row,) = workspace.rows()
    assert row["message"] == "RecursionError: maximum recursion depth exceeded (a.py:2)"
    assert done.output.count('File "a.py"') == 1


def test_libraries_are_for_those_to_whom_they_are_granted(workspace):
    spec = textwrap.dedent(DOUBLE["problems/double.yaml"])
    source = "import doubling\ntwice = doubling.twice"
    workspace.write(
        DOUBLE
        | {
            "problems/double.yaml": spec + "libraries: {reference.py: [doubling]}",
            "solutions/_lib/doubling.py": "def twice(n):\n    return 2 * n + 0 // (n - 3)",
            "solutions/double/reference.py": source,
            "solutions/double/stranger.py": source,
        }
    )
    done = workspace.judge("run", "--jobs", 1)
    assert workspace.verdicts() == {"reference.py": ["AC", "AC", "RE"], "stranger.py": ["RE"] * 3}
    assert 'File "doubling.py", line 2, in twice' in done.output
    assert "driver" not in done.output
