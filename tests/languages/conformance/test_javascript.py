from tests.languages.conformance import suite
from tests.languages.judged import needs


@needs("javascript")
class TestJavaScript(suite.Functions):
    suffix = ".js"
