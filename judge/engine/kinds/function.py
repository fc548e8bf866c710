"""Call one function. The answer is that call's."""

from judge.comparators.calls import compare_answer
from judge.engine.check.checker import CheckerTexts
from judge.engine.classify import Ruling
from judge.engine.kinds.calls import CallRunner
from judge.files.reading import case_bytes
from judge.languages.python.encoding import hash_of
from judge.languages.reply import Reply
from judge.model.hashed import Hashed
from judge.model.kinds import STDOUT, Function, Raises
from judge.model.long_list import loaded
from judge.model.suite import Case
from judge.model.text import excerpt, render
from judge.model.types import ANY, STRING, Value
from judge.model.verdict import Verdict
from judge.sandbox.program import Execution


class FunctionRunner(CallRunner[Function]):
    def expectations(self, case: Case) -> tuple[Value]:
        return (case.expected,)

    def ruling_on_all(self, case: Case, answers: list[Value]) -> Ruling:
        return Ruling(Verdict.AC, "", True, answers[0])

    def ruling_on_call(
        self, case: Case, answers: list[Value], ruling: Ruling, reply: Reply | None
    ) -> Ruling:
        return ruling

    def checked(self, case: Case, ruling: Ruling) -> Ruling:
        """A call that raised as it should has no answer to check."""
        return ruling if type(case.expected) is Raises else super().checked(case, ruling)

    def shown(self, execution: Execution, ruling: Ruling, limit: int) -> tuple[str, str]:
        actual = self.kind.answer_text(ruling.answer, limit) if ruling.has_answer else ""
        is_stdout = self.kind.answer == (STDOUT,) and type(ruling.answer) is str
        return actual, excerpt(execution.stdout * (not is_stdout) + execution.stderr, limit)

    def checker_texts(self, case: Case, answer: Value) -> CheckerTexts:
        """Values are written as reports write them."""
        notation = ANY if self.kind.uses_any else STRING
        values = (list(case.input), case.expected, answer)
        return CheckerTexts(*(case_bytes(render(value, notation)) for value in values))

    def hook_values(self, case: Case, answer: Value) -> tuple[Value, Value, Value]:
        return self.kind.by_name(case.input), case.expected, loaded(answer)

    def compare(self, case: Case, answer: Value) -> str | None:
        if type(answer) is Hashed and hash_of(case.expected) == answer.digest:
            return None  # The case states its answer in full.
        return compare_answer(self.kind, case.expected, answer, case.compare)
