import compileall
import gc
import os
import signal

import pytest

from tests import warm_start
from tests.workspaces import REPOSITORY, Workspace

# The node ids of the tests that may skip in CI, because nothing can be installed to make them run.
MAY_SKIP = (
    # Only an x86-64 machine has this header.
    "tests/sandbox/test_seccomp.py::test_numbers_are_those_of_the_kernels_headers[x86_64]",
    # Some file systems refuse such a name.
    "tests/workspace/test_solutions.py::test_a_name_that_is_not_utf8_is_shown_escaped",
)


def pytest_configure(config):
    """`--judge` loads this file too, and must work without the packages of the extra `dev`."""
    if config.getoption("judge", False):
        return
    from hypothesis import HealthCheck, settings

    settings.register_profile(
        "seeded",
        derandomize=True,
        deadline=None,
        database=None,
        max_examples=100,
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("seeded")


def pytest_ignore_collect(config):
    """`--judge` tests the shipped solutions, in place of the judge itself."""
    return config.getoption("judge", False) or None


def pytest_sessionstart(session):
    """Launchers write no bytecode, so after an edit each one would compile its modules."""
    if not hasattr(session.config, "workerinput"):
        compileall.compile_dir(REPOSITORY / "judge", quiet=2)


def pytest_collection_finish():
    """Spare the garbage collector its many passes over all that has been imported."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def one_worker_by_default():
    """The tests already keep every core busy. A test of several workers asks for them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("judge.engine.local_workers.available_cores", lambda: 1)
        yield


@pytest.fixture(scope="session", autouse=True)
def build_cache(tmp_path_factory, worker_id):
    """Keep builds out of the user's own cache, in one that all of xdist's workers share."""
    own = tmp_path_factory.getbasetemp()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUDGE_CACHE", str((own if worker_id == "master" else own.parent) / "cache"))
        yield


@pytest.fixture(scope="session", autouse=True)
def interruptible():
    """A shell's background job ignores Ctrl-C, and would pass that on to the commands tested."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


@pytest.fixture(scope="session", autouse=True)
def warm_processes():
    yield
    warm_start.stop()


@pytest.fixture
def workspace(tmp_path):
    """An empty workspace."""
    root = tmp_path / "workspace"
    root.mkdir()
    return Workspace(root)


def fail_forbidden_skip(report):
    """CI installs all that the tests need, so there a skip is a failure, but for `MAY_SKIP`."""
    is_skip = report.skipped and not hasattr(report, "wasxfail")
    if is_skip and os.environ.get("CI") == "true" and report.nodeid not in MAY_SKIP:
        reason = report.longrepr[2].removeprefix("Skipped: ")
        report.outcome, report.longrepr = "failed", f"CI may not skip this test: {reason}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_forbidden_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    """A whole module skips as it is collected, as by `pytest.importorskip`."""
    return fail_forbidden_skip((yield))
