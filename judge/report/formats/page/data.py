"""The JSON from which the page's script draws. `script/data.js` reads it."""

from collections.abc import Sequence
from math import inf
from pathlib import PurePosixPath

from judge.journal.records import ProblemRecord
from judge.model.limits import Limits
from judge.model.result import Result
from judge.model.text import one_line
from judge.model.verdict import Verdict
from judge.report.analysis.standings import Standing, by_problem, ranked, runtime_ms
from judge.report.analysis.summary import RunSummary
from judge.report.analysis.text_tables import figures, remark
from judge.report.console.rerun import case_word, command_end, command_start, shell_word
from judge.report.formats.page.texts import Details, script_json

_DIGITS = {verdict: str(number) for number, verdict in enumerate(Verdict)}
_NOT_RUN, _WAITED = ".", "w"


def page_data(summary: RunSummary) -> str:
    details, header = Details(summary), summary.journal.header
    standings = by_problem(summary.standings)
    root = "" if header.invocation.root == "." else f"{header.invocation.root}/"
    problems = [
        _problem(problem, standings.get(problem.id, []), details, root)
        for problem in summary.journal.problems
    ]
    return script_json(
        {
            "verdicts": list(Verdict),
            "problems": problems,
            "root": root,
            "commandStart": command_start(header.invocation),
            "commandEnd": command_end(header.invocation, header.time_scale, header.sanitize),
            "caseTexts": list(details.case_texts.numbers),
            "resultTexts": list(details.result_texts.numbers),
            "groupTexts": list(details.group_texts.numbers),
        }
    )


def _problem(
    problem: ProblemRecord, standings: Sequence[Standing], details: Details, root: str
) -> dict[str, object]:
    cases = [case for case in problem.cases if case.selected]
    names, notation = [case.id for case in cases], problem.notation
    return {
        "id": one_line(problem.id),
        "title": one_line(problem.title or problem.id),
        "limit": problem.limits.time * 1000,
        "wallLimit": problem.limits.wall * 1000,
        "params": notation.params,
        "answer": notation.answer,
        "firstCall": notation.first_call,
        "cases": [[one_line(it), *details.cases.get((problem.id, it), ())] for it in names],
        "hidden": [index for index, case in enumerate(cases) if case.hidden],
        "caseWords": {at: word for at, it in enumerate(names) if (word := case_word(it)) != it},
        "groups": _groups(problem, standings),
        "solutions": [
            _solution(standing, names, problem.limits, details, root)
            for standing in ranked(standings)
        ],
    }


def _groups(problem: ProblemRecord, standings: Sequence[Standing]) -> list[dict[str, object]]:
    """Describe the groups that score, which are the same for each solution."""
    hidden = {
        str(group)
        for case in problem.cases
        if case.hidden
        for group in (case.group, *PurePosixPath(case.group).parents)
    }
    return [
        {
            "name": one_line(group.name),
            "most": f"{group.max_points:g}" if group.max_points < inf else "",
            "depth": group.depth,
            "isHidden": group.name in hidden,
        }
        for group in (standings[0].groups if standings else ())
    ]


def _solution(
    standing: Standing,
    cases: Sequence[str],
    limits: Limits,
    details: Details,
    root: str,
) -> dict[str, object]:
    by_case = {result.case: result for result in standing.results}
    results = [by_case.get(case) for case in cases]
    told = details.results.get((standing.problem, standing.solution), {})
    path = root + standing.path
    own: dict[str, object] = {
        "name": one_line(standing.solution),
        "verdict": standing.verdict,
        "remark": remark(standing).lower().partition(" (")[0],
        "troubled": standing.needs_attention,
        "figures": figures(standing),
        "passed": standing.passed,
        "score": standing.score,
        "memory": standing.max_memory_mb,
        "verdicts": "".join([_letter(result) for result in results]),
        "micros": [_micros(result) for result in results],
        "details": {index: told[case] for index, case in enumerate(cases) if case in told},
    }
    # A run may have thousands of solutions, and most need neither of these.
    if groups := details.groups(standing):
        own["groups"] = groups
    if (word := shell_word(path)) != path:
        own["pathWord"] = word
    return own


def _letter(result: Result | None) -> str:
    if not result:
        return _NOT_RUN
    return _WAITED if result.waited_ms else _DIGITS[result.verdict]


def _micros(result: Result | None) -> int:
    time = (result.waited_ms or runtime_ms(result)) if result else None
    return -1 if time is None else round(time * 1000)
