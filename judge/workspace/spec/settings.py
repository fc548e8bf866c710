"""Read and write a spec's language settings: its sections such as `python` and `cpp`."""

from dataclasses import fields, replace
from enum import StrEnum

from judge.model.diagnostic import Diagnostics, InputError, quoted
from judge.model.settings import DEFAULT_SETTINGS, LanguageSettings
from judge.workspace.spec.builds import BUILD_KEYS, BuildKeys, build_lines, read_build_keys
from judge.workspace.yaml.emit import section
from judge.workspace.yaml.fields import read_fields, read_flag, read_text, suggest
from judge.workspace.yaml.nodes import Node

_OWN_KEYS = {
    language: tuple(field.name for field in fields(getattr(DEFAULT_SETTINGS, language)))
    for language in ("python", "javascript")
}
SETTING_KEYS = {
    language: (*_OWN_KEYS.get(language, ()), *BUILD_KEYS.get(language, ()))
    for language in _OWN_KEYS | BUILD_KEYS
}


def with_settings(
    settings: LanguageSettings, language: str, node: Node, diagnostics: Diagnostics
) -> tuple[LanguageSettings, BuildKeys]:
    """Read the spec's section for one language. Return `settings` updated, and the build's keys."""
    stated = read_fields(node, language, SETTING_KEYS[language], diagnostics)
    for key in (key for key in stated if key in _OWN_KEYS.get(language, ())):
        with diagnostics:
            own = getattr(settings, language)
            own = replace(own, **{key: _read_setting(getattr(own, key), stated[key], key)})
            settings = replace(settings, **{language: own})
    return settings, read_build_keys(stated, diagnostics)


def settings_lines(settings: LanguageSettings) -> list[str]:
    lines = []
    for language in SETTING_KEYS:
        own, default = getattr(settings, language, None), getattr(DEFAULT_SETTINGS, language, None)
        keys = _OWN_KEYS.get(language, ())
        changed = (key for key in keys if getattr(own, key) != getattr(default, key))
        entries = [f"{key}: {str(getattr(own, key)).lower()}" for key in changed]
        build = settings.build_of(language)
        lines += section(language, entries + (build_lines(build) if build else []))
    return lines


def _read_setting(default: bool | StrEnum, node: Node, key: str) -> bool | StrEnum:
    if isinstance(default, bool):
        return read_flag(node, key)
    choices = [choice.value for choice in type(default)]
    if (text := read_text(node, key)).lower() not in choices:
        help = suggest(text, choices, "choices")
        raise InputError(f"{key} cannot be {quoted(text)}", node.line, help)
    return type(default)(text.lower())
