// The sections on planning with data. Node replays each plan, so an illegal step ends the benchmark.
import { readFileSync } from "node:fs";
import { median, most, noteTarget, percentOf, printHead, printRow, show } from "../common/figures.js";
import { Machine } from "../common/model.js";
import { ifRefused, runCommand, Server } from "../common/programs.js";
import { Random, range } from "../common/random.js";
import { isChosen, seedCount, settings } from "../common/settings.js";
import { describe, familiesOf, familyModel } from "./families.js";

/** @typedef {import("../common/model.js").Document} Document */
/** @typedef {keyof typeof generators} Planner */

const generators = {
  sweeper: "new_york_street_sweeper()",
  a_star: "a_star(edge_coverage(100))",
  suite: "quick_random(edge_coverage(100))",
  quick_random: "quick_random(edge_coverage(100))",
};
const MOST_VARIABLES = 50;
const MOST_SUITE_RATIO = 1.1;
const chosenFamilies = () =>
  settings.halves.flatMap((half) => familiesOf[/** @type {keyof typeof familiesOf} */ (half)]).filter(isChosen);

/**
 * The edges are Infinity unless the plan covers them all.
 * @param {Planner} planner @param {Document} document @param {string} label
 */
function plan(planner, document, label, seed = 1) {
  const isSuite = planner === "suite";
  const run = isSuite
    ? runCommand("suite", document, generators.suite)
    : runCommand("offline", document, generators[planner], ["--seed", String(seed)]);
  const paths = (isSuite ? run.output.split("\n") : [run.output]).map(
    (text) => text.match(/(?<=[nN]ame":")e_\w+/g) ?? [],
  );
  if (!run.succeeded)
    console.error(`bench: ${planner} does not finish ${label}: ${run.complaint.slice(0, 160)}`);
  else if (!new Machine(document).isCoveredBy(paths))
    throw new Error(`${planner} left edges of ${label} out`);
  return { ...run, edges: run.succeeded ? paths.flat().length : Infinity };
}

/** @param {string} half */
function realisticModels(half) {
  const read = (name = "") => readFileSync(new URL(`${half}/${name}`, import.meta.url), "utf8");
  const rows = read("optimum.tsv").trim().split("\n").slice(1);
  return rows
    .map((row) => row.split("\t"))
    .filter(([name]) => isChosen(name))
    .map(([name, walk, suite]) => ({
      name,
      walk: Number(walk),
      suite: Number(suite),
      document: JSON.parse(read(`${name}.json`)),
    }));
}

export function realistic() {
  const planners = /** @type {Planner[]} */ (Object.keys(generators));
  const seeds = range(seedCount(10)).map((offset) => settings.seed + offset + 1);
  for (const half of settings.halves) {
    printHead(
      `Realistic models, ${half}`,
      `Edges to cover all edges; for \`quick_random\` the worst of ${seeds.length} seeds. A dash: no one walk can.`,
      ["Model", "Shortest walk", "Shortest suite", ...planners, "Most CPU"],
    );
    const results = realisticModels(half).flatMap(({ name, walk, suite, document }) => {
      const row = planners.map((planner) => {
        const optimum = planner === "suite" ? suite : walk;
        const tries = planner === "quick_random" ? seeds : [1];
        const runs = optimum ? tries.map((seed) => plan(planner, document, name, seed)) : [];
        if (runs.some(({ edges }) => edges < optimum))
          throw new Error(`${planner} beats the optimum of ${name}`);
        const edges = most(runs.map((run) => run.edges));
        return {
          planner,
          edges,
          ratio: edges / optimum,
          seconds: Math.max(0, ...runs.map((run) => run.seconds)),
        };
      });
      const cells = row.map(({ edges, ratio }) => (ratio > 1 ? `**${show(edges)}**` : edges || "–"));
      printRow(name, walk || "–", suite, ...cells, show(most(row.map(({ seconds }) => seconds)), " s"));
      return row.filter(({ edges }) => edges);
    });
    for (const planner of planners) {
      const ratios = results.filter((result) => result.planner === planner).map(({ ratio }) => ratio);
      const label = `${ratios.length} realistic models, ${half}: ${planner}`;
      const isExact = planner !== "quick_random";
      if (isExact)
        noteTarget(
          `${label} is shortest`,
          percentOf(ratios, (ratio) => ratio === 1),
          "≥",
          85,
          "%",
        );
      noteTarget(`${label} over the optimum, at worst`, most(ratios), "≤", isExact ? 1.05 : 1.25, "x");
    }
    noteTarget(
      `Realistic models, ${half}: CPU time, at worst`,
      most(results.map(({ seconds }) => seconds)),
      "≤",
      1,
      " s",
    );
  }
}

/** A number whose logarithm is uniform. @param {Random} random @param {number} least @param {number} greatest */
const anyScale = (random, least, greatest) =>
  Math.round(least * (greatest / least) ** (random.below(1001) / 1000));

/** @param {string} family @param {number} seed */
function freshResult(family, seed) {
  const random = new Random(seed);
  const vertices = settings.vertices || anyScale(random, 10, 1000);
  const member = {
    family,
    vertices,
    variables: random.between(1, Math.min(MOST_VARIABLES, vertices >> 1)),
    seed,
  };
  const edges = (/** @type {Planner} */ planner, reword = false) =>
    plan(planner, familyModel({ ...member, reword }), `\`${describe({ ...member, reword })}\``).edges;
  const [quick, sweeper, suite] = [edges("quick_random"), edges("sweeper"), edges("suite")];
  const walk = Math.min(quick, sweeper);
  const result = {
    quick,
    sweeper,
    same: edges("quick_random", true) === quick,
    suite: walk < Infinity ? suite / walk : 0,
  };
  if (!result.same) console.error(`bench: rewording changes \`${describe(member)}\``);
  if (result.suite > MOST_SUITE_RATIO) console.error(`bench: the suite of \`${describe(member)}\` is ${show(result.suite, "x")} a walk`);
  return result;
}

export function fresh() {
  const chosen = chosenFamilies();
  printHead(
    "Fresh models",
    `Each seed draws a model of 10 to 1,000 vertices and up to ${MOST_VARIABLES} variables that one walk can cover.`,
    [
      "Family",
      "Models",
      "`quick_random` finishes",
      "The sweeper finishes",
      "Same length reworded",
      `Suite within ${MOST_SUITE_RATIO}x of the shorter walk`,
      "At worst",
    ],
  );
  const summarize = (/** @type {ReturnType<typeof freshResult>[]} */ results) => [
    percentOf(results, ({ quick }) => quick < Infinity),
    percentOf(results, ({ sweeper }) => sweeper < Infinity),
    percentOf(results, ({ same }) => same),
    percentOf(results, ({ suite }) => suite <= MOST_SUITE_RATIO),
    most(results.map(({ suite }) => suite)),
  ];
  const all = chosen.flatMap((family, turn) => {
    const offsets = range(seedCount(200)).filter((offset) => offset % chosen.length === turn);
    const results = offsets.map((offset) => freshResult(family, settings.seed + offset));
    printRow(
      family,
      results.length,
      ...summarize(results).map((figure, at) => show(figure, at < 4 ? "%" : "x")),
    );
    return results;
  });
  const [quick, sweeper, same, , suite] = summarize(all);
  noteTarget(`${show(all.length)} fresh models: \`quick_random\` finishes`, quick, "≥", 100, "%");
  noteTarget("The same: the sweeper finishes", sweeper, "≥", 100, "%");
  noteTarget("The same: rewording the guards keeps the length", same, "≥", 100, "%");
  noteTarget("The same: a suite over the shorter walk, at worst", suite, "≤", MOST_SUITE_RATIO, "x");
}

/** The server's CPU time from `start_execution` to the first edge. @param {Document} model */
const firstEdgeSeconds = (model) =>
  Server.lend(async (server) => {
    const before = server.cpuSeconds();
    const { execution_id } = await server.call("start_execution", { model, seed: 1 });
    for await (const { kind } of server.steps(execution_id)) if (kind === "edge") break;
    return server.cpuSeconds() - before;
  }).catch(ifRefused(Infinity));

/** @param {string} family @param {number} vertices */
async function scaleRow(family, vertices) {
  const member = { family, vertices, variables: MOST_VARIABLES, seed: settings.seed };
  const document = familyModel(member);
  const planners = /** @type {Planner[]} */ (["quick_random", "sweeper", "suite"]);
  const plans = planners.map((planner) => plan(planner, document, `\`${describe(member)}\``));
  const firstEdge = await firstEdgeSeconds(document);
  const cells = plans.map(
    ({ edges, seconds, megabytes }) => `${show(edges)}; ${show(seconds, " s")}; ${show(megabytes, " MB")}`,
  );
  printRow(family, vertices, ...cells, show(firstEdge, " s"));
  const [quick, sweeper, suite] = plans.map(({ edges }) => edges);
  return { plans, firstEdge, suiteRatio: suite === Infinity ? suite : suite / Math.min(quick, sweeper) };
}

/** What a cliff is: ten times the vertices take over this many times the edges, or the CPU time. */
const MOST_GROWTH = { edges: 20, seconds: 30, hubSeconds: 15 };

export async function scale() {
  printHead("Large models with data", "Each cell has the plan's edges, CPU time and peak memory.", [
    "Family",
    "Vertices",
    "`quick_random`",
    "Sweeper",
    "Suite",
    "First edge",
  ]);
  const rows = [];
  const firstEdges = [];
  for (const family of [...chosenFamilies(), ...["modulo5", "hub", "plain_hub"].filter(isChosen)]) {
    const small = await scaleRow(family, settings.vertices || 1000);
    rows.push(small);
    if (family !== "plain_hub") firstEdges.push(small.firstEdge);
    if (settings.vertices) continue;
    const large = await scaleRow(family, 10_000);
    rows.push(large);
    const growth = (/** @type {"edges" | "seconds"} */ cost) =>
      most(large.plans.map((plan, at) => (plan.succeeded ? plan[cost] / small.plans[at][cost] : Infinity)));
    const label = `${family}, 10,000 vertices over 1,000, at worst`;
    noteTarget(`${label}: edges`, growth("edges"), "≤", MOST_GROWTH.edges, "x");
    noteTarget(
      `${label}: CPU time`,
      growth("seconds"),
      "≤",
      family.endsWith("hub") ? MOST_GROWTH.hubSeconds : MOST_GROWTH.seconds,
      "x",
    );
  }
  if (isChosen("costly_hub") && !settings.vertices) rows.push(await scaleRow("costly_hub", 301));
  noteTarget(
    "Large models: plans that finish",
    percentOf(
      rows.flatMap(({ plans }) => plans),
      ({ succeeded }) => succeeded,
    ),
    "≥",
    100,
    "%",
  );
  noteTarget(
    "The same: a suite over the shorter walk, at worst",
    most(rows.map(({ suiteRatio }) => suiteRatio)),
    "≤",
    MOST_SUITE_RATIO,
    "x",
  );
  noteTarget(
    `CPU time to the first edge at ${show(settings.vertices || 1000)} vertices, at the median`,
    median(firstEdges),
    "≤",
    0.1,
    " s",
  );
}
