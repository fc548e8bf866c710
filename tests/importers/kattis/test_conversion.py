"""What a package's settings become."""

import pytest

from judge.importers.kattis.run_submissions import derive_limit
from judge.importers.kattis.statement import to_markdown
from judge.model.limits import MB, Limits
from judge.model.problem import Comparison
from tests.importers.kattis.packages import (
    CURRENT,
    DOUBLER,
    import_package,
    import_paths,
    pairs,
    refusal,
    write_package,
)

AS_TEXT = {"absolute_tolerance": 0, "relative_tolerance": 0}
NUMBERS = {"ignore_case": True, "tolerate_integers": True}
ACCEPTS = "raise SystemExit(42)\n"
SCORING = "type: scoring\n"
SUBTASKS = pairs("secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2") | dict.fromkeys(
    ("data/secret/big.in", "data/secret/big.ans")
)


def test_a_legacy_package(tmp_path):
    suite, notes = import_package(
        tmp_path,
        {
            "problem.yaml": "source: Cup\r\nauthor: Åsa\r\nlicense: cc0\r\nlimits:\r\n".encode(
                "utf-16"
            ),
            "problem_statement/problem.de.tex": r"\problemname{Doppelt}",
            "problem_statement/problem.tex": "\\problemname{Twice $n$}\nDouble it.",
            "data/secret/big.desc": "The largest.",
            "data/generate.sh": "",
            "submissions/accepted/a.out": b"\x7fELF",
            **pairs("secret/deep/er/1", "invalid_input/1"),
        },
    )
    problem = suite.problem
    assert (problem.id, problem.title, problem.statement) == ("twice", "Twice $n$", "Double it.\n")
    assert problem.source == "Cup; by Åsa; licence: cc0"
    assert problem.limits == Limits(1.5, 2048 * MB, 8 * MB)
    assert [case.id for case in suite.cases] == ["sample/1", "secret/big", "secret/deep/er/1"]
    assert suite.reference.name == "accepted/good.py"
    assert notes == [
        "twice: not imported: data/generate.sh; data/invalid_input/1.ans;"
        " data/invalid_input/1.in; data/secret/big.desc;"
        " problem_statement/problem.de.tex; submissions/accepted/a.out"
    ]


def test_a_current_package(tmp_path):
    settings = """
name: {sv: Dubbelt, en: Twice}
credits: {authors: [One, {name: Two}], testers: Three}
source: [{name: Cup}, League]
limits: {time_limit: 0.25, memory: 64, output: 1}
constants: {k: {value: 2, word: two}}
"""
    suite, notes = import_package(
        tmp_path,
        {
            "problem.yaml": CURRENT + settings,
            ".timelimit": None,
            "statement/problem.en.md": "Times {{k.word}}, not {{j}}.{{nextsample}}",
            "submissions/accepted/model.py": "print({{k}} * int(input()))",
            "submissions/submissions.yaml": "accepted/{model,other}.py: {model_solution: true}",
        },
    )
    problem = suite.problem
    assert (problem.title, problem.source) == ("Twice", "Cup, League; by One, Two")
    assert problem.statement == "Times two, not {{j}}."
    assert problem.limits == Limits(0.25, 64 * MB, MB)
    assert suite.reference.source.main.data == b"print(2 * int(input()))"
    assert notes == ["twice/problem.yaml:3: ignored: name.sv, credits.testers"]


def test_a_domjudge_package_needs_no_problem_yaml(tmp_path):
    ini = "name = 'Old'\r\ntimelimit='2'\r\n"
    changes = {"problem.yaml": None, ".timelimit": None, "domjudge-problem.ini": ini}
    suite, _ = import_package(tmp_path, changes)
    assert suite.problem.title == "Old"
    assert "time: 2s" in (tmp_path / "into/problems/twice.yaml").read_text()


@pytest.mark.parametrize(
    ("flags", "keys"),
    [
        ("", {"ignore_case": True, **AS_TEXT}),
        ("case_sensitive space_change_sensitive", {"exact_spacing": True, **AS_TEXT}),
        ("float_tolerance 1E-4", {"tolerance": 1e-4, **NUMBERS}),
        ("float_tolerance 0", {"tolerance": 0, **NUMBERS}),
        ("float_absolute_tolerance .5", {"absolute_tolerance": 0.5, **NUMBERS}),
        ("float_relative_tolerance 1", {"relative_tolerance": 1, **NUMBERS}),
    ],
)
def test_default_validator_flags(tmp_path, flags, keys):
    suite, _ = import_package(tmp_path, {"problem.yaml": f"validator_flags: {flags}"})
    assert {case.compare for case in suite.cases} == {Comparison(**keys)}


def test_groups_and_cases_may_have_their_own_flags(tmp_path):
    suite, _ = import_package(
        tmp_path,
        {
            "problem.yaml": CURRENT,
            "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, 1]",
            "data/secret/a/test_group.yaml": "output_validator_args: [float_relative_tolerance, 2]",
            "data/secret/a/2.yaml": "output_validator_args: []",
            "data/secret/b/1.yaml": "hint: Think.",
            **SUBTASKS,
        },
    )
    assert {case.id: case.compare for case in suite.cases} == {
        "sample/1": Comparison(ignore_case=True, **AS_TEXT),
        "secret/a/1": Comparison(relative_tolerance=2, **NUMBERS),
        "secret/a/2/2": Comparison(ignore_case=True, **AS_TEXT),
        "secret/b/1": Comparison(tolerance=1, **NUMBERS),
        "secret/b/2": Comparison(tolerance=1, **NUMBERS),
    }


@pytest.mark.parametrize(
    "main", ["output_validators/v.py", "output_validators/v/v.py", "output_validator/v.py"]
)
def test_a_validator_becomes_a_checker_and_never_a_hook(tmp_path, main):
    suite, _ = import_package(
        tmp_path,
        {
            "problem.yaml": "validation: custom\nvalidator_flags: one",
            "data/secret/testdata.yaml": "output_validator_flags: two 3",
            "input_validators/twice.py": "def validate(args): return False",
            main: ACCEPTS,
        },
    )
    assert suite.problem.hooks is None
    assert {case.compare.checker.main.name for case in suite.cases} == {"twice_checker/v.py"}
    assert [case.compare.checker_args for case in suite.cases] == [("one",), ("one", "two", "3")]


def test_an_interactive_validator_becomes_the_interactor(tmp_path):
    limits = "limits: {validation_passes: 3, validation_time: 5}"
    suite, notes = import_package(
        tmp_path,
        {
            "problem.yaml": f"{CURRENT}type: [interactive, multi-pass]\n{limits}",
            "output_validator/v.py": ACCEPTS,
            "data/secret/test_group.yaml": "output_validator_args: [hard]",
            "data/secret/big.ans": None,
        },
    )
    problem = suite.problem
    assert (problem.kind.interactor.main.name, notes) == ("twice_interactor/v.py", [])
    assert (problem.passes, problem.program_limits.time) == (3, 5)
    assert [case.compare for case in suite.cases] == [
        Comparison(),
        Comparison(checker_args=("hard",)),
    ]
    assert suite.cases[1].expected == ""


def test_a_multi_pass_validator_becomes_a_checker(tmp_path):
    changes = {"problem.yaml": CURRENT + "type: multi-pass", "output_validator/v.py": ACCEPTS}
    problem = import_package(tmp_path, changes)[0].problem
    assert (problem.passes, problem.compare.checker.main.name) == (2, "twice_checker/v.py")


def test_an_input_validator_gets_each_groups_arguments(tmp_path):
    suite, notes = import_package(
        tmp_path,
        {
            "input_validators/v.cpp": '#include "testlib.h"',
            "data/testdata.yaml": "input_validator_flags: n=1 m=2",
            "data/secret/a/testdata.yaml": "input_validator_flags: {name: other, flags: n=3}",
            "data/secret/b/testdata.yaml": "input_validator_args: {v: [n=4]}",
            "data/secret/b/2.yaml": "input_validator_args: [n=5]",
            **SUBTASKS,
        },
    )
    assert suite.problem.validator.main.name == "twice_validator/v.cpp"
    assert {it.group: suite.problem.validator_args_in(it.group) for it in suite.cases} == {
        "sample": ("n=1", "m=2"),
        "secret/a": (),
        "secret/b": ("n=4",),
        "secret/b/2": ("n=5",),
    }
    assert notes == ["twice/data/secret/a/testdata.yaml:1: ignored: input_validator_flags.flags"]


@pytest.mark.parametrize(
    ("changes", "note"),
    [
        (
            {"problem.yaml": SCORING, "data/testdata.yaml": "grading: custom"},
            "twice/data/testdata.yaml:1: no points: custom graders are not supported",
        ),
        (
            {"problem.yaml": SCORING, "data/testdata.yaml": "grader_flags: min"},
            "twice/data/testdata.yaml:1: no points: the min of sample and secret is not supported",
        ),
        (
            {"problem.yaml": SCORING, "data/testdata.yaml": "grader_flags: always_accept"}
            | {"data/secret/testdata.yaml": "reject_score: 1"},
            "twice/data/secret/testdata.yaml:1: no points: a case that fails cannot score",
        ),
        (
            {"problem.yaml": CURRENT + SCORING, "data/secret/test_group.yaml": "require_pass: x"},
            "test_group.yaml:1: no points: the required group 'x' has no cases",
        ),
        (
            {"problem.yaml": CURRENT + SCORING}
            | {"data/secret/test_group.yaml": "max_score: unbounded"},
            "test_group.yaml:1: no points: secret has no max_score",
        ),
        ({"problem.yaml": "validator_flag: x"}, "twice/problem.yaml:1: the unknown key"),
        ({"output_validators/v.py": ACCEPTS}, "twice/output_validators/v.py: not used"),
        (
            {"static_validator/v.py": ACCEPTS},
            "twice/static_validator: static validators are not supported",
        ),
        ({"data/secret/lone.in": "1"}, "twice/data/secret/lone.in: left out: there is no .ans"),
        (pairs("extra/1"), "twice/data/extra: left out: it is not in data/sample or data/secret"),
        ({"submissions/loose.py": DOUBLER}, "twice/submissions/loose.py: left out: it is in no"),
        ({"submissions/accepted/a.hs": ""}, "a.hs: left out: the language of .hs files is not"),
        ({"submissions/accepted/a.py": "#!/bin/python2\n"}, "a.py: left out: Python 2 is not"),
        ({"submissions/accepted/a.py": "print 1"}, "a.py: left out: Python 2 is not"),
        ({"submissions/accepted/a.py": "print(raw_input())"}, "a.py: left out: Python 2 is not"),
        (
            {"submissions/accepted/two/a.py": "", "submissions/accepted/two/b.py": ""},
            "two: left out: it is not clear which of its files is the main one",
        ),
    ],
)
def test_what_is_lost_is_named(tmp_path, changes, note):
    suite, (only,) = import_package(tmp_path, changes)
    assert note in only
    assert [solution.name for solution in suite.solutions] == ["accepted/good.py"]
    assert suite.problem.groups == ()


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"problem.yaml": "validation: custom interactive"}, "validation calls for an output"),
        ({"problem.yaml": CURRENT + "type: [multi-pass]"}, ":2: not imported: type calls for an"),
        ({"problem.yaml": CURRENT + "type: submit-answer"}, "submit-answer problems are not"),
        ({"problem.yaml": "problem_format_version: 2099-01"}, "version '2099-01' of the format"),
        ({"problem.yaml": "validation: custon"}, "validation has the unknown value 'custon'"),
        ({"problem.yaml": "validation: custom"}, "output_validators/ holds no program"),
        ({"problem.yaml": "\n\nvalidator_flags: loose"}, ":2: not imported: the default validator"),
        ({"problem.yaml": "validator_flags: float_tolerance"}, "must be followed by a number"),
        ({"problem.yaml": "name: a\nname: b"}, "problem.yaml:2: not imported: duplicate key"),
        ({"problem.yaml": "name: [a"}, "problem.yaml:1: not imported: the file is not valid YAML"),
        ({"problem.yaml": "- name"}, "must be a mapping"),
        ({"problem.yaml": "limits:\n memory: lots"}, "problem.yaml:2: not imported: memory"),
        ({"problem.yaml": "limits: {time_limit: 0}"}, "time_limit must be from 0.001"),
        (
            {"problem.yaml": SCORING, "data/testdata.yaml": "accept_score: 1e308"},
            "testdata.yaml:1: not imported: accept_score must be at most",
        ),
        ({"problem.yaml": SCORING, "data/testdata.yaml": "range: 9"}, "range must be two numbers"),
        ({".timelimit": "soon"}, ".timelimit:1: not imported: the time limit"),
        ({"data/secret/big.in": "version https://git-lfs.example/v1"}, "a Git LFS pointer"),
        (dict.fromkeys(("data/sample/1.in", "data/secret/big.in")), "there is no pair"),
        ({"problem.yaml": CURRENT, "output_validator/v.hs": ""}, "the language of .hs files"),
        (
            {"problem.yaml": CURRENT, "output_validator/v.py": "", "output_validator/run": ""},
            "build and run scripts are not supported",
        ),
        (
            {"problem.yaml": "validation: custom"}
            | dict.fromkeys(("output_validators/a.py", "output_validators/b.py"), ACCEPTS),
            "several output validators are not supported",
        ),
    ],
)
def test_what_would_be_misjudged_is_refused(tmp_path, changes, reason):
    assert reason in refusal(tmp_path, write_package(tmp_path / "twice", changes))


@pytest.mark.parametrize(
    ("changes", "what", "key"),
    [
        ({"data/secret/big.yaml": "args: [-v]"}, "command-line arguments", "'argv'"),
        ({"data/secret/big.files/map.txt": ""}, "files to read", "'files'"),
    ],
)
def test_a_case_that_needs_yaml_is_refused_with_the_key_to_use(tmp_path, changes, what, key):
    (refused,) = import_paths(tmp_path / "into", write_package(tmp_path / "twice", changes))
    assert what in refused.message and key in refused.help
    assert not (tmp_path / "into").exists()


def test_a_second_import_names_a_submission_that_stays_in_its_old_folder(tmp_path):
    import_package(tmp_path, {"submissions/wrong_answer/a.py": "print(0)\n"})
    (tmp_path / "twice/submissions/wrong_answer").rename(tmp_path / "twice/submissions/rejected")
    _, (note,) = import_package(tmp_path)
    assert note.endswith("this import did not give solutions/twice/wrong_answer/a.py")


def test_submissions_go_where_their_verdict_is_expected(tmp_path):
    folders = ("Wrong Answer", "time_limit", "rejected", "brute_force", "partially_accepted", "odd")
    rules = """
        strict: {permitted: [AC]}
        odd/b.py: {secret: {required: [TLE]}}
        """
    suite, notes = import_package(
        tmp_path,
        {f"submissions/{folder}/a.py": DOUBLER for folder in (*folders, "strict")}
        | {"submissions/odd/b.py": "", "submissions/submissions.yaml": rules}
        | {"submissions/accepted/old.py3": "xrange = range\nxrange(1)"},
    )
    assert {solution.name for solution in suite.solutions} == {
        "accepted/good.py",
        "accepted/old.py3.py",
        "accepted/strict/a.py",
        "wrong_answer/a.py",
        "time_limit_exceeded/a.py",
        "time_limit_exceeded/odd/b.py",
        "rejected/a.py",
        "rejected/brute_force/a.py",
        "any_verdict/partially_accepted/a.py",
        "any_verdict/odd/a.py",
    }
    assert ["no verdict is expected" in note for note in notes] == [True, True]


@pytest.mark.parametrize(
    ("slowest", "multiplier", "resolution", "limit"),
    [(0, 5, 1, 1), (0.2, 5, 1, 1), (0.21, 5, 1, 2), (0.15, 2, 0.1, 0.3), (1.3, 2, 0.5, 3)],
)
def test_a_derived_limit_is_rounded_up(slowest, multiplier, resolution, limit):
    assert derive_limit(slowest, multiplier, resolution) == limit


def test_latex_becomes_markdown():
    latex = (
        "\\illustration{.3}{a.png}{By {\\em me}} % no\n"
        "Caf\\'e ``\\texttt{$n~%\n$ 5\\%}'' \\(a~b\\)\\ldots\n"
        "\\section*{Input}\n\\begin{itemize}\n  \\item \\textbf{One}\n\\end{itemize}"
    )
    assert to_markdown(latex) == 'Café "`$n~\n$ 5\\%`" $a~b$...\n\n## Input\n\n- **One**\n'
