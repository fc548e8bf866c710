"""Turn test groups into the files of a package's `data/`."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

import yaml

from judge.engine.stored_answers import with_answer_loaded
from judge.exporters.folder import Content, Link
from judge.exporters.kattis.flags import Flags
from judge.exporters.kattis.groups import TestGroup
from judge.exporters.kattis.names import in_order
from judge.files.reading import case_data
from judge.model.problem import Acceptance, Aggregate
from judge.model.suite import Case

_ACCEPT_FLAGS = {Acceptance.ANY: " accept_if_any_accepted", Acceptance.ALWAYS: " always_accept"}


def data_files(
    data: TestGroup, flags: Mapping[str, Flags], gives_scores: bool
) -> dict[str, Content]:
    """Return the files by their paths in the package. A case's later copies are links."""
    files: dict[str, Content] = {}
    stems: dict[str, str] = {}
    for path, group in sorted(_folders("data", data), key=lambda folder: folder[1].is_repeat):
        settings = _validator_settings(group, flags, gives_scores)
        if data.max_points:
            settings |= _grader_settings(group, is_top=group is data)
        if settings:
            files[f"{path}/testdata.yaml"] = yaml_file(settings)
        names = in_order([case.name for case in group.cases])
        for name, case in zip(names, group.cases, strict=True):
            stem = f"{path}/{name}"
            if (first := stems.setdefault(case.id, stem)) == stem:
                files[f"{stem}.in"] = partial(case_data, case.input)
                files[f"{stem}.ans"] = partial(_answer, case)
            else:
                files |= {stem + suffix: Link(first + suffix) for suffix in (".in", ".ans")}
    return files


def yaml_file(settings: Mapping[str, object]) -> bytes:
    return yaml.safe_dump(dict(settings), sort_keys=False, allow_unicode=True, width=1000).encode()


def _folders(path: str, group: TestGroup) -> Iterator[tuple[str, TestGroup]]:
    yield path, group
    names = in_order([inner.name for inner in group.groups])
    for name, inner in zip(names, group.groups, strict=True):
        yield from _folders(f"{path}/{name}", inner)


def _answer(case: Case) -> bytes | Path:
    answer = case_data(with_answer_loaded(case).expected)
    # An answer in YAML often lacks the last line's end, which the format asks for.
    if isinstance(answer, bytes) and answer and not case.compare.exact_spacing:
        return answer.removesuffix(b"\n") + b"\n"
    return answer


def _validator_settings(
    group: TestGroup, flags: Mapping[str, Flags], gives_scores: bool
) -> dict[str, object]:
    if not group.cases:
        return {}
    given, output = flags[group.cases[0].id]
    if gives_scores:  # The adapter reads this last argument.
        output += (f"{'all' if group.needs_full_scores else 'worth'}={group.case_points!r}",)
    settings = {"input_validator_flags": given, "output_validator_flags": output}
    return {key: " ".join(words) for key, words in settings.items() if words}


def _grader_settings(group: TestGroup, is_top: bool) -> dict[str, object]:
    """Return all of a group's rules, so that it inherits none."""
    how = "avg" if group.aggregate is Aggregate.MEAN else group.aggregate.value
    return {
        "on_reject": group.on_reject.value,
        "grader_flags": "ignore_sample" if is_top else how + _ACCEPT_FLAGS.get(group.accept, ""),
        "accept_score": group.case_points,
        "range": f"0 {group.max_points:.12g}",
    }
