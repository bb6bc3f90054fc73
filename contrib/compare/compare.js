// Sends the same seeded calls to the reference server and to ours. Each field of the reference's
// reply must be in ours with the same value, unless intended.js knows why not.
import { Dice } from "./dice.js";
import intended from "./intended.js";
import sequences, { hoarding } from "./sequences.js";
import { StdioServer } from "../stdio-server.js";

/** @typedef {import("./intended.js").Difference} Difference */

const [referencePath, ourPath, count = "300", firstSeed = "1"] = process.argv.slice(2);
const uuid = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
// Wording is each server's own, and so are the ids of its drafts and executions.
const freeText = ["message", "draft_id", "execution_id"];

/** @type {Map<string, {times: number, example: string}>} */
const unintended = new Map();
const explained = new Map(intended.map(({ name }) => [name, 0]));
let calls = 0;

/** The servers' states have parted, so the rest of a sequence would show nothing new. */
class Parted extends Error {}

/** Equal, but for the last bits of a ratio and for ids that a server made up. @param {any} theirs @param {any} ours */
function alike(theirs, ours) {
  if (typeof theirs === "number" && typeof ours === "number") return Math.abs(theirs - ours) < 1e-12;
  return theirs === ours || (uuid.test(theirs) && uuid.test(ours));
}

/** @param {any} theirs @param {any} ours @returns {Generator<[string, any, any]>} */
function* differences(theirs, ours, path = "") {
  if (theirs && ours && typeof theirs === "object" && typeof ours === "object") {
    const whole = Array.isArray(theirs) || path.startsWith("model");
    for (const key of Object.keys(whole ? { ...theirs, ...ours } : theirs))
      if (path || !freeText.includes(key) || typeof ours[key] !== "string")
        yield* differences(theirs[key], ours[key], path ? `${path}.${key}` : key);
  } else if (!alike(theirs, ours)) {
    yield [path, theirs, ours];
  }
}

/** @param {StdioServer} server @param {string} name @param {object} args */
async function resultOf(server, name, args) {
  const { result, error } = await server.request("tools/call", { name, arguments: args });
  if (error) return { code: error.code, message: error.message };
  // The reference gives no code for a mistyped argument.
  return result.structuredContent ?? { code: "invalid_input", message: result.content[0].text };
}

/** What of a result can be the same on both servers. @param {string} tool @param {any} args @param {any} result */
function comparable(tool, args, result) {
  const view = structuredClone(result);
  if (view.issues) view.issues = view.issues.length === 0 === view.valid;
  if (view.seed !== undefined && (args.seed ?? null) === null && tool === "start_execution") view.seed = "chosen";
  if (tool === "convert_graphml")
    view.model?.models[0].vertices.sort((/** @type {any} */ a, /** @type {any} */ b) => a.id.localeCompare(b.id));
  return view;
}

/** @param {unknown} value */
const brief = (value) => JSON.stringify(value)?.slice(0, 300);

/** @param {Difference} difference @param {string} where */
function record(difference, where) {
  const rule = intended.find(({ applies }) => applies(difference));
  if (rule) {
    explained.set(rule.name, (explained.get(rule.name) ?? 0) + 1);
    return !rule.parts;
  }
  const { tool, args, earlier, path, theirs, ours, theirValue, ourValue } = difference;
  const outcomes = `${theirs.code ?? "ok"}, ${ours.code ?? "ok"}`;
  const kind = `${tool}: ${path.replace(/\d+/g, "N")} (${outcomes}) ${args.spoiled ?? args.script ?? earlier[0]?.args.model?.models?.[0]?.generator ?? ""}`;
  const example = [
    `  at ${where}: ${brief({ ...args, model: undefined, graphml: args.graphml?.replace?.(/<.*?>/g, " ") })}`,
    `  theirs: ${brief(theirs.message ?? theirs.issues ?? theirValue)}`,
    `  ours: ${brief(ours.message ?? ours.issues ?? ourValue)}`,
  ].join("\n");
  const known = unintended.get(kind) ?? { times: 0, example };
  unintended.set(kind, { ...known, times: known.times + 1 });
  return false;
}

/** @param {StdioServer[]} servers @param {string} where @returns {import("./sequences.js").Call} */
function callerOf([reference, server], where) {
  /** @type {Map<unknown, string>} Our ids, by the reference's. */
  const ids = new Map();
  /** @type {Difference["earlier"]} */
  const earlier = [];
  return async (tool, args) => {
    const ourArgs = Object.entries(args).map(([name, value]) => [name, ids.get(value) ?? value]);
    const [theirs, ours] = await Promise.all([
      resultOf(reference, tool, args),
      resultOf(server, tool, Object.fromEntries(ourArgs)),
    ]);
    calls++;
    for (const id of ["draft_id", "execution_id"]) if (theirs[id] && ours[id]) ids.set(theirs[id], ours[id]);
    const found = theirs.code === ours.code
      ? differences(comparable(tool, args, theirs), comparable(tool, args, ours))
      : [["code", theirs.code, ours.code]];
    for (const [path, theirValue, ourValue] of found) {
      const inStep = record({ tool, args, earlier, theirs, ours, path, theirValue, ourValue }, where);
      // Validating, and starting one more execution, leave all that later calls use as it was.
      if (!inStep && !["validate_model", "start_execution"].includes(tool)) throw new Parted();
    }
    earlier.push({ tool, args, theirs });
    return theirs;
  };
}

/** @param {(servers: StdioServer[]) => Promise<void>} work */
async function withServers(work) {
  const servers = [new StdioServer(referencePath, "ignore"), new StdioServer(ourPath)];
  await Promise.all(servers.map((server) => server.initialize()));
  await work(servers).finally(() => Promise.all(servers.map((server) => server.close())));
}

/** Names and annotations, and which fields each schema has and requires. @param {any} tool */
function contractOf({ annotations, inputSchema, outputSchema }) {
  const keys = (/** @type {any} */ schema) =>
    Object.fromEntries(Object.keys(schema.properties ?? {}).map((name) => [name, true]));
  return { annotations, takes: keys(inputSchema), gives: keys(outputSchema), requires: [...(inputSchema.required ?? [])].sort() };
}

/** @param {StdioServer[]} servers */
async function compareListings(servers) {
  const [theirTools, ourTools] = await Promise.all(servers.map(async (server) => (await server.request("tools/list")).result.tools));
  for (const tool of theirTools) {
    const theirs = contractOf(tool);
    const ours = contractOf(ourTools.find((/** @type {any} */ { name }) => name === tool.name));
    for (const [path, theirValue, ourValue] of differences(theirs, ours))
      record({ tool: tool.name, args: {}, earlier: [], theirs, ours, path, theirValue, ourValue }, "tools/list");
  }
}

/** @param {StdioServer[]} servers @param {Record<string, typeof hoarding>} kinds @param {number} seed */
async function play(servers, kinds, seed) {
  for (const [name, sequence] of Object.entries(kinds)) {
    const where = `${name} ${seed}`;
    await sequence(new Dice(where), callerOf(servers, where)).catch((error) => {
      if (!(error instanceof Parted)) throw error;
    });
  }
}

await withServers(compareListings);
for (let seed = Number(firstSeed); seed < Number(firstSeed) + Number(count); seed++)
  await withServers((servers) => play(servers, sequences, seed));
await withServers((servers) => play(servers, { hoarding }, 1));

for (const [kind, { times, example }] of unintended) console.log(`${times} x ${kind}\n${example}`);
console.log("Intended differences (docs/switching.md):");
for (const [name, times] of explained) console.log(`${String(times).padStart(7)} ${name}`);
console.log(`${calls} calls, ${unintended.size} kinds of unintended difference`);
process.exitCode = unintended.size ? 1 : 0;
