import ast

import pytest

from judge.files.reading import case_bytes, case_data, case_text, read_source


@pytest.mark.parametrize(
    "saved",
    [
        b"1\n2\r\n",
        b"\xef\xbb\xbf1\n2\n",
        *("1\r\n2\n".encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")),
    ],
)
def test_a_case_reads_the_same_however_it_was_saved(tmp_path, saved):
    (path := tmp_path / "1.in").write_bytes(saved)
    assert (case_data(path), case_text(path)) == (b"1\n2\n", "1\n2\n")


def test_a_line_end_is_found_where_the_reading_is_cut(tmp_path):
    (path := tmp_path / "1.in").write_bytes(b"x" * (2**16 - 1) + b"\r\n")
    assert case_bytes(path)[-2:] == b"x\n"


def test_a_plain_file_is_not_loaded(tmp_path):
    (path := tmp_path / "1.in").write_bytes(b"a\rb\n")
    assert case_data(path) is path


def test_a_converted_source_loses_its_coding_line_and_another_keeps_it(tmp_path):
    code, path = "# coding: latin-1\n'é'", tmp_path / "a.py"
    for encoding in "utf-16", "utf-8-sig", "latin-1":
        path.write_text(code, encoding)
        assert ast.literal_eval(ast.parse(read_source(path, "a.py").data, mode="eval")) == "é"
