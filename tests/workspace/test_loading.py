"""Finding a workspace's problems, cases, hooks and checkers."""

import os

import pytest

from judge.files.reading import MAX_YAML_BYTES
from judge.model.diagnostic import InputError, Severity
from judge.workspace.discovery.layout import Layout
from judge.workspace.discovery.targets import find_root
from judge.workspace.load import load, load_alone, load_problem
from tests.workspace.reading import load_suite, texts
from tests.workspaces import DOUBLE

ECHO = {
    "problems/echo.yml": "title: Echo",
    "testcases/echo/typed.yml": "- {input: hi, expected: hi}",
}
SOLUTIONS = {
    "solutions/double/a.py": "",
    "solutions/double/ab.py": "",
    "solutions/double/a/b.py": "",
    "solutions/double/notes.txt": "",
    "solutions/echo/a.py": "",
}


def paths(diagnostics):
    return sorted(it.location.path for it in diagnostics)


def test_the_root_is_found_at_or_above_the_current_folder(workspace, monkeypatch, tmp_path):
    workspace.write(DOUBLE)
    monkeypatch.chdir(workspace.root / "testcases/double")
    assert find_root(None) == find_root("../..") == workspace.root.resolve()
    monkeypatch.chdir(tmp_path)
    for root in (None, tmp_path):
        with pytest.raises(InputError, match="judge init"):
            find_root(root)


def test_problems_groups_and_pairs_come_in_natural_order(workspace):
    stems = ["secret/g10/1", "secret/g2/10", "secret/g2/9", "sample/x.y"]
    workspace.write(ECHO | {"problems/p10.yaml": "", "problems/p9.yaml": ""})
    workspace.write({f"testcases/echo/{stem}.in": "in" for stem in stems})
    workspace.write({f"testcases/echo/{stem}.ans": "ans" for stem in stems[1:]})
    workspace.write(
        {
            "testcases/echo/secret/g10/1.out": "ans",
            "problems/echo.yml": "groups: {secret: {hidden: true, compare: {ignore_case: true}}}",
        }
    )
    loaded = load(workspace.root)
    assert loaded.errors + loaded.warnings == ()
    assert [suite.problem.id for suite in loaded.suites] == ["echo", "p9", "p10"]
    cases = loaded.suites[0].cases
    assert [case.id for case in cases] == [*reversed(stems), "typed/0"]
    assert [it.hidden for it in cases] == [False, True, True, True, False]
    assert [it.compare.ignore_case for it in cases] == [it.hidden for it in cases]
    assert {(it.input.read_text(), it.expected.read_text()) for it in cases[:4]} == {("in", "ans")}


def test_clutter_is_ignored_and_every_other_stray_is_named(workspace):
    clutter = [".DS_Store", "README.md", "a.py~", "#a.py#", "__pycache__/a.pyc", ".git/x", "a.bak"]
    folders = ["problems", "testcases", "testcases/echo", "solutions", "solutions/echo"]
    strays = [
        "problems/doubel.py",
        "problems/notes.txt",
        "solutions/echo/a.rb",
        "solutions/loose.py",
        "testcases/double/g/1.in",
        "testcases/echo/empty.yaml",
        "testcases/echo/g/answer_only.ans",
        "testcases/echo/g/both.out",
        "testcases/echo/g/input_only.in",
        "testcases/echo/more.json",
        "testcases/echo/no_group.in",
    ]
    stray_folders = ["problems/unused", "solutions/doubel", "testcases/ecko"]
    workspace.write(DOUBLE | ECHO | dict.fromkeys(strays, ""))
    workspace.write({f"{folder}/{name}": "" for folder in folders for name in clutter})
    workspace.write({f"{folder}/a.py": "" for folder in [*stray_folders, "solutions/_lib"]})
    workspace.write({"testcases/echo/g/both.in": "", "testcases/echo/g/both.ans": ""})
    loaded = load(workspace.root)
    assert loaded.errors == ()
    assert paths(loaded.warnings) == sorted(strays + stray_folders)
    assert "did you mean 'double'?" in texts(loaded.warnings)


def test_every_error_is_reported_and_sound_problems_survive(workspace):
    workspace.write(
        DOUBLE
        | {
            "problems/both.yaml": "function: {name: f, returns: int}\nlimits: {time: x}",
            "testcases/both/g.yaml": "- {expected: x}",
            "problems/twins.yaml": "",
            "problems/twins.yml": "",
            "problems/no_cases.yaml": "",
            "solutions/no_cases/a.py": "",
            "problems/latin.yaml": b"title: T\nsource: caf\xe9",
            "problems/repeat.yaml": "",
            "testcases/repeat/g.yaml": "- {name: 1, input: a, expected: a}\n"
            "- {input: a, expected: a}",
            "problems/clash.yaml": "",
            "testcases/clash/g.yaml": "- {input: a, expected: a}",
            "testcases/clash/g/0.in": "",
            "testcases/clash/g/0.ans": "",
            "problems/huge.yaml": "",
            "problems/lost.yaml": "",
            "testcases/lost/README.md": "",
        }
    )
    os.truncate(workspace.root / "problems/huge.yaml", MAX_YAML_BYTES + 1)
    os.mkfifo(workspace.root / "problems/pipe.yaml")
    (workspace.root / "testcases/lost/g.yaml").symlink_to("nowhere")
    loaded = load(workspace.root)
    assert [suite.problem.id for suite in loaded.suites] == ["double"]
    causes = {
        "problems/both.yaml:2": "time limit",
        "testcases/both/g.yaml:1": "whole number",
        "testcases/clash/g/0.in": "duplicate case name",
        "problems/huge.yaml": "limit of 64MB",
        "problems/latin.yaml:2": "save it as UTF-8",
        "testcases/lost/g.yaml": "leads to nothing",
        "problems/no_cases.yaml": "solutions and no cases",
        "problems/pipe.yaml": "not a regular file",
        "testcases/repeat/g.yaml:2": "duplicate case name",
        "problems/twins.yml": "keep one",
    }
    assert [str(error.location) for error in loaded.errors] == list(causes)
    for error in loaded.errors:
        assert causes[str(error.location)] in str(error)


@pytest.mark.parametrize(
    "groups", ["{secret: {hidden: true}}", "{secret: {hiden: true}}", "{secrt: {hidden: true}}"]
)
def test_a_hidden_value_stays_hidden_even_if_the_spec_slips(workspace, groups):
    workspace.write(
        {
            "problems/p.yaml": f"function: {{name: f, returns: int}}\ngroups: {groups}",
            "testcases/p/secret/deep.yaml": "- {expected: swordfish}",
        }
    )
    loaded = load(workspace.root)
    assert "testcases/p/secret/deep.yaml:1" in texts(loaded.errors)
    assert "swordfish" not in texts(loaded.errors)


def test_a_group_without_cases_is_a_warning_unless_it_looks_mistyped(workspace):
    workspace.write(ECHO | {"problems/echo.yml": "groups: {later: {points: 5}}"})
    assert "'later' has no cases" in texts(load(workspace.root).warnings)
    workspace.write({"problems/echo.yml": "groups: {typd: {hidden: true}}"})
    assert "did you mean 'typed'?" in texts(load(workspace.root).errors)


@pytest.mark.parametrize(
    ("folder", "targets", "selected"),
    [
        (".", [], ["double/a.py", "double/a/b.py", "double/ab.py", "echo/a.py"]),
        (".", ["solutions/"], ["double/a.py", "double/a/b.py", "double/ab.py", "echo/a.py"]),
        (".", ["echo"], ["echo/a.py"]),
        (".", ["problems/echo.yml"], ["echo/a.py"]),
        (".", ["echo", "./solutions/double/a"], ["double/a/b.py", "echo/a.py"]),
        ("solutions/double", ["a.py", "../echo"], ["double/a.py", "echo/a.py"]),
        ("testcases", ["solutions/double/ab.py"], ["double/ab.py"]),
        ("..", ["alias/solutions/echo/a.py"], ["echo/a.py"]),
    ],
)
def test_targets_select_solutions(workspace, monkeypatch, folder, targets, selected):
    workspace.write(DOUBLE | ECHO | SOLUTIONS)
    (workspace.root.parent / "alias").symlink_to(workspace.root)
    monkeypatch.chdir(workspace.root / folder)
    loaded = load(workspace.root, targets)
    solutions = [it for suite in loaded.suites for it in suite.solutions]
    assert [f"{it.problem}/{it.name}" for it in solutions if loaded.is_selected(it)] == selected


def test_a_target_brings_its_whole_problem_and_no_other_file_s_troubles(workspace):
    workspace.write(DOUBLE | SOLUTIONS | {"problems/broken.yaml": "["})
    loaded = load(workspace.root, ["solutions/double/a.py"])
    assert [len(suite.solutions) for suite in loaded.suites] == [3]
    assert loaded.errors + loaded.warnings == ()
    assert paths(load(workspace.root, ["double"]).warnings) == ["solutions/double/notes.txt"]


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("doubel", "did you mean 'double'?"),
        ("zzz", "the problems are double"),
        ("", "no problem ''"),
        ("solutions/double/abb.py", "did you mean 'solutions/double/ab.py'?"),
        ("ab.py", "did you mean 'solutions/double/ab.py'?"),
        ("solutions/echo/a.py", "no problem 'echo'"),
        ("testcases/double/small.yaml", "neither a problem nor"),
        ("solutions/double/README.md", "is ignored"),
    ],
)
def test_an_unknown_target_is_explained(workspace, monkeypatch, target, cause):
    workspace.write(DOUBLE | SOLUTIONS | {"solutions/double/README.md": ""})
    monkeypatch.chdir(workspace.root)
    with pytest.raises(InputError) as raised:
        load(workspace.root, [target])
    assert cause in str(raised.value)


def test_one_suite_may_lack_cases_but_not_be_broken(workspace):
    workspace.write({"problems/p.yaml": "", "solutions/p/reference.py": ""})
    assert load_suite(workspace.root, "p").reference.name == "reference.py"
    workspace.write({"problems/p.yaml": "a: 1\nb: 2"})
    with pytest.raises(InputError, match="1 more error"):
        load_problem(workspace.root, "p")


def test_the_validate_hook_sees_every_case_and_may_use_companions(workspace):
    workspace.write(
        ECHO
        | {
            "problems/echo.yml": "groups: {secret: {hidden: true}}",
            "problems/_words.py": "GOOD = 'hi'",
            "problems/echo.py": """
                from _words import GOOD
                def validate(args): return args == GOOD or f'{args} is rude'
                def chek(args, expected, actual): return True
                """,
            "testcases/echo/files/1.in": "oi",
            "testcases/echo/files/1.ans": "",
            "testcases/echo/files/2.in": "hi".encode("utf-16"),
            "testcases/echo/files/2.ans": "",
            "testcases/echo/secret.yaml": "- {input: swordfish, expected: a}",
        }
    )
    loaded = load(workspace.root)
    assert [str(it).splitlines()[0] for it in loaded.errors] == [
        "testcases/echo/files/1.in: the validate hook rejects this case: oi is rude",
        "testcases/echo/secret.yaml:1: the validate hook rejects this case",
    ]
    assert texts(loaded.warnings) == (
        "problems/echo.py:3: 'chek' is not a hook, so it is never called\n  did you mean 'check'?"
    )


@pytest.mark.parametrize("hooks", ["def validate(args): return int(args)", "def ("])
def test_a_failing_hook_is_a_judge_error_that_shows_no_hidden_value(workspace, hooks):
    workspace.write(
        {
            "problems/p.yaml": "groups: {secret: {hidden: true}}",
            "problems/p.py": hooks,
            "testcases/p/secret.yaml": "- {input: swordfish, expected: a}",
        }
    )
    loaded = load(workspace.root)
    assert loaded.suites == ()
    assert [error.severity for error in loaded.errors] == [Severity.JUDGE_ERROR]
    assert texts(loaded.errors).startswith("problems/p.py:1: ")
    assert "swordfish" not in texts(loaded.errors)
    assert load_alone(Layout(workspace.root), "p").errors == loaded.errors


def test_a_checker_brings_the_files_of_its_folder(workspace):
    files = ["tools/main.py", "tools/lib/deep.py", "tools/data.txt", "alone.py"]
    workspace.write(ECHO | {f"problems/{name}": name for name in files})
    workspace.write(
        {
            "problems/echo.yml": "compare: {checker: tools/main.py, checker_args: [-x, 010]}",
            "testcases/echo/z.yaml": "- {input: a, expected: a, compare: {checker: alone.py}}",
        }
    )
    loaded = load(workspace.root)
    assert loaded.errors + loaded.warnings == ()
    first, second = (case.compare for case in loaded.suites[0].cases)
    assert (first.checker.main.name, first.checker_args) == ("tools/main.py", ("-x", "010"))
    assert [it.name for it in first.checker.companions] == ["data.txt", "lib/deep.py"]
    assert (second.checker.main.data, second.checker.companions) == (b"alone.py", ())


@pytest.mark.parametrize(
    ("checker", "cause"),
    [
        ("tools/mian.py", "did you mean 'tools/main.py'?"),
        ("../solutions/echo/a.py", "not a file in problems/"),
        ("tools/data.txt", "no known language"),
        ("echo.py", "is a hooks file"),
        ("tools/main.py", "both a checker and a check hook"),
    ],
)
def test_a_checker_that_cannot_be_used_is_an_error(workspace, checker, cause):
    workspace.write(
        ECHO
        | dict.fromkeys(["problems/tools/main.py", "problems/tools/data.txt"], "")
        | {
            "solutions/echo/a.py": "",
            "problems/echo.py": "def check(args, expected, actual): return True",
            "problems/echo.yml": f"compare: {{checker: {checker}}}",
        }
    )
    loaded = load(workspace.root)
    assert (loaded.suites, loaded.warnings) == ((), ())
    assert cause in texts(loaded.errors)


def test_a_group_named_with_its_suffix_is_not_left_in_the_open(workspace):
    workspace.write(
        {
            "problems/p.yaml": "groups: {b.yaml: {hidden: true}}",
            "testcases/p/b.yaml": "- {input: a, expected: a}",
        }
    )
    assert "did you mean 'b'?" in texts(load(workspace.root).errors)


@pytest.mark.parametrize(
    ("returns", "idle"),
    [
        (None, {"unordered", "truthiness"}),
        ("int", {"unordered", "exact_spacing", "tolerate_integers"}),
        ("int[]", {"exact_spacing", "tolerate_integers"}),
        ("any", {"exact_spacing"}),
    ],
)
def test_a_comparison_key_without_effect_is_a_warning(workspace, returns, idle):
    keys = "unordered: yes, truthiness: yes, exact_spacing: yes, tolerate_integers: yes"
    function = f"function: {{name: f, returns: '{returns}'}}" if returns else ""
    workspace.write({"problems/p.yaml": f"compare: {{{keys}, ignore_case: yes}}\n{function}"})
    assert {it.message.split("'")[1] for it in load(workspace.root).warnings} == idle


def test_a_comparison_key_without_effect_is_named_at_its_first_case(workspace):
    case = "- {input: a, expected: a, compare: {unordered: true}}\n"
    workspace.write(ECHO | {"testcases/echo/z.yaml": "- {input: a, expected: a}\n" + case * 2})
    (warning,) = load(workspace.root).warnings
    assert str(warning).startswith("testcases/echo/z.yaml:2: 'unordered' under compare has no")
