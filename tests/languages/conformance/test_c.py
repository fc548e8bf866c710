from tests.languages.conformance import suite
from tests.languages.judged import needs


@needs("c")
class TestC(suite.Programs):
    suffix = ".c"
