"""The docs' links, and the guides that no other test follows."""

import re
import shlex
import subprocess
import sys

from judge.journal import schema
from judge.report.columns import RESULT_COLUMNS, SUMMARY_COLUMNS
from tests.workspaces import REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/**/*.md"))]
BLOCK = re.compile(r"(?:^`(\S+)`\n\n)?```(\w+)\n(.*?)```", re.M | re.S)
"""A code block, and the name of the file that it is to be saved as, if it has one."""


def prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.M | re.S)


def links(page):
    found = re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w\- ]", "", it.lower()).replace(" ", "-") for it in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        (page.name, target.name, anchor)
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) - {target for target, _ in links(PAGES[0])} == set()


def test_the_page_on_reports_names_every_column_and_every_key_of_the_journal():
    text = (REPOSITORY / "docs/reports.md").read_text()
    records = (schema.HEADER, schema.PROBLEM, schema.RESULT, schema.FILES_READ)
    parts = (schema._LIMITS, schema._GROUP, schema._CASE, schema._SOLUTION, schema._NOTATION)
    sections = {
        "### results.csv": RESULT_COLUMNS,
        "### summary.csv": SUMMARY_COLUMNS,
        "## The journal": [key for record in (*records, *parts) for key in record.keys],
    }
    for heading, keys in sections.items():
        section = text.partition(f"\n{heading}\n")[2].partition("\n#")[0]
        assert [key.name for key in keys if f"`{key.name}`" not in section] == [], heading


def test_the_cluster_on_one_machine_listens_only_on_loopback():
    commands = re.findall(r"^dask .*", (REPOSITORY / "docs/cluster.md").read_text(), re.M)
    assert len(commands) == 2
    for command in commands:
        assert "--host 127.0.0.1 --dashboard-address 127.0.0.1:" in command


def test_the_guide_to_practising_finds_the_bug_that_it_says(workspace):
    guide = (REPOSITORY / "docs/guides/practising.md").read_text()
    codes = []
    for name, kind, text in BLOCK.findall(guide):
        if name:
            workspace.write({name: text})
        elif kind == "sh":
            runs = [workspace.judge(*shlex.split(line)[1:]) for line in text.splitlines()]
            codes += [done.returncode for done in runs]
        else:
            assert text in runs[-1].stdout
    assert codes == [0, 0, 0, 0, 0, 1]
    assert workspace.judge("run").returncode == 1


def test_the_guide_to_runtimes_ranks_a_solution_and_catches_its_slowdown(workspace):
    guide = (REPOSITORY / "docs/guides/runtimes.md").read_text()
    programs = {
        "git": ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"],
        "python": [sys.executable],
    }

    def run(program, *arguments):
        if program == "judge":
            return workspace.judge(*arguments)
        command = [*programs[program], *arguments]
        return subprocess.run(command, cwd=workspace.root, capture_output=True, text=True)

    runs = []
    for name, kind, text in BLOCK.findall(guide):
        if name:
            workspace.write({name: text})
        elif kind == "sh":
            runs += [run(*shlex.split(line)) for line in text.splitlines()]
        elif kind == "yaml":
            assert text in (workspace.root / ".github/workflows/judge.yml").read_text()
        else:
            assert text in runs[-1].stdout
    assert [done.returncode for done in runs] == [0] * 8 + [1]


def test_the_architecture_page_names_only_files_that_exist():
    text = (REPOSITORY / "docs/architecture.md").read_text()
    paths = set(re.findall(r"`(\w+/[\w/]*(?:\.py)?)`", text)) - {"judge/"}
    assert len(paths) > 50
    found = {
        path: REPOSITORY / ("" if path.startswith("tests/") else "judge") / path for path in paths
    }
    assert [path for path, file in found.items() if not file.exists()] == []
