"""Follows docs/guides/teaching.md, block by block."""

import re
import subprocess
import sys
import zipfile

from tests.importers.submissions.made_up import HALF, RIGHT, WRONG, zipped
from tests.workspaces import REPOSITORY, environment

DOWNLOADS = {
    "week1.zip": zipped(
        {
            "Ada Quill_11_assignsubmission_file/hw1.py": RIGHT + "input()\n",
            "Bob Marsh_12_assignsubmission_file/hw1.py": WRONG,
            "Bob Marsh_12_assignsubmission_file/hw1 (2).py": HALF,
            "Cy Novak_13_assignsubmission_file/hw1.pdf": "%PDF",
        }
    ),
    "class.csv": """
        Identifier,Full name,ID number,Status,Grade,Maximum grade,Last modified (grade),Comments
        Participant 11,Ada Quill,7001,Submitted for grading,,10.00,-,
        Participant 12,Bob Marsh,7002,Submitted for grading,,10.00,-,
        Participant 13,Cy Novak,7003,Submitted for grading,,10.00,-,
        Participant 14,Dee Thorn,7004,No submission,,10.00,-,
        """,
}


def test_the_teachers_page_leads_to_the_files_to_upload(workspace):
    page = (REPOSITORY / "docs/guides/teaching.md").read_text()
    script = ["set -e", f'judge() {{ "{sys.executable}" -P -m judge "$@"; }}']
    shown = {}
    for language, text in re.findall(r"```(\w+)\n(.*?)```", page, re.S):
        if language == "sh":
            script.append(text)
        elif file := re.match(r"# (\S+)\n", text):
            script.append(f"cat > {file[1]} <<'END'\n{text}END")
        else:
            shown.setdefault(language, []).append(text)
    done = subprocess.run(
        ["bash", "-c", "\n".join(script)],
        cwd=workspace.write(DOWNLOADS).root,
        env=environment(),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert shown["text"][0] in done.stdout
    course = workspace.root / "course"
    tables = (course / "reports" / name for name in ("gradebook.csv", "moodle/digit_sum.csv"))
    assert [table.read_text() for table in tables] == shown["csv"]
    feedback = (course / "reports/feedback/bob_marsh.html").read_text()
    assert "hw1 (2).py was marked" in feedback and not re.search("Quill|Novak|Thorn", feedback)
    with zipfile.ZipFile(course / "reports/moodle/digit_sum-feedback.zip") as pages:
        assert pages.read("Bob Marsh_12_assignsubmission_file_/feedback.html").decode() == feedback
    assert not re.search("905|test_edges", feedback)


def test_the_command_for_marking_in_ci_extends_the_workflows(workspace):
    workspace.judge("init", "course")
    [command] = re.findall(
        "run: judge .*(?= --exit-zero)", (REPOSITORY / "docs/marks.md").read_text()
    )
    assert f"{command}\n" in (workspace.root / "course/.github/workflows/judge.yml").read_text()
