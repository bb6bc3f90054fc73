"""Calls your step functions for `graphwalker run`. docs/running.md has the protocol.

`steps` is a class or a function that gives an object with a method for each name. It is called
again before each walk, and what it gives is entered if it is a context manager. An object that is
given as it is cannot be reset.

A method gets those of the edge's arguments that it names, and if it names them `expected`,
`variables` and `step`, the whole request. It fails by raising. Where the model expects a value, what
the method returns is compared with it; only one that names `expected` may return None instead.
"""

from __future__ import annotations

import asyncio
import contextlib
import functools
import inspect
import json
import os
import re
import subprocess
import tempfile
import traceback
import unicodedata
from collections.abc import Awaitable, Callable, Coroutine
from typing import IO, Any

Json = dict[str, Any]
Wait = Callable[[Awaitable[Any]], Awaitable[Any]]


@functools.cache
def _parameters(function: Callable[..., Any]) -> tuple[frozenset[str], bool]:
    """The names that a function takes, and whether it takes any other."""
    declared = inspect.signature(function).parameters
    return frozenset(declared), any(p.kind is p.VAR_KEYWORD for p in declared.values())


@functools.cache
def _spellings(name: str) -> tuple[str, str]:
    """What a method of this name may be called, the second unless that is a reserved word."""
    spelt = unicodedata.normalize("NFKC", re.sub(r"^(?=\d)|\W", "_", name))
    return spelt + "_", spelt


def _start_runner(words: tuple[object, ...], errors: IO[bytes]) -> subprocess.Popen[bytes]:
    command = [os.environ.get("GRAPHWALKER", "graphwalker"), "run", *map(str, words)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors)


class _Adapter:
    def __init__(self, steps: Any, wait: Wait) -> None:
        self.steps, self.wait = steps, wait
        self.system: Any = None
        self.cleanup = contextlib.AsyncExitStack()
        self.first_error: BaseException | None = None

    async def result(self, value: Any) -> Any:
        return await self.wait(value) if inspect.isawaitable(value) else value

    def method(self, name: str) -> Any:
        marked, spelt = _spellings(name)
        found = getattr(self.system, marked, None) or getattr(self.system, spelt, None)
        return found if callable(found) else None

    async def reset(self, request: Json) -> Json:
        await self.cleanup.aclose()
        if not callable(self.steps):
            self.system = self.steps
        elif hasattr(made := await self.result(self.steps()), "__aenter__"):
            self.system = await self.result(made.__aenter__()) or made
            self.cleanup.push_async_callback(lambda: self.result(made.__aexit__(None, None, None)))
        elif hasattr(made, "__enter__"):
            self.system = self.cleanup.enter_context(made) or made
        else:
            self.system = made
        missing = [name for name in request.get("names", []) if not self.method(name)]
        return {"missing": missing, "can_reset": callable(self.steps)}

    async def step(self, request: Json) -> Json:
        if not request["name"]:
            return {}
        method = self.method(request["name"])
        named, takes_all = _parameters(getattr(method, "__func__", method))
        offered = {"step": request, "variables": request["variables"]}
        offered["expected"] = request.get("expected")
        given = {key: value for key, value in offered.items() if key in named}
        for key, value in request["arguments"].items():
            if key not in given if takes_all else key in named:
                given[key] = value
        if (returned := method(**given)) is not None:
            returned = await self.result(returned)
        reply = {"values": request["values"]} if "values" in request else {}
        is_awaited = "expected" in request or "alternatives" in request
        if is_awaited and (returned is not None or "expected" not in named):
            reply["observed"] = returned
        return reply

    async def answer(self, request: Json) -> str:
        try:
            action = self.reset if request["do"] == "reset" else self.step
            reply = await action(request)
            return json.dumps(reply, allow_nan=False) if reply else "{}"
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # noqa: BLE001 - pytest.fail raises no Exception.
            self.first_error = self.first_error or error
            frames = traceback.extract_tb(error.__traceback__)
            theirs = [frame for frame in frames if frame.filename != __file__] or frames
            lines = traceback.format_exception_only(type(error), error)
            where = f"{os.path.basename(theirs[-1].filename)}:{theirs[-1].lineno}"
            text = "".join(lines + traceback.format_list(theirs)).rstrip()
            return json.dumps({"failure": text, "signature": f"{type(error).__name__} at {where}"})

    async def converse(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        async with self.cleanup:
            for line in requests:
                replies.write((await self.answer(json.loads(line.decode()))).encode() + b"\n")
                replies.flush()

    async def run(self, words: tuple[object, ...]) -> None:
        __tracebackhide__ = True
        with tempfile.TemporaryFile() as said:
            with _start_runner(words, said) as runner:
                assert runner.stdin and runner.stdout
                await self.converse(runner.stdout, runner.stdin)
            said.seek(0)
            summary = said.read().decode(errors="replace")
        if runner.returncode:
            raise AssertionError(summary) from self.first_error
        print(summary, end="")


def _without_loop(steps: Any, work: Callable[[_Adapter], Coroutine[Any, Any, None]]) -> None:
    """Runs a loop only while an async step does, so that the others may start their own."""
    __tracebackhide__ = True
    with contextlib.closing(asyncio.new_event_loop()) as loop, contextlib.suppress(StopIteration):

        async def wait(awaitable: Awaitable[Any]) -> Any:
            return loop.run_until_complete(awaitable)

        work(_Adapter(steps, wait)).send(None)


def serve(steps: Any) -> None:
    """As the command of `graphwalker run MODEL -- python3 FILE`."""
    with open(3, "rb") as requests, open(4, "wb") as replies:
        _without_loop(steps, lambda adapter: adapter.converse(requests, replies))


def run(steps: Any, *words: object) -> None:
    """Inside a test: `graphwalker run WORDS`. Raises AssertionError unless that passes."""
    __tracebackhide__ = True
    _without_loop(steps, lambda adapter: adapter.run(words))


async def run_async(steps: Any, *words: object) -> None:
    """The same inside an async test, on its loop."""
    __tracebackhide__ = True
    await _Adapter(steps, lambda awaitable: awaitable).run(words)
