// Seeded choices, so that a sequence of calls can be made again from its seed.
import { createHash } from "node:crypto";

export class Dice {
  /** @param {string} seed */
  constructor(seed) {
    this.seed = seed;
    this.throws = 0;
  }

  /** @param {number} bound */
  below(bound) {
    return createHash("sha256").update(`${this.seed} ${this.throws++}`).digest().readUInt32BE() % bound;
  }

  /** @param {number} percent */
  chance(percent) {
    return this.below(100) < percent;
  }

  /** @template T @param {readonly T[]} items */
  pick(items) {
    return items[this.below(items.length)];
  }

  /** Some of the fields, each with one of its values. @param {Record<string, unknown[]>} fields */
  some(fields, percent = 35) {
    const chosen = Object.entries(fields).filter(() => this.chance(percent));
    return Object.fromEntries(chosen.map(([name, values]) => [name, this.pick(values)]));
  }

  /** Takes one field of `object` away, or gives it any type. @param {Record<string, any>} object */
  spoil(object) {
    const name = this.pick([...Object.keys(object), "unheard_of"]);
    object[name] = this.pick([undefined, null, "", "1", "text", 0, -1, 1.5, 2 ** 31, true, [], [1], ["a"], {}]);
    return `${name}=${JSON.stringify(object[name])}`;
  }
}
