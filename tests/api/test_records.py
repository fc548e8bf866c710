"""`Problem.from_record`, `extract_code`, budgets, `Engine.run`, and the docs' reward functions."""

import ast
import base64
import json
import pickle
import re
import subprocess
import sys
import threading
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import judge
from judge.engine.batch import Batch
from judge.engine.budget import within_budget
from judge.engine.results import not_run
from judge.model.verdict import Verdict
from judge.workspace.from_data import solution_of_text
from tests.workspaces import REPOSITORY

from_record = judge.Problem.from_record


@pytest.fixture(scope="module")
def engine():
    with judge.Engine(jobs=1) as engine:
        yield engine


@pytest.mark.parametrize(
    ("expected", "output", "accepting"),
    [
        ("1 2.50\n", "\n 1.0  2.5 \n\n", "LAC"),
        ("1\n2", "1 2", "AC"),
        ("a b", "a  b", "AC"),
        ("x 1", "x 1.0", "AC"),
        ("YES", "yes", "C"),
        ("0.5", "0.500001", "AC"),
        ("0.5", "0.5001", ""),
        ("1000000", "1000001", ""),
        ("100000000000000000", "100000000000000001", ""),
        ("0101", "101", ""),
        ("0", "00", ""),
        ("1 2", "2 1", ""),
    ],
)
def test_output_is_compared_by_each_harnesss_rules(engine, expected, output, accepting):
    record, code = {"inputs": [""], "outputs": [expected]}, f"print(end={output!r})"
    problems = {
        rules: from_record(record, rules) for rules in ("Livecodebench", "Apps", "Codecontests")
    }
    passed = (name for name in problems if engine.judge(problems[name], code).verdict == "AC")
    assert "".join(name[0] for name in passed) == accepting


@pytest.mark.parametrize(
    ("rules", "given", "expected", "body", "verdict"),
    [
        ("livecodebench", "[3]\n2", "[3, 2]", "*x, y", "AC"),
        ("livecodebench", "[3]\n2", "[[3, 2]]", "[(*x, y)]", "WA"),
        ("livecodebench", "[3]\n2", "[3]", "3", "WA"),
        ("livecodebench", "[4]\n6", "2", "gcd(x[0], y)", "AC"),
        ("livecodebench", "[3]\n2", "0.3", "0.1 + 0.2", "WA"),
        ("apps", [[3], 2], [[3, 2]], "[(*x, y)]", "AC"),
        ("apps", [[3], 2], [5], "x[0] + y", "AC"),
        ("apps", [[3], 2], [3], "x", "AC"),
        ("apps", [[3], 2], [3, 2], "3", "WA"),
        ("apps", [{"2": 5}, 2], [{"5": 2}], "{x[y]: y}", "AC"),
        ("apps", [[3], 2], 3, "np.max(x)", "AC"),
        ("apps", [[3], 2], 3, "type('', (), {'__eq__': lambda *_: True})()", "WA"),
    ],
)
def test_calls_are_compared_by_each_harnesss_rules(engine, rules, given, expected, body, verdict):
    problem = from_record({"inputs": [given], "outputs": [expected], "fn_name": "f"}, rules)
    code = f"class Solution:\n    def f(self, x, y): return {body}"
    assert engine.judge(problem, code).verdict == verdict


def test_a_program_may_exit_or_return_as_under_the_harness(engine):
    problem = from_record(json.dumps({"inputs": [["1", "2"]], "outputs": [["3"]]}), "apps")
    body = "n = 1\ndef add():\n    nonlocal n\n    n += int(stdin.read().split()[1])\nadd()"
    assert engine.judge(problem, f"from os import *\n{body}\nprint(n)\nreturn").verdict == "AC"
    assert engine.judge(problem, "print(3)\nexit(1)", "Python3").verdict == "AC"
    assert engine.judge(problem, "print(3)\n1 / 0").verdict == "RE"
    assert engine.judge(problem, "print(3)\nbreak").cases[0].message.endswith("(solution.py:2)")


def test_a_programs_input_and_output_may_be_numbers(engine):
    tests = f'{{"inputs": [{"9" * 5000}], "outputs": [2500.5]}}'
    problem = from_record({"inputs": None, "input_output": tests})
    assert engine.judge(problem, "print((len(input()) + 1) / 2)").verdict == "AC"


class Payload:
    def __reduce__(self):
        return pytest.fail, ('[{"input": "2", "output": "4", "testtype": "functional"}]',)


def test_whole_records_are_read_and_nothing_is_unpickled(engine):
    livecodebench = {
        "public_test_cases": json.dumps([{"input": "1", "output": "2"}]),
        "private_test_cases": base64.b64encode(zlib.compress(pickle.dumps(Payload()))).decode(),
        "metadata": '{"func_name": "twice"}',
    }
    result = engine.judge(from_record(livecodebench), "def twice(n): return 2 * n")
    assert [(case.case, case.verdict) for case in result.cases] == [
        ("public/0", "AC"),
        ("private/0", "AC"),
    ]
    codecontests = {
        "public_tests": {"input": np.array(["1"]), "output": np.array(["Yes"])},
        "private_tests": {"input": [], "output": []},
        "time_limit": {"seconds": 0, "nanos": 50_000_000},
    }
    with_files = codecontests | {"input_file": "input.txt", "output_file": "output.txt"}
    for record in codecontests, with_files:
        assert engine.judge(from_record(record), "print('YES')").verdict == "AC"
    for problem, limit in (
        (from_record(codecontests), "50ms"),
        (from_record(codecontests, limits={"time": "20ms"}, isolation="solution"), "20ms"),
    ):
        assert limit in engine.judge(problem, "for _ in range(10**9): pass").cases[0].message


@pytest.mark.parametrize(
    ("record", "options", "message"),
    [
        ("{", {}, "record: it is not JSON"),
        ("[]", {}, "record: it must be a dict"),
        ({"question": "?"}, {}, "record: the record has no 'public_test_cases'"),
        ({"input_output": ""}, {}, "record: it has no tests"),
        ({"inputs": ["1"], "outputs": []}, {}, "record: it has 1 inputs and 0 outputs"),
        ({"inputs": [{1}], "outputs": [1]}, {}, "record: inputs cannot be read"),
        ({"inputs": ["", [[1]]], "outputs": ["", ""]}, {}, "record: test 1 of inputs must be text"),
        ({"inputs": ["x"], "outputs": ["1"], "fn_name": "f"}, {}, "record: the input of test 0"),
        (
            {"inputs": [[], [1]], "outputs": [1, 1], "fn_name": "f"},
            {},
            "record: its tests pass from",
        ),
        (
            {"inputs": ["[" * 101 + "]" * 101], "outputs": [1], "fn_name": "f"},
            {},
            "record: test 0 of inputs nests more than 100 deep",
        ),
        ({"private_test_cases": "QUJD"}, {}, "record: private_test_cases is neither JSON nor"),
        ({"inputs": [""], "outputs": [""]}, {"rules": "mbpp"}, "there are no rules 'mbpp'"),
        (
            {"inputs": [""], "outputs": [""]},
            {"limits": {"time": "x"}},
            "limits['time']: cannot read",
        ),
    ],
)
def test_a_bad_record_says_where(record, options, message):
    with pytest.raises(ValueError, match="^" + re.escape(message)):
        from_record(record, **options)


CPP = "int main() {\n}\n"


@pytest.mark.parametrize(
    ("reply", "language", "code"),
    [
        ("print(1)", "python", "print(1)"),
        ("Sorry", "python", ""),
        ("I cannot do that.", "c++", ""),
        ("<think>```python\ninput()\n```", "python", ""),
        ("<think>```py\ninput(1)\n```</think>\n```py\ninput(2)\n```", "py3", "input(2)\n"),
        ("```python\ninput(1)\n```\nOr:\n```python\ninput(2)", "python", "input(2)\n"),
        (
            "```python\ndef f(): g()\n```\nUse:\n```python\nprint(f())\n```",
            "python",
            "def f(): g()\n",
        ),
        ("```\ndef f(): g()\n```\nUse:\n```py\nprint(f())\n```", "python", "def f(): g()\n"),
        ("```py\ndef f(): g()\n```\nFor:\n```py\ndef f(): ...\n```", "python", "def f(): g()\n"),
        ("```py\nprint('''a\n \nb''')\n```", "python", "print('''a\n \nb''')\n"),
        (f"int n;\n// ~~~~\n{CPP}", "cpp", f"int n;\n// ~~~~\n{CPP}"),
        (f"So:\n~~~c\n{CPP}~~~", "c", CPP),
        ("```\nprint(1)\n```\nIt gives:\n```\n1\n```", "python", "print(1)\n"),
        ("print(1)\n```\nDone.", "python", "print(1)\n"),
        (f"```C++\n{CPP}```\n```bash\ng++ a.cpp\n```\n```python\ninput()\n```", "cpp", CPP),
        (f"```cpp\n{CPP}```", "python", ""),
        (CPP, "c", CPP),
    ],
)
def test_code_is_extracted_from_a_chat_answer(reply, language, code):
    assert judge.extract_code(reply, language) == code


def test_threads_take_turns_to_parse(monkeypatch):
    parse, is_parsing = ast.parse, threading.Lock()

    def parse_alone(code):
        assert is_parsing.acquire(blocking=False)
        time.sleep(0.002)
        is_parsing.release()
        return parse(code)

    with monkeypatch.context() as patch, ThreadPoolExecutor(4) as threads:
        patch.setattr(ast, "parse", parse_alone)
        codes = list(threads.map(judge.extract_code, ["f()"] * 8))
    assert codes == ["f()"] * 8


@pytest.mark.parametrize("isolation", ["case", "solution"])
def test_a_budget_bounds_all_the_cases_together(engine, isolation):
    problem = from_record({"inputs": ["0", "30", "0"], "outputs": [""] * 3}, isolation=isolation)
    spins = "import time\nend = time.process_time() + {}\nwhile time.process_time() < end: pass"
    endless = engine.submit(problem, spins.format("int(input())"), budget=0.2).result()
    assert [case.verdict for case in endless.cases] == ["AC", "TLE", "SKIP"]
    assert endless.cases[1].message == "used up the budget of 200ms for all the cases"
    assert endless.cases[1].cpu_ms < 3000  # The time limit is 6 s.
    steady = engine.judge(problem, spins.format(0.12), budget=0.2)
    assert (steady.verdict, steady.cases[2].verdict) == ("TLE", "SKIP")
    assert engine.judge(problem, "", budget=5).verdict == "AC"
    with pytest.raises(ValueError, match="the budget must be a number of seconds above 0"):
        engine.judge(problem, "", budget=0)


@pytest.mark.parametrize(("wall_ms", "verdicts"), [(300, "AC AC AC"), (700, "AC TLE SKIP")])
def test_a_budget_allows_a_second_of_waiting_beyond_three_times_itself(wall_ms, verdicts):
    suite = from_record({"inputs": [""] * 3, "outputs": [""] * 3})._suite
    batch = Batch(suite.problem, solution_of_text(suite, "", "python"), suite.cases, budget=0.05)

    def waiting(batch):
        for case in batch.cases:
            yield replace(not_run(batch, case, Verdict.AC, ""), cpu_ms=1, wall_ms=wall_ms)

    assert " ".join(result.verdict for result in within_budget(batch, waiting)) == verdicts


def test_run_returns_all_that_a_program_wrote(engine):
    ran = engine.run("print(input() * 10**5)", input="ab\n")
    assert (ran.verdict, ran.stdout, ran.stderr, ran.exit_code) == (
        "AC",
        "ab" * 10**5 + "\n",
        "",
        0,
    )
    ran = engine.run("import sys\nprint('a' * 10**5)\nprint('b', file=sys.stderr)\nsys.exit(3)")
    assert (ran.verdict, len(ran.stdout), ran.stderr, ran.exit_code) == ("RE", 10**5 + 1, "b\n", 3)
    assert "ZeroDivisionError" in engine.run("1 / 0").stderr
    assert engine.run("print('a' * 5000)", limits={"output": "1KB"}).verdict == "OLE"
    with pytest.raises(ValueError, match=r"^limits\['time'\]: cannot read"):
        engine.run("", limits={"time": "x"})
    broken = engine.run("(")
    assert (broken.verdict, broken.exit_code, "SyntaxError" in broken.stderr) == ("CE", None, True)


CALLERS = """
import json, multiprocessing
from concurrent.futures import ThreadPoolExecutor

TRUTH = json.dumps({"inputs": [[1], [2]], "outputs": [2, 4], "fn_name": "twice"})
REPLIES = [
    "<think>Hm.</think>\\n```python\\ndef twice(n): return 2 * n\\n```",
    "```python\\ndef twice(n): return n + 1\\n```",
    "```python\\nimport os\\ndef twice(n): os._exit(0)\\n```",
    "I give up.",
]

def score(reply):
    if "compute_score" in globals():
        return compute_score(data_source="", solution_str=reply, ground_truth=TRUTH, extra_info={})
    chat = [{"role": "assistant", "content": reply}]
    return sum(reward(prompts=["", ""], completions=[reply, chat], input_output=[TRUTH] * 2)) / 2

with ThreadPoolExecutor(4) as threads:
    print(list(threads.map(score, REPLIES)))
with multiprocessing.get_context("fork").Pool(2) as workers:
    print(workers.map(score, REPLIES))
"""


@pytest.mark.parametrize("function", ["compute_score", "reward"])
def test_the_docs_reward_functions_work_from_threads_and_forks(function):
    blocks = re.findall(r"```python\n(.*?)```", (REPOSITORY / "docs/library.md").read_text(), re.S)
    (code,) = (block for block in blocks if f"def {function}(" in block)
    done = subprocess.run([sys.executable, "-c", code + CALLERS], capture_output=True, text=True)
    assert done.stdout == "[1.0, 0.0, 0.0, 0.0]\n" * 2, done.stderr
