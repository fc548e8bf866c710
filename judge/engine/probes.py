"""Try each layer of confinement for real, with a solution that tests it."""

import tempfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from judge.engine.batch import Batch
from judge.engine.worker import Worker
from judge.model.case import Case
from judge.model.limits import MB, Limits
from judge.model.problem import Function, Param, Problem
from judge.model.solution import Solution
from judge.model.source import Source, SourceFile
from judge.model.types import Scalar, Type
from judge.model.verdict import Verdict
from judge.sandbox.confinement import Confinement

# The trespasser's action -> the layer that must stop it, and the verdict that shows it did.
_PROBES = {
    "spin": ("limits", Verdict.TLE),
    "hoard": ("limits", Verdict.MLE),
    "flood": ("limits", Verdict.OLE),
    "raise a limit": ("limits", Verdict.AC),
    "read a file": ("landlock", Verdict.AC),
    "write a file": ("landlock", Verdict.AC),
    "delete a file": ("seccomp", Verdict.AC),
    "chmod a file": ("seccomp", Verdict.AC),
    "open a socket": ("seccomp", Verdict.AC),
    "start a process": ("seccomp", Verdict.AC),
    "signal a process": ("seccomp", Verdict.AC),
}
_WORDS = {"spin": "loop for ever", "hoard": "use too much memory", "flood": "print too much"}
_TEXT = Type(Scalar.STRING)
_PROBLEM = Problem(
    "probe",
    Function("attempt", (Param("action", _TEXT), Param("path", _TEXT)), Type(Scalar.BOOL)),
    limits=Limits(time=0.3, memory=32 * MB, output=MB),
)


@dataclass(frozen=True, slots=True)
class Probe:
    layer: str
    action: str
    stopped: bool
    fault: str
    """Why the attempt could not be made at all."""


def try_layers(confinement: Confinement) -> Iterator[Probe]:
    text = Path(__file__).with_name("trespasser.py").read_bytes()
    solution = Solution(_PROBLEM.id, "python", Source(SourceFile("trespasser.py", text)))
    with tempfile.TemporaryDirectory() as folder, closing(Worker(confinement)) as worker:
        for action, (layer, wanted) in _PROBES.items():
            (scratch := Path(folder, action)).touch()
            case = Case("probe", action, (action, str(scratch)), expected=True)
            (outcome,) = worker.judge(Batch(_PROBLEM, solution, (case,)))
            result = outcome.result
            fault = "" if result.verdict in (wanted, Verdict.WA) else result.message
            yield Probe(layer, _WORDS.get(action, action), result.verdict is wanted, fault)
