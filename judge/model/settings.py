"""Settings by language: a spec's `python` and `javascript` keys, and the C and C++ variant."""

from dataclasses import dataclass, field
from enum import StrEnum

from judge.model.fingerprint import NOT_IN_FINGERPRINT


class Prelude(StrEnum):
    """The set of names that a Python solution can use without importing them."""

    TYPING = "typing"
    LEETCODE = "leetcode"
    NONE = "none"


class LongForm(StrEnum):
    """The JavaScript type in which a solution receives an argument of type `long`."""

    BIGINT = "bigint"
    NUMBER = "number"


class Variant(StrEnum):
    """How C and C++ solutions are built. The command chooses this, never the spec."""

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
    warms_memory: bool = field(default=False, metadata=NOT_IN_FINGERPRINT)
    """Whether a Python child takes its first page faults before its clock starts, for timing."""


DEFAULT_SETTINGS = LanguageSettings()
