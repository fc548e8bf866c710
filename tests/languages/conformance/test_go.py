from tests.languages.conformance import commands
from tests.languages.judged import needs


@needs("go")
class TestGo(commands.Commands):
    suffix = ".go"
    unparsable = b"package main\n\n)(\n"
    statement_end = ""
    thrown = "runtime error: index out of range [3] with length 0"
