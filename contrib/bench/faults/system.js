// A system with data: a model, an implementation that shares no code with it, and planted faults.
// Every tool is judged by a Trial, and so has the same actions, preconditions, ranges and oracle.
import { readdirSync, readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { Machine } from "../common/model.js";

/**
 * @typedef {import("../common/model.js").Variables} Variables
 * @typedef {Record<string, (given: any) => unknown>} Implementation
 * @typedef {object} Action An edge.
 * @property {string} calls The implementation's function, whose result is what is observed.
 * @property {import("../common/model.js").Parameters} [parameters]
 * @property {string} [guard]
 * @property {string} [action]
 * @property {string} [expect] By default "ok".
 * @property {string} [from] A vertex; by default Ready, the start.
 * @property {string} [to] By default `from`.
 * @typedef {object} System
 * @property {string} setup
 * @property {Record<string, Action>} actions
 * @property {Record<string, "order" | "boundary" | "state">} faults
 * @property {(fault?: string) => Implementation} start
 * @typedef {System & {name: string, source: string, document: import("../common/model.js").Document,
 *   machine: Machine}} LoadedSystem
 */

/** A trial ends here. A fault that is still not found counts as found at this cost. */
export const MOST_ACTIONS = 10_000;

/** @param {number} minimum @param {number} maximum @returns {import("../common/model.js").Range} */
export const integer = (minimum, maximum) => ({ type: "integer", minimum, maximum });

/** @param {string} name @param {System} system */
function documentOf(name, { setup, actions }) {
  const edges = Object.entries(actions).map(
    ([id, { from = "Ready", to = from, parameters, guard, action, expect }]) => ({
      id,
      name: `e_${id}`,
      sourceVertexId: from,
      targetVertexId: to,
      parameters,
      guard,
      actions: action ? [action] : [],
      expect: expect ?? '"ok"',
    }),
  );
  const vertices = [...new Set(edges.map((edge) => edge.targetVertexId))].map((id) => ({
    id,
    name: `v_${id}`,
  }));
  const model = {
    id: name,
    name,
    generator: "explore(never)",
    startElementId: "Ready",
    actions: [setup],
    vertices,
    edges,
  };
  return { dialect: "javascript", models: [model] };
}

/** @param {string} half "seen" or "unseen". @returns {Promise<LoadedSystem[]>} */
export function loadSystems(half) {
  const folder = new URL(`${half}/`, import.meta.url);
  return Promise.all(
    readdirSync(folder).map(async (file) => {
      const [name, url] = [file.replace(".js", ""), new URL(file, folder)];
      const { system } = await import(url.href);
      const document = documentOf(name, system);
      return { ...system, name, document, machine: new Machine(document), source: readFileSync(url, "utf8") };
    }),
  );
}

/**
 * Runs a tool's actions on the model, on the correct implementation and on one copy for each fault.
 * No tool's choices depend on the system until a step fails, so one trial measures all the faults.
 */
export class Trial {
  /** @param {LoadedSystem} system */
  constructor(system, faults = Object.keys(system.faults)) {
    this.system = system;
    this.faults = faults;
    /** Actions, and one for each start that an action follows. */
    this.cost = 0;
    /** @type {Record<string, number>} The cost at which each fault first showed. */
    this.found = {};
    this.walk = this.freshWalk();
  }

  freshWalk() {
    const hidden = this.faults.filter((fault) => !(fault in this.found));
    const faulty = new Map(hidden.map((fault) => [fault, this.system.start(fault)]));
    return { state: this.system.machine.fresh(), correct: this.system.start(), faulty, length: 0 };
  }

  reset() {
    this.walk = this.freshWalk();
  }

  get isOver() {
    return this.cost >= MOST_ACTIONS || this.faults.every((fault) => fault in this.found);
  }

  /** @param {import("../common/model.js").Move} move @param {string} script @returns {unknown[]} */
  listOf(move, script) {
    return this.system.machine.evaluate(this.walk.state, move, script);
  }

  /** @param {import("../common/model.js").Move} move @param {Variables} given */
  isOpen(move, given) {
    return this.system.machine.isOpen(this.walk.state, move, given);
  }

  /** @param {import("../common/model.js").Move} move @param {Variables} given @returns {unknown} The right result. */
  perform(move, given) {
    const { machine, actions, name } = this.system;
    const { state, correct, faulty } = this.walk;
    const step = () => `${name}: ${move.name} with ${JSON.stringify(given)}`;
    if (!this.allows(move, given)) throw new Error(`${step()} is not legal`);
    this.cost += this.walk.length++ ? 1 : 2;
    const expected = machine.evaluate(machine.apply(state, move, given), move, move.expect ?? "", given);
    const agrees = (/** @type {Implementation} */ copy) => {
      try {
        return isDeepStrictEqual(copy[actions[move.id].calls](given), expected);
      } catch {
        return false; // A crash is a failure too.
      }
    };
    if (!agrees(correct)) throw new Error(`${step()} fails without a fault`);
    for (const [fault, copy] of faulty) {
      if (agrees(copy)) continue;
      this.found[fault] = this.cost;
      faulty.delete(fault);
    }
    return expected;
  }

  /** @param {import("../common/model.js").Move} move @param {Variables} given */
  allows(move, given) {
    const inDomains = Object.entries(move.parameters ?? {}).every(([name, domain]) => {
      const values = typeof domain === "string" ? this.listOf(move, domain) : domain;
      if (Array.isArray(values)) return values.includes(given[name]);
      return Number.isInteger(given[name]) && given[name] >= values.minimum && given[name] <= values.maximum;
    });
    return inDomains && this.isOpen(move, given);
  }
}
