// The messages themselves, against the JSON Schemas of the MCP specification.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import addFormats from "ajv-formats";
import Ajv from "ajv/dist/2020.js";
import { StdioServer } from "../../contrib/stdio-server.js";

const folder = new URL("../../../shared/mcp-schema/", import.meta.url);
const skip = !existsSync(folder) && "../shared/mcp-schema is absent";

function checkerOf(revision) {
  const ajv = addFormats(new Ajv({ strict: false }));
  ajv.addSchema(JSON.parse(readFileSync(new URL(`${revision}.json`, folder))), "mcp");
  return (definition, message) =>
    assert.ok(ajv.validate(`mcp#/$defs/${definition}`, message), `${definition}: ${ajv.errorsText()}`);
}

const metaOf = (revision) => ({
  _meta: {
    "io.modelcontextprotocol/protocolVersion": revision,
    "io.modelcontextprotocol/clientCapabilities": {},
  },
});

async function checkSharedMethods(server, check, meta) {
  for (const [definition, method, params] of [
    ["ListToolsResult", "tools/list"],
    ["CallToolResult", "tools/call", { name: "create_model" }],
    ["CallToolResult", "tools/call", { name: "next_step", arguments: { execution_id: "none" } }],
    ["ListResourcesResult", "resources/list"],
    ["ListResourceTemplatesResult", "resources/templates/list"],
    ["ListPromptsResult", "prompts/list"],
  ]) {
    const reply = await server.request(method, { ...params, ...meta });
    check("JSONRPCResultResponse", reply);
    check(definition, reply.result);
  }
  check("JSONRPCErrorResponse", await server.request("tools/call", { name: "fly", ...meta }));
  check("JSONRPCErrorResponse", await server.request("prompts/get", meta));
  for (const line of ["{", "[]", '{"jsonrpc":"2.0","id":null,"method":"ping"}'])
    check("JSONRPCErrorResponse", await server.exchange(line));
}

function start(t) {
  const server = new StdioServer(process.env.GW_SERVER);
  t.after(async () => assert.equal(await server.close(), 0));
  return server;
}

test("replies conform to revision 2025-11-25", { skip }, async (t) => {
  const server = start(t);
  const check = checkerOf("2025-11-25");
  check("InitializeResult", (await server.initialize()).result);
  check("EmptyResult", (await server.request("ping")).result);
  await checkSharedMethods(server, check, {});
});

test("replies conform to revision 2026-07-28", { skip }, async (t) => {
  const server = start(t);
  const check = checkerOf("2026-07-28");
  check("DiscoverResultResponse", await server.request("server/discover", metaOf("2026-07-28")));
  check("UnsupportedProtocolVersionError", await server.request("tools/list", metaOf("2099-01-01")));
  await checkSharedMethods(server, check, metaOf("2026-07-28"));
});
