import pytest

from judge.authoring.saving import append_case, worthless_groups, write_generated
from judge.model.diagnostic import InputError
from judge.model.suite import Case
from judge.workspace.load import load_problem
from tests.workspace.reading import load_suite, spec_of

OLD = "# Mine.\n- name: old\n  input: |\n    1\n  expected: |\n    2\n"
NEW = Case("regressions", "new", "3\n", "6\n")


@pytest.fixture
def root(workspace):
    return workspace.write({"problems/p.yaml": "title: P"}).root


def cases_in(root):
    return [(case.id, case.input, case.expected) for case in load_suite(root, "p").cases]


@pytest.mark.parametrize(
    ("name", "old"),
    [
        ("regressions.yaml", OLD),
        ("regressions.yml", OLD),
        ("regressions.yaml", OLD.replace("\n", "\r\n")),
        ("regressions.yaml", OLD.replace("\n", "\n  ").rstrip(" ")),
        ("regressions.yaml", OLD.replace("expected: |", "expected: |+")),
        ("regressions.yaml", '- {name: old, input: "1\\n", expected: "2\\n"}'),
    ],
)
def test_a_regression_is_added_after_what_is_there(workspace, root, name, old):
    workspace.write({f"testcases/p/{name}": old.encode()})
    path = root / append_case(root, load_problem(root, "p"), NEW)
    assert path.name == name and path.read_bytes().startswith(old.encode())
    assert cases_in(root) == [("regressions/old", "1\n", "2\n"), ("regressions/new", "3\n", "6\n")]


@pytest.mark.parametrize("old", ["[{input: a, expected: b}]\n", OLD + "...\n"])
def test_a_file_that_cannot_take_a_case_is_left_alone(workspace, root, old):
    workspace.write({"testcases/p/regressions.yaml": old})
    with pytest.raises(InputError, match="cannot be added"):
        append_case(root, load_problem(root, "p"), NEW)
    assert (root / "testcases/p/regressions.yaml").read_text() == old


def test_generated_cases_are_replaced_even_after_a_change_of_line_ends(root):
    problem = load_problem(root, "p")
    path = root / write_generated(root, problem, [NEW], "first")
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    write_generated(root, problem, [Case("generated", "again", "4", "8")], "second")
    assert cases_in(root) == [("generated/again", "4", "8")]


@pytest.mark.parametrize(
    "edit",
    [lambda it: it + OLD, lambda it: OLD + it, lambda it: it.replace("new", "own"), lambda _: OLD],
)
def test_generated_cases_that_a_person_touched_are_kept(root, edit):
    problem = load_problem(root, "p")
    path = root / write_generated(root, problem, [NEW], "first")
    path.write_text(edited := edit(path.read_text()))
    with pytest.raises(InputError, match="a person wrote or edited"):
        write_generated(root, problem, [NEW], "second")
    assert path.read_text() == edited


@pytest.mark.parametrize(
    ("written", "text"),
    [(r'"\ud83c\udf32"', "🌲"), ('"a\x7fb"', "a\x7fb"), ('"a\u2028b"', "a\u2028b")],
)
def test_a_case_is_added_to_any_file_that_loads(workspace, root, written, text):
    workspace.write({"testcases/p/regressions.yaml": f"- {{input: {written}, expected: x}}\n"})
    append_case(root, load_problem(root, "p"), Case("regressions", "new", text, "y"))
    assert [case[1:] for case in cases_in(root)] == [(text, "x"), (text, "y")]


@pytest.mark.parametrize(
    ("groups", "is_worthless"),
    [
        ("{a: {points: 1}}", True),
        ("{a: {aggregate: sum}, new: {hidden: true}}", True),
        ("{a: {hidden: true}}", False),
        ("{a: {points: 0}}", False),
        ("{a: {points: 1}, new: {points: 0}}", False),
        ("{a: {points: 1, requires: [new]}}", False),
    ],
)
def test_a_group_is_worthless_if_the_points_pass_it_over(groups, is_worthless):
    spec, _ = spec_of(f"groups: {groups}")
    assert any(worthless_groups(spec.problem, ["new"])) is is_worthless
