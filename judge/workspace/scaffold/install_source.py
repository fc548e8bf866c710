"""Find where this copy of the judge was installed from, using its PEP 610 `direct_url.json`."""

import ipaddress
import json
from dataclasses import dataclass
from importlib import metadata
from urllib.parse import SplitResult, quote, urlsplit

DISTRIBUTION = "batch-judge"


@dataclass(frozen=True, slots=True)
class InstallSource:
    url: str
    """The URL that pip can install this judge from. Never a bare name, which anyone could claim."""
    caveat: str = ""
    """Why CI may be unable to install from `url`, or empty if no reason is known."""


_UNKNOWN = InstallSource("", "this copy of the judge does not record where it was installed from")


def install_source() -> InstallSource:
    try:
        return source_of(metadata.distribution(DISTRIBUTION).read_text("direct_url.json") or "")
    except metadata.PackageNotFoundError:
        return _UNKNOWN


def source_of(direct_url_json: str) -> InstallSource:
    try:
        record = json.loads(direct_url_json)
        given = urlsplit(record["url"])
        public = _without_credentials(given)
        # Written out, because `geturl` drops the slashes of a URL with no host on some Pythons.
        url = f"{public.scheme}://{public.netloc}{public.path}"
        if vcs := record.get("vcs_info"):
            url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
        if subdirectory := record.get("subdirectory"):
            url += f"#subdirectory={subdirectory}"
    except (ValueError, KeyError, TypeError, AttributeError):
        return _UNKNOWN
    if not public.scheme:
        return _UNKNOWN
    # With these characters alone, the URL needs no escapes in a shell's or YAML's quotes.
    url = quote(url, safe="%/:@+#=[]")
    if _is_local(public):
        return InstallSource(url, f"the judge was installed from {url}, which CI cannot reach")
    if public != given or public.scheme == "ssh":
        return InstallSource(url, f"CI may need credentials for {url}, and none were written")
    return InstallSource(url)


def _without_credentials(url: SplitResult) -> SplitResult:
    # Over SSH the user is an account such as `git`. Elsewhere it is often a token.
    user = f"{url.username}@" if url.scheme == "ssh" and url.username else ""
    return url._replace(netloc=user + url.netloc.rpartition("@")[2], query="")


def _is_local(url: SplitResult) -> bool:
    if url.scheme == "file" or url.hostname in (None, "localhost"):
        return True
    try:
        return not ipaddress.ip_address(url.hostname or "").is_global
    except ValueError:
        return False
