// Seeded draws, the same on every machine: a Weyl sequence through MurmurHash3's finalizer.
export class Random {
  /** @param {number} seed */
  constructor(seed) {
    this.state = seed;
    this.state = this.next(); // Else neighbouring seeds would give related draws.
  }

  /** @returns {number} */
  next() {
    let bits = (this.state = (this.state + 0x9e3779b9) >>> 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (bits ^ (bits >>> 16)) >>> 0;
  }

  /** @param {number} limit */
  below(limit) {
    return Math.floor((this.next() / 2 ** 32) * limit);
  }

  /** Both ends included. @param {number} least @param {number} most */
  between(least, most) {
    return least + this.below(most - least + 1);
  }

  /** @param {number} probability */
  chance(probability) {
    return this.next() < probability * 2 ** 32;
  }

  /** @template T @param {T[]} items */
  pick(items) {
    return items[this.below(items.length)];
  }

  /** @template T @param {T[]} items @returns {T[]} A copy. */
  shuffled(items) {
    const copy = [...items];
    for (let last = copy.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [copy[last], copy[other]] = [copy[other], copy[last]];
    }
    return copy;
  }
}

/** 0, 1 and so on. @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);
