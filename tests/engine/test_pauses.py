"""A pause of the judge, as by Ctrl-Z, in the kinds of problem where it watches two programs."""

import time

import pytest

import judge

KINDS = {
    "judge.engine.kinds.pytest_session": {
        "problems/p.yaml": "{tests: {}, limits: {time: 10s}}",
        "testcases/p/test_it.py": "import p\ndef test_it(): p.wait()",
        "solutions/p/right.py": "import time\ndef wait(): time.sleep(0.3)",
    },
    "judge.sandbox.interaction.conversation": {
        "problems/p.yaml": "{interactor: listens.py, limits: {time: 10s}}",
        "problems/listens.py": "input()\nraise SystemExit(42)",
        "testcases/p/all.yaml": "- input: nothing",
        "solutions/p/right.py": "import time\ntime.sleep(0.3)\nprint('done')",
    },
}


def clock_with_pauses():
    """Jump by 1,000 seconds after each tenth of a second."""
    now = time.monotonic()
    return now + 1000 * int(now * 10)


@pytest.mark.parametrize("watcher", KINDS)
def test_a_pause_is_not_charged_to_a_waiting_solution(workspace, monkeypatch, watcher):
    monkeypatch.setattr(f"{watcher}.monotonic", clock_with_pauses)
    run = judge.run(workspace.write(KINDS[watcher]).root, jobs=1)
    assert list(run.results.verdict) == ["AC"]
