"""Follows docs/guides/teaching.md, block by block."""

import re
import subprocess
import sys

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
    "class.csv": "name,id\nAda Quill,7001\nBob Marsh,7002\nCy Novak,7003\nDee Thorn,7004\n",
}


def test_the_teachers_page_leads_to_its_gradebook(workspace):
    page = (REPOSITORY / "docs/guides/teaching.md").read_text()
    script = ["set -e", f'judge() {{ "{sys.executable}" -P -m judge "$@"; }}']
    shown = {}
    for language, text in re.findall(r"```(\w+)\n(.*?)```", page, re.S):
        if language == "sh":
            script.append(text)
        elif file := re.match(r"# (\S+)\n", text):
            script.append(f"cat > {file[1]} <<'END'\n{text}END")
        else:
            shown[language] = text
    done = subprocess.run(
        ["bash", "-c", "\n".join(script)],
        cwd=workspace.write(DOWNLOADS).root,
        env=environment(),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert shown["text"] in done.stdout
    course = workspace.root / "course"
    assert (course / "reports/gradebook.csv").read_text() == shown["csv"]
    feedback = (course / "reports/feedback/bob_marsh.html").read_text()
    assert "hw1 (2).py was marked" in feedback and not re.search("Quill|Novak|Thorn", feedback)
    workflow = (course / ".github/workflows/judge.yml").read_text()
    assert shown["yaml"].strip().partition(" --exit-zero")[0] + "\n" in workflow
