"""However the files were saved, the real command gives the same results."""

import json

import pytest
import yaml

from tests.workspaces import Workspace

SPEC = """\
title: Café
function:
  name: shout
  params:
    words: string[]
  returns: string
constraints:
  words: {length: [1, 3]}
"""
CASES = """\
- name: accents
  args:
    words: ["é", "😀"]
  expected: "é😀!"
- name: block
  args:
    words: ["a\\n", "b"]
  expected: |-
    a
    b!
"""
SOLUTION = """\
def shout(words):
    return "".join(words) + "é!"[1]
"""


def each(change):
    return [change(text) for text in (SPEC, CASES, SOLUTION)]


def yaml_only(change):
    return [change(SPEC), change(CASES), SOLUTION]


def spaced(text):
    """Add trailing spaces, except inside the block of text, where they would be data."""
    lines = text.splitlines()
    return "".join(it + ("\n" if it.strip() in ("a", "b!") else " \t \n") for it in lines)


def anchored(text):
    return text.replace("- name: accents", "- &first\n  name: accents").replace(
        "- name: block", "- <<: *first\n  name: block"
    )


FORMS = {
    "plain": each(str),
    "path with spaces and é": each(str),
    "bom": each(lambda text: text.encode("utf-8-sig")),
    "crlf": each(lambda text: text.replace("\n", "\r\n")),
    "cr": each(lambda text: text.replace("\n", "\r")),
    "utf16": each(lambda text: text.replace("\n", "\r\n").encode("utf-16")),
    "utf16_be": each(lambda text: ("\ufeff" + text).encode("utf-16-be")),
    "utf16_no_bom": each(lambda text: text.encode("utf-16-le")),
    "utf32": each(lambda text: text.encode("utf-32")),
    "no_final_newline": each(str.rstrip),
    "trailing_spaces": each(spaced),
    "comments": each(lambda text: "# Top\n\n" + text.replace(":\n", ":  # Why\n") + "# End"),
    "markers": yaml_only(lambda text: f"%YAML 1.2\n---\n{text}...\n"),
    "closing_marker": yaml_only(lambda text: f"---\n{text}---\n"),
    "anchors": yaml_only(anchored),
    "json": yaml_only(lambda text: json.dumps(yaml.safe_load(text), separators=(",", ":"))),
    "json_with_tabs": yaml_only(lambda text: json.dumps(yaml.safe_load(text), indent="\t")),
}


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("Mes données"))
    for form, files in FORMS.items():
        names = f"problems/{form}.yaml", f"testcases/{form}/à b.yml", f"solutions/{form}/Zoë K.py"
        for name, content in zip(names, files, strict=True):
            workspace.write({name: content if isinstance(content, bytes) else content.encode()})
    workspace.write({"problems/unclear.yaml": SPEC.encode("latin-1")})
    return workspace.judge("run"), workspace.rows()


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_results(judged, form):
    rows = [row for row in judged[1] if row["problem"] == form]
    assert [(it["solution"], it["case"], it["verdict"], it["actual"]) for it in rows] == [
        ("Zoë K.py", "à b/accents", "AC", '"é😀!"'),
        ("Zoë K.py", "à b/block", "AC", '"a\\nb!"'),
    ]


def test_an_uncertain_encoding_is_refused_with_its_cause(judged):
    done = judged[0]
    assert done.returncode == 2
    assert "problems/unclear.yaml:1: the file is neither UTF-8 nor UTF-16" in done.output
