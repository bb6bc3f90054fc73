// The built server behind an official client, with every reply checked against the schemas that the
// server publishes.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as SdkClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as SdkTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import Ajv from "ajv/dist/2020.js";

const clientInfo = { name: "test", version: "1" };
const negotiating = (mode) => new Client(clientInfo, { versionNegotiation: { mode } });

export const clients = [
  { name: "sdk", make: () => new SdkClient(clientInfo), Transport: SdkTransport },
  { name: "client, with initialize", make: () => negotiating("legacy"), revision: "2025-11-25" },
  { name: "client, with discovery", make: () => negotiating("auto"), revision: "2026-07-28" },
];

const ajv = new Ajv({ allowUnionTypes: true });
const compiled = new Map();

function validator(schema) {
  const key = JSON.stringify(schema);
  if (!compiled.has(key)) compiled.set(key, ajv.compile(schema));
  return compiled.get(key);
}

function assertConforms(schema, value, what) {
  const validate = validator(schema);
  assert.ok(validate(value), `${what}: ${ajv.errorsText(validate.errors)}: ${JSON.stringify(value)}`);
}

// The published schemas allow more fields, so that a later version may add some. Ours must not.
function closed(schema) {
  if (schema.items) return { ...schema, items: closed(schema.items) };
  if (!schema.properties) return schema;
  const properties = Object.entries(schema.properties).map(([name, field]) => [name, closed(field)]);
  return { ...schema, properties: Object.fromEntries(properties), additionalProperties: false };
}

// Input schemas have one type for each value, though the server also takes null, and an id for an element.
function asPublished(args) {
  const elements = (list) => list.map((each) => (typeof each === "string" ? { id: each } : each));
  const given = Object.entries(args).filter(([, value]) => value !== null);
  return Object.fromEntries(given.map(([key, value]) => [key, ["avoid", "path"].includes(key) ? elements(value) : value]));
}

// Adds to `seen.tools` each tool that succeeds, and to `seen.codes` each code of a failure.
export async function connect({ make, revision, Transport = StdioClientTransport }, flags, seen) {
  const transport = new Transport({ command: process.env.GW_SERVER, args: flags, stderr: "pipe" });
  let errors = "";
  transport.stderr.on("data", (text) => (errors += text));
  const client = make();
  client.onerror = (error) => (errors += error);
  await client.connect(transport);
  if (revision) assert.equal(client.getNegotiatedProtocolVersion(), revision);
  const { tools } = await client.listTools();
  const toolNamed = (name) => tools.find((tool) => tool.name === name);

  async function outcome(name, args, fails) {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: args });
    assert.equal(isError, fails, `${name}: ${content[0].text}`);
    assert.deepEqual(content.map(({ text }) => JSON.parse(text)), [structuredContent]);
    assertConforms(closed(toolNamed(name).outputSchema), structuredContent, `output of ${name}`);
    return structuredContent;
  }

  return {
    client,
    tools,
    async call(name, args = {}) {
      assertConforms(toolNamed(name).inputSchema, asPublished(args), `input of ${name}`);
      const result = await outcome(name, args, false);
      seen.tools.add(name);
      return result;
    },
    async refused(code, name, args) {
      const failure = await outcome(name, args, true);
      assert.equal(failure.code, code, failure.message);
      seen.codes.add(code);
      return failure;
    },
    async close() {
      await client.close();
      assert.equal(errors, "");
    },
  };
}
