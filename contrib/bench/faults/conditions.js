// What the conditions for faults cost: pairs of arguments, pairs of edges, changes, and a step of `explore`.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { most, noteTarget, printHead, printRow, show } from "../common/figures.js";
import { ifRefused, runCommand, Server } from "../common/programs.js";
import { Random, range } from "../common/random.js";
import { isChosen, settings } from "../common/settings.js";
import { familyModel } from "../planning/families.js";

/** @typedef {import("../common/model.js").Document} Document */

/** As pairs of values and parameters; then the rows that PICT needs, and the fewest published. */
const COVERING_ARRAYS = [
  { shape: [[3, 4]], pict: 9, published: 9 },
  { shape: [[3, 13]], pict: 18, published: 15 },
  {
    shape: [
      [4, 15],
      [3, 17],
      [2, 29],
    ],
    pict: 37,
    published: 28,
  },
  { shape: [[2, 100]], pict: 15, published: 10 },
  { shape: [[10, 20]], pict: 210, published: 180 },
];
const EDITS = 5;

/** The edge steps of a whole run. @param {Document} model @param {string} generator */
const edgesOf = (model, generator, more = {}) =>
  Server.lend(async (server) => {
    const { execution_id } = await server.call("start_execution", {
      model,
      generator,
      seed: settings.seed,
      ...more,
    });
    const edges = [];
    for await (const element of server.steps(execution_id)) if (element.kind === "edge") edges.push(element);
    return edges;
  }).catch(ifRefused(undefined));

/** @param {string[]} vertices The first is the start. @param {{from: string, to: string}[]} edges @returns {Document} */
const modelOf = (vertices, edges, more = {}) => ({
  models: [
    {
      id: "model",
      name: "model",
      generator: "quick_random(edge_coverage(100))",
      startElementId: vertices[0],
      vertices: vertices.map((id, number) => ({ id, name: `v_${number}` })),
      edges: edges.map(({ from, to }, number) => ({
        id: `arc${number}`,
        name: `e_${number}`,
        sourceVertexId: from,
        targetVertexId: to,
        ...more,
      })),
    },
  ],
});

export async function argumentPairs() {
  if (!isChosen("arguments")) return;
  printHead(
    "Pairs of arguments",
    "Edges of `quick_random(argument_coverage(100))`. The others' figures are quoted, not measured.",
    ["Values^parameters", "Ours", "PICT", "Fewest published"],
  );
  for (const { shape, pict, published } of COVERING_ARRAYS) {
    const sizes = shape.flatMap(([values, count]) => Array(count).fill(values));
    const parameters = Object.fromEntries(sizes.map((size, number) => [`p${number}`, range(size)]));
    const edges = await edgesOf(
      modelOf(["form"], [{ from: "form", to: "form" }], { parameters }),
      "quick_random(argument_coverage(100))",
    );
    const isCovered = (a = 0, b = 0) =>
      new Set(edges?.map((edge) => `${edge.arguments[`p${a}`]} ${edge.arguments[`p${b}`]}`)).size ===
      sizes[a] * sizes[b];
    const rows = !edges
      ? NaN
      : sizes.every((_, a) => range(a).every((b) => isCovered(a, b)))
        ? edges.length
        : Infinity;
    const label = shape.map((power) => power.join("^")).join(" ");
    printRow(label, rows, pict, published);
    noteTarget(`\`argument_coverage\` of ${label}: edges`, rows, "≤", pict);
  }
}

/** The shortest walk over all pairs is the shortest over the line graph, where the sweeper is exact. */
export async function edgePairs() {
  if (!isChosen("pairs")) return;
  const folder = settings.real ?? ".";
  const file = readdirSync(folder, { recursive: true, encoding: "utf8" }).find(
    (path) => basename(path) === "SuperLarge.json",
  );
  if (!file) return console.error(`bench: edge pairs are left out, since ${folder} has no SuperLarge.json`);
  /** @type {Document} It has no guards, and a start edge. */
  const document = JSON.parse(readFileSync(join(folder, file), "utf8"));
  const [{ edges, startElementId = "" }] = document.models;
  const pairs = edges.flatMap((a) =>
    edges.filter((b) => b.sourceVertexId === a.targetVertexId).map((b) => ({ from: a.id, to: b.id })),
  );
  const lineGraph = modelOf([...new Set([startElementId, ...edges.map(({ id }) => id)])], pairs);
  const shortest = 1 + ((await edgesOf(lineGraph, "new_york_street_sweeper()"))?.length ?? NaN);

  const generator = "a_star(edge_pair_coverage(100))";
  const walk = await edgesOf(document, generator);
  const walked = new Set(walk?.map(({ id }, at) => `${walk[at - 1]?.id} ${id}`));
  const length = !walk
    ? NaN
    : pairs.every(({ from, to }) => walked.has(`${from} ${to}`))
      ? walk.length
      : Infinity;
  const label = `All ${show(pairs.length)} edge pairs of SuperLarge.json`;
  noteTarget(`${label}: edges over the fewest, ${show(shortest)}`, length / shortest, "≤", 1, "x");
  noteTarget(
    "The same: CPU time",
    walk ? runCommand("offline", document, generator).seconds : NaN,
    "≤",
    1,
    " s",
  );
}

export async function changes() {
  if (!isChosen("changes")) return;
  const since = familyModel({ family: "modulo5", vertices: 1000, variables: 20, seed: settings.seed });
  const tour = (await edgesOf(since, "quick_random(edge_coverage(100))"))?.length ?? NaN;
  const random = new Random(settings.seed);
  const shares = [];
  while (shares.length < EDITS) {
    const model = structuredClone(since);
    const edited = random.pick(model.models[0].edges);
    edited.actions = [...(edited.actions ?? []), "edited = true;"];
    const walk = await edgesOf(model, "quick_random(changed_coverage(100))", { since });
    shares.push(
      !walk ? NaN : walk.some(({ id }) => id === edited.id) ? (100 * walk.length) / tour : Infinity,
    );
  }
  noteTarget(
    `\`changed_coverage\` after one edit of 1,000 vertices, over the full tour, at worst of ${EDITS}`,
    most(shares),
    "≤",
    5,
    "%",
  );
}

export function exploringSteps() {
  if (!isChosen("steps")) return;
  const steps = settings.quick ? 100_000 : 1_000_000;
  printHead(
    "A step of `explore`",
    `Over ${show(steps)} steps of \`offline\`, on rings with 20 wrapping counters.`,
    ["Vertices", "CPU time of a step", "Peak memory", "Over that at half way"],
  );
  const rows = (settings.vertices ? [settings.vertices] : [100, 1000, 10_000]).map((vertices) => {
    const document = familyModel({ family: "modulo5", vertices, variables: 20, seed: settings.seed });
    const [half, whole] = [steps / 2, steps].map((length) => {
      // Stopped at twice the target of a millisecond for a step.
      const run = runCommand(
        "offline",
        document,
        `explore(length(${length}))`,
        ["--seed", "1"],
        length / 500,
      );
      if (!run.succeeded)
        console.error(`bench: explore, ${vertices} vertices: ${run.complaint.slice(0, 160)}`);
      return run.succeeded ? run : { seconds: NaN, megabytes: NaN };
    });
    const row = { milliseconds: (1000 * whole.seconds) / steps, growth: whole.megabytes / half.megabytes };
    printRow(vertices, show(row.milliseconds, " ms"), show(whole.megabytes, " MB"), show(row.growth, "x"));
    return row;
  });
  noteTarget(
    "A step of `explore`: CPU time on average, at worst",
    most(rows.map((row) => row.milliseconds)),
    "≤",
    1,
    " ms",
  );
  noteTarget(
    `The same: memory after ${show(steps)} steps over that at half way`,
    most(rows.map((row) => row.growth)),
    "≤",
    1.05,
    "x",
  );
}
