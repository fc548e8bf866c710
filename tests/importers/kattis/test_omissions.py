"""Whatever a path or a package holds is imported, or named."""

import pytest

from judge.importers.installing import Installed
from tests.importers.kattis.packages import (
    CURRENT,
    import_package,
    import_paths,
    relative,
    write_package,
)
from tests.workspaces import Workspace


def test_packages_are_found_at_any_depth_and_what_may_hide_one_is_named(tmp_path):
    top = tmp_path / "all"
    write_package(top / "a/b/c/d/e/f/deep")
    files = {"half/submissions/accepted/a.py": "", "old.tar.gz": "", "x/" * 33 + "y": ""}
    Workspace(top).write(files | {"notes.txt": ""})
    (top / "more").symlink_to(tmp_path)
    *named, installed = import_paths(tmp_path / "into", top)
    assert isinstance(installed, Installed) and installed.id == "deep"
    assert [relative(it, top) for it in named] == [
        "half: it has submissions/, but no problem.yaml or data/secret/",
        "more: it is a link, which an import does not follow",
        "old.tar.gz: only zip files are opened",
        "x/" * 31 + "x: not searched: it is 32 folders deep",
    ]


def limit(line):
    return {"problem.yaml": f"limits:\n  {line}"}


@pytest.mark.parametrize(
    ("changes", "note"),
    [
        (
            {"problem.yaml": "languages: [c, cpp]"},
            "/problem.yaml:1: languages is ignored: solutions need not be in c, cpp",
        ),
        (limit("code: 1"), "/problem.yaml:2: code is ignored: the judge's limit is 4,096 KiB"),
        (limit("compilation_time: 5"), "/problem.yaml:2: compilation_time is ignored"),
        (limit("compilation_memory: 5"), "/problem.yaml:2: compilation_memory is ignored"),
        (
            limit("validation_passes: 2\n  time_multipliers: {time_limit_to_tle: 3}\nkeywords: x"),
            "/problem.yaml:2: ignored: limits.validation_passes,"
            " limits.time_multipliers.time_limit_to_tle, keywords",
        ),
        (
            dict.fromkeys(("data/sample/1.yaml", "data/secret/big.yaml"), "hint: Add."),
            "/data/sample/1.yaml:1: ignored, here and in 1 other file: hint",
        ),
        (
            {"submissions/submissions.yaml": "accepted: {score: 5}\nacepted/*: {required: WA}"},
            "/submissions/submissions.yaml:1: ignored: accepted.score, acepted/*",
        ),
        (
            {"domjudge-problem.ini": "name = A\nspecial_compare = exact"},
            "/domjudge-problem.ini: ignored: special_compare",
        ),
        (
            {"generators/v.py": "", "data/secret/2.in.gz": "", "statement/problem.pdf": ""},
            ": not imported: data/secret/2.in.gz; generators/; statement/",
        ),
        (
            {"problem.yaml": CURRENT + "limits: {time_limit: 4}"},
            "/.timelimit: its time limit, '1.5', is ignored: problem.yaml gives 4",
        ),
        (
            {"problem.yaml": CURRENT + "limits: {time_limit: 4}", ".timelimit": "soon"},
            "/.timelimit: its time limit, 'soon', is ignored",
        ),
        (
            {"domjudge-problem.ini": "timelimit = '2'"},
            "/domjudge-problem.ini: its time limit, '2', is ignored: .timelimit gives 1.5",
        ),
        (
            {"submissions/accepted/a.py": "# @EXPECTED_RESULTS@: CORECT"},
            "/submissions/accepted/a.py: its expected results are ignored: 'CORECT' is not a list",
        ),
        ({"input_validators/v.ctd": ""}, "/input_validators/v.ctd: left out: the language of .ctd"),
        (
            dict.fromkeys(("input_validators/a.py", "input_format_validators/b.py"), ""),
            "/input_format_validators/b.py: left out: a problem has one validator, which is a.py",
        ),
        (
            {f"data/secret/{name}": "" for name in (*map("{}.png".format, range(21)), "b.hint")},
            ": not imported: data/secret/b.hint; 21 files in data/ that end in .png",
        ),
        (
            {letter * 200: "" for letter in "abc"},
            f": not imported: {'a' * 200}; {'b' * 200}; {'c' * 200}",
        ),
        (
            {"submissions/accepted/a.out": b"\x7fELF"},
            ": not imported: submissions/accepted/a.out",
        ),
        (
            dict.fromkeys(("data/secret/big.in", "data/secret/big.ans")),
            ": data/secret has no cases, so only the samples are judged",
        ),
        (
            {"statement/problem.en.md": "a" * 100_001},
            "/statement/problem.en.md: only the first 100,000 characters are imported",
        ),
    ],
    ids=lambda it: it[-30:] if isinstance(it, str) else "",
)
def test_what_is_not_imported_gets_a_warning(tmp_path, changes, note):
    _, (found,) = import_package(tmp_path, changes)
    assert found.startswith(f"twice{note}")


def test_what_the_judge_does_anyway_gets_no_warning(tmp_path):
    keys = "languages: all\nuuid: A\nlimits: {validation_time: 60, memory: 64, code: }"
    files = {"problem.yaml": CURRENT + keys, "domjudge-problem.ini": "timelimit = 1.50"}
    assert import_package(tmp_path, files)[1] == []


@pytest.mark.parametrize("main", ["v.py", "V.java", "v.js", "v.c", "src/v.c"])
def test_a_validator_keeps_its_data_files_byte_for_byte(tmp_path, main):
    table, folder = b"\1\0\2\0\r\n\xff", f"output_validator/{main[:-3] if '/' in main else ''}"
    files = {
        f"output_validator/{main}": "",
        f"{folder}table.bin": table,
        f"{folder}a.out": b"\x7fELF",
    }
    suite, _ = import_package(tmp_path, {"problem.yaml": CURRENT} | files)
    (companion,) = suite.problem.compare.checker.companions
    assert (companion.name, companion.data) == ("table.bin", table)
