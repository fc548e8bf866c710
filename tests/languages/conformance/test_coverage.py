"""A type or a language that is added fails here, until the conformance suite covers it."""

from importlib import import_module

import pytest

from judge.languages.catalogue import NAMES, language_named, language_of
from judge.languages.language import CallsFunctions
from judge.model.type_syntax import parse_type
from judge.model.types import Tag
from tests.languages.conformance.conversions import ECHOED, Conversions

# `void` has no values, and `any` is Python's own data, which is compared as Python compares it.
CONVERTED = set(Tag) - {Tag.VOID, Tag.ANY}
WITH_DRIVERS = [name for name in NAMES if isinstance(language_named(name), CallsFunctions)]
WITH_DRIVERS.remove("typescript")  # It has JavaScript's.


def test_every_type_makes_the_round_trip():
    types = list(map(parse_type, ECHOED))
    assert {tag for tag in Tag if any(type_.contains(tag) for type_ in types)} == CONVERTED


@pytest.mark.parametrize("language", WITH_DRIVERS)
def test_every_driver_has_a_near_miss_of_every_type(language):
    members = vars(import_module(f"tests.languages.conformance.test_{language}"))
    (suite,) = (member() for name, member in members.items() if name.startswith("Test"))
    assert isinstance(suite, Conversions)
    assert language_of(f"a{suite.suffix}") == language
    answers = [miss.type for miss in suite.expressible().values() if not miss.param]
    assert {parse_type(type_).tag for type_ in answers} == CONVERTED
