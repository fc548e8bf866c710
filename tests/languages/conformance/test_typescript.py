from tests.languages.conformance import suite
from tests.languages.judged import needs


@needs("typescript")
class TestTypeScript(suite.Programs):
    """Its calls are made by JavaScript's driver, which has the rest of the suite."""

    suffix = ".ts"
    source_suffix = ".js"
