"""Convert a statement from LaTeX to Markdown. Formulas and tables keep their LaTeX."""

import re
from collections.abc import Sequence
from unicodedata import normalize

LONGEST = 100_000
"""The most characters of a statement that are imported."""
ARGUMENT = r"\{((?:[^{}]|\{[^{}]*+\})*+)\}"
COMMENT = re.compile(r"^[ \t]*%.*\n?|(?<!\\)%.*", re.MULTILINE)
_KEPT = re.compile(
    r"(\\begin\{(?:verbatim|lstlisting|tabular)\}.*?\\end\{(?:verbatim|lstlisting|tabular)\}"
    r"|\\\([^\n]*?\\\)|(?<!\\)\$\$?[^$]++\$\$?)",
    re.DOTALL,
)
_REWRITES = (
    (r"\\(?:includegraphics(?:\[[^]]*\])?|label|vspace\*?)" + ARGUMENT, ""),
    (r"\\(?:sub)*section\*?" + ARGUMENT, r"\n## \1\n"),
    (r"``|''", '"'),
    (r"\\(?:emph|textit|caption)" + ARGUMENT, r"*\1*"),
    (r"\\textbf" + ARGUMENT, r"**\1**"),
    (r"\\(?:texttt|url)" + ARGUMENT, r"`\1`"),
    (r"\\verb([^\w\x00])(.*?)\1", r"`\2`"),
    (r"\\(?:begin|end)\{(?:itemize|enumerate|center|figure|quote)\}(?:\[.*?\])?", ""),
    (r"\\(?:noindent|centering|(?:small|med|big)skip)\b *", ""),
    (r"(?m)^[ \t]+", ""),
    (r"\\item\b\s*", "- "),
    (r"\\l?dots\b(?:\{\})?", "..."),
    (r"(?<!\\)~|\\[, ]", " "),
)
_ACCENTS = {"'": "\u0301", "`": "\u0300", '"': "\u0308", "^": "\u0302", "~": "\u0303"}
_ACCENTED = re.compile(r"""\\(['`"^~])(?:([A-Za-z])|\{([A-Za-z])\})""")


def convert(latex: str, own_rewrites: Sequence[tuple[str, str]]) -> str:
    """Convert text. `own_rewrites` has a pattern and a replacement for each special macro."""
    # Formulas and verbatim text become `\0<index>\0` placeholders, which the rewrites skip.
    pieces = _KEPT.split(COMMENT.sub("", latex.replace("\0", "")))
    text = "".join(f"\0{index}\0" if index % 2 else piece for index, piece in enumerate(pieces))
    text = _ACCENTED.sub(lambda tex: normalize("NFC", (tex[2] or tex[3]) + _ACCENTS[tex[1]]), text)
    for pattern, replacement in (*own_rewrites, *_REWRITES):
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
