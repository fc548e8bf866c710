"""Folders and zip files, and that an import stays inside them."""

import os
import stat
import struct
import zipfile

import pytest

from judge.importers.bundle import Omission
from judge.model.limits import MB
from tests.importers.kattis.packages import BASE, import_paths, refusal, write_package

PRIVATE = "private = 1\n"


def write_zip(path, prefix="", extra=(), links=(), method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, target in dict(links).items():
            entry = zipfile.ZipInfo(prefix + name)
            entry.external_attr = (stat.S_IFLNK | 0o777) << 16
            archive.writestr(entry, str(target))
        for name, text in BASE.items():
            archive.writestr(prefix + name, text)
        for name, text in dict(extra).items():
            archive.writestr(name, text)
    return path


def patch_entry(path, offset, form, value):
    """Effect a field of the last entry in a zip file's directory."""
    data = bytearray(path.read_bytes())
    struct.pack_into(form, data, data.rindex(b"PK\x01\x02") + offset, value)
    path.write_bytes(data)


def contents(root):
    return {str(it.relative_to(root)): it.read_text() for it in root.rglob("*") if it.is_file()}


@pytest.fixture
def outside(tmp_path):
    folder = tmp_path / "outside"
    folder.mkdir()
    for name in ("x.py", "x.in", "x.ans"):
        (folder / name).write_text(PRIVATE)
    return folder


@pytest.mark.parametrize(
    ("name", "prefix"),
    [("twice.zip", ""), ("x.kpp", "twice/"), ("x.zip", "./cup/twice/"), ("x.ZIP", "twice\\")],
)
def test_a_zip_file_gives_what_its_folder_does(tmp_path, name, prefix):
    import_paths(tmp_path / "one", write_package(tmp_path / "twice"))
    junk = {"__MACOSX/twice/problem.yaml": "\0"}
    import_paths(tmp_path / "other", write_zip(tmp_path / name, prefix, junk))
    assert contents(tmp_path / "other") == contents(tmp_path / "one") != {}


def test_a_contest_may_have_a_problem_left_out_but_not_the_one_asked_for(tmp_path):
    write_package(tmp_path / "cup/a")
    game = write_package(tmp_path / "cup/b", {"problem.yaml": "type: submit-answer"})
    write_zip(tmp_path / "cup/c.zip")
    a, b, c, alone = import_paths(tmp_path / "into", tmp_path / "cup", game)
    assert (a.id, c.id) == ("a", "c")
    assert isinstance(b, Omission) and not isinstance(alone, Omission)


@pytest.mark.parametrize(("name", "id_"), [("_a.py", "a_py"), ("Ö 2.0", "Ö_2_0"), ("_lib", "lib")])
def test_no_name_makes_a_hooks_file(tmp_path, name, id_):
    import_paths(tmp_path / "into", write_package(tmp_path / name))
    assert os.listdir(tmp_path / "into/problems") == [f"{id_}.yaml"]


@pytest.mark.parametrize("is_zipped", [False, True])
def test_links_within_a_package_become_copies(tmp_path, is_zipped):
    links = {"data/secret/again": "../sample", "submissions/accepted/same.py": "good.py"}
    if is_zipped:
        path = write_zip(tmp_path / "twice.zip", links=links)
    else:
        path = write_package(tmp_path / "twice")
        for name, target in links.items():
            (path / name).symlink_to(target)
    import_paths(tmp_path / "into", path)
    assert contents(tmp_path / "into")["testcases/twice/secret/again/1.ans"] == "2\n"
    assert not any(it.is_symlink() for it in (tmp_path / "into").rglob("*"))
    assert (tmp_path / "into/solutions/twice/accepted/same.py").is_file()


@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize(
    ("link", "target", "is_imported"),
    [
        ("data/secret/x.in", "x.in", False),
        ("data/secret/more", "", False),
        ("data/secret/testdata.yaml", "x.in", False),
        ("output_validator", "", False),
        ("include/python3", "", False),
        ("submissions/accepted/x.py", "x.py", True),
        ("submissions/accepted/folder/x.py", "x.py", True),
        ("submissions/wrong_answer", "", True),
        ("statement/problem.en.md", "x.in", True),
    ],
)
def test_no_link_is_followed_out(tmp_path, outside, link, target, is_imported, is_zipped):
    if is_zipped:
        path = write_zip(tmp_path / "twice.zip", links={link: outside / target})
    else:
        path = write_package(tmp_path / "twice")
        (path / link).parent.mkdir(exist_ok=True)
        (path / link).symlink_to(os.path.relpath(outside / target, (path / link).parent))
    (outcome,) = import_paths(tmp_path / "into", path)
    assert "leads out of the package" in str(outcome)
    assert (tmp_path / "into").exists() == is_imported
    assert "private" not in str(contents(tmp_path / "into"))


def test_a_loop_of_links_and_a_pipe_are_refused(tmp_path):
    path = write_package(tmp_path / "twice")
    (path / "data/secret/loop").symlink_to("..")
    assert "a link to a folder that holds it" in refusal(tmp_path, path)
    (path / "data/secret/loop").unlink()
    os.mkfifo(path / "data/secret/pipe.in")
    assert "not a regular file" in refusal(tmp_path, path)


def test_links_cannot_multiply_the_data(tmp_path):
    path = write_package(tmp_path / "twice")
    os.truncate(path / "data/secret/big.in", 2 * MB)
    for name in (f"{number}{suffix}" for number in range(130) for suffix in (".in", ".ans")):
        (path / "data/secret" / name).symlink_to("big.in")
    assert "its links would turn 2MB of data into 522MB" in refusal(tmp_path, path)


def test_links_cannot_multiply_the_submissions(tmp_path):
    folder = write_package(tmp_path / "twice") / "submissions/accepted"
    (folder / "long.js").write_text(" " * 4 * MB)
    for number in range(32):
        (folder / f"{number}.js").symlink_to("long.js")
    assert "come to more than 128MB" in refusal(tmp_path, tmp_path / "twice")


@pytest.mark.parametrize(
    "form", ["{outside}/new", "../..{outside}/new", "a\\..\\..\\new", "C:/new"]
)
def test_no_entry_is_written_outside(tmp_path, outside, form):
    path = write_zip(tmp_path / "twice.zip", extra={form.format(outside=outside): ""})
    assert "leads out of the package" in refusal(tmp_path, path)
    assert not (outside / "new").exists()


@pytest.mark.parametrize("is_link", [False, True])
def test_no_entry_is_written_through_a_link(tmp_path, outside, is_link):
    through = {"door/new": "x"}
    links = {"door": outside} | (through if is_link else {})
    path = write_zip(tmp_path / "twice.zip", extra={} if is_link else through, links=links)
    assert "clashes with another" in refusal(tmp_path, path)
    assert not os.path.lexists(outside / "new")


@pytest.mark.parametrize(
    ("offset", "form", "value", "reason"),
    [
        (24, "<I", 600 * MB, "would unpack to 600MB"),
        (24, "<I", 10, "Bad CRC-32"),
        (8, "<H", 1, "needs a password"),
        (10, "<H", zipfile.ZIP_BZIP2, "a method other than deflate"),
    ],
)
def test_an_entry_is_held_to_what_it_declares(tmp_path, offset, form, value, reason):
    path = write_zip(tmp_path / "twice.zip", extra={"filler": "0" * MB})
    patch_entry(path, offset, form, value)
    assert reason in refusal(tmp_path, path)


def test_deep_entries_cannot_multiply_the_folders(tmp_path):
    deep = {f"{number}/{'a/' * 30}a": "" for number in range(6300)}
    path = write_zip(tmp_path / "twice.zip", extra=deep, method=zipfile.ZIP_STORED)
    assert "more than 200,000 files and folders" in refusal(tmp_path, path)


def test_an_archive_in_an_archive_stays_shut(tmp_path):
    with zipfile.ZipFile(tmp_path / "cup.zip", "w") as archive:
        archive.write(write_zip(tmp_path / "twice.zip"), "twice.zip")
    assert "an archive within an archive" in refusal(tmp_path, tmp_path / "cup.zip")


def test_what_is_no_package_is_named(tmp_path, outside):
    assert refusal(tmp_path, tmp_path / "gone") == "gone: there is no such file or folder"
    assert refusal(tmp_path, outside) == "outside: it holds no problem package"
    assert "not a folder or a sound zip file" in refusal(tmp_path, outside / "x.py")
