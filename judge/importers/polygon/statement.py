"""Convert a Polygon package's statement, which is LaTeX for `olymp.sty`, to Markdown."""

from judge.files.reading import MAX_SOURCE_BYTES, read_file
from judge.importers.packages.latex import ARGUMENT, LONGEST, convert
from judge.importers.packages.package import Package
from judge.importers.polygon.descriptor import Element, note
from judge.model.diagnostic import InputError, quoted

_SECTIONS = {"InputFile": "Input", "OutputFile": "Output", "Notes?": "Notes"}
_REWRITES = (
    (r"\\begin\{problem\}(?:\s*" + ARGUMENT + r")*|\\end\{problem\}", ""),
    # The samples are cases, so the statement does not repeat them.
    (r"(?s)\\begin\{(example\w*)\}.*?(?:\\end\{\1\}|\Z)|\\Examples?\b", ""),
    *((rf"\\{macro}\b", f"\n## {heading}\n") for macro, heading in _SECTIONS.items()),
    (r"\\(Interaction|Scoring|Explanations?)\b", r"\n## \1\n"),
    (r"\\tt?" + ARGUMENT, r"`\1`"),
    (r"\\bf" + ARGUMENT, r"**\1**"),
    (r"\\it" + ARGUMENT, r"*\1*"),
    (r"<<|>>", '"'),
)


def read_title(root: Element) -> str:
    name = _preferred(root.all("names/name"))
    return name.get("value") if name else ""


def read_statement(package: Package, root: Element) -> str:
    """Return the statement, in English if there is one, or else warn and return ""."""
    statements = root.all("statements/statement")
    in_latex = [element for element in statements if element.get("type") == "application/x-tex"]
    if (chosen := _preferred(in_latex)) is None:
        if statements:
            note(package, statements[0], "no statement: only one in LaTeX is imported")
        return ""
    try:
        text = _text(package, chosen)
    except InputError as error:
        package.note_loss("no statement", error)
        return ""
    if len(text) > LONGEST:
        package.note(chosen.get("path"), f"only the first {LONGEST:,} characters are imported")
    return convert(text[:LONGEST], _REWRITES)


def _preferred(elements: list[Element]) -> Element | None:
    return min(elements, key=lambda element: element.get("language") != "english", default=None)


def _text(package: Package, statement: Element) -> str:
    path, charset = statement.path("path"), statement.get("charset")
    if (entry := package.entry(path)) is None:
        raise statement.error(f"the package has no file {quoted(path)}")
    if charset.upper() in ("", "UTF-8"):
        return package.text(path)
    package.used.add(path)
    with package.reading(path):
        data = read_file(entry.real, MAX_SOURCE_BYTES)
    try:
        return data.decode(charset).replace("\r\n", "\n")
    except (LookupError, ValueError):
        raise statement.error(f"{path} is not text in {quoted(charset)}") from None
