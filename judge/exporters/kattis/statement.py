"""Convert a problem's statement from Markdown to the LaTeX that the legacy format requires."""

import re
from collections.abc import Callable, Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

_MARK = "\ue000"
"""A private-use character, which stands on each side of a formula's number while parsing."""
_CODE_OR_FORMULA = re.compile(
    r"(?s:^```.*?^```)|`[^`\n]+`|(?<![\\$])(\$\$[^$]+\$\$|\$(?!\s)(?:[^$\n]|\n(?!\n))+(?<!\s)\$(?!\d))",
    re.MULTILINE,
)
_FORMULA_NUMBER = re.compile(f"{_MARK}([0-9]+){_MARK}")
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}"}
    | {"≤": r"$\le$", "≥": r"$\ge$", "≠": r"$\ne$", "\u2212": "$-$"}
)
_COMMANDS = {
    "heading_open": "\\section*{",
    "heading_close": "}\n\n",
    "paragraph_close": "\n\n",
    "bullet_list_open": "\\begin{itemize}\n",
    "bullet_list_close": "\\end{itemize}\n\n",
    "ordered_list_open": "\\begin{enumerate}\n",
    "ordered_list_close": "\\end{enumerate}\n\n",
    "list_item_open": "\\item ",
    "blockquote_open": "\\begin{quote}\n",
    "blockquote_close": "\\end{quote}\n\n",
    "table_close": "\\end{tabular}\n\n",
    "tr_close": " \\\\\n",
    "thead_close": "\\hline\n",
    "em_open": "\\emph{",
    "em_close": "}",
    "strong_open": "\\textbf{",
    "strong_close": "}",
    "softbreak": "\n",
    "hardbreak": "\\\\\n",
}


def statement_file(title: str, markdown: str, warn: Callable[[str], None]) -> bytes:
    """Return `problem.en.tex`. Formulas between dollar signs are kept as they are."""
    formulas: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        formulas.append(match[1])
        return f"{_MARK}{len(formulas) - 1}{_MARK}"

    if not markdown.strip():
        warn("the spec has no 'statement', so the package's has only a title")
    text = _CODE_OR_FORMULA.sub(set_aside, markdown.replace(_MARK, ""))
    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").parse(text)
    body = _FORMULA_NUMBER.sub(lambda mark: formulas[int(mark[1])], "".join(_latex(tokens, warn)))
    title = " ".join(title.split())
    heading = f"%% plainproblemname: {title}\n\\problemname{{{title.translate(_ESCAPES)}}}"
    return f"{heading}\n\n{body}".rstrip().encode() + b"\n"


def _latex(tokens: list[Token], warn: Callable[[str], None]) -> Iterator[str]:
    address = ""
    for place, token in enumerate(tokens):
        if token.type == "inline":
            yield from _latex(token.children or [], warn)
        elif token.type == "text":
            yield token.content.translate(_ESCAPES)
        elif token.type == "code_inline":
            yield f"\\texttt{{{token.content.translate(_ESCAPES)}}}"
        elif token.type in ("fence", "code_block"):
            yield f"\\begin{{verbatim}}\n{token.content}\\end{{verbatim}}\n\n"
        elif token.type == "image":
            warn(f"left out: the statement's image {token.attrs['src']}")
        elif token.type == "link_open":
            address = "" if token.markup == "autolink" else f" ({token.attrs['href']})"
        elif token.type == "link_close":
            yield address.translate(_ESCAPES)
        elif token.type == "table_open":
            kinds = [later.type for later in tokens[place:]]
            columns = kinds[: kinds.index("tr_close")].count("th_open")
            yield f"\\begin{{tabular}}{{{'l' * columns}}}\n"
        elif token.type in ("th_open", "td_open"):
            yield "" if tokens[place - 1].type == "tr_open" else " & "
        else:
            yield _COMMANDS.get(token.type, "")
