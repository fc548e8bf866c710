"""What a pool's workers share about the builds of its latest request."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from judge.languages.language import TransientCompileError
from judge.model.diagnostic import JudgeError
from judge.model.result import FilesRead
from judge.model.source import Source


@dataclass(slots=True)
class BuildAttempts:
    """What a pool's workers have learnt that the cache does not keep, as it may not last."""

    failures: dict[Hashable, TransientCompileError | JudgeError] = field(default_factory=dict)
    working_drivers: set[str] = field(default_factory=set)
    files_read: dict[str, FilesRead] = field(default_factory=dict)
    """By build. Looking at hundreds of headers for each batch would slow a run."""
    misses: dict[str, int] = field(default_factory=dict)
    """By precompilation, how many builds had gone without it when this request first did."""
    sources: Sequence[Source] = ()
    """Of the request's solutions."""

    def forget(self, sources: Sequence[Source] = ()) -> None:
        """Start afresh, for a request with these solutions."""
        self.sources, self.misses = sources, {}
        # A build that is under way keeps the old tables, so what it learns is forgotten too.
        self.failures, self.working_drivers, self.files_read = {}, set(), {}

    @contextmanager
    def once(self, key: Hashable) -> Iterator[None]:
        """Raise the failure that this step has already met, or remember one that it meets."""
        failures = self.failures
        if failure := failures.get(key):
            raise failure.with_traceback(None)
        try:
            yield
        except (TransientCompileError, JudgeError) as error:
            failures[key] = error
            raise
