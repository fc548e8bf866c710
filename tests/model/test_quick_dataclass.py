"""Copying and pickling the dataclasses of cases and results."""

import pickle

import pytest

from judge.model.diagnostic import Location
from judge.model.packing import PackedInput
from judge.model.quick_dataclass import ByField, quick_replace
from judge.model.suite import Case


@pytest.mark.parametrize("number", [0, 1, 100])
def test_cases_that_are_pickled_by_field_come_back_the_same(number):
    cases = [
        Case("g", str(n), PackedInput(b"%d" % n), [n, True, 1.0][n % 3], location=place)
        for n in range(number)
        for place in [Location("a.yaml", n) if n else None]
    ]
    assert repr(pickle.loads(pickle.dumps(ByField(cases)))) == repr(tuple(cases))


def test_a_dataclass_with_one_field_is_pickled_and_copied():
    given = PackedInput(b"ab")
    assert pickle.loads(pickle.dumps(given)) == quick_replace(given) == given
