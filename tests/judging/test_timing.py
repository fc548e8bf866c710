"""`judge time`, through the real command.

The solutions spin until their own clocks have moved on, so load cannot change their times.
"""

import os
import subprocess

import pytest

from judge.report.analysis.ratios import Outcome, Ratio, Timing
from judge.report.formats.timing import timing_table
from tests.workspaces import DOUBLE, Workspace

COLUMNS = (
    "problem solution language cases rounds time_ms baseline ratio ratio_low ratio_high outcome"
)
WRONG = "def twice(n): return n * n\n"


def spinner(ms, answer="2 * n"):
    return (
        "from time import process_time\n"
        "def twice(n):\n"
        f"    end = process_time() + {ms} / 1000\n"
        "    while process_time() < end: pass\n"
        f"    return {answer}\n"
    )


def with_solutions(workspace, **solutions):
    files = {f"solutions/double/{name}.py": code for name, code in solutions.items()}
    return workspace.write(DOUBLE | files)


def timings(workspace):
    return {row["solution"]: row for row in workspace.rows("timing.csv")}


def outcomes(workspace):
    return {name: row["outcome"] for name, row in timings(workspace).items()}


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    done = subprocess.run(
        ["git", *identity, *arguments], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def commit(folder):
    for arguments in (["init"], ["add", "."], ["commit", "--message=Work"]):
        git(folder, *arguments)


def test_right_solutions_are_ranked_and_the_last_reports_stay(workspace):
    with_solutions(workspace, slow=spinner(15), quick=spinner(3), twin=spinner(3) + "#", bad=WRONG)
    workspace.write(
        {"solutions/double/wrong_answer/meant.py": WRONG, "reports/results.csv": "mine"}
    )
    summary = workspace.root / "summary.md"
    done = workspace.judge("time", "--threshold", 30, env={"GITHUB_STEP_SUMMARY": str(summary)})
    assert done.returncode == 0, done.output
    rows = timings(workspace)
    assert list(rows["slow.py"])[:11] == COLUMNS.split()
    assert list(rows)[2:] == ["slow.py", "bad.py"]
    assert list(outcomes(workspace).values()) == ["same", "same", "slower", "failed"]
    slow = rows["slow.py"]
    assert (slow["baseline"], slow["cases"]) == (next(iter(rows)), "3")
    assert 1.3 < float(slow["ratio_low"]) <= float(slow["ratio"]) <= float(slow["ratio_high"])
    assert "it gets WA on small/one" in done.stdout
    assert "| `double` | `slow.py` |" in summary.read_text()
    assert (workspace.root / "reports/results.csv").read_text() == "mine"


def test_a_spent_budget_is_unsure_and_still_checks_every_answer(workspace):
    with_solutions(workspace, a=spinner(1), b=spinner(5), late=spinner(0, "2 * n if n < 3 else 0"))
    done = workspace.judge("time", "--budget", 0)
    assert outcomes(workspace) == {"a.py": "same", "b.py": "unsure", "late.py": "failed"}
    assert (timings(workspace)["b.py"]["rounds"], timings(workspace)["b.py"]["ratio_low"]) == (
        "1",
        "",
    )
    assert "Raise --budget" in done.stdout


def test_a_slowdown_that_uses_up_the_budget_fails_the_gate(workspace):
    commit(with_solutions(workspace, a=spinner(1)).root)
    done = with_solutions(workspace, a=spinner(50)).judge("time", "--against=HEAD", "--budget=0")
    row = timings(workspace)["a.py"]
    assert (done.returncode, row["rounds"], row["outcome"]) == (1, "1", "slower")


def test_one_round_does_not_say_that_two_solutions_cannot_be_told_apart(workspace):
    with_solutions(workspace, a=spinner(20), b=spinner(40)).judge("time", "--budget=0")
    notes = {name: row["message"] for name, row in timings(workspace).items()}
    assert notes == {"a.py": "", "b.py": "too few rounds for a close interval"}


def test_the_page_shows_the_intervals_of_code_that_has_not_changed(workspace):
    with_solutions(workspace, quick=spinner(1), slow=spinner(4), edited=spinner(8)).judge("time")
    slow = timings(workspace)["slow.py"]
    with_solutions(workspace, edited=spinner(0)).judge("run", "--format=html")
    page = (workspace.root / "reports/report.html").read_text()
    section = page.partition('<section id="runtimes">')[2].partition("</section>")[0]
    assert f"{float(slow['ratio_low']):.2f} to {float(slow['ratio_high']):.2f}" in section
    assert "fastest" in section and "edited.py" not in section
    assert timings(workspace)["slow.py"] == slow


def test_every_solution_runs_on_the_same_single_core(workspace):
    cores = f"2 * n if __import__('os').sched_getaffinity(0) == {{{max(os.sched_getaffinity(0))}}}"
    # The first case also runs once on any core, to build the solution.
    with_solutions(workspace, a=spinner(0, f"{cores} or n == 1 else 0"))
    workspace.judge("time")
    assert outcomes(workspace) == {"a.py": "same"}


def test_a_hidden_case_and_a_solution_that_is_named(workspace):
    files = {
        "problems/double.yaml": DOUBLE["problems/double.yaml"].rstrip(" ")
        + "\n        groups: {small: {hidden: true}}",
        "solutions/double/samples/leak.py": "def twice(n): raise ValueError(f'secret {n}')",
    }
    done = with_solutions(workspace).write(files).judge("time", "solutions/double/samples/leak.py")
    assert outcomes(workspace) == {"samples/leak.py": "failed"}
    assert "secret" not in done.output + (workspace.root / "reports/timing.csv").read_text()


def test_each_changed_solution_is_timed_beside_its_text_at_the_revision(tmp_path):
    workspace = Workspace(tmp_path / "a course")
    before = dict.fromkeys(("slows", "speeds", "edited", "untouched", "breaks"), spinner(4))
    with_solutions(workspace, **before, mended=WRONG)
    commit(tmp_path)
    after = {
        "slows": spinner(12),
        "speeds": spinner(1),
        "edited": spinner(4) + "#",
        "breaks": WRONG,
    }
    with_solutions(workspace, **after, mended=spinner(0), added=spinner(0))
    git(tmp_path, "add", "a course/solutions/double/slows.py")
    status = git(tmp_path, "diff", "HEAD")  # This comes first, as it may refresh the index.
    index = (tmp_path / ".git/index").read_bytes()
    done = workspace.judge("time", "--against", "HEAD", "--threshold", 30)
    assert done.returncode == 1, done.output
    assert outcomes(workspace) == {
        "slows.py": "slower",
        "speeds.py": "faster",
        "edited.py": "same",
        "breaks.py": "failed",
        "mended.py": "new",
        "added.py": "new",
    }
    assert timings(workspace)["slows.py"]["baseline"] == "HEAD"
    assert "at HEAD it gets WA" in done.stdout and "1 unchanged" in done.stdout
    assert ((tmp_path / ".git/index").read_bytes(), git(tmp_path, "diff", "HEAD")) == (
        index,
        status,
    )


def test_a_change_to_a_library_counts_and_no_change_passes(workspace):
    files = {
        "problems/double.yaml": DOUBLE["problems/double.yaml"].rstrip(" ")
        + "\n        libraries: {a.py: [spin]}",
        "solutions/_lib/spin.py": spinner(2),
    }
    commit(with_solutions(workspace, a="from spin import twice").write(files).root)
    done = workspace.judge("time", "--against", "HEAD")
    assert (done.returncode, timings(workspace)) == (0, {}), done.output
    workspace.write({"solutions/_lib/spin.py": spinner(8)})
    assert workspace.judge("time", "--against", "HEAD").returncode == 1


def test_a_link_out_of_the_solutions_is_not_taken_for_unchanged(workspace):
    with_solutions(workspace, a=spinner(0)).write({"elsewhere/b.py": spinner(0)})
    (workspace.root / "solutions/double/b.py").symlink_to(workspace.root / "elsewhere/b.py")
    commit(workspace.root)
    workspace.write({"elsewhere/b.py": spinner(1)}).judge("time", "--against", "HEAD")
    assert outcomes(workspace) == {"b.py": "new"}


def test_a_solution_with_the_revisions_name_is_not_shown_as_the_fastest():
    slower = Ratio(7, 6, 8)
    row = Timing("p", "main", "python", 1, Outcome.SLOWER, "", baseline="main", ratio=slower)
    [cells] = timing_table([row]).rows
    assert {"slower", "6.00 to 8.00"} <= set(cells)


def test_a_revision_that_cannot_be_had_is_explained(workspace, tmp_path):
    def error(workspace, revision):
        done = workspace.judge("time", f"--against={revision}")
        assert done.returncode == 2
        return done.stderr

    with_solutions(workspace, a=spinner(0))
    assert "--against needs a git repository" in error(workspace, "HEAD")
    commit(workspace.root)
    commit(with_solutions(workspace, a=spinner(1)).root)
    assert "git has no revision 'nowhere'" in error(workspace, "nowhere")
    assert "git has no revision '--all'" in error(workspace, "--all")
    git(tmp_path, "clone", "--depth=1", workspace.root.as_uri(), "shallow")
    assert "this clone is shallow" in error(Workspace(tmp_path / "shallow"), "HEAD^")


@pytest.mark.parametrize(
    ("files", "arguments", "words"),
    [
        ({}, (), "there is no solution that is meant to pass"),
        ({"solutions/double/a.py": WRONG, "reports/timing.csv": "mine"}, (), "will not replace it"),
        ({"solutions/double/a.py": WRONG}, ("--budget", "nan"), "not a number"),
    ],
)
def test_what_cannot_be_done_is_an_error(workspace, files, arguments, words):
    done = with_solutions(workspace).write(files).judge("time", *arguments)
    assert (done.returncode, words in done.stderr) == (2, True), done.output
