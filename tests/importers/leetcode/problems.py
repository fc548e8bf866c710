"""Made-up problems, as they would be pasted."""

from judge.importers.leetcode.conversion import convert
from judge.importers.leetcode.starter import find_declarations
from judge.importers.leetcode.statement import read_statement, to_page
from judge.model.diagnostic import Location


def python(signature):
    return f"class Solution:\n    def {signature.replace('(', '(self, ', 1)}:\n"


def text(code, *examples, story="Work it out.", rules=("All is well.",)):
    """Each example is its input and its output."""
    shown = (
        f"Example {number}:\n\nInput: {given}\nOutput: {output}\n"
        for number, (given, output) in enumerate(examples, 1)
    )
    return "\n".join([story, "", *shown, "Constraints:", "", *rules, "", code])


def converted(code, *examples, **parts):
    content = text(code, *examples, **parts)
    statement = read_statement(to_page("p.txt", content))
    return convert(statement, find_declarations("p.txt", content), Location("p.txt"))
