"""Reads a Mealy machine as JSON, and prints the tests that each of AALpy's oracles would run."""

import json
import random
import sys
from collections.abc import Callable

from aalpy import oracles
from aalpy.automata import MealyMachine, MealyState
from aalpy.base import SUL, Oracle


class Recorder(SUL):  # type: ignore[misc]
    """A system with no fault, which notes its inputs."""

    def __init__(self, machine: MealyMachine) -> None:
        super().__init__()
        self.start = self.state = machine.initial_state
        self.walks: list[list[int]] = []

    def pre(self) -> None:
        self.state = self.start
        self.walks.append([])

    def post(self) -> None:
        pass

    def step(self, letter: int) -> object:
        self.walks[-1].append(letter)
        output = self.state.output_fun[letter]
        self.state = self.state.transitions[letter]
        return output


def without_prefixes(walks: list[list[int]]) -> list[list[int]]:
    """In the peer's favour: a test that only begins another one adds nothing."""
    prefixes = {tuple(walk[:length]) for walk in walks for length in range(len(walk))}
    return [walk for walk in walks if tuple(walk) not in prefixes]


def main() -> None:
    task = json.load(sys.stdin)
    inputs, budget = list(range(task["inputs"])), task["budget"]
    states = [MealyState(number) for number in range(task["states"])]
    for arc, (target, output) in enumerate(zip(task["targets"], task["outputs"], strict=True)):
        state, letter = divmod(arc, len(inputs))
        states[state].transitions[letter] = states[target]
        states[state].output_fun[letter] = output
    machine = MealyMachine(states[0], states)
    machine.compute_prefixes()

    def tests(make: Callable[[Recorder], Oracle], seed: int) -> list[list[int]]:
        random.seed(seed)
        recorder = Recorder(machine)
        make(recorder).find_cex(machine)
        return recorder.walks

    # A random test has a reset and several inputs, so this many pass the budget.
    count = budget // 4
    makers: dict[str, Callable[[Recorder], Oracle]] = {
        "Wp": lambda sul: oracles.WpMethodEqOracle(inputs, sul, len(states)),
        "random Wp": lambda sul: oracles.RandomWpMethodEqOracle(inputs, sul, num_tests=count),
        "random W": lambda sul: oracles.RandomWMethodEqOracle(
            inputs, sul, count // len(states) + 1
        ),
        "random walk": lambda sul: oracles.RandomWalkEqOracle(inputs, sul, budget),
    }
    runs = {name: [tests(make, seed) for seed in task["seeds"]] for name, make in makers.items()}
    runs["Wp"] = [without_prefixes(runs["Wp"][0])]  # It draws nothing.
    json.dump(runs, sys.stdout)


main()
