"""Small statements for tests, and the importer's reading of them."""

from pathlib import Path

from judge.importers.topcoder.page import to_page
from judge.importers.topcoder.statement import read_statements

SAVED = Path(__file__).with_name("saved")


def text(signature, examples="", constraints=(), story="Work it out.", name="Sample"):
    """A statement as pasted, where `signature` is written as in Java."""
    head, _, params = signature.rstrip(")").partition("(")
    returns, method = head.rsplit(" ", 1)
    types = ", ".join(param.rsplit(" ", 1)[0] for param in params.split(", "))
    lines = [
        *("Problem Statement", story, "Definition", f"Class:\t{name}", f"Method:\t{method}"),
        *(f"Parameters:\t{types}", f"Returns:\t{returns}", f"Method signature:\t{signature}"),
        *("Constraints", *(f"-\t{constraint}" for constraint in constraints)),
        *(("Examples", examples) if examples else ()),
    ]
    return "\n".join(lines) + "\n"


def read(content):
    (statement,) = read_statements(to_page("saved", content))
    return statement


def cases(statement):
    return [(example.args, example.expected) for example in statement.examples]
