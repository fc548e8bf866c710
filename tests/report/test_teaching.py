"""Follows docs/teaching.md, block by block."""

import re
import subprocess
import sys

from tests.workspaces import REPOSITORY, environment

SUBMISSIONS = {
    "submissions/ada.py": "def digit_sum(n): return sum(map(int, str(n).lstrip('-')))\n",
    "submissions/bob.py": "def digit_sum(n): return sum(map(int, str(n)))\n",
}


def test_the_teachers_page_leads_to_its_gradebook(workspace):
    page = (REPOSITORY / "docs/teaching.md").read_text()
    script = ["set -e", f'judge() {{ "{sys.executable}" -P -m judge "$@"; }}']
    for language, text in re.findall(r"```(\w+)\n(.*?)```", page, re.S):
        if language == "sh":
            script.append(text)
        elif file := re.match(r"# (\S+)\n", text):
            script.append(f"cat > {file[1]} <<'END'\n{text}END")
        elif language == "csv":
            marks = text
        else:
            step = text.strip()
    done = subprocess.run(
        ["bash", "-c", "\n".join(script)],
        cwd=workspace.write(SUBMISSIONS).root,
        env=environment(),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    course = workspace.root / "course"
    assert (course / "reports/gradebook.csv").read_text() == marks
    assert "ada.py" not in (course / "reports/bob/report.html").read_text()
    workflow = (course / ".github/workflows/judge.yml").read_text()
    assert step.removesuffix(" --exit-zero") + "\n" in workflow
