// Planted faults in systems with data: the actions until each shows, and how well it is shrunk.
import {
  geometricMean,
  median,
  noteTarget,
  percentOf,
  printHead,
  printRow,
  show,
} from "../common/figures.js";
import { ifRefused, Refusal, Server } from "../common/programs.js";
import { range } from "../common/random.js";
import { isChosen, seedCount, settings } from "../common/settings.js";
import { cached } from "./peers/install.js";
import { shrinkWithHypothesis, testers } from "./peers/testers.js";
import { logarithmicSteps, OURS } from "./plot.js";
import { loadSystems, MOST_ACTIONS, Trial } from "./system.js";

/** @typedef {import("./system.js").LoadedSystem} LoadedSystem */

const SEEDS = 7;
const SHRINK_SEEDS = 3;

/** @param {Server} server @param {LoadedSystem} system @param {number} seed @returns {Promise<string>} */
async function startExecution(server, { document }, seed) {
  const input = { model: document, generator: settings.generator, seed, reset_cost: 1 };
  return (await server.call("start_execution", input)).execution_id;
}

/**
 * Performs an execution's steps until it or the trial is over. The server is told the right results,
 * so it halts only if it expects something else than Node does.
 * @param {Server} server @param {string} execution_id @param {Trial} trial
 */
async function follow(server, execution_id, trial) {
  for (let observed; !trial.isOver;) {
    const { element } = await server.call("next_step", { execution_id, observed });
    if (!element) return;
    if (element.reset) trial.reset();
    const move = trial.system.machine.named.get(element.name);
    if (move?.parameters && !element.arguments) throw new Refusal("steps carry no arguments");
    observed = move && trial.perform(move, element.arguments ?? {});
  }
}

/** @param {LoadedSystem} system @param {number} seed */
const ourTrial = (system, seed) =>
  Server.lend(async (server) => {
    const trial = new Trial(system);
    await follow(server, await startExecution(server, system, seed), trial);
    return trial.found;
  }).catch(ifRefused(undefined));

/** For each tool and seed, where each fault was found. @param {LoadedSystem} system */
async function runTools(system) {
  /** @type {Record<string, (Record<string, number> | undefined)[]>} */
  const runs = { [OURS]: [] };
  for (const offset of range(seedCount(SEEDS))) {
    runs[OURS].push(await ourTrial(system, settings.seed + offset));
    for (const [peer, test] of settings.peers ? Object.entries(testers) : []) {
      const trial = new Trial(system);
      (runs[peer] ??= []).push(
        await cached([peer, system.source, offset], async () => (await test(trial, offset), trial.found)),
      );
    }
  }
  return runs;
}

/** @param {string} half @param {LoadedSystem[]} chosen @returns {Promise<import("./plot.js").Panel>} */
async function findFaults(half, chosen) {
  const tools = [OURS, ...(settings.peers ? Object.keys(testers) : [])];
  printHead(
    `Actions to the first failure, ${half} systems`,
    `Medians of ${seedCount(SEEDS)} seeds. A start counts as an action. A fault that is not found counts as ${show(MOST_ACTIONS)} in the mean.`,
    ["Fault", "Kind", ...tools],
  );
  /** @type {number[][][]} By fault, tool and seed. */
  const costs = [];
  for (const system of chosen) {
    const runs = await runTools(system);
    for (const [fault, kind] of Object.entries(system.faults)) {
      const row = tools.map((tool) => runs[tool].map((found) => (found ? (found[fault] ?? Infinity) : NaN)));
      printRow(
        `${system.name}: ${fault}`,
        kind,
        ...row.map(median).map((cost) => (cost === Infinity ? "not found" : cost)),
      );
      costs.push(row);
    }
  }
  const medians = costs.map((row) => row.map(median));
  const means = tools.map((_, tool) =>
    geometricMean(medians.map((row) => Math.min(row[tool], MOST_ACTIONS))),
  );
  printRow("**Geometric mean**", "", ...means);
  const [ours, ...peers] = means;
  const label = `${costs.length} faults in ${half} systems`;
  const missed = medians.filter(
    ([own, ...others]) => own === Infinity && others.some(Number.isFinite),
  ).length;
  noteTarget(
    `${label}: the best peer's actions over ours`,
    peers.length ? Math.min(...peers) / ours : NaN,
    "≥",
    4,
    "x",
  );
  noteTarget("The same: faults that only a peer finds", ours && peers.length ? missed : NaN, "≤", 0);

  const steps = logarithmicSteps(1, MOST_ACTIONS);
  const curve = (/** @type {number[]} */ all) =>
    steps.map((step) => (all.some(Number.isNaN) ? NaN : percentOf(all, (cost) => cost <= step)));
  const lines = tools.map((name, tool) => [name, curve(costs.flatMap((row) => row[tool]))]);
  return { title: label, unit: "Actions", steps, lines: Object.fromEntries(lines) };
}

/** @param {string} half @param {string} part */
const chosenSystems = async (half, part) =>
  (await loadSystems(half)).filter(({ name }) => isChosen(`${part}/${name}`));

export async function systems() {
  const panels = [];
  for (const half of settings.halves) {
    const chosen = await chosenSystems(half, "systems");
    if (chosen.length) panels.push(await findFaults(half, chosen));
  }
  return panels;
}

/** Null if the fault is not found. @param {LoadedSystem} system @param {string} fault @param {number} seed */
const ourShrinking = (system, fault, seed) =>
  Server.lend(async (server) => {
    const fails = async (execution_id = "") => {
      const trial = new Trial(system, [fault]);
      await follow(server, execution_id, trial);
      if (fault in trial.found)
        await server.call("report_failure", { execution_id, message: "the result is not as expected" });
      return fault in trial.found;
    };
    const execution_id = await startExecution(server, system, seed);
    if (!(await fails(execution_id))) return null;
    let reply;
    while (!(reply = await server.call("shrink_failure", { execution_id })).done)
      await fails(reply.execution_id);

    const replay = new Trial(system, [fault]);
    for (const step of reply.path) {
      const move = system.machine.named.get(step.name);
      if (move) replay.perform(move, step.arguments ?? {});
    }
    if (!(fault in replay.found)) throw new Error(`the shrunk case of ${fault} does not fail`);
    return { size: replay.walk.length, reruns: Number(reply.reruns) };
  }).catch(ifRefused(null));

/** @param {(offset: number) => Promise<{size: number, reruns: number} | null>} shrink */
async function medianShrinking(shrink) {
  const results = [];
  for (const offset of range(SHRINK_SEEDS)) results.push((await shrink(offset)) ?? []);
  const found = results.flat();
  return { size: median(found.map(({ size }) => size)), reruns: median(found.map(({ reruns }) => reruns)) };
}

export async function shrinking() {
  const chosen = (await Promise.all(settings.halves.map((half) => chosenSystems(half, "shrinking")))).flat();
  if (!chosen.length) return;
  printHead(
    "Shrinking",
    `Each tool shrinks its own first failure, on the first fault of each kind in each system. Medians of those of ${SHRINK_SEEDS} seeds that find it.`,
    ["Fault", "Our actions", "Hypothesis's", "Our reruns", "Hypothesis's"],
  );
  const rows = [];
  for (const system of chosen) {
    for (const kind of new Set(Object.values(system.faults))) {
      const fault = String(Object.keys(system.faults).find((name) => system.faults[name] === kind));
      const ours = await medianShrinking((offset) => ourShrinking(system, fault, settings.seed + offset));
      const peer = await medianShrinking(async (offset) =>
        settings.peers
          ? cached([system.source, fault, offset], () =>
              shrinkWithHypothesis(system, fault, offset, MOST_ACTIONS),
            )
          : null,
      );
      printRow(`${system.name}: ${fault}`, ours.size, peer.size, ours.reruns, peer.reruns);
      if (peer.size) rows.push({ ours, peer });
    }
  }
  const compared = rows.some(({ ours }) => ours.size) ? rows : [];
  noteTarget(
    `${rows.length} faults that Hypothesis shrinks: our case is no larger`,
    percentOf(compared, ({ ours, peer }) => ours.size <= peer.size),
    "≥",
    100,
    "%",
  );
  noteTarget(
    "The same: half its reruns or fewer",
    percentOf(compared, ({ ours, peer }) => 2 * ours.reruns <= peer.reruns),
    "≥",
    100,
    "%",
  );
}
