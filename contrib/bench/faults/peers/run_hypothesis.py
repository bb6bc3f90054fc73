"""Hypothesis's stateful testing, on a model and a system that live in Node.

The first line of input is the task. After it, each request that we print gets one line in reply.
"""

import contextlib
import importlib
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from hypothesis import HealthCheck, Phase, Verbosity, seed, settings, stateful
from hypothesis import strategies as st


class PlantedFaultError(Exception):
    """The system did not show what the model expects."""


def ask(**request: object) -> Any:
    print(json.dumps(request), flush=True)
    reply = sys.stdin.readline()
    if not reply:
        sys.exit()
    return json.loads(reply)


class Remote(stateful.RuleBasedStateMachine):
    """`offered` maps each action that may be open to the lists that its scripts give now."""

    def __init__(self) -> None:
        super().__init__()
        self.offered: dict[str, dict[str, list[object]]] = ask(reset=True)["offered"]


def strategy(action: str, name: str, domain: Any) -> st.SearchStrategy[Any]:
    if isinstance(domain, str):
        return st.runner().flatmap(lambda machine: st.sampled_from(machine.offered[action][name]))
    if isinstance(domain, list):
        return st.sampled_from(domain)
    return st.integers(domain["minimum"], domain["maximum"])


def rule(action: str, parameters: dict[str, Any]) -> Callable[..., None]:
    def perform(machine: Remote, **given: object) -> None:
        reply = ask(action=action, given=given)
        if reply["failed"]:
            raise PlantedFaultError
        machine.offered = reply["offered"]

    perform.__name__ = action
    strategies: dict[str, Any] = {
        name: strategy(action, name, domain) for name, domain in parameters.items()
    }
    as_rule: Callable[[Callable[..., None]], Callable[..., None]] = stateful.rule(**strategies)
    return stateful.precondition(lambda machine: action in machine.offered)(as_rule(perform))


def main() -> None:
    task = json.loads(sys.stdin.readline())
    # Hypothesis favours the constants in local modules, where a model in Python would have them.
    Path("model_constants.py").write_text(f"CONSTANTS = {task['constants']}\n")
    sys.path.append(str(Path.cwd()))
    importlib.import_module("model_constants")

    rules = {action: rule(action, parameters) for action, parameters in task["actions"].items()}
    options = settings(
        max_examples=sys.maxsize,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[Phase.generate, Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    run: Callable[..., None] = stateful.run_state_machine_as_test
    with contextlib.suppress(PlantedFaultError):
        run(seed(task["seed"])(type("Machine", (Remote,), rules)), settings=options)


main()
