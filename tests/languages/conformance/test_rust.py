from tests.languages.conformance import commands
from tests.languages.judged import needs


@needs("rust")
class TestRust(commands.Commands):
    suffix = ".rs"
    thrown = "index out of bounds: the len is 2 but the index is 6"
