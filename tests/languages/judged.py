"""Run a workspace for the tests of one language."""

import json

import pytest

from judge.journal.file import read_journal
from judge.languages.catalogue import language_named
from tests.workspaces import Workspace

# The function that most tests of one language call, and its one case.
SUM = {
    "class": "Adder",
    "name": "sumUp",
    "params": {"values": "int[]", "start": "long"},
    "returns": "long",
}
SUM_CASE = ([[1, 2, 3], 2**40], 2**40 + 6)


def needs(language):
    is_missing = language_named(language).toolchain() is None
    return pytest.mark.skipif(is_missing, reason=f"there is no toolchain for {language}")


def problem(name, cases, function=None, **spec):
    """The files of a problem. `cases` maps each name to its input and its expected answer."""
    spec |= {"function": function} if function else {"title": name}
    key = "args" if function else "input"
    listed = [{"name": it, key: case[0], "expected": case[1]} for it, case in cases.items()]
    return {
        f"problems/{name}.yaml": json.dumps(spec).encode(),
        f"testcases/{name}/all.yaml": json.dumps(listed, ensure_ascii=False).encode(),
    }


def results(workspace, env=None, codes=(0, 1), options=()):
    """Run everything, and map (problem, solution, case) to its line of the journal."""
    done = workspace.judge("run", *options, env=env)
    assert done.returncode in codes, done.output
    journal = read_journal(workspace.root / "reports" / "run.jsonl")
    return {(it.problem, it.solution, it.case.removeprefix("all/")): it for it in journal.results}


def judge_each(root, solutions, function, case, env=None):
    """Judge solutions, given by name, on one case. `function` is None for stdin/stdout."""
    files = problem("only", {"one": case}, function, limits={"time": "10s"})
    files |= {f"solutions/only/{name}": text for name, text in solutions.items()}
    found = results(Workspace(root).write(files), env)
    return {name: result for (_, name, _), result in found.items()}
