// Tests the shop from its model: finds the fault, shrinks it, goes on around it and writes a report.
// Usage: node run.js [SERVER [REPORT [SEED]]]
import { readFile, writeFile } from "node:fs/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { openShop } from "./shop.js";
import { newVisitor } from "./visitor.js";

const [command = "graphwalker-mcp", reportFile = "shop-report.html", seed = "1"] = process.argv.slice(2);
const model = JSON.parse(await readFile(new URL("model.json", import.meta.url), "utf8"));
const client = new Client({ name: "shop-example", version: "1.0.0" });
await client.connect(new StdioClientTransport({ command }));
const shop = await openShop();

/** @param {string} name @param {Record<string, unknown>} args @returns {Promise<any>} */
async function call(name, args) {
  const { isError, structuredContent } = await client.callTool({ name, arguments: args });
  if (isError) throw new Error(`${name}: ${JSON.stringify(structuredContent)}`);
  return structuredContent;
}

/** Runs an execution as a new customer, and gives its failure if it has one. @param {string} execution_id */
async function test(execution_id) {
  const perform = newVisitor(shop.url);
  for (;;) {
    const { completed, element } = await call("next_step", { execution_id });
    if (completed) return undefined;
    try {
      await perform(element);
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      await call("report_failure", { execution_id, message });
      return { ...element, message };
    }
  }
}

/** @param {string} execution_id */
async function shrink(execution_id) {
  for (;;) {
    const reply = await call("shrink_failure", { execution_id });
    if (reply.done) return reply;
    await test(reply.execution_id);
  }
}

try {
  const { execution_id } = await call("start_execution", { model, seed: Number(seed) });
  for (let failure; (failure = await test(execution_id)); ) {
    console.log(`Step ${failure.step}, ${failure.name}, failed. ${failure.message}`);
    const { path, steps, reruns } = await shrink(execution_id);
    console.log(`Shrunk to ${steps} steps in ${reruns} reruns:`);
    for (const { kind, name } of path) if (kind === "edge") console.log(`  ${name}`);
    console.log(`Going on without ${failure.name}.`);
    await call("restart_execution", { execution_id, keep_coverage: true, avoid: [failure.id] });
  }
  const { summary, text } = await call("export_report", { execution_id, format: "html" });
  await writeFile(reportFile, text);
  console.log(`${summary}\nThe report is in ${reportFile}.`);
} finally {
  await client.close();
  shop.close();
}
