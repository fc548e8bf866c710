"""The code that is taken from a chat answer."""

from textwrap import indent

import pytest

from judge.importers import humaneval
from judge.importers.bundle import ImportRequest
from judge.importers.datasets.chat import program_in
from judge.importers.datasets.fences import NoAnswerError
from tests.importers.datasets.made_up import humaneval_task, jsonl

F = "def f(x):\n    return 2 * x\n"
DRAFT = "def f(x):\n    return x\n"
FUTURE = "from __future__ import annotations\n"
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
        ("    return '```'\n", None),
    ],
)
def test_an_answer_that_follows_a_prompt(answer, program):
    assert program_in(answer, "f", PROMPT) == program


BODY = "if x:\n\treturn math.floor(2.5) * x\nreturn 0\n"
NEEDS_PROMPT = "def f(x: Unknown):\n    return math.floor(2.5) * x\n"


@pytest.mark.parametrize("prompt", [PROMPT, "import math\ndef f(x):\n"])
@pytest.mark.parametrize(
    "answer",
    [
        *(fenced(indent(BODY, unit).replace("\t", unit)) for unit in ("  ", "\t", " " * 8)),
        fenced(BODY),
        indent(BODY, "\t"),
        indent(BODY, "\t") + "```\nDone",
        " Sure\n" + fenced("print(f(1))\n", BODY),
        fenced('  text = """\n  """\n  return (len(text) - 1) * x\n'),
        fenced('text = """a\n"""\nreturn len(text) * x\n'),
        FUTURE + NEEDS_PROMPT,
        FUTURE + NEEDS_PROMPT + "```\nDone.",
        fenced(FUTURE + NEEDS_PROMPT),
        fenced("def g(x): return 2 * x\n", FUTURE + "def f(x): return g(x)\n"),
        f"<think>\n{fenced(DRAFT)}</think>\n\n{F}",
        f"<think>Double.</think>{F}",
        f"{fenced(DRAFT)}No.\n</think>\n{BODY}",
        f"{fenced(DRAFT)}That is wrong.</think>Use this body:\n{fenced(BODY)}",
        f"<thinking>Hm.</thinking>\n<thinking>\n{DRAFT}</thinking>\n{fenced(BODY)}",
        f"<think>\n{fenced(DRAFT)}</think>\n" + fenced("return 2 * x + '</think>'.find('<')\n"),
    ],
)
def test_a_right_answer_becomes_a_right_program(answer, prompt):
    scope = {}
    exec(program_in(answer, "f", prompt) or prompt + answer, scope)
    assert scope["f"](21) == 42


@pytest.mark.parametrize(
    "answer", [f"<think>\n{fenced(F)}But", f"Hm.\n<think>{fenced(F)}", f"{fenced(F)}</think>\n"]
)
def test_a_draft_in_the_thinking_is_no_answer(answer):
    with pytest.raises(NoAnswerError):
        program_in(answer, "f", PROMPT)


@pytest.mark.parametrize("raw", [False, True])
def test_the_import_counts_the_chat_answers_unless_it_is_raw(tmp_path, raw):
    tasks, samples = tmp_path / "tasks.jsonl", tmp_path / "m.jsonl"
    tasks.write_bytes(jsonl([humaneval_task(1, "assert candidate(1) == 2")]))
    unfinished = f"<think>\n{fenced(F)}"
    answers = fenced(F), DRAFT, unfinished
    samples.write_bytes(jsonl({"task_id": 1, "solution": answer} for answer in answers))
    request = ImportRequest((tasks,), (samples,), root=tmp_path / "w", raw=raw)
    bundle, *notes = humaneval.read(request)
    written = [bundle.files[f"solutions/humaneval_1/samples/m/{n}.py"].decode() for n in range(3)]
    assert written == [fenced(F) if raw else F, DRAFT, unfinished]
    told = [
        "the code of 1 of 3 samples was extracted from a chat answer",
        "no answer follows the thinking in 1 of 3 samples",
    ]
    assert [note.message for note in notes] == ([] if raw else told)
