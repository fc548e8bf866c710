"""Present a case and an answer that are text to each way of deciding."""

from judge.comparators.tokens import compare_tokens
from judge.engine.check.checker import CheckerTexts
from judge.engine.programs.own_programs import OwnPrograms
from judge.engine.programs.protocols import CaseFolder
from judge.files.reading import case_bytes, case_data, case_text
from judge.model.problem import ProblemSpec
from judge.model.suite import Case


class TextForms:
    def checker_texts(self, case: Case, answer: bytes) -> CheckerTexts:
        return CheckerTexts(case_data(case.input), case_data(case.expected), answer)

    def hook_values(self, case: Case, answer: bytes) -> tuple[str, str, str]:
        return case_text(case.input), case_text(case.expected), case_text(answer)

    def compare(self, case: Case, answer: bytes) -> str | None:
        return compare_tokens(case_bytes(case.expected), answer, case.compare)

    def case_folder(self, programs: OwnPrograms, problem: ProblemSpec, case: Case) -> CaseFolder:
        """While its answer is being captured, a case has none."""
        expected = b"" if case.lacks_answer or case.expected is None else case_data(case.expected)
        return programs.case_folder(case_data(case.input), expected, problem.passes)
