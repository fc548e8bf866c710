"""Read and write the keys of a spec that are named for a language."""

from dataclasses import fields, replace
from enum import StrEnum

from judge.model.diagnostic import Diagnostics, InputError, quoted
from judge.model.settings import DEFAULT_SETTINGS, LanguageSettings
from judge.workspace.yaml.emit import section
from judge.workspace.yaml.fields import read_fields, read_flag, read_text, suggest
from judge.workspace.yaml.nodes import Node

LANGUAGE_KEYS = ("python", "javascript")


def with_settings(
    settings: LanguageSettings, language: str, node: Node, diagnostics: Diagnostics
) -> LanguageSettings:
    """Read one language's key into `settings`."""
    own = getattr(settings, language)
    known = [field.name for field in fields(own)]
    for key, child in read_fields(node, language, known, diagnostics).items():
        with diagnostics:
            own = replace(own, **{key: _read_like(getattr(own, key), child, key)})
    return replace(settings, **{language: own})


def settings_lines(settings: LanguageSettings) -> list[str]:
    lines = []
    for language in LANGUAGE_KEYS:
        own, default = getattr(settings, language), getattr(DEFAULT_SETTINGS, language)
        keys = (it.name for it in fields(own) if getattr(own, it.name) != getattr(default, it.name))
        lines += section(language, [f"{key}: {str(getattr(own, key)).lower()}" for key in keys])
    return lines


def _read_like(default: bool | StrEnum, node: Node, key: str) -> bool | StrEnum:
    if isinstance(default, bool):
        return read_flag(node, key)
    choices = [it.value for it in type(default)]
    if (text := read_text(node, key)).lower() not in choices:
        help = suggest(text, choices, "choices")
        raise InputError(f"{key} cannot be {quoted(text)}", node.line, help)
    return type(default)(text.lower())
