import tracemalloc
from contextlib import closing

from judge.engine.build.builder import Builder
from judge.engine.build.toolchain import BuildAttempts
from judge.engine.check.answer_check import AnswerCheck
from judge.engine.check.text_forms import TextForms
from judge.engine.host import confinement_for
from judge.model.problem import ProblemSpec
from judge.model.suite import Case
from judge.sandbox.runner import Sandbox


def test_a_wrong_output_costs_one_copy_of_the_expected_text(tmp_path):
    text = (b"7" * 99 + b"\n") * 40_000
    (expected := tmp_path / "1.ans").write_bytes(text)
    case, output = Case("g", "1", "", expected), b"8" + text
    with (
        Sandbox(confinement_for("auto", ())) as sandbox,
        closing(AnswerCheck(sandbox, Builder(sandbox, BuildAttempts()))) as check,
    ):
        tracemalloc.start()
        decision = check.decide(ProblemSpec("p"), case, output, TextForms())
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert decision.difference.place == "line 1"
    assert len(text) < peak < 1.5 * len(text)
