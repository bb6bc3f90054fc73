// Scenarios for the tools that make and change drafts. tools.test.js runs each with every client.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { imported, login, start } from "./models.js";

const yEdNode = (id, label) =>
  `<node id="${id}"><data key="d0"><y:ShapeNode><y:NodeLabel>${label}</y:NodeLabel></y:ShapeNode></data></node>`;
const yEdEdge = (id, source, target, label) =>
  `<edge id="${id}" source="${source}" target="${target}"><data key="d1"><y:PolyLineEdge>` +
  `<y:EdgeLabel>${label}</y:EdgeLabel></y:PolyLineEdge></data></edge>`;
const graphml =
  '<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="http://www.yworks.com/xml/graphml">' +
  `<graph edgedefault="directed">${yEdNode("n0", "Start")}${yEdNode("n1", "v_Öppen")}` +
  `${yEdEdge("e0", "n0", "n1", "e_Init / n = 0;")}${yEdEdge("e1", "n1", "n1", "e_Knock [n == 0]")}` +
  "</graph></graphml>";

export default [
  {
    name: "a patch keeps what is absent, clears what is null and replaces the rest whole",
    async run(server) {
      const draft = await imported(server, login({ guard: "known" }));
      const changes = { guard: null, properties: { selector: "#go" }, weight: 0.5 };
      const { edge } = await server.call("update_edge", { ...draft, edge_id: "e_Login", ...changes });
      assert.deepEqual(edge, {
        id: "e_Login",
        name: "e_Login",
        source_vertex_id: "v_LoggedOut",
        target_vertex_id: "v_LoggedIn",
        actions: [],
        requirements: [],
        dependency: null,
        ...changes,
      });
      const patch = { ...draft, vertex_id: "v_LoggedIn", requirements: [], shared_state: "IN" };
      const { vertex, revision } = await server.call("update_vertex", patch);
      assert.deepEqual([vertex.name, vertex.requirements, vertex.shared_state], ["v_LoggedIn", [], "IN"]);
      assert.equal(revision, 2);
    },
  },
  {
    name: "an element in use is removed only with cascade and cleanup",
    async run(server) {
      const draft = await imported(server, login());
      const removal = { ...draft, element_id: "v_LoggedOut" };
      await server.refused("referenced_element", "remove_element", removal);
      await server.refused("referenced_element", "remove_element", { ...removal, cascade: true });
      const forced = { ...removal, cascade: true, cleanup_references: true };
      assert.deepEqual(await server.call("remove_element", forced), {
        removed_ids: ["v_LoggedOut", "e_Start", "e_Login", "e_Logout"],
        revision: 1,
      });
      const { valid, issues } = await server.call("validate_model", draft);
      assert.equal(valid, false);
      assert.match(issues.join(), /start/i);
    },
  },
  {
    name: "a refused edit has its code and changes nothing",
    async run(server) {
      const draft = await imported(server, login());
      const before = await server.call("export_model", draft);
      const target = { target_vertex_id: "v_LoggedIn" };
      for (const [code, tool, args] of [
        ["invalid_input", "add_edge", {}],
        ["invalid_input", "add_vertex", { actions: "n++" }],
        ["invalid_element", "remove_element", { element_id: "nowhere" }],
        ["invalid_element", "update_vertex", { vertex_id: "e_Login" }],
        ["duplicate_element_id", "add_vertex", { id: "e_Login" }],
        ["revision_conflict", "add_vertex", { expected_revision: 1 }],
        ["invalid_weight", "add_edge", { ...target, weight: 1.5 }],
        ["invalid_dependency", "add_edge", { ...target, dependency: 101 }],
        ["unknown_vertex", "add_edge", { target_vertex_id: "v_Nowhere" }],
        ["missing_target_vertex", "update_edge", { edge_id: "e_Login", target_vertex_id: null }],
        ["draft_not_found", "add_vertex", { draft_id: "draft_0" }],
      ])
        await server.refused(code, tool, { ...draft, ...args });
      assert.deepEqual(await server.call("export_model", draft), before);
    },
  },
  {
    name: "many edits are one revision, which can be read and undone",
    async run(server) {
      const draft = await imported(server, login());
      const { model } = await server.call("export_model", draft);
      const operations = [
        { op: "add_vertex", id: "v_Locked", name: "v_Locked" },
        { op: "add_edge", source_vertex_id: "v_LoggedOut", target_vertex_id: "v_Locked" },
      ];
      const twice = { ...draft, operations: [...operations, operations[0]] };
      assert.equal((await server.refused("duplicate_element_id", "edit_model", twice)).operation, 2);
      assert.equal((await server.call("edit_model", { ...draft, operations })).revision, 1);

      const { revisions } = await server.call("model_history", { ...draft, limit: 1 });
      assert.deepEqual(revisions[0].changes.map(({ kind }) => kind).sort(), ["edge", "vertex"]);
      await server.call("restore_revision", { ...draft, revision: 0 });
      assert.deepEqual(await server.call("export_model", draft), { model, revision: 2 });
    },
  },
  {
    name: "a yEd drawing is converted without being stored",
    async run(server) {
      const [converted] = (await server.call("convert_graphml", { graphml })).model.models;
      assert.deepEqual(converted.vertices.map(({ name }) => name), ["v_Öppen"]);
      assert.equal(converted.edges[1].guard, "n == 0");
      assert.equal((await server.call("list_drafts")).total, 0);
      await server.refused("invalid_model", "convert_graphml", { graphml: graphml.slice(0, -9) });
    },
  },
  {
    name: "the limits are those of the flags, and releasing makes room",
    flags: ["--max-drafts=1", "--max-executions=1", "--max-vertices=2", "--max-edges=3"],
    async run(server) {
      const draft = await imported(server, login());
      await server.refused("draft_limit_reached", "create_model", {});
      await server.refused("model_limit_reached", "add_vertex", draft);
      await server.refused("model_limit_reached", "add_edge", { ...draft, target_vertex_id: "v_LoggedIn" });
      const run = await start(server, draft);
      await server.refused("execution_limit_reached", "start_execution", draft);
      await server.call("close_execution", run);
      await server.call("start_execution", draft);
      await server.call("discard_model", draft);
      await server.call("create_model");
    },
  },
  {
    name: "an idle draft expires",
    flags: ["--draft-idle=0.05"],
    async run(server) {
      const draft = await imported(server, login());
      await sleep(200);
      await server.refused("draft_expired", "export_model", draft);
    },
  },
];
