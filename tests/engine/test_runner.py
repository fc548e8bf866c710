import tracemalloc
from contextlib import closing

from judge.engine.batch import Batch
from judge.engine.build.attempts import BuildAttempts
from judge.engine.toolbox import Toolbox
from judge.engine.worker import runner_for
from judge.model.problem import ProblemSpec
from judge.model.suite import Case
from judge.sandbox.confinement import confinement_for


def test_a_wrong_output_costs_one_copy_of_the_expected_text(tmp_path):
    text = (b"7" * 99 + b"\n") * 40_000
    (expected := tmp_path / "1.ans").write_bytes(text)
    case, output = Case("g", "1", "", expected), b"8" + text
    batch = Batch(ProblemSpec("p"), None, (case,))
    with closing(Toolbox(confinement_for("auto", ()), BuildAttempts())) as tools:
        tracemalloc.start()
        ruling = runner_for(batch, tools).check(case, output)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert ruling.difference.place == "line 1"
    assert len(text) < peak < 1.5 * len(text)
