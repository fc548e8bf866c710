"""Convert one Kattis package into a bundle of workspace files."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from judge.importers.bundle import Bundle, program_files, spec_path
from judge.importers.kattis.data import GROUPS, Data
from judge.importers.kattis.expectations import ScoreScale
from judge.importers.kattis.included import read_included
from judge.importers.kattis.metadata import Metadata, read_metadata
from judge.importers.kattis.package import Package
from judge.importers.kattis.run_submissions import Measured, try_out
from judge.importers.kattis.scoring import gives_scores, note_negative_scores, read_points
from judge.importers.kattis.statement import read_statement
from judge.importers.kattis.submissions import Submission, read_submissions
from judge.importers.kattis.unused import note_unused
from judge.importers.kattis.validators import read_input_validator, read_output_validator
from judge.languages.catalogue import Catalogue
from judge.model.kinds import Interactive, Stdio
from judge.model.limits import IMPLIED_DISK, MB, Limits, room_for_answer
from judge.model.problem import Group, ProblemSpec
from judge.model.scoring import Scheme
from judge.model.settings import LanguageSettings
from judge.model.suite import Case
from judge.model.text import natural_key
from judge.model.verdict import Expectation, StatedExpectation
from judge.workspace.spec.write import spec_text

# The format's typical limits, used when a package states none.
_MEMORY, _OUTPUT = 2048 * MB, 8 * MB
_INTERACTIVE_OUTPUT = 256 * MB
"""The default output limit with an interactor: large, since contests do not limit that output."""
_T = TypeVar("_T")


def to_bundle(package: Package, catalogue: Catalogue, sandbox: str) -> Bundle:
    """Convert a package. Raise InputError if it is invalid or needs an unsupported feature."""
    metadata = read_metadata(package, catalogue)
    decider = read_output_validator(package, metadata)
    validator = read_input_validator(package, metadata)
    data = Data(package, metadata, decider, validator)
    files: dict[str, bytes | Path] = {**_case_files(package, data)}
    for program in (decider, validator.source if validator else None):
        files |= program_files(program)
    for folder in filter(package.entry, ("static_validator", "static_validators")):
        message = "static validators are not supported, so no solution's text is checked"
        package.note(folder, message)
    included = read_included(package, metadata)
    files |= included.files
    note_negative_scores(metadata, data, decider)
    title, statement = read_statement(package, metadata.constants)
    problem = ProblemSpec(
        package.id,
        Interactive(decider) if decider and metadata.is_interactive else Stdio(),
        title=metadata.title or title,
        source=metadata.credit,
        statement=statement,
        limits=_limits(metadata, data),
        compare=data.comparison("secret"),
        groups=_with_validator_args(read_points(package, metadata, data, decider), data),
        settings=LanguageSettings(builds=included.builds),
        passes=metadata.passes,
        program_limits=metadata.program_limits,
        validator=validator.source if validator else None,
    )
    cases = tuple(pair.case for pair in data.pairs)
    scheme = Scheme(problem.groups, {case.id: case.group for case in cases})
    scale = ScoreScale(scheme.max_score, gives_scores(metadata, decider))
    submissions = read_submissions(
        package, metadata, included, scale if scheme.has_points else None
    )
    measured = try_out(package, metadata, problem, cases, submissions, sandbox)
    files[spec_path(package.id)] = _spec_file(problem, cases, measured)
    for submission in measured.submissions:
        for path, content in submission.by_name.items():
            files[f"solutions/{package.id}/{path}"] = content
    note_unused(package)
    fills = (*(f"testcases/{package.id}/{group}" for group in GROUPS), *package.verdict_folders)
    return Bundle(package.id, package.place(), files, package.notes, fills)


def _spec_file(problem: ProblemSpec, cases: Sequence[Case], measured: Measured) -> bytes:
    return spec_text(
        replace(problem, limits=replace(problem.limits, time=measured.time_limit)),
        _reference(measured.submissions),
        _not_inherited({case.group: case.compare for case in cases}, problem.compare),
        _expectations(measured.submissions),
        {program.name: program.main for program in measured.submissions if program.main},
        measured.remark and f"The package gives no time limit. This is {measured.remark}.",
    ).encode()


def _case_files(package: Package, data: Data) -> dict[str, Path]:
    files = {
        f"testcases/{package.id}/{pair.case.id}{suffix}": path
        for pair in data.pairs
        for suffix, path in ((".in", pair.given), (".ans", pair.answer))
        if path
    }
    package.require_bounded(files.values(), "data")
    return files


def _limits(metadata: Metadata, data: Data) -> Limits:
    largest = max((pair.answer.stat().st_size for pair in data.pairs if pair.answer), default=0)
    least = _INTERACTIVE_OUTPUT if metadata.is_interactive else _OUTPUT
    output = metadata.output or max(least, room_for_answer(largest))
    disk = max(output, IMPLIED_DISK) if metadata.allows_writing else 0
    return Limits(memory=metadata.memory or _MEMORY, output=output, disk=disk)


def _with_validator_args(groups: Sequence[Group], data: Data) -> tuple[Group, ...]:
    by_name = {group.name: group for group in groups}
    wanted = {pair.case.group: pair.validator_args for pair in data.pairs}
    for name, arguments in _not_inherited(wanted, ()).items():
        by_name[name] = replace(by_name.get(name, Group(name)), validator_args=arguments)
    return tuple(by_name[name] for name in sorted(by_name, key=natural_key))


def _not_inherited(wanted: Mapping[str, _T], outermost: _T) -> dict[str, _T]:
    """Return the groups' settings that differ from what they would inherit from a parent."""
    stated: dict[str, _T] = {}
    for group in sorted(wanted):
        outer = [name for name in stated if group.startswith(name + "/")]
        if wanted[group] != (stated[max(outer, key=len)] if outer else outermost):
            stated[group] = wanted[group]
    return stated


def _expectations(submissions: Sequence[Submission]) -> dict[str, StatedExpectation]:
    return {
        program.name: StatedExpectation(Expectation.of(program.name), program.claim.score)
        for program in submissions
        if program.claim.score
    }


def _reference(submissions: Sequence[Submission]) -> str | None:
    """Pick the reference among the accepted submissions: the model solution, or else Python."""

    def rank(program: Submission) -> tuple[bool, bool]:
        return not program.claim.is_model, not (program.main or program.name).endswith(".py")

    accepted = [sub for sub in submissions if sub.claim.expectation is Expectation.ACCEPTED]
    return min(accepted, key=rank).name if accepted else None
