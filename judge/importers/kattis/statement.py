"""Convert a Kattis package's statement to Markdown. Formulas and tables keep their LaTeX."""

import os
import re
from collections.abc import Mapping
from unicodedata import normalize

from judge.importers.kattis.package import Package, substitute
from judge.model.diagnostic import InputError

_FOLDERS = ("statement", "problem_statement")
_NAME = re.compile(r"problem(?:\.([\w-]+))?\.(md|tex)")
_LONGEST = 100_000
_ARGUMENT = r"\{((?:[^{}]|\{[^{}]*+\})*+)\}"
_PLAIN_TITLE = re.compile(r"^%%? *plainproblemname: *(.+)", re.MULTILINE)
_TITLE = re.compile(r"\\problemname *" + _ARGUMENT)
_COMMENT = re.compile(r"^[ \t]*%.*\n?|(?<!\\)%.*", re.MULTILINE)
_KEPT = re.compile(
    r"(\\begin\{(?:verbatim|lstlisting|tabular)\}.*?\\end\{(?:verbatim|lstlisting|tabular)\}"
    r"|\\\([^\n]*?\\\)|(?<!\\)\$\$?[^$]++\$\$?)",
    re.DOTALL,
)
_REWRITES = (
    (r"\\problemname *" + _ARGUMENT, ""),
    (r"\\illustration(?:\s*" + _ARGUMENT + "){3}", ""),
    (r"\\(?:includegraphics(?:\[[^]]*\])?|label|vspace\*?)" + _ARGUMENT, ""),
    (r"\\(?:sub)*section\*?" + _ARGUMENT, r"\n## \1\n"),
    (r"\\begin\{(Input|Output)\}", r"\n## \1\n"),
    (r"``|''", '"'),
    (r"\\(?:emph|textit|caption)" + _ARGUMENT, r"*\1*"),
    (r"\\textbf" + _ARGUMENT, r"**\1**"),
    (r"\\(?:texttt|url)" + _ARGUMENT, r"`\1`"),
    (r"\\verb([^\w\x00])(.*?)\1", r"`\2`"),
    (r"\\(?:begin|end)\{(?:itemize|enumerate|center|figure|quote|Input|Output)\}(?:\[.*?\])?", ""),
    (r"\\(?:noindent|centering|nextsample|remainingsamples|(?:small|med|big)skip)\b *", ""),
    (r"(?m)^[ \t]+", ""),
    (r"\\item\b\s*", "- "),
    (r"\\l?dots\b(?:\{\})?", "..."),
    (r"(?<!\\)~|\\[, ]", " "),
)
_ACCENTS = {"'": "\u0301", "`": "\u0300", '"': "\u0308", "^": "\u0302", "~": "\u0303"}
_ACCENTED = re.compile(r"""\\(['`"^~])(?:([A-Za-z])|\{([A-Za-z])\})""")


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
    if len(text := package.text(path)) > _LONGEST:
        package.note(path, f"only the first {_LONGEST:,} characters are imported")
    text = text[:_LONGEST]
    with package.reading(path):
        if path.endswith(".md"):
            return "", substitute(text, {**constants, "nextsample": "", "remainingsamples": ""})
        text = substitute(re.sub(r"\\constant\{([\w.]+)\}", r"{{\1}}", text), constants)
    title = _PLAIN_TITLE.search(text) or _TITLE.search(_COMMENT.sub("", text))
    return to_markdown(title[1]).strip() if title else "", to_markdown(text[:_LONGEST])


def to_markdown(latex: str) -> str:
    # Formulas and verbatim text become `\0<index>\0` placeholders, which the rewrites skip.
    pieces = _KEPT.split(_COMMENT.sub("", latex.replace("\0", "")))
    text = "".join(f"\0{index}\0" if index % 2 else piece for index, piece in enumerate(pieces))
    text = _ACCENTED.sub(lambda tex: normalize("NFC", (tex[2] or tex[3]) + _ACCENTS[tex[1]]), text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    text = re.sub("\0([0-9]+)\0", lambda mark: _fenced(pieces[int(mark[1])]), text)
    text = re.sub("\n{3,}", "\n\n", "\n".join(line.rstrip() for line in text.split("\n")))
    return text.strip() + "\n" if text.strip() else ""


def _fenced(kept: str) -> str:
    if kept.startswith("$"):
        return kept
    if kept.startswith("\\("):
        return f"${kept[2:-2]}$"
    body = re.sub(r"\\(?:begin|end)\{(?:verbatim|lstlisting)\}", "", kept).strip("\n")
    return f"\n```\n{body}\n```\n"


def _choose(package: Package) -> str | None:
    """Return the path of the statement to import, preferring English and then Markdown."""
    candidates = []
    for folder in filter(None, map(package.entry, _FOLDERS)):
        for name in os.listdir(folder.real) if folder.is_folder else ():
            if parts := _NAME.fullmatch(name):
                is_foreign = not (parts[1] or "en").startswith("en")
                candidates.append((is_foreign, parts[2], f"{folder.path}/{name}"))
    return min(candidates)[-1] if candidates else None
