from tests.languages.conformance import suite
from tests.languages.judged import needs


@needs("python")
class TestPython(suite.Functions):
    suffix = ".py"
    statement_end = ""
