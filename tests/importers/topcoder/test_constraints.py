"""A sentence becomes the constraint that it states, or is listed."""

import math
import string

import pytest

from judge.importers.topcoder.conversion import constraints_of
from judge.model.constraints import Constraint as C
from tests.importers.topcoder.statements import read, text

SIGNATURE = "int f(int n, long big, double p, char c, String s, int[] a, int[] b, String[] grid)"
LOWER = string.ascii_lowercase


def convert(sentences, signature=SIGNATURE, examples=""):
    constraints, notes = constraints_of(read(text(signature, examples, sentences.split("\n"))))
    return constraints, [note.message for note in notes]


EXACT = {
    "n will be between -1,000 and 1,000,000 (10^6), inclusive.": {"n": C(range=(-1000, 10**6))},
    "n will be between 1 and 1,000,000 (106), inclusive.": {"n": C(range=(1, 10**6))},
    "n and big are both between 0 and 2^31 - 1 inclusive": {
        "n": C(range=(0, 2**31 - 1)),
        "big": C(range=(0, 2**31 - 1)),
    },
    "big will be between 1 and 2*10<sup>18</sup>.": {"big": C(range=(1, 2 * 10**18))},
    "n will be between 0 and 10, exclusive.": {"n": C(range=(1, 9))},
    "n will be between 0, inclusive, and 10, exclusive.": {"n": C(range=(0, 9))},
    "1 <= n < 1e3": {"n": C(range=(1, 999))},
    "n will be positive.\nn will not exceed one million.": {"n": C(range=(1, 10**6))},
    "p will be greater than 0.\np will be at most .5": {"p": C(range=(math.ulp(0), 0.5))},
    "n will be either 2, 4 or 8.": {"n": C(one_of=(2, 4, 8))},
    's will be one of "up", "down" (quotes for clarity).': {"s": C(one_of=("up", "down"))},
    "c will be '\\', '-' or ' '.": {"c": C(chars=" -\\")},
    "s will be between 1 and 9 characters long, inclusive.": {"s": C(length=(1, 9))},
    "s will contain at most 9 characters.": {"s": C(length=(0, 9))},
    "s will contain between 1 and 9 lowercase letters ('a'-'z'), inclusive.": {
        "s": C(length=(1, 9), chars=LOWER)
    },
    "s will contain only lower-case letters and spaces.": {"s": C(chars=" " + LOWER)},
    "Each character in s will be a digit between '1' and '3', inclusive, or a period.": {
        "s": C(chars=".123")
    },
    "Each character of s will have an ASCII value between 65 and 67.": {"s": C(chars="ABC")},
    "s will contain exactly 2 characters, each of which is 'Y' or 'N'.": {
        "s": C(length=(2, 2), chars="NY")
    },
    "a will contain between 1 and 50 elements, inclusive.\n"
    "b will have the same number of elements as a.\n"
    "Each element of b will be between 0 and 9, inclusive.": {
        "a": C(length=(1, 50)),
        "b": C(length=(1, 50), same_length="a", items=C(range=(0, 9))),
    },
    "M will be between 2 and 5, inclusive.\na and b will each contain exactly M elements.": {
        "a": C(length=(2, 5)),
        "b": C(length=(2, 5), same_length="a"),
    },
    "The elements of a will be distinct. b will not contain duplicates.": {
        "a": C(distinct=True),
        "b": C(distinct=True),
    },
    "a will be sorted in strictly increasing order.": {"a": C(sorted=True, distinct=True)},
    "a will be in non-decreasing order.": {"a": C(sorted=True)},
    "grid will contain between 1 and 50 elements, inclusive.\n"
    "Each element of grid will contain between 1 and 50 characters, inclusive.\n"
    "Each element of grid will contain the same number of characters.\n"
    "Each character in grid will be either '.' or 'B'.": {
        "grid": C(length=(1, 50), rectangular=True, items=C(length=(1, 50), chars=".B"))
    },
    "Each element of grid will contain exactly W characters, where W is between 1 and 4.": {
        "grid": C(rectangular=True, items=C(length=(1, 4)))
    },
}


@pytest.mark.parametrize("sentences", EXACT)
def test_the_usual_phrasings_convert_with_no_warning(sentences):
    assert convert(sentences) == (EXACT[sentences], [])


LOOSE = {
    "Each element of a will be between 0 and n-1, inclusive.": {"a": C(items=C(range=(0, 8)))},
    "a will contain between 0 and n*(n-1)/2 elements.": {"a": C(length=(0, 36))},
    "a will contain exactly n elements.": {"a": C(length=(2, 9))},
    "Each element of a will be -1 or between 1 and 2n.": {"a": C(items=C(range=(-1, 18)))},
    "big will be between 2 and 100, inclusive, and will be even.": {"big": C(range=(2, 100))},
    "Each element of grid will contain exactly n characters.": {
        "grid": C(rectangular=True, items=C(length=(2, 9)))
    },
}


@pytest.mark.parametrize("sentence", LOOSE)
def test_what_cannot_be_said_exactly_is_widened_and_listed(sentence):
    assert convert(f"{sentence}\nn will be between 2 and 9, inclusive.") == (
        LOOSE[sentence] | {"n": C(range=(2, 9))},
        [f"not fully converted: {sentence}"],
    )


@pytest.mark.parametrize(
    "sentence",
    [
        "n will be even.",
        "n will be at least 1.",
        "n will not be between 1 and 5, inclusive.",
        "n will be between 1 and 5, inclusive, or 100.",
        "n will be between 1 and 5, inclusive, unless s is empty.",
        "n will be 0 and 100, inclusive.",
        "n will be between 0 and the number of characters in grid, inclusive.",
        "n and big will have the same length.",
        "n will be between 1 and 9^9^9^9.",
        "Q will be between 1 and 5, inclusive.",
        "s will contain the character 'x'.",
        "s will contain at least one digit.",
        "s will contain only letters and tildes.",
        "s will contain only letters, but no spaces, or only digits.",
        "Each character of s will be a letter other than 'x'.",
        "a will contain at least two distinct values.",
        "The elements of a and b will be distinct.",
        "All numbers in grid will be distinct.",
        "Each element of grid will contain between 1 and 9 integers, inclusive.",
        "Each element of grid will be between 1 and 9, inclusive.",
    ],
)
def test_what_only_looks_like_a_usual_phrasing_is_listed(sentence):
    assert convert(sentence) == ({}, [f"not converted: {sentence}"])


@pytest.mark.parametrize("bound", ["109", "1018", "2*105", "231-1"])
def test_a_power_that_was_pasted_flat_is_not_taken_for_a_small_number(bound):
    constraints, [note] = convert(f"big will be between 1 and {bound}, inclusive.")
    assert (constraints, "lost its superscript" in note) == ({}, True)


def test_a_constraint_that_an_example_breaks_is_left_out_and_the_others_stay():
    sentences = "a will contain between 1 and 2 elements.\nEach element of a is between 1 and 5."
    constraints, [note] = convert(sentences, "int f(int[] a)", "0)\n{1, 6}\nReturns: 0")
    assert constraints == {"a": C(length=(1, 2))}
    assert note.startswith("not converted, because in example 0 a[1] is 6, outside the range")


def test_constraints_that_allow_nothing_are_not_written():
    constraints, [note] = convert("n will be between 1 and 5.\nn will be between 6 and 9.")
    assert (constraints, "no value could satisfy it" in note) == ({"n": C(range=(1, 5))}, True)
