"""How a language's solutions are run: a spec's keys `python` and `javascript`, and the variant."""

from dataclasses import dataclass
from enum import StrEnum


class Prelude(StrEnum):
    """Which names are predefined."""

    TYPING = "typing"
    LEETCODE = "leetcode"
    NONE = "none"


class LongForm(StrEnum):
    """What an argument of type `long` is."""

    BIGINT = "bigint"
    NUMBER = "number"


class Variant(StrEnum):
    """How C and C++ solutions are built. A command chooses it, and no spec does."""

    USUAL = "usual"
    SANITIZED = "sanitized"
    DEBUG = "debug"


@dataclass(frozen=True, slots=True)
class PythonSettings:
    prelude: Prelude = Prelude.TYPING
    ignore_top_level_errors: bool = False
    ignore_prompts: bool = False
    hash_long_answers: bool = False


@dataclass(frozen=True, slots=True)
class JavaScriptSettings:
    long: LongForm = LongForm.BIGINT


@dataclass(frozen=True, slots=True)
class LanguageSettings:
    python: PythonSettings = PythonSettings()
    javascript: JavaScriptSettings = JavaScriptSettings()
    variant: Variant = Variant.USUAL


DEFAULT_SETTINGS = LanguageSettings()
