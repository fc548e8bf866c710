"""Which folders are solutions, and which files each solution gets."""

import pytest

from judge.workspace.discovery.solution_files import MAX_FOLDER_FILES
from judge.workspace.load import load
from tests.workspace.reading import texts

CASES = {"testcases/p/g.yaml": "[{input: '', expected: ''}]"}


def loaded(workspace, spec, files, *targets):
    files = files if isinstance(files, dict) else dict.fromkeys(files, "")
    workspace.write(CASES | {"problems/p.yaml": spec})
    workspace.write({f"solutions/p/{name}": text for name, text in files.items()})
    return load(workspace.root, targets)


def files_of(found):
    (suite,) = found.suites
    return {it.name: [file.name for file in it.source.own_files] for it in suite.solutions}


@pytest.mark.parametrize(
    ("entry", "names", "solutions"),
    [
        ("hw.py", "a/hw.py a/b/c.py a/d.txt z.py", {"a": "hw.py b/c.py d.txt", "z.py": "z.py"}),
        ("[hw.py, M.java]", "a/M.java a/hw.py b/M.java", {"a": "hw.py M.java", "b": "M.java"}),
        ("hw.py", "a/hw.py a/old/hw.py", {"a": "hw.py old/hw.py"}),
        ("hw.py", "am/a/hw.py pm/a/hw.py", {"am/a": "hw.py", "pm/a": "hw.py"}),
        ("src/m.c", "a/src/m.c a/m.h", {"a": "src/m.c m.h"}),
        ("hw.py", "hw.py a.py", {"a.py": "a.py", "hw.py": "hw.py"}),
        (
            "hw.py",
            "rejected/hw.py rejected/a/hw.py",
            {"rejected/a": "hw.py", "rejected/hw.py": "hw.py"},
        ),
        (
            "{'*': x.py, b: y.py}",
            "a/x.py a/y.py b/x.py b/y.py",
            {"a": "x.py y.py", "b": "y.py x.py"},
        ),
        ("m.py", "a/m.py a/M.class a/a.out a/env/pyvenv.cfg a/env/lib/x.py", {"a": "m.py"}),
    ],
)
def test_a_folder_with_an_entry_file_is_one_solution(workspace, entry, names, solutions):
    found = loaded(workspace, f"entry: {entry}", names.split())
    assert {name: " ".join(files) for name, files in files_of(found).items()} == solutions
    assert found.diagnostics == ()


@pytest.mark.parametrize(
    ("entry", "error"),
    [
        ("hw1", "'hw1', under entry, is in no known language"),
        ("'*.py'", "'*.py', under entry, is a glob"),
        ("../a.py", "'../a.py', under entry, is not a path inside a folder"),
        ("[[a.py]]", "a file's name must be text"),
    ],
)
def test_a_bad_entry(workspace, entry, error):
    found = loaded(workspace, f"title: P\nentry: {entry}", ["a.py"])
    assert texts(found.errors).startswith(f"problems/p.yaml:2: {error}")


def test_a_misnamed_main_file_gets_a_warning(workspace):
    found = loaded(workspace, "entry: hw1.py", ["a/HW1.py", "partial/slow.py"])
    assert texts(found.warnings) == (
        "solutions/p/a/HW1.py: its folder has no file that 'entry' names, so it is a solution by"
        " itself\n  did you mean 'hw1.py'?"
    )


def test_a_folder_may_be_the_reference_and_be_granted_libraries(workspace):
    workspace.write({"solutions/_lib/grid.py": "granted", "solutions/_lib/io2.py": "granted"})
    spec = "entry: m.py\nlibraries: {reference: [grid, io2]}"
    (suite,) = loaded(workspace, spec, {"reference/m.py": "", "reference/io2.py": "own"}).suites
    files = {it.name: it.data for it in suite.reference.source.companions}
    assert files == {"grid.py": b"granted", "io2.py": b"own"}


@pytest.mark.parametrize("target", ["a", "a/", "a/m.py", "a/lib", "a/lib/x.py"])
def test_any_part_of_a_folder_names_it(workspace, target):
    names = ["a/m.py", "a/lib/x.py", "ab/m.py"]
    found = loaded(workspace, "entry: m.py", names, f"solutions/p/{target}")
    assert [it.name for it in found.suites[0].solutions if found.is_selected(it)] == ["a"]


def test_a_link_in_a_folder_hands_in_no_file_of_anothers(workspace, tmp_path):
    loaded(workspace, "entry: m.py", ["a/m.py", "b/m.py", "b/x.py"])
    (tmp_path / "private.txt").write_text("mine")
    (tmp_path / "shared.py").write_text("")
    workspace.write({"reports/run.jsonl": ""})
    links = {
        "answers.txt": "../../../testcases/p/g.yaml",
        "journal.txt": "../../../reports/run.jsonl",
        "private.txt": tmp_path / "private.txt",
        "x.py": "../b/x.py",
    }
    for name, target in (links | {"shared.py": tmp_path / "shared.py"}).items():
        (workspace.root / "solutions/p/a" / name).symlink_to(target)
    found = load(workspace.root)
    assert files_of(found)["a"] == ["m.py", "shared.py"]
    assert [it.location.path for it in found.warnings] == [f"solutions/p/a/{it}" for it in links]


def test_a_folder_with_too_many_files_is_not_judged(workspace):
    names = ["a/m.py", "b/m.py", *(f"a/{number}" for number in range(MAX_FOLDER_FILES))]
    found = loaded(workspace, "entry: m.py", names)
    assert list(files_of(found)) == ["b"]
    assert "not judged: the folder has more than 2,000 files" in texts(found.warnings)


def test_a_file_gets_the_headers_that_it_includes_and_no_other_solutions(workspace):
    includes = ["io.h", "lib/tree.hpp", "b.cpp", "c/own.h", "d/own.h", "absent.h"]
    files = {
        "a.cpp": "".join(f'#include "{name}"\n' for name in includes),
        "b.cpp": "",
        "io.h": '#include "io.h"',
        "unused.h": "",
        "lib/tree.hpp": '# include "node.hpp"',
        "lib/node.hpp": "",
        "c/main.cpp": "",
        "c/own.h": "",
        "d/quick.c": '#include "own.h"\n#include "../io.h"',
        "d/own.h": "",
    }
    found = loaded(workspace, "entry: main.cpp", files)
    assert files_of(found) == {
        "a.cpp": ["a.cpp", "io.h", "lib/node.hpp", "lib/tree.hpp"],
        "b.cpp": ["b.cpp"],
        "c": ["main.cpp", "own.h"],
        "d/quick.c": ["quick.c", "own.h"],
    }
    assert found.diagnostics == ()
