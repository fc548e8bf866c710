"""Interactive problems, through the real command."""

import json
from pathlib import Path

import pytest

from judge.languages.catalogue import language_named, language_of
from judge.sandbox.confinement import Confinement
from tests.workspaces import Workspace

GUESSING = sorted(it for it in Path(__file__).with_name("guessing").iterdir() if it.is_file())

# It answers each line with "ok", and ends as the lines tell it. The input says how long it takes
# over each, so that the verdicts can be seen not to depend on which program is the quicker.
INTERACTOR = """
    import os, sys, time
    pause, secret = open(sys.argv[1]).read().split()
    for line in sys.stdin:
        time.sleep(float(pause))
        if line == "wrong\\n":
            open(sys.argv[3] + "judgemessage.txt", "w").write(f"it was {secret}")
            sys.exit(43)
        if line == "right\\n":
            sys.exit(42)
        if line == "abort\\n":
            os.abort()
        if line == "where\\n":
            print(sys.argv[1], flush=True)
        if line == "hang\\n":
            time.sleep(20)
        while line == "spin\\n" and time.process_time() < 20:
            pass
        print("ok", flush=True)
    sys.exit(43)
    """
START = "import os, sys, time\nsay = lambda text: print(text, flush=True)\n"
SPIN = "while time.process_time() < 20: pass"
SOLUTIONS = {
    "right": ("say('a'); input(); say('right')", "AC", ""),
    "right_then_talks": ("say('right'); say('x' * 2_000_000)", "AC", ""),
    "right_then_crashes": ("say('right'); os._exit(3)", "RE", "exited with status 3"),
    "right_then_reads": ("say('right'); input()", "RE", "EOFError"),
    "right_then_spins": (f"say('right')\n{SPIN}", "TLE", "used more than 300ms"),
    "wrong_then_reads": ("say('wrong'); input()", "WA", "the interactor says: it was 7"),
    "wrong_then_crashes": ("say('wrong'); os.abort()", "WA", "the interactor says"),
    "wrong_then_spins": (f"say('a\\n' * 8 + 'wrong')\n{SPIN}", "WA", "the interactor says"),
    "wrong_then_floods": ("say('wrong'); sys.stdin.read(); say('y\\n' * 10**6)", "WA", "the int"),
    "crashes_first": ("say('a'); 1 / 0", "RE", "ZeroDivisionError"),
    "leaves": ("say('a')", "WA", "rejected by the interactor"),
    "unsent_and_slow": (f"print('wrong')\n{SPIN}", "TLE", "used more than 300ms"),
    "unsent": ("print('wrong'); sys.stdin.readline()", "TLE", "the solution and the interactor"),
    "floods": ("sys.stdout.write('x' * 5_000_000)", "OLE", "wrote more than the limit of 4MB"),
    "swells": ("x = b'x' * 100_000_000", "MLE", "used more than the limit of 64MB"),
    "fails_interactor": ("say('abort'); input()", "JE", "problems/talk.py: the interactor failed"),
}
SLOW = {
    "sleeps": ("time.sleep(20)", "TLE", "was still not done after 1.15s"),
    "hangs_interactor": ("say('hang'); input()", "JE", "the interactor failed: was still not done"),
    "spins_interactor": ("say('spin'); input()", "JE", "the interactor failed: used more than"),
}
PEEKS = """
say("where")
try:
    say(open(input()).read() and "wrong")
except PermissionError:
    say("right")
"""
TESTLIB = """
    import sys
    given, output, answer = sys.argv[1:]
    print(open(given).read(), flush=True)
    if not (line := sys.stdin.readline()).strip().isdigit():
        print("wrong output format", file=sys.stderr)
        sys.exit(2)
    open(output, "w").write(line)
    """
# The solution is told a word in its first run, and must say it in its second.
RELAY = """
    import sys
    order, text = open(sys.argv[1]).read().split()
    print(order, text, flush=True)
    answer = sys.stdin.readline().strip()
    if order == "hear":
        open(sys.argv[3] + "nextpass.in", "w").write(f"recall {answer}")
    sys.exit(42 if order == "hear" or answer == open(sys.argv[2]).read() else 43)
    """


def solutions(problem, texts):
    return {f"solutions/{problem}/samples/{name}.py": START + it[0] for name, it in texts.items()}


def is_installed(path):
    return language_named(language_of(path.name)).toolchain()


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("interaction"))
    files = {
        "problems/talk.py": INTERACTOR,
        "problems/order.yaml": """
            interactor: talk.py
            limits: {time: 300ms, memory: 64MB, output: 4MB}
            groups: {secret: {hidden: true}}
            """,
        "testcases/order/open.yaml": "[{name: quick, input: 0 7}, {name: slow, input: 0.05 7}]",
        "testcases/order/secret/direct.in": "0 7",
        **solutions("order", SOLUTIONS),
        "problems/slow.yaml": """
            interactor: talk.py
            limits: {time: 50ms}
            program_limits: {time: 0.2}
            """,
        "testcases/slow/all.yaml": "- input: 0 7",
        **solutions("slow", SLOW),
        "problems/long.yaml": "{interactor: talk.py, limits: {time: 10s}}",
        "testcases/long/all.yaml": "- input: 0 7",
        **solutions(
            "long",
            {
                end: (f"for n in range(1500): say(n); input()\nsay('{end}')",)
                for end in ("right", "wrong")
            },
        ),
        "solutions/long/peeks.py": START + PEEKS,
        "problems/testlib.yaml": "{interactor: asks.py, protocol: testlib}",
        "problems/asks.py": TESTLIB,
        "testcases/testlib/all.yaml": """
            - {name: right, input: 4, expected: 8}
            - {name: wrong, input: 4, expected: 9}
            - {name: unchecked, input: 4}
            - {name: rejected, input: -4, expected: -8}
            - {name: checked, input: 4, compare: {checker: halves.py}}
            """,
        "problems/halves.py": """
            import sys
            print("points", int(open(sys.argv[2]).read()) / 2, file=sys.stderr)
            sys.exit(7)
            """,
        "solutions/testlib/samples/double.py": "print(2 * int(input()))",
        "problems/twice.yaml": "{interactor: relay.py, passes: 2}",
        "problems/relay.py": RELAY,
        "testcases/twice/all.yaml": "- {input: hear abc, expected: abc}",
        "solutions/twice/reverses.py": "print(input().split()[1][::-1])",
        "solutions/twice/samples/forgets.py": "print(input().split()[1][1:])",
    }
    for path in GUESSING:
        problem = f"by_{path.suffix[1:]}"
        files[f"problems/{problem}/{path.name}"] = path.read_bytes()
        files[f"problems/{problem}.yaml"] = f"interactor: {problem}/{path.name}"
        files[f"testcases/{problem}/all.yaml"] = "- input: ''"
        files[f"solutions/by_py/{path.name}"] = path.read_bytes()
        files[f"solutions/{problem}/guess.py"] = path.with_name("guess.py").read_bytes()
        files[f"solutions/{problem}/run_time_error/quits.py"] = "print(50); input(); exit(1)"
    files["solutions/by_py/time_limit_exceeded/Unsent.java"] = """
        public class Unsent {
            public static void main(String[] args) throws Exception {
                new java.io.PrintWriter(System.out).println(37);
                System.in.read();
            }
        }
        """
    workspace.write(files).judge("run", "--format", "all")
    return workspace


def results_of(judged, problem, solution):
    lines = map(json.loads, (judged.root / "reports/run.jsonl").read_text().splitlines())
    found = {
        it["case"]: {"message": "", "conversation": ""} | it
        for it in lines
        if it["record"] == "result" and (it["problem"], it["solution"]) == (problem, solution)
    }
    assert found
    return found


@pytest.mark.parametrize("name", SOLUTIONS)
def test_the_verdict_is_the_same_whichever_program_is_the_quicker(judged, name):
    _, verdict, message = SOLUTIONS[name]
    results = results_of(judged, "order", f"samples/{name}.py")
    assert [it["verdict"] for it in results.values()] == [verdict] * 3
    assert results["open/quick"]["message"] == results["open/slow"]["message"]
    assert results["open/quick"]["message"].startswith(message)


@pytest.mark.parametrize("name", SLOW)
def test_each_program_has_its_own_limits(judged, name):
    (result,) = results_of(judged, "slow", f"samples/{name}.py").values()
    assert result["verdict"] == SLOW[name][1] and SLOW[name][2] in result["message"]


def test_a_deadlock_suggests_a_flush_and_names_the_line(judged):
    result = results_of(judged, "order", "samples/unsent.py")["open/quick"]
    assert "were both waiting; flush the output" in result["message"]
    assert (result["line"], result["conversation"]) == (3, "")


def test_a_deadlock_is_found_among_the_threads_of_a_runtime(judged):
    (result,) = results_of(judged, "by_py", "time_limit_exceeded/Unsent.java").values()
    if result["verdict"] == "SKIP":
        pytest.skip("Java is not installed")
    assert result["verdict"] == "TLE" and "were both waiting" in result["message"]


def test_the_conversation_is_kept_unless_the_group_is_hidden(judged):
    results = results_of(judged, "order", "samples/right.py")
    assert (
        results["open/quick"]["conversation"] == "  solution: a\ninteractor: ok\n  solution: right"
    )
    assert results["secret/direct"]["conversation"] == ""
    assert (
        "7"
        not in results_of(judged, "order", "samples/wrong_then_reads.py")["secret/direct"][
            "message"
        ]
    )
    flood = results_of(judged, "order", "samples/wrong_then_floods.py")["open/quick"]
    assert flood["conversation"] == "  solution: wrong"


def test_a_long_conversation_is_recorded_only_if_it_fails(judged):
    (right,), (wrong,) = (
        results_of(judged, "long", f"samples/{end}.py").values() for end in ("right", "wrong")
    )
    assert (right["verdict"], right["conversation"], wrong["verdict"]) == ("AC", "", "WA")
    assert wrong["conversation"].startswith("...\n")
    assert wrong["conversation"].endswith("  solution: 1499\ninteractor: ok\n  solution: wrong")


@pytest.mark.parametrize("report", ["junit.xml", "summary.md", "report.html"])
def test_reports_show_the_end_of_a_failed_conversation(judged, report):
    assert "solution: abort" in (judged.root / "reports" / report).read_text()


def test_the_solution_has_no_way_to_the_interactors_files(judged):
    if not Confinement.detect().landlock_abi:
        pytest.skip("this kernel has no Landlock")
    (result,) = results_of(judged, "long", "peeks.py").values()
    assert result["verdict"] == "AC", result


def test_what_a_testlib_interactor_writes_is_checked(judged):
    results = results_of(judged, "testlib", "samples/double.py")
    assert {
        case: (it["verdict"], it["message"], it.get("score")) for case, it in results.items()
    } == {
        "all/right": ("AC", "", None),
        "all/wrong": ("WA", "line 1, token 1: expected '9', got '8'", None),
        "all/unchecked": ("AC", "", None),
        "all/rejected": ("WA", "the interactor says: wrong output format", None),
        "all/checked": ("AC", "the checker says: points 4.0", 4),
    }


def test_an_interactor_asks_for_a_second_pass(judged):
    (right,) = results_of(judged, "twice", "reverses.py").values()
    (wrong,) = results_of(judged, "twice", "samples/forgets.py").values()
    assert (right["verdict"], wrong["verdict"]) == ("AC", "WA")
    assert wrong["message"] == "in pass 2: rejected by the interactor"
    assert wrong["conversation"] == "interactor: recall bc\n  solution: c"


@pytest.mark.parametrize("path", GUESSING, ids=lambda it: it.name)
def test_each_language_can_take_either_side(judged, path):
    if not is_installed(path):
        pytest.skip(f"there is no toolchain for {path.name}")
    problem = f"by_{path.suffix[1:]}"
    runs = [("by_py", path.name), (problem, "guess.py"), (problem, "run_time_error/quits.py")]
    results = [results_of(judged, *run)["all/0"] for run in runs]
    assert [it["verdict"] for it in results] == ["AC", "AC", "RE"]
    assert results[0]["conversation"] == results[1]["conversation"]
    assert results[0]["conversation"].endswith("  solution: 37\ninteractor: =")


def test_results_are_reused_until_the_interactor_changes(workspace):
    files = {
        "problems/talk.yaml": "interactor: talk/asks.py\ncompare: {checker: talk/asks.py}",
        "problems/talk/asks.py": "exit(42 if input() == open('word.txt').read() else 43)",
        "problems/talk/word.txt": "yes",
        "testcases/talk/all/one.in": "",
        "solutions/talk/yes.py": "print('yes')",
    }
    done = workspace.write(files).judge("run")
    assert "talk.yaml:1: the checker has no effect, because a Kattis interactor" in done.output
    for word, verdict, cached in (("yes", "AC", "true"), ("no", "WA", "false")):
        workspace.write({"problems/talk/word.txt": word}).judge("run", "--changed")
        (row,) = workspace.rows()
        assert (row["verdict"], row["cached"].lower()) == (verdict, cached)
