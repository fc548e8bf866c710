"""The importer of Kattis packages."""

from collections.abc import Iterator

from judge.importers.bundle import Bundle, ImportRequest
from judge.importers.kattis.conversion import to_bundle
from judge.importers.kattis.package import Package
from judge.importers.packages.search import PackageFolder, Signs, read_packages
from judge.languages.catalogue import Catalogue
from judge.model.diagnostic import Diagnostic

_SIGNS = Signs(
    # A package that was made for DOMjudge may lack `problem.yaml`.
    required=("problem.yaml", "domjudge-problem.ini", "data/secret"),
    hints=("data/sample", "submissions", "problem_statement", "statement"),
    lack="problem.yaml or data/secret/",
    shape="A package is a folder that holds problem.yaml and data/, or a zip file of one.",
)


def read(request: ImportRequest) -> Iterator[Bundle | Diagnostic]:
    def convert(folder: PackageFolder, catalogue: Catalogue) -> Bundle:
        return to_bundle(Package(*folder), catalogue, request.sandbox)

    return read_packages(request, _SIGNS, convert)
