from tests.languages.conformance import conversions
from tests.languages.judged import needs


@needs("typescript")
class TestTypeScript(conversions.Conversions):
    """JavaScript is TypeScript too, and the stubs have types."""

    suffix = ".ts"
    source_suffix = ".js"

    def kit(self):
        return self.source("kit")

    def misses(self):
        return self.source("misses").decode()
