"""Compare two runs: what changed for each solution, and which changes are regressions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from judge.journal.records import Header, Journal
from judge.model.result import Result
from judge.model.text import count, format_ms
from judge.model.verdict import ExitCode, Expectation, Verdict
from judge.report.analysis.standings import Standing, standings
from judge.report.analysis.timing import (
    BELIEVED,
    MIN_MS,
    MIN_RUNS,
    NOTICED,
    TimeChange,
    time_change,
)

_NAMED_CASES = 3
_UNJUDGED = (Verdict.SKIP, Verdict.JE)


class ChangeKind(StrEnum):
    """How a solution changed between two runs. Changes are printed in this order."""

    REGRESSED = "REGRESSED"
    SLOWER = "SLOWER"
    FIXED = "fixed"
    FASTER = "faster"
    CHANGED = "changed"
    ADDED = "added"
    REMOVED = "removed"
    UNSURE = "unsure"


@dataclass(frozen=True, slots=True)
class Change:
    kind: ChangeKind
    solution: str
    """The solution that changed, as `<problem>/<name>`."""
    detail: str


@dataclass(frozen=True, slots=True)
class RunComparison:
    changes: tuple[Change, ...]
    caveats: tuple[str, ...]
    """Why the two runs may not be comparable."""
    compared: int
    """The number of solutions that changed, or that both runs judged on a common case."""

    @property
    def regressions(self) -> int:
        kinds = ChangeKind.REGRESSED, ChangeKind.SLOWER
        return sum(change.kind in kinds for change in self.changes)

    @property
    def exit_code(self) -> ExitCode:
        if not self.compared:
            return ExitCode.BAD_INPUT
        return ExitCode.UNEXPECTED if self.regressions else ExitCode.OK


def compare_runs(old: Journal, new: Journal) -> RunComparison:
    before, after = _Run(old), _Run(new)
    shared = [name for name in after.standings if name in before.standings]
    changes = list(_additions_and_removals(before, after))
    compared = 0
    for name in shared:
        was, now = before.standings[name], after.standings[name]
        earlier = {result.case: result for result in was.results}
        pairs = [(earlier[later.case], later) for later in now.results if later.case in earlier]
        moves = list(_verdict_changes(name, was, now, pairs))
        changes += moves
        compared += bool(moves) or any(first.verdict not in _UNJUDGED for first, _ in pairs)
        comparable = [
            (first, second)
            for first, second in pairs
            if first.verdict is second.verdict is Verdict.AC
            and before.cases[first.problem, first.case] == after.cases[first.problem, first.case]
        ]
        if times := time_change(comparable):
            changes += _time_changes(name, times, before, after)
    changes.sort(key=lambda change: list(ChangeKind).index(change.kind))
    return RunComparison(tuple(changes), tuple(_caveats(before, after, changes)), compared)


class _Run:
    """A journal with lookup tables. Solutions are keyed by `<problem>/<solution>`."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.header = journal.header
        self.standings = {f"{row.problem}/{row.solution}": row for row in standings(journal)}
        self.fingerprints = {
            f"{problem.id}/{solution.name}": solution.fingerprint
            for problem in journal.problems
            for solution in problem.solutions
        }
        self.isolations = {
            f"{problem.id}/{solution.name}": solution.isolation or problem.isolation
            for problem in journal.problems
            for solution in problem.solutions
        }
        self.cases = {
            (problem.id, case.id): case.fingerprint
            for problem in journal.problems
            for case in problem.cases
        }


def _additions_and_removals(before: _Run, after: _Run) -> Iterator[Change]:
    sides = (ChangeKind.ADDED, after, before), (ChangeKind.REMOVED, before, after)
    for kind, having, lacking in sides:
        for name, standing in having.standings.items():
            if name not in lacking.fingerprints:
                passed = f"{standing.passed}/{standing.total} passed"
                unexpected = ", not as expected" if standing.as_expected is False else ""
                detail = f"{standing.verdict or 'unfinished'}, {passed}{unexpected}"
                yield Change(kind, name, detail)


def _verdict_changes(
    name: str, was: Standing, now: Standing, pairs: Sequence[tuple[Result, Result]]
) -> Iterator[Change]:
    moves: dict[tuple[Verdict, Verdict], list[str]] = {}
    for old, new in pairs:
        if old.verdict is not new.verdict:
            moves.setdefault((old.verdict, new.verdict), []).append(new.case)
    details = [f"{old} -> {new} on {_listed(cases)}" for (old, new), cases in moves.items()]
    must_pass = now.expected_verdict is Expectation.ACCEPTED
    broke = must_pass and any(old is Verdict.AC and new.is_failure for old, new in moves)
    if was.score is not None and now.score is not None and was.score != now.score:
        # Without groups, a changed score only repeats what the changed verdicts say.
        if now.groups or (not moves and len(pairs) == was.total == now.total):
            details.append(f"score {was.score:g} -> {now.score:g}")
        broke |= must_pass and any(_scores_less(*pair) for pair in pairs)
    if broke or (was.as_expected is True and now.as_expected is False):
        reason = [now.unmet] if now.unmet else []
        added_case = f"{now.verdict} on {now.first_failure}, a case that the old run did not have"
        yield Change(ChangeKind.REGRESSED, name, "; ".join(reason + details) or added_case)
    elif details:
        fixed = was.as_expected is False and now.as_expected is True
        yield Change(ChangeKind.FIXED if fixed else ChangeKind.CHANGED, name, "; ".join(details))


def _scores_less(old: Result, new: Result) -> bool:
    return old.verdict is new.verdict is Verdict.AC and new.given_score < old.given_score


def _listed(cases: Sequence[str]) -> str:
    more = f" and {len(cases) - _NAMED_CASES:,} more" if len(cases) > _NAMED_CASES else ""
    return ", ".join(cases[:_NAMED_CASES]) + more


def _time_changes(name: str, times: TimeChange, before: _Run, after: _Run) -> Iterator[Change]:
    is_same_code = (
        bool(before.fingerprints[name]) and before.fingerprints[name] == after.fingerprints[name]
    )
    # Noise alone passes the lower bar all the time, so that one is only for code that has changed.
    if times.factor < (BELIEVED if is_same_code else NOTICED):
        return
    detail = (
        f"{times.ratio:.2f}x the time, {format_ms(times.old.typical)} ->"
        f" {format_ms(times.new.typical)} over {count(times.cases, 'case')}"
    )
    doubt = _doubt(times, name, before, after)
    if is_same_code and not doubt:
        doubt = "its code is the same, so the machine's load is the likely cause"
    if doubt:
        yield Change(ChangeKind.UNSURE, name, f"{detail}, but {doubt}")
    else:
        yield Change(ChangeKind.SLOWER if times.ratio > 1 else ChangeKind.FASTER, name, detail)


def _doubt(times: TimeChange, name: str, before: _Run, after: _Run) -> str:
    """Return why a change in time may have a cause other than the solution, or ""."""
    if times.runs < MIN_RUNS:
        return "there are too few samples to tell"
    old, new = before.header.machine, after.header.machine
    if (old.architecture, old.processor) != (new.architecture, new.processor):
        return "the processors differ"
    if before.isolations[name] != after.isolations[name]:
        return "the isolations differ"
    if times.is_too_quick:
        return f"the cases take under {MIN_MS:g} ms in all"
    return "the machine's load can do as much" if times.factor < BELIEVED else ""


def _caveats(before: _Run, after: _Run, changes: Sequence[Change]) -> Iterator[str]:
    for label, run, other in (("old", before, after), ("new", after, before)):
        if not run.journal.complete:
            yield f"the {label} run is incomplete"
        if run.journal.errors:
            yield f"the {label} run had errors in its files, and left some problems unjudged"
        if left := (other.standings.keys() & run.fingerprints.keys()) - run.standings.keys():
            yield f"the {label} run was not asked to judge {count(len(left), 'solution')}"
    old, new = _conditions(before.header), _conditions(after.header)
    for what, value in old.items():
        if new.get(what, value) != value:
            yield f"the {what} differ: {value}, then {new[what]}"
    if (runs := min(before.header.repeat, after.header.repeat)) < MIN_RUNS:
        yield (
            f"too few samples to tell a slowdown from noise ({count(runs, 'run')} of each case):"
            " judge both with --repeat 5, or use `judge time --against REV`"
        )
    elif any(change.kind is ChangeKind.UNSURE for change in changes):
        yield "`judge time --against REV` runs two versions in turn, and settles what is unsure"


def _conditions(header: Header) -> Mapping[str, object]:
    machine = header.machine
    hardware = f"{machine.processor}, {machine.architecture}, {count(machine.cores, 'core')}"
    return {
        "machines": f"{machine.system} ({hardware})",
        "numbers of jobs": header.jobs,
        "time scales": header.time_scale,
        "builds": "sanitized" if header.sanitize else "usual",
        **{f"{language} toolchains": version for language, version in header.toolchains.items()},
    }
