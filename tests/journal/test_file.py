import json
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.journal.file import JournalWriter, read_journal
from judge.model.diagnostic import InputError
from judge.model.problem import Group
from judge.model.verdict import Verdict
from tests.report.journals import journal_of
from tests.workspaces import REPOSITORY

FORMAT_1 = Path(__file__).with_name("format_1.jsonl")
RUN = journal_of({"a.py": "AC WA AC", "b.py": "RE AC TLE"}, groups=[Group("g", 5, True)])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.jsonl"


def writer(path, reused=()):
    return JournalWriter(path, RUN.header, RUN.problems, ["an error"], reused)


def test_results_come_back_in_the_order_of_the_reports(path):
    with writer(path, RUN.results[4:]) as journal:
        journal.append(RUN.results[3::-1])
        finished = journal.finish(True)
    assert finished == read_journal(path) == replace(RUN, errors=("an error",))


@pytest.mark.parametrize("time_ms", [0.0, 1e-7, None])
def test_every_field_and_any_text_survives(path, time_ms):
    result = replace(
        RUN.results[0],
        actual='"\\\n\udcff é',
        message="\x00\n\r\u2028\udcff é",
        time_ms=time_ms,
        line=7,
        cached=True,
        repeats_ms=(1.5, 2.0),
        other_verdicts=(Verdict.TLE,),
        worker="w1",
    )
    with writer(path) as journal:
        journal.append([result])
    assert read_journal(path).results == (result,)


def test_results_can_be_read_while_the_run_goes_on(path):
    with writer(path) as journal:
        journal.append(RUN.results[:2])
        so_far = read_journal(path)
    assert (so_far.results, so_far.complete) == (RUN.results[:2], False)


def test_a_journal_cut_at_any_byte_gives_its_whole_lines(path):
    with writer(path, RUN.results) as journal:
        journal.finish(True)
    data = path.read_bytes()
    start = data.index(b'{"record":"result"')
    for end in range(start, len(data) - 1, 5):
        path.write_bytes(data[:end])
        found = read_journal(path)
        assert found.results == RUN.results[: data[start:end].count(b"}")]
        assert not found.complete


def test_format_1_opens():
    journal = read_journal(FORMAT_1)
    [problem] = journal.problems
    assert journal.complete
    assert (journal.header.repeat, journal.header.machine.cores) == (3, 2)
    assert problem.groups == (Group("secret", 30, True),)
    assert (problem.limits.time, problem.cases[0].input) == (0.5, "n = 1")
    assert [result.verdict for result in journal.results] == ["AC", "AC", "RE", "WA"]
    assert (journal.results[2].line, journal.results[2].other_verdicts) == (2, (Verdict.AC,))


def test_unknown_keys_and_records_are_ignored(path):
    text = FORMAT_1.read_text().replace('"verdict":', '"energy":3,"verdict":')
    path.write_text(text + '{"record":"weather"}\n')
    assert read_journal(path) == read_journal(FORMAT_1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format":1', '"format":2', ":1: the journal has format 2, and this judge reads formats"),
        ('"record":"header"', '"record":"end"', ":1: the journal is damaged: a journal has one"),
        ('"time":0.5', '"time":0', ":2: the journal is damaged: a time limit must be above 0"),
        ('"verdict":"RE"', '"verdict":"??"', ":5: the journal is damaged: '??' is not a valid"),
        ('"verdict":"RE",', "", ":5: the journal is damaged: 'verdict' is missing"),
        ('"line":2', '"line":"2"', ":5: the journal is damaged: expected int, found '2'"),
        ('"line":2', '"line":', ":5: the journal is damaged: the line is not JSON"),
        ('"solution":"bob.py"', '"solution":"eve.py"', ":5: the journal is damaged: the result"),
    ],
)
def test_damage_is_named_with_its_line(path, old, new, message):
    path.write_text(FORMAT_1.read_text().replace(old, new))
    with pytest.raises(InputError) as caught:
        read_journal(path)
    assert f"{path}{message}" in str(caught.value)


def test_a_missing_or_empty_journal_gets_a_message(path):
    with pytest.raises(InputError, match="cannot be read: No such file"):
        read_journal(path)
    path.touch()
    with pytest.raises(InputError, match="it has no header"):
        read_journal(path)


@given(st.data())
def test_a_value_of_any_kind_anywhere_is_read_or_refused(tmp_path_factory, data):
    entries = [json.loads(line) for line in FORMAT_1.read_text().splitlines()]
    entry = data.draw(st.sampled_from(entries))
    values = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3)
    nested = values | st.lists(values, max_size=2) | st.dictionaries(st.text(max_size=3), values)
    entry[data.draw(st.sampled_from(sorted(entry)))] = data.draw(nested)
    path = tmp_path_factory.getbasetemp() / "mutated.jsonl"
    path.write_text("".join(json.dumps(each) + "\n" for each in entries))
    with suppress(InputError):
        assert all(isinstance(result.message, str) for result in read_journal(path).results)


FILL_THE_DISK = """
import resource, sys
from pathlib import Path
from judge.journal.file import JournalWriter
from judge.model.diagnostic import InputError
from tests.report.journals import journal_of

run = journal_of({"a.py": "AC " * 20}, message="x" * 500)
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]),) * 2)
try:
    with JournalWriter(Path(sys.argv[1]), run.header, run.problems, []) as journal:
        for result in run.results:
            journal.append([result])
except InputError as error:
    print(error)
"""


def write_with_room(path, size):
    command = [sys.executable, "-B", "-c", FILL_THE_DISK, path, str(size)]
    return subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True).stdout


def test_no_room_to_start_keeps_the_old_journal(path):
    path.write_bytes(FORMAT_1.read_bytes())
    assert f"{path}: cannot be written: File too large" in write_with_room(path, 500)
    assert path.read_bytes() == FORMAT_1.read_bytes()
    assert list(path.parent.iterdir()) == [path]


def test_no_room_to_go_on_leaves_whole_lines(path):
    assert "cannot be written" in write_with_room(path, 6000)
    assert path.read_bytes().endswith(b"}\n")
    assert 0 < len(read_journal(path).results) < 20
