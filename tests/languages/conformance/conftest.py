import socket

import pytest

from tests.languages.judged import results
from tests.workspaces import Workspace

pytest.register_assert_rewrite(
    "tests.languages.conformance.suite", "tests.languages.conformance.commands"
)
pytest.register_assert_rewrite(
    "tests.languages.conformance.interfaces", "tests.languages.conformance.conversions"
)


@pytest.fixture(scope="class")
def judged(request, tmp_path_factory):
    """Judge a language's whole suite in one run, and return a function that looks up a result."""
    suite, root = request.cls(), tmp_path_factory.mktemp("conformance")
    with socket.create_server(("127.0.0.1", 0)) as server:
        workspace = Workspace(root).write(suite.files(root, server.getsockname()[1]))
        found = results(workspace, {"SECRET_OF_THE_JUDGE": "1"})

    def result(problem, case, file="conduct"):
        return found[problem, file if "." in file else file + suite.suffix, case]

    return result
