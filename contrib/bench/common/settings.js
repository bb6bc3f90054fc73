// The command line of main.js. Options that only the C driver knows are ignored.
import { randomInt } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({ strict: false });
const text = (name = "") => (typeof values[name] === "string" ? values[name] : undefined);

export const settings = {
  build: positionals[0],
  sections: positionals.slice(1),
  help: Boolean(values.help),
  quick: Boolean(values.quick),
  peers: !values["no-peers"],
  halves: values.unseen ? ["seen", "unseen"] : ["seen"],
  seed: Number(text("seed") ?? randomInt(1_000_000)),
  vertices: Number(text("vertices")),
  generator: text("generator") ?? "explore(never)",
  real: text("real"),
  protocols: text("protocols"),
  plot: text("plot") ?? join(positionals[0], "faults.svg"),
};

/** @param {string} label */
export const isChosen = (label) => label.includes(text("only") ?? "");

/** @param {number} usual */
export const seedCount = (usual) => Number(text("seeds") ?? (settings.quick ? Math.ceil(usual / 10) : usual));

const scratch = mkdtempSync(join(tmpdir(), "graphwalker-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** @param {string} name */
export const scratchPath = (name) => join(scratch, name);
