from hypothesis import given
from hypothesis import strategies as st

from judge.model.chunks import in_chunks


def test_a_large_item_is_alone():
    assert list(in_chunks([9, 1, 1, 1, 2, 9, 0], int, 4)) == [[9], [1, 1, 1], [2], [9], [0]]


@given(st.lists(st.integers(0, 9)), st.integers(-1, 20))
def test_chunks_keep_every_item_in_order_and_within_the_bound(sizes, most):
    chunks = list(in_chunks(sizes, int, most))
    assert [size for chunk in chunks for size in chunk] == sizes
    assert all(len(chunk) == 1 or sum(chunk) <= most for chunk in chunks)
