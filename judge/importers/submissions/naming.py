"""Decide, by the roster, whose solution each upload becomes and what that solution is called."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from judge.model.suite import SubmissionRecord
from judge.roster.file import unused_name
from judge.roster.matching import StudentIndex
from judge.roster.students import Student
from judge.roster.uploaders import CANVAS, Uploader


class Owner(NamedTuple):
    """Someone who gets the mark for an upload. A group's upload has one for each member."""

    solution: str
    student: Student | None = None
    """The roster's student, or None if the roster does not tell."""
    is_member: bool = False
    """Whether the upload is by the student's group."""
    doubt: str = ""
    """A note for the teacher on why the upload may be another student's, or ""."""


def owners_by_download(
    downloads: Sequence[Collection[Uploader]],
    roster: StudentIndex,
    records: Collection[SubmissionRecord],
) -> list[dict[Uploader, list[Owner]]]:
    """Return, for each download, the owners of each uploader's work. `records` are earlier ones.

    Different ids are different uploaders across all downloads. An uploader with only a name, as
    for work sent by email, is matched separately and may be any of them.
    """
    on_roster = {student.solution for student in roster.students}
    saved = {row.uploader: row.solution for row in records if row.solution not in on_roster}
    with_ids = [uploader for download in downloads for uploader in download if uploader.id]
    known = _owners(list(dict.fromkeys(with_ids)), roster, saved)
    bare = ([uploader for uploader in download if not uploader.id] for download in downloads)
    return [known | _owners(uploaders, roster, saved) for uploaders in bare]


def _owners(
    uploaders: Sequence[Uploader], roster: StudentIndex, saved: Mapping[str, str]
) -> dict[Uploader, list[Owner]]:
    groups = {uploader: roster.members(uploader.name) for uploader in uploaders}
    singles = [uploader for uploader in uploaders if not groups[uploader]]
    labels = [uploader.label(saved.get(str(uploader), "")) for uploader in singles]
    matches = dict(zip(singles, roster.match(labels), strict=True))
    owners = {
        uploader: [Owner(match.student.solution, match.student)]
        for uploader, match in matches.items()
        if match.student
    }
    # A member is left out of a group's upload if a second upload is theirs too.
    claims = Counter(member for members in groups.values() for member in members)
    claims.update(match.student for match in matches.values() if match.student)
    for uploader, members in groups.items():
        if free := [member for member in members if claims[member] == 1]:
            owners[uploader] = [Owner(member.solution, member, is_member=True) for member in free]

    uses = Counter(uploader.solution_name(with_id=False) for uploader in uploaders)
    taken = {student.solution for student in roster.students}
    for uploader in (uploader for uploader in uploaders if uploader not in owners):
        is_shared = uses[uploader.solution_name(with_id=False)] > 1
        has_candidates = uploader in matches and bool(matches[uploader].candidates)
        with_id = is_shared or has_candidates or uploader.system == CANVAS
        name = unused_name(uploader.solution_name(with_id), taken)
        is_ambiguous = is_shared and uploader.system != CANVAS and not roster.students
        doubt = "two students have this name, and only a roster can keep them apart"
        owners[uploader] = [Owner(name, doubt=doubt if is_ambiguous else "")]
        taken.add(name)
    return owners
