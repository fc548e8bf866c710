"""Cases of an interactive problem: texts that only the interactor reads."""

from collections.abc import Mapping

from judge.model.constraints import Constraint
from judge.model.diagnostic import Diagnostics
from judge.model.kinds import Interactive
from judge.model.source import Source
from judge.model.suite import Absent, Case
from judge.model.types import Value
from judge.workspace.kinds.stdio import StdioFormat
from judge.workspace.spec.programs import FindProgram
from judge.workspace.yaml.emit import word
from judge.workspace.yaml.fields import read_text
from judge.workspace.yaml.nodes import Node


class InteractiveFormat(StdioFormat):
    kind: Interactive
    default_answer = ""

    @property
    def interactor(self) -> Source:
        return self.kind.interactor

    def read_case(
        self,
        node: Node,
        constraints: Mapping[str, Constraint],
        needs_answer: bool,
        diagnostics: Diagnostics,
    ) -> tuple[dict[str, Node], Value, Value]:
        fields, given, expected = super().read_case(node, constraints, False, diagnostics)
        is_missing = needs_answer and expected is Absent.ANSWER
        return fields, given, self.default_answer if is_missing else expected

    def spec_lines(self) -> list[str]:
        return [f"interactor: {word(self.kind.interactor.main.name)}"]

    def answer_exceeds(self, case: Case, limit: int) -> bool:
        return False


def read_interactive(node: Node, find_program: FindProgram) -> Interactive:
    return Interactive(find_program(read_text(node, "interactor"), node.line, "interactor"))
