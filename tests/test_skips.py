"""The rule of `conftest.py`: in CI, only the tests that it lists may skip."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.conftest import MAY_SKIP
from tests.workspaces import REPOSITORY, environment

LISTED_FILE, LISTED_TEST = MAY_SKIP[-1].split("::")
SKIPPING = {
    "pytest.ini": "",
    LISTED_FILE: f"""
        import pytest

        def {LISTED_TEST}(): pytest.skip("it is listed")

        def {LISTED_TEST}_too(): pytest.skip("does not apply: no reason is an excuse")

        @pytest.mark.skipif(True, reason="by a mark")
        def test_marked(): pass
        """,
    "tests/test_namesake.py": f"import pytest\ndef {LISTED_TEST}(): pytest.skip('another file')",
    "tests/test_module.py": "import pytest\npytest.skip('all of it', allow_module_level=True)",
}


def run_pytest(folder, *arguments, **variables):
    return subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *arguments],
        cwd=folder,
        env=environment(PYTHONPATH=str(REPOSITORY), **variables),
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize(("ci", "exit_code", "skips"), [("true", 1, 1), ("", 0, 5)])
def test_only_a_listed_test_may_skip_in_ci(workspace, ci, exit_code, skips):
    options = ("-p", "tests.conftest", "--continue-on-collection-errors", "--junitxml=junit.xml")
    done = run_pytest(workspace.write(SKIPPING).root, *options, CI=ci)
    assert done.returncode == exit_code, done.stdout + done.stderr
    report = ElementTree.parse(workspace.root / "junit.xml")
    reasons = [skipped.get("message") for skipped in report.iter("skipped")]
    assert len(reasons) == skips and "it is listed" in reasons
    refusals = [*report.iter("failure"), *report.iter("error")]
    assert ["CI may not skip" in refusal.text for refusal in refusals] == [True] * (5 - skips)


def test_each_listed_test_exists():
    done = run_pytest(REPOSITORY, "--collect-only", "-q", *MAY_SKIP)
    assert set(MAY_SKIP) <= set(done.stdout.splitlines()), done.stdout + done.stderr
