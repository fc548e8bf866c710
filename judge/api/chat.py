"""`judge.extract_code`: take the program out of a model's chat answer."""

from judge.importers.datasets.programs import whole_program
from judge.languages.catalogue import NAMES
from judge.languages.names import usual_name
from judge.model.diagnostic import InputError, did_you_mean, quoted


def extract_code(reply: str, language: str = "python") -> str:
    """Return the program in a chat answer, as `judge import` takes it, or "" if it has none."""
    if not isinstance(reply, str):
        raise TypeError(f"the reply must be a str, not {type(reply).__name__}")
    if (name := usual_name(str(language))) not in NAMES:
        help = did_you_mean(name, NAMES) or f"choose from {', '.join(NAMES)}"
        raise InputError(f"there is no language {quoted(name)}", help=help)
    return whole_program(reply, name).code
