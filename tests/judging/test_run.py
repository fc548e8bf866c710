"""`judge run` and `judge.run()`: what is judged, and how the run ends."""

import inspect
import signal
import textwrap

import pytest

import judge
from judge.cli.commands.run import command
from tests.processes import started
from tests.workspaces import DOUBLE

RIGHT = "def twice(n): return 2 * n"
WRONG = "def twice(n): return n * n"
SPEC = textwrap.dedent(DOUBLE["problems/double.yaml"])


def run(workspace, solutions, files=None, **options):
    workspace.write(DOUBLE | {f"solutions/double/{name}": text for name, text in solutions.items()})
    return judge.run(workspace.write(files or {}).root, **options)


def test_the_public_surface():
    assert judge.__all__ == [
        "CaseResult",
        "Engine",
        "Problem",
        "ProgramResult",
        "RunResult",
        "SolutionResult",
        "__version__",
        "extract_code",
        "run",
    ]
    assert not hasattr(judge, "judge_workspace")


def test_the_tables_are_those_of_the_csv_files(workspace, capsys):
    done = run(workspace, {"right.py": RIGHT, "wrong.py": WRONG})
    assert isinstance(done, judge.RunResult)
    assert (done.exit_code, done.errors, done.warnings) == (1, [], [])
    assert list(done.results.verdict) == ["AC", "AC", "AC", "WA", "AC", "WA"]
    assert list(done.summary.as_expected) == [True, False]
    assert list(done.results.columns) == list(workspace.rows()[0])
    assert list(done.summary.columns) == list(workspace.rows("summary.csv")[0])
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("solutions", "files", "options", "code"),
    [
        ({"a.py": RIGHT}, {}, {}, 0),
        ({"a.py": WRONG}, {}, {}, 1),
        ({"a.py": WRONG}, {}, {"exit_zero": True}, 0),
        ({"wrong_answer/a.py": WRONG}, {}, {}, 0),
        ({"wrong_answer/a.py": RIGHT}, {}, {}, 1),
        ({"wrong_answer/a.py": WRONG}, {}, {"case": "small/two"}, 0),
        ({"run_time_error/a.py": WRONG}, {}, {}, 1),
        ({"rejected/a.py": WRONG}, {}, {}, 0),
        ({"rejected/a.py": "def ("}, {}, {}, 1),
        ({"samples/a.py": "def ("}, {}, {}, 0),
        ({"other/wrong_answer/a.py": WRONG}, {}, {}, 1),
        ({"wrong_answer.py": WRONG}, {}, {}, 1),
        ({}, {}, {}, 2),
        ({"a.py": WRONG}, {"problems/bad.yaml": "limits: {tme: 1}"}, {"exit_zero": True}, 2),
        ({"a.py": RIGHT, "b.rb": ""}, {}, {}, 0),
        ({"a.py": RIGHT, "b.rb": ""}, {}, {"strict": True}, 3),
        ({"a.py": WRONG}, {"problems/double.py": "def check(*_): return None"}, {}, 3),
        ({"a.py": RIGHT}, {"problems/double.py": "def validate(args): 1 / 0"}, {}, 3),
        ({"a.py": RIGHT}, {"problems/double.py": "def validate(args): return False"}, {}, 2),
    ],
)
def test_exit_codes(workspace, solutions, files, options, code):
    assert run(workspace, solutions, files, jobs=1, **options).exit_code == code


def test_a_run_with_nothing_to_judge_leaves_the_last_reports(workspace):
    run(workspace, {"a.py": RIGHT})
    (workspace.root / "solutions/double/a.py").unlink()
    assert judge.run(workspace.root).errors[0].startswith("nothing was judged")
    assert len(workspace.rows()) == 3


def test_sound_problems_are_judged_beside_a_bad_one(workspace):
    done = run(workspace, {"a.py": RIGHT}, {"problems/bad.yaml": "\n\nlimits: {tme: 1}"})
    assert list(done.results.verdict) == ["AC"] * 3
    assert done.errors[0].startswith("problems/bad.yaml:2: ")


@pytest.mark.parametrize(
    "options",
    [
        {"jobs": 0},
        {"repeat": 1.5},
        {"time_scale": float("nan")},
        {"sandbox": "on"},
        {"format": "pdf"},
        {"targets": "duble"},
        {"case": "small/on"},
    ],
)
def test_bad_arguments_raise_and_write_nothing(workspace, options):
    with pytest.raises(ValueError):
        run(workspace, {"a.py": RIGHT}, **options)
    assert not (workspace.root / "reports").exists()


def test_an_unusable_folder_is_an_error_and_not_an_exception(workspace):
    done = run(workspace, {"a.py": RIGHT}, {"taken": ""}, out=workspace.root / "taken")
    assert done.exit_code == 2 and "is not a folder" in done.errors[0]
    assert done.results.empty and "verdict" in done.results


def test_selecting_solutions_and_cases(workspace):
    solutions = {"a.py": RIGHT, "b.py": RIGHT}
    done = run(workspace, solutions, targets="solutions/double/b.py", case="small/t*")
    assert list(done.results.solution + " " + done.results.case) == [
        "b.py small/two",
        "b.py small/three",
    ]
    assert len(run(workspace, solutions, case="small").results) == 6


def test_fail_fast_stops_each_solution_at_its_first_failure(workspace):
    solutions = {"a.py": "twice = lambda n: 2 if n < 3 else 6", "b.py": RIGHT}
    done = run(workspace, solutions, fail_fast=True)
    assert list(done.results.verdict) == ["AC", "WA", "SKIP", "AC", "AC", "AC"]


def test_rows_are_in_the_same_order_whatever_the_number_of_workers(workspace):
    cases = "".join(f"- {{args: [{n}], expected: {2 * n}}}\n" for n in range(40))
    solutions, files = {"a.py": RIGHT, "b.py": WRONG}, {"testcases/double/many.yaml": cases}
    tables = [run(workspace, solutions, files, jobs=jobs).results for jobs in (1, 5)]
    columns = ["solution", "case", "verdict", "actual"]
    assert tables[0][columns].equals(tables[1][columns])
    assert list(tables[0].case[:40]) == [f"many/{n}" for n in range(40)]


def test_a_check_hook_replaces_the_comparison(workspace):
    hook = """
        def check(args, expected, actual):
            if args == {"n": 3}:
                raise KeyError("oops")
            return actual == expected * expected // 4 and (args["n"] == 1 or "not this one")
        """
    results = run(workspace, {"a.py": WRONG}, {"problems/double.py": hook}).results
    assert list(results.verdict) == ["AC", "WA", "JE"]
    assert list(results.message[1:]) == [
        "not this one",
        "problems/double.py:3: the check hook raised KeyError: 'oops'",
    ]


def test_nothing_of_a_hidden_case_reaches_a_report_or_the_console(workspace):
    leaks = {
        "returns.py": "def twice(n): print(n); return n",
        "raises.py": "def twice(n): raise ValueError(n)",
        "exits.py": "def twice(n): exit(n)",
        "names.py": "def twice(n): return type(f'T{n}', (), {})()",
        "forges.py": """
            import os
            def twice(n):
                os.write(4, b'\\f{"failure":"missing","message":"%d"}' % n)
                os._exit(0)
            """,
        "right.py": RIGHT,
    }
    workspace.write(
        {f"solutions/double/{name}": text for name, text in leaks.items()}
        | {
            "problems/double.yaml": SPEC + "groups: {secret: {hidden: true}}",
            "testcases/double/secret.yaml": "- {args: [7654321], expected: 15308642,\n"
            "   note: 7654321}",
        }
    )
    done = workspace.judge("run", "--format", "all")
    assert [row["verdict"] for row in workspace.rows()] == ["RE", "CE", "WA", "RE", "WA", "AC"]
    for text in (done.output, *(p.read_text() for p in (workspace.root / "reports").iterdir())):
        assert "7654321" not in text and "15308642" not in text


def test_repeat_reports_the_spread_and_a_verdict_that_varies(workspace):
    flaky = "import os\ndef twice(n): return 2 * n + os.urandom(1)[0] % 2"
    done = run(workspace, {"flaky.py": flaky, "steady.py": RIGHT}, repeat=40, case="small/one")
    assert list(done.results.verdict) == ["WA", "AC"]
    assert list(done.results.other_verdicts) == ["AC", ""]
    assert (done.results.spread_ms > 0).all()


class TestChanged:
    FILES = {  # noqa: RUF012
        "problems/double.yaml": SPEC + "libraries: {b.py: [lib]}",
        "problems/double.py": "import _rule\ncheck = _rule.check",
        "problems/_rule.py": "def check(args, expected, actual): return expected == actual",
        "solutions/_lib/lib.py": RIGHT,
        "solutions/double/a.py": RIGHT,
        "solutions/double/b.py": "from lib import twice",
    }

    def cached(self, workspace, edits, **options):
        judge.run(workspace.write(DOUBLE | self.FILES).root, jobs=1)
        done = judge.run(workspace.write(edits).root, changed=True, jobs=1, **options)
        return "".join("c" if cached else "-" for cached in done.results.cached)

    @pytest.mark.parametrize(
        ("name", "old", "new", "pattern"),
        [
            ("solutions/double/a.py", "2 * n", "2 * n", "cccccc"),
            ("solutions/double/a.py", "2 * n", "n + n", "---ccc"),
            ("solutions/_lib/lib.py", "2 * n", "n + n", "ccc---"),
            ("testcases/double/small.yaml", "expected: 4", "expected: 5", "c-cc-c"),
            ("testcases/double/small.yaml", "[3]", "[4]", "cc-cc-"),
            ("problems/double.py", "import _rule", "import _rule, os", "------"),
            ("problems/_rule.py", "==", "!=", "------"),
            ("problems/double.yaml", "libraries", "limits: {time: 3s}\nlibraries", "------"),
        ],
    )
    def test_only_what_an_edit_touches_is_run(self, workspace, name, old, new, pattern):
        text = (DOUBLE | self.FILES)[name]
        assert old in text
        assert self.cached(workspace, {name: text.replace(old, new)}) == pattern

    @pytest.mark.parametrize("options", [{"time_scale": 2}, {"repeat": 2}])
    def test_options_that_change_a_result_reuse_nothing(self, workspace, options):
        assert self.cached(workspace, {}, **options) == "------"

    def test_an_edited_answer_file_is_noticed(self, workspace):
        files = {
            "problems/echo.yaml": "title: Echo",
            "testcases/echo/a/1.in": "1",
            "testcases/echo/a/1.ans": "1",
            "solutions/echo/a.py": "print(input())",
        }
        assert judge.run(workspace.write(files).root).exit_code == 0
        workspace.write({"testcases/echo/a/1.ans": "2"})
        assert judge.run(workspace.root, changed=True).exit_code == 1

    def test_a_stopped_solution_stays_stopped_only_while_it_should(self, workspace):
        run(workspace, {"a.py": WRONG}, fail_fast=True)
        again = judge.run(workspace.root, changed=True, fail_fast=True).results
        assert list(again.verdict) == ["WA", "SKIP", "SKIP"] and again.cached.all()
        whole = judge.run(workspace.root, changed=True).results
        assert list(whole.verdict) == ["WA", "AC", "WA"]
        assert list(whole.cached) == [True, False, False]


def test_watch_judges_each_save_and_outlives_a_bad_file(workspace):
    def next_run(process):
        lines = iter(process.stdout.readline, "Watching for changes. Ctrl-C stops.\n")
        return "".join(line or pytest.fail("the watch ended") for line in lines)

    workspace.write(DOUBLE | {"solutions/double/a.py": RIGHT})
    with started(workspace, "run", "--watch") as process:
        assert "3/3" in next_run(process)
        workspace.write({"solutions/double/b.py": WRONG})
        while "1/3" not in next_run(process):
            pass
        assert [row["cached"].lower() for row in workspace.rows()][:3] == ["true"] * 3
        workspace.write({"roster.csv": "name,id\nAda Quill,7\n"})
        while "Ada Quill" not in (workspace.root / "reports/gradebook.csv").read_text():
            next_run(process)
        workspace.write({"problems/double.yaml": "function: ["})
        while "problems/double.yaml:" not in next_run(process):
            pass
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130


def test_the_function_takes_every_option_of_the_command_but_those_of_the_console():
    options = {
        name[2:].replace("-", "_") for it in command.params for name in it.opts if "--" in name
    }
    assert options - set(inspect.signature(judge.run).parameters) == {"watch", "verbose"}


def test_a_named_path_that_gives_no_solution_is_an_error(workspace):
    solutions = {"right.py": RIGHT, "essay.pdf": "", "unused.h": "", "old/a.txt": ""}
    done = run(workspace, solutions, targets=["double", "solutions/double/right.py"])
    assert (done.exit_code, done.errors) == (0, [])
    paths = [f"solutions/double/{name}" for name in ("essay.pdf", "old", "unused.h")]
    done = run(workspace, {}, targets=["solutions/double/right.py", *paths], exit_zero=True)
    assert (done.exit_code, list(done.summary.solution)) == (2, ["right.py"])
    assert done.errors == [
        f"{path}: it was named, but gives no solution to judge" for path in paths
    ]
