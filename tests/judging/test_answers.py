"""`answers: reference`."""

import os
import signal
from pathlib import Path

import pytest

import judge
from judge.engine.batch import Batch
from judge.engine.pool import WorkerPool
from judge.engine.stored_answers import with_answer_loaded
from judge.judging.answers import ReferenceAnswers
from judge.model.diagnostic import InputError
from judge.workspace.cases.text import cases_text
from judge.workspace.load import load
from judge.workspace.spec.write import spec_text
from tests.engine.batches import batch_of
from tests.languages.judged import needs
from tests.processes import NAMED, eventually, named, started

SPEC = "function: {name: twice, params: {n: int}, returns: int}\nanswers: reference\n"
OPEN = {
    "problems/p.yaml": SPEC,
    "testcases/p/g.yaml": "[{args: [1]}, {args: [2]}, {args: [3]}]",
    "solutions/p/reference.py": "twice = lambda n: 2 * n",
}
ANY = "function: {name: twice, params: {n: int}, returns: any}\nanswers: reference\n"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="module")
def pool():
    with WorkerPool.local(jobs=2) as pool:
        yield pool


def suite_of(workspace, files):
    found = load(workspace.write(files).root)
    assert not found.diagnostics
    return found.suites[0]


def answers(pool, workspace, files):
    """Return how many had to be computed, and all of them."""
    wanted = ReferenceAnswers(pool, suite_of(workspace, files))
    return wanted.missing, [with_answer_loaded(case).expected for case in wanted.compute().cases]


def test_a_run_judges_and_reports_by_them_and_hides_a_hidden_groups(workspace):
    workspace.write(
        OPEN
        | {
            "problems/p.yaml": SPEC + "groups: {secret: {hidden: true}}",
            "testcases/p/g.yaml": "[{args: [2]}, {args: [3]}, {args: [0], expected: 0}]",
            "testcases/p/secret.yaml": "[{args: [432100]}]",
            "solutions/p/square.py": "twice = lambda n: n * n % 1000",
            "problems/echo.yaml": "groups: {g: {answers: reference}}",
            "testcases/echo/g/1.in": b"caf\xe9\n",
            "testcases/echo/g/2.in": "two\n",
            "solutions/echo/reference.py": "open(1, 'wb', 0).write(open(0, 'rb').read())",
            "solutions/echo/wrong_answer/two.py": "print('two')",
        }
    )
    done = workspace.judge("run", "--format", "md,junit")
    assert done.returncode == 1
    assert done.stderr.startswith("Computing 5 reference answers\n")
    assert workspace.verdicts()["square.py"] == ["AC", "WA", "AC", "WA"]
    assert workspace.verdicts()["wrong_answer/two.py"] == ["WA", "AC"]
    assert workspace.verdicts()["reference.py"] == ["AC"] * 6
    assert "input | n = 3\n   expected | 6\n     actual | 9" in done.stdout
    written = [path.read_text() for path in (workspace.root / "reports").iterdir()]
    assert not [text for text in [*written, done.output] if "864200" in text or "432100" in text]
    assert "secret  1 case, hidden, 1 answer from the reference" in workspace.judge("list").stdout


def test_only_what_decides_an_answer_has_it_computed_again(pool, workspace):
    assert answers(pool, workspace, OPEN) == (3, [2, 4, 6])
    harmless = "title: T\nlimits: {time: 9}\ncompare: {tolerance: 1}\ngroups: {g: {hidden: true}}"
    assert answers(pool, workspace, {"problems/p.yaml": SPEC + harmless}) == (0, [2, 4, 6])
    cases = "[{args: [3], name: x}, {args: [5]}, {args: [5]}]"
    assert answers(pool, workspace, {"testcases/p/g.yaml": cases}) == (1, [6, 10, 10])
    reference = {"solutions/p/reference.py": "twice = lambda n: n"}
    assert answers(pool, workspace, reference) == (2, [3, 5, 5])
    assert answers(pool, workspace, {"problems/p.yaml": ANY})[0] == 2


def test_a_file_counts_by_its_bytes(pool, workspace):
    files = {"problems/p.yaml": "answers: reference", "solutions/p/reference.py": "print(input())"}
    assert answers(pool, workspace, files | {"testcases/p/g/1.in": "a"}) == (1, ["a\n"])
    wanted = ReferenceAnswers(pool, suite_of(workspace, {"testcases/p/g/1.in": "b"}))
    workspace.write({"testcases/p/g/1.in": "c"})
    with pytest.raises(InputError, match=r"g/1\.in: the input changed while the reference ran"):
        wanted.compute()
    assert answers(pool, workspace, {"testcases/p/g/1.in": "b"}) == (1, ["b\n"])


@needs("c")
def test_a_header_that_the_reference_includes_counts(pool, workspace, tmp_path, monkeypatch):
    (header := tmp_path / "include" / "value.h").parent.mkdir()
    monkeypatch.setenv("CFLAGS", f"-I{header.parent}")
    source = '#include <stdio.h>\n#include <value.h>\nint main() { printf("%d", VALUE); }'
    files = {
        "problems/p.yaml": "answers: reference",
        "testcases/p/g.yaml": "[{input: ''}]",
        "solutions/p/reference.c": source,
    }
    for value in "12":
        header.write_text(f"#define VALUE {value}")
        assert answers(pool, workspace, files) == (1, [value])


def test_changed_reuses_the_results_whose_answers_stay(workspace):
    spec = SPEC + "groups: {secret: {hidden: true}}"
    secret = {"problems/p.yaml": spec, "testcases/p/secret.yaml": "[{args: [7]}, {args: [8]}]"}
    workspace.write(OPEN | secret | {"solutions/p/a.py": "twice = lambda n: n + n"})
    assert judge.run(workspace.root).exit_code == 0
    workspace.write({"solutions/p/reference.py": "twice = lambda n: 2 * n + (n == 2)"})
    run = judge.run(workspace.root, "solutions/p/a.py", changed=True, case=["g", "secret/0"])
    assert list(run.results.verdict) == ["AC", "WA", "AC", "AC"]
    assert list(run.results.cached) == [True, False, True, True]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            {"solutions/p/reference.py": "twice = lambda n: [0, 0][n]"},
            r"g\.yaml:1: the reference reference\.py gets RE on g/1: IndexError.*\n.*case: g/2",
        ),
        (
            {"solutions/p/reference.py": "def twice(:"},
            r"problems/p\.yaml: the reference reference\.py cannot give the answers: SyntaxError",
        ),
        (
            {
                "problems/p.yaml": SPEC + "groups: {g: {hidden: true}}",
                "solutions/p/reference.py": "def twice(n): raise ValueError(n)",
            },
            "gets RE on g/0: crashed, or exited without an answer, on a hidden case",
        ),
        (
            {"problems/p.yaml": ANY, "solutions/p/reference.py": "twice = lambda n: [object()]"},
            "returns an object of type object on g/0, which is not plain data",
        ),
    ],
)
def test_a_failing_reference_is_an_error(pool, workspace, files, message):
    with pytest.raises(InputError, match=message):
        answers(pool, workspace, OPEN | files)


def test_only_the_failing_references_problem_is_left_out(workspace):
    other = {name.replace("/p", "/q"): text for name, text in OPEN.items()}
    workspace.write(OPEN | other | {"solutions/p/reference.py": "twice = lambda n: 2 // (n - 2)"})
    run = judge.run(workspace.root)
    assert (run.exit_code, list(run.summary.problem), run.warnings) == (2, ["q"], [])
    assert ["gets RE on g/1" in error for error in run.errors] == [True]
    assert list(judge.run(workspace.root, case="g/0").summary.problem) == ["p", "q"]
    checked = workspace.judge("check")
    assert checked.returncode == 2
    assert "1 problem sound as far as checked; 1 error in the files" in checked.stdout


def test_check_reruns_a_slow_solution_on_them(workspace):
    slow = "import time\ndef twice(n):\n    while time.process_time() < 0.42: pass\n    return 0"
    files = {
        "problems/p.yaml": SPEC + "limits: {time: 400ms}",
        "testcases/p/g.yaml": "[{args: [0]}]",
        "solutions/p/time_limit_exceeded/slow.py": slow,
    }
    checked = workspace.write(OPEN | files).judge("check")
    assert "close to the quickest slow solution" in checked.stdout
    assert checked.returncode == 0


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        (SPEC + "groups: {g: {answers: cases}}", "testcases/p/g.yaml:1: the case lacks 'expected'"),
        (SPEC.replace("reference", "a.py"), "p.yaml:2: answers must be reference or cases"),
        (SPEC, "problems/p.yaml: there is no reference solution to give the answers"),
    ],
)
def test_bad_settings(workspace, spec, message):
    workspace.write({"problems/p.yaml": spec, "testcases/p/g.yaml": "[{args: [1]}]"})
    assert message in str(load(workspace.root).errors[0])


def test_a_spec_and_its_cases_are_written_back(workspace):
    spec = SPEC + "groups: {g: {answers: reference}}"
    suite = suite_of(workspace, OPEN | {"problems/p.yaml": spec})
    files = {
        "problems/p.yaml": spec_text(suite.problem),
        "testcases/p/g.yaml": cases_text(suite.problem, suite.cases),
    }
    again = suite_of(workspace, files)
    assert again.problem == suite.problem
    assert [(it.input, it.lacks_answer) for it in again.cases] == [((n,), True) for n in (1, 2, 3)]


def test_a_stopped_run_keeps_its_answers_and_another_waits_its_turn(pool, workspace):
    spec = SPEC + "limits: {time: 100}"
    reference = NAMED.format(seconds=100)
    workspace.write(OPEN | {"problems/p.yaml": spec, "solutions/p/reference.py": reference})
    with started(workspace, "run", "-j1") as first:
        eventually(lambda: named(first.pid, "sleeper"))
        beats = [1, 2, 3]
        with pytest.raises(IndexError):
            ReferenceAnswers(pool, suite_of(workspace, {})).compute(lambda _: beats.pop())
        assert len(named(os.getpid(), "sleeper")) == 1
        first.send_signal(signal.SIGINT)
        assert first.wait(60) == 130
    assert ReferenceAnswers(pool, suite_of(workspace, {})).missing == 2


def test_damage_is_never_taken_for_an_answer(pool, workspace, cache):
    suite = suite_of(workspace, OPEN)
    cases = ReferenceAnswers(pool, suite).compute().cases
    (pack,) = cache.rglob("*.pack")
    whole = pack.read_bytes()
    for damaged in (b"", whole[:-3], whole[:-20] + b"x" + whole[-19:]):
        pack.write_bytes(damaged)
        assert ReferenceAnswers(pool, suite).missing == 3
    pack.write_bytes(whole.replace(b"K\x04.", b"K\x05.", 1))
    five = batch_of("twice = lambda n: 5").solution
    (outcomes,) = pool.run([Batch(suite.problem, five, cases[1:2])])
    assert "the cache has lost the reference's answer" in outcomes[0].message
    assert answers(pool, workspace, {}) == (3, [2, 4, 6])


def test_a_solution_cannot_read_them(pool, workspace):
    suite = suite_of(workspace, OPEN)
    pack = ReferenceAnswers(pool, suite).compute().cases[0].expected.pack
    assert Path(pack).read_bytes()
    workspace.write({"solutions/p/peeks.py": f"open({pack!r})"})
    run = judge.run(workspace.root, "solutions/p/peeks.py", sandbox="require")
    assert all(message.startswith("PermissionError") for message in run.results.message)


def test_the_references_own_bytes_pass_unless_the_process_or_a_hook_fails(workspace):
    reply = "import os\nos.write(4, b'2\\n{}')\nos._exit({})"
    workspace.write(
        OPEN
        | {
            "testcases/p/g.yaml": "[{args: [1]}]",
            "solutions/p/same.py": "twice = lambda n: print('hi') or n + n",
            "solutions/p/other.py": "twice = lambda n: 22",
            "solutions/p/crashes.py": reply.format("\\f{}", 3),
            "solutions/p/fails.py": reply.format('\\f{"failure":"exception"}', 0),
            "solutions/p/twice.py": reply.format("2\\n\\f{}", 0),
        }
    )
    results = judge.run(workspace.root).results.set_index("solution")
    assert results.verdict.to_dict() == {
        "crashes.py": "RE",
        "fails.py": "RE",
        "other.py": "WA",
        "reference.py": "AC",
        "same.py": "AC",
        "twice.py": "RE",
    }
    assert results.actual["same.py"] == "2"
    assert '"printed":"hi\\n"' in (workspace.root / "reports/run.jsonl").read_text()
    workspace.write({"problems/p.py": "def check(args, expected, actual): return actual == 22"})
    assert list(judge.run(workspace.root, "solutions/p/same.py").results.verdict) == ["WA"]


@pytest.mark.parametrize(
    ("spec", "reference", "solution"),
    [
        (
            SPEC,
            "import os; os.write(4, b'5\\n'); os._exit(0)",
            "import os; os.write(4, b'6\\n'); os._exit(0)",
        ),
        (
            SPEC.replace("s: int", "s: double") + "compare: {tolerance: 0}",
            "twice = lambda n: 2**53 + 1",
            "",
        ),
        (ANY, "twice = lambda n: {float('nan')}", ""),
    ],
)
def test_bytes_alone_pass_no_answer_that_the_comparator_rejects(
    workspace, spec, reference, solution
):
    files = {"solutions/p/reference.py": reference, "solutions/p/a.py": solution or reference}
    workspace.write(OPEN | files | {"problems/p.yaml": spec})
    assert set(judge.run(workspace.root, "solutions/p/a.py").results.verdict) == {"WA"}
