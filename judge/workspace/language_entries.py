"""Read `languages.yaml`, in which a workspace adds or replaces languages."""

import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from judge.files.reading import read_yaml_text
from judge.languages.catalogue import SUFFIXES, Catalogue
from judge.model.diagnostic import Diagnostics, InputError, quoted
from judge.model.source import PLACEHOLDER, Command, LanguageEntry
from judge.workspace.spec.builds import BUILD_KEYS, BuildKeys, read_build_keys
from judge.workspace.yaml.fields import (
    read_fields,
    read_list,
    read_mapping,
    read_text,
    split_command,
    suggest,
)
from judge.workspace.yaml.nodes import Node, parse

LANGUAGES_FILE = "languages.yaml"

_PROGRAM_PLACEHOLDERS = ("source", "program", "folder", "memory", "home")
# A key -> the placeholders that it may use.
_KEYS = {
    "suffixes": (),
    "build": (*_PROGRAM_PLACEHOLDERS, "sources", "cache"),
    "run": _PROGRAM_PLACEHOLDERS,
    "read": ("home",),
    "environment": (*_PROGRAM_PLACEHOLDERS, "cache"),
    "home": (),
    "version": ("home",),
    "prepare": ("cache", "memory", "home"),
    "sample": (),
    "stub": (),
}
_BUILD_KEYS = ("flags", "include")
_NAME = re.compile(r"[A-Za-z][\w+#.-]*")
_SUFFIX = re.compile(r"\.[\w+#-]+")
_EXAMPLE = 'write [pypy3, "{source}"], with quotes around each placeholder'


def read_languages(root: Path, diagnostics: Diagnostics) -> tuple[Catalogue, dict[str, BuildKeys]]:
    """Read the valid entries of `languages.yaml`.

    Return all the languages, and the `flags` and `include` that it gives to built-in ones.
    """
    entries: list[LanguageEntry] = []
    builds: dict[str, BuildKeys] = {}
    if os.path.lexists(path := root / LANGUAGES_FILE):
        with diagnostics.reading(LANGUAGES_FILE) as in_file:
            document = parse(read_yaml_text(str(path)), in_file)
            help = "write each language's name, with its suffixes and commands below it"
            nodes = read_mapping(document, "the file", help)
            listed = _listed_suffixes(nodes.values())
            for name, node in nodes.items():
                with in_file:
                    if _adjusts_built_in(name, node):
                        fields = read_fields(node, f"the built-in {name}", _BUILD_KEYS, in_file)
                        builds[name] = read_build_keys(fields, in_file)
                    else:
                        entries.append(_read_entry(name, node, entries, listed, in_file))
    elif os.path.lexists(root / "languages.yml"):
        diagnostics.warn("languages.yml", "not used", f"rename it {LANGUAGES_FILE}")
    return Catalogue(tuple(entries)), builds


def _adjusts_built_in(name: str, node: Node) -> bool:
    """Whether an entry only adds to how a built-in language is built, and does not replace it."""
    keys = node.value.keys() if type(node.value) is dict else ()
    has_build_keys = any(key in keys and key in BUILD_KEYS.get(name, ()) for key in _BUILD_KEYS)
    return has_build_keys and "run" not in keys


def _listed_suffixes(entries: Iterable[Node]) -> set[str]:
    """Return the suffixes that any entry lists. Their errors are reported when each is read."""
    lists = (node.value.get("suffixes") for node in entries if type(node.value) is dict)
    groups = (node.value if type(node.value) is list else [node] for node in lists if node)
    return {item.value for group in groups for item in group if type(item.value) is str}


def _read_entry(
    name: str,
    node: Node,
    earlier: Iterable[LanguageEntry],
    listed: Collection[str],
    diagnostics: Diagnostics,
) -> LanguageEntry:
    """Read one entry. With a built-in's name, it inherits the suffixes that are not `listed`."""
    if not _NAME.fullmatch(name):
        message = f"{quoted(name)} cannot be a language's name"
        raise InputError(message, node.key.line, "use one word, such as pascal")
    inherited = tuple(suffix for suffix, language in SUFFIXES.items() if language == name)
    required = ("run",) if inherited else ("suffixes", "run")
    fields = read_fields(node, f"the language {quoted(name)}", _KEYS, diagnostics, required)
    unset = () if "home" in fields else ("home",)
    parts = {key: _read_key(key, child, unset) for key, child in fields.items()}
    unclaimed = (suffix for suffix in inherited if suffix not in listed)
    suffixes = tuple(dict.fromkeys((*parts.pop("suffixes", ()), *unclaimed)))
    entry, line = LanguageEntry(name, suffixes, **parts), fields.get("suffixes", node).line
    if not suffixes:
        raise InputError("the language has no suffixes", line, "write a list, such as [.pas]")
    for other in earlier:
        if taken := [suffix for suffix in suffixes if suffix in other.suffixes]:
            raise InputError(f"{taken[0]} is already a suffix of {other.name}", line)
    _check_run(entry, fields["run"].line)
    return entry


def _check_run(entry: LanguageEntry, line: int) -> None:
    used = set(PLACEHOLDER.findall(" ".join((*entry.run, *dict(entry.environment).values()))))
    if "program" in used and not entry.build:
        help = "add a 'build' that makes it, or run \"{source}\""
        raise InputError("there is no {program} to run, as nothing is built", line, help)
    if not entry.build and used.isdisjoint(("source", "folder")):
        raise InputError("'run' does not name the solution", line, _EXAMPLE)


def _read_key(key: str, node: Node, unset: Collection[str]) -> Any:
    placeholders = [name for name in _KEYS[key] if name not in unset]
    if key in ("sample", "stub"):
        return read_text(node, key)
    if key == "suffixes":
        return tuple(map(_read_suffix, _one_or_more(node, key)))
    if key == "read":
        return tuple(_read_path(item, placeholders) for item in _one_or_more(node, key))
    if key == "environment":
        variables = read_mapping(node, key, "write 'NAME: value' for each").items()
        return tuple(_read_variable(name, value, placeholders) for name, value in variables)
    if key not in ("build", "prepare"):
        return _read_command(node, key, placeholders)
    items = _one_or_more(node, key)
    steps = items if all(map(_is_command, items)) else [node]
    return tuple(_read_command(step, key, placeholders) for step in steps)


def _is_command(item: Node) -> bool:
    """Whether an item of a list is a whole command, and not one word of one."""
    return type(item.value) is list or (type(item.value) is str and " " in item.value)


def _one_or_more(node: Node, key: str) -> list[Node]:
    return [node] if type(node.value) is str and not node.is_null else read_list(node, f"'{key}'")


def _read_suffix(node: Node) -> str:
    if not _SUFFIX.fullmatch(suffix := read_text(node, "a suffix")):
        help = "write a dot and one word, such as .pas"
        raise InputError(f"{quoted(suffix)} is not a suffix", node.line, help)
    return suffix


def _read_path(node: Node, placeholders: Collection[str]) -> str:
    if not (path := _read_word(node, "read", placeholders)).startswith(("/", "~", "{home}")):
        message = f"{quoted(path)}, under 'read', is not an absolute path"
        raise InputError(message, node.line, "start it with /, ~ or {home}")
    return path


def _read_variable(name: str, node: Node, placeholders: Collection[str]) -> tuple[str, str]:
    if not (name.isascii() and name.isidentifier()):
        raise InputError(f"{quoted(name)} cannot be a variable's name", node.key.line)
    return name, _read_word(node, "environment", placeholders)


def _read_command(node: Node, key: str, placeholders: Collection[str]) -> Command:
    words = [_read_word(item, key, placeholders) for item in _one_or_more(node, key)]
    if type(node.value) is str:
        words = split_command(words[0], f"'{key}'", node.line)
    if not words or not words[0]:
        raise InputError(f"'{key}' has no command", node.line, _EXAMPLE)
    if "/" in words[0] and not words[0].startswith(("/", "~", "{")):
        message = f"the command {quoted(words[0])} has a relative path"
        raise InputError(message, node.line, "give a name that is on PATH, or an absolute path")
    if any("{sources}" in word and word != "{sources}" for word in words):
        raise InputError("{sources} must be a word of its own", node.line)
    return tuple(words)


def _read_word(node: Node, key: str, placeholders: Collection[str]) -> str:
    if type(node.value) is not str:
        raise InputError(f"a word of '{key}' must be text, and is {node.kind}", node.line, _EXAMPLE)
    if "\0" in node.value:
        raise InputError(f"a word of '{key}' has a zero byte", node.line)
    for name in PLACEHOLDER.findall(node.value):
        if name not in placeholders:
            allowed = [f"{{{known}}}" for known in placeholders]
            help = suggest(f"{{{name}}}", allowed, "placeholders")
            if name == "home" and name in _KEYS[key]:
                help = "add 'home', a command that prints the toolchain's folder"
            raise InputError(f"'{key}' cannot use {{{name}}}", node.line, help)
    return node.value
