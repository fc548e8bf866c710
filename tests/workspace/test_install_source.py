"""Where a new workspace installs the judge from."""

import json

import pytest

from judge.workspace.scaffold.install_source import source_of

GIT = {"vcs_info": {"vcs": "git", "commit_id": "abc123", "requested_revision": "main"}}


@pytest.mark.parametrize(
    ("url", "record", "source", "caveat"),
    [
        ("https://example.com/j.git", GIT, "git+https://example.com/j.git@abc123", ""),
        ("https://me:pw@example.com/j", GIT, "git+https://example.com/j@abc123", "credentials"),
        ("https://token@example.com/j", GIT, "git+https://example.com/j@abc123", "credentials"),
        ("ssh://git@example.com/j", GIT, "git+ssh://git@example.com/j@abc123", "credentials"),
        ("https://example.com/j.whl?key=pw", {}, "https://example.com/j.whl", "credentials"),
        ("file:///src/j", GIT, "git+file:///src/j@abc123", "cannot reach"),
        ("http://127.0.0.1:80/j.whl", {}, "http://127.0.0.1:80/j.whl", "cannot reach"),
        ("file:///my%20dir/it's$x", {}, "file:///my%20dir/it%27s%24x", "cannot reach"),
        (
            "https://example.com/j",
            GIT | {"subdirectory": "tools"},
            "git+https://example.com/j@abc123#subdirectory=tools",
            "",
        ),
    ],
)
def test_the_source_is_pinned_and_holds_no_credentials(url, record, source, caveat):
    origin = source_of(json.dumps(record | {"url": url}))
    assert origin.url == source
    assert caveat in origin.caveat
    assert bool(origin.caveat) == bool(caveat)


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"url": 1}', '{"url": "batch-judge"}'])
def test_an_unknown_origin_never_becomes_a_bare_name(text):
    origin = source_of(text)
    assert origin.url == ""
    assert "does not record" in origin.caveat
