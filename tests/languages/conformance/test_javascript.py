from tests.languages.conformance import conversions
from tests.languages.judged import needs


@needs("javascript")
class TestJavaScript(conversions.Conversions):
    suffix = ".js"
