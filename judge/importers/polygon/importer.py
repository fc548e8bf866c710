"""The importer of Polygon packages."""

from collections.abc import Iterator

from judge.importers.bundle import Bundle, ImportRequest
from judge.importers.packages.package import Package
from judge.importers.packages.search import PackageFolder, Signs, read_packages
from judge.importers.polygon.conversion import to_bundle
from judge.importers.polygon.descriptor import DESCRIPTOR
from judge.languages.catalogue import Catalogue
from judge.model.diagnostic import Diagnostic

_SIGNS = Signs(
    required=(DESCRIPTOR,),
    hints=("statement-sections", "solutions"),
    lack=DESCRIPTOR,
    shape=f"A package is a folder that holds {DESCRIPTOR}, or a zip file of one.",
)


def read(request: ImportRequest) -> Iterator[Bundle | Diagnostic]:
    return read_packages(request, _SIGNS, _convert)


def _convert(folder: PackageFolder, catalogue: Catalogue) -> Bundle:
    return to_bundle(Package(*folder), catalogue)
