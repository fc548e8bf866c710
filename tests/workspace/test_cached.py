"""The cases of large files are cached, and that never changes what is loaded."""

import os

import pytest

import judge
from judge.model.packing import PackedInput
from judge.workspace.cases.cached import SMALLEST_CACHED
from judge.workspace.load import load

SPEC = "function: {name: f, params: {n: int}, returns: int}\n"
PADDING = "#" * SMALLEST_CACHED + "\n"
CASES = PADDING + "- {args: [1], expected: 2}\n"


@pytest.fixture
def entries(workspace, tmp_path, monkeypatch):
    """Fill the cache from a workspace, and return a function that lists its files of cases."""
    monkeypatch.setenv("JUDGE_CACHE", str(tmp_path / "cache"))
    load(workspace.write({"problems/p.yaml": SPEC, "testcases/p/g.yaml": CASES}).root)
    return lambda: list((tmp_path / "cache").rglob("*.pickle"))


def only_case(workspace, files=None):
    (suite,) = load(workspace.write(files or {}).root).suites
    (case,) = suite.cases
    return case


def test_an_unchanged_file_is_not_parsed_again(workspace, entries):
    (entry,) = entries()
    inode = entry.stat().st_ino
    case = only_case(workspace)
    assert (case.input, case.expected, str(case.location)) == ((1,), 2, "testcases/p/g.yaml:2")
    assert entry.stat().st_ino == inode
    assert type(load(workspace.root, may_pack=True).suites[0].cases[0].input) is PackedInput


def test_an_edit_counts_even_with_the_same_size_and_time_and_replaces_the_entry(workspace, entries):
    before = (path := workspace.root / "testcases/p/g.yaml").stat()
    path.write_text(CASES.replace("2", "3"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert only_case(workspace).expected == 3
    assert len(entries()) == 1


@pytest.mark.parametrize(
    ("spec", "holds"),
    [
        (SPEC.replace("n: int", "n: string"), lambda case: case.input == ("1",)),
        (SPEC + "groups: {g: {hidden: true}}", lambda case: case.hidden),
        (SPEC + "compare: {tolerance: 0.5}", lambda case: case.compare.tolerance == 0.5),
    ],
)
def test_an_edit_of_the_spec_counts(workspace, entries, spec, holds):
    assert holds(only_case(workspace, {"problems/p.yaml": spec}))


def test_a_new_constraint_is_checked(workspace, entries):
    workspace.write({"problems/p.yaml": SPEC + "constraints: {n: {range: [5, 9]}}"})
    assert [error.location.line for error in load(workspace.root).errors] == [2]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"K\x02", b"K\x07")],
)
def test_a_damaged_entry_is_replaced(workspace, entries, damage):
    (entry,) = entries()
    whole = entry.read_bytes()
    assert entry.write_bytes(damage(whole)) >= 0 and entry.read_bytes() != whole
    assert only_case(workspace).expected == 2
    assert entry.read_bytes() == whole


def test_a_files_errors_are_shown_every_time(workspace, entries):
    workspace.write({"testcases/p/g.yaml": CASES + "- {args: [x], expected: 2}"})
    assert load(workspace.root).errors == load(workspace.root).errors != ()


def test_the_files_that_a_case_names_are_looked_up_every_time(workspace, entries):
    case = "- {args: [1], expected: 2, files: {a: {path: a.txt}}, compare: {checker: c.py}}"
    files = {"testcases/p/g.yaml": PADDING + case, "testcases/p/a.txt": "", "problems/c.py": "1"}
    assert only_case(workspace, files).compare.checker.main.data == b"1"
    assert only_case(workspace, {"problems/c.py": "2"}).compare.checker.main.data == b"2"
    (workspace.root / "testcases/p/a.txt").unlink()
    assert "no such file" in load(workspace.root).errors[0].message


def test_hooks_and_reports_see_a_packed_input_and_packing_changes_no_fingerprint(workspace):
    hooks = """
        def validate(args): return args["n"] == 1
        def check(args, expected, actual): return actual == args["n"] + 1
        """
    workspace.write(
        {
            "problems/p.yaml": SPEC,
            "problems/p.py": hooks,
            "testcases/p/g.yaml": CASES,
            "solutions/p/a.py": "f = lambda n: 2",
        }
    )
    assert list(judge.run(workspace.root).results.verdict) == ["AC"]
    assert '"input":"n = 1"' in (workspace.root / "reports/run.jsonl").read_text()
    workspace.write({"testcases/p/g.yaml": CASES.removeprefix(PADDING)})
    assert list(judge.run(workspace.root, changed=True).results.cached) == [True]


def test_each_solution_gets_each_long_input_of_an_interface(workspace):
    spec = "interface: {functions: {total: {params: {xs: 'int[]'}, returns: int}}}"
    cases = (
        f"- calls: [{{call: total, args: [{[n] * 3000}], expected: {3000 * n}}}]\n" for n in (1, 2)
    )
    workspace.write(
        {
            "problems/p.yaml": spec,
            "testcases/p/g.yaml": "".join(cases),
            "solutions/p/a.py": "def total(xs): return sum(xs)",
            "solutions/p/b.py": "def total(xs): return len(xs)",
        }
    )
    assert list(judge.run(workspace.root, jobs=1).results.verdict) == ["AC", "AC", "AC", "WA"]
