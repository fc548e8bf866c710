"""Generate, validate and answer inputs in a scratch folder, skipping steps that are up to date."""

import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path, PurePosixPath

from judge.authoring.pairs.folder import PairFolder, PairRecord, checksum
from judge.authoring.programs import Generated, GeneratorRun, run_generators
from judge.authoring.selection import ProblemContext, reference_of
from judge.authoring.trial_runner import require_runnable
from judge.authoring.validation import Validation
from judge.engine.batch import Batch
from judge.files.reading import case_bytes
from judge.model.diagnostic import Diagnostic, InputError, JudgeError, Location, Severity
from judge.model.fingerprint import Hasher, digest_of
from judge.model.result import Result
from judge.model.suite import Absent, Case, Solution
from judge.model.text import shorten
from judge.model.verdict import Verdict
from judge.report.console.terminal import Progress
from judge.workspace.load import load_spec


@dataclass(slots=True)
class PendingPair:
    """A case being generated or answered. Its files are in the workspace or the scratch folder."""

    group: str
    name: str
    input: Path
    input_checksum: str
    record: PairRecord = field(default_factory=PairRecord)
    run: GeneratorRun | None = None
    """The generator run that made the input, or None if a person wrote it."""
    answer: Path | None = None
    has_failed: bool = False

    @property
    def id(self) -> str:
        return f"{self.group}/{self.name}"


def name_of(run: GeneratorRun) -> str:
    """Name a run's case, such as `01-gen`. Arguments are left out, as they may be hidden."""
    return f"{run.number:02}-{PurePosixPath(run.line.generator.main.name).stem}"


def run_fingerprint(run: GeneratorRun, hasher: Hasher) -> str:
    return hasher.scan((run.line.generator, run.arguments)).digest


class Steps:
    """The steps that make pairs, in order: `generate`, `validate`, `answer` and `repeat`."""

    def __init__(self, context: ProblemContext, folder: PairFolder, scratch: Path) -> None:
        self._context, self._problem = context, context.trials.problem
        self._folder, self._scratch = folder, scratch
        self._pool, self._hasher = context.pool, Hasher()
        self._spec, self._file_numbers = load_spec(context.layout, self._problem.id), count()
        self._first_runs: dict[GeneratorRun, str] = {}
        """A digest of the output of each generator run made this time, for `repeat` to compare."""
        self._generated_at = 0.0
        self.failures: dict[str, Diagnostic] = {}
        """What went wrong, by case id, or by run name if the run produced no case."""

    def generate(self, runs: Sequence[GeneratorRun]) -> list[PendingPair]:
        earlier: dict[str, dict[str, PendingPair]] = defaultdict(dict)
        for case_id, record in self._folder.records.items():
            if self._folder.is_generated(name := f"{case_id}.in"):
                pair = PendingPair("", "", self._folder.path(name), record.input, record)
                earlier[record.generated][record.part] = pair
        made: dict[GeneratorRun, dict[str, PendingPair]] = {}
        for run in runs:
            parts = earlier[run_fingerprint(run, self._hasher)]
            if parts and all(pair.record.parts == len(parts) for pair in parts.values()):
                made[run] = parts

        def receive(run: GeneratorRun, inputs: Generated) -> None:
            if isinstance(inputs, JudgeError):
                message = f"{self._origin(run)}{inputs.message}"
                failure = replace(inputs.diagnostic, message=message)
                self.failures[f"{run.group}/{name_of(run)}"] = failure
                return
            files = ((part, self._keep(data)) for part, data in inputs.items())
            made[run] = {part: PendingPair("", "", path, checksum(path)) for part, path in files}
            self._first_runs[run] = digest_of(inputs)

        missing = [run for run in runs if run not in made]
        with Progress(len(missing), words=("Generating", "Generated", "input")) as progress:
            run_generators(self._pool, self._problem, missing, receive, progress.advance)
        self._generated_at = time.time()
        return [self._named(run, part, made[run]) for run in runs for part in made.get(run, ())]

    def validate(self, pairs: Sequence[PendingPair]) -> None:
        problem = self._problem
        hooks = problem.hooks if problem.has_hook("validate") else None
        if not (problem.validator or hooks):
            return
        programs = self._hasher.scan((problem.validator, problem.protocol, hooks)).digest
        passed = {record.validated for record in self._folder.records.values()}
        for pair in pairs:
            given = pair.input_checksum, pair.group, problem.validator_args_in(pair.group)
            pair.record = replace(pair.record, validated=digest_of((programs, given)))
        pairs = [pair for pair in pairs if pair.record.validated not in passed]
        cases = [self._case(pair) for pair in pairs]
        with (
            Progress(len(cases), words=("Validating", "Validated", "input")) as progress,
            closing(Validation(self._pool, problem)) as validation,
        ):
            rejections = validation.rejections(cases, progress.advance)
        for pair, case in zip(pairs, cases, strict=True):
            if rejection := rejections.get(case.id):
                self._fail(pair, rejection.of(case.id, case.hidden))

    def answer(self, pairs: Sequence[PendingPair]) -> None:
        """Compute the reference's answers, then judge it on them to check that it passes."""
        if not pairs:
            return
        problem, reference = self._problem, reference_of(self._context.suite)
        run_by = reference.source, problem.kind, problem.settings, problem.protocol
        program = self._hasher.scan(run_by).digest
        earlier = {
            record.answered: self._folder.path(name)
            for case_id, record in self._folder.records.items()
            if self._folder.is_generated(name := f"{case_id}.ans")
        }
        for pair in pairs:
            pair.record = replace(pair.record, answered=digest_of((program, pair.input_checksum)))
            pair.answer = earlier.get(pair.record.answered)
        missing = [pair for pair in pairs if not pair.answer]
        self._run_reference(reference, missing, ("Computing", "Computed", "answer"))
        answered = [pair for pair in missing if pair.answer]
        self._run_reference(reference, answered, ("Checking", "Checked", "answer"))

    def repeat(self, pairs: Sequence[PendingPair]) -> None:
        """Run each new generator run again, and fail its pairs if the output differs."""
        distinct = dict.fromkeys(pair.run for pair in pairs)
        runs = [run for run in distinct if run and run in self._first_runs]
        same: set[GeneratorRun] = set()

        def receive(run: GeneratorRun, inputs: Generated) -> None:
            if isinstance(inputs, dict) and digest_of(inputs) == self._first_runs[run]:
                same.add(run)

        if runs:  # Wait for the next second, to catch generators seeded with `time(0)`.
            time.sleep(min(1, max(0, int(self._generated_at) + 1.02 - time.time())))
        with Progress(len(runs), words=("Repeating", "Repeated", "generator run")) as progress:
            run_generators(self._pool, self._problem, runs, receive, progress.advance)
        message = "the generator is not repeatable: a second run gave another input"
        for pair in pairs:
            if pair.run in self._first_runs and pair.run not in same:
                self._fail(pair, message, "seed its random numbers from its arguments alone")

    def _run_reference(
        self, reference: Solution, pairs: Sequence[PendingPair], words: tuple[str, str, str]
    ) -> None:
        """Judge the reference on pairs that have answers, or save its answers if none has."""
        by_id = {pair.id: pair for pair in pairs}
        captures = not any(pair.answer for pair in pairs)

        def keep(result: Result) -> None:
            pair = by_id[result.case]
            require_runnable(reference, result)
            if result.verdict is not Verdict.AC:
                what = pair.id if captures else f"its own answer to {pair.id}"
                message = f"{reference.name} gets {result.verdict} on {what}: {result.message}"
                self._fail(pair, shorten(message, 500), is_judge_error=result.verdict is Verdict.JE)
            elif captures:
                pair.answer = self._keep(case_bytes(result.answer))

        cases = tuple(map(self._case, pairs))
        batch = Batch(self._problem, reference, cases)
        with Progress(len(cases), words=words) as progress:
            run = self._pool.capture if captures else self._pool.run
            run([batch], progress.advance, keep)

    def _named(self, run: GeneratorRun, part: str, parts: dict[str, PendingPair]) -> PendingPair:
        pair, fingerprint = parts[part], run_fingerprint(run, self._hasher)
        record = PairRecord(pair.input_checksum, generated=fingerprint, part=part, parts=len(parts))
        name = f"{name_of(run)}-{part}" if part else name_of(run)
        return replace(pair, group=run.group, name=name, record=record, run=run)

    def _case(self, pair: PendingPair) -> Case:
        compare = self._spec.comparison(pair.group)
        expected, hidden = pair.answer or Absent.ANSWER, self._problem.hides(pair.group)
        return Case(pair.group, pair.name, pair.input, expected, compare, hidden=hidden)

    def _keep(self, data: bytes) -> Path:
        path = self._scratch / str(next(self._file_numbers))
        try:
            path.write_bytes(data)
        except OSError as error:
            where, help = Location(str(self._scratch)), "free some space, or set TMPDIR"
            raise InputError(f"cannot be written: {error.strerror}", where, help) from None
        return path

    def _origin(self, run: GeneratorRun) -> str:
        """Return a message prefix naming a run, without its arguments if its group is hidden."""
        is_hidden = self._problem.hides(run.group)
        return f"run {run.number} of {run.group}: " if is_hidden else f"{run}: "

    def _fail(
        self, pair: PendingPair, message: str, help: str = "", is_judge_error: bool = False
    ) -> None:
        pair.has_failed = True
        where = self._folder.location(f"{pair.id}.in")
        if pair.run:
            where = Location(self._problem.path, pair.run.line.line)
            message = self._origin(pair.run) + message
        severity = Severity.JUDGE_ERROR if is_judge_error else Severity.ERROR
        self.failures.setdefault(pair.id, Diagnostic(message, where, help, severity))
