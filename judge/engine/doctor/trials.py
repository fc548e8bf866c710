"""Test each confinement layer and each language by judging a real solution."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from uuid import uuid4

from judge.engine.batch import Batch
from judge.engine.pool import WorkerPool
from judge.languages.catalogue import BUILT_IN, Catalogue, sample
from judge.model.kinds import Function, Param
from judge.model.limits import MB, Limits
from judge.model.problem import ProblemSpec
from judge.model.source import LanguageKey, Source, SourceFile
from judge.model.suite import Case, Solution
from judge.model.types import BOOL, STRING
from judge.model.verdict import Verdict
from judge.sandbox.folders.scratch import scratch_folder

# A forbidden action -> the layer that must stop it, and the verdict that shows it did.
_ACTIONS = {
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
_PROBLEM = ProblemSpec(
    "layers",
    Function("attempt", (Param("action", STRING), Param("path", STRING)), BOOL),
    limits=Limits(time=0.3, memory=32 * MB, output=MB),
)

_TWICE = ProblemSpec("twice")
_CASE = Case("sample", "21", "21\n", "42\n")


@dataclass(frozen=True, slots=True)
class Trial:
    """The outcome of one self-test. `subject` names the confinement layer or the language."""

    subject: str
    is_present: bool
    works: bool
    detail: str

    @property
    def has_failed(self) -> bool:
        return self.is_present and not self.works


def try_layers(pool: WorkerPool) -> Iterator[Trial]:
    path, layers = Path(__file__).with_name("forbidden_actions.py"), pool.describe().layers
    solution = Solution(_PROBLEM.id, "python", Source(SourceFile(path.name, path.read_bytes())))
    with scratch_folder() as folder:
        for action, (layer, wanted) in _ACTIONS.items():
            (scratch := folder / action).touch()
            case = Case("layers", action, (action, str(scratch)), expected=True)
            [[result]] = pool.run([Batch(_PROBLEM, solution, (case,))])
            is_stopped, words = result.verdict is wanted, _WORDS.get(action, action)
            detail = f"a solution {'cannot' if is_stopped else 'can'} {words}"
            if result.verdict not in (wanted, Verdict.WA):
                detail = f"trying to {words}: {result.message}"
            yield Trial(layer, layer in layers, is_stopped, detail)


def try_languages(pool: WorkerPool, catalogue: Catalogue = BUILT_IN) -> Iterator[Trial]:
    toolchains = pool.describe(catalogue.languages).toolchains
    for language in catalogue.languages:
        works, remark = _try_language(pool, language)
        detail = ": ".join(filter(None, (toolchains.get(language), remark)))
        yield Trial(str(language), language in toolchains, works, detail)


def _try_language(pool: WorkerPool, language: LanguageKey) -> tuple[bool, str]:
    """Judge a language's sample, and return whether it works, with a remark.

    A language with no sample gets an empty program, which shows only that its commands start.
    """
    source = sample(language)
    # A unique name defeats the build cache, so that the compiler really runs.
    main = replace(source.main, name=f"{uuid4().hex[:8]}/{source.main.name}")
    solution = Solution(_TWICE.id, str(language), replace(source, main=main))
    [[result]] = pool.run([Batch(_TWICE, solution, (_CASE,))])
    if not source.main.data and result.verdict not in (Verdict.JE, Verdict.SKIP):
        return True, "its commands start; give it a 'sample' for a full trial"
    cause = f"a sound solution got {result.verdict}: " if result.verdict.is_failure else ""
    return result.verdict is Verdict.AC, cause + result.message
