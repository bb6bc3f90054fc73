"""The built server behind the official Python client, called as each host's model could call it."""

import json
import os
from dataclasses import dataclass
from typing import Any

import jsonschema
import pytest
from converters import CONVERTERS, Schemas
from mcp import Client, StdioServerParameters
from mcp.types import TextContent, TextResourceContents

pytestmark = pytest.mark.anyio

SERVER = StdioServerParameters(command=os.environ["GW_SERVER"])
BLANKS = {"string": "", "integer": 0, "number": 0, "boolean": False, "array": [], "object": {}}
AMOUNT = {"amount": {"type": "integer", "minimum": 1, "maximum": 3}}
GENERATOR = "random(length(200))"


@pytest.fixture
def anyio_backend() -> str:
    return "asyncio"


def fitted(schema: Any, value: Any) -> Any:
    """The value as the schema lets a model write it: free objects as text, and no member absent
    that it requires."""
    schema = schema.get("anyOf", [schema])[0]
    if isinstance(value, list):
        return [fitted(schema["items"], item) for item in value]
    if not isinstance(value, dict):
        return value
    members = schema.get("properties", {})
    result = {name: blank(members[name]) for name in schema.get("required", [])}
    for name, member in value.items():
        if isinstance(member, dict):
            result[name + "_json"] = json.dumps(member)
        else:
            result[name] = fitted(members[name], member)
    assert set(result) <= set(members)
    return result


def blank(schema: Any) -> Any:
    if jsonschema.Draft202012Validator(schema).is_valid(None):
        return None
    return schema["enum"][0] if "enum" in schema else BLANKS[schema["type"]]


@dataclass
class Host:
    client: Client
    schemas: Schemas
    revision: int = 0

    async def reply(self, tool: str, /, **wanted: Any) -> Any:
        arguments = fitted(self.schemas[tool], wanted)
        # Revision 0 is a real one, so a model that must name a revision names the last it saw.
        for name in ("revision", "expected_revision"):
            if arguments.get(name) == 0 and arguments["draft_id"]:
                arguments[name] = self.revision
        jsonschema.validate(arguments, self.schemas[tool])
        reply = (await self.client.call_tool(tool, arguments)).structured_content
        self.revision = reply.get("revision", self.revision)
        return reply

    async def call(self, tool: str, /, **wanted: Any) -> Any:
        reply = await self.reply(tool, **wanted)
        assert "code" not in reply, f"{tool}: {reply}"
        return reply


async def build_bank(host: Host) -> str:
    created = await host.call("create_model", name="Bank", actions=["balance = 0;"])
    draft: str = created["draft_id"]
    await host.call("add_vertex", draft_id=draft, id="v", name="v_Balance", expect="balance")
    loop = {"source_vertex_id": "v", "target_vertex_id": "v", "parameters": AMOUNT}
    deposit = {"name": "e_Deposit", "actions": ["balance += amount;"]}
    await host.call("add_edge", draft_id=draft, **deposit, **loop)
    withdraw = {"name": "e_Withdraw", "guard": "amount <= balance"}
    operations = [
        {"op": "add_edge", "actions": ["balance -= amount;"], **withdraw, **loop},
    ]
    await host.call("edit_model", draft_id=draft, operations=operations)
    start = {"op": "update_model", "start_element_id": "v", "generator": GENERATOR}
    await host.call("edit_model", draft_id=draft, operations_json=json.dumps([start]))
    assert (await host.call("validate_model", draft_id=draft))["valid"]
    return draft


async def passes(host: Host, execution: str) -> bool:
    """Walks a bank whose fault is that it keeps the last of the money."""
    balance = 0
    observed: dict[str, str] = {}
    while True:
        reply = await host.reply("next_step", execution_id=execution, **observed)
        if "code" in reply:
            assert reply.get("failed", {}).get("expected") == 0, reply
            return False
        if reply["completed"]:
            return True
        step = reply["element"]
        observed = {"observed": str(balance)} if step["name"] == "v_Balance" else {}
        if step["name"] == "e_Deposit":
            balance += step["arguments"]["amount"]
        elif step["name"] == "e_Withdraw" and step["arguments"]["amount"] < balance:
            balance -= step["arguments"]["amount"]


async def find_and_shrink(host: Host) -> None:
    draft = await build_bank(host)
    run = (await host.call("start_execution", draft_id=draft, seed=7))["execution_id"]
    assert not await passes(host, run)
    while not (shrunk := await host.call("shrink_failure", execution_id=run))["done"]:
        await passes(host, shrunk["execution_id"])
    assert shrunk["minimal"]
    assert [step["arguments"] for step in shrunk["path"] if "arguments" in step] == [
        {"amount": 1}
    ] * 2
    report = await host.call("export_report", execution_id=run, format="markdown")
    assert "expected 0, but observed 1" in json.dumps(report)

    replay = await host.call("start_execution", draft_id=draft, case=shrunk["case"])
    assert not await passes(host, replay["execution_id"])

    suite = await host.call(
        "generate_paths", draft_id=draft, generator="random(edge_coverage(100))"
    )
    assert [len(path["edges"]) for path in suite["paths"]] == [2]

    model = (await host.call("export_model", draft_id=draft))["model"]
    inline = (await host.call("start_execution", model=model))["execution_id"]
    await host.call("next_step", execution_id=inline)
    failed = await host.call("report_failure", execution_id=inline, message="No balance shows.")
    assert failed["element"]["name"] == "v_Balance"


@pytest.mark.parametrize("converter", CONVERTERS)
async def test_a_fault_is_found_with_converted_schemas(converter: str) -> None:
    async with Client(SERVER) as client:
        tools = (await client.list_tools()).tools
        schemas = CONVERTERS[converter](tools)
        assert {name: set(schema.get("properties", {})) for name, schema in schemas.items()} == {
            tool.name: set(tool.input_schema["properties"]) for tool in tools
        }
        await find_and_shrink(Host(client, schemas))


@pytest.mark.parametrize("mode", ["legacy", "auto"])
async def test_the_python_client_reads_resources_and_the_prompt(mode: Any) -> None:
    async with Client(SERVER, mode=mode) as client:
        assert (await client.call_tool("health")).structured_content["status"] == "ok"
        uris = [str(resource.uri) for resource in (await client.list_resources()).resources]
        assert "graphwalker://docs/model-format.md" in uris
        for uri in uris:
            [page] = (await client.read_resource(uri)).contents
            assert isinstance(page, TextResourceContents) and page.text.startswith("# ")
        [prompt] = (await client.list_prompts()).prompts
        arguments = {argument.name: "a bank" for argument in prompt.arguments or []}
        [message] = (await client.get_prompt(prompt.name, arguments)).messages
        assert isinstance(message.content, TextContent) and "shrink_failure" in message.content.text
