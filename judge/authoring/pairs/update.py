"""Bring a problem's `.in` and `.ans` files up to date with its generators and its reference."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from judge.authoring.pairs.folder import PairFolder, PairRecord, checksum
from judge.authoring.pairs.steps import PendingPair, Steps, name_of, run_fingerprint
from judge.authoring.programs import GeneratorRun, generator_runs, no_generators_error
from judge.authoring.saving import GENERATED, group_file, refuse_unless_generated
from judge.authoring.selection import ProblemContext
from judge.engine.programs.protocols import CONVENTIONS
from judge.model.diagnostic import Diagnostic, InputError, Location, Severity, quoted
from judge.model.fingerprint import Hasher
from judge.model.problem import Answers, Group, ProblemSpec
from judge.model.text import natural_key
from judge.model.verdict import ExitCode
from judge.sandbox.folders.scratch import scratch_folder
from judge.workspace.discovery.layout import Layout
from judge.workspace.discovery.tree import is_ignored
from judge.workspace.kinds.registry import format_of


@dataclass(slots=True)
class PairUpdate:
    """What updating a problem's pairs did. File names are relative to `testcases/<id>/`."""

    cases: list[str] = field(default_factory=list)
    """The ids of the cases that are now up to date."""
    written: dict[str, Path] = field(default_factory=dict)
    removed: set[str] = field(default_factory=set)
    warnings: list[Diagnostic] = field(default_factory=list)
    failures: list[Diagnostic] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not (self.cases or self.removed or self.warnings or self.failures)

    @property
    def groups_written(self) -> list[str]:
        """The groups that got a new or changed input."""
        return sorted({name.rpartition("/")[0] for name in self.written if name.endswith(".in")})

    @property
    def exit_code(self) -> ExitCode:
        if any(failure.severity is Severity.JUDGE_ERROR for failure in self.failures):
            return ExitCode.JUDGE_ERROR
        return ExitCode.UNEXPECTED if self.failures else ExitCode.OK


def update_pairs(context: ProblemContext, group: str | None) -> PairUpdate:
    """Update the pairs of `group`, or of all groups. A case that fails keeps its old files."""
    update = PairUpdate()
    if format_of(context.suite.problem.kind).takes_file_pairs:
        with scratch_folder() as scratch:
            update = _Updater(context, group, scratch).run()
    if group is not None and update.is_empty:
        raise no_generators_error(context.suite.problem, group)
    return update


def generated_files(layout: Layout, problem_id: str) -> set[str]:
    """Return the case files that `judge generate` wrote. Raise if `generated.yaml` was edited."""
    root = Path(layout.tree.root)
    name = group_file(root, problem_id, GENERATED)
    refuse_unless_generated(root, name)
    return {name, *PairFolder(layout, problem_id).generated_paths}


def outdated_groups(problem: ProblemSpec, folder: PairFolder) -> list[str]:
    """Return the groups whose generators or arguments changed since their inputs were written."""
    hasher = Hasher()
    stated = {(run.group, run_fingerprint(run, hasher)) for run in generator_runs(problem)}
    records = folder.records.items()
    made = {(_group_of(case), record.generated) for case, record in records if record.generated}
    recorded = {group for group, _ in made}
    return sorted({group for group, _ in stated ^ made} & recorded, key=natural_key)


class _Updater:
    def __init__(self, context: ProblemContext, group: str | None, scratch: Path) -> None:
        self._problem, self._group = context.suite.problem, group
        self._folder = PairFolder(context.layout, self._problem.id)
        self._steps = Steps(context, self._folder, scratch)
        self._update, self._records = PairUpdate(), dict(self._folder.records)

    def run(self) -> PairUpdate:
        steps, runs = self._steps, list(generator_runs(self._problem, self._group))
        for run in runs:
            self._require_plain_group(run)
        generated = steps.generate(runs)
        pairs = [pair for pair in generated if self._may_write(pair)]
        pairs += self._unanswered({pair.id for pair in pairs})
        steps.validate(pairs)
        valid = [pair for pair in pairs if not pair.has_failed]
        steps.answer([pair for pair in valid if self._needs_answer(pair.group)])
        steps.repeat([pair for pair in pairs if not pair.has_failed])
        for pair in pairs:
            if not pair.has_failed:
                self._accept(pair)
        failed_runs = {f"{run.group}/{name_of(run)}" for run in runs} & steps.failures.keys()
        self._remove_others({pair.id for pair in (*generated, *pairs)}, failed_runs)
        self._folder.update(self._update.written, self._update.removed, self._records)
        failed = sorted(steps.failures, key=natural_key)
        self._update.failures = [steps.failures[name] for name in failed]
        return self._update

    def _require_plain_group(self, run: GeneratorRun) -> None:
        if "\0" in run.group or any(not part or is_ignored(part) for part in run.group.split("/")):
            message = f"the group {quoted(run.group)} cannot be a folder of cases"
            where = Location(self._problem.path, run.line.line)
            raise InputError(message, where, "name it like small or secret/large")

    def _may_write(self, pair: PendingPair) -> bool:
        """Whether a new input may be written. Warn if a handwritten input or answer prevents it."""
        folder, name = self._folder, f"{pair.id}.in"
        if name in folder.files and folder.checksum(name) == pair.input_checksum:
            return True
        handwritten = name if folder.is_handwritten(name) else folder.handwritten_answer(pair.id)
        if handwritten:
            self._warn_kept(handwritten, "the generator's input was left out")
        return not handwritten

    def _unanswered(self, generated: set[str]) -> Iterator[PendingPair]:
        """Yield the handwritten inputs that need an answer and have no handwritten one."""
        folder = self._folder
        for name in sorted(folder.files, key=natural_key):
            case_id, suffix = os.path.splitext(name)
            group, _, stem = case_id.rpartition("/")
            if suffix != ".in" or case_id in generated or not self._is_asked_for(case_id):
                continue
            is_unanswered = self._needs_answer(group) and not folder.handwritten_answer(case_id)
            if is_unanswered and folder.is_handwritten(name):
                # An input that was generated and then edited keeps its record.
                record = folder.records.get(case_id, PairRecord())
                yield PendingPair(group, stem, folder.path(name), folder.checksum(name), record)

    def _accept(self, pair: PendingPair) -> None:
        folder, answer = self._folder, f"{pair.id}.ans"
        record = replace(pair.record, answer=checksum(pair.answer) if pair.answer else "")
        self._write(f"{pair.id}.in", pair.input, pair.input_checksum)
        if not pair.answer:
            self._update.removed.update(filter(folder.is_generated, [answer]))
        elif not (handwritten := folder.handwritten_answer(pair.id)):
            self._write(answer, pair.answer, record.answer)
        elif handwritten not in folder.files or folder.checksum(handwritten) != record.answer:
            self._warn_kept(handwritten, "the reference's answer, which differs, was left out")
        self._records[pair.id] = record
        self._update.cases.append(pair.id)

    def _write(self, name: str, content: Path, its_checksum: str) -> None:
        if name not in self._folder.files or self._folder.checksum(name) != its_checksum:
            self._update.written[name] = content

    def _remove_others(self, wanted: set[str], failed_runs: set[str]) -> None:
        """Remove the generated files of cases that no generator or handwritten input gives now."""
        folder = self._folder
        for case_id in sorted(filter(self._is_asked_for, folder.records.keys() - wanted)):
            if any(f"{case_id}-".startswith(f"{run}-") for run in failed_runs):
                continue
            del self._records[case_id]
            names = f"{case_id}.in", f"{case_id}.ans"
            if not (folder.is_handwritten(names[0]) or folder.handwritten_answer(case_id)):
                self._update.removed.update(filter(folder.is_generated, names))

    def _needs_answer(self, group: str) -> bool:
        problem = self._problem
        has_checker = CONVENTIONS[problem.protocol].checks_after_interactor
        is_decided = format_of(problem.kind).interactor and not has_checker
        return not is_decided and problem.answers_in(group) is Answers.CASES

    def _is_asked_for(self, case_id: str) -> bool:
        return self._group is None or Group(self._group).holds(_group_of(case_id))

    def _warn_kept(self, name: str, consequence: str) -> None:
        message = f"a person wrote or edited this file, so {consequence}"
        help = "rename the case's files to keep both, or delete this one"
        where = self._folder.location(name)
        self._update.warnings.append(Diagnostic(message, where, help, Severity.WARNING))


def _group_of(case_id: str) -> str:
    return case_id.rpartition("/")[0]
