"""An answer that is known only by its hash, under `python: {hash_long_answers: true}`."""

from dataclasses import dataclass

from judge.model.kinds import RETURN, Function, Kind
from judge.model.settings import PythonSettings
from judge.model.types import ANY


@dataclass(frozen=True, slots=True)
class Hashed:
    digest: str

    def __repr__(self) -> str:
        return f"<a long answer with the hash {self.digest[:12]}>"


def hashes_long_answers(kind: Kind | None, settings: PythonSettings) -> bool:
    """Other types are checked in the judge, which needs the whole answer for that."""
    is_any = isinstance(kind, Function) and kind.answer == (RETURN,) and kind.returns == ANY
    return is_any and settings.hash_long_answers
