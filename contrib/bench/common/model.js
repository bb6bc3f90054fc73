// A model file as Node runs it. It shares no code with the product, so it can judge the product.
// Only edges and models may have actions here, only models may declare functions, and the start
// must be a vertex.

/**
 * @typedef {{id: string, name: string, sharedState?: string}} Vertex
 * @typedef {{type: "integer", minimum: number, maximum: number}} Range
 * @typedef {Record<string, unknown[] | Range | string>} Parameters
 * @typedef {{id: string, name: string, sourceVertexId: string, targetVertexId: string,
 *   guard?: string, actions?: string[], parameters?: Parameters, expect?: string}} Edge
 * @typedef {{id: string, name: string, generator: string, startElementId?: string,
 *   actions?: string[], vertices: Vertex[], edges: Edge[]}} Model
 * @typedef {{models: Model[], dialect?: string}} Document
 * @typedef {Record<string, any>} Variables
 * @typedef {{place: string, global: Variables, own: Variables[]}} State `own` is by model.
 * @typedef {Edge & {model: number, from: string, to: string}} Move
 */

/** @type {Map<string, Function>} */
const compiled = new Map();

/** @param {string} script @param {Variables} own @param {Variables} global @param {Variables} given */
function run(script, own, global, given) {
  let code = compiled.get(script);
  if (!code) {
    code = new Function("$own", "global", "$given", `with ($own) with ($given) { ${script} }`);
    compiled.set(script, code);
  }
  return code(own, global, given);
}

/** Makes each assignment to a plain name create a variable. @param {Variables} own */
const declaring = (own) => new Proxy(own, { has: (_, name) => name !== "$given" && !(name in globalThis) });

export class Machine {
  /** @param {Document} document */
  constructor({ models }) {
    this.models = models;
    /** @type {Move[]} */
    this.moves = [];
    /** @type {Map<string, Move[]>} */
    this.leaving = new Map();
    this.start = "";
    models.forEach(({ vertices, edges, startElementId }, model) => {
      // A jump is free, so vertices that share a state are one place.
      const places = new Map(vertices.map(({ id, sharedState }) => [id, sharedState ?? `${model}/${id}`]));
      const place = (id = "") => places.get(id) ?? "";
      this.start ||= place(startElementId);
      for (const edge of edges) {
        const move = { ...edge, model, from: place(edge.sourceVertexId), to: place(edge.targetVertexId) };
        this.moves.push(move);
        if (!this.leaving.get(move.from)?.push(move)) this.leaving.set(move.from, [move]);
      }
    });
    this.named = new Map(this.moves.map((move) => [move.name, move]));
  }

  /** @returns {State} */
  fresh() {
    const state = { place: this.start, global: {}, own: this.models.map(() => ({})) };
    this.models.forEach(({ actions = [] }, model) => {
      const script = actions.join("\n");
      const functions = script.match(/(?<=\bfunction )\w+/g) ?? [];
      const own = state.own[model];
      Object.assign(own, run(`${script}\nreturn {${functions}};`, declaring(own), state.global, {}));
    });
    return state;
  }

  /** @param {State} state */
  movesFrom(state) {
    return this.leaving.get(state.place) ?? [];
  }

  /** @param {State} state @param {Move} move @param {string} expression @param {Variables} given Arguments. */
  evaluate(state, move, expression, given = {}) {
    return run(`return (${expression});`, state.own[move.model], state.global, given);
  }

  /** @param {State} state @param {Move} move @param {Variables} [given] @returns {boolean} */
  isOpen(state, move, given) {
    return (
      move.from === state.place && (!move.guard || Boolean(this.evaluate(state, move, move.guard, given)))
    );
  }

  /** Changes the state. @param {State} state @param {Move} move @param {Variables} given */
  apply(state, move, given = {}) {
    for (const action of move.actions ?? []) run(action, state.own[move.model], state.global, given);
    state.place = move.to;
    return state;
  }

  /** Throws unless every path is legal. @param {string[][]} paths Names of edges, which must be unique. */
  isCoveredBy(paths) {
    for (const path of paths) {
      const state = this.fresh();
      for (const name of path) {
        const move = this.named.get(name);
        if (!move || !this.isOpen(state, move)) throw new Error(`${name} was taken while it was closed`);
        this.apply(state, move);
      }
    }
    return new Set(paths.flat()).size === this.moves.length;
  }
}
