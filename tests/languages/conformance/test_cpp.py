from tests.languages.conformance import conversions
from tests.languages.judged import needs


@needs("cpp")
class TestCpp(conversions.Conversions):
    suffix = ".cpp"
    source_suffix = ".c"
