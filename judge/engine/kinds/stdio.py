"""Run a program on standard input. Its answer is the bytes of its standard output."""

from judge.comparators.tokens import compare_tokens
from judge.engine.build.builder import Build
from judge.engine.check.checker import CheckerTexts
from judge.engine.classify import Ruling
from judge.engine.kinds.runner import Runner
from judge.files import case_bytes, case_data, case_text
from judge.languages.reply import Reply
from judge.model.kinds import Stdio
from judge.model.suite import Case
from judge.model.text import excerpt
from judge.model.verdict import Verdict
from judge.sandbox.program import Execution, Job


class StdioRunner(Runner[Stdio]):
    wants_stdout = True

    def build(self) -> Build:
        solution = self.batch.solution
        return self.builder.program(solution.language, solution.source, self.batch.problem.limits)

    def job(self, case: Case) -> Job:
        return Job(stdin=case_data(case.input))

    def answer_of(self, execution: Execution, reply: Reply | None) -> Ruling:
        return Ruling(Verdict.AC, "", True, execution.stdout)

    def shown(self, execution: Execution, ruling: Ruling, limit: int) -> tuple[str, str]:
        return excerpt(execution.stdout, limit), excerpt(execution.stderr, limit)

    def as_expected(self, answer: bytes) -> str | bytes:
        try:
            return answer.decode()
        except UnicodeDecodeError:
            return answer  # No text would match it.

    def checker_texts(self, case: Case, answer: bytes) -> CheckerTexts:
        return CheckerTexts(case_data(case.input), case_data(case.expected), answer)

    def hook_values(self, case: Case, answer: bytes) -> tuple[str, str, str]:
        return case_text(case.input), case_text(case.expected), case_text(answer)

    def compare(self, case: Case, answer: bytes) -> str | None:
        return compare_tokens(case_bytes(case.expected), answer, case.compare)
