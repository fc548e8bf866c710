import csv
import os
import resource
import shutil
import subprocess

import pytest

from judge.journal.file import JournalWriter
from judge.model.diagnostic import InputError
from judge.report.folder import ReportFolder
from judge.report.formats.catalogue import ALL, parse_formats, reports_of
from tests.ordinary_user import as_ordinary_user
from tests.report.journals import journal_of
from tests.workspaces import COMMAND, DOUBLE, environment

SOLVED = DOUBLE | {"solutions/double/a.py": "def twice(n): return 2 * n\n"}
RUN = journal_of({"a.py": "AC WA", "samples/m/b.py": "AC AC"})
NAMES = [report.name for report in reports_of(ALL)]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def write_run(path, journal, formats):
    with ReportFolder(path) as folder:
        folder.clear(formats)
        with JournalWriter(folder.journal_path, journal.header, journal.problems, []) as writer:
            writer.append(journal.results)
            folder.write(writer.finish(journal.complete), formats)


def test_formats_are_read_as_people_write_them():
    assert parse_formats("md, HTML,") == parse_formats(["md", "csv,html"]) == ("csv", "html", "md")
    assert parse_formats("all") == ALL
    with pytest.raises(InputError, match="no report format 'htm'\n  did you mean 'html'"):
        parse_formats("htm")


def test_a_folder_never_mixes_two_runs(tmp_path):
    write_run(tmp_path, RUN, ALL)
    assert set(contents(tmp_path)) == {"run.jsonl", *NAMES}
    (tmp_path / ".report.html.judge-draft").write_text("left by a killed run")
    write_run(tmp_path, journal_of({"c.py": "AC"}), ["csv"])
    assert set(contents(tmp_path)) == {"run.jsonl", "results.csv", "summary.csv", "gradebook.csv"}


@pytest.mark.parametrize("name", ["run.jsonl", *(it for it in NAMES if it != "samples.csv")])
def test_someone_elses_file_is_never_replaced(tmp_path, name):
    write_run(tmp_path, RUN, ALL)
    (tmp_path / name).write_text("name,mark\n")
    before = contents(tmp_path)
    with pytest.raises(InputError, match=f"{name}: the judge did not write this file"):
        write_run(tmp_path, RUN, ALL)
    assert contents(tmp_path) == before


def test_files_that_are_not_in_the_way_are_left_alone(tmp_path):
    theirs = {"notes.txt": b"mine", "summary.md": b"# Mine"}
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    write_run(tmp_path, RUN, ["csv"])
    assert theirs.items() < contents(tmp_path).items()


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir, lambda path: path.symlink_to("elsewhere")])
def test_only_a_plain_file_can_be_the_judges(tmp_path, make):
    make(tmp_path / "results.csv")
    with pytest.raises(InputError, match="did not write this file"):
        write_run(tmp_path, RUN, ["csv"])


def test_a_file_in_the_way_is_refused_before_the_run(workspace):
    workspace.write(SOLVED | {"reports/summary.md": "# Mine"})
    done = workspace.judge("run", "--format", "md")
    assert done.returncode == 2 and "summary.md: the judge did not write this file" in done.stderr
    assert contents(workspace.root / "reports") == {"summary.md": b"# Mine"}


def test_a_second_run_into_a_folder_is_refused(workspace):
    workspace.write(SOLVED)
    with ReportFolder(workspace.root / "reports"):
        done = workspace.judge("run")
    assert done.returncode == 2 and "another run of the judge is writing to this" in done.stderr
    assert contents(workspace.root / "reports") == {}


@pytest.mark.parametrize("out", ["problems/double.yaml", "problems/double.yaml/below"])
def test_an_out_that_cannot_be_a_folder_is_refused(workspace, out):
    done = workspace.write(SOLVED).judge("run", "--out", out)
    assert done.returncode == 2 and out in done.stderr and "another --out" in done.stderr


def test_a_read_only_folder_is_refused(workspace):
    """Root may write to any folder, so an ordinary user runs the command."""
    (workspace.write(SOLVED).root / "reports").mkdir(mode=0o555)
    done = subprocess.run(
        [*as_ordinary_user(workspace.root), *COMMAND, "run"],
        cwd=workspace.root,
        env=environment(),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2 and "cannot be written: Permission denied" in done.stderr


def test_a_report_that_does_not_fit_spoils_nothing(tmp_path):
    write_run(tmp_path, RUN, ALL)
    before = contents(tmp_path)
    done = subprocess.run(
        [*COMMAND, "report", tmp_path],
        env=environment(PYTHONDONTWRITEBYTECODE="1"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2 and "report.html: cannot be written: File too large" in done.stderr
    assert contents(tmp_path) == before


def test_every_report_of_an_unfinished_run_says_so(tmp_path):
    write_run(tmp_path, journal_of({"a.py": "AC -", "samples/m/b.py": "WA -"}, complete=False), ALL)
    for name in NAMES:
        text = (tmp_path / name).read_text()
        if name.endswith(".csv"):
            assert {row["complete"] for row in csv.DictReader(text.splitlines())} == {"False"}
        else:
            assert "This run is incomplete: it stopped after 2 of 4 results." in text


def test_a_run_with_no_results_has_every_report(tmp_path):
    write_run(tmp_path, journal_of({"samples/m/a.py": "- -"}, complete=False), ALL)
    assert set(contents(tmp_path)) == {"run.jsonl", *NAMES}
    write_run(tmp_path, journal_of({}, cases=["g/0"]), ALL)
    assert "Nothing was judged" in (tmp_path / "report.html").read_text()


def test_judge_report_rebuilds_the_same_files_from_the_journal_alone(judged, workspace):
    workspace.write({"problems/.keep": "", "reports/run.jsonl": ""})
    shutil.copy(judged.reports / "run.jsonl", workspace.root / "reports")
    assert workspace.judge("report").returncode == 0
    assert contents(workspace.root / "reports") == contents(judged.reports)


def test_judge_report_without_a_journal_says_what_to_do(workspace):
    done = workspace.write({"problems/.keep": ""}).judge("report")
    assert done.returncode == 2 and "`judge run` writes this file" in done.stderr
    assert not (workspace.root / "reports").exists()
