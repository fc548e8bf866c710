from tests.languages.conformance import conversions
from tests.languages.judged import needs


@needs("python")
class TestPython(conversions.Conversions):
    suffix = ".py"
    statement_end = ""
