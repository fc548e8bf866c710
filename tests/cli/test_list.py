from tests.workspaces import DOUBLE


def test_problems_groups_and_solutions_are_listed(workspace):
    workspace.write(
        DOUBLE
        | {
            "problems/double.yaml": """
                title: Twice
                function: {name: twice, params: {n: int}, returns: int}
                groups: {secret: {points: 90, hidden: true}}
                """,
            "testcases/double/secret/big.yaml": "- {args: [4242], expected: 8484}",
            "solutions/double/reference.py": "",
            "solutions/double/wrong_answer/\x1b[2J.py": "",
            "solutions/double/notes.txt": "",
        }
    )
    done = workspace.judge("list")
    assert done.returncode == 0
    assert done.stdout.splitlines() == [
        "double  Twice",
        "  twice(n: int) -> int, 2s, 256MB",
        "  4 cases",
        "    secret      1 case, 90 points, hidden",
        "    secret/big  1 case",
        "    small       3 cases",
        "  2 solutions",
        "    reference.py             expects AC, the reference",
        "    wrong_answer/\\x1b[2J.py  expects WA",
    ]
    assert done.stderr.startswith("warning: solutions/double/notes.txt: not judged")


def test_errors_are_shown_beside_the_sound_problems(workspace):
    done = workspace.write(DOUBLE | {"problems/bad.yaml": "titel: T"}).judge("list")
    assert done.returncode == 2
    assert done.stdout.startswith("double\n")
    assert done.stderr == (
        "problems/bad.yaml:1: the spec has an unknown key, 'titel'\n  did you mean 'title'?\n"
    )
    assert workspace.judge("list", "double").returncode == 0
    assert workspace.write({"problems/double.py": "1 / 0"}).judge("list").returncode == 3


def test_outside_a_workspace_it_says_how_to_make_one(workspace):
    done = workspace.judge("list")
    assert done.returncode == 2
    assert "judge init" in done.stderr
