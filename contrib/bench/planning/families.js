// Seeded families of guarded models. No tour is known when a guard is placed. Each family's comment
// says why one walk can cover it all the same.
import { range } from "../common/random.js";
import { Drawing, GUARDED_SHARE } from "./drawing.js";
import { constrainedFamilies } from "./seen/constrained-families.js";
import { coupledFamilies } from "./seen/coupled-families.js";
import { everydayFamilies } from "./seen/everyday-families.js";
import { seenFamilies } from "./seen/families.js";
import { mixedFamilies } from "./seen/mixed-families.js";
import { unseenFamilies } from "./unseen/families.js";

/** @typedef {import("../common/random.js").Random} Random */
/** @typedef {import("./drawing.js").Family} Family */

const CHAIN_LENGTH = 4; // What a resource costs grows exponentially along its chain.
const STATUSES = ["new", "open", "review", "approved", "shipped", "closed"];
const COSTLY_ROUNDS = 2000;

/**
 * A tree of parts. A part's only way in, or its only way out, needs its key, and leaving may use the
 * key up. Each key lies in an earlier part and can be fetched again, so fetching keys from the last
 * to the first gathers any set of them.
 * @param {Drawing} d @param {number} variables
 */
function keys(d, variables) {
  const { random } = d;
  const count = Math.min(variables, Math.floor(d.all.length / 3) - 1);
  const parts = range(count + 1).map((part) => d.all.filter((vertex) => vertex % (count + 1) === part));
  parts.forEach((part) => d.ring(part));
  for (const number of range(count)) {
    const [key, part, parent] = [`key${number}`, parts[number + 1], parts[random.below(number + 1)]];
    const isTrap = random.chance(0.5);
    d.setup.push(`${key} = false;`);
    d.chord([], `${key} = true;`, parts[random.below(number + 1)]);
    d.edge(random.pick(parent), random.pick(part), isTrap ? [] : [key]);
    d.edge(
      random.pick(part),
      random.pick(parent),
      isTrap ? [key] : [],
      random.chance(0.5) ? `${key} = false;` : "",
    );
    if (random.chance(0.3)) d.chord([], `${key} = false;`, parts[0]);
  }
  const needed = () => d.oneOrTwo(count).map((number) => `key${number}`);
  d.fill(
    () => d.chord(needed(), "", random.pick(parts)),
    () => d.chord([], "", random.pick(parts)),
  );
}

/**
 * Each resource is gathered, or made from the one before it, up to a capacity that no price exceeds.
 * @param {Drawing} d @param {number} variables
 */
function resources(d, variables) {
  const { random } = d;
  for (const r of range(variables)) {
    const [room, price] = [`stock${r} < ${random.between(3, 8)}`, random.between(1, 3)];
    d.setup.push(`stock${r} = 0;`);
    if (r % CHAIN_LENGTH === 0) d.chord([room], `stock${r}++;`);
    else d.chord([`stock${r - 1} >= ${price}`, room], `stock${r - 1} -= ${price}; stock${r}++;`);
  }
  d.fill(() => {
    const prices = d.oneOrTwo(variables).map((r) => [`stock${r}`, random.between(1, 3)]);
    const payment = prices.map(([stock, price]) => `${stock} -= ${price};`).join(" ");
    d.chord(
      prices.map(([stock, price]) => `${stock} >= ${price}`),
      random.chance(0.3) ? payment : "",
    );
  });
}

/**
 * Each counter has an open chord that steps it alone, so all can be set to any values.
 * @param {Drawing} d @param {number[]} moduli @param {() => number[]} drawCounters Those of one guard.
 */
function wrapping(d, moduli, drawCounters) {
  const step = (c = 0) => `count${c} = (count${c} + 1) % ${moduli[c]};`;
  d.setup.push(...moduli.map((_, c) => `count${c} = 0;`));
  moduli.forEach((_, c) => d.chord([], step(c)));
  d.fill(
    () => d.chord(drawCounters().map((c) => `count${c} == ${d.random.below(moduli[c])}`)),
    () => d.chord([], d.random.chance(GUARDED_SHARE) ? step(d.random.below(moduli.length)) : ""),
  );
}

/**
 * Statuses advance in order, some only at a status of an earlier chain that can start again. A third
 * of the chains cannot start again; no guard reads two of those, so each can wait until the edges
 * that need its status are covered.
 * @param {Drawing} d @param {number} variables
 */
function statuses(d, variables) {
  const { random } = d;
  const lengths = range(variables).map(() => random.between(3, STATUSES.length));
  const is = (chain = 0, stage = random.below(lengths[chain])) => `status${chain} == "${STATUSES[stage]}"`;
  const set = (chain = 0, stage = 0) => `status${chain} = "${STATUSES[stage]}";`;
  /** @type {number[]} */
  const cyclic = [];
  const perhapsAnother = (chain = 0) => {
    const others = cyclic.filter((other) => other !== chain);
    return others.length && random.chance(0.25) ? [is(random.pick(others))] : [];
  };
  lengths.forEach((length, chain) => {
    d.setup.push(set(chain, 0));
    for (const stage of range(length - 1))
      d.chord([is(chain, stage), ...perhapsAnother(chain)], set(chain, stage + 1));
    if (random.chance(1 / 3)) return;
    d.chord([is(chain, length - 1)], set(chain, 0));
    cyclic.push(chain);
  });
  d.fill(() => {
    const chain = random.below(variables);
    d.chord([is(chain), ...perhapsAnother(chain)]);
  });
}

/** A menu. Each flag has an open spoke that toggles it. @param {Drawing} d @param {number} variables */
function hub(d, variables) {
  const count = Math.min(variables, Math.floor(d.all.length / 3));
  const needed = () => d.oneOrTwo(count).map((flag) => `${d.random.pick(["", "!"])}flag${flag}`);
  d.random.shuffled(d.all.slice(1)).forEach((spoke, flag) => {
    if (flag < count) d.setup.push(`flag${flag} = false;`);
    d.edge(0, spoke, flag >= count && count > 0 && d.random.chance(GUARDED_SHARE) ? needed() : []);
    d.edge(spoke, 0, [], flag < count ? `flag${flag} = !flag${flag};` : "");
  });
}

/** Every guard is true, and takes long to say so. @param {Drawing} d */
function costlyHub(d) {
  d.setup.push(
    "visits = 0;",
    `function checksum(sum) { for (let i = 0; i < ${COSTLY_ROUNDS}; i++) sum = (sum * 31 + i) % 997; return sum; }`,
  );
  for (const spoke of d.all.slice(1)) {
    d.edge(0, spoke, [`checksum(visits + ${spoke}) < 997`]);
    d.edge(spoke, 0, [], "visits++;");
  }
}

/** @param {Family} addChords @returns {Family} */
const onRing = (addChords) => (d, variables) => {
  d.ring();
  addChords(d, variables);
};

const otherSeenFamilies = {
  ...seenFamilies,
  ...mixedFamilies,
  ...constrainedFamilies,
  ...everydayFamilies,
  ...coupledFamilies,
};

/** @type {Record<string, Family>} */
export const families = {
  keys,
  resources: onRing(resources),
  counters: onRing((d, count) =>
    wrapping(
      d,
      range(count).map(() => d.random.between(2, 8)),
      () => d.oneOrTwo(count),
    ),
  ),
  statuses: onRing(statuses),
  modulo5: onRing((d) => wrapping(d, Array(20).fill(5), () => [d.random.below(20)])),
  hub,
  plain_hub: (d) => hub(d, 0),
  costly_hub: costlyHub,
  ...otherSeenFamilies,
  ...unseenFamilies,
};

/** The planner may be tuned on the seen families, and is only measured on the unseen ones. */
export const familiesOf = {
  seen: ["keys", "resources", "counters", "statuses", ...Object.keys(otherSeenFamilies)],
  unseen: Object.keys(unseenFamilies),
};

/** The same guard in other words. @param {string[]} terms @param {Random} random */
const reworded = (terms, random) =>
  random.shuffled([
    ...terms,
    ...range(random.between(1, 3)).map(() => random.pick(["ok", "open", "ok == open", "1 < 2"])),
  ]);

/**
 * @typedef {{family: string, vertices: number, variables: number, seed: number, reword?: boolean}} Member
 * @param {Member} member It needs 6 vertices and 1 variable.
 * @returns {import("../common/model.js").Document}
 */
export function familyModel({ family, vertices, variables, seed, reword }) {
  const d = new Drawing(seed, vertices);
  families[family](d, variables);
  // Shuffled, so that the order of the file tells nothing of how it was made.
  const edges = d.random.shuffled(d.arcs).map(({ from, to, terms, action }, number) => ({
    id: `e${number}`,
    name: `e_${number}`,
    sourceVertexId: `n${from}`,
    targetVertexId: `n${to}`,
    guard: terms.length ? (reword ? reworded(terms, d.random) : terms).join(" && ") : undefined,
    actions: action ? [action] : undefined,
  }));
  const model = {
    id: family,
    name: family,
    generator: "quick_random(edge_coverage(100))",
    startElementId: "n0",
  };
  return {
    models: [
      { ...model, actions: d.setup, vertices: d.all.map((v) => ({ id: `n${v}`, name: `v_${v}` })), edges },
    ],
  };
}

/** As print-family.js takes it. @param {Member} member */
export const describe = ({ family, vertices, variables, seed, reword }) =>
  `${family} ${vertices} ${variables} ${seed}${reword ? " --reword" : ""}`;
