import compileall
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests import warm_start
from tests.workspaces import REPOSITORY, Workspace

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Launchers write no bytecode, so after an edit each one would compile its modules."""
    if not hasattr(session.config, "workerinput"):
        compileall.compile_dir(REPOSITORY / "judge", quiet=2)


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


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so there a skip is a failure.

    The exception is a test that does not apply, as one for ordinary users does not to root.
    """
    report = yield
    if report.skipped and os.environ.get("CI") == "true" and not hasattr(report, "wasxfail"):
        reason = report.longrepr[2].removeprefix("Skipped: ")
        if not reason.startswith("does not apply: "):
            report.outcome, report.longrepr = "failed", f"CI may not skip this test: {reason}"
    return report
