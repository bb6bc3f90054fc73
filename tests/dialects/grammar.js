// Seeded programs from a grammar. In a rule, a capital after `§` stands for any rule of that letter.

/** @typedef {Record<string, {leaves: string[], rules: string[]}>} Grammar */

/** One choice for each line, or several with ` ¦ ` between. @param {TemplateStringsArray} text */
export const choices = (text) =>
  text.raw[0]
    .split(/\n| ¦ /)
    .map((choice) => choice.trim().replaceAll("´", "`").replaceAll("¢", "$"))
    .filter(Boolean);

export class Writer {
  /** @param {Grammar} grammar @param {number} seed */
  constructor(grammar, seed) {
    this.grammar = grammar;
    this.state = seed;
  }

  /** A Weyl sequence, mixed. @param {number} bound */
  below(bound) {
    let bits = (this.state = (this.state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) % bound;
  }

  /** @param {string} text @param {number} depth @returns {string} */
  expand(text, depth) {
    return text.replace(/§(.)/g, (_, letter) => {
      const { leaves, rules } = this.grammar[letter];
      const from = rules.length && depth > 0 && this.below(4) ? rules : leaves;
      return this.expand(from[this.below(from.length)], depth - 1);
    });
  }

  /** A model's own action, up to three steps, and a guard. @param {string} start */
  program(start) {
    const steps = Array.from({ length: 1 + this.below(3) }, () => this.expand("§X", 1 + this.below(3)));
    return [start, ...steps, this.expand("§B", this.below(2))];
  }
}
