"""The code that is taken from a chat answer."""

import pytest

from judge.importers import humaneval
from judge.importers.bundle import ImportRequest
from judge.importers.datasets.chat import program_in
from tests.importers.datasets.made_up import humaneval_task, jsonl

F = "def f(x):\n    return 2 * x\n"
DRAFT = "def f(x):\n    return x\n"
PROMPT = 'import math\ndef f(x):\n    """Made up."""\n'
DOCUMENTED = 'def f(x):\n    """As in\n    ```\n    f(1)\n    ```\n    """\n    return 2\n'


def fenced(*blocks):
    return "Sure! It's easy.\n" + "Next:\n".join(f"```python\n{it}```\n" for it in blocks)


@pytest.mark.parametrize(
    ("answer", "program"),
    [
        (fenced(F), F),
        (fenced(F).replace("\n", "\r\n"), F),
        (f"~~~ Py title=a\n{F}~~~", F),
        (f"Here it is: ```python\n{F.rstrip()}```\nDone.", F),
        (f"Cut short:\n```\n{F.rstrip()}", F),
        ("1. Write:\n   ```python\n   def f(x):\n       return 2 * x\n   ```\n", F),
        (f"{F}```\nAnd so:\n```\nprint(f(1))\n```", F),
        (f"Use ```f(1)``` so.\n{fenced(F)}", F),
        (fenced("pip install it\n", "print(f(1))\n", F, "assert f(1) == 3\n"), F),
        (fenced("def f2(x):\n    return 0\n", F), F),
        (fenced(DRAFT, F), F),
        (fenced(F, "def f(x):\n    ...\n", "def f(x):\n    <as above>\n"), F),
        (fenced("def f(x):\n    pass\n", "def f(x:\n"), "def f(x:\n"),
        (fenced("g = 1\n", "f = abs\n"), "f = abs\n"),
        (fenced(DOCUMENTED), DOCUMENTED),
        (
            fenced("import math\n", "import absent\n", "def g(): math.e\n", "def f(): g()\n"),
            "import math\n\ndef g(): math.e\n\ndef f(): g()\n",
        ),
        (fenced("$ run it\n", "def g(): pass\n"), "def g(): pass\n"),
        (DOCUMENTED, None),
        ("I can't do that.", None),
    ],
)
def test_a_whole_answer(answer, program):
    assert program_in(answer, "f", "") == program


@pytest.mark.parametrize(
    ("answer", "program"),
    [
        (fenced(F), f"{PROMPT}\n{F}"),
        (fenced("    return 2\n"), f"{PROMPT}    return 2\n"),
        (fenced("y = 2\nreturn y\n"), f"{PROMPT}    y = 2\n    return y\n"),
        ("    return 2\n```\nThat's all.", f"{PROMPT}    return 2\n"),
        (f"Sure\n```\n{F}```", f"{PROMPT}\n{F}"),
        (fenced(future := f"from __future__ import annotations\n{F}"), future),
        ("    return '```'\n", None),
    ],
)
def test_an_answer_that_follows_a_prompt(answer, program):
    assert program_in(answer, "f", PROMPT) == program


@pytest.mark.parametrize("raw", [False, True])
def test_the_import_counts_the_chat_answers_unless_it_is_raw(tmp_path, raw):
    tasks, samples = tmp_path / "tasks.jsonl", tmp_path / "m.jsonl"
    tasks.write_bytes(jsonl([humaneval_task(1, "assert candidate(1) == 2")]))
    samples.write_bytes(jsonl({"task_id": 1, "solution": it} for it in (fenced(F), DRAFT)))
    [bundle] = humaneval.read(ImportRequest((tasks,), (samples,), root=tmp_path / "w", raw=raw))
    written = [bundle.files[f"solutions/humaneval_1/samples/m/{it}.py"].decode() for it in (0, 1)]
    assert written == [fenced(F) if raw else F, DRAFT]
    told = "the code of 1 of 2 samples was taken from Markdown fences"
    assert [note.message for note in bundle.notes] == ([] if raw else [told])
