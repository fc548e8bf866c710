from tests.languages.conformance import interfaces
from tests.languages.judged import needs


@needs("cpp")
class TestCpp(interfaces.Interfaces):
    suffix = ".cpp"
    source_suffix = ".c"
