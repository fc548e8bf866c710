"""However a problem was pasted, it gives the same spec and cases."""

from pathlib import Path

import pytest

from judge.importers.bundle import ImportRequest
from judge.importers.leetcode.importer import read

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
