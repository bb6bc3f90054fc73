// Mutants of protocol machines, against AALpy's equivalence oracles.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { mean, most, noteTarget, percentOf, printHead, printRow, show, sum } from "../common/figures.js";
import { ifRefused, Server } from "../common/programs.js";
import { Random, range } from "../common/random.js";
import { isChosen, settings } from "../common/settings.js";
import { costOf, detector, drawProtocol, mealyOf, mutantsOf, tourCost } from "./mealy.js";
import { cached, here, python } from "./peers/install.js";
import { logarithmicSteps, OURS } from "./plot.js";

/** @typedef {import("../common/model.js").Document} Document */

const MOST_TOURS = 10;
const MOST_COST = 200_000; // Of a run that should end by itself; six times the dearest peer's.
const DRAWN_SIZES = [
  [8, 5],
  [15, 8],
  [25, 6],
  [40, 10],
]; // States and inputs.
const SEEDS = 3;
/** Half of what FSMlib's S-method, the best that we know, needs for the seven learned machines. */
const LEARNED = { count: 7, mostCost: 7950 };

function machines() {
  const folder = settings.protocols ?? "";
  const files = existsSync(folder) ? readdirSync(folder).filter((file) => file.endsWith(".json")) : [];
  const random = new Random(settings.seed);
  return [
    ...files.map((file) => ({
      group: "learned",
      name: file.replace(".json", ""),
      document: JSON.parse(readFileSync(`${folder}/${file}`, "utf8")),
    })),
    ...DRAWN_SIZES.map(([states, inputs]) => ({
      group: "drawn",
      name: `${states}x${inputs}`,
      document: drawProtocol(states, inputs, random),
    })),
  ].filter(({ group, name }) => isChosen(`protocols/${group}/${name}`));
}

/** @param {Document} model @param {string} generator @param {number} seed @param {number} budget */
const ourWalks = (model, generator, seed, budget) =>
  Server.lend(async (server) => {
    const { inputNumbers } = mealyOf(model);
    const { execution_id } = await server.call("start_execution", { model, generator, seed, reset_cost: 1 });
    /** @type {number[][]} */
    const walks = [[]];
    let cost = 1;
    for await (const { kind, name, reset } of server.steps(execution_id)) {
      if (reset) walks.push([]);
      if (kind === "edge") walks[walks.length - 1].push(Number(inputNumbers.get(name)));
      if ((reset || kind === "edge") && ++cost >= budget) break;
    }
    return { walks, seconds: server.cpuSeconds() };
  }).catch(ifRefused(undefined));

/** @param {import("./mealy.js").Mealy} machine @param {number} budget @returns {Record<string, number[][][]>} */
function aalpyWalks(machine, budget) {
  const input = JSON.stringify({ ...machine, budget, seeds: range(SEEDS) });
  return JSON.parse(
    execFileSync(python(), [here("run_aalpy.py")], { input, encoding: "utf8", maxBuffer: 2 ** 28 }),
  );
}

const budgets = logarithmicSteps(MOST_TOURS / 100, MOST_TOURS); // In tours.

/** @param {ReturnType<typeof machines>[0]} subject */
async function measure({ group, name, document }) {
  const machine = mealyOf(document);
  const [tour, mutants] = [tourCost(machine), mutantsOf(machine, settings.seed)];
  /** For each kind of mutant, the percent found within each budget. @param {(number[][] | undefined)[]} runs */
  const curves = (runs) =>
    [mutants.outputs, mutants.targets, mutants.extraStates].map((kind) => {
      const costs = runs.flatMap((walks) => (walks ? kind.map(detector(machine, walks)) : []));
      return budgets.map((tours) => percentOf(costs, (cost) => cost <= tours * tour + 1e-6));
    });
  const explored = [];
  for (const offset of range(SEEDS))
    explored.push(
      (await ourWalks(document, settings.generator, settings.seed + offset, MOST_TOURS * tour))?.walks,
    );
  const ask = () => aalpyWalks(machine, MOST_TOURS * tour);
  const peers = !settings.peers ? {} : group === "learned" ? await cached([machine, tour], ask) : ask();

  const complete = await ourWalks(document, "explore(fault_coverage(100))", settings.seed, MOST_COST);
  const foundOf = (/** @type {import("./mealy.js").Mutant[]} */ kind) =>
    complete ? percentOf(kind.map(detector(machine, complete.walks)), Number.isFinite) : NaN;
  const result = {
    cost: complete ? costOf(complete.walks) : NaN,
    seconds: complete?.seconds ?? NaN,
    single: foundOf([...mutants.outputs, ...mutants.targets]),
    double: foundOf(mutants.twoFaults),
    wp: peers.Wp ? costOf(peers.Wp[0]) : NaN,
    curves: Object.fromEntries([
      [OURS, curves(explored)],
      ...Object.entries(peers).map(([peer, runs]) => [`AALpy's ${peer}`, curves(runs)]),
    ]),
  };
  printRow(
    `${group}, ${name}`,
    tour,
    result.wp,
    result.cost,
    show(result.single, "%"),
    show(result.double, "%"),
    show(result.seconds, " s"),
  );
  return { group, ...result };
}

/** @param {string} group @param {Awaited<ReturnType<typeof measure>>[]} results @returns {import("./plot.js").Panel} */
function summarize(group, results) {
  const label = `${results.length} ${group} machines`;
  /** @type {(tool: string, kind: number, at: number) => number} */
  const found = (tool, kind, at) => mean(results.map(({ curves }) => curves[tool][kind][at]));
  const [tools, oneTour, last] = [
    Object.keys(results[0].curves),
    (budgets.length - 1) / 2,
    budgets.length - 1,
  ];
  printHead(
    `Mutants found within a budget, ${label}`,
    "Percent of wrong outputs / wrong targets / extra states.",
    ["Method", "At one tour's cost", "At ten"],
  );
  for (const tool of tools)
    printRow(
      tool,
      ...[oneTour, last].map((at) =>
        range(3)
          .map((kind) => show(found(tool, kind, at)))
          .join(" / "),
      ),
    );

  const cost = sum(results.map((result) => result.cost));
  if (group === "learned" && results.length === LEARNED.count)
    noteTarget(`${label}: cost of \`fault_coverage(100)\``, cost, "≤", LEARNED.mostCost);
  noteTarget(
    `${label}: cost of AALpy's Wp over that of \`fault_coverage(100)\``,
    sum(results.map(({ wp }) => wp)) / cost,
    "≥",
    2,
    "x",
  );
  noteTarget(
    "The same: single faults missed, at worst",
    most(results.map(({ single }) => 100 - single)),
    "≤",
    0,
    "%",
  );
  noteTarget(
    "The same: mutants with two faults found",
    mean(results.map(({ double }) => double)),
    "≥",
    99,
    "%",
  );
  noteTarget("The same: CPU time, at worst", most(results.map(({ seconds }) => seconds)), "≤", 2, " s");
  noteTarget(`${label}: wrong targets found at one tour's cost`, found(OURS, 1, oneTour), "≥", 75, "%");
  noteTarget(`${label}: extra states found at ten`, found(OURS, 2, last), "≥", 80, "%");
  const lines = tools.map((tool) => [
    tool,
    budgets.map((_, at) => mean(range(3).map((kind) => found(tool, kind, at)))),
  ]);
  return {
    title: `Mutants of ${label}`,
    unit: "Inputs and resets, in tours of the edges",
    steps: budgets,
    lines: Object.fromEntries(lines),
  };
}

export async function protocols() {
  const chosen = machines();
  if (!chosen.length) return [];
  printHead(
    "Every single fault of a protocol machine",
    "Cost is inputs and resets. Ours is `explore(fault_coverage(100))`; the percentages are of the mutants that it finds.",
    ["Machine", "One tour", "AALpy's Wp", "Ours", "Single faults", "Two faults", "CPU"],
  );
  /** @type {Awaited<ReturnType<typeof measure>>[]} */
  const results = [];
  for (const subject of chosen) results.push(await measure(subject));
  return [...new Set(chosen.map(({ group }) => group))].map((group) =>
    summarize(
      group,
      results.filter((result) => result.group === group),
    ),
  );
}
