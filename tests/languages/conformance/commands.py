"""What must hold in a language whose programs are only built and run by commands."""

import pytest

from judge.sandbox.confinement import Confinement
from tests.languages.conformance import conversions, suite
from tests.languages.judged import problem


class Commands(conversions.Conversions):
    thrown: str
    exception = "panic"
    exit_message = "exited without an answer"

    def files(self, root, port):
        targets = {
            "thread": "-",
            "read": f"{root}/testcases/confined/all.yaml",
            "write": f"{root}/written",
            "spawn": "-",
            "connect": port,
        }
        cases = {how: (f"{how} {target}\n", "1") for how, target in targets.items()}
        files = super().files(root, port) | problem("confined", cases, limits=suite.ROOMY)
        return files | {f"solutions/confined/conduct{self.suffix}": self.source("conduct")}

    def test_program_is_timed(self, judged):
        """Only the kernel can time it."""
        assert judged("program", "recurse").time_ms is None
        assert judged("program", "recurse").cpu_ms > 0

    def test_crash_gives_the_runtimes_message(self, judged):
        assert judged("program", "throw").message.startswith(self.thrown)

    def test_threads_work(self, judged):
        assert judged("confined", "thread").verdict == "AC", judged("confined", "thread")

    @pytest.mark.parametrize("how", suite.REFUSED)
    def test_trespass_of_a_program_is_refused(self, judged, how):
        if suite.REFUSED[how] not in Confinement.detect().layers:
            pytest.skip(f"this system has no {suite.REFUSED[how]}")
        assert judged("confined", how).verdict == "AC", judged("confined", how)
