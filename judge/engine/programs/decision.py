"""Read what a checker or an interactor has decided."""

from dataclasses import dataclass, replace

from judge.engine.programs.own_programs import MESSAGE_LIMIT, OwnProgram, Role, first_message
from judge.engine.programs.protocols import CaseFolder, GivenScore, ProtocolError
from judge.engine.ruling import Ruling
from judge.model.result import Difference
from judge.model.scoring import SCORE_SLACK
from judge.model.text import shorten
from judge.model.verdict import Verdict
from judge.sandbox.program import Execution


@dataclass(frozen=True, slots=True)
class Decision:
    is_accepted: bool
    message: str = ""
    score: GivenScore = GivenScore()  # noqa: RUF009 (it is frozen)
    wants_next_pass: bool = False
    difference: Difference | None = None

    def applied_to(self, ruling: Ruling) -> Ruling:
        return replace(
            ruling,
            verdict=Verdict.AC if self.is_accepted else Verdict.WA,
            message=self.message,
            score=self.score.points,
            score_multiplier=self.score.multiplier,
            difference=self.difference,
        )


ACCEPTED = Decision(True)


def read_decision(program: OwnProgram, execution: Execution, folder: CaseFolder) -> Decision:
    """Raise JudgeError if the program failed, or did not keep to its protocol."""
    convention, status, role = program.convention, execution.status, program.role
    # An interactor logs as it goes, and gives its reason last.
    said = first_message(
        *map(folder.read, convention.message_files()),
        execution.stderr,
        execution.stdout,
        keeps_end=role is Role.INTERACTOR,
    )
    message = f"the {role} says: {said}" if said else ""
    try:
        if failure := program.failure_of(execution):
            raise ProtocolError(f"failed: {shorten(failure.message, MESSAGE_LIMIT)}")
        if status in convention.rejecting:
            if folder.has_next_pass:
                raise ProtocolError("rejected the answer, and also asked for another pass")
            return Decision(False, message or f"rejected by the {role}")
        if status not in convention.accepting:
            raise ProtocolError(convention.why_unknown(status))
        if folder.has_next_pass:
            if folder.pass_number == folder.passes:
                raise ProtocolError(f"asked for another pass, and 'passes' is {folder.passes}")
            return Decision(True, wants_next_pass=True)
        score = _scaled(convention.score(status, execution.stderr, folder), program.full_score)
    except ProtocolError as error:
        raise program.error(str(error), execution, said) from None
    return ACCEPTED if score == GivenScore() else Decision(True, message, score)


def _scaled(score: GivenScore, full_score: float | None) -> GivenScore:
    if score.points is None or full_score is None:
        return score
    if score.points > full_score + SCORE_SLACK:
        raise ProtocolError(f"gave {score.points:g} points, and 'full_score' is {full_score:g}")
    return GivenScore(multiplier=min(1.0, score.points / full_score))
