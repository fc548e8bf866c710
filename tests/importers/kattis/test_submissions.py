"""A package's submissions keep their languages and what is expected of them."""

from judge.model.verdict import Expectation
from tests.importers.kattis.packages import CURRENT, DOUBLER, import_package, write_package
from tests.languages.commands.test_entries import needs_command
from tests.workspaces import Workspace


def test_a_tag_in_the_source_replaces_the_folders_verdict(tmp_path):
    tags = {
        "accepted/close.py": ("CORRECT, TIMELIMIT", Expectation.ANY_VERDICT),
        "accepted/same.py": ("correct", Expectation.ACCEPTED),
        "wrong_answer/either.py": ("WRONG-ANSWER,RUN-ERROR */", Expectation.REJECTED),
        "wrong_answer/silent.py": ("NO-OUTPUT, WRONG_ANSWER", Expectation.WRONG_ANSWER),
        "wrong_answer/broken.py": ("COMPILER-ERROR", Expectation.ANY_VERDICT),
        "mixed/loud.py": ("CORRECT, OUTPUT-LIMIT", Expectation.ANY_VERDICT),
    }
    files = {
        f"submissions/{path}": f"# @EXPECTED_RESULTS@: {tag}\r\n{DOUBLER}"
        for path, (tag, _) in tags.items()
    }
    suite, _ = import_package(tmp_path, files | {"submissions/accepted/good.py": None})
    assert {
        "/".join(solution.name.split("/")[-2:]): solution.expectation
        for solution in suite.solutions
    } == {path: expectation for path, (_, expectation) in tags.items()}


RUBY = 'ruby: {suffixes: [.rb], run: [ruby, --disable-gems, "{source}"]}\n'


@needs_command("ruby")
def test_programs_in_an_added_language_are_imported_timed_and_judged(tmp_path):
    files = {
        "problem.yaml": CURRENT,
        ".timelimit": None,
        "output_validator/check.rb": "exit(STDIN.read.to_i == File.read(ARGV[1]).to_i ? 42 : 43)",
        "submissions/accepted/good.py": None,
        "submissions/accepted/one.rb": "puts gets.to_i * 2",
        "submissions/accepted/two/start.rb": "require_relative 'sums'\ndef main = twice\nmain",
        "submissions/accepted/two/sums.rb": "def twice = puts(gets.to_i * 2)",
        "submissions/wrong_answer/plain": "puts 0",
        "submissions/submissions.yaml": "wrong_answer/plain: {language: ruby}",
    }
    package, workspace = write_package(tmp_path / "twice", files), Workspace(tmp_path / "into")
    workspace.write({"languages.yaml": RUBY})
    imported = workspace.judge("import", "kattis", str(package))
    assert (imported.returncode, imported.stderr) == (0, "")
    judged = workspace.judge("run", "--verbose")
    assert judged.returncode == 0
    assert all(name in judged.stdout for name in ("one.rb", "accepted/two", "plain.rb"))


def test_a_broken_entry_stops_the_import(tmp_path):
    package, workspace = write_package(tmp_path / "twice"), Workspace(tmp_path / "into")
    workspace.write({"languages.yaml": "ruby: {suffixes: [.rb]}"})
    imported = workspace.judge("import", "kattis", str(package))
    assert imported.returncode == 2 and "languages.yaml:1" in imported.stderr
    assert not (workspace.root / "problems").exists()
