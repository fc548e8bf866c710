"""Workers take turns at a build. Each `BuildAttempts` here stands for one worker's process."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from judge.engine.build.attempts import BuildAttempts, BuildRequest
from judge.files.cache import Cache
from judge.languages.language import TransientCompileError

KEY = "a" * 40


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE", str(tmp_path))


def worker(request, pool=b"pool"):
    attempts = BuildAttempts(pool)
    attempts.begin(request)
    return attempts


def test_a_worker_waits_for_the_one_that_is_building():
    request, entered = BuildRequest.of(), threading.Event()

    def build():
        with worker(request).in_turn(Cache(), KEY):
            entered.set()

    with ThreadPoolExecutor() as threads, worker(request).in_turn(Cache(), KEY):
        threads.submit(build)
        assert not entered.wait(0.1)
    assert entered.is_set()


def test_a_passing_failure_holds_for_every_worker_until_the_next_request():
    request, built = BuildRequest.of(), []
    with pytest.raises(TransientCompileError), worker(request).in_turn(Cache(), KEY):
        raise TransientCompileError("no such header", 3)
    with pytest.raises(TransientCompileError) as caught, worker(request).in_turn(Cache(), KEY):
        built.append("again")
    assert caught.value.fields == ("no such header", 3, "", "")
    with worker(BuildRequest.of()).in_turn(Cache(), KEY):
        built.append("later")
    assert built == ["later"]


def test_another_pool_is_not_waited_for_and_a_turn_leaves_no_file(tmp_path):
    request = BuildRequest.of()
    with worker(request).in_turn(Cache(), KEY), worker(request, b"other").in_turn(Cache(), KEY):
        assert len(list(tmp_path.rglob("*.turn"))) == 2
    assert not list(tmp_path.rglob("*.turn"))
