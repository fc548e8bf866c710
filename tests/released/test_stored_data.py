"""Specs, cases and journals in format 1, and the CSV columns, as they were released."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from judge.journal.file import JournalWriter, read_journal
from tests.workspaces import Workspace

HERE = Path(__file__).parent
TABLES = ("results.csv", "summary.csv", "gradebook.csv", "pass_at_k.csv")
MEASURED = {
    *("time_ms", "cpu_ms", "wall_ms", "memory_mb", "total_ms", "median_ms", "max_ms"),
    *("max_memory_mb", "limit_used"),
}


def table(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def released_and_present(released_path, present_path):
    """Return both tables' rows, less the columns that were added after the released ones."""
    released, present = table(released_path), table(present_path)
    columns = list(released[0])
    assert list(present[0])[: len(columns)] == columns
    return released, [{column: row[column] for column in columns} for row in present]


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    root = shutil.copytree(HERE / "workspace", tmp_path_factory.mktemp("released") / "workspace")
    done = Workspace(root).judge("run", "--strict")
    assert done.returncode == 1, done.output
    return root


@pytest.mark.parametrize("name", TABLES)
def test_the_workspace_gives_the_released_tables(judged, name):
    released, present = released_and_present(HERE / "run" / name, judged / "reports" / name)
    for old, new in zip(released, present, strict=True):
        # A later release may word a message better, and may know what this one left blank.
        free = MEASURED | {"message"} | ({"verdict"} if old.get("verdict") == "SKIP" else set())
        fixed = {column: cell for column, cell in old.items() if cell and column not in free}
        assert {column: new[column] for column in fixed} == fixed


def test_the_generate_hook_still_makes_cases(judged):
    done = Workspace(judged).judge("stress", "total", "trusted.py", "--count", 3)
    assert (done.returncode, "inputs from the generate hook" in done.stdout) == (0, True)


@pytest.mark.parametrize("name", TABLES)
def test_the_journal_gives_the_released_tables(workspace, name):
    shutil.copy(HERE / "journal/run.jsonl", workspace.root)
    assert workspace.judge("report", ".").returncode == 0
    released, present = released_and_present(HERE / "journal" / name, workspace.root / name)
    assert present == released


def holds(new, old):
    """Whether JSON data has all that older data had."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_the_journal_is_read_whole_and_written_under_the_same_keys(tmp_path):
    released, copy = HERE / "journal/run.jsonl", tmp_path / "run.jsonl"
    journal = read_journal(released)
    with JournalWriter(copy, journal.header, journal.problems, journal.errors) as writer:
        writer.append(journal.results)
        writer.finish(journal.complete)
    old, new = (map(json.loads, path.read_text().splitlines()) for path in (released, copy))
    for old_line, new_line in zip(old, new, strict=True):
        assert holds(new_line, old_line), (old_line, new_line)
