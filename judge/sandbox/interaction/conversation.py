"""Follow a solution and an interactor to their ends, so that no fact depends on their speeds.

The interactor learns nothing of the solution's end until it has dealt with all that the solution
wrote, and is waiting for more. So whether it decided before that is the same in every run.
"""

import os
from collections.abc import Collection
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from io import FileIO
from math import inf
from time import monotonic

from judge.sandbox.connection import LauncherLostError
from judge.sandbox.interaction.side import Party, Side, Waiting, serve
from judge.sandbox.interaction.streams import PIPE_BYTES, Relay, Stream, Transcript, open_pipe
from judge.sandbox.launcher.usage import exact_cpu
from judge.sandbox.program import Execution, StartFailure, Stop

_SAMPLE_SECONDS = 0.02
_FIRST_SAMPLE_SECONDS = 0.001
_GRACE_SECONDS = 0.05
"""For a rejected solution to finish what it is printing on stderr."""
_DEADLOCK_SECONDS = 0.05
_THREADED_DEADLOCK_SECONDS = 1.0
"""Where a program has other threads, one of those may yet wake and write."""


@dataclass(frozen=True, slots=True)
class Interaction:
    solution: Execution | StartFailure
    interactor: Execution | StartFailure
    interactor_was_first: bool
    """Whether it came to its end with only what the solution wrote, not knowing how that ended."""
    is_deadlock: bool = False
    """Whether the solution was stopped while each was waiting, as if for the other."""
    transcript: Transcript | None = None


class TooLongToRelayError(Exception):
    """A conversation passed the length that was set for it, and both programs have been ended."""


def converse(
    solution: Party, interactor: Party, accepting: Collection[int], most_turns: float
) -> Interaction:
    """Run both. The solution may go on after the interactor exits with an `accepting` status.

    Unless `most_turns` is 0, the conversation is recorded, up to that length. For that it must pass
    through this thread, which slows each exchange.
    """
    is_recorded = most_turns > 0
    for _ in range(2):  # As for any job, a launcher that dies is replaced once.
        try:
            with ExitStack() as closer:
                conversation = _Conversation(solution, interactor, accepting, is_recorded, closer)
                interaction = conversation.follow(most_turns)
        except (LauncherLostError, OSError) as error:
            failure = StartFailure(str(error))
            continue
        if interaction is None:
            raise TooLongToRelayError
        return interaction
    return Interaction(failure, failure, interactor_was_first=False)


def converse_with_person(interactor: Party, reading: int, writing: int) -> Execution | StartFailure:
    """Join an interactor to two descriptors, such as a terminal's. Nobody's waiting is limited."""
    with ExitStack() as closer:
        (stdin, typed), (answered, stdout) = open_pipe(closer), open_pipe(closer)
        os.set_blocking(typed.fileno(), False)
        to_interactor = Relay(FileIO(reading, closefd=False), typed)
        to_person = Relay(answered, FileIO(writing, "w", closefd=False))
        side = Side(interactor, stdin, stdout, False, closer)
        stdout.close()
        while not side.ending or to_person.awaited:
            serve([side], [to_person, None if side.ending else to_interactor], None)
            if side.is_paused:
                side.stop(Stop.CPU)
        return side.ending


class _Conversation:
    def __init__(
        self,
        solution: Party,
        interactor: Party,
        accepting: Collection[int],
        is_recorded: bool,
        closer: ExitStack,
    ) -> None:
        self._accepting = accepting
        self._transcript = Transcript() if is_recorded else None
        self._queries, self._replies = (
            Stream.open(closer, partial(self._record, is_solutions) if is_recorded else None)
            for is_solutions in (True, False)
        )
        self._interactor = Side(
            interactor, self._queries.outlet, self._replies.inlet, False, closer
        )
        self._solution = Side(solution, self._replies.outlet, self._queries.inlet, True, closer)
        self._replies.inlet.close()
        self._interactor_was_first = True
        self._is_deadlock = False
        self._last_waits: tuple[Waiting, Waiting] | None = None
        self._stuck = 0.0
        """Seconds for which both have been on their pipes without waking."""
        self._stop_deadline = inf
        """When a solution that was not accepted is to be stopped."""

    def follow(self, most_turns: float) -> Interaction | None:
        """Return None if the conversation is too long."""
        solution, interactor, transcript = self._solution, self._interactor, self._transcript
        # Up to this size, it cannot matter that a relay holds more than one pipe does.
        most_bytes = inf if most_turns == inf else PIPE_BYTES // 2
        sampled_at, pause, is_too_long = monotonic(), _SAMPLE_SECONDS, False
        while not (solution.ending and interactor.ending):
            was_running = solution.is_running
            self._serve(sampled_at + pause - monotonic())
            if transcript and (transcript.turns > most_turns or transcript.size > most_bytes):
                is_too_long = True
                solution.stop(Stop.UNNEEDED)
                interactor.stop(Stop.UNNEEDED)
            if was_running and not solution.is_running:
                pause = 0.0
            if (now := monotonic()) >= sampled_at + pause:
                self._sample(now - sampled_at)
                sampled_at = now
                pause = min(max(2 * pause, _FIRST_SAMPLE_SECONDS), _SAMPLE_SECONDS)
            self._settle()
        if is_too_long:
            return None
        while self._serve(0):
            pass
        return Interaction(
            solution.ending,
            interactor.ending,
            self._interactor_was_first,
            self._is_deadlock,
            transcript,
        )

    def _record(self, is_solutions: bool, data: bytes) -> None:
        assert self._transcript
        self._transcript.add(is_solutions, data)
        # Many solutions repeat their last line for ever once their input has ended.
        self._transcript.is_closed |= not (data or is_solutions)

    def _serve(self, seconds: float) -> bool:
        sides = self._solution, self._interactor
        return serve(sides, (self._queries.relay, self._replies.relay), seconds)

    def _settle(self) -> None:
        """Draw what follows from either program's end."""
        solution, interactor = self._solution, self._interactor
        if interactor.is_paused:
            interactor.stop(Stop.CPU)
        if ending := interactor.ending:
            self._queries.discard()
            if not _exited_with(ending, self._accepting):
                self._stop_deadline = min(self._stop_deadline, monotonic() + _GRACE_SECONDS)
            if solution.is_paused or monotonic() > self._stop_deadline:
                solution.stop(Stop.UNNEEDED)
        if ending := solution.ending:
            self._replies.discard()
            if not self._interactor_was_first:
                if _exited_with(ending, (0,)):
                    self._queries.inlet.close()
                else:
                    interactor.stop(Stop.UNNEEDED)

    def _sample(self, seconds: float) -> None:
        """Charge the last `seconds` to whichever is keeping the other waiting."""
        solution, interactor = self._solution, self._interactor
        own, other = looks = solution.waiting(), interactor.waiting()
        # One look at each could find both asleep in the midst of a lively exchange.
        is_still = bool(other.idleness) and looks == (solution.waiting(), interactor.waiting())
        is_still = is_still and not self._serve(0)
        wants_input = is_still and bool(other.waits)
        if own.idleness and (interactor.ending or wants_input or not own.waits):
            solution.idle += seconds * own.idleness
        elif wants_input and not solution.is_running and self._interactor_was_first:
            self._stop_solution(Stop.CPU)  # It has ended, or is paused for want of time.
        elif is_still and (own.waits or not solution.is_running):
            interactor.idle += seconds * other.idleness
        is_stuck = is_still and own.is_on_pipe and other.is_on_pipe and looks == self._last_waits
        self._stuck, self._last_waits = self._stuck + seconds if is_stuck else 0.0, looks
        is_threaded = own.threads > 1 or other.threads > 1
        patience = _THREADED_DEADLOCK_SECONDS if is_threaded else _DEADLOCK_SECONDS
        if self._stuck > patience or (own.idleness and _is_late(solution)):
            self._is_deadlock = bool(own.waits and other.waits)
            self._stop_solution(Stop.WALL)
        elif other.idleness and _is_late(interactor):
            interactor.stop(Stop.WALL)

    def _stop_solution(self, reason: Stop) -> None:
        """From now on, the interactor may learn of the solution's end."""
        self._interactor_was_first = self._interactor.ending is not None
        if self._transcript and not self._solution.ending:
            self._transcript.is_closed = True  # What its driver now flushes was never sent in time.
        self._solution.stop(reason)


def _is_late(side: Side) -> bool:
    return side.is_running and side.idle + exact_cpu(side.pid) > side.limits.wall


def _exited_with(ending: Execution | StartFailure, statuses: Collection[int]) -> bool:
    return isinstance(ending, Execution) and not ending.stop and ending.status in statuses
