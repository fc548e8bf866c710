"""The lines under a group's `generate`."""

import pytest

from judge.model.diagnostic import InputError
from judge.model.source import Source, SourceFile
from judge.workspace.spec.programs import read_generator_line
from judge.workspace.yaml.fields import Mention


def read(text):
    return read_generator_line(Mention(text, 7), lambda name, *_: Source(SourceFile(name, b"")))


@pytest.mark.parametrize(
    ("arguments", "runs"),
    [
        ("{a,b} n={2..1}", [("a", "n=2"), ("a", "n=1"), ("b", "n=2"), ("b", "n=1")]),
        ("{0..60..25}", [("0",), ("25",), ("50",)]),
        ("{9..1..4}", [("9",), ("5",), ("1",)]),
        ("'>' \\| a<b <=3 'x;'", [(">", "|", "a<b", "<=3", "x;")]),
    ],
)
def test_a_line_stands_for_its_runs_and_is_written_back_alike(arguments, runs):
    line = read(f"gen.py {arguments}")
    assert (list(line.expanded()), line.runs) == (runs, len(runs))
    assert read(str(line)) == line


@pytest.mark.parametrize(
    ("arguments", "sign"), [("1 > $", ">"), ("1 >1.in", ">"), ("| sort", "|"), ("1; gen.py", ";")]
)
def test_a_shells_operator_is_not_taken_for_an_argument(arguments, sign):
    with pytest.raises(InputError) as raised:
        read(f"gen.py {arguments}")
    assert raised.value.message == f"the generator's line has '{sign}', but no shell runs it"
