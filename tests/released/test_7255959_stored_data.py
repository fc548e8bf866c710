"""The files that commit 7255959 read and wrote, and the CSV tables that it made of them."""

import json
import shutil
from pathlib import Path

import pytest

from judge.journal.file import JournalWriter, read_journal
from tests.released.test_stored_data import MEASURED, holds, released_and_present, table
from tests.workspaces import Workspace

RELEASE = Path(__file__).parent / "7255959"
TABLES = ("results.csv", "summary.csv", "gradebook.csv", "pass_at_k.csv", "models.csv")
JOURNALS = ("run", "journal", "stopped")
# `longs` needs Node.js, so it has a test of its own.
PROBLEMS = sorted({spec.stem for spec in RELEASE.glob("workspace/problems/*.yaml")} - {"longs"})


def copy_workspace(folder):
    return Workspace(shutil.copytree(RELEASE / "workspace", folder / "workspace"))


def records(journal):
    return [json.loads(line) for line in journal.read_text().splitlines()]


def identity(record):
    keys = ("record", "id", "problem", "solution", "case", "fingerprint")
    return [record.get(key, "") for key in keys]


def without(data, keys):
    """Return JSON data less these keys, at any depth."""
    if isinstance(data, dict):
        return {key: without(value, keys) for key, value in data.items() if key not in keys}
    return [without(item, keys) for item in data] if isinstance(data, list) else data


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def released(tmp_path):
    """A copy of the released workspace."""
    return copy_workspace(tmp_path)


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """The folder of reports from a run on the released workspace."""
    workspace = copy_workspace(tmp_path_factory.mktemp("released"))
    done = workspace.judge("run", "--strict", *PROBLEMS)
    assert done.returncode == 1, done.output
    return workspace.root / "reports"


@pytest.mark.parametrize("name", TABLES)
def test_the_workspace_gives_the_released_tables(reports, name):
    # A later release may word a message better, and may know what this one left blank.
    free = MEASURED | {"message", "note"}
    for old, new in zip(*released_and_present(RELEASE / "run" / name, reports / name), strict=True):
        # A long answer is shown as a sentence about its hash.
        worded = {"expected", "actual"} if old.get("problem") == "hashed" else set()
        fixed = {key: cell for key, cell in old.items() if cell and key not in free | worded}
        assert {column: new[column] for column in fixed} == fixed


def test_the_specs_the_roster_and_the_submissions_mean_the_same(reports):
    """A journal has them as they were read, with each type in its one spelling."""
    old, new = records(RELEASE / "run/run.jsonl"), records(reports / "run.jsonl")
    assert holds(new[0]["roster"], old[0]["roster"])
    old_problems, new_problems = (
        [record for record in journal if record["record"] == "problem"] for journal in (old, new)
    )
    for old_problem, new_problem in zip(old_problems, new_problems, strict=True):
        stated = without(old_problem, {"fingerprint", "input", "expected"})
        assert holds(new_problem, stated), (stated, new_problem)


@pytest.mark.skipif(not shutil.which("node"), reason="there is no toolchain for javascript")
def test_a_long_may_be_a_number_in_javascript(released):
    released.judge("run", "longs")
    assert released.verdicts() == {"typeof.js": ["AC"]}


def test_a_language_entry_gives_its_stub_and_its_version(released, reports):
    assert released.judge("new", "languages", "new.shell").returncode == 0
    assert (released.root / "solutions/languages/new.shell").read_text() == "read n\n"
    assert "shell 1 in /usr" in records(reports / "run.jsonl")[0]["toolchains"]["shell"]


def test_growth_writes_the_released_columns(released):
    assert released.judge("growth", "homework", "reference.py").returncode == 0
    name = "growth_homework.csv"
    old, new = released_and_present(RELEASE / "run" / name, released.root / "reports/growth" / name)
    # Which sizes are tried, and what law they fit, depends on the times.
    same = ("problem", "solution", "n")
    assert [new[0][column] for column in same] == [old[0][column] for column in same]
    assert {row["fitted"] for row in new} <= {"True", "False"}
    assert {row["growth"] for row in new} <= {"power", "exponential", "unclear"}


@pytest.mark.parametrize("folder", JOURNALS)
def test_a_journal_gives_the_released_tables(workspace, folder):
    shutil.copy(RELEASE / folder / "run.jsonl", workspace.root)
    assert workspace.judge("report", ".", "--format", "csv").returncode == 0
    for name in TABLES:
        old, new = released_and_present(RELEASE / folder / name, workspace.root / name)
        assert without(new, {"note"}) == without(old, {"note"}), name
        assert all(row["note"] for row, was in zip(new, old, strict=True) if was.get("note"))


@pytest.mark.parametrize("folder", JOURNALS)
def test_a_journal_is_read_whole_and_written_under_the_same_keys(tmp_path, folder):
    original, copy = RELEASE / folder / "run.jsonl", tmp_path / "run.jsonl"
    journal = read_journal(original)
    with JournalWriter(copy, journal.header, journal.problems, journal.errors) as writer:
        writer.append(journal.results)
        writer.finish(journal.complete)
    # A run writes results as they arrive, and the reader sorts them.
    old, new = (sorted(records(path), key=identity) for path in (original, copy))
    for old_record, new_record in zip(old, new, strict=True):
        assert holds(new_record, old_record), (old_record, new_record)


def test_a_released_journal_is_compared_with_a_new_one(workspace, reports):
    done = workspace.judge("compare", RELEASE / "run", reports)
    assert done.returncode == 0, done.output


def test_importing_the_class_again_changes_nothing(released):
    roster, solutions = released.root / "roster.csv", released.root / "solutions/homework"
    arguments = ("--problem", "homework", "--roster", RELEASE / "class/students.csv")
    done = released.judge("import", "submissions", RELEASE / "class/download", *arguments)
    assert done.returncode == 0, done.output
    old, new = released_and_present(RELEASE / "workspace/roster.csv", roster)
    assert new == old
    original = RELEASE / "workspace/solutions/homework"
    old, new = released_and_present(original / "_submissions.csv", solutions / "_submissions.csv")
    assert without(new, {"remarks", "note"}) == without(old, {"remarks", "note"})
    old, new = (without(contents(path), {"_submissions.csv"}) for path in (original, solutions))
    assert new == old


def test_importing_a_late_student_keeps_the_others_whole(released):
    """Both files are read, and then written anew. A roster as released needs no `--force`."""
    released.write(
        {
            "../late/Zoe Zeller.py": "total = sum",
            "../late.csv": "name,id\nZoe Zeller,7006\n",
        }
    )
    arguments = ("../late", "--problem", "homework", "--roster", "../late.csv")
    done = released.judge("import", "submissions", *arguments)
    assert done.returncode == 0, done.output
    for name in ("roster.csv", "solutions/homework/_submissions.csv"):
        old, new = released_and_present(RELEASE / "workspace" / name, released.root / name)
        assert [row for row in new if row["solution"] != "zoe_zeller"] == old
        assert len(table(released.root / name)) == len(old) + 1


def test_generate_finds_nothing_to_redo(released):
    """A step that was taken again would record another fingerprint in `.generated.json`."""
    done = released.judge("generate", "contest")
    assert done.returncode == 0, done.output
    old, new = (
        contents(root / "testcases/contest") for root in (RELEASE / "workspace", released.root)
    )
    old_record, new_record = (json.loads(files.pop(".generated.json")) for files in (old, new))
    assert new == old
    assert holds(new_record, old_record), (old_record, new_record)


def test_generate_still_tells_its_own_files_from_a_persons(released):
    cases = released.root / "testcases/contest"
    spec = released.root / "problems/contest.yaml"
    spec.write_text(spec.read_text().replace("      - contest/several.py {4,5} '7'\n", ""))
    released.write(
        {
            "solutions/contest/reference.py": "print(3 * int(input()))",
            "testcases/contest/small/02-one.ans": "edited\n",
        }
    )
    done = released.judge("generate", "contest")
    assert done.returncode == 0, done.output
    answers = {name: text for name, text in contents(cases).items() if name.endswith(".ans")}
    assert answers == {
        "small/01-one.ans": b"3\n",
        "small/02-one.ans": b"edited\n",
        "small/written.ans": b"27\n",
        "large/01-one.ans": b"30\n",
        "large/02-one.ans": b"90\n",
    }


def test_generate_still_replaces_the_case_file_that_it_wrote(released):
    cases = released.root / "testcases/homework/generated.yaml"
    done = released.judge("generate", "homework", "--count", 1)
    assert (done.returncode, cases.read_text().count("expected:")) == (0, 1), done.output
