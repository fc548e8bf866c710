from tests.languages.conformance import suite
from tests.languages.judged import needs


@needs("cpp")
class TestCpp(suite.Functions):
    suffix = ".cpp"
    source_suffix = ".c"
