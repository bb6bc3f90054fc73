// Concurrent protocols, each written twice: as a model and in Promela. In both, one edge is one
// indivisible step of a single loop, so the two have the same states.

/**
 * @typedef {{ name: string, guard: string, action: string }} Rule In the syntax that both share.
 * @typedef {object} Protocol
 * @property {Record<string, number | number[]>} variables With their first values; all fit a byte.
 * @property {Rule[]} rules
 * @property {string} invariant
 * @property {string} [modelInvariant] Where a model's author would write it otherwise.
 */

/** @param {number} count */
const range = (count) => [...Array(count).keys()];

/** @param {string} name @param {string} guard @param {string} action @returns {Rule} */
const rule = (name, guard, action) => ({ name, guard, action });

/** @param {string[]} tests */
const atMostOne = (tests) => tests.flatMap((a, i) => tests.slice(i + 1).map((b) => `!(${a} && ${b})`)).join(" && ");

/**
 * Two-phase commit, after Gray and Lamport (2006). A manager works (0), has prepared (1), has
 * committed (2) or has aborted (3).
 * @param {number} count @param {number} awaited The managers that a commit waits for, as bits.
 * @returns {Protocol}
 */
function twoPhaseCommit(count, awaited = 2 ** count - 1) {
  const anyIs = (state = 0) => range(count).map((i) => `rm[${i}] == ${state}`).join(" || ");
  return {
    variables: { rm: range(count).map(() => 0), tm: 0, prep: 0, msg: 0 },
    invariant: `!((${anyIs(2)}) && (${anyIs(3)}))`,
    modelInvariant: "!(rm.includes(2) && rm.includes(3))",
    rules: [
      rule("Commit", `tm == 0 && prep == ${awaited}`, "tm = 1"),
      rule("Abort", "tm == 0", "tm = 2"),
      ...range(count).flatMap((i) => [
        rule(`Hear${i}`, `tm == 0 && (msg & ${2 ** i}) != 0`, `prep = prep | ${2 ** i}`),
        rule(`Prepare${i}`, `rm[${i}] == 0`, `rm[${i}] = 1; msg = msg | ${2 ** i}`),
        rule(`GiveUp${i}`, `rm[${i}] == 0`, `rm[${i}] = 3`),
        rule(`Committed${i}`, "tm == 1", `rm[${i}] = 2`),
        rule(`Aborted${i}`, "tm == 2", `rm[${i}] = 3`),
      ]),
    ],
  };
}

/** Dijkstra's philosophers, with a variable for each of them and each fork. @returns {Protocol} */
function philosophers(count = 0) {
  const right = (i = 0) => (i + 1) % count;
  return {
    variables: Object.fromEntries(range(count).flatMap((i) => [[`p${i}`, 0], [`f${i}`, 0]])),
    invariant: range(count).map((i) => `!(p${i} == 2 && p${right(i)} == 2)`).join(" && "),
    rules: range(count).flatMap((i) => [
      rule(`Left${i}`, `p${i} == 0 && f${i} == 0`, `p${i} = 1; f${i} = 1`),
      rule(`Right${i}`, `p${i} == 1 && f${right(i)} == 0`, `p${i} = 2; f${right(i)} = 1`),
      rule(`Done${i}`, `p${i} == 2`, `p${i} = 0; f${i} = 0; f${right(i)} = 0`),
    ]),
  };
}

/** Peterson's filter lock. Most steps touch every array, so little can be remembered. @returns {Protocol} */
function filterLock(count = 0) {
  const zeros = () => range(count).map(() => 0);
  const isAhead = (i = 0) => range(count).filter((k) => k !== i).map((k) => `level[${k}] < level[${i}]`).join(" && ");
  return {
    variables: { pc: zeros(), level: zeros(), victim: zeros() },
    invariant: atMostOne(range(count).map((i) => `pc[${i}] == 3`)),
    rules: range(count).flatMap((i) => [
      rule(`Rise${i}`, `pc[${i}] == 0 && level[${i}] < ${count - 1}`, `level[${i}] = level[${i}] + 1; pc[${i}] = 1`),
      rule(`Yield${i}`, `pc[${i}] == 1`, `victim[level[${i}]] = ${i}; pc[${i}] = 2`),
      rule(`Pass${i}`, `pc[${i}] == 2 && (victim[level[${i}]] != ${i} || ${isAhead(i)})`, `pc[${i}] = 0`),
      rule(`Enter${i}`, `pc[${i}] == 0 && level[${i}] == ${count - 1}`, `pc[${i}] = 3`),
      rule(`Leave${i}`, `pc[${i}] == 3`, `level[${i}] = 0; pc[${i}] = 0`),
    ]),
  };
}

/** Money moves round a ring of accounts in one array, so no two states share a value. @returns {Protocol} */
function transfers(count = 0, each = 0) {
  return {
    variables: { cash: range(count).map(() => each) },
    invariant: `${range(count).map((i) => `cash[${i}]`).join(" + ")} == ${count * each}`,
    rules: range(count).map((i) => {
      const to = `cash[${(i + 1) % count}]`;
      return rule(`Pay${i}`, `cash[${i}] > 0`, `cash[${i}] = cash[${i}] - 1; ${to} = ${to} + 1`);
    }),
  };
}

/** @type {Record<string, Protocol>} */
export const protocols = {
  "two-phase commit, 8 managers": twoPhaseCommit(8),
  "the same with a planted flaw": twoPhaseCommit(8, 127),
  "philosophers, 16": philosophers(16),
  "filter lock, 5 processes": filterLock(5),
  "transfers, 7 accounts": transfers(7, 4),
};

/** @param {Protocol} protocol */
export function modelOf({ variables, rules, invariant, modelInvariant }) {
  const setup = Object.entries(variables).map(([name, value]) => `${name} = ${JSON.stringify(value)};`);
  const model = {
    id: "m",
    name: "Protocol",
    startElementId: "v",
    actions: [setup.join(" ")],
    invariants: [modelInvariant ?? invariant],
    vertices: [{ id: "v", name: "v_Any" }],
    edges: rules.map(({ name, guard, action }) => ({
      id: name,
      name: `e_${name}`,
      sourceVertexId: "v",
      targetVertexId: "v",
      guard,
      actions: [action],
    })),
  };
  return { dialect: "javascript", models: [model] };
}

/** @param {Protocol} protocol */
export function promelaOf({ variables, rules, invariant }) {
  const declarations = Object.entries(variables).map(([name, value]) =>
    Array.isArray(value) ? `byte ${name}[${value.length}] = {${value}};` : `byte ${name} = ${value};`,
  );
  const steps = rules.map(({ guard, action }) => `  :: d_step { ${guard} -> ${action} }`);
  return [
    ...declarations,
    "active proctype protocol() {",
    "  do",
    `  :: d_step { !(${invariant}) -> assert(false) }`,
    ...steps,
    "  od",
    "}\n",
  ].join("\n");
}
