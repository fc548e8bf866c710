import pytest

from judge.files.writing import write_whole


def test_files_are_written_together_or_not_at_all(tmp_path):
    (old := tmp_path / "old").write_bytes(b"before")
    old.chmod(0o640)
    (tmp_path / "folder").mkdir()
    files = {old: b"after", tmp_path / "new" / ("n" * 255): old}
    with pytest.raises(IsADirectoryError):
        write_whole(files | {tmp_path / "folder": b""})
    assert sorted(path.name for path in tmp_path.iterdir()) == ["folder", "old"]
    assert old.read_bytes() == b"before"
    write_whole(files)
    assert [path.read_bytes() for path in files] == [b"after", b"before"]
    assert (old.stat().st_mode & 0o777, len(list(tmp_path.rglob("*")))) == (0o640, 4)
