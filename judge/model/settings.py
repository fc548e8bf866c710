"""Settings by language: a spec's keys such as `python` and `cpp`, and the C and C++ variant."""

from dataclasses import dataclass, field
from enum import StrEnum

from judge.model.fingerprint import IN_FINGERPRINT_IF_SET, NOT_IN_FINGERPRINT
from judge.model.source import SourceFile


class Prelude(StrEnum):
    """The set of names that a Python solution can use without importing them."""

    TYPING = "typing"
    LEETCODE = "leetcode"
    APPS = "apps"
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
    ignore_exit_status: bool = field(default=False, metadata=IN_FINGERPRINT_IF_SET)
    allow_function_body: bool = field(default=False, metadata=IN_FINGERPRINT_IF_SET)


@dataclass(frozen=True, slots=True)
class JavaScriptSettings:
    long: LongForm = LongForm.BIGINT


@dataclass(frozen=True, slots=True)
class IncludedFolder:
    """A folder that `include` names, held in memory so that no compiler is granted its path."""

    path: str
    files: tuple[SourceFile, ...]
    """The folder's files, named by their paths within it."""


@dataclass(frozen=True, slots=True)
class BuildSettings:
    """What each solution in one language is built with: its `flags`, `include` and `grader`."""

    language: str
    flags: tuple[str, ...] = ()
    include: tuple[IncludedFolder, ...] = ()
    grader: tuple[SourceFile, ...] = ()
    """The grader's files, named by their paths below `problems/`. The first holds `main`."""
    module: str = ""
    """The name, without a suffix, under which the grader finds a solution's file."""


@dataclass(frozen=True, slots=True)
class LanguageSettings:
    python: PythonSettings = PythonSettings()
    javascript: JavaScriptSettings = JavaScriptSettings()
    variant: Variant = Variant.USUAL
    warms_memory: bool = field(default=False, metadata=NOT_IN_FINGERPRINT)
    """Whether a Python child takes its first page faults before its clock starts, for timing."""
    builds: tuple[BuildSettings, ...] = field(default=(), metadata=IN_FINGERPRINT_IF_SET)

    def build_of(self, language: str) -> BuildSettings | None:
        return next((build for build in self.builds if build.language == language), None)


DEFAULT_SETTINGS = LanguageSettings()
