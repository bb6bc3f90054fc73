// A guarded model while a family draws it. The walk starts at vertex 0.
import { Random, range } from "../common/random.js";

/** @typedef {{from: number, to: number, terms: string[], action: string}} Arc */
/** @typedef {(d: Drawing, variables: number) => void} Family */

export const GUARDED_SHARE = 0.3; // Of the chords, which are half of the edges.

export class Drawing {
  /** @param {number} seed @param {number} vertices */
  constructor(seed, vertices) {
    this.random = new Random(seed);
    this.all = range(vertices);
    /** @type {Arc[]} */
    this.arcs = [];
    this.setup = ["ok = true;", "open = true;"]; // For true terms.
  }

  /** @param {number} from @param {number} to @param {string[]} terms Of its guard. */
  edge(from, to, terms = [], action = "") {
    this.arcs.push({ from, to, terms, action });
  }

  /** @param {number} from @param {number} to @param {string[]} terms The way back is open. */
  twoWay(from, to, terms = []) {
    this.edge(from, to, terms);
    this.edge(to, from);
  }

  /** @param {number} vertex @param {string[]} terms @param {string} action */
  loop(vertex, terms, action) {
    this.edge(vertex, vertex, terms, action);
  }

  /** Has no scripts, so it leads anywhere with the data unchanged. */
  ring(vertices = this.all) {
    vertices.forEach((vertex, at) => this.edge(vertex, vertices[(at + 1) % vertices.length]));
  }

  /** @param {string[]} terms */
  chord(terms = [], action = "", among = this.all) {
    this.edge(this.random.pick(among), this.random.pick(among), terms, action);
  }

  /** Up to two edges for a vertex. @param {() => void} guarded @param {() => void} plain Each adds a chord. */
  fill(guarded, plain = () => this.chord()) {
    while (this.arcs.length < 2 * this.all.length) (this.random.chance(GUARDED_SHARE) ? guarded : plain)();
  }

  /** One number below the limit, or two different ones. @param {number} limit */
  oneOrTwo(limit) {
    return [...new Set(range(this.random.between(1, 2)).map(() => this.random.below(limit)))];
  }

  /** Different numbers below the limit, as far as they last. @param {number} count @param {number} limit */
  distinct(count, limit) {
    return this.random.shuffled(range(limit)).slice(0, count);
  }

  /** Cuts the vertices into runs. The last may be short. @param {number} least @param {number} most */
  runs(least, most, vertices = this.all) {
    const [runs, rest] = [/** @type {number[][]} */ ([]), [...vertices]];
    while (rest.length) runs.push(rest.splice(0, this.random.between(least, most)));
    return runs;
  }
}
