import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.files.text import decode, decode_leniently, to_utf8
from judge.model.diagnostic import InputError

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# Detectors that go by statistics or by a file's signature misread several of these.
TEXTS = [
    "1",
    "1\n2\n",
    "3\n#.#\n..#\n",
    "BM 3\n",
    "a\x1b[0m\n",
    "name;id\r\nZoë Quill;7\r\n",
    "He paid “5 €”.\n",
    '<meta charset="utf-16">é\n',
    "# coding: latin-1\nprint('é')\n",
]


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("text", [*TEXTS, "a 日本語 😀\n"])
def test_every_form_of_unicode_reads_alike(text, encoding):
    data = text.encode(encoding)
    assert (decode(data), decode_leniently(data), to_utf8(data)) == (text, text, text.encode())


@pytest.mark.parametrize("text", TEXTS)
def test_windows_1252_is_read_where_other_programs_save_the_file(text):
    assert decode_leniently(text.encode("cp1252")) == text


def test_a_file_may_mix_utf8_and_windows_1252(caplog):
    mixed = "Émile,".encode() + "Zoë,“x”".encode("cp1252")
    for mark in (b"", b"\xef\xbb\xbf"):
        assert (decode_leniently(mark + mixed), to_utf8(mark + mixed)) == ("Émile,Zoë,“x”", mixed)
    assert (decode_leniently(b""), caplog.text) == ("", "")


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_utf8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()) == decode_leniently(text.encode()) == text


def test_a_program_gets_bytes_that_are_not_unicode_as_they_are():
    assert to_utf8(b"caf\xe9\n") == b"caf\xe9\n"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"a\ncaf\xe9", "neither UTF-8 nor UTF-16"),
        ("a\né".encode("utf-16")[:-1], "begins as UTF-16 and ends in the middle of a character"),
        ("a\n".encode("utf-32") + b"\xff" * 4, "begins as UTF-32 and does not go on so"),
    ],
)
def test_an_error_names_the_line_and_the_cause(data, words):
    with pytest.raises(InputError, match=words) as raised:
        decode(data)
    assert raised.value.location.line == 2
