// Statistics, and the Markdown that the sections print. NaN is a figure that could not be had.

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {number[]} numbers */
export const mean = (numbers) => sum(numbers) / numbers.length;

/** @param {number[]} numbers */
export const geometricMean = (numbers) => Math.exp(mean(numbers.map(Math.log)));

/** @param {number[]} numbers */
export const most = (numbers) => (numbers.length ? Math.max(...numbers) : NaN);

/** @param {number[]} numbers */
export function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return numbers.some(Number.isNaN)
    ? NaN
    : (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @template T @param {T[]} items @param {(item: T) => unknown} holds */
export const percentOf = (items, holds) => (100 * items.filter(holds).length) / items.length;

/** @param {number} number @param {string} unit */
export function show(number, unit = "") {
  if (Number.isNaN(number)) return "not available";
  if (number === Infinity) return "failed";
  const digits =
    number >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: unit === "x" ? 4 : 3 };
  return number.toLocaleString("en", digits) + unit;
}

/** @param {(string | number)[]} cells */
export function printRow(...cells) {
  console.log(`| ${cells.map((cell) => (typeof cell === "number" ? show(cell) : cell)).join(" | ")} |`);
}

/** @param {string} title @param {string} method @param {string[]} columns */
export function printHead(title, method, columns) {
  console.log(`\n### ${title}\n\n${method}\n`);
  printRow(...columns);
  console.log(`|---|${"--:|".repeat(columns.length - 1)}`);
}

/** @type {string[][]} */
const targets = [];

/** @param {string} label @param {number} figure @param {"≤" | "≥"} wanted @param {number} target */
export function noteTarget(label, figure, wanted, target, unit = "") {
  const met = wanted === "≤" ? figure <= target : figure >= target;
  targets.push([label, `${wanted} ${show(target, unit)}`, show(figure, unit), met ? "met" : "**missed**"]);
}

export function printTargets() {
  printHead("Targets for plans and faults", "A figure that is not available misses its target.", [
    "Figure",
    "Target",
    "Measured",
    "",
  ]);
  targets.forEach((cells) => printRow(...cells));
}
