// Usage: node rest.js JAR GRAPHWALKER [SEEDS [FIRST]]
// Sends the same calls to Java's REST service and to ours. A difference that no row of
// docs/switching.md explains is printed, and the status is 1.
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { requireLoopbackOnly, RestService } from "../rest-service.js";
import { Dice } from "./dice.js";
import { drawCalls, drawModel, load } from "./rest-calls.js";

const ROUNDS = 40;

/** @typedef {import("./rest-calls.js").Call} Call */
/** @typedef {{ status: number, json: any }} Reply */
/** What has happened since the last load. @typedef {{ hasFailed: boolean, wasStuck: boolean, failures: number, steps: number }} Past */
/** @typedef {{ call: Call, java: Reply, ours: Reply, past: Past }} Exchange */

/** Lists whose order is Java's hash table's. @param {any} value @returns {any} */
function sorted(value) {
  if (Array.isArray(value)) return value.map(sorted).sort((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));
  if (!value || typeof value !== "object") return value;
  const members = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(members.map(([key, member]) => [key, key === "actions" ? member : sorted(member)]));
}

/** @param {RestService} service @param {Call} call @returns {Promise<Reply>} */
async function ask(service, { method, path, body, headers }) {
  const { status, type, text } = await service.call(method, path, body, headers);
  return { status, json: status === 200 ? sorted({ ...JSON.parse(text), type }) : {} };
}

/** @param {Exchange} exchange @param {RegExp} keys */
function forget({ java, ours }, keys) {
  for (const { json } of [java, ours]) for (const key of Object.keys(json)) if (keys.test(key)) delete json[key];
}

/** @param {Exchange} exchange @param {(name: string, javas: string) => boolean} isDropped */
function dropVariables({ java, ours }, isDropped) {
  const { data } = java.json;
  const javas = Object.entries(Array.isArray(data) ? Object.assign({}, ...data) : (data ?? {}));
  for (const [name] of javas.filter(([name, text]) => isDropped(name, text))) {
    for (const { json } of [java, ours]) {
      if (Array.isArray(json.data)) json.data = json.data.filter((/** @type {object} */ pair) => !(name in pair));
      else delete json.data?.[name];
    }
  }
}

/** Each takes out of both replies what its row lets differ. @type {Record<string, (exchange: Exchange) => unknown>} */
const tolerated = {
  Messages: (it) => forget(it, /^error$/),
  "Listed variables": (it) => dropVariables(it, (name) => name === "JsonContext"),
  "Long values": (it) => dropVariables(it, (_, text) => text.includes("...")),
  "Failed requirements": (it) => it.past.failures && forget(it, /^(totalNumberOf(Passed|Failed)|requirements[PF])/),
};

/** After each of these the two walks stand apart. @type {Record<string, (exchange: Exchange) => unknown>} */
const partings = {
  "Foreign pages": ({ call, ours }) => call.headers?.Origin && ours.status === 403,
  "Content types": ({ java, ours }) => [406, 415].includes(java.status) && ours.status === 200,
  "A raw `;` or a backslash in a path": ({ call, ours }) => /;|%5C/.test(call.path) && ours.status === 200,
  "`getNext` after the end or after `fail`": ({ call, ours }) =>
    call.path === "getNext" && /met its stop condition|walk has failed/.test(ours.json.error),
  "`setData` at a dead end": ({ call, past }) => call.path.startsWith("setData/") && past.wasStuck,
  "`fail` before the first step": ({ call, past }) => call.path.startsWith("fail/") && past.hasFailed && !past.steps,
};

const manual = readFileSync(new URL("../../docs/switching.md", import.meta.url), "utf8");
/** @type {Record<string, number>} */
const counts = { calls: 0, unexplained: 0 };
for (const row of Object.keys({ ...tolerated, ...partings })) {
  if (!manual.includes(`\n| ${row} |`)) throw new Error(`docs/switching.md has no row "${row}"`);
  counts[row] = 0;
}

/** Returns whether the two walks are still together. @param {Exchange} exchange @param {string} place */
function judge(exchange, place) {
  counts.calls++;
  const parting = Object.keys(partings).find((row) => partings[row](exchange));
  if (parting) counts[parting]++;
  if (parting) return false;
  const { java, ours } = exchange;
  for (const [row, apply] of Object.entries(tolerated)) {
    if (isDeepStrictEqual(java, ours)) return true;
    const before = JSON.stringify(java);
    apply(exchange);
    counts[row] += Number(before !== JSON.stringify(java));
  }
  if (isDeepStrictEqual(java, ours)) return true;
  counts.unexplained++;
  console.log(`${place}: ${exchange.call.method} ${exchange.call.path}: status ${java.status} and ${ours.status}`);
  for (const key of Object.keys({ ...java.json, ...ours.json }))
    if (!isDeepStrictEqual(java.json[key], ours.json[key]))
      console.log(`  ${key}: Java ${JSON.stringify(java.json[key])}, ours ${JSON.stringify(ours.json[key])}`);
  return false;
}

/** @param {Past} past @param {Call} call @param {Reply} reply */
function remember(past, { path }, { status, json }) {
  if (path === "load" && json.result === "ok") past.failures = 0;
  if (/^(load|restart)$/.test(path) && json.result === "ok") Object.assign(past, { hasFailed: false, wasStuck: false, steps: 0 });
  if (path === "getNext" && json.result === "ok") past.steps++;
  if (path === "getNext" && json.result === "nok") Object.assign(past, { wasStuck: true, failures: past.failures + 1 });
  if (path.startsWith("fail/") && status === 200) Object.assign(past, { hasFailed: true, failures: past.failures + 1 });
}

/** @param {RestService[]} services @param {number} seed */
async function compareSeed(services, seed) {
  const dice = new Dice(`rest ${seed}`);
  const past = { hasFailed: false, wasStuck: false, failures: 0, steps: 0 };
  let isTogether = false;
  for (let round = 0; round < ROUNDS; round++) {
    for (const call of /** @type {Call[]} */ (isTogether ? drawCalls(dice) : [load(drawModel(dice))])) {
      const [java, ours] = await Promise.all(services.map((service) => ask(service, call)));
      if (seeds === "1") console.log(call.method, call.path, call.body ?? "", "\n ", JSON.stringify(ours.json));
      remember(past, call, ours);
      isTogether = judge({ call, java, ours, past }, `seed ${seed}, round ${round}`);
      if (!isTogether) break;
    }
  }
}

requireLoopbackOnly();
const [jar, graphwalker, seeds = "200", first = "1"] = process.argv.slice(2);
const flagSets = [["-o", "-u"], []];
for (const [index, flags] of flagSets.entries()) {
  const services = [];
  try {
    for (const program of [["java", "-jar", jar], [graphwalker]]) services.push(await RestService.start(program, flags));
    for (let seed = Number(first); seed < Number(first) + Number(seeds); seed++)
      if (seed % flagSets.length === index) await compareSeed(services, seed);
  } finally {
    for (const service of services) await service.stop();
  }
}
for (const [row, count] of Object.entries(counts)) console.log(`${String(count).padStart(7)} ${row}`);
process.exitCode = Number(counts.unexplained > 0);
