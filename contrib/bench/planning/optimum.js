// Usage: node optimum.js MODEL...
// Prints a row of optimum.tsv for each model: the fewest edges that cover all edges, in one walk
// and in a suite, and one such walk. The search is exact: A* over states and sets of covered edges,
// bounded below by a pattern database (Culberson and Schaeffer, 1998) of the farthest edges.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { Machine } from "../common/model.js";
import { range } from "../common/random.js";

const MOST_EDGES = 30; // A set of edges is the bits of a small integer.
const MOST_STATES = 200_000; // These three keep a search within seconds and a gigabyte.
const MOST_NODES = 8_000_000;
const PATTERN_ENTRIES = 4_000_000;
const FAR = 0xffff;

/** @typedef {{edge: number, state: number}[][]} Graph The arcs of each state; 0 is the start. */

/** @param {Machine} machine @returns {Graph} */
function reachableStates(machine) {
  const numbers = new Map([[JSON.stringify(machine.fresh()), 0]]);
  const graph = [];
  for (const text of numbers.keys()) {
    if (numbers.size > MOST_STATES) throw new Error(`over ${MOST_STATES} states`);
    const state = JSON.parse(text);
    const open = machine.movesFrom(state).filter((move) => machine.isOpen(state, move));
    graph.push(
      open.map((move) => {
        const next = JSON.stringify(machine.apply(JSON.parse(text), move));
        if (!numbers.has(next)) numbers.set(next, numbers.size);
        return { edge: machine.moves.indexOf(move), state: numbers.get(next) ?? 0 };
      }),
    );
  }
  return graph;
}

/** A restart is free, so with restarts each state also has the arcs of the start. @param {Graph} graph */
const withRestarts = (graph) => graph.map((arcs, state) => (state ? [...arcs, ...graph[0]] : arcs));

/**
 * The exact cost of covering what is left of some edges, by breadth-first search backwards.
 * @param {Graph} graph @param {number[]} edges
 * @returns {(state: number, covered: number) => number}
 */
function patternDatabase(graph, edges) {
  /** @type {Graph} */
  const arriving = graph.map(() => []);
  graph.forEach((arcs, from) =>
    arcs.forEach(({ edge, state }) => arriving[state].push({ edge, state: from })),
  );
  const bits = range(MOST_EDGES).map((edge) => (edges.includes(edge) ? 1 << edges.indexOf(edge) : 0));
  const sets = 1 << edges.length;
  const costs = new Uint16Array(graph.length * sets).fill(FAR);
  const queue = new Uint32Array(costs.length);
  let queued = 0;
  const reach = (entry = 0, cost = 0) => {
    if (costs[entry] !== FAR) return;
    costs[entry] = cost;
    queue[queued++] = entry;
  };
  graph.forEach((_, state) => reach(state * sets, 0));
  for (let at = 0; at < queued; at++) {
    const left = queue[at] % sets;
    for (const { edge, state } of arriving[queue[at] >>> edges.length]) {
      reach(state * sets + left, costs[queue[at]] + 1);
      reach(state * sets + (left | bits[edge]), costs[queue[at]] + 1);
    }
  }
  return (state, covered) =>
    costs[state * sets + edges.reduce((left, edge) => (covered & (1 << edge) ? left : left | bits[edge]), 0)];
}

/** @param {Graph} graph @param {number} edgeCount @returns {number[] | undefined} Its edges. */
function shortestCover(graph, edgeCount) {
  const distances = range(edgeCount).map((edge) => patternDatabase(graph, [edge])(0, 0));
  if (distances.includes(FAR)) throw new Error(`edge ${distances.indexOf(FAR)} never opens`);
  const farthest = range(edgeCount).sort((a, b) => distances[b] - distances[a]);
  const bound = patternDatabase(graph, farthest.slice(0, Math.log2(PATTERN_ENTRIES / graph.length)));

  /** @typedef {{state: number, covered: number, left: number, cost: number, edge: number, parent?: Node}} Node */
  /** @type {Node[][]} By the least length of a walk through them. */
  const open = [[{ state: 0, covered: 0, left: edgeCount, cost: 0, edge: -1 }]];
  const cheapest = graph.map(() => new Map());
  let nodes = 0;
  for (let length = 0; length < open.length; length++) {
    for (let node; (node = open[length]?.pop());) {
      if (node.left === 0) {
        const walk = [];
        for (let at = node; at.parent; at = at.parent) walk.unshift(at.edge);
        return walk;
      }
      if (cheapest[node.state].get(node.covered) < node.cost) continue;
      for (const { edge, state } of graph[node.state]) {
        const covered = node.covered | (1 << edge);
        const left = node.left - Number(covered !== node.covered);
        const cost = node.cost + 1;
        const rest = Math.max(left, bound(state, covered));
        if (rest === FAR || cheapest[state].get(covered) <= cost) continue;
        if (++nodes > MOST_NODES) throw new Error(`over ${MOST_NODES} nodes`);
        cheapest[state].set(covered, cost);
        (open[cost + rest] ??= []).push({ state, covered, left, cost, edge, parent: node });
      }
    }
  }
  return undefined;
}

for (const file of process.argv.slice(2)) {
  const machine = new Machine(JSON.parse(readFileSync(file, "utf8")));
  if (machine.moves.length > MOST_EDGES) throw new Error(`${file} has over ${MOST_EDGES} edges`);
  const graph = reachableStates(machine);
  const walk = shortestCover(graph, machine.moves.length)?.map((edge) => machine.moves[edge].id);
  const suite = shortestCover(withRestarts(graph), machine.moves.length);
  console.log(
    [basename(file, ".json"), walk?.length ?? "none", suite?.length, walk?.join(" ") ?? "none"].join("\t"),
  );
}
