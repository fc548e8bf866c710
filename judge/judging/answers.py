"""Fill in missing expected answers, from the cache or by running the reference solution."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from time import sleep

from judge.engine.batch import Batch
from judge.engine.host import Host
from judge.engine.pool import Heartbeat, WorkerPool, no_heartbeat
from judge.engine.stored_answers import PackWriter, StoredAnswer, read_packs
from judge.engine.work_queue import HEARTBEAT_SECONDS
from judge.files.cache import Cache, key_of, open_lock, own_digest
from judge.files.locking import try_lock
from judge.files.states import FileState
from judge.judging.options import Options
from judge.judging.reuse import Fingerprints
from judge.model.diagnostic import (
    MAX_ERRORS,
    DiagnosticError,
    Diagnostics,
    InputError,
    JudgeError,
    Location,
    Tell,
)
from judge.model.limits import Limits
from judge.model.packing import unpacked
from judge.model.problem import Comparison
from judge.model.quick_dataclass import quick_replace
from judge.model.result import DETAIL_LIMIT, Result
from judge.model.settings import Variant
from judge.model.source import LanguageKey
from judge.model.suite import Case, Solution, Suite
from judge.model.text import count, shorten
from judge.model.verdict import Verdict
from judge.report.console.terminal import Progress
from judge.workspace.kinds.registry import format_of
from judge.workspace.load import Workspace

_ANY_COMPARISON = Comparison()
_NOT_GIVEN = ("group", "name", "compare", "hidden")
"""The fields of a case that cannot affect the reference's answer."""
_MOST_NAMED = 5
_MOST_AT_ONCE = 32
"""The most problems whose answers are computed at once; each holds two files open."""
_PROGRESS_WORDS = ("Computing", "Computed", "reference answer")


class ReferenceAnswers:
    """Supplies the reference's answers for a suite's cases that have no expected answer.

    The constructor only looks in the cache; `compute` runs the reference for the rest. Only the
    cases that `wants` accepts get answers.
    """

    def __init__(
        self,
        pool: WorkerPool,
        suite: Suite,
        wants: Callable[[Case], bool] = lambda _: True,
        describe: Callable[[tuple[LanguageKey, ...]], Host] | None = None,
    ) -> None:
        """`describe` is a cached `pool.describe`, for a caller that has many suites."""
        self._pool, self._suite, self._describe = pool, suite, describe or pool.describe
        # Sanitizers are for the solutions. The reference's usual answers serve them too.
        self._problem = suite.problem.in_variant(Variant.USUAL)
        self._keys: dict[str, str] = {}
        """The key of each case's answer in the cache, by the case's id."""
        self._files: dict[str, list[FileState]] = {}
        """The files that went into each key, by the case's id."""
        self._stored: dict[str, StoredAnswer] = {}
        self.missing = 0
        """How many answers are still to be computed. Any thread may read this."""
        if cases := [case for case in suite.cases if case.lacks_answer and wants(case)]:
            self._locate(cases)
            self.missing = self._look_up()

    def compute(self, heartbeat: Heartbeat = no_heartbeat) -> Suite:
        """Return the suite, with a `StoredAnswer` in each wanted case that lacked an answer.

        Raise DiagnosticError if the reference fails. Answers computed before that stay cached.
        """
        try:
            if self.missing:
                self._fill_cache(heartbeat)
        except OSError as error:
            message = f"the reference's answers cannot be kept: {error.strerror}"
            help = "free some space there, or set JUDGE_CACHE to another folder"
            raise JudgeError(message, Location(str(self._folder.parent)), help) from None
        finally:
            self.missing = 0
        if not (keys := self._keys):
            return self._suite
        cases = (
            self._answered(case, self._stored[key]) if (key := keys.get(case.id)) else case
            for case in self._suite.cases
        )
        return replace(self._suite, cases=tuple(cases))

    def is_current(self) -> bool:
        """Whether the computed answers are still in the cache, and their inputs are unchanged."""
        packs = {answer.pack for answer in self._stored.values()}
        files = (file for files in self._files.values() for file in files)
        return all(map(os.path.exists, packs)) and all(map(FileState.is_untouched, files))

    @property
    def _reference(self) -> Solution:
        assert self._suite.reference, "the workspace refuses such cases without one"
        return self._suite.reference

    def _locate(self, cases: Sequence[Case]) -> None:
        """Find the reference's folder in the cache, and each case's key in it.

        A key hashes every field that is not left out by name, so it covers any new field.
        """
        host = self._describe((self._reference.language_key,))
        fingerprints = Fingerprints(host, self._pool.describe, None)
        call = replace(
            self._problem,
            id="",
            constraints={},
            limits=Limits(),
            compare=_ANY_COMPARISON,
            groups=(),
            hooks=None,
        )
        program, _ = fingerprints.of_value((call, self._reference.source))
        self._cache = Cache()
        self._folder = self._cache.answers(key_of(program, host.layers, own_digest()))
        keys, self._files = fingerprints.of_cases(cases, _NOT_GIVEN)
        self._keys = dict(zip((case.id for case in cases), keys, strict=True))

    def _look_up(self) -> int:
        """Look up the wanted answers in the cache, and return how many are still missing."""
        wanted = set(self._keys.values()) - self._stored.keys()
        self._stored |= read_packs(self._folder, self._pool.unchanged, wanted)
        return len(wanted - self._stored.keys())

    def _fill_cache(self, heartbeat: Heartbeat) -> None:
        with _locked(self._folder, heartbeat):
            if self._look_up():
                self._run(heartbeat)
            if self._look_up():
                raise JudgeError("the reference's files or the cache changed while it ran")

    def _run(self, heartbeat: Heartbeat) -> None:
        """Run the reference once on each distinct input whose answer is missing."""
        by_key: dict[str, Case] = {}
        for case in self._suite.cases:
            if (key := self._keys.get(case.id)) and key not in self._stored:
                by_key.setdefault(key, case)
        cases = {case.id: case for case in by_key.values()}
        shown, failures = format_of(self._problem.kind).shown, dict[str, Result]()

        def keep(result: Result) -> None:
            case = cases[result.case]
            if not all(map(FileState.is_untouched, self._files.get(case.id, ()))):
                raise InputError("the input changed while the reference ran", case.location)
            if result.verdict is Verdict.AC:
                texts = shown(quick_replace(unpacked(case), expected=result.answer), DETAIL_LIMIT)
                writer.add(self._keys[case.id], texts, result)
            else:
                failures[case.id] = result

        def error() -> DiagnosticError:
            failed = [(case, failures[id_]) for id_, case in cases.items() if id_ in failures]
            return self._error(failed)

        def on_heartbeat(ended: int) -> None:
            self.missing -= ended
            heartbeat(ended)
            writer.save_if_due()
            verdicts = [result.verdict for result in failures.copy().values()]
            if len(verdicts) > MAX_ERRORS or Verdict.TLE in verdicts:
                raise error()

        self.missing = len(cases)
        batch = Batch(self._problem, self._reference, tuple(cases.values()))
        with self._cache.scratch() as scratch, closing(PackWriter(self._folder, scratch)) as writer:
            self._pool.capture([batch], on_heartbeat, keep)
        if failures:
            raise error()

    def _answered(self, case: Case, answer: StoredAnswer) -> Case:
        is_checkable = case.compare.truthiness or case.compare.checker
        if answer.opaque_type and not (is_checkable or self._suite.problem.has_hook("check")):
            what = "an object" + ("" if case.hidden else f" of type {answer.opaque_type}")
            raise InputError(
                f"the reference returns {what} on {case.id}, which is not plain data",
                case.location,
                "return plain data, or set 'truthiness' under 'compare'",
            )
        return quick_replace(case, expected=answer)

    def _error(self, failures: Sequence[tuple[Case, Result]]) -> DiagnosticError:
        (case, result), *others = failures
        name, cause = self._reference.name, shorten(result.message, 300)
        if result.lacks_toolchain or result.verdict is Verdict.CE:
            where = Location(self._suite.problem.path)
            return InputError(f"the reference {name} cannot give the answers: {cause}", where)
        message = f"the reference {name} gets {result.verdict} on {case.id}: {cause}"
        if result.verdict is Verdict.JE:
            return JudgeError(message, case.location)
        help = "correct the reference or the case, or give the case its answer"
        if others:
            names = ", ".join(other.id for other, _ in others[:_MOST_NAMED])
            names += ", ..." if len(others) > _MOST_NAMED else ""
            help += f"; it also failed on {count(len(others), 'other case')}: {names}"
        return InputError(message, case.location, help)


@contextmanager
def _locked(folder: Path, heartbeat: Heartbeat) -> Iterator[None]:
    """Lock a reference's cache folder, waiting for any thread or process that holds it.

    On a file system without locks, both run the reference, which only wastes time.
    """
    with open_lock(folder / "lock") as lock:
        while not try_lock(lock.fileno()):
            heartbeat(0)
            sleep(HEARTBEAT_SECONDS)
        yield


@contextmanager
def computing(jobs: int) -> Iterator[Callable[[ReferenceAnswers], Future[Suite]]]:
    """Yield a function that computes a problem's answers in a thread. Exiting cancels them all."""
    is_over = threading.Event()

    def heartbeat(_: int) -> None:
        if is_over.is_set():
            raise CancelledError

    threads = ThreadPoolExecutor(min(jobs + 1, _MOST_AT_ONCE))
    try:
        yield lambda answers: threads.submit(answers.compute, heartbeat)
    finally:
        is_over.set()
        threads.shutdown(cancel_futures=True)


def with_reference_answers(
    workspace: Workspace, options: Options, pool: WorkerPool, tell: Tell, shows_progress: bool
) -> Workspace:
    """Fill in every suite's answers. If a reference fails, report that and drop its problem."""
    describe = cache(pool.describe)
    lookups = [
        ReferenceAnswers(pool, suite, _needed(suite, options), describe)
        for suite in workspace.suites
    ]
    suites, failures = [], Diagnostics()
    futures = _compute([answers for answers in lookups if answers.missing], pool, shows_progress)
    for answers in lookups:
        with failures:
            suites.append(futures[answers].result() if answers in futures else answers.compute())
    tell(failures)
    return replace(workspace, suites=tuple(suites), diagnostics=(*workspace.diagnostics, *failures))


def _needed(suite: Suite, options: Options) -> Callable[[Case], bool]:
    """Return a predicate for the cases whose answers a run needs.

    Hidden cases share one fingerprint, so a run needs all of them or none.
    """
    needs_hidden = any(case.hidden and options.wants(case) for case in suite.cases)
    return lambda case: needs_hidden if case.hidden else options.wants(case)


def _compute(
    problems: Sequence[ReferenceAnswers], pool: WorkerPool, shows_progress: bool
) -> dict[ReferenceAnswers, Future[Suite]]:
    left = sum(problem.missing for problem in problems)
    with ExitStack() as stack:
        start = stack.enter_context(computing(pool.jobs))
        progress = None
        if shows_progress and left:
            progress = stack.enter_context(Progress(left, words=_PROGRESS_WORDS))
        futures = {problem: start(problem) for problem in problems}
        while wait(futures.values(), HEARTBEAT_SECONDS).not_done:
            before, left = left, sum(problem.missing for problem in problems)
            if progress:
                progress.advance(before - left)
    return futures
