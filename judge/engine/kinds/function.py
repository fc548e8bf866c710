"""Call a function through its language's driver. Its answer is the value in the reply."""

from functools import cached_property

from judge.comparators.values import compare_values
from judge.engine.build.builder import Build
from judge.engine.check.checker import CheckerTexts
from judge.engine.classify import Ruling
from judge.engine.kinds.runner import Runner
from judge.files import case_bytes
from judge.languages.catalogue import language_named
from judge.languages.language import CallsFunctions
from judge.languages.reply import Reply
from judge.model.conformance import MisfitError, conform
from judge.model.kinds import Function
from judge.model.long_list import loaded
from judge.model.suite import Case
from judge.model.text import excerpt, render
from judge.model.types import ANY, STRING, Value
from judge.model.verdict import Verdict
from judge.sandbox.program import Execution, Job


class FunctionRunner(Runner[Function]):
    @cached_property
    def _language(self) -> CallsFunctions:
        language = language_named(self.batch.solution.language)
        assert isinstance(language, CallsFunctions), "the workspace refuses other languages"
        return language

    def build(self) -> Build:
        solution, limits = self.batch.solution, self.batch.problem.limits
        return self.builder.function(solution.language, solution.source, self.kind, limits)

    def job(self, case: Case) -> Job:
        return Job(request=self._language.request(self.kind, case.input))

    def answer_of(self, execution: Execution, reply: Reply | None) -> Ruling:
        if reply and reply.has_answer:
            try:
                return Ruling(Verdict.AC, "", True, conform(reply.answer, self.kind.returns))
            except MisfitError as misfit:
                return Ruling(Verdict.WA, f"returned {misfit}", True, reply.answer)
        if execution.answer:
            return Ruling(Verdict.RE, "wrote over the descriptor that carries its answer")
        return Ruling(Verdict.RE, "exited without an answer")

    def shown(self, execution: Execution, ruling: Ruling, limit: int) -> tuple[str, str]:
        actual = render(ruling.answer, self.kind.returns, limit) if ruling.has_answer else ""
        return actual, excerpt(execution.stdout + execution.stderr, limit)

    def as_expected(self, answer: Value) -> Value:
        return loaded(answer)

    def checker_texts(self, case: Case, answer: Value) -> CheckerTexts:
        """Values are written as reports write them."""
        notation = ANY if self.kind.uses_any else STRING
        values = (list(case.input), case.expected, answer)
        return CheckerTexts(*(case_bytes(render(value, notation)) for value in values))

    def hook_values(self, case: Case, answer: Value) -> tuple[Value, Value, Value]:
        return self.kind.by_name(case.input), case.expected, loaded(answer)

    def compare(self, case: Case, answer: Value) -> str | None:
        return compare_values(case.expected, answer, self.kind.returns, case.compare)
