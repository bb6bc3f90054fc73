// Every tool and every error code, through each official client and in both protocol eras.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import contract from "./contract.js";
import drafts from "./drafts.js";
import runs from "./runs.js";
import { clients, connect } from "./session.js";

const header = readFileSync(new URL("../../include/graphwalker/error.h", import.meta.url), "utf8");
const notTheClientsDoing = ["internal", "storage_error"];
const codes = [...header.matchAll(/X\(GW_\w+, "(\w+)"\)/g)]
  .map(([, code]) => code)
  .filter((code) => !notTheClientsDoing.includes(code));

const introduction = {
  name: "the server introduces itself, and refuses a tool that it does not have",
  async run({ client, call }) {
    const { name, version } = client.getServerVersion();
    assert.equal(name, "graphwalker-mcp");
    assert.deepEqual(await call("health"), { status: "ok", server_version: version });
    assert.match(client.getInstructions(), /next_step/);
    await assert.rejects(client.callTool({ name: "fly" }), { code: -32602 });
  },
};

for (const kind of clients)
  test(kind.name, async (t) => {
    const seen = { tools: new Set(), codes: new Set() };
    let listed;
    for (const { name, flags = [], run } of [introduction, ...contract, ...drafts, ...runs])
      await t.test(name, async () => {
        const server = await connect(kind, flags, seen);
        listed = server.tools.map((tool) => tool.name);
        await run(server, () => connect(kind, flags, seen)).finally(server.close);
      });
    await t.test("every tool has succeeded", () => assert.deepEqual([...seen.tools].sort(), listed));
    await t.test("every code has come", () => assert.deepEqual([...seen.codes].sort(), codes.sort()));
  });
