"""`isolation: solution`, on Python programs that read stdin."""

import textwrap
from dataclasses import replace

import pytest

import judge
from judge.engine.batch import Batch
from judge.engine.pool import WorkerPool
from judge.model.limits import MB, Limits
from judge.model.problem import Isolation, ProblemSpec
from judge.model.source import Source, SourceFile
from judge.model.suite import Case, Solution
from judge.model.verdict import FAILURES

PROBLEM = ProblemSpec(
    "p", limits=Limits(time=0.3, memory=64 * MB, output=MB), isolation=Isolation.SOLUTION
)
PRINT_PID = "import os, sys; os.write(2, b'%d ' % os.getpid())\n"
"""Starts each program, so that a result's `printed` tells which process it came from."""

# Each prints the number on the first line of its input.
STAY_SHARED = {
    "input": "print(input())",
    "readline": "input = sys.stdin.readline; print(input())",
    "imported_streams": "from sys import stdin, stdout; stdout.write(next(stdin))",
    "buffers": "sys.stdout.buffer.write(sys.stdin.buffer.read().split()[0])",
    "open": "print(open(0).read().split()[0])",
    "open_both": "given, out = open(0), open(1, 'w'); out.write(given.readline())",
    "devices": "open('/dev/stdout', 'w').write(open('/dev/stdin').readline())",
    "size": "os.write(1, os.read(0, os.fstat(0).st_size).split()[0])",
    "mmap": "import mmap; print(int(mmap.mmap(0, 0, prot=mmap.PROT_READ).readline()))",
    "closes_stdout": "print(input()); sys.stdout.close()",
    "closes_descriptors": "print(input(), flush=True); os.closerange(0, 3)",
    "redirects": "print(input(), flush=True); os.dup2(os.open(os.devnull, os.O_WRONLY), 1)",
    "fileinput": "import fileinput; print(next(fileinput.input()))",
    "exit": "print(input()); exit(); print('never')",
    "quit": "print(input()); quit(0)",
    "sys_exit": "if __name__ == '__main__': print(input()); sys.exit(0)",
    "new_stdout": "sys.stdout = open(1, 'w'); print(input())",
    "two_files": "sys.stdout, out = open(1, 'w'), open(1, 'w'); out.write(input())",
    "rewrapped": "import io; sys.stdout = io.TextIOWrapper(sys.stdout.detach()); print(input())",
    "builtins": "import builtins; builtins.input = sys.stdin.readline; print(input())",
    "typing": "from typing import List\nclass Node: pass\nnodes: List[Node] = print(input())",
    "file_in_sys": "sys.out = open(1, 'w'); sys.out.write(input())",
    "buffer_of_c": "import ctypes; ctypes.CDLL(None).puts(input().encode())",
    "finalize": "import weakref; weakref.finalize(os, print, input())",
    "at_exit": """
        import atexit, io
        sys.stdout = io.StringIO()
        atexit.register(lambda: sys.__stdout__.write(sys.stdout.getvalue()))
        print(input())
        """,
    "fast_io": """
        import io
        class Fast(io.IOBase):
            def __init__(self, stream):
                self.descriptor, self.parts = stream.fileno(), []
                self.write = self.parts.append
            def readline(self):
                return os.read(self.descriptor, 99).split()[0].decode()
            def flush(self):
                while self.parts:
                    os.write(self.descriptor, self.parts.pop(0).encode())
        sys.stdin, sys.stdout = Fast(sys.stdin), Fast(sys.stdout)
        print(sys.stdin.readline())
        """,
    "stdout_with_finalizer": """
        class Writer(list):
            write = list.append
            def __del__(self):
                os.write(1, "".join(self).encode())
        sys.stdout = Writer()
        print(input())
        """,
    "global_with_finalizer": """
        from sys import stdout
        class Writer(list):
            def __del__(self):
                stdout.writelines(self)
        writer = Writer([input()])
        """,
    "thread": """
        import threading
        def main():
            threading.main_thread().join()
            print(input())
        sys.setrecursionlimit(1 << 20)
        threading.stack_size(1 << 26)
        threading.Thread(target=main).start()
        """,
    "executor": """
        from concurrent.futures import ThreadPoolExecutor
        executor = ThreadPoolExecutor()
        executor.submit(lambda: print(input()))
        """,
}
END_THEIR_PROCESS = {
    "os_exit": "print(input(), flush=True); print('lost'); os._exit(0)",
    "closes_all": "print(input(), flush=True); os.closerange(0, 256)",
    "daemon": """
        import threading, time
        def chatter(sleep=time.sleep, write=os.write):
            sleep(5)
            write(1, b"late")
        threading.Thread(target=chatter, daemon=True).start()
        print(input())
        """,
    "keeps_a_file": "os.kept = open(1, 'w', closefd=False); os.kept.write(input())",
    "logging": """
        import logging
        logging.basicConfig(stream=sys.stdout, format="%(message)s")
        logging.error(input())
        """,
}


@pytest.fixture(scope="module")
def judged():
    def results(text, cases, problem=PROBLEM, **settings):
        source = Source(SourceFile("a.py", (PRINT_PID + textwrap.dedent(text)).encode()))
        return pool.run([Batch(problem, Solution("p", "python", source), cases, **settings)])[0]

    with WorkerPool.local(jobs=1) as pool:
        yield results


def numbers(count):
    """Cases whose inputs get shorter, and have more than the first line that is the answer."""
    return tuple(Case("g", str(n), f"{n}\n" + "-1\n" * (count - n), str(n)) for n in range(count))


def verdicts(results):
    return " ".join(result.verdict for result in results)


def processes(results):
    """For each result, the number of its process, counted in the order of first appearance."""
    pids = [result.printed.split()[0] for result in results]
    return [list(dict.fromkeys(pids)).index(pid) for pid in pids]


@pytest.mark.parametrize("name", STAY_SHARED | END_THEIR_PROCESS)
def test_an_idiom_gives_the_answers_that_it_gives_alone(judged, name):
    text = (STAY_SHARED | END_THEIR_PROCESS)[name]
    # Captured answers are not compared, so no rerun can hide a wrong one.
    shared = judged(text, numbers(3), captures_answers=True)
    alone = judged(text, numbers(1), captures_answers=True)
    assert [result.answer.split() for result in alone + shared] == [["0"], ["0"], ["1"], ["2"]]
    assert processes(shared) == ([0, 0, 0] if name in STAY_SHARED else [0, 1, 2])


def test_each_case_starts_as_in_a_process_of_its_own(judged):
    text = """
        import __main__, builtins, gc, signal, threading
        print(sorted(globals()), vars(__main__) is globals(), hasattr(builtins, "left"))
        print(sys.getrecursionlimit(), sys.get_int_max_str_digits(), threading.stack_size(1 << 20))
        print(gc.isenabled(), gc.get_threshold(), signal.alarm(9), hasattr(sys, "left"))
        for stream in sys.stdin, sys.stdout, sys.stderr:
            print(stream.name, stream.encoding, stream.errors, stream.line_buffering)
        print(sys.stdout is sys.__stdout__, threading.main_thread().is_alive(), [*sys.stdin])
        print(sys.argv, sys.path, sys.gettrace(), sys.getprofile(), len(gc.callbacks))
        print(threading.gettrace(), threading.getprofile(), threading.active_count())
        builtins.left = sys.left = True
        sys.argv.append("left"), sys.path.append("left"), gc.callbacks.append(lambda *_: None)
        for install in sys.settrace, sys.setprofile, threading.settrace, threading.setprofile:
            install(lambda *_: None)
        sys.setrecursionlimit(999), sys.set_int_max_str_digits(999)
        gc.disable(), gc.set_threshold(9)
        """
    cases = tuple(Case("g", name, "é\r\nb\rc", "") for name in "abc")
    (alone,) = judged(text, cases[:1], captures_answers=True)
    shared = judged(text, cases, captures_answers=True)
    assert [result.answer for result in shared] == [alone.answer] * 3
    assert processes(shared) == [0, 0, 0] and "é" in alone.answer


def test_a_case_reads_its_own_input_and_no_later_one(judged, tmp_path):
    text = """
        given = sys.stdin.read()
        print(given, end="")
        for descriptor in range(256):
            try:
                assert b"sec" + b"ret" not in os.pread(descriptor, 1 << 20, 0) or "ret" in given
            except OSError:
                pass
        """
    large = "12345\n" * 100_000
    inputs = [large, "a\n", "", large[:99_000], tmp_path / "b.in", "secret\n"]
    inputs[4].write_text(large)
    cases = tuple(Case("g", str(n), given, "") for n, given in enumerate(inputs))
    results = judged(text, cases, captures_answers=True)
    assert [result.answer for result in results] == [*inputs[:4], large, "secret\n"]
    assert processes(results) == [0] * 6


def test_a_program_that_sets_its_precision_too_late_gains_nothing_from_earlier_cases(judged):
    text = """
        from decimal import Decimal, getcontext
        total = Decimal(10**30) + int(input())
        getcontext().prec = 50
        print(int(total) - 10**30)
        """
    assert verdicts(judged(text, numbers(3))) == "AC WA WA"


@pytest.mark.parametrize(
    ("act", "verdict"),
    [
        ("print('wrong')", "WA"),
        ("sys.exit(3)", "RE"),
        ("1 / 0", "RE"),
        ("sum(range(10**9))", "TLE"),
        ("b'x' * (80 << 20)", "MLE"),
        ("print('x' * (2 << 20))", "OLE"),
    ],
)
def test_a_failure_is_confirmed_alone_and_spares_the_other_cases(judged, act, verdict):
    results = judged(f"print(n := int(input()))\nif n == 2: {act}", numbers(4))
    assert verdicts(results) == f"AC AC {verdict} AC"
    assert processes(results)[:3] == [0, 0, 1]


def test_a_recursion_limit_that_just_suffices_alone_fails_no_case(judged):
    text = """
        def descend(levels):
            return levels and descend(levels - 1) + 1
        sys.setrecursionlimit(40)
        print(descend(int(input())))
        """
    alone = verdicts(judged(text, numbers(40), replace(PROBLEM, isolation=Isolation.CASE)))
    deepest = alone.count("AC") - 1
    assert verdicts(judged(text, numbers(40)[deepest : deepest + 2])) == "AC RE"


def test_a_solution_stops_only_at_a_failure_that_stands(judged):
    text = """
        os.runs = getattr(os, "runs", 0) + 1
        print(-1 if (n := int(input())) == 4 or os.runs > 2 else n)
        """
    assert verdicts(judged(text, numbers(6), stop_at=FAILURES)) == "AC AC AC AC WA SKIP"


def test_no_process_gets_a_hidden_and_a_visible_case_or_one_case_twice(judged):
    text = """
        os.seen = [*getattr(os, "seen", []), input()]
        print(os.seen[-1])
        print(*os.seen, file=sys.stderr)
        """
    cases = tuple(replace(case, hidden=case.name in "01") for case in numbers(4))
    results = judged(text, cases, repeat=2)
    assert verdicts(results) == "AC AC AC AC"
    assert [result.printed.split()[1:] for result in results] == [[], [], ["2"], ["2", "3"]]


def test_helper_modules_are_fresh_and_a_checker_judges_each_case(workspace):
    workspace.write(
        {
            "problems/echo.yaml": "isolation: solution\nentry: main.py\ncompare: {checker: c.py}",
            "problems/c.py": """
                import sys
                sys.exit(42 if open(sys.argv[1]).read().split() == input().split() else 43)
                """,
            "testcases/echo/all.yaml": str([{"input": n, "expected": "any"} for n in "123"]),
            "solutions/echo/a/main.py": "from parts import io; io.echo()",
            "solutions/echo/a/parts/io.py": """
                from os import getpid
                from sys import stdin
                seen, out = [], open(1, "w")
                def echo():
                    seen.append(stdin.read().strip())
                    print(*seen, f"\\n{getpid()}", file=out)
                """,
        }
    )
    for isolation, process_count in ((None, 1), ("case", 3)):
        results = judge.run(workspace.root, jobs=1, isolation=isolation).results
        assert list(results.verdict) == ["AC"] * 3
        assert len({actual.split()[-1] for actual in results.actual}) == process_count


def test_python_settings_apply_to_each_case():
    settings = {"ignore_prompts": True, "ignore_top_level_errors": True, "prelude": "leetcode"}
    cases = [{"input": f"{n}\n1", "expected": f"{n} 1"} for n in "123"]
    problem = judge.Problem({"python": settings, "isolation": "solution"}, cases)
    text = f"{PRINT_PID}1 / 0\nprint(input('n? '), stdin.read())"
    with judge.Engine(jobs=1) as engine:
        results = engine.judge(problem, text).cases
    assert (verdicts(results), processes(results)) == ("AC AC AC", [0, 0, 0])
