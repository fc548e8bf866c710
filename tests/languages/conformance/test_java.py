from tests.languages.conformance import suite
from tests.languages.judged import needs


@needs("java")
class TestJava(suite.Functions):
    suffix = ".java"
