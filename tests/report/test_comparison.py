from dataclasses import replace
from statistics import median

import pytest

from judge.model.problem import Isolation
from judge.report.analysis.comparison import compare_runs
from judge.report.console.run import print_comparison
from tests.report.journals import MACHINE, journal_of
from tests.workspaces import DOUBLE

SPINNER = """
    import time

    def twice(n):
        end = time.process_time() + {seconds}
        while time.process_time() < end:
            pass
        return 2 * n
    """


def changes(old, new):
    return [(change.kind.lower(), change.detail) for change in compare_runs(old, new).changes]


def timed(*times, fingerprint="", machine=MACHINE, cases=2, **fields):
    fields |= {"repeats_ms": times, "time_ms": median(times), "cpu_ms": median(times) + 1}
    journal = journal_of({"a.py": "AC " * cases}, **fields)
    [problem] = journal.problems
    solutions = (replace(problem.solutions[0], fingerprint=fingerprint),)
    return replace(
        journal,
        header=replace(journal.header, repeat=len(times), machine=machine),
        problems=(replace(problem, solutions=solutions),),
    )


@pytest.mark.parametrize(
    ("name", "old", "new", "kind", "detail"),
    [
        ("a.py", "AC AC", "AC WA", "regressed", "AC -> WA on g/1"),
        ("a.py", "WA AC", "WA RE", "regressed", "AC -> RE on g/1"),
        ("a.py", "AC", "AC WA", "regressed", "WA on g/1, a case that the old run did not have"),
        ("a.py", "WA WA", "AC AC", "fixed", "WA -> AC on g/0, g/1"),
        ("a.py", "WA", "RE", "changed", "WA -> RE on g/0"),
        ("a.py", "AC", "JE", "changed", "AC -> JE on g/0"),
        ("samples/a.py", "AC", "WA", "changed", "AC -> WA on g/0"),
        ("wrong_answer/a.py", "WA AC", "WA WA", "changed", "AC -> WA on g/1"),
        ("wrong_answer/a.py", "WA", "AC", "regressed", "but it passed every case; WA -> AC on g/0"),
    ],
)
def test_changed_verdicts(name, old, new, kind, detail):
    [found] = changes(journal_of({name: old}), journal_of({name: new}))
    assert found[0] == kind and found[1].endswith(detail)


def test_what_an_unfinished_run_did_not_reach_is_no_change():
    old, new = journal_of({"a.py": "AC AC"}), journal_of({"a.py": "AC -"}, complete=False)
    comparison = compare_runs(old, new)
    assert comparison.changes == () and "the new run is incomplete" in comparison.caveats


@pytest.mark.parametrize(
    ("old", "new", "kinds"),
    [
        ((20, 21, 20), (40, 41, 43), ["slower"]),
        ((20, 90, 20), (40, 41, 43), ["slower"]),
        ((40, 41, 43), (20, 21, 20), ["faster"]),
        ((20, 21, 20), (24, 25, 24), ["unsure"]),
        ((20, 21, 20), (20, 90, 95), []),
        ((20, 45, 50), (36, 40, 50), []),
        ((20, 21, 20), (21, 22, 21), []),
        ((20, 21, 20), (30, 32, 30), ["slower"]),
        ((0.05, 0.05, 0.05), (0.2, 0.2, 0.2), ["unsure"]),
        ((0.05, 0.05, 0.05), (9, 9, 9), ["slower"]),
        ((20,), (60,), ["unsure"]),
    ],
)
def test_only_a_change_beyond_the_noise_counts(old, new, kinds):
    assert [kind for kind, _ in changes(timed(*old), timed(*new))] == kinds


def test_many_quick_cases_count_by_their_sum():
    old, new = timed(0.1, 0.1, 0.1, cases=50), timed(0.3, 0.3, 0.3, cases=50)
    assert changes(old, new) == [("slower", "3.00x the time, 5.00 ms -> 15.0 ms over 50 cases")]


def test_what_is_unsure_is_left_to_judge_time():
    comparison = compare_runs(timed(20, 20, 20), timed(24, 24, 24))
    assert comparison.regressions == 0
    assert "`judge time --against REV`" in comparison.caveats[0]


def test_too_few_samples_are_mentioned():
    [caveat] = compare_runs(timed(20), timed(20, 20, 20)).caveats
    assert caveat.startswith("too few samples")
    assert compare_runs(timed(20, 20, 20), timed(20, 20, 20)).caveats == ()


def test_another_machine_is_mentioned_and_its_times_do_not_count():
    other = timed(60, 60, 60, machine=replace(MACHINE, processor="Slow CPU"))
    comparison = compare_runs(timed(20, 20, 20), other)
    assert comparison.regressions == 0
    assert "the machines differ" in comparison.caveats[0] and "Slow CPU" in comparison.caveats[0]


def test_times_under_another_isolation_do_not_count():
    old = timed(20, 20, 20)
    shared = replace(old, problems=(replace(old.problems[0], isolation=Isolation.SOLUTION),))
    [(kind, detail)] = changes(shared, timed(60, 60, 60))
    assert kind == "unsure" and "the isolations differ" in detail


def test_unchanged_code_is_not_blamed_for_the_machines_load():
    [(kind, detail)] = changes(
        timed(20, 20, 20, fingerprint="x"), timed(50, 50, 50, fingerprint="x")
    )
    assert kind == "unsure" and "its code is the same" in detail


def test_the_command_on_two_real_runs(workspace):
    right = "def twice(n): return 2 * n\n"
    folder = workspace.root / "solutions/double"
    workspace.write(DOUBLE | {f"{folder}/{name}.py": right for name in ("breaks", "leaves")})
    workspace.write({f"{folder}/slows.py": SPINNER.format(seconds=0.02)})
    workspace.judge("run", "--repeat", 3, "--out", "old")
    (folder / "leaves.py").rename(folder / "joins.py")
    workspace.write({f"{folder}/slows.py": SPINNER.format(seconds=0.04)})
    workspace.write({f"{folder}/breaks.py": "def twice(n): return n + 1\n"})
    workspace.judge("run", "--repeat", 3, "--out", "new")

    done = workspace.judge("compare", "old", "new")
    assert done.returncode == 1
    assert [line.split()[:2] for line in done.stdout.splitlines()[:4]] == [
        ["REGRESSED", "double/breaks.py:"],
        ["SLOWER", "double/slows.py:"],
        ["added", "double/joins.py:"],
        ["removed", "double/leaves.py:"],
    ]
    assert workspace.judge("compare", "new", "old").returncode == 0
    missing = workspace.judge("compare", "old", "problems")
    assert missing.returncode == 2 and "problems/run.jsonl: cannot be read" in missing.stderr


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"a.py": "AC"}, {"b.py": "AC"}),
        ({"a.py": "AC -"}, {"a.py": "- AC"}),
        ({"a.py": "SKIP"}, {"a.py": "SKIP"}),
    ],
)
def test_runs_with_nothing_in_common_are_not_called_free_of_regressions(capsys, old, new):
    print_comparison(comparison := compare_runs(journal_of(old), journal_of(new)))
    assert capsys.readouterr().out.splitlines()[-1].startswith("Nothing was compared")
    assert comparison.exit_code == 2
