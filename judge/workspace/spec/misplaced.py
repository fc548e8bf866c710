"""Say where a key belongs that a spec has at its top level, as a lost indentation leaves it."""

from dataclasses import fields

from judge.model.settings import DEFAULT_SETTINGS
from judge.workspace.kinds.format import case_keys
from judge.workspace.kinds.signature import SIGNATURE_KEYS
from judge.workspace.spec import comparison, groups, limits
from judge.workspace.spec.settings import LANGUAGE_KEYS

_PLACES = {
    "in a case": case_keys("input", "args", "calls", "expected", "raises"),
    "in a group, under 'groups'": groups.KEYS,
    "under 'function'": ("name", *SIGNATURE_KEYS),
    "under 'interface'": ("constructor", "functions"),
    "under 'function' or 'interface'": ("class",),
    "under 'limits'": limits.KEYS,
    "under 'compare'": comparison.KEYS,
} | {
    f"under '{language}'": tuple(it.name for it in fields(getattr(DEFAULT_SETTINGS, language)))
    for language in LANGUAGE_KEYS
}
MISPLACED_HELP = {key: f"it belongs {place}" for place, keys in _PLACES.items() for key in keys}
