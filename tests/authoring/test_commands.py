"""`judge generate`, `stress`, `check` and `growth`, as their users run them."""

import shutil

import pytest
import yaml

from judge.authoring.growth.outputs import output_paths
from tests.workspace.reading import load_suite
from tests.workspaces import DOUBLE, REPOSITORY

TOTAL = {
    "problems/total.yaml": """
        function: {name: total, params: {xs: "int[]"}, returns: long}
        constraints:
          xs: {length: [1, 30], range: [0, 1000000000]}
        """,
    "solutions/total/reference.py": "def total(xs): return sum(xs)",
}
SKIPS_THIRD = {"solutions/total/skips.py": "def total(xs): return sum(xs[:2] + xs[3:])"}
HIDES = "groups: {secret: {hidden: true}}\n"
TWICE = {**DOUBLE, "solutions/double/reference.py": "def twice(n): return 2 * n"}


def shipped(workspace, problem):
    """Copy a shipped problem, with its reference and the Python solutions that are wrong."""
    (workspace.root / "problems").mkdir()
    for path in REPOSITORY.glob(f"problems/{problem}.*"):
        shutil.copy(path, workspace.root / "problems")
    others = shutil.ignore_patterns("*.cpp", "*.c", "*.java", "*.js", "time_limit_exceeded")
    for top in ("testcases", "solutions"):
        shutil.copytree(REPOSITORY / top / problem, workspace.root / top / problem, ignore=others)
    return workspace


def printed_cases(done):
    blocks = [block for block in done.stdout.split("\n\n") if block.startswith("- name:")]
    return {case["name"]: case for block in blocks for case in yaml.safe_load(block)}


def append(workspace, name, text):
    with open(workspace.root / name, "a") as file:
        file.write(text)


class TestGenerate:
    def test_writes_the_references_answers_and_the_same_file_again(self, workspace):
        workspace.write(TOTAL)
        assert workspace.judge("generate", "total", "--count", 15).returncode == 0
        path = workspace.root / "testcases/total/generated.yaml"
        first, cases = path.read_text(), load_suite(workspace.root, "total").cases
        assert [case.expected for case in cases] == [sum(case.input[0]) for case in cases]
        assert len(cases) == 15 and "- name: smallest\n  args:\n    xs: [0]\n" in first
        assert workspace.judge("generate", "total", "--count", 15, "-j", 1).returncode == 0
        assert path.read_text() == first
        assert not (workspace.root / "reports").exists()

    def test_follows_a_spec_that_its_old_cases_break(self, workspace):
        workspace.write(TOTAL).judge("generate", "total", "--count", 3)
        workspace.write({"problems/total.yaml": TOTAL["problems/total.yaml"].replace("30", "4")})
        assert workspace.judge("generate", "total").returncode == 0
        assert max(len(it.input[0]) for it in load_suite(workspace.root, "total").cases) == 4

    def test_leaves_out_what_the_reference_fails_on(self, workspace):
        fragile = {"solutions/total/reference.py": "def total(xs): return xs[1]"}
        done = workspace.write(TOTAL | fragile).judge("generate", "total")
        assert done.returncode == 1 and "IndexError" in done.stdout
        lengths = [len(case.input[0]) for case in load_suite(workspace.root, "total").cases]
        assert len(lengths) == 20 and min(lengths) > 1

    @pytest.mark.parametrize(
        ("files", "code", "words"),
        [
            ({"testcases/total/generated.yml": "- {args: [[1]], expected: 1}"}, 2, "a person"),
            ({"solutions/total/reference.py": "def total(:"}, 2, "reference.py:1: the reference"),
            ({"solutions/total/reference.py": "def total(xs): 1 / 0"}, 1, "gave up"),
            ({"problems/total.py": "def check(a, b, c): return False"}, 1, "its own answer"),
            ({"problems/total.py": "def check(a, b, c): 1 / 0"}, 3, "problems/total.py:1"),
        ],
    )
    def test_writes_nothing_that_it_cannot_vouch_for(self, workspace, files, code, words):
        done = workspace.write(TOTAL | files).judge("generate", "total")
        assert (done.returncode, words in done.output) == (code, True), done.output
        assert not (workspace.root / "testcases/total/generated.yaml").exists()


class TestStress:
    def test_finds_each_wrong_bomb_sweeper_with_no_hook(self, workspace):
        done = shipped(workspace, "bomb_sweeper").judge(
            "stress", "bomb_sweeper", "wrong_answer", "solutions/bomb_sweeper/run_time_error/"
        )
        cases = printed_cases(done)
        wrong = workspace.root.glob("solutions/bomb_sweeper/*_*/*.py")
        assert done.returncode == 1 and set(cases) == {path.stem for path in wrong}
        assert cases["misses_diagonals"]["args"]["board"] == ["..", ".B"]

    def test_finds_the_go_solution_that_never_captures(self, workspace):
        name = "wrong_answer/never_captures.py"
        done = shipped(workspace, "go_scoreboard").judge("stress", "go_scoreboard", name)
        board = printed_cases(done)["never_captures"]["args"]["board"]
        assert len(board) * len(board[0]) <= 12

    @pytest.mark.skipif(not shutil.which("g++"), reason="needs a C++ compiler")
    def test_finds_an_overflow_in_a_cpp_sum(self, workspace):
        narrow = """
            #include <vector>
            long long total(std::vector<int> xs) {
                unsigned sum = 0;
                for (int x : xs) sum += x;
                return static_cast<int>(sum);
            }
            """
        workspace.write(TOTAL | {"solutions/total/narrow.cpp": narrow})
        done = workspace.judge("stress", "total", "--budget", 200)  # A busy machine needs more.
        assert printed_cases(done)["narrow"]["args"]["xs"] == [147483648, 10**9, 10**9]

    def test_a_check_hook_decides_and_only_right_solutions_are_taken(self, workspace):
        files = {
            "problems/total.py": "def check(args, expected, actual): return actual >= expected",
            "solutions/total/above.py": "def total(xs): return sum(xs) + 1",
            "solutions/total/wrong_answer/below.py": "def total(xs): return -1",
        }
        done = workspace.write(TOTAL | files).judge("stress", "total", "--count", 50)
        assert done.returncode == 0
        assert "above.py passed 50 inputs" in done.stdout and "below" not in done.stdout

    def test_saves_a_regression_once(self, workspace):
        workspace.write(TOTAL | SKIPS_THIRD)
        first, second = (workspace.judge("stress", "total", "--save") for _ in range(2))
        assert first.returncode == second.returncode == 1 and "Not saved" in second.stdout
        (case,) = load_suite(workspace.root, "total").cases
        assert (case.id, case.input, case.expected) == ("regressions/skips", ([0, 0, 1],), 1)

    def test_keeps_the_verdict_and_escapes_the_solutions_text(self, workspace):
        two_faults = """
            def total(xs):
                if len(xs) > 3:
                    print("\\x1b[2J")
                    raise ValueError("\\x1b]0;title\\x07\\nNo failure")
                return -1 if xs == [0, 0] else sum(xs)
            """
        done = workspace.write(TOTAL | {"solutions/total/a.py": two_faults}).judge(
            "stress", "total", "--count", 4
        )
        assert printed_cases(done)["a"]["args"]["xs"] == [0, 0, 0, 0]
        assert "\x07" not in done.output and "\\x1b[2J" in done.stdout
        assert "\nNo failure" not in done.stdout

    def test_shrinks_what_the_reference_fails_on(self, workspace):
        fragile = {"solutions/total/reference.py": "def total(xs): return 9 // (len(xs) < 3)"}
        done = workspace.write(TOTAL | fragile).judge("stress", "total", "--count", 10, "--save")
        assert done.returncode == 1 and "args:\n  xs: [0, 0, 0]\n" in done.stdout
        assert not (workspace.root / "testcases").exists()

    def test_assumed_limits_are_not_held_against_the_reference(self, workspace):
        done = workspace.write(TWICE).judge("stress", "double", "--count", 20)
        assert done.returncode == 0
        assert "leaves n unbounded" in done.stderr and "out-of-range" in done.stdout

    def test_finds_a_solution_that_never_ends(self, workspace):
        workspace.write(TWICE | {"solutions/double/a.py": "def twice(n):\n    while 1: pass"})
        append(workspace, "problems/double.yaml", "constraints: {n: {range: [1, 3]}}")
        done = workspace.judge("stress", "double", "--time-scale", 0.2, "-j", 1)
        assert "TLE solutions/double/a.py" in done.stdout
        assert printed_cases(done)["a"]["args"] == {"n": 1}

    def test_says_when_the_budget_ran_out(self, workspace):
        done = workspace.write(TOTAL | SKIPS_THIRD).judge("stress", "total", "--budget", 0)
        assert done.returncode == 1 and "the budget of 0 s ran out" in done.stdout

    def test_does_not_show_the_input_of_a_hidden_case(self, workspace):
        secret = {"testcases/total/secret.yaml": "- {args: [[0, 0, 1]], expected: 1}"}
        append(workspace.write(TOTAL | SKIPS_THIRD | secret), "problems/total.yaml", HIDES)
        done = workspace.judge("stress", "total")
        assert done.returncode == 1 and "hidden" in done.stdout
        assert "0, 0, 1" not in done.output and "expected" not in done.output

    def test_shrinks_standard_input(self, workspace):
        done = shipped(workspace, "best_streak").judge(
            "stress", "best_streak", "wrong_answer/allows_empty_streak.py"
        )
        assert printed_cases(done)["allows_empty_streak"]["input"] == "1\n-1\n"

    @pytest.mark.parametrize(
        ("arguments", "words"),
        [(["total", "skip.py"], "did you mean 'skips.py'?"), (["double"], "no reference solution")],
    )
    def test_explains_a_bad_request(self, workspace, arguments, words):
        done = workspace.write(TOTAL | SKIPS_THIRD | DOUBLE).judge("stress", *arguments)
        assert done.returncode == 2 and words in done.stderr

    def test_an_error_names_the_spec_as_it_was_saved(self, workspace):
        spec = workspace.write(DOUBLE).root / "problems/double.yaml"
        spec.rename(spec.with_suffix(".yml"))
        assert "problems/double.yml" in workspace.judge("stress", "double").stderr


class TestCheck:
    def test_names_exactly_the_two_misprinted_go_answers(self, workspace):
        path = shipped(workspace, "go_scoreboard").root / "testcases/go_scoreboard/examples.yaml"
        cases = yaml.safe_load(path.read_text())
        cases[0]["expected"] = "White wins with 4 points"
        cases[2]["expected"] = "Black wins with 7 points"
        path.write_text(yaml.safe_dump(cases))
        done = workspace.judge("check")
        named = [line.split()[3] for line in done.stdout.splitlines() if "examples/" in line]
        assert (done.returncode, named) == (1, ["examples/example_1", "examples/example_3"])

    def test_advice_is_no_fault_and_the_last_reports_stay(self, workspace):
        workspace.write(TWICE | {"reports/results.csv": "the last run's"})
        append(workspace, "problems/double.yaml", "constraints: {n: {range: [1, 9]}}")
        append(workspace, "testcases/double/small.yaml", "- {name: again, args: [1], expected: 2}")
        done = workspace.judge("check", "double")
        assert done.returncode == 0 and "double: sound" in done.stdout
        assert "small/again has the same input as small/one" in done.stdout
        assert "greatest value of n, which is 9" in done.stdout
        assert [path.read_text() for path in workspace.root.glob("reports/*")] == ["the last run's"]

    def test_tells_of_unexpected_verdicts_and_of_bad_files_at_once(self, workspace):
        files = {
            "solutions/double/square.py": "def twice(n): return n * n",
            "solutions/double/wrong_answer/fine.py": "def twice(n): return n + n",
            "problems/empty.yaml": """
                function: {name: f, params: {xs: "bool[]"}, returns: int}
                constraints: {xs: {length: [3, 3], distinct: true}}
                """,
        }
        done = workspace.write(TWICE | files).judge("check")
        assert done.returncode == 2 and "problems/empty.yaml: the constraints on xs" in done.stderr
        assert "square.py on small/one and 1 other case" in done.stdout
        assert "fine.py: expected to get WA, but it passed every case" in done.stdout

    def test_a_hidden_suspect_is_named_without_its_values(self, workspace):
        files = {
            "solutions/double/sum.py": "def twice(n): return n + n",
            "testcases/double/secret.yaml": "- {name: slip, args: [4321], expected: 7777}",
        }
        append(workspace.write(TWICE | files), "problems/double.yaml", HIDES)
        done = workspace.judge("check")
        assert done.returncode == 1 and "suspect case secret/slip" in done.stdout
        assert not any(value in done.output for value in ("4321", "7777", "8642"))


class TestGrowth:
    def test_says_what_n_is_and_writes_a_table_and_a_plot(self, workspace):
        files = {
            "solutions/total/broken.py": "def total(:",
            "reports/results.csv": "the last run's",
        }
        done = workspace.write(TOTAL | files).judge("growth", "total")
        assert done.returncode == 1 and "n is the length of xs, at most 30" in done.stdout
        assert "broken.py: cannot tell" in done.stdout
        rows = workspace.rows("growth_total.csv", "reports/growth")
        assert {row["solution"] for row in rows} == {"reference.py"} and rows[0]["n"] == "1"
        plot = workspace.root / "reports/growth/growth_total.png"
        assert plot.read_bytes().startswith(b"\x89PNG")
        assert (workspace.root / "reports/results.csv").read_text() == "the last run's"
        assert output_paths(plot.parent, load_suite(workspace.root, "total").problem)[1] == plot

    def test_replaces_no_file_of_the_users(self, workspace):
        done = workspace.write(TOTAL | {"mine/growth_total.csv": "mine"}).judge(
            "growth", "total", "--out", "mine"
        )
        assert done.returncode == 2 and "did not write this file" in done.stderr
        assert (workspace.root / "mine/growth_total.csv").read_text() == "mine"


def test_each_command_that_adds_cases_warns_if_they_are_worth_nothing(workspace):
    workspace.write(TWICE | {"solutions/double/off.py": "def twice(n): return abs(2 * n)"})
    rules = "constraints: {n: {range: [-20, 20]}}\ngroups: {small: {points: 3}}\n"
    append(workspace, "problems/double.yaml", rules)
    commands = {
        "tried": ("try", "solutions/double/reference.py", "--args", "n = 17", "--save", "mine"),
        "regressions": ("stress", "double", "--save", "--count", 10),
        "generated": ("generate", "double", "--count", 3),
    }
    for group, command in commands.items():
        assert f"the group {group} is worth no points" in workspace.judge(*command).stderr
