from tests.languages.conformance import interfaces
from tests.languages.judged import needs


@needs("javascript")
class TestJavaScript(interfaces.Interfaces):
    suffix = ".js"
