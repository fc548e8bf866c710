"""Read and write a spec's `expectations`."""

from collections.abc import Mapping

from judge.model.diagnostic import Diagnostics, InputError, quoted
from judge.model.verdict import Expectation, ScoreRange, StatedExpectation
from judge.workspace.spec.mentions import Mention
from judge.workspace.yaml.emit import flow, inline, word
from judge.workspace.yaml.fields import read_amount, read_choice, read_fields, read_mapping
from judge.workspace.yaml.nodes import Node

_HELP = "write 'solution: {score: 30}', with a range such as [30, 60] or a verdict if you like"


def read_expectations(node: Node, diagnostics: Diagnostics) -> dict[Mention, StatedExpectation]:
    expectations = {}
    for glob, child in read_mapping(node, "expectations", _HELP).items():
        with diagnostics:
            what = f"the expectation of {quoted(glob)}"
            if not read_mapping(child, what, _HELP):
                raise InputError(f"{what} is empty", child.key.line, _HELP)
            fields = read_fields(child, what, ("score", "verdict"), diagnostics)
            verdict, score = fields.get("verdict"), fields.get("score")
            expectations[Mention(glob, child.key.line)] = StatedExpectation(
                read_choice(verdict, "verdict", Expectation)
                if verdict
                else Expectation.ANY_VERDICT,
                read_score_range(score) if score else None,
            )
    return expectations


def expectation_lines(expectations: Mapping[str, StatedExpectation]) -> list[str]:
    lines = []
    for glob, expected in expectations.items():
        entries = {}
        if expected.verdict is not Expectation.ANY_VERDICT or not expected.score:
            entries["verdict"] = str(expected.verdict)
        if score := expected.score:
            low, high = (inline(end).removesuffix(".0") for end in (score.low, score.high))
            entries["score"] = low if low == high else f"[{low}, {high}]"
        lines.append(f"{word(glob)}: {flow(entries)}")
    return lines


def read_score_range(node: Node) -> ScoreRange:
    ends = node.value if type(node.value) is list else [node, node]
    if len(ends) != 2:
        raise InputError("a range of scores has two ends", node.line, "write [30, 60]")
    low, high = (read_amount(end, "score") for end in ends)
    if low > high:
        help = f"write [{high:g}, {low:g}]"
        raise InputError("the range of scores ends below its start", node.line, help)
    return ScoreRange(low, high)
