"""In every layout, a student gets the mark of their files copied in by hand, or a noted blank."""

import random
from dataclasses import dataclass

import pytest

from judge.importers.submissions.importer import ClassImporter
from tests.importers.submissions.made_up import zipped

SPEC = "entry: [main.py, part-1.py]\n"
CASES = "".join(f"- {{input: '{n}', expected: '{2 * n}'}}\n" for n in (1, 2))
FORMULAS = ("2 * n", "n + 1", "0")  # They pass two cases, one, and none.
FIRST_NAMES = ("Ida", "Olu", "Mei", "Zoë", "Jon", "Ana")
LAST_NAMES = ("Berg", "Sosa", "Dang", "O'Hara", "Bergman", "van Loo")
UUID = "0a1b2c3d-0000-4000-8000-123456789abc"


def work(rng):
    """Return the files of one solution."""
    formula = rng.choice(FORMULAS)
    script = f"n = int(input())\nprint({formula})\n"
    module = f"def f(n): return {formula}\nif __name__ == '__main__': print(f(int(input())) + 9)\n"
    uses_data = "n = int(input())\nprint(eval(open('rule.html').read()))\n"
    return rng.choice(
        [
            {"main.py": script},
            {"main.py": script, "draft.py": "print(input())", "essay.pdf": "%PDF"},
            {"main.py": "print(__import__('sums').f(int(input())))", "sums.py": module},
            {"part-1.py": script, "part-2.py": "print(input())"},
            {"main.py": uses_data, "rule.html": formula},
        ]
    )


@dataclass
class Pupil:
    first: str
    last: str
    number: int
    team: str
    files: dict

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def login(self):
        return f"cs-u{self.number}"


def moodle(pupil, file):
    return f"{pupil.name}_{pupil.number}_assignsubmission_file/{file}"


def canvas(name, pupil, file):
    stem, suffix = file.split(".")
    added = ("", "-3", f"-{UUID}")[pupil.number % 3]
    plain = "".join(filter(str.isalnum, name)).lower()
    return f"{plain}_{7000 + pupil.number}_{len(file)}_{stem}{added}.{suffix}"


LAYOUTS = {
    "moodle": moodle,
    "moodle_flat": lambda pupil, file: moodle(pupil, file).replace("/", "_"),
    "moodle_blind": lambda pupil, file: moodle(pupil, file).replace(pupil.name, "Participant"),
    "canvas": lambda pupil, file: canvas(pupil.last + pupil.first, pupil, file),
    "blackboard": lambda pupil, file: f"Lab 2_{pupil.login}_attempt_2026-01-02-03-04-05_{file}",
    "classroom": lambda pupil, file: f"lab-2-{pupil.login}/{file}",
    "sections": lambda pupil, file: f"a/b/Lab {pupil.team[-1]}/{pupil.name} ({pupil.login})/{file}",
    "loose_files": lambda pupil, file: f"Lab 2_{pupil.login}_{file}",
    "names_only": lambda pupil, file: f"{pupil.last}, {pupil.first}/{file}",
}
GROUP_LAYOUTS = {
    # The group's number is also that of a participant, who is in another group.
    "moodle_groups": lambda pupil, file: (
        f"{pupil.team}_{pupil.number + 1}_assignsubmission_file/{file}"
    ),
    "canvas_groups": lambda pupil, file: canvas(pupil.team, pupil, file),
}


def roster(pupils, has_ids, has_groups):
    lines = ["name,username,id,identifier,group"]
    for pupil in pupils:
        ids = f"{7000 + pupil.number},Participant {pupil.number}" if has_ids else ","
        lines.append(f"{pupil.name},{pupil.login},{ids},{pupil.team if has_groups else ''}")
    return "\n".join(lines)


@pytest.mark.parametrize(("seed", "is_roster_full"), [(1, True), (2, False)])
def test_a_mark_is_right_or_blank_with_a_note(workspace, seed, is_roster_full):
    """A full roster leaves few blanks. The other lacks a student, groups and the systems' ids."""
    rng = random.Random(seed)
    names = rng.sample([(first, last) for first in FIRST_NAMES for last in LAST_NAMES], 7)
    pupils = [
        Pupil(*name, number, f"Team {'ABCD'[number % 4]}", work(rng) if number < 7 else {})
        for number, name in enumerate([names[0], *names])
    ]
    listed = pupils if is_roster_full else pupils[1:]
    # Each team hands in the work of its first member. Team D hands in nothing.
    leaders = pupils[:3]
    for problem in ("by_hand", *LAYOUTS, *GROUP_LAYOUTS):
        workspace.write({f"problems/{problem}.yaml": SPEC, f"testcases/{problem}/a.yaml": CASES})
    workspace.write({"class.csv": roster(listed, is_roster_full, is_roster_full)})
    for pupil in pupils:
        folder = f"solutions/by_hand/{pupil.login}"
        workspace.write({f"{folder}/{file}": text for file, text in pupil.files.items()})
    for problem, path_of in (LAYOUTS | GROUP_LAYOUTS).items():
        uploaders = pupils if problem in LAYOUTS else leaders
        if problem == "names_only":  # Namesakes cannot both have a folder.
            uploaders = pupils[1:]
        files = {
            path_of(pupil, file): text for pupil in uploaders for file, text in pupil.files.items()
        }
        workspace.write({"in.zip": zipped(files)})
        importer = ClassImporter(workspace.root, problem, force=False)
        importer.run([workspace.root / "in.zip"], workspace.root / "class.csv")
    workspace.judge("run")

    book = {row["id"] or row["solution"]: row for row in workspace.rows("gradebook.csv")}

    def row_of(pupil):
        keys = (str(7000 + pupil.number), pupil.login)
        return next(book[key] for key in keys if key in book)

    assert {row_of(pupil)["by_hand"] for pupil in pupils} == {"0.0", "50.0", "100.0"}
    blanks = set()
    for pupil in listed:
        row = row_of(pupil)
        leader = next((other for other in leaders if other.team == pupil.team), pupils[-1])
        for problem in LAYOUTS | GROUP_LAYOUTS:
            if row[problem]:
                author = pupil if problem in LAYOUTS else leader
                assert row[problem] == row_of(author)["by_hand"], (problem, pupil)
            else:
                assert f"{problem}: " in row["note"], (problem, pupil)
                blanks.add(problem)
    assert blanks == (
        {"names_only"} if is_roster_full else {*LAYOUTS, *GROUP_LAYOUTS} - {"names_only"}
    )
