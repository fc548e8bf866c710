"""`judge import topcoder`, from saved files to a workspace that can be judged."""

import pytest

from judge.importers.topcoder.conversion import comparison, to_bundle
from judge.model.diagnostic import Location
from judge.workspace.load import load
from tests.importers.topcoder.statements import SAVED, read, text
from tests.workspaces import Workspace

TWICE = text(
    "int twice(int n)",
    "0)\n1\nReturns: 2\nOne and one.\n1)\n2\nReturns: 4",
    ["n will be between 1 and 9, inclusive.", "n will not be 7."],
    name="Doubler",
)


def warnings(content):
    return [note.message for note in to_bundle(read(content), Location("saved")).notes]


def test_a_folder_starts_a_workspace_and_one_bad_file_stops_no_other(tmp_path):
    workspace = Workspace(tmp_path).write(
        {
            "saved/broken.txt": TWICE.replace("Doubler", "Broken").replace("Returns: 4", ""),
            "saved/deep/two": (TWICE + TWICE.replace("Doubler", "Again")).encode("utf-16"),
            "saved/other.txt": TWICE.replace("Returns: 4", "Returns: 5").replace(
                "Doubler", "Again"
            ),
            "saved/picture.png": b"\x89PNG\0\0",
            "saved/.hidden": TWICE.replace("Doubler", "Hidden"),
        }
    )
    done = workspace.judge("import", "topcoder", "saved", SAVED, "missing.txt")
    assert done.returncode == 2
    assert done.stdout.endswith("3 problems imported, 3 failed, 6 left out\n")
    for line in (
        "saved/broken.txt:20: example 1 cannot be read: found the end of the text",
        "saved/deep/two: not imported, because saved/other.txt has already given the problem again",
        "missing.txt: the file cannot be read: No such file",
        "warning: saved/deep/two:11: not converted: n will not be 7.",
        "left out: saved: no statement is in 1 file: picture.png",
        "site.txt: it has the same method and examples as",
    ):
        assert line in done.stderr
    loaded = load(tmp_path)
    assert (loaded.errors, loaded.warnings) == ((), ())
    suites = {suite.problem.id: suite for suite in loaded.suites}
    assert list(suites) == ["again", "doubler", "xml_shelf2"]
    first = suites["xml_shelf2"].cases[0]
    assert (first.id, first.note) == ("examples/0", "Three labels fit.")
    assert first.input == (["a,  b", "{x}", 'say "hi" \\'], 2**53 + 1, "-")
    assert suites["xml_shelf2"].problem.limits.time == 1.5
    assert "- n will not be 7." in suites["doubler"].problem.statement


def test_standard_input_is_imported_judged_and_not_overwritten(tmp_path):
    workspace = Workspace(tmp_path)
    assert workspace.judge("import", "topcoder", "-", input=TWICE).returncode == 0
    workspace.write({"solutions/doubler/square.py": "def twice(n): return n * n"})
    workspace.judge("run")
    assert workspace.verdicts() == {"square.py": ["WA", "AC"]}

    below, spec = Workspace(tmp_path / "solutions"), tmp_path / "problems/doubler.yaml"
    spec.write_text("edited")
    refused = below.judge("import", "topcoder", "-", input=TWICE)
    assert (refused.returncode, spec.read_text()) == (2, "edited")
    forced = below.judge("import", "topcoder", "-", "--force", input=TWICE)
    assert (forced.returncode, spec.read_text()[:14]) == (0, "title: Doubler")


def test_a_root_that_does_not_exist_is_made(tmp_path):
    Workspace(tmp_path).judge("import", "topcoder", "-", "--root", "a/b", input=TWICE)
    assert [suite.problem.id for suite in load(tmp_path / "a/b").suites] == ["doubler"]


def test_samples_and_a_folder_of_nothing_are_errors(tmp_path):
    workspace = Workspace(tmp_path).write({"saved/notes.txt": "// Method signature: int f()"})
    samples = workspace.judge("import", "topcoder", "saved", "--samples", "saved/notes.txt")
    assert (samples.returncode, "--samples does not apply" in samples.stderr) == (2, True)
    nothing = workspace.judge("import", "topcoder", "saved")
    assert (nothing.returncode, "holds no TopCoder statement" in nothing.stderr) == (2, True)
    assert not (tmp_path / "problems").exists()


@pytest.mark.parametrize(
    ("name", "id_"),
    [("TVMast", "tv_mast"), ("WalkNSWE", "walk_nswe"), ("PairsDiv2Easy", "pairs_div2_easy")],
)
def test_the_id_is_the_class_in_snake_case(name, id_):
    assert to_bundle(read(text("int f(int n)", name=name)), Location("saved")).id == id_


@pytest.mark.parametrize(
    ("story", "is_free"),
    [
        ("If there are several tours, you may\nreturn any of them.", True),
        ("Any valid tour will be accepted.", True),
        ("Return the towns in any order.", True),
        ("Return an array describing any one optimal tour.", True),
        ("You may visit the towns in any order. Return the shortest tour.", False),
        ("Do not return any town twice.", False),
        ("Any answer with a relative error under 1e-9 will be accepted.", False),
    ],
)
def test_a_free_choice_of_answers_asks_for_a_check_hook(story, is_free):
    found = warnings(text("double[] f(int n)", story=story))
    assert any("`check` hook" in message for message in found) == is_free


@pytest.mark.parametrize(
    ("story", "tolerance"),
    [
        ("The absolute or relative error may be 1E-6.", 1e-6),
        ("Keep the relative error under 10^(-3).", 1e-3),
        ("The absolute or relative error may be 1.0e-9.", None),
        ("No two points are within 1e-6.", None),
    ],
)
def test_a_stated_error_becomes_the_tolerance(story, tolerance):
    assert comparison(read(text("double f(int n)", story=story))).tolerance == tolerance


def test_missing_examples_are_named():
    assert "the statement has no example 1, 2" in warnings(TWICE.replace("\n1)\n", "\n3)\n"))
    assert "has no numbered examples" in warnings(text("int f(int n)"))[0]


def test_an_escape_for_a_control_character_is_pointed_out():
    content = text("int f(String s)", '0)\n"a\\nb"\nReturns: 1')
    assert read(content).examples[0].args == ("a\nb",)
    assert "example 0 was read as a control character" in warnings(content)[0]


def test_a_definition_within_the_story_is_no_second_problem():
    story = "Class: Sample\nParameters: int\nReturns: int\n"
    story += "Method signature: int f(int n);\nEXAMPLES\n1 => 2"
    statement = read(text("int f(int param0)", story=story))
    assert (statement.story, statement.function.params[0].name) == (story, "param0")


def test_gettc_may_have_changed_braces():
    content = (SAVED / "gettc.md").read_text().replace("{x}", "[x]")
    assert warnings(content) == []
    assert "square brackets" in warnings(content.replace("boxes", "'{' and '}'"))[0]


def test_the_source_is_the_contest_of_the_header_and_not_of_the_story():
    assert read((SAVED / "site.txt").read_text()).contest == "SRM 999"
    assert read(text("int f(int n)", story="You lost SRM 5.")).contest == ""


def test_a_statement_or_a_folder_that_is_passed_over_is_named(workspace, tmp_path):
    broken = TWICE.replace("Doubler", "Broken").replace("Parameters:", "Takes:")
    workspace.write({"saved/two.txt": broken + TWICE})
    (workspace.root / "saved/more").symlink_to(tmp_path)
    done = workspace.judge("import", "topcoder", "saved")
    assert (done.returncode, done.stdout.count("imported doubler")) == (2, 1)
    assert "saved/two.txt:7: this Definition cannot be read" in done.stderr
    assert "left out: saved/more: it is a link" in done.stderr


@pytest.mark.parametrize("error", ["1e-3, or a relative one of 1e-6", "one percent"])
def test_an_allowed_error_that_is_not_converted_gets_a_warning(error):
    story = f"Your answer may have an absolute error of {error}."
    assert "is not clear, so it is 1e-09" in warnings(text("double f(int n)", story=story))[0]
