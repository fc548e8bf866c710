"""`judge mutate`, through the real command."""

import csv
from contextlib import nullcontext
from itertools import chain, islice

import pytest
import yaml

from judge.authoring.generate.inputs import Inputs
from judge.authoring.mutation.constants import constants_of
from judge.authoring.mutation.mutant_runner import MutantRunner, OutOfTimeError, until
from judge.authoring.mutation.mutants import mutants_of
from judge.authoring.mutation.run import Outcome, mutate
from judge.authoring.mutation.search import Search
from judge.authoring.selection import open_problem, reference_of
from judge.judging.options import Settings
from judge.model.text import count
from tests.workspaces import DOUBLE

ADULT = {
    "problems/adult.yaml": """
        function: {name: adult, params: {age: int}, returns: bool}
        constraints: {age: {range: [10, 30]}}
        """,
    "testcases/adult/examples.yaml": """
        - {name: child, args: [12], expected: false}
        - {name: grown, args: [25], expected: true}
        """,
    "solutions/adult/reference.py": """
        def adult(age):
            return age >= 18 and age > 0
        """,
}


def rows(workspace):
    with (workspace.root / "reports/mutants.csv").open() as file:
        return list(csv.DictReader(file))


def outcomes(workspace):
    return {row["code"]: (row["outcome"], row["case"]) for row in rows(workspace)}


def test_survivors_are_shown_with_an_input_and_saving_kills_them(workspace):
    done = workspace.write(ADULT).judge("mutate", "adult", "--save")
    assert done.returncode == 1, done.output
    assert list(rows(workspace)[0])[:5] == ["problem", "line", "change", "outcome", "case"]
    assert outcomes(workspace).items() >= {
        ("return age > 18 and age > 0", ("survived", "")),
        ("return age >= 18 or age > 0", ("killed", "examples/child")),
        ("return age >= 18 and age >= 0", ("alike", "")),
    }
    assert "survived solutions/adult/reference.py:2: `>` for `>=`" in done.stdout
    assert "age: 18" in done.stdout and "expected true, got false" in done.stdout
    saved = yaml.safe_load((workspace.root / "testcases/adult/regressions.yaml").read_text())
    assert sorted((it["args"]["age"], it["expected"]) for it in saved) == [(17, False), (18, True)]
    again = workspace.judge("mutate", "adult")
    assert again.returncode == 0 and "0 survived" in again.stdout


def test_an_input_of_a_hidden_case_is_not_shown(workspace):
    spec = ADULT["problems/adult.yaml"] + "groups: {regressions: {hidden: true}}\n"
    done = workspace.write(ADULT | {"problems/adult.yaml": spec}).judge("mutate", "adult", "--save")
    assert done.returncode == 1 and "hidden group" in done.stdout
    assert "age:" not in done.output and "expected" not in done.output


def test_what_the_budget_left_out_is_named_and_has_no_outcome(workspace):
    done = workspace.write(ADULT).judge("mutate", "adult", "--budget", 0)
    assert f"the budget ran out with {len(rows(workspace))} mutants not judged" in done.stderr
    assert {row["outcome"] for row in rows(workspace)} == {""}
    assert done.returncode == 2 and "This is incomplete" in done.stdout


def test_a_deadline_stops_a_generator_too(workspace):
    workspace.write(
        {
            "problems/p.yaml": "groups: {g: {generate: ['p/gen.py {1..2}']}}",
            "problems/p/gen.py": "print(1)",
            "testcases/p/g.yaml": "[{input: '1', expected: '1'}]",
        }
    )
    with (
        open_problem("p", str(workspace.root), Settings(jobs=1), list) as context,
        Inputs(context.pool, context.suite) as inputs,
    ):
        with until(0, context.pool), pytest.raises(OutOfTimeError):
            next(inputs.samples(0))
        assert next(inputs.samples(0)).input == "1\n"


def test_an_endless_mutant_is_killed_and_one_that_does_not_compile_is_not_counted(workspace):
    body = 'int n; scanf("%d", &n); int *p = &n; while (!*p) ++*p; puts(&"xa"[p - p + n]);'
    workspace.write(
        {
            "problems/p.yaml": "title: P",
            "testcases/p/a.yaml": "- {name: zero, input: '0', expected: a}",
            "solutions/p/reference.c": f"#include <stdio.h>\nint main(void) {{ {body} }}",
        }
    )
    done = workspace.judge("mutate", "p", "--count=0")
    found = {row["change"]: row["outcome"] for row in rows(workspace)}
    assert (found["without `++*p`"], found["`if` for `while`"]) == ("killed", "alike"), done.output
    assert "`+` for `-`" not in found  # Pointers cannot be added.


def test_the_tests_of_a_file_kill_mutants(workspace):
    workspace.write(
        {
            "problems/p.yaml": "tests: {}",
            "testcases/p/test_p.py": "from p import f\ndef test_one(): assert f(1, 2)",
            "solutions/p/reference.py": "def f(a, b): return not a > b",
        }
    )
    done = workspace.judge("mutate", "p")
    found = outcomes(workspace)
    assert found["def f(a, b): return not a >= b"] == ("alike", "")
    assert [outcome for outcome, _ in found.values()].count("killed") == 1
    assert "no input was searched for, as the cases are tests" in done.stderr


@pytest.mark.parametrize(
    "files, message",
    [
        ({}, "there is no reference"),
        ({"solutions/double/reference.py": "twice = int"}, "has no mutants"),
        ({"solutions/double/reference.py": "def twice(n): return 2"}, "gets WA on small/two"),
        (
            {
                "solutions/double/reference.py": "def twice(n): return n+n",
                "reports/mutants.csv": "a",
            },
            "mutants.csv",
        ),
    ],
)
def test_it_refuses_a_missing_or_wrong_reference_and_someone_elses_table(workspace, files, message):
    done = workspace.write(DOUBLE | files).judge("mutate", "double")
    assert done.returncode == 2 and message in done.stderr


def test_no_mutant_passes_a_case_by_what_an_earlier_case_left(workspace):
    cases = [{"name": f"n{n}", "args": [n], "expected": n * n} for n in range(1, 31)]
    workspace.write(
        {
            "problems/p.yaml": "function: {name: f, params: {n: int}, returns: int}",
            "testcases/p/a.yaml": yaml.safe_dump(cases),
            "solutions/p/reference.py": """
                squares = {}
                def f(n):
                    if n > 0:
                        squares.update((k, k * k) for k in range(31))
                    return squares.get(n, 0)
                """,
        }
    ).judge("mutate", "p", "--count=0")
    assert outcomes(workspace)["if n > 1:"] == ("killed", "a/n1")


def test_the_search_keeps_a_structure_that_only_the_examples_show(workspace):
    workspace.write(
        {
            "problems/p.yaml": """
                function: {name: f, params: {s: string}, returns: bool}
                constraints: {s: {length: [1, 30], chars: abcdefghijklmnopqrstuvwxyz}}
                """,
            "testcases/p/a.yaml": "- {name: once, args: [quartz], expected: false}",
            "solutions/p/reference.py": "def f(s):\n return 'artz' in s and s != 'quartz'",
        }
    ).judge("mutate", "p", "--count=150", "--save")
    assert outcomes(workspace)["return 'artz' in s[:-1] and s != 'quartz'"] == ("survived", "")
    saved = yaml.safe_load((workspace.root / "testcases/p/regressions.yaml").read_text())
    assert any(case["expected"] for case in saved)


BOUNDED = "{n: {range: [0, 1000000000]}, s: {chars: abcdefghijklmnopqrstuvwxyz}}"


@pytest.mark.parametrize(
    "constraints, condition, is_met",
    [
        (BOUNDED, "n == 3**13", True),
        (BOUNDED, "'quartz' in s", True),
        (BOUNDED, "len(set(t)) > 4 and t in s", True),
        ("{}", "n == 777", True),
        ("{}", "n == 3**13", False),
        ("{n: {range: [0, 1000000000]}}", "n == 3**13", True),
        ("{}", "'quartz' in s or 'v' in s", False),
    ],
)
def test_edits_borrow_what_the_spec_allows(workspace, constraints, condition, is_met):
    workspace.write(
        {
            "problems/p.yaml": "function: {name: f, params: {n: int, s: string, t: string},"
            f" returns: bool}}\nconstraints: {constraints}",
            "testcases/p/a.yaml": "- {name: no, args: [5, abc, vwxyz], expected: false}",
            "solutions/p/reference.py": f"def f(n, s, t): return {condition}",
        }
    )
    with (
        open_problem("p", str(workspace.root), Settings(jobs=1), list) as context,
        Inputs(context.pool, context.suite) as inputs,
    ):
        edits = islice(inputs.edited(0, constants_of(reference_of(context.suite))), 300)
        met = [eval(condition, dict(zip("nst", edit.input, strict=True))) for edit in edits]
    assert (len(met), any(met)) == (300, is_met)


def test_edits_of_calls_keep_each_parameter_close_to_its_own_examples(workspace):
    workspace.write(
        {
            "problems/p.yaml": """
                interface:
                  class: Log
                  constructor: {title: string, modulus: int}
                  functions:
                    add: {params: {word: string, times: int}, returns: void}
                    sign: {params: {word: string}, returns: void}
                constraints: {sign.word: {chars: "+-"}}
                """,
            "testcases/p/a.yaml": """
                - args: [xy, 1000000007]
                  calls: [{call: add, args: [ab, 3]}]
                """,
            "testcases/p/too_large_to_edit.yaml": f"""
                - args: [xy, 1]
                  calls: [{{call: add, args: [{"ab" * 100}, 2000000000]}}]
                """,
        }
    )
    with (
        open_problem("p", str(workspace.root), Settings(jobs=1), list) as context,
        Inputs(context.pool, context.suite) as inputs,
    ):
        calls = [call for edit in islice(inputs.edited(0, ["+"]), 200) for call in edit.input]
    words, times = zip(*(args for name, args in calls if name == "add"), strict=True)
    assert set(chain(*words)) == set("ab")
    assert 3 < max(times) <= 1000


def test_an_endless_mutant_survives_a_search_that_the_budget_ends(workspace):
    workspace.write(
        {
            "problems/p.yaml": """
                function: {name: f, params: {n: int}, returns: bool}
                limits: {time: 0.2}
                """,
            "testcases/p/a.yaml": "- {name: one, args: [1], expected: true}",
            "solutions/p/reference.py": "def f(n):\n while n < 0:\n  n = False\n return True",
        }
    )
    with open_problem("p", str(workspace.root), Settings(jobs=1), list) as context:
        mutants = mutants_of(reference_of(context.suite))
        (endless,) = (mutant for mutant in mutants if mutant.new_line == "pass")
        (alike,) = (mutant for mutant in mutants if mutant.new_line == "while n < (-1):")

        def run_out(_):
            raise OutOfTimeError

        with Inputs(context.pool, context.suite) as inputs:
            search = Search(context, inputs, MutantRunner(context.pool, context.suite.problem))
            with pytest.raises(OutOfTimeError):
                search.run([endless, alike], 0, 1000, run_out)
            search.confirm_timeouts()
            assert list(search.witnesses) == [endless]


def test_a_round_that_the_budget_ends_counts_the_inputs_that_found_its_survivors(workspace):
    with (
        open_problem("adult", str(workspace.write(ADULT).root), Settings(jobs=1), list) as context,
        Inputs(context.pool, context.suite) as inputs,
    ):
        search = Search(context, inputs, MutantRunner(context.pool, context.suite.problem))

        def run_out_at_a_witness(_):
            if search.witnesses:
                raise OutOfTimeError

        with pytest.raises(OutOfTimeError), context.pool.watched_by(run_out_at_a_witness):
            search.run(mutants_of(reference_of(context.suite)), 0, 1000, pytest.fail)
    assert search.tried == 10


def test_making_inputs_heeds_the_deadline_and_edits_end_if_the_size_is_lowered(workspace):
    with (
        open_problem("adult", str(workspace.write(ADULT).root), Settings(jobs=1), list) as context,
        Inputs(context.pool, context.suite) as inputs,
    ):
        for samples in (inputs.samples(0), inputs.edited(0)):
            with pytest.raises(OutOfTimeError), until(0, context.pool):
                next(samples)
        edits = inputs.edited(1)
        assert next(edits)
        inputs.max_size //= 2
        assert not list(edits)


LAMP = {
    "problems/p.yaml": """
        function: {name: f, params: {lit: bool}, returns: bool}
        limits: {time: 0.2}
        """,
    "testcases/p/a.yaml": "- {name: dark, args: [false], expected: false}",
    "solutions/p/reference.py": "def f(lit):\n while lit:\n  lit = False\n return lit",
}


def test_a_mutant_that_is_endless_on_a_new_input_survives(workspace):
    done = workspace.write(LAMP).judge("mutate", "p")
    assert outcomes(workspace)["pass"] == ("survived", ""), done.output
    assert "TLE |" in done.stdout


def test_a_slow_mutant_that_there_is_no_time_to_confirm_has_no_outcome(workspace, monkeypatch):
    monkeypatch.setattr("judge.authoring.mutation.run._SHARE_FOR_TIMEOUTS", 0)
    with open_problem("p", str(workspace.write(LAMP).root), Settings(jobs=1), list) as context:
        mutation = mutate(context, 0, 120, 10, lambda *_: nullcontext(lambda _: None))
    unreached = [mutant.new_line for mutant in mutation.with_outcome(Outcome.UNREACHED)]
    assert "pass" in unreached and mutation.is_cut_short
    assert (
        mutation.notes[0]
        == f"the budget left {count(len(unreached), 'slow mutant')} with no outcome"
    )


def test_a_search_with_no_time_says_that_it_tried_nothing(workspace, monkeypatch):
    monkeypatch.setattr("judge.authoring.mutation.run._SHARE_FOR_SEARCH", 0)
    with open_problem("adult", str(workspace.write(ADULT).root), Settings(jobs=1), list) as context:
        mutation = mutate(context, 0, 120, 10, lambda *_: nullcontext(lambda _: None))
    assert mutation.notes == ["the budget ended the search before any input"]
    assert mutation.is_cut_short


def test_dense_inputs_are_short_and_made_of_neighbouring_values(workspace):
    workspace.write(
        {
            "problems/p.yaml": """
                function: {name: f, params: {a: "int[]", s: string}, returns: int}
                constraints:
                  a: {length: [1, 100000], items: {range: [100, 1000000]}}
                  s: {length: [1, 100000], chars: abcdefghijklmnopqrstuvwxyz}
                """,
            "testcases/p/a.yaml": "- {name: one, args: [[100], a], expected: 1}",
        }
    )
    with (
        open_problem("p", str(workspace.root), Settings(jobs=1), list) as context,
        Inputs(context.pool, context.suite, max_size=50) as inputs,
    ):
        samples = islice(inputs.samples(0, dense_share=1), 100)
        arrays, texts = zip(*(one.input for one in samples if "random" in one.name), strict=True)
    assert set(chain(*arrays)) == set(range(100, 121))
    assert max(chain(*texts)) == "u"
    assert 20 < max(map(len, arrays)) <= 25
