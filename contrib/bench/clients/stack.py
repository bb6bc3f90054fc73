"""One system with steps that cost nothing, under three testers. An action is an edge and a check.

Usage: stack.py adapter | hypothesis ACTIONS; AltWalker imports it as its tests. At the end it writes
the actions a second, from the first to the last, into the file that RATE_FILE names.
"""

# ruff: noqa: N802 - Steps have the names of their elements.

import atexit
import importlib
import os
import sys
import time
from pathlib import Path
from typing import Any

times: list[float] = []


class System:
    def __init__(self) -> None:
        self.items: list[int] = []

    def e_Push(self) -> None:
        self.items.append(0)

    def e_Pop(self) -> None:
        self.items.pop()

    def e_Clear(self) -> None:
        self.items.clear()

    def check(self, size: int) -> None:
        assert len(self.items) == size
        times.append(time.perf_counter())


class Stack(System):
    def v_Stack(self, data: dict[str, str]) -> None:
        self.check(int(data["n"]))


class Steps(System):
    def v_Stack(self, variables: dict[str, int]) -> None:
        self.check(variables["n"])


def under_hypothesis(actions: int) -> None:
    hypothesis: Any = importlib.import_module("hypothesis")
    stateful: Any = importlib.import_module("hypothesis.stateful")

    def start(machine: Any) -> None:
        stateful.RuleBasedStateMachine.__init__(machine)
        machine.system, machine.n = System(), 0

    def push(machine: Any) -> None:
        machine.system.e_Push()
        machine.n += 1

    def pop(machine: Any) -> None:
        machine.system.e_Pop()
        machine.n -= 1

    def clear(machine: Any) -> None:
        machine.system.e_Clear()
        machine.n = 0

    def check(machine: Any) -> None:
        machine.system.check(machine.n)

    members = {
        "__init__": start,
        "push": stateful.precondition(lambda machine: machine.n < 8)(stateful.rule()(push)),
        "pop": stateful.precondition(lambda machine: machine.n > 0)(stateful.rule()(pop)),
        "clear": stateful.rule()(clear),
        "check": stateful.invariant()(check),
    }
    examples = actions // hypothesis.settings().stateful_step_count
    stateful.run_state_machine_as_test(
        type("Machine", (stateful.RuleBasedStateMachine,), members),
        settings=hypothesis.settings(max_examples=examples, database=None, deadline=None),
    )


@atexit.register
def write_rate() -> None:
    if len(times) > 1:
        Path(os.environ["RATE_FILE"]).write_text(str((len(times) - 1) / (times[-1] - times[0])))


if __name__ == "__main__":
    if sys.argv[1] == "hypothesis":
        under_hypothesis(int(sys.argv[2]))
    else:
        importlib.import_module("graphwalker").serve(Steps)
