"""A problem's statement as HTML that runs nothing and fetches nothing."""

from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from judge.model.text import printable

# The page's own headings come above a statement's.
_HEADING_OFFSET = 3


def statement_html(markdown: str) -> Markup:
    parser = _parser()
    tokens = parser.parse(printable(markdown))
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + _HEADING_OFFSET, 6)}"
        if token.children:
            token.children = [_offline(child) for child in token.children]
    return Markup(parser.renderer.render(tokens, parser.options, {}))


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


def _offline(token: Token) -> Token:
    """Replace an image that lives elsewhere with its description."""
    if token.type != "image" or str(token.attrs["src"]).startswith("data:"):
        return token
    return Token("text", "", 0, content=f"[image: {token.content or token.attrs['src']}]")
