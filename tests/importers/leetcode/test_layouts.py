"""However a problem was pasted, it gives the same spec and cases."""

# ruff: noqa: RUF001 (Chinese has its own punctuation)

from pathlib import Path

import pytest

from judge.importers.bundle import ImportRequest
from judge.importers.leetcode.importer import read
from tests.importers.leetcode.problems import python, text

SAVED = Path(__file__).with_name("saved")
SPEC = """\
title: Shared Shelves
source: LeetCode 9001
statement: |
  Given the labels of some shelves and a width, return the labels that fit.

  You may return the answer in any order.

  ## Constraints

  - 0 <= labels.length <= 10^4
  - 1 <= labels[i].length <= 20
  - 1 <= width <= 2 * 10^5
  - No shelf is bent.

  Follow-up: Can you do it in one pass?
function:
  name: fitting
  params:
    labels: string[]
    width: int
  returns: string[]
constraints:
  labels:
    length: [0, 10000]
    items: {length: [1, 20]}
  width: {range: [1, 200000]}
compare: {unordered: true}
python:
  prelude: leetcode
"""
CASES = """\
- name: "1"
  args:
    labels: ["a**b", "`c`", "long_one"]
    width: 4
  expected: ["a**b", "`c`"]
  note: The last one is too wide.

- name: "2"
  args:
    labels: []
    width: 1
  expected: []
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("name", ["site.txt", "site.html", "notes.md", "plugin.js"])
def test_each_layout_gives_the_same_problem(tmp_path, name, encoding):
    content = (SAVED / name).read_text()
    path = tmp_path / name
    path.write_text(content, encoding, newline="\r\n" if encoding == "utf-16" else "\n")
    [bundle] = read(ImportRequest((path,)))
    assert {name: data.decode() for name, data in bundle.files.items()} == {
        "problems/shared_shelves.yaml": SPEC,
        "testcases/shared_shelves/examples.yaml": CASES,
    }
    note = bundle.notes[0]
    assert note.message == "not converted: No shelf is bent."
    assert "No shelf is" in content.split("\n")[note.location.line - 1]


def imported(tmp_path, content):
    (tmp_path / "p.txt").write_text(content)
    [item] = read(ImportRequest((tmp_path / "p.txt",)))
    return item


CODE = python("countUp(n: int) -> int")
BODY = text("", ("n = 1", "2"))


@pytest.mark.parametrize(
    ("top", "id_"),
    [
        ("12. Tall Tower (Hard)", "tall_tower"),
        ("# [12. Tall Tower II][page] [Medium]\n\n[page]: https://example.test/", "tall_tower_ii"),
        ("## 12. Tall Tower - Easy", "tall_tower"),
        ("12. Play Hard", "play_hard"),
        ("# Saved by Kim.\n# tool 2\n\n12. Tall Tower", "tall_tower"),
        ("# Tall Tower\n\nThe steps are\n1. climb\n2. rest", "tall_tower"),
        ('# Saved by Kim.\n"""\n12. Tall Tower (Easy)', "tall_tower"),
        ('# Saved by Kim\n"""', "count_up"),
        ('# Tall Tower\n# Saved by Kim\n"""\n# Low Tower', "low_tower"),
    ],
)
def test_a_problem_is_named_by_its_title_alone(tmp_path, top, id_):
    closer = '"""\n' if '"""' in top else ""
    assert imported(tmp_path, f"{top}\n{BODY}{closer}{CODE}").id == id_


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("Return 3, as the rest is cut", "its output is in words"),
        ("the tower falls", "its output is in words"),
        ("[1, two]", "in its output, 'two' is not"),
    ],
)
def test_an_output_that_is_no_value_is_blamed(tmp_path, output, cause):
    assert cause in imported(tmp_path, text(CODE, ("n = 1", output))).message


@pytest.mark.parametrize(
    ("sentence", "is_unordered", "needs_hook"),
    [
        ("你可以按任意顺序返回答案。", True, False),
        ("如果有多个答案，返回其中任意一个。", False, True),
        ("架子原来的顺序不重要。", False, False),
    ],
)
def test_a_statement_in_chinese(tmp_path, sentence, is_unordered, needs_hook):
    statement = f"""9001. 共用的架子 II（简单）
{sentence}

示例 1：
输入：labels = ["输出：甲，乙"]，width = 4
输出：["输出：甲，乙"]
解释：放得下。

示例2:
输入: labels = [], width = 1 输出：[]

提示：
1 <= width <= 20

"""
    code = python("fitting(labels: List[str], width: int) -> List[str]")
    bundle = imported(tmp_path, statement + code)
    spec, cases = (data.decode() for data in bundle.files.values())
    assert bundle.id == "fitting_9001"
    assert all(part in spec for part in ('共用的架子 II"', sentence, "width: {range: [1, 20]}"))
    assert cases.count('["输出：甲，乙"]') == 2 and "放得下。" in cases and "expected: []" in cases
    assert ("unordered: true" in spec) == is_unordered
    assert any("hook is needed" in note.message for note in bundle.notes) == needs_hook
