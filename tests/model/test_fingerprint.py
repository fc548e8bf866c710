from dataclasses import dataclass, field, fields, replace
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from judge.engine.batch import Batch
from judge.judging.options import Options
from judge.model.fingerprint import NOT_IN_FINGERPRINT, Hasher
from judge.model.problem import Comparison, Group, ProblemSpec
from judge.model.source import Source, SourceFile
from judge.model.suite import Case, Solution
from judge.model.types import Opaque, Tag

LEAVES = st.sampled_from(
    [None, 0, 1, True, 1.0, "", "1", b"1", Tag.INT, Tag.LONG, Opaque("x", True)]
)
VALUES = st.recursive(
    LEAVES,
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.tuples(inner, inner)
        | st.dictionaries(st.sampled_from("ab"), inner)
    ),
    max_leaves=3,
)


def digest(value):
    return Hasher().scan(value).digest


@given(st.lists(VALUES, min_size=20))
def test_values_have_one_digest_only_if_they_are_the_same(values):
    pairs = {(repr(it), digest([it])) for it in values}
    assert len(pairs) == len(dict(pairs)) == len({digest for _, digest in pairs})


def test_the_order_of_a_set_does_not_count():
    assert list({0, 8}) != list({8, 0})
    assert digest([{0, 8}, {0, 8, Tag.INT}]) == digest([{8, 0}, {Tag.INT, 8, 0}])


def test_a_new_field_counts_with_its_files_and_programs():
    @dataclass(frozen=True)
    class Later:
        files: dict
        programs: tuple
        caption: str = field(default="", metadata=NOT_IN_FINGERPRINT)

    source = Source(SourceFile("a.c", b""))
    value = Later({"data.csv": Path("/x")}, (Comparison(checker=source),))
    assert Hasher().scan([value, value])[1:] == ((Path("/x"),) * 2, (source,) * 2)
    assert digest(value) == digest(replace(value, caption="new"))
    assert digest(value) != digest(replace(value, files={"other.csv": Path("/x")}))


def test_only_these_fields_are_left_out():
    left_out = {
        kind.__name__: " ".join(it.name for it in fields(kind) if it.metadata == NOT_IN_FINGERPRINT)
        for kind in (ProblemSpec, Comparison, Group, Case, Solution, Batch, Options)
    }
    assert {kind: names for kind, names in left_out.items() if names} == {
        "ProblemSpec": "title source statement task_id answers validator validator_args path"
        " denied_paths",
        "Group": "answers aggregate on_reject accept requires validator_args generate",
        "Solution": "stated loose_path",
        "Case": "note location weight visibility",
        "Batch": "stop_at hiding_key",
        "Options": "jobs sandbox scheduler time_scale isolation"
        " root out targets cases formats fail_fast exit_zero strict changed",
    }
