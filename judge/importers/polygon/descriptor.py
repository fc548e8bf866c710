"""Parse a Polygon package's `problem.xml` into elements that know their lines."""

import posixpath
from dataclasses import dataclass, field
from math import nan
from xml.parsers import expat

from judge.importers.packages.package import Package
from judge.model.diagnostic import InputError, Location, quoted

DESCRIPTOR = "problem.xml"


@dataclass(slots=True, eq=False)
class Element:
    """An element of `problem.xml`. Its methods raise InputError at its line."""

    tag: str
    attributes: dict[str, str]
    place: Location
    text: str = ""
    children: "list[Element]" = field(default_factory=list)

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "").strip()

    def is_set(self, attribute: str) -> bool:
        if (word := self.get(attribute).lower()) not in ("", "true", "false"):
            raise self.error(f"{attribute} must be true or false, and is {quoted(word)}")
        return word == "true"

    def all(self, path: str) -> "list[Element]":
        """Return the elements at a path of tags below this one, such as `assets/checker`."""
        found = [self]
        for tag in path.split("/"):
            found = [child for parent in found for child in parent.children if child.tag == tag]
        return found

    def first(self, path: str) -> "Element | None":
        return next(iter(self.all(path)), None)

    def required(self, path: str) -> "Element":
        if (element := self.first(path)) is None:
            raise self.error(f"<{self.tag}> has no <{path}>")
        return element

    def number(self, least: float, most: float, attribute: str = "") -> float:
        """Read an attribute, or else the element's text, as a number within bounds."""
        text = self.get(attribute) if attribute else self.text.strip()
        try:
            number = float(text)
        except ValueError:
            number = nan
        if not least <= number <= most:
            bounds = f"a number from {least:,.0f} to {most:,.0f}"
            raise self.error(f"{attribute or self.tag} must be {bounds}, and is {quoted(text)}")
        return number

    def path(self, attribute: str = "") -> str:
        """Read an attribute, or else the element's text, as a path within the package."""
        text = self.get(attribute) if attribute else self.text.strip()
        if (path := posixpath.normpath(text)).partition("/")[0] in ("", ".."):
            raise self.error(f"the path {quoted(text)} leads out of the package")
        return path if text else ""

    def error(self, message: str, help: str = "") -> InputError:
        return InputError(message, self.place, help)


def read_descriptor(package: Package) -> Element:
    """Return the `<problem>` element. Raise InputError if the file is not such XML."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    open_elements = [Element("", {}, package.place(DESCRIPTOR))]

    def here() -> Location:
        return package.place(DESCRIPTOR, parser.CurrentLineNumber)

    def start(tag: str, attributes: dict[str, str]) -> None:
        open_elements[-1].children.append(element := Element(tag, attributes, here()))
        open_elements.append(element)

    def add_text(text: str) -> None:
        if not text.isspace():
            open_elements[-1].text += text

    def refuse_doctype(*_: object) -> None:
        # Only a DOCTYPE can declare entities, which may expand without bound or name other files.
        raise InputError("a DOCTYPE is not allowed", here(), "Polygon writes none. Remove it.")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: open_elements.pop()
    parser.CharacterDataHandler = add_text
    parser.StartDoctypeDeclHandler = refuse_doctype
    try:
        parser.Parse(package.text(DESCRIPTOR), True)
    except expat.ExpatError as error:
        message = f"it is not valid XML: {expat.ErrorString(error.code)}"
        raise InputError(message, package.place(DESCRIPTOR, error.lineno)) from None
    (root,) = open_elements[0].children
    if root.tag != "problem":
        raise root.error(f"its top element is <{root.tag}>, and not <problem>")
    return root


def note(package: Package, element: Element, message: str, help: str = "") -> None:
    package.note(DESCRIPTOR, message, help, element.place.line)
