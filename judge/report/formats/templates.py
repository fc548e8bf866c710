"""The Jinja settings that the HTML reports share."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from judge.model.text import printable


def html_environment(package: str) -> Environment:
    """Return an environment for a package's templates. It escapes text, and makes it printable."""
    return Environment(
        loader=PackageLoader(package, ""),
        autoescape=True,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def _shown(value: object) -> object:
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return printable(str(value)) if is_text else value
