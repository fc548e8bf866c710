"""What changed from one run to another, and which of it is a regression."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import isclose

from judge.journal.records import Header, Journal, Machine
from judge.model.result import Result
from judge.model.text import count
from judge.model.verdict import ExitCode, Expectation, Verdict
from judge.report.analysis.standings import Standing, standings
from judge.report.analysis.text_tables import format_ms
from judge.report.analysis.timing import MIN_MS, MIN_RUNS, Timing, timing

_NAMED_CASES = 3
_UNJUDGED = (Verdict.SKIP, Verdict.JE)


class ChangeKind(StrEnum):
    """In the order of printing."""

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
    """`<problem>/<name>`."""
    detail: str


@dataclass(frozen=True, slots=True)
class RunComparison:
    changes: tuple[Change, ...]
    caveats: tuple[str, ...]
    """Why the two runs may not be comparable."""
    compared: int
    """The solutions that have changed, or that both runs judged on some case."""

    @property
    def regressions(self) -> int:
        return sum(
            change.kind in (ChangeKind.REGRESSED, ChangeKind.SLOWER) for change in self.changes
        )

    @property
    def exit_code(self) -> ExitCode:
        if not self.compared:
            return ExitCode.BAD_INPUT
        return ExitCode.UNEXPECTED if self.regressions else ExitCode.OK


def compare_runs(old: Journal, new: Journal) -> RunComparison:
    before, after = _Run(old), _Run(new)
    shared = [name for name in after.standings if name in before.standings]
    changes = list(_additions_and_removals(before, after))
    compared = untimed = 0
    for name in shared:
        was, now = before.standings[name], after.standings[name]
        earlier = {result.case: result for result in was.results}
        pairs = [(earlier[each.case], each) for each in now.results if each.case in earlier]
        moves = list(_verdict_changes(name, was, now, pairs))
        changes += moves
        compared += bool(moves) or any(first.verdict not in _UNJUDGED for first, _ in pairs)
        comparable = [
            (first, second)
            for first, second in pairs
            if first.verdict is second.verdict is Verdict.AC
            and before.cases[first.problem, first.case] == after.cases[first.problem, first.case]
        ]
        if times := timing(comparable):
            changes += _time_changes(name, times, _doubt(name, times, before, after))
        untimed += bool(comparable and not times)
    changes.sort(key=lambda change: list(ChangeKind).index(change.kind))
    return RunComparison(tuple(changes), tuple(_caveats(before, after, untimed)), compared)


class _Run:
    """A journal, indexed by `<problem>/<solution>`."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.header = journal.header
        self.standings = {f"{each.problem}/{each.solution}": each for each in standings(journal)}
        self.fingerprints = {
            f"{problem.id}/{solution.name}": solution.fingerprint
            for problem in journal.problems
            for solution in problem.solutions
        }
        self.isolations = {problem.id: problem.isolation for problem in journal.problems}
        self.cases = {
            (problem.id, case.id): case.fingerprint
            for problem in journal.problems
            for case in problem.cases
        }


def _additions_and_removals(before: _Run, after: _Run) -> Iterator[Change]:
    for kind, having, lacking in (
        (ChangeKind.ADDED, after, before),
        (ChangeKind.REMOVED, before, after),
    ):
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
        # Without points or scores, the verdicts have said as much.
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
    more = f" and {len(cases) - _NAMED_CASES:,} more" if cases[_NAMED_CASES:] else ""
    return ", ".join(cases[:_NAMED_CASES]) + more


def _time_changes(name: str, times: Timing, doubt: str) -> Iterator[Change]:
    if not times.has_changed:
        return
    detail = (
        f"{times.ratio:.2f}x the time, {format_ms(times.old.typical)} ->"
        f" {format_ms(times.new.typical)} over {count(times.cases, 'case')}"
    )
    if not isclose(times.pace, 1, rel_tol=0.15):
        detail += f", while the machine took {times.pace:.2f}x the time for the same work"
    if doubt:
        yield Change(ChangeKind.UNSURE, name, f"{detail}, but {doubt}")
    else:
        yield Change(ChangeKind.SLOWER if times.ratio > 1 else ChangeKind.FASTER, name, detail)


def _doubt(name: str, times: Timing, before: _Run, after: _Run) -> str:
    """Why a change of time may not be the solution's doing, or else nothing."""
    if times.runs < MIN_RUNS:
        return "there are too few samples to tell"
    if _hardware(before.header.machine) != _hardware(after.header.machine):
        return "the processors differ"
    if before.isolations[problem := after.standings[name].problem] != after.isolations[problem]:
        return "the isolations differ"
    if before.fingerprints[name] and before.fingerprints[name] == after.fingerprints[name]:
        return "its code is the same, so the machine's load is the likely cause"
    return ""


def _hardware(machine: Machine) -> tuple[str, str]:
    return machine.architecture, machine.processor


def _caveats(before: _Run, after: _Run, untimed: int) -> Iterator[str]:
    for label, run, other in (("old", before, after), ("new", after, before)):
        if not run.journal.complete:
            yield f"the {label} run is incomplete"
        if run.journal.errors:
            yield f"the {label} run had errors in its files, and left some problems unjudged"
        if left := (other.standings.keys() & run.fingerprints.keys()) - run.standings.keys():
            yield f"the {label} run was not asked to judge {count(len(left), 'solution')}"
    yield from _differences(before.header, after.header)
    if (runs := min(before.header.repeat, after.header.repeat)) < MIN_RUNS:
        yield (
            f"too few samples to tell a slowdown from noise ({count(runs, 'run')} of each case):"
            " judge both with --repeat 5"
        )
    elif untimed:
        yield f"too quick to time, with no case of {MIN_MS:g} ms: {count(untimed, 'solution')}"


def _differences(old: Header, new: Header) -> Iterator[str]:
    first, second = _conditions(old), _conditions(new)
    for what, value in first.items():
        if second.get(what, value) != value:
            yield f"the {what} differ: {value}, then {second[what]}"


def _conditions(header: Header) -> Mapping[str, object]:
    machine = header.machine
    hardware = f"{machine.processor}, {machine.architecture}, {count(machine.cores, 'core')}"
    return {
        "machines": f"{machine.system} ({hardware})",
        "numbers of jobs": header.jobs,
        "time scales": header.time_scale,
        "builds": "sanitized" if header.sanitize else "usual",
        **{f"{language} toolchains": each for language, each in header.toolchains.items()},
    }
