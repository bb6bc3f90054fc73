// Mealy machines, their mutants, and what a test costs until it shows one.
// An arc is a state's number times the number of inputs, plus an input's. State 0 is the start.
import { sum } from "../common/figures.js";
import { Random, range } from "../common/random.js";

/**
 * @typedef {{states: number, inputs: number, targets: number[], outputs: number[]}} Mealy
 * @typedef {{arc: number, target?: number, output?: number, copyOf?: number}[]} Mutant
 *   Its changes; `copyOf` first adds a state like that one.
 * @typedef {import("../common/model.js").Document} Document
 */

const SAMPLE = 2000; // Mutants of each kind that is too large to list: good to about one percent.

/** @param {string[]} values Numbered in order of appearance. */
const numbering = (values) => new Map([...new Set(values)].map((value, number) => [value, number]));

/** @param {Document} document @returns {Mealy & {inputNumbers: Map<string, number>}} */
export function mealyOf({ models: [{ vertices, edges, startElementId = "" }] }) {
  const states = numbering([startElementId, ...vertices.map(({ id }) => id)]);
  const inputNumbers = numbering(edges.map(({ name }) => name));
  const outputs = numbering(edges.map(({ expect = "" }) => expect));
  const arcOf = (/** @type {typeof edges[0]} */ edge) =>
    Number(states.get(edge.sourceVertexId)) * inputNumbers.size + Number(inputNumbers.get(edge.name));
  const arcs = edges.toSorted((a, b) => arcOf(a) - arcOf(b));
  if (arcs.length !== states.size * inputNumbers.size)
    throw new Error("each state must take each input once");
  return {
    states: states.size,
    inputs: inputNumbers.size,
    targets: arcs.map(({ targetVertexId }) => Number(states.get(targetVertexId))),
    outputs: arcs.map(({ expect = "" }) => Number(outputs.get(expect))),
    inputNumbers,
  };
}

/** Whether some test tells two machines apart, from these states. @param {Mealy} a @param {Mealy} b */
function differ(a, b, stateOfA = 0, stateOfB = 0) {
  const pairs = new Set([stateOfA * b.states + stateOfB]);
  for (const pair of pairs) {
    const [rowOfA, rowOfB] = [Math.floor(pair / b.states) * a.inputs, (pair % b.states) * a.inputs];
    for (let input = 0; input < a.inputs; input++) {
      if (a.outputs[rowOfA + input] !== b.outputs[rowOfB + input]) return true;
      pairs.add(a.targets[rowOfA + input] * b.states + b.targets[rowOfB + input]);
    }
  }
  return false;
}

/**
 * A minimal machine like a protocol's: one input leads on from each state, and the others mostly
 * get their usual answer and stay, go back, or close the connection for good.
 * @param {number} states @param {number} inputs @param {Random} random @returns {Document}
 */
export function drawProtocol(states, inputs, random) {
  const closed = states - 1;
  const edges = range(states).flatMap((state) => {
    const onward = random.below(inputs);
    return range(inputs).map((input) => {
      const other = random.pick([state, state, random.below(state + 1), random.below(states), closed]);
      const target = state === closed ? closed : input === onward ? state + 1 : other;
      const output =
        target === closed ? "closed" : `reply${random.chance(0.8) ? input % 3 : random.below(4)}`;
      return {
        id: `t${state}_${input}`,
        name: `e_${input}`,
        sourceVertexId: `s${state}`,
        targetVertexId: `s${target}`,
        expect: `"${output}"`,
      };
    });
  });
  const vertices = range(states).map((state) => ({ id: `s${state}`, name: "v_Any" }));
  const document = {
    models: [
      {
        id: "drawn",
        name: "drawn",
        generator: "explore(fault_coverage(100))",
        startElementId: "s0",
        vertices,
        edges,
      },
    ],
  };
  const machine = mealyOf(document);
  const isMinimal = range(states).every((a) => range(a).every((b) => differ(machine, machine, a, b)));
  return isMinimal ? document : drawProtocol(states, inputs, random);
}

/** @param {Mealy} machine @param {Mutant} mutant @returns {Mealy} */
function mutated({ states, inputs, ...original }, mutant) {
  const [targets, outputs] = [original.targets.slice(), original.outputs.slice()];
  for (const { arc, target, output, copyOf } of mutant) {
    if (copyOf !== undefined) {
      for (const table of [targets, outputs])
        table.push(...table.slice(copyOf * inputs, (copyOf + 1) * inputs));
      states++;
    }
    targets[arc] = target ?? targets[arc];
    outputs[arc] = output ?? outputs[arc];
  }
  return { states, inputs, targets, outputs };
}

/** Only those that some test could tell from the machine. @param {Mealy} machine @param {number} seed */
export function mutantsOf(machine, seed) {
  const { states, inputs, targets, outputs } = machine;
  const random = new Random(seed);
  const outputCount = Math.max(...outputs) + 1;
  const isVisible = (/** @type {Mutant} */ mutant) => differ(machine, mutated(machine, mutant));
  const otherThan = (value = 0, count = 0) => (value + random.between(1, count - 1)) % count;
  const faultAt = (arc = 0, like = arc) =>
    random.chance(0.5)
      ? { arc, output: otherThan(outputs[like], outputCount) }
      : { arc, target: otherThan(targets[like], states) };
  const extraState = () => {
    const [arc, input] = [random.below(targets.length), random.below(inputs)];
    return [
      { arc, target: states, copyOf: targets[arc] },
      faultAt(states * inputs + input, targets[arc] * inputs + input),
    ];
  };
  const twoFaults = () => {
    const arc = random.below(targets.length);
    return [faultAt(arc), faultAt(otherThan(arc, targets.length))];
  };
  const sample = (/** @type {() => Mutant} */ draw) => range(SAMPLE).map(draw).filter(isVisible);
  return {
    outputs: outputs
      .map((output, arc) => [{ arc, output: otherThan(output, outputCount) }])
      .filter(isVisible),
    targets: targets.flatMap((_, arc) => range(states).map((target) => [{ arc, target }])).filter(isVisible),
    extraStates: sample(extraState),
    twoFaults: sample(twoFaults),
  };
}

/** Inputs and resets, the first start included. @param {number[][]} walks */
export const costOf = (walks) => sum(walks.map((walk) => walk.length + 1));

/**
 * @param {Mealy} machine @param {number[][]} walks The inputs of each.
 * @returns {(mutant: Mutant) => number} The cost until an output differs; Infinity if none does.
 */
export function detector(machine, walks) {
  /** @type {{walk: number[], first: number, cost: number}[][]} For each arc, where each walk first takes it. */
  const uses = machine.targets.map(() => []);
  let cost = 0;
  for (const walk of walks) {
    let state = 0;
    cost++;
    walk.forEach((input, first) => {
      const arc = state * machine.inputs + input;
      if (uses[arc].at(-1)?.walk !== walk) uses[arc].push({ walk, first, cost });
      state = machine.targets[arc];
    });
    cost += walk.length;
  }
  return (mutant) => {
    const { inputs, targets, outputs } = mutated(machine, mutant);
    // A walk is the same on both until it first takes a changed arc.
    const starts = mutant.flatMap(({ arc }) => (uses[arc] ?? []).map((use) => ({ arc, use })));
    starts.sort((a, b) => a.use.cost + a.use.first - b.use.cost - b.use.first);
    let tried;
    for (const { arc, use } of starts) {
      if (use.walk === tried) continue;
      tried = use.walk;
      let [right, wrong] = [arc - tried[use.first], arc - tried[use.first]];
      for (let at = use.first; at < tried.length; at++) {
        if (machine.outputs[right + tried[at]] !== outputs[wrong + tried[at]]) return use.cost + at + 1;
        right = machine.targets[right + tried[at]] * inputs;
        wrong = targets[wrong + tried[at]] * inputs;
      }
    }
    return Infinity;
  };
}

/**
 * The least cost of taking every arc: the directed postman problem, by successive shortest paths
 * from the states that are entered more often than left. A reset is an arc to the start.
 * @param {Mealy} machine
 */
export function tourCost({ states, inputs, targets }) {
  const end = states; // The tour may end anywhere.
  const surplus = [1 - inputs, ...Array(states - 1).fill(-inputs), -1];
  targets.forEach((target) => surplus[target]++);
  const arcs = [
    ...targets.map((to, arc) => ({ from: Math.floor(arc / inputs), to, cost: 1, flow: 0 })),
    ...range(states).flatMap((from) => [
      { from, to: 0, cost: 1, flow: 0 },
      { from, to: end, cost: 0, flow: 0 },
    ]),
  ];
  for (let source; (source = surplus.findIndex((count) => count > 0)) >= 0; surplus[source]--) {
    /** @type {{cost: number, send: () => void}[]} */
    const routes = surplus.map((_, state) => ({ cost: state === source ? 0 : Infinity, send() {} }));
    const improves = (from = 0, to = 0, arc = arcs[0], sign = 1) => {
      const { cost, send } = routes[from];
      if (cost + sign * arc.cost >= routes[to].cost) return false;
      routes[to] = { cost: cost + sign * arc.cost, send: () => (send(), void (arc.flow += sign)) };
      return true;
    };
    while (
      arcs.filter(
        (arc) => improves(arc.from, arc.to, arc, 1) || (arc.flow > 0 && improves(arc.to, arc.from, arc, -1)),
      ).length
    );
    const sink = surplus.findIndex((count) => count < 0);
    routes[sink].send();
    surplus[sink]++;
  }
  return 1 + targets.length + sum(arcs.map(({ cost, flow }) => cost * flow));
}
