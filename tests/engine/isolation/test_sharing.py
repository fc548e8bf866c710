"""`isolation: solution`, on solutions that leave things behind or try to gain by it."""

import random
import textwrap
from dataclasses import replace
from pathlib import Path

import pytest

from judge.engine.batch import Batch
from judge.engine.pool import WorkerPool
from judge.languages.catalogue import language_of
from judge.model.kinds import STDOUT, Function, Param
from judge.model.limits import MB, Limits
from judge.model.problem import Isolation, ProblemSpec
from judge.model.source import Source, SourceFile
from judge.model.suite import Case, Solution
from judge.model.types import INT, STRING, VOID, array_of
from judge.model.verdict import FAILURES
from tests.languages.judged import needs

LIMITS = Limits(time=0.3, memory=64 * MB, output=MB)
ACT = Function("act", (Param("what", STRING), Param("values", array_of(INT))), INT)
SAME = Function("same", (Param("n", INT),), INT)
HARMLESS = dict.fromkeys(["plain", "state", "change", "leak"], "AC")
VERDICTS = HARMLESS | {"wrong": "WA", "hog": "MLE", "loop": "TLE", "exit": "RE", "raise": "RE"}


@pytest.fixture(scope="module")
def judged():
    def results(name, text, kind, cases, isolation=Isolation.SOLUTION, limits=LIMITS, **settings):
        problem = ProblemSpec("p", kind, limits=limits, isolation=isolation)
        source = Source(SourceFile(name, textwrap.dedent(text).encode()))
        batch = Batch(problem, Solution("p", language_of(name), source), tuple(cases), **settings)
        return pool.run([batch])[0]

    with WorkerPool.local(jobs=1) as pool:
        yield results


def numbers(count):
    return [Case("g", str(n), (n,), n) for n in range(count)]


def verdicts(results):
    return " ".join(it.verdict for it in results)


@pytest.mark.parametrize(
    ("suffix", "seed"),
    [
        (".py", 0),
        pytest.param(".cpp", 3, marks=needs("cpp")),
        pytest.param(".java", 4, marks=needs("java")),
        pytest.param(".js", 5, marks=needs("javascript")),
    ],
)
def test_both_isolations_give_the_same_verdicts(judged, suffix, seed):
    draw = random.Random(seed)
    acts = [*VERDICTS, *draw.choices(list(HARMLESS), k=30 if suffix in (".py", ".cpp") else 4)]
    acts = ["plain", "plain", *draw.sample(acts, len(acts))]
    values = [draw.randrange(100) for _ in range(5)]
    cases = [Case("g", str(n), (what, values), sum(values)) for n, what in enumerate(acts)]
    text = (Path(__file__).parent / "solutions" / f"acts{suffix}").read_text()

    apart, shared = (judged(f"a{suffix}", text, ACT, cases, it) for it in Isolation)

    assert verdicts(apart) == verdicts(shared) == " ".join(VERDICTS[it] for it in acts)
    assert shared[1].printed.split() == ["plain", "2"]
    for what, result in zip(acts, shared, strict=True):
        words = result.printed.split()  # The act, and how many calls its process has had.
        if result.verdict == "AC":
            assert words[:-1] == [what]
        else:
            assert words in ([], [what, "1"])


COUNTING = """
    calls = []
    def same(n):
        calls.append(n)
        print(calls)
        return n
    """


def test_hidden_and_visible_cases_never_share_a_process(judged):
    cases = [replace(it, hidden=it.name in "23") for it in numbers(6)]
    results = judged("a.py", COUNTING, SAME, cases)
    assert [it.printed.strip() for it in results] == ["[0]", "[0, 1]", "", "", "[4]", "[4, 5]"]


def test_no_process_gets_a_repeated_case_twice(judged):
    text = "seen = set()\ndef same(n):\n    print(n in seen, len(seen)); seen.add(n); return n"
    results = judged("a.py", text, SAME, numbers(3), repeat=2)
    assert [it.printed.split() for it in results] == [["False", str(n)] for n in range(3)]
    assert [len(it.repeats_ms) for it in results] == [2, 2, 2]


def test_a_solution_stops_only_at_a_failure_that_stands(judged):
    text = (
        "calls = []\ndef same(n):\n    calls.append(n)\n    return -1 if n == 6 or calls[2:] else n"
    )
    results = judged("a.py", text, SAME, numbers(9), stop_at=FAILURES)
    assert verdicts(results) == "AC AC AC AC AC AC WA SKIP SKIP"


def test_a_solution_that_always_crashes_gets_every_verdict(judged):
    text = "import os\ndef same(n):\n    return n if n >= 30 else os._exit(3)"
    assert verdicts(judged("a.py", text, SAME, numbers(70))).split() == ["RE"] * 30 + ["AC"] * 40


def test_a_far_offset_in_the_answer_file_is_not_counted_as_output(judged):
    text = "import os\ndef same(n):\n    os.lseek(4, 2**40, 0)\n    os._exit(0)"
    assert verdicts(judged("a.py", text, SAME, numbers(2))) == "RE RE"


def test_an_earlier_reply_is_not_taken_for_that_of_a_case_without_one(judged):
    text = "import os\ndef same(n):\n    return os._exit(0) if n else 0"
    cases = [replace(case, expected=0) for case in numbers(2)]
    assert verdicts(judged("a.py", text, SAME, cases)) == "AC RE"


def test_a_short_reply_after_a_long_one_needs_no_rerun(judged):
    cases = [Case("g", str(n), (n,), n) for n in (10**9, 1, 2)]
    results = judged("a.py", COUNTING, SAME, cases)
    assert results[-1].printed.strip() == "[1000000000, 1, 2]"


def test_work_that_earlier_cases_did_cannot_bring_one_within_its_limit(judged):
    text = """
        import time
        def same(n):
            while time.process_time() < [0.1, 0.14, 0.4][n]:
                pass
            return n
        """
    results = judged("a.py", text, SAME, numbers(3))
    assert verdicts(results) == "AC AC TLE"
    assert results[1].cpu_ms < 80 < results[0].cpu_ms


def test_work_after_a_forged_reply_is_charged_to_the_next_case(judged):
    text = r"""
        import os, time
        def same(n):
            os.write(4, b'0\n\f{"time_ms":0}')
            os.write(5, b".")
            os.read(6, 1)
            while time.process_time() < 0.1:
                pass
            os.write(4, b'1\n\f{"time_ms":0}')
            os.write(5, b".")
            os.read(6, 1)
        """
    results = judged("a.py", text, SAME, numbers(2))
    assert verdicts(results) == "AC AC"
    assert results[1].cpu_ms > 80


def test_no_later_input_is_within_reach(judged):
    text = """
        import os
        def act(what, values):
            for descriptor in range(256):
                try:
                    print(os.pread(descriptor, 999, 0).count(b"sec" + b"ret") or "", end="")
                except OSError:
                    pass
            return 0
        """
    cases = [Case("g", str(n), ("secret", []), 0) for n in range(3)]
    assert [it.printed for it in judged("a.py", text, ACT, cases)] == ["1", "1", "1"]


def test_a_thread_that_is_left_ends_with_its_case(judged):
    text = """
        import os, threading, time
        def chatter():
            for _ in range(1000):
                time.sleep(0.001)
                os.write(1, b"late")
        def same(n):
            if n == 1:
                threading.Thread(target=chatter).start()
            else:
                time.sleep(0.02)
            return n
        """
    results = judged("a.py", text, SAME, numbers(4))
    assert [(it.verdict, it.printed) for it in results[2:]] == [("AC", "")] * 2
    assert results[1].verdict == "AC"


@needs("javascript")
def test_a_timer_that_is_left_ends_with_its_case(judged):
    text = """
        let calls = 0;
        export async function same(n) {
          console.log(++calls);
          if (n === 1) setTimeout(() => console.log("late"), 5);
          if (n === 2) await new Promise((resolve) => setTimeout(resolve, 30));
          if (n === 3) Promise.reject(new Error());
          return n;
        }
        """
    results = judged("a.mjs", text, SAME, numbers(4))
    assert verdicts(results) == "AC AC AC AC"
    assert [it.printed.strip() for it in results] == ["1", "2", "1", "2"]


def test_each_case_has_its_own_peak_of_memory(judged):
    text = "def same(n):\n    b'x' * ([0, 30, 0, 70, 0][n] << 20)\n    return n"
    results = judged("a.py", text, SAME, numbers(5))
    assert verdicts(results) == "AC AC AC MLE AC"
    assert results[2].memory_mb < 10 < 29 < results[1].memory_mb


@needs("cpp")
def test_an_exec_does_not_hide_a_peak_of_memory(judged):
    text = """
        #include <cstdlib>
        #include <cstring>
        #include <errno.h>
        #include <unistd.h>
        char *volatile block;
        int same(int n) {
            if (!n || getenv("AGAIN")) return n;
            memset(block = (char *)malloc(12 << 20), 1, 12 << 20);
            setenv("AGAIN", "1", 1);
            return execl(program_invocation_name, "again", nullptr);
        }
        """
    results = judged("a.cpp", text, SAME, numbers(2), limits=replace(LIMITS, memory=12 * MB))
    assert verdicts(results) == "AC MLE"


def test_each_case_has_its_own_output_and_limit_on_it(judged):
    kind = Function("say", (Param("n", INT),), VOID, answer=(STDOUT,))
    sizes = [600_000, 3, 600_000, 1_100_000, 0, 5]
    cases = [Case("g", str(n), (size,), "x" * size) for n, size in enumerate(sizes)]
    results = judged("a.py", "def say(n):\n    print(end='x' * n)", kind, cases)
    assert verdicts(results) == "AC AC AC OLE AC AC"


def test_answers_that_together_pass_the_output_limit_need_no_other_process(judged):
    kind = Function("text", (Param("n", INT),), STRING)
    cases = [Case("g", str(n), (n,), "x" * 400_000) for n in range(4)]
    text = "seen = []\ntext = lambda n: seen.append(n) or print(len(seen)) or 'x' * 400_000"
    assert [it.printed.strip() for it in judged("a.py", text, kind, cases)] == list("1234")


def test_a_case_that_waits_is_stopped(judged):
    text = "import time\ndef same(n):\n    time.sleep(0 if n else 30)\n    return n"
    assert verdicts(judged("a.py", text, SAME, numbers(3))) == "TLE AC AC"


@pytest.mark.parametrize("act", ["os.closerange(5, 7)", "os.write(5, b'junk'); time.sleep(0.01)"])
def test_meddling_with_the_pipes_of_a_shared_process_changes_no_verdict(judged, act):
    text = f"""
        import os, time
        def same(n):
            try:
                {act}
            except OSError:
                pass
            return n
        """
    assert verdicts(judged("a.py", text, SAME, numbers(3))) == "AC AC AC"
