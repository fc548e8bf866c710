"""Read and write a spec's language settings: its `python` and `javascript` sections."""

from dataclasses import fields, replace
from enum import StrEnum

from judge.model.diagnostic import Diagnostics, InputError, quoted
from judge.model.settings import DEFAULT_SETTINGS, LanguageSettings
from judge.workspace.yaml.emit import section
from judge.workspace.yaml.fields import read_fields, read_flag, read_text, suggest
from judge.workspace.yaml.nodes import Node

SETTING_KEYS = {
    language: [field.name for field in fields(getattr(DEFAULT_SETTINGS, language))]
    for language in ("python", "javascript")
}


def with_settings(
    settings: LanguageSettings, language: str, node: Node, diagnostics: Diagnostics
) -> LanguageSettings:
    """Return `settings`, updated from the spec's section for one language."""
    current = getattr(settings, language)
    for key, child in read_fields(node, language, SETTING_KEYS[language], diagnostics).items():
        with diagnostics:
            current = replace(current, **{key: _read_setting(getattr(current, key), child, key)})
    return replace(settings, **{language: current})


def settings_lines(settings: LanguageSettings) -> list[str]:
    lines = []
    for language, keys in SETTING_KEYS.items():
        chosen, default = getattr(settings, language), getattr(DEFAULT_SETTINGS, language)
        keys = [key for key in keys if getattr(chosen, key) != getattr(default, key)]
        lines += section(language, [f"{key}: {str(getattr(chosen, key)).lower()}" for key in keys])
    return lines


def _read_setting(default: bool | StrEnum, node: Node, key: str) -> bool | StrEnum:
    if isinstance(default, bool):
        return read_flag(node, key)
    choices = [choice.value for choice in type(default)]
    if (text := read_text(node, key)).lower() not in choices:
        help = suggest(text, choices, "choices")
        raise InputError(f"{key} cannot be {quoted(text)}", node.line, help)
    return type(default)(text.lower())
