// The kinds of call sequence. A seed gives another walk on each server, so the models that are
// walked leave a generator no choice.

/**
 * @typedef {import("./dice.js").Dice} Dice
 * @typedef {(tool: string, args: Record<string, any>) => Promise<any>} Call
 *   Calls both servers, and returns the reference's result.
 */

const vertexIds = ["v0", "v1", "v2"];
const edgeIds = ["e0", "e1", "e2", "e3"];
const anyIds = [...vertexIds, ...edgeIds, "", "nothing"];
const ends = [...vertexIds, ...vertexIds, ...vertexIds, "e0", "", null];
const names = ["v_A", "e_B", "Åsa_東京", "v_C", "two words", "", null];
const annotations = {
  actions: [[], ["n = 1;"], [" n = 1; ", "", "m = 2"], null],
  requirements: [[], ["R1"], ["R1", " R1", "R1", ""], null],
  properties: [{}, { url: "/a", x: 1.5, nested: { list: [1, null, "\n\""] } }, null],
};
const generators = ["random(edge_coverage(100))", "random(length(4))", "a_star(reached_vertex(v_A))", "dice(", "", null];
const modelFields = { name: names, generator: generators, ...annotations };
const vertexFields = { name: names, shared_state: ["S", "", null], ...annotations };
const edgeFields = {
  name: names,
  source_vertex_id: ends,
  guard: ["true", " 1 < 2 ", "", null],
  weight: [0, 0.25, 0.5, 1, 1.5, -0.1, null],
  dependency: [0, 10, 50, 100, 101, -1, null],
  ...annotations,
};

/** @type {[string, (dice: Dice) => object][]} */
const draftCalls = [
  ["add_vertex", (dice) => ({ id: dice.pick(anyIds), ...dice.some(vertexFields) })],
  ["add_edge", (dice) => ({ id: dice.pick(anyIds), target_vertex_id: dice.pick(ends), ...dice.some(edgeFields) })],
  ["update_vertex", (dice) => ({ vertex_id: dice.pick(ends), ...dice.some(vertexFields) })],
  ["update_edge", (dice) => ({ edge_id: dice.pick(anyIds), ...dice.some({ target_vertex_id: ends, ...edgeFields }) })],
  [
    "update_model",
    (dice) =>
      dice.some({
        start_element_id: [...anyIds, null],
        predefined_path_edge_ids: [[], ["e1"], ["e1", "e2", "e1"], ["v0"], ["nothing"], null],
        ...modelFields,
      }),
  ],
  [
    "remove_element",
    (dice) => ({ element_id: dice.pick(anyIds), ...dice.some({ cascade: [true, true, false], cleanup_references: [true, true, false] }, 60) }),
  ],
  ["export_model", () => ({})],
  ["validate_model", () => ({})],
  ["start_execution", (dice) => dice.some({ revision: [0, 7, 8, null] }, 20)],
];

/** @param {Dice} dice @param {Call} call */
async function editing(dice, call) {
  await call("create_model", dice.some({ model_id: ["m", "", null], ...modelFields }));
  const { draft_id } = await call("create_model", { model_id: "m", generator: "random(length(4))" });
  for (const id of vertexIds) await call("add_vertex", { draft_id, id, name: dice.pick(["v_A", id]) });
  for (const [i, source_vertex_id] of vertexIds.entries())
    await call("add_edge", { draft_id, id: `e${i}`, source_vertex_id, target_vertex_id: `v${(i + 1) % 3}` });
  let { revision } = await call("update_model", { draft_id, start_element_id: "v0" });
  for (let i = 0; i < 40; i++) {
    const [tool, makeArguments] = dice.pick(draftCalls);
    const args = { draft_id, ...makeArguments(dice), ...dice.some({ expected_revision: [revision, revision, 1, null] }) };
    if (i === 35) await call("discard_model", { draft_id });
    if (dice.chance(12)) dice.spoil(args);
    revision = (await call(tool, args)).revision ?? revision;
  }
  await call("discard_model", { draft_id });
}

const actions = ["n++;", "n += 2; s = s + \"x\";", "n = n * 3 % 7;", "f = f / 4.0", "global.g += 1;", "ok = !ok", "n = 7 / 2"];
const conditions = [
  "edge_coverage(100)", "edge_coverage(50)", "vertex_coverage(100)", "vertex_coverage(60)", "length(1)", "length(8)",
  "reached_vertex(v_1)", "reached_edge(e_1)", "never", "length(5) and edge_coverage(100)",
  "length(3) or vertex_coverage(100)", "dependency_edge_coverage(50)", "requirement_coverage(100)",
  "reached_vertex(v_0)", "EdgeCoverage(80)", "length(2) || never", "reached_edge(e_1) && length(4)", "time_duration(0)",
];
const otherGenerators = [
  "predefined_path(predefined_path)", "a_star(reached_vertex(v_1))", "astar(reached_edge(e_1))",
  "quick_random(edge_coverage(100))", "quick_random(vertex_coverage(100))", "shortest_all_paths(edge_coverage(100))",
  "new_york_street_sweeper()", "random(length(2)) random(edge_coverage(100))", "random(reached_vertex(v_1)) a_star(reached_vertex(v_0))",
];

/** @param {Dice} dice */
function ring(dice) {
  const size = 2 + dice.below(4);
  const extras = () => dice.some({ actions: actions.map((action) => [action]) });
  const vertices = Array.from({ length: size }, (_, i) => ({ id: `v${i}`, name: `v_${i}`, requirements: [`R${i}`], ...extras() }));
  /** @type {Record<string, any>[]} */
  const edges = vertices.map(({ id }, i) => ({
    id: `e${i}`,
    name: `e_${i}`,
    sourceVertexId: id,
    targetVertexId: `v${(i + 1) % size}`,
    ...extras(),
    ...dice.some({ guard: ["n >= 0", 'n >= 0 && s != ""', "global.g > 0"], dependency: [20, 80], weight: [1] }),
  }));
  const predefinedPathEdgeIds = edges.map(({ id }) => id);
  if (dice.chance(50)) edges.push({ id: "start", name: "e_Start", targetVertexId: "v0" });
  const startElementId = edges.length > size ? "start" : "v0";
  const generator = dice.chance(35)
    ? dice.pick(otherGenerators)
    : `${dice.pick(["random", "Random", "weighted_random"])}(${dice.pick(conditions)})`;
  const model = { id: "ring", name: "Ring", generator, startElementId, vertices, edges, predefinedPathEdgeIds };
  return { models: [{ ...model, actions: ['n = 0; s = "a"; f = 1.0; ok = true;'] }] };
}

const scripts = [
  "x = 1", "x = 2.5; y = \"two words\"", "n++", "n = n + 10;", "global.h = true", "", " ", "x = [1, \"a\", 2.0]",
  "x = #{k: 1, a: [true]}", "x = ()", "x = 1e14", "x = 0.1 + 0.2", "x = 9007199254740993", "let z = 3", "x = -7 % 3",
  "x = 2 ** 10", "x = s.len()", "x = if n > 1 { \"big\" } else { \"small\" }", "x = `n is ${n}`", "x = 1 == 1.0",
  "x = ", "x = nothing + 1", "x = 1 / 0", "x = 9223372036854775807 + 1", "x = 1; y = 1 / 0", "x = \"a;b\"", "x = global.g + n",
];

/** @type {[string, (dice: Dice) => object][]} */
const runCalls = [
  ["execution_status", (dice) => dice.some({ include_elements: [true, false] }, 60)],
  ["execution_status", () => ({})],
  ["set_execution_data", (dice) => ({ script: dice.pick(scripts) })],
  ["set_execution_data", (dice) => ({ script: dice.pick(scripts) })],
  ["restart_execution", () => ({})],
];

/** A walk that must stop: at a dead end, a closed guard or a failing action. @param {Dice} dice */
function obstructed(dice) {
  const [model] = ring(dice).models;
  const [, second] = model.edges;
  const obstacles = [{ sourceVertexId: undefined }, { guard: "x == 1" }, { guard: "n > 5" }, { actions: ["n = 1 / 0"] }];
  Object.assign(second, dice.pick(obstacles));
  return { models: [{ ...model, generator: dice.pick(["random(length(9))", "random(never)", "random(vertex_coverage(100))"]) }] };
}

/** Two one-way models, the second of which begins where the first ends. @param {Dice} dice */
function linked(dice) {
  const generator = dice.pick(["random(vertex_coverage(100))", "random(edge_coverage(100))", "random(length(5))"]);
  const half = (/** @type {string} */ id, /** @type {string[]} */ states) => ({
    id,
    generator,
    actions: [`n = 0; s = "${id}"; f = 1.0; ok = true;`],
    vertices: states.map((sharedState, i) => ({ id: `${id}${i}`, name: `v_${i}`, sharedState })),
    edges: [{ id: `${id}e`, name: "e_0", sourceVertexId: `${id}0`, targetVertexId: `${id}1`, actions: [dice.pick(actions)] }],
  });
  return { models: [{ ...half("a", ["", "S"]), startElementId: "a0" }, half("b", ["S", ""])] };
}

/** @param {Dice} dice @param {Call} call */
async function walking(dice, call) {
  const start = { model: dice.pick([ring, ring, ring, obstructed, linked])(dice), seed: dice.below(1000), global_data: dice.pick(["g = 1", " g = 2; t = \"x\"; "]) };
  const { execution_id } = await call("start_execution", start);
  for (let i = 0; i < 30; i++) {
    const [tool, makeArguments] = dice.chance(75) ? ["next_step", () => ({})] : dice.pick(runCalls);
    const args = { execution_id, ...makeArguments(dice) };
    if (i === 27) await call("close_execution", { execution_id });
    if (dice.chance(4)) dice.spoil(args);
    await call(tool, args);
  }
  await call("close_execution", { execution_id });
}

/** @param {Dice} dice @param {Call} call */
async function loading(dice, call) {
  for (let i = 0; i < 10; i++) {
    const model = ring(dice);
    const [first] = model.models;
    const args = { model, seed: 1, global_data: "g = 1" };
    const parts = { args, document: model, model: first, vertex: dice.pick(first.vertices), edge: dice.pick(first.edges) };
    const [part, object] = dice.pick(Object.entries(parts));
    const spoiled = `${part}.${dice.spoil(object)}`;
    await call("validate_model", { spoiled, model: args.model });
    await call("start_execution", { spoiled, ...args });
  }
}

const vertexLabels = ["v_A", "v_B\nSHARED:S", "v_C\nREQTAG:R1", "v_D\nINIT:n=1;", "v_E\nBLOCKED", "Start"];
const edgeLabels = ["e_A", "e_B [n &gt; 1]", "e_C / n++;", "e_D [ok] / n=1; m=2;", "e_E\nweight=0.5", "e_F\ndependency=20", "", "e_G [open"];

/** @param {Dice} dice @param {Call} call */
async function converting(dice, call) {
  const nodes = ["n0", "n1"].map(
    (id) => `<node id="${id}"><data><y:ShapeNode><y:NodeLabel>${dice.pick(vertexLabels)}</y:NodeLabel></y:ShapeNode></data></node>`,
  );
  const edge =
    `<edge id="e0" source="n0" target="n1"><data><y:PolyLineEdge><y:EdgeLabel>${dice.pick(edgeLabels)}` +
    "</y:EdgeLabel></y:PolyLineEdge></data></edge>";
  const graphml =
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="http://www.yworks.com/xml/graphml">' +
    `<graph>${nodes.join("")}${edge}</graph></graphml>`;
  const args = { graphml: dice.chance(10) ? graphml.replace("</graph>", "</wrong>") : graphml };
  if (dice.chance(15)) dice.spoil(args);
  await call("convert_graphml", args);
}

/** Uses up the drafts and executions of fresh servers. @param {Dice} dice @param {Call} call */
export async function hoarding(dice, call) {
  const model = ring(dice);
  for (let i = 0; i < 65; i++) await call("create_model", { model_id: "m" });
  for (let i = 0; i < 65; i++) await call("start_execution", { model, seed: i, global_data: "g = 1" });
}

export default { editing, walking, loading, converting };
