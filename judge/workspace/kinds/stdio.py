"""Read and write the cases of stdin/stdout problems, including interactive ones."""

import re
import shlex
from pathlib import Path

from judge.files.reading import case_bytes, case_text
from judge.languages.language import Language
from judge.model.diagnostic import Diagnostics, InputError
from judge.model.file_names import check_file_name
from judge.model.kinds import FileIo, Interactive, Stdio
from judge.model.settings import LanguageSettings
from judge.model.source import LanguageKey, Source
from judge.model.suite import Absent, Case
from judge.model.text import excerpt, shorten
from judge.model.types import STRING, Value
from judge.workspace.kinds.format import (
    Constraints,
    FindProgram,
    KindFormat,
    case_keys,
)
from judge.workspace.yaml.emit import flow, text_entry, word
from judge.workspace.yaml.fields import read_fields, read_flag, read_text
from judge.workspace.yaml.nodes import Node
from judge.workspace.yaml.values import read_value

COMMAND_KEYS = ("argv", "exit_code")
_KEYS = case_keys("input", "expected", *COMMAND_KEYS)
_WIDE_GAP = re.compile(rb"\s\s+")


class StdioFormat(KindFormat[Stdio]):
    takes_file_pairs = True

    def read_case(
        self, node: Node, constraints: Constraints, needs_answer: bool, diagnostics: Diagnostics
    ) -> tuple[dict[str, Node], Value, Value]:
        if type(node.value) is dict and "args" in node.value:
            help = "add 'function' to the spec, or give standard input under 'input'"
            raise InputError("the case has 'args', but the spec has no function", node.line, help)
        required = [] if type(node.value) is dict and "argv" in node.value else ["input"]
        required += ["expected"] if needs_answer else []
        fields = read_fields(node, "the case", _KEYS, diagnostics, required)
        given = _read_input(fields["input"]) if "input" in fields else ""
        stated = fields.get("expected")
        return fields, given, read_value(stated, STRING, "expected") if stated else Absent.ANSWER

    def read_pasted(self, text: str, diagnostics: Diagnostics) -> tuple[Value, Value]:
        return text, Absent.ANSWER

    def spec_lines(self) -> list[str]:
        return []

    def case_lines(self, given: str | Path, expected: Value) -> list[str]:
        answer = [] if expected is Absent.ANSWER else text_entry("expected", case_text(expected))
        return text_entry("input", case_text(given)) + answer

    def shown(self, case: Case, limit: int) -> tuple[str, str]:
        given = _start_of(case.input, limit)
        if case.argv:
            given = shorten(f"argv: {shlex.join(case.argv)}\n{given}".removesuffix("\n"), limit)
        return given, "" if case.lacks_answer else _start_of(case.expected, limit)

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
        keys = "unordered", "truthiness", "tuples_as_lists", "unwrap"
        return dict.fromkeys(keys, "the answer is standard output")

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


class FileIoFormat(StdioFormat):
    kind: FileIo

    def spec_lines(self) -> list[str]:
        names = {"input": self.kind.input, "output": self.kind.output}
        keys = {key: word(name) for key, name in names.items() if name}
        return [f"io: {flow(keys | ({'optional': 'true'} if self.kind.is_optional else {}))}"]


def read_file_io(node: Node, diagnostics: Diagnostics) -> FileIo:
    fields = read_fields(node, "io", ("input", "output", "optional"), diagnostics)
    names = {key: read_text(fields[key], key) for key in ("input", "output") if key in fields}
    if not names:
        help = "write io: {input: add.in, output: add.out}"
        raise InputError("io names no file", node.key.line, help)
    for key, name in names.items():
        check_file_name(name, names.values(), "io", fields[key].line)
    if names.get("input") == names.get("output"):
        raise InputError("the input and the output cannot be the same file", node.line)
    is_optional = "optional" in fields and read_flag(fields["optional"], "optional")
    return FileIo(names.get("input", ""), names.get("output", ""), is_optional)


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
