"""Convert a Kattis package's statement to Markdown."""

import os
import re
from collections.abc import Mapping

from judge.importers.kattis.package import Package, substitute
from judge.importers.packages.latex import ARGUMENT, COMMENT, LONGEST, convert
from judge.model.diagnostic import InputError

_FOLDERS = ("statement", "problem_statement")
_NAME = re.compile(r"problem(?:\.([\w-]+))?\.(md|tex)")
_PLAIN_TITLE = re.compile(r"^%%? *plainproblemname: *(.+)", re.MULTILINE)
_TITLE = re.compile(r"\\problemname *" + ARGUMENT)
_REWRITES = (
    (r"\\problemname *" + ARGUMENT, ""),
    (r"\\illustration(?:\s*" + ARGUMENT + "){3}", ""),
    (r"\\begin\{(Input|Output)\}", r"\n## \1\n"),
    (r"\\end\{(?:Input|Output)\}|\\(?:nextsample|remainingsamples)\b *", ""),
)


def read_statement(package: Package, constants: Mapping[str, str]) -> tuple[str, str]:
    """Return the title that the statement gives, and its text. Either may be empty."""
    try:
        return _read(package, constants)
    except InputError as error:
        package.note_loss("no statement", error)
        return "", ""


def _read(package: Package, constants: Mapping[str, str]) -> tuple[str, str]:
    if (path := _choose(package)) is None:
        return "", ""
    if len(text := package.text(path)) > LONGEST:
        package.note(path, f"only the first {LONGEST:,} characters are imported")
    text = text[:LONGEST]
    with package.reading(path):
        if path.endswith(".md"):
            return "", substitute(text, {**constants, "nextsample": "", "remainingsamples": ""})
        text = substitute(re.sub(r"\\constant\{([\w.]+)\}", r"{{\1}}", text), constants)
    title = _PLAIN_TITLE.search(text) or _TITLE.search(COMMENT.sub("", text))
    return to_markdown(title[1]).strip() if title else "", to_markdown(text[:LONGEST])


def to_markdown(latex: str) -> str:
    return convert(latex, _REWRITES)


def _choose(package: Package) -> str | None:
    """Return the path of the statement to import, preferring English and then Markdown."""
    candidates = []
    for folder in filter(None, map(package.entry, _FOLDERS)):
        for name in os.listdir(folder.real) if folder.is_folder else ():
            if parts := _NAME.fullmatch(name):
                is_foreign = not (parts[1] or "en").startswith("en")
                candidates.append((is_foreign, parts[2], f"{folder.path}/{name}"))
    return min(candidates)[-1] if candidates else None
