from tests.languages.conformance import conversions
from tests.languages.judged import needs


@needs("java")
class TestJava(conversions.Conversions):
    suffix = ".java"
