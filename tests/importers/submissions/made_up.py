"""A made-up class of 40, with the slips that students make, as each course system gives it."""

import csv
import io
import json
import re
import zipfile
from typing import NamedTuple

COURSE = {
    "problems/hw1.yaml": """
        title: Digit sum
        function: {name: digit_sum, params: {n: int}, returns: int}
        python: {ignore_top_level_errors: true}
        groups:
          examples: {points: 8}
          secret: {points: 12, hidden: true}
        """,
    "testcases/hw1/examples.yaml": "- {args: [1234], expected: 10}\n",
    "testcases/hw1/secret.yaml": "- {name: below_zero, args: [-905317], expected: 25}\n",
    "solutions/hw1/reference.py": "def digit_sum(n): return sum(map(int, str(abs(n))))\n",
}
RIGHT = "def digit_sum(n):\n    return sum(int(d) for d in str(abs(n)))\n"
HALF = "def digit_sum(n):\n    return sum(int(d) for d in str(n))\n"
WRONG = "def digit_sum(n):\n    return n\n"
FUTURE = "from __future__ import annotations\n"
JAVA = """package week1;
public class Homework {
    static int digit_sum(int n) { return n == 0 ? 0 : Math.abs(n % 10) + digit_sum(n / 10); }
}"""


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name) if isinstance(name, str) else name
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def notebook(*cells):
    """A text cell comes first, so the first of `cells` is cell 2."""
    code = [{"cell_type": "code", "source": it.splitlines(keepends=True)} for it in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Week 1"}, *code]})


class Pupil(NamedTuple):
    name: str
    files: dict
    mark: str = "100.0"
    note: str = ""
    """The start of the gradebook's."""
    uploads_as: str = ""


USES_HELPER = "from digits import digits\ndef digit_sum(n): return sum(digits(n))\n"
HELPER = "def digits(n): return map(int, str(abs(n)))\n"
CLASS = [
    Pupil("Ada Quill", {"hw1.py": RIGHT}),
    Pupil("Bram Oster", {"hw1.py": HALF}, "40.0"),
    Pupil("Cleo Varga", {"hw1.py": WRONG}, "0.0", "no case passed: expected 10, got 1234"),
    Pupil("Dov Marsh", {}, "0.0", "nothing handed in"),
    Pupil("Esme Thorn", {"hw1.pdf": "%PDF"}, "", "nothing that was handed in can be judged"),
    Pupil("Finn Adler", {"hw1.py": WRONG, "hw1 (2).py": RIGHT}),
    Pupil("Gita Rowan", {"hw1.py": RIGHT, "hw1 (1).py": HALF}, "40.0"),
    Pupil("Hugo Brandt", {"hw1.py.txt": RIGHT}),
    Pupil("Iris Novak", {"HW1.PY": RIGHT}),
    Pupil("Jonas Weir", {"my homework, final!.py": RIGHT}),
    Pupil("Kira Sable", {"homework": RIGHT}),
    Pupil("Lev Amory", {"hw1.py": RIGHT.replace("\n", "\r\n").encode("utf-16")}),
    Pupil("Mina Corbet", {"hw1.py": RIGHT + "print(digit_sum(int(input('n? '))))\n"}),
    Pupil("Nils Fenwick", {"hw1.py": "import google.colab\nopen('a.txt')\n" + RIGHT + "exit()\n"}),
    Pupil("Odile Garner", {"hw1.ipynb": notebook("!pip install x\n%matplotlib inline", RIGHT)}),
    Pupil(
        "Pavel Ingram",
        {"Copy of hw1.ipynb": notebook("%%time\n" + RIGHT, "print(1", "%%bash\nls -l")},
        note="cell 3 was left out: '(' was never closed, at its line 1",
    ),
    Pupil("Qiu Jarvis", {"hw1.ipynb": notebook("x = 1", FUTURE + HALF)}, "40.0"),
    Pupil(
        "Rosa Kemble",
        {"hw1.ipynb": notebook("x = 1", "def digit_sum(n):\n    return n / 0")},
        "0.0",
        "no case passed: ZeroDivisionError: division by zero (cell 3, line 2 of the notebook",
    ),
    Pupil("Sami Lockley", {"hw1.py": "!pip install numpy\n" + RIGHT}),
    Pupil("Tova Mercer", {"hw1.zip": zipped({"hw1/a.py": RIGHT, "__MACOSX/hw1/._a.py": "\0"})}),
    Pupil("Umar Nesbit", {"all.zip": zipped({"inner.zip": zipped({"src/hw1.py": RIGHT})})}),
    Pupil("Vera Orwin", {"hw1.py": USES_HELPER, "digits.py": HELPER}),
    Pupil("Wim Pascoe", {"hw1.py": USES_HELPER, "digits (1).py": HELPER, "report.docx": "PK"}),
    Pupil("Xena Radley", {"hw1.py": RIGHT, "test_hw1.py": "import pytest\n" + WRONG}),
    Pupil("Yuri Selwyn", {"Week1.java": JAVA}),
    Pupil("Zora Tilden", {"hw1.py": "def digit_sum(n)\n"}, "0.0", "does not compile: SyntaxError"),
    Pupil("Abel Upton", {"hw1.zip": b"PK\3\4 cut short"}, "", "nothing that was handed in"),
    Pupil("Bea Vickers", {"a.zip": zipped({"a.py": WRONG}), "a (1).zip": zipped({"a.py": RIGHT})}),
    Pupil("José Núñez", {"hw1.py": RIGHT}, uploads_as="Jose Nunez"),
    Pupil("Zoë Løkke", {"übung.py": RIGHT}, uploads_as="Zoe\u0308 Løkke"),
    Pupil("Wen Zhao", {"hw1.py": RIGHT}, uploads_as="ZHAO Wen"),
    Pupil("王小明", {"作业.py": RIGHT}),
    Pupil("Cian O'Dwyer", {"hw1.py": RIGHT}, uploads_as="Cian O\u2019Dwyer"),
    Pupil("Anne-Lise de Wit", {"hw1.py": f"'één'\n{RIGHT}".encode("cp1252")}),
    Pupil("Sam Yardley", {"hw1.py": RIGHT}),
    Pupil("Sam Yardley", {"hw1.py": HALF}, "40.0"),
    Pupil("Dara Ashby", {"hw1.py": ""}, "", "nothing that was handed in"),
    Pupil("Eli Bexley", {"main.py": "import work\nprint(input())\n", "work.py": RIGHT}),
    Pupil("Fay Calder", {"hw1.py": "def digitsum(n): ..."}, "0.0", "no case passed: there is no"),
    Pupil("Gus Denholm", {"reference.py": RIGHT}),
]


def student_id(number):
    return str(7001 + number)


def _each():
    return ((n, it.uploads_as or it.name, it.files) for n, it in enumerate(CLASS) if it.files)


def _table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def moodle():
    """The zip, and the grading worksheet."""
    files = {
        f"{name}_{310 + n}_assignsubmission_file{'_' * (n % 2)}/{file}": content
        for n, name, own in _each()
        for file, content in own.items()
    }
    rows = [(f"Participant {310 + n}", it.name, student_id(n), "") for n, it in enumerate(CLASS)]
    roster = _table([("Identifier", "Full name", "ID number", "Grade"), *rows])
    return {"download.zip": zipped(files), "class.csv": roster.encode("utf-8-sig")}


def canvas():
    """The zip, and the gradebook's export."""
    files = {}
    for n, name, own in _each():
        joined = re.sub(r"[^\w\u0308]", "", "".join(reversed(name.split(" ", 1)))).lower()
        for file, content in own.items():
            file = re.sub(r"(?=(\.\w+)+$)", "-1" if n % 2 else "", file, count=1)
            files[f"{joined}_{student_id(n)}_{90000 + len(files)}_{file}"] = content
    rows = [
        (", ".join(reversed(it.name.split(" ", 1))), student_id(n), f"u{n}", "")
        for n, it in enumerate(CLASS)
    ]
    above = [("Student", "ID", "SIS Login ID", "hw1 (5)"), ("    Points Possible", "", "", "20")]
    roster = _table([*above, *rows, ("Student, Test", "9", "f00", "")])
    return {"download.zip": zipped(files), "class.csv": roster.encode()}


def folders():
    """A folder for each student, and a list as Excel saves it in much of Europe."""
    files = {}
    for n, name, own in _each():
        folder = f"{name} {student_id(n)}" if name == "Sam Yardley" else name
        for file, content in own.items():
            data = content.encode() if isinstance(content, str) else content
            files[f"download/{folder}/{file}"] = data
    rows = [(student_id(n), *it.name.partition(" ")[::-2]) for n, it in enumerate(CLASS)]
    above = [("Programming 1", "", ""), (), ("Student ID", "Last name", "First name")]
    return files | {"class.csv": _table([*above, *rows], delimiter=";").encode("utf-16")}
