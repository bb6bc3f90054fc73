"""Each converter gives, by a tool's name, the JSON Schema that its host's model would be held to."""

import json
import subprocess
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any

from agents.mcp import MCPServerStdio, MCPUtil
from agents.strict_schema import ensure_strict_json_schema
from google.genai import _mcp_utils, types
from mcp.types import Tool

Schemas = dict[str, Any]


def from_gemini(schema: types.Schema | None) -> Any:
    assert schema
    return schema.json_schema.model_dump(mode="json", by_alias=True, exclude_none=True)


def google_declaration(tools: list[Tool]) -> Schemas:
    def convert(tool: Tool) -> Any:
        declaration = {"name": tool.name, "parameters": tool.input_schema}
        return from_gemini(types.FunctionDeclaration.model_validate(declaration).parameters)

    return {tool.name: convert(tool) for tool in tools}


def google_mcp(tools: list[Tool]) -> Schemas:
    return {
        str(declaration.name): from_gemini(declaration.parameters)
        for converted in _mcp_utils.mcp_to_gemini_tools(tools)
        for declaration in converted.function_declarations or []
    }


def openai_mcp(tools: list[Tool]) -> Schemas:
    """Strict, with null for an unused member; a tool with a free object keeps its own schema, and
    so does one with no arguments."""
    server = MCPServerStdio({"command": "graphwalker-mcp"})  # Never started.
    converted = [MCPUtil.to_function_tool(tool, server, True) for tool in tools]
    for tool in converted:
        members = tool.params_json_schema["properties"]
        assert tool.strict_json_schema or not members or '_json"' in json.dumps(members), tool.name
    return {tool.name: tool.params_json_schema for tool in converted}


def openai_strict(tools: list[Tool]) -> Schemas:
    """Every member is required, none may be null, and a free object can only be empty."""
    return {tool.name: ensure_strict_json_schema(deepcopy(tool.input_schema)) for tool in tools}


def vercel(provider: str, _tools: list[Tool]) -> Schemas:
    """This SDK lists the tools with its own client."""
    script = Path(__file__).with_name("vercel.js")
    return dict(json.loads(subprocess.check_output(["node", script, provider])))


CONVERTERS: dict[str, Callable[[list[Tool]], Schemas]] = {
    "google-declaration": google_declaration,
    "google-mcp": google_mcp,
    "openai-mcp": openai_mcp,
    "openai-strict": openai_strict,
    "vercel-google": partial(vercel, "google"),
    "vercel-openai": partial(vercel, "openai"),
}
