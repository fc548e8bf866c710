"""Sequences of calls beside the rest of the judge: references, hooks, reuse and reports."""

import pytest

from tests.workspaces import Workspace

SPEC = """
    interface:
      class: Tally
      functions:
        add: {params: {word: string}, returns: void}
        counts: {returns: "map<string, int>"}
        words: {returns: "set<string>"}
        drop: {params: {word: string}, returns: "tuple<bool, int?>"}
    answers: reference
    groups: {secret: {hidden: true}}
    """
CASES = """
    - calls:
        - {call: add, args: [pear]}
        - {call: add, args: [pear]}
        - {call: drop, args: [fig], raises: LookupError}
        - {call: words}
        - {call: counts}
        - {call: drop, args: [pear]}
    """
RIGHT = """
    class Tally:
        def __init__(self): self.seen = {}
        def add(self, word): self.seen[word] = self.seen.get(word, 0) + 1
        def counts(self): return self.seen
        def words(self): return set(self.seen)
        def drop(self, word): return self.seen.pop(word) > 0, None
    """
FILES = {
    "problems/tally.yaml": SPEC,
    "testcases/tally/open.yaml": CASES,
    "testcases/tally/secret.yaml": CASES.replace("pear", "quince"),
    "solutions/tally/reference.py": RIGHT,
    "solutions/tally/once.py": RIGHT.replace("self.seen.get(word, 0) + 1", "1"),
}
MESSAGE = (
    'call 5, counts(): at ["pear"]: expected 2, got 1; after Tally(), add("pear"), add("pear"),'
    ' drop("fig") raised KeyError, words() -> ["pear"]'
)


@pytest.fixture(scope="module")
def tally(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("tally")).write(FILES)
    return workspace, workspace.judge("run", "--format", "all").output


def test_the_reference_answers_the_calls_that_state_nothing(tally):
    assert tally[0].verdicts() == {"once.py": ["WA", "WA"], "reference.py": ["AC", "AC"]}
    row = tally[0].rows()[0]
    assert row["message"] == MESSAGE
    assert row["expected"] == (
        '[null, null, null, raises LookupError, ["pear"], {"pear": 2}, [true, null]]'
    )


def test_every_report_names_the_call_and_hides_a_hidden_one(tally):
    workspace, console = tally
    files = {path.name: path.read_text() for path in (workspace.root / "reports").iterdir()}
    for text in (console, files["junit.xml"], files["report.html"], files["summary.md"]):
        assert "call 5, counts" in text
    assert not any("quince" in text for text in (console, *files.values()))


def test_a_change_to_one_call_runs_its_case_again(workspace):
    workspace.write(FILES).judge("run")
    workspace.write({"testcases/tally/open.yaml": CASES.replace("LookupError", "ValueError")})
    assert "expected ValueError" in workspace.judge("run", "--changed").output
    workspace.write({"testcases/tally/open.yaml": CASES}).judge("run")
    workspace.write({"testcases/tally/open.yaml": CASES.replace("LookupError", "KeyError")})
    workspace.judge("run", "--changed")
    assert [row["cached"] for row in workspace.rows()] == ["False", "True"] * 2


def test_a_check_hook_sees_every_call(workspace):
    hook = """
        def check(args, expected, actual):
            assert args["calls"][0]["args"].keys() == {"word"} and actual[2] is None
            return expected[3] == actual[3]
        """
    workspace.write(FILES | {"problems/tally.py": hook}).judge("run")
    assert workspace.verdicts() == {"once.py": ["AC", "AC"], "reference.py": ["AC", "AC"]}


def test_a_checker_gets_the_calls_as_json(workspace):
    checker = """
        import json, sys
        case, expected, actual = map(json.load, (open(sys.argv[1]), open(sys.argv[2]), sys.stdin))
        assert case["calls"][2] == {"call": "drop", "args": ["fig"]}
        sys.exit(42 if expected[4] == actual[4] else 43)
        """
    spec = SPEC + "compare: {checker: tally/checker.py}"
    workspace.write(FILES | {"problems/tally.yaml": spec, "problems/tally/checker.py": checker})
    workspace.judge("run")
    assert workspace.verdicts() == {"once.py": ["WA", "WA"], "reference.py": ["AC", "AC"]}
