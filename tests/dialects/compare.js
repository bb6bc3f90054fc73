// Each script must give what its judge gives, or be refused: never another value. Since refusing all
// would pass, the share that is refused has a limit too.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { StdioServer } from "../../contrib/stdio-server.js";
import { Writer } from "./grammar.js";
import * as javascript from "./javascript.js";
import * as rhai from "./rhai.js";

/** @typedef {{variables?: Record<string, string>, data?: string, open?: boolean, error?: string, fault?: string}} Outcome */

const [runner, reference, count, firstSeed = "1"] = process.argv.slice(2);
const batchSize = 2000;
const mostShown = 10;

/** @param {string} dialect @param {string[][]} programs @returns {Outcome[]} */
function ours(dialect, programs) {
  const input = programs.map((program) => `${JSON.stringify(program)}\n`).join("");
  const { stdout, stderr, status } = spawnSync(runner, [dialect], { input, encoding: "utf8", maxBuffer: 2 ** 30 });
  const lines = stdout.split("\n").slice(0, -1);
  if (status !== 0) throw new Error(`${runner} died at or after ${JSON.stringify(programs[lines.length])}\n${stderr}`);
  return lines.map((line) => JSON.parse(line));
}

/** As the `data` string shows an item. @param {unknown} value @returns {string} */
function shown(value) {
  /** @param {[unknown, unknown][]} entries */
  const pairs = (entries) => entries.map(([key, item]) => `${shown(key)}: ${shown(item)}`).join(", ");
  if (typeof value === "string") return `"${value.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
  if (Array.isArray(value)) return `[${Array.from(value, shown).join(", ")}]`;
  if (value instanceof Set) return `Set {${Array.from(value, shown).join(", ")}}`;
  if (value instanceof Map) return `Map {${pairs([...value])}}`;
  return value && typeof value === "object" ? `{${pairs(Object.entries(value))}}` : String(value);
}

/** The data is taken before the guard, whose changes are discarded. @param {string[]} program @param {string[]} names @returns {Outcome} */
function node(program, names) {
  const actions = program.slice(0, -1).join(";\n");
  const variables = `{${names.map((name) => `${name}: shown(${name})`)}}`;
  const code = `var ${names}; { ${actions}; return {variables: ${variables}, open: !!(${program.at(-1)})} }`;
  try {
    return new Function("shown", "console", code)(shown, { log() {} });
  } catch (error) {
    return { error: String(error) };
  }
}

/** @param {StdioServer} server @param {string[]} program @returns {Promise<Outcome>} */
async function graphwalker(server, program) {
  /** @param {string} name @param {object} args */
  const call = async (name, args) => (await server.request("tools/call", { name, arguments: args })).result;
  const actions = [...program.slice(0, -1), `guard = ${program.at(-1)}`].map((text) => text.replaceAll("print(", "type_of("));
  const model = { id: "m", name: "m", generator: "random(never)", startElementId: "v", actions };
  const edges = [{ id: "e", name: "e", sourceVertexId: "v", targetVertexId: "v" }];
  const started = await call("start_execution", { model: { models: [{ ...model, vertices: [{ id: "v", name: "v" }], edges }] } });
  if (started.isError) return { error: started.content[0].text };
  const { execution_id } = started.structuredContent;
  const step = await call("next_step", { execution_id });
  await call("close_execution", { execution_id });
  if (step.isError) return { error: step.content[0].text };
  const [data, open] = step.structuredContent.element.data.split(";guard=");
  return { data, open: open === "true" };
}

/** @param {Outcome} one @param {Outcome} other */
function differing({ variables = {}, ...rest }, other) {
  const unlike = Object.entries(variables).filter(([name, text]) => other.variables && other.variables[name] !== text);
  return JSON.stringify({ ...rest, ...Object.fromEntries(unlike) });
}

class Tally {
  /** @param {string} title @param {number} mostRefused A share of those that the judge runs. */
  constructor(title, mostRefused) {
    this.title = title;
    this.mostRefused = mostRefused;
    this.all = this.judged = this.refused = this.wrong = 0;
  }

  /** @param {string[]} program @param {Outcome} mine @param {Outcome} theirs @param {boolean} alike */
  add(program, mine, theirs, alike) {
    this.all++;
    this.judged += Number(!theirs.error);
    const refused = Boolean(mine.error && !theirs.error);
    const wrong = mine.fault || (!mine.error && (!alike || mine.open !== theirs.open));
    this.refused += Number(refused);
    if (refused && process.env.GW_SHOW_REFUSED) console.log(`refused: ${mine.error}`);
    if (wrong && this.wrong++ < mostShown) console.log(program.slice(program.length > 2 ? 1 : 0), "gave", differing(mine, theirs), "not", differing(theirs, mine));
  }

  report() {
    const share = this.refused / this.judged;
    console.log(`${this.title}: ${this.all} tried, ${this.judged} valid, ${this.refused} refused (${(100 * share).toFixed(1)}%), ${this.wrong} wrong`);
    return !this.wrong && share <= this.mostRefused && this.judged > this.all / 2;
  }
}

/** @param {{start: string, grammar: import("./grammar.js").Grammar}} language */
function* batches({ start, grammar }) {
  const writer = new Writer(grammar, Number(firstSeed));
  for (let left = Number(count); left > 0; left -= batchSize)
    yield Array.from({ length: Math.min(left, batchSize) }, () => writer.program(start));
}

/** @param {Tally} tally @param {Iterable<string[][]>} all */
function compareWithNode(tally, all) {
  for (const programs of all)
    ours("javascript", programs).forEach((mine, i) => {
      const names = Object.keys(mine.variables ?? {});
      const theirs = node(programs[i], names.length ? names : ["r"]);
      tally.add(programs[i], mine, theirs, JSON.stringify(mine.variables) === JSON.stringify(theirs.variables));
    });
  return tally.report();
}

/** @param {Tally} tally */
async function compareWithGraphWalker(tally) {
  const server = new StdioServer(reference, "ignore");
  await server.initialize();
  for (const programs of batches(rhai))
    for (const [i, mine] of ours("rhai", programs).entries()) {
      const theirs = await graphwalker(server, programs[i]);
      // Our dialect also runs some of what Rhai refuses, such as a join of any two types.
      if (theirs.error) tally.add(programs[i], { error: "unjudged", fault: mine.fault }, theirs, true);
      else tally.add(programs[i], mine, theirs, mine.data === theirs.data);
    }
  await server.close();
  return tally.report();
}

const everyday = readFileSync(new URL("everyday.txt", import.meta.url), "utf8").trim().split("\n");
const results = [
  compareWithNode(new Tally("Everyday JavaScript", 0.1), [everyday.map((line) => [line, "true"])]),
  compareWithNode(new Tally("Generated JavaScript", 0.1), batches(javascript)),
];
if (existsSync(reference)) results.push(await compareWithGraphWalker(new Tally("Generated Rhai", 0.1)));
const passed = results.filter(Boolean).length;
console.log(`${passed} passed, ${results.length - passed} failed, ${3 - results.length} skipped`);
process.exitCode = Number(passed < results.length);
