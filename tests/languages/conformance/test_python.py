from tests.languages.conformance import interfaces
from tests.languages.judged import needs


@needs("python")
class TestPython(interfaces.Interfaces):
    suffix = ".py"
    statement_end = ""
