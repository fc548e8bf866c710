"""Keep the cases of large YAML files in the cache, since parsing takes far longer than loading."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

import yaml

from judge.files.cache import Cache, key_of, own_digest
from judge.model.diagnostic import Diagnostics
from judge.model.packing import packed
from judge.model.quick_dataclass import ByField
from judge.model.suite import Case
from judge.workspace.cases.text import CaseFile, read_cases

SMALLEST_CACHED = 8000
"""The fewest characters in a file that is worth caching."""

_Found = TypeVar("_Found")


def cached_cases(text: str, real_path: str, file: CaseFile, diagnostics: Diagnostics) -> list[Case]:
    """Parse a case file's text. A large file's cases are cached on disk, and returned packed."""
    if len(text) < SMALLEST_CACHED:
        return list(read_cases(text, file, diagnostics))
    settings = replace(file, find_checker=None, find_data=None)  # type: ignore[arg-type]
    key = key_of(own_digest(), yaml.__version__, settings, text)
    # A file has one entry, so that editing it leaves no old copies behind.
    name = key_of("cases", real_path)
    with suppress(OSError):
        if kept := Cache().value(name, key):
            return list(kept)
    lookups: list[object] = []
    noting = replace(
        file,
        find_checker=_noting(file.find_checker, lookups),
        find_data=_noting(file.find_data, lookups),
    )
    cases = list(map(packed, read_cases(text, noting, diagnostics)))
    # Other files may change while this one does not, and messages must be shown every time.
    if not lookups and not any(diagnostics):
        with suppress(OSError):
            Cache().keep_value(name, key, ByField(cases))
    return cases


def _noting(find: Callable[..., _Found], lookups: list[object]) -> Callable[..., _Found]:
    """Wrap a function that finds another file, so that it adds each call to `lookups`."""

    def noted(*arguments: Any) -> _Found:
        lookups.append(arguments)
        return find(*arguments)

    return noted
