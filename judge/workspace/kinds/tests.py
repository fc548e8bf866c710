"""The format of a problem whose cases are the tests of pytest files."""

import keyword
from collections.abc import Iterable
from typing import Any, NoReturn

from judge.languages.language import Language
from judge.model.diagnostic import Diagnostics, InputError, quoted
from judge.model.kinds import Process, Tests
from judge.model.settings import LanguageSettings
from judge.model.source import LanguageKey
from judge.model.suite import Case, Solution
from judge.model.text import shorten
from judge.workspace.kinds.format import KindFormat
from judge.workspace.yaml.emit import flow
from judge.workspace.yaml.fields import read_choice, read_fields, read_text
from judge.workspace.yaml.nodes import Node

KEYS = ("module", "process")


def read_tests(node: Node, diagnostics: Diagnostics) -> Tests:
    """Read the spec's `tests`. The default module and the files are added when it is collected."""
    fields = {} if node.is_null else read_fields(node, "tests", KEYS, diagnostics)
    module = read_text(fields["module"], "module") if "module" in fields else ""
    if "module" in fields and not is_module_name(module):
        help = "give the name under which the tests import the solution, without .py"
        raise InputError(f"{quoted(module)} is not a module's name", fields["module"].line, help)
    stated = fields.get("process")
    return Tests(module, read_choice(stated, "process", Process) if stated else Process.SEPARATE)


def is_module_name(name: str) -> bool:
    return name.isidentifier() and not keyword.iskeyword(name)


def warn_of_missing_modules(
    kind: Tests, solutions: Iterable[Solution], diagnostics: Diagnostics
) -> None:
    """Warn of each module that the tests import, and that is nowhere. It may be misspelt."""
    sources = [solution.source for solution in solutions]
    paths = {file.name for source in sources for file in source.companions}
    paths |= {source.entry for source in sources if source.folder}
    supplied = {part for path in paths for part in path.removesuffix(".py").split("/")}
    for module, place in kind.other_modules:
        if module not in supplied:
            message = f"the module {quoted(module)} is not installed, and no solution has it"
            help = f"correct it; or if it is the solution, set 'module: {module}' under 'tests'"
            diagnostics.warn(place.path, message, help, place.line)


def _has_no_inputs(*_: Any, **__: Any) -> NoReturn:
    raise InputError(
        "the problem's cases are tests, and have no inputs", help="edit its test files"
    )


class TestsFormat(KindFormat[Tests]):
    read_case = read_pasted = case_lines = hook_args = _has_no_inputs

    def spec_lines(self) -> list[str]:
        return [f"tests: {flow({'module': self.kind.module, 'process': str(self.kind.process)})}"]

    def shown(self, case: Case, limit: int) -> tuple[str, str]:
        return shorten(case.input.source, limit), ""

    def idle_keys(self) -> dict[str, str]:
        return {}

    def why_not_in(self, language: LanguageKey) -> tuple[str, str] | None:
        return None if language == "python" else ("test files take only Python solutions", "")

    def stub(self, language: Language, settings: LanguageSettings) -> str:
        return f'"""The tests import this file as `{self.kind.module}`."""\n'
