// Seeded models and calls for rest.js. Since a seed's walks differ, no model leaves a generator a choice.

/** @typedef {import("./dice.js").Dice} Dice */
/** @typedef {{ method: string, path: string, body?: string, headers?: Record<string, string> }} Call */

const ACTIONS = ["n++;", "n = n / 2 + 1;", "n = (n * 7) % 5;", "s = s + n;", "on = !on;", "list.push(n);"];
ACTIONS.push("made = {k: n, in: [s]};", "global.g = 2;", "s = 'a;b'; n = Math.floor(n);");
const SCRIPTS = ["n=0.0", "n=1e-05", "n=-3", "n=7/2", "on=true", 's="a/b c+d%é\\n"', 's="1"', "mine=[1, 'a']"];
SCRIPTS.push("mine={a:{b:1}}", "mine=null", "n=1;s='two'", "other=n", "mine=[]", "mine=None", "n=", "n=(");

/** A ring or a chain. Where two edges leave a vertex, their guards are opposites. @param {Dice} dice */
export function drawModel(dice) {
  const size = 2 + dice.below(5);
  /** @param {string} id */
  const element = (id) => ({
    id,
    name: dice.chance(85) ? `${id[0]}_${id}` : undefined,
    ...dice.some({
      requirements: [["R1"], ["R2"], ["R1", "R3"], [`R${id}`]],
      properties: [{ x: 1.5 }, { tag: "a", more: { list: [1, true] } }],
    }),
  });
  /** @param {string} id @param {number} from @param {string} [guard] */
  const edge = (id, from, guard) => ({
    ...element(id),
    sourceVertexId: from < 0 ? undefined : `v${from}`,
    targetVertexId: `v${(from + 1) % size}`,
    guard,
    actions: Array.from({ length: dice.below(3) }, () => dice.pick(ACTIONS)),
  });
  const vertices = Array.from({ length: size }, (_, i) => element(`v${i}`));
  const isChain = dice.chance(20);
  const edges = vertices.slice(Number(isChain)).flatMap((_, i) => {
    if (!isChain && dice.chance(25)) return [edge(`e${i}`, i, "on"), edge(`e${i}b`, i, "!on")];
    return [edge(`e${i}`, i)];
  });
  const stops = [`length(${1 + dice.below(12)})`, "vertex_coverage(100)", "edge_coverage(50)", "never"];
  const stop = isChain ? dice.pick(["edge_coverage(100)", "length(30)"]) : dice.pick(stops);
  const hasStartEdge = dice.chance(60);
  if (hasStartEdge) edges.unshift(edge("es", -1));
  if (dice.chance(20)) edges.push({ ...edge("ex", 0), ...{ properties: { blocked: true } } });
  const model = {
    id: "m",
    name: dice.pick(["Door", "Door.v1", "a b", "shop/Cart"]),
    generator: `random(${stop})`,
    startElementId: hasStartEdge ? "es" : "v0",
    actions: ["n = 1; s = ''; on = false; list = [];"],
    vertices,
    edges,
  };
  return { models: [model] };
}

/** @param {object | string} model @returns {Call} */
export const load = (model) => ({
  method: "POST",
  path: "load",
  body: typeof model === "string" ? model : JSON.stringify(model),
  headers: { "Content-Type": "text/plain" },
});

/** @param {string} path @returns {Call} */
const get = (path) => ({ method: "GET", path });
/** @param {string} path @returns {Call} */
const put = (path) => ({ method: "PUT", path });

/** @param {Dice} dice @returns {Call} */
function oddCall(dice) {
  return dice.pick([
    ...["getnext", "hasNext/", "hasNext?a=1", "getData/x", "restart", "setData/n=1"].map(get),
    ...["getNext", "setData/", "fail/", "setData/n=4/2", "setData/n=1;on=true", "fail/C:%5Ca"].map(put),
    { ...get("hasNext"), headers: { Accept: "application/json" } },
    { ...get("hasNext"), headers: { Origin: "http://site.example" } },
    load("{"),
  ]);
}

/** @param {Dice} dice @returns {Call[]} */
export function drawCalls(dice) {
  const roll = dice.below(100);
  if (roll < 50) return [get("hasNext"), get("getNext")];
  if (roll < 55) return [get("getNext")];
  if (roll < 65) return [get("getData")];
  if (roll < 78) return [put(`setData/${encodeURIComponent(dice.pick(SCRIPTS))}`), get("getData")];
  if (roll < 88) return [get("getStatistics")];
  if (roll < 92) return [put("restart"), get("getData"), get("getStatistics")];
  if (roll < 95) return [put(`fail/${encodeURIComponent("It/broke\né")}`), get("hasNext"), get("getStatistics")];
  return [oddCall(dice)];
}
