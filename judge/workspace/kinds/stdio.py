"""Read and write the cases of stdin/stdout problems, including interactive ones."""

import re
from pathlib import Path

from judge.files.reading import case_bytes, case_text
from judge.languages.language import Language
from judge.model.diagnostic import Diagnostics, InputError
from judge.model.kinds import Interactive, Stdio
from judge.model.settings import LanguageSettings
from judge.model.source import LanguageKey, Source
from judge.model.suite import Absent, Case
from judge.model.text import excerpt
from judge.model.types import STRING, Value
from judge.workspace.kinds.format import Constraints, FindProgram, KindFormat, case_keys
from judge.workspace.yaml.emit import text_entry, word
from judge.workspace.yaml.fields import read_fields, read_text
from judge.workspace.yaml.nodes import Node
from judge.workspace.yaml.values import read_value

_KEYS = case_keys("input", "expected")
_WIDE_GAP = re.compile(rb"\s\s+")


class StdioFormat(KindFormat[Stdio]):
    takes_file_pairs = True

    def read_case(
        self, node: Node, constraints: Constraints, needs_answer: bool, diagnostics: Diagnostics
    ) -> tuple[dict[str, Node], Value, Value]:
        if type(node.value) is dict and "args" in node.value:
            help = "add 'function' to the spec, or give standard input under 'input'"
            raise InputError("the case has 'args', but the spec has no function", node.line, help)
        required = ("input", "expected") if needs_answer else ("input",)
        fields = read_fields(node, "the case", _KEYS, diagnostics, required)
        given, stated = _read_input(fields["input"]), fields.get("expected")
        return fields, given, read_value(stated, STRING, "expected") if stated else Absent.ANSWER

    def read_pasted(self, text: str, diagnostics: Diagnostics) -> tuple[Value, Value]:
        return text, Absent.ANSWER

    def spec_lines(self) -> list[str]:
        return []

    def case_lines(self, given: str | Path, expected: Value) -> list[str]:
        answer = [] if expected is Absent.ANSWER else text_entry("expected", case_text(expected))
        return text_entry("input", case_text(given)) + answer

    def shown(self, case: Case, limit: int) -> tuple[str, str]:
        return _start_of(case.input, limit), _start_of(case.expected, limit)

    def answer_exceeds(self, case: Case, limit: int) -> bool:
        text = case.expected
        try:
            # No character takes more than four bytes, however it was saved.
            if 4 * (len(text) if isinstance(text, str) else text.stat().st_size) <= limit:
                return False
            data = case_bytes(text, 2 * limit)
        except (OSError, InputError):
            return False  # Running the case will report this.
        if len(data) <= limit or case.compare.exact_spacing:
            return len(data) > limit
        data = data.strip()
        return len(data) - sum(len(gap[0]) - 1 for gap in _WIDE_GAP.finditer(data)) > limit

    def hook_args(self, given: str | Path) -> str:
        return case_text(given)

    def idle_keys(self) -> dict[str, str]:
        return dict.fromkeys(("unordered", "truthiness"), "the answer is standard output")

    def why_not_in(self, language: LanguageKey) -> None:
        return None

    def stub(self, language: Language, settings: LanguageSettings) -> str:
        return language.program_stub()


def _read_input(node: Node) -> str:
    text: str = read_value(node, STRING, "input")
    if not node.style and node.line > node.key.line and " " in text:
        message = "input starts below its key with no '|', so YAML joins its lines into one"
        raise InputError(message, node.key.line, "write 'input: |'")
    return text


def _start_of(text: str | bytes | Path, limit: int) -> str:
    try:
        return excerpt(case_bytes(text, 4 * limit + 4), limit)
    except (OSError, InputError):
        return ""  # Running the case will report this.


class InteractiveFormat(StdioFormat):
    kind: Interactive
    default_answer = ""

    @property
    def interactor(self) -> Source:
        return self.kind.interactor

    def read_case(
        self, node: Node, constraints: Constraints, needs_answer: bool, diagnostics: Diagnostics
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
