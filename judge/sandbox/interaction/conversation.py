"""Run a solution against an interactor, so that the outcome does not depend on their speeds.

The interactor learns nothing of the solution's end until it has dealt with all that the solution
wrote, and is waiting for more. So whether it decided before that is the same in every run.
"""

import os
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from io import FileIO
from math import inf
from time import monotonic

from judge.sandbox.connection import LauncherLostError
from judge.sandbox.interaction.side import LONGEST_SAMPLE_SECONDS, Party, Side, Waiting, serve
from judge.sandbox.interaction.streams import PIPE_BYTES, Relay, Stream, Transcript, open_pipe
from judge.sandbox.program import Execution, StartFailure, Stop

_SAMPLE_SECONDS = 0.02
_FIRST_SAMPLE_SECONDS = 0.001
_GRACE_SECONDS = 0.05
"""How long a rejected solution may go on, to finish what it is printing on stderr."""
_DEADLOCK_SECONDS = 0.05
_THREADED_DEADLOCK_SECONDS = 1.0
"""The deadlock timeout if a program has several threads, one of which may yet wake and write."""


@dataclass(frozen=True, slots=True)
class Interaction:
    """The outcome of running a solution against an interactor."""

    solution: Execution | StartFailure
    interactor: Execution | StartFailure
    interactor_was_first: bool
    """Whether the interactor ended before it could learn that the solution had ended."""
    is_deadlock: bool = False
    """Whether the solution was stopped while both programs seemed to wait for each other."""
    transcript: Transcript | None = None


class TooLongToRelayError(Exception):
    """A recorded conversation passed its limit on turns or bytes, so both programs were ended."""


def converse(
    solution: Party, interactor: Party, accepts: Callable[[Execution], bool], most_turns: float
) -> Interaction:
    """Run both programs. If `accepts` holds for the interactor's exit, the solution may go on.

    Unless `most_turns` is 0, the conversation is recorded, up to that length. For that it must pass
    through this thread, which slows each exchange.
    """
    is_recorded = most_turns > 0
    for _ in range(2):  # As for any job, a launcher that dies is replaced once.
        try:
            with ExitStack() as closer:
                conversation = _Conversation(solution, interactor, accepts, is_recorded, closer)
                interaction = conversation.follow(most_turns)
        except (LauncherLostError, OSError) as error:
            failure = StartFailure(str(error))
            continue
        if interaction is None:
            raise TooLongToRelayError
        return interaction
    return Interaction(failure, failure, interactor_was_first=False)


def converse_with_person(interactor: Party, reading: int, writing: int) -> Execution | StartFailure:
    """Run an interactor on two descriptors, such as a terminal's, with no limit on waiting."""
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
    """One run of a solution and an interactor: it charges their waiting, and detects deadlock."""

    def __init__(
        self,
        solution: Party,
        interactor: Party,
        accepts: Callable[[Execution], bool],
        is_recorded: bool,
        closer: ExitStack,
    ) -> None:
        self._accepts = accepts
        self._transcript = Transcript() if is_recorded else None
        self._queries, self._replies = (
            Stream.open(closer, partial(self._record, is_solutions) if is_recorded else None)
            for is_solutions in (True, False)
        )
        queries, replies = self._queries, self._replies
        self._interactor = Side(interactor, queries.outlet, replies.inlet, False, closer)
        self._solution = Side(solution, replies.outlet, queries.inlet, True, closer)
        replies.inlet.close()
        self._interactor_was_first = True
        self._is_deadlock = False
        self._last_waits: tuple[Waiting, Waiting] | None = None
        self._stuck = 0.0
        """For how many seconds both programs have been blocked on their pipes without waking."""
        self._stop_deadline = inf
        """The time at which to stop a solution that the interactor has rejected."""

    def follow(self, most_turns: float) -> Interaction | None:
        """Run until both programs end. Return None if the recording grows too long."""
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
                self._sample(min(now - sampled_at, LONGEST_SAMPLE_SECONDS))
                sampled_at = now
                pause = min(max(2 * pause, _FIRST_SAMPLE_SECONDS), _SAMPLE_SECONDS)
            self._settle()
        if is_too_long:
            return None
        while self._serve(0):
            pass
        endings = solution.ending, interactor.ending
        return Interaction(*endings, self._interactor_was_first, self._is_deadlock, transcript)

    def _record(self, is_solutions: bool, data: bytes) -> None:
        assert self._transcript
        self._transcript.add(is_solutions, data)
        # Many solutions repeat their last line for ever once their input has ended.
        self._transcript.is_closed |= not (data or is_solutions)

    def _serve(self, seconds: float) -> bool:
        sides = self._solution, self._interactor
        return serve(sides, (self._queries.relay, self._replies.relay), seconds)

    def _settle(self) -> None:
        """Once a program has ended or paused, stop the other or close its input, as needed."""
        solution, interactor = self._solution, self._interactor
        if interactor.is_paused:
            interactor.stop(Stop.CPU)
        if ending := interactor.ending:
            self._queries.discard()
            if not _exited_as(ending, self._accepts):
                self._stop_deadline = min(self._stop_deadline, monotonic() + _GRACE_SECONDS)
            if solution.is_paused or monotonic() > self._stop_deadline:
                solution.stop(Stop.UNNEEDED)
        if ending := solution.ending:
            self._replies.discard()
            if not self._interactor_was_first:
                if _exited_as(ending, lambda execution: execution.status == 0):
                    self._queries.inlet.close()
                else:
                    interactor.stop(Stop.UNNEEDED)

    def _sample(self, seconds: float) -> None:
        """Charge the last `seconds` to the program that keeps the other waiting; stop it if due."""
        solution, interactor = self._solution, self._interactor
        ours, theirs = states = solution.waiting(), interactor.waiting()
        # Sample twice: one sample of each could find both asleep in the middle of a fast exchange.
        is_still = bool(theirs.idleness) and states == (solution.waiting(), interactor.waiting())
        is_still = is_still and not self._serve(0)
        wants_input = is_still and bool(theirs.waits)
        if ours.idleness and (interactor.ending or wants_input or not ours.waits):
            solution.idle += seconds * ours.idleness
        elif wants_input and not solution.is_running and self._interactor_was_first:
            self._stop_solution(Stop.CPU)  # The solution has ended, or is out of CPU time.
        elif is_still and (ours.waits or not solution.is_running):
            interactor.idle += seconds * theirs.idleness
        is_stuck = is_still and ours.is_on_pipe and theirs.is_on_pipe and states == self._last_waits
        self._stuck, self._last_waits = self._stuck + seconds if is_stuck else 0.0, states
        is_threaded = ours.threads > 1 or theirs.threads > 1
        timeout = _THREADED_DEADLOCK_SECONDS if is_threaded else _DEADLOCK_SECONDS
        if self._stuck > timeout or (ours.idleness and _is_late(solution)):
            self._is_deadlock = bool(ours.waits and theirs.waits)
            self._stop_solution(Stop.WALL)
        elif theirs.idleness and _is_late(interactor):
            interactor.stop(Stop.WALL)

    def _stop_solution(self, reason: Stop) -> None:
        """Stop the solution. From now on, the interactor may learn that it has ended."""
        self._interactor_was_first = self._interactor.ending is not None
        if self._transcript and not self._solution.ending:
            self._transcript.is_closed = True  # What its driver now flushes was never sent in time.
        self._solution.stop(reason)


def _is_late(side: Side) -> bool:
    return side.is_running and side.idle + side.total_cpu() > side.limits.wall


def _exited_as(ending: Execution | StartFailure, wanted: Callable[[Execution], bool]) -> bool:
    return isinstance(ending, Execution) and not ending.stop and wanted(ending)
