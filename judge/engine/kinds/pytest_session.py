"""Run the tests' process beside the solution's, and hold each test to the problem's limits.

Both processes last for all of a file's tests, as one does under pytest. The tests' process waits
after each test, while the kernel is asked what the solution has used.
"""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from time import monotonic
from typing import Any, NamedTuple

from judge.engine.toolbox import Toolbox
from judge.languages.python.testing.launching import tests_program
from judge.model.kinds import Process, Test, Tests
from judge.model.limits import MB, Limits
from judge.model.problem import ProblemSpec
from judge.sandbox.interaction.side import LONGEST_SAMPLE_SECONDS, Party, Side, serve
from judge.sandbox.interaction.streams import Relay, open_socket_pair
from judge.sandbox.launcher import usage
from judge.sandbox.program import Execution, Program, StartFailure, Stop

_SAMPLE_SECONDS = 0.02
_GRACE_SECONDS = 0.5
"""How long a solution that has closed its socket may take to exit."""
_LONGEST_EVENT = MB
_ENDS_SESSION = ("gone", "garbled", "too long")
_RESIDENT = re.compile(rb"\nVm(?:HWM|RSS):\s*(\d+) kB")


class Outcome(NamedTuple):
    """How one test went."""

    event: dict[str, Any]
    """What the tests' process said. It is empty if that said nothing, and untrusted if shared."""
    execution: Execution | StartFailure
    """What the solution's process used during the test, and how it ended if it did."""
    tests: Execution | None = None
    """How the tests' own process ended, if that is why the test did not finish."""


class PytestSession:
    """One run of pytest. Iterate over `outcomes`, and then call `finish`."""

    def __init__(
        self,
        tools: Toolbox,
        problem: ProblemSpec,
        solution: Program,
        tests: Sequence[Test],
        closer: ExitStack,
    ) -> None:
        kind = problem.kind
        assert isinstance(kind, Tests)
        self._problem, self._count = problem, len(tests)
        self._channel, to_judge = open_socket_pair(closer)
        to_solution, to_tests = open_socket_pair(closer)
        plan = kind, tests[0].path, [test.key for test in tests], problem.limits.output
        limits = self._for_all_tests(problem.limits)
        if kind.process is Process.SHARED:
            party = Party(tools.sandbox, tests_program(*plan, solution=solution), limits)
            self._solution = self._tests = Side(party, to_judge, to_solution, False, closer)
        else:
            party = Party(tools.sandbox, solution, limits)
            self._solution = Side(party, to_tests, to_tests, False, closer)
            program = tests_program(*plan, working_folder=self._solution.working_folder)
            party = Party(tools.tool_sandbox, program, self._for_all_tests(problem.program_limits))
            self._tests = Side(party, to_judge, to_solution, False, closer)
        for end in (to_judge, to_solution, to_tests):
            end.close()
        self._sides = list(dict.fromkeys((self._solution, self._tests)))
        self._unread = bytearray()
        self._relay = Relay(self._channel, None, self._unread.extend)
        self._spent = dict.fromkeys(self._sides, 0.0)
        """The CPU time that each side had used when this test began."""
        self._began, self._idle = monotonic(), 0.0
        self._free_memory = self._peak = 0
        self._is_ready = False

    def outcomes(self) -> Iterator[Outcome]:
        """Yield each test's outcome, in order, up to the first test that ends a process."""
        while (event := self._next_event()) and event.get("outcome") not in _ENDS_SESSION:
            if event.get("outcome") == "ready" and not self._is_ready:
                self._is_ready = True
                self._peak, self._free_memory = _memory_of(self._solution.pid)
                self._measure()
            elif (execution := self._measure()) and self._solution.is_running:
                yield Outcome(event, execution)
            else:
                break
            with suppress(OSError, ValueError):  # The next wait will find that it has ended.
                os.write(self._channel.fileno(), b".")
        yield self._last_outcome(event)

    def finish(self) -> None:
        """End both processes."""
        self._channel.close()
        for side in self._sides:
            side.stop(Stop.UNNEEDED)
        while not all(side.ending for side in self._sides):
            serve(self._sides, (), None)

    def _for_all_tests(self, limits: Limits) -> Limits:
        """Return the limits for a whole process. This class holds each test to the time limit."""
        return replace(limits, time=limits.time * (self._count + 2))

    def _next_event(self) -> dict[str, Any]:
        """Wait for the tests' next event. It is empty if a process ends or is stopped first."""
        sampled_at = monotonic()
        while all(side.is_running for side in self._sides):
            if self._solution.pid and (end := self._unread.find(b"\n")) >= 0:
                line, self._unread[:] = self._unread[:end], self._unread[end + 1 :]
                return _parsed(line)
            if len(self._unread) > _LONGEST_EVENT:
                return {"outcome": "garbled"}
            with suppress(ConnectionResetError):  # The tests ended with a byte unread.
                serve(self._sides, [self._relay], sampled_at + _SAMPLE_SECONDS - monotonic())
            if (now := monotonic()) >= sampled_at + _SAMPLE_SECONDS:
                self._sample(min(now - sampled_at, LONGEST_SAMPLE_SECONDS))
                sampled_at = now
        return {}

    def _sample(self, seconds: float) -> None:
        """Charge the last `seconds` to the test, and stop a side that has passed its limit."""
        limits = self._problem.limits
        self._idle += seconds * min(side.waiting().idleness for side in self._sides)
        if (cpu := self._cpu_of(self._solution)) > limits.time:
            self._solution.stop(Stop.CPU)
        elif cpu + self._idle > limits.wall:
            self._solution.stop(Stop.WALL)
        elif self._cpu_of(self._tests) > max(limits.time, self._problem.program_limits.time):
            self._tests.stop(Stop.CPU)

    def _cpu_of(self, side: Side) -> float:
        """Return the CPU time that the solution or the tests have used in the current test."""
        return side.total_cpu() - self._spent[side]

    def _measure(self) -> Execution | None:
        """Return what the solution has used in this test, and begin the next. None if it ended."""
        peak, resident = _memory_of(self._solution.pid)
        # The totals are kept as read. A sum of differences could round to more than the total,
        # and a solution that was idle in the next test would then seem to have ended.
        totals = {side: side.total_cpu() for side in self._sides}
        if (cpu := totals[self._solution] - self._spent[self._solution]) < 0:
            return None
        # The kernel keeps one peak for a process. It is this test's only if it has risen.
        memory = max(0, (peak if peak > self._peak else resident) - self._free_memory)
        wall = monotonic() - self._began
        self._spent, self._peak, self._began, self._idle = totals, peak, monotonic(), 0.0
        return Execution(0, Stop.NONE, cpu, wall, memory, 0, b"", b"", b"")

    def _last_outcome(self, event: dict[str, Any]) -> Outcome:
        """End the session, and return the outcome of the test that was running."""
        solution, tests = self._solution, self._tests
        were_tests_first = solution.is_running and not tests.is_running
        deadline = monotonic() + (_GRACE_SECONDS if event.get("outcome") == "gone" else 0)
        while solution.is_running and monotonic() < deadline:
            serve(self._sides, (), deadline - monotonic())
        wall = monotonic() - self._began
        if not solution.is_running:  # Its line is reported only if the tests do not hang up first.
            solution.stop(Stop.CPU)
            while not solution.ending:
                serve(self._sides, (), None)
        self.finish()
        ending, tests_ending = solution.ending, tests.ending
        assert ending and tests_ending
        if isinstance(ending, StartFailure) or isinstance(tests_ending, StartFailure):
            return Outcome({}, ending if isinstance(ending, StartFailure) else tests_ending)
        if were_tests_first and not self._is_ready and not tests_ending.stop:
            said = tests_ending.stderr[-500:].decode(errors="replace")
            return Outcome({}, StartFailure(f"pytest did not start: {said}"))
        ending = replace(ending, cpu=max(0, ending.cpu - self._spent[solution]), wall=wall)
        if ending.stop is Stop.UNNEEDED:
            ending = replace(ending, status=0, stop=Stop.NONE)
        said_last = event if event.get("outcome") in _ENDS_SESSION else {}
        return Outcome(said_last, ending, tests_ending if were_tests_first else None)


def _parsed(line: bytearray) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if type(event := json.loads(line)) is dict and event:
            return event
    return {"outcome": "garbled"}


def _memory_of(pid: int) -> tuple[int, int]:
    """Return a process's peak and present resident bytes, or zeros if they are unknown."""
    peak, resident = _RESIDENT.findall(usage.read(f"/proc/{pid}/status")) or (0, 0)
    return 1024 * int(peak), 1024 * int(resident)
