from tests.languages.conformance import interfaces
from tests.languages.judged import needs


@needs("java")
class TestJava(interfaces.Interfaces):
    suffix = ".java"
