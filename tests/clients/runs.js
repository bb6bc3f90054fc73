// Scenarios for the tools that walk models. tools.test.js runs each with every client.
import assert from "node:assert/strict";
import { imported, login, loginWalk, shop, start, walk } from "./models.js";

async function buildLogin({ call }) {
  const { draft_id, revision } = await call("create_model", {
    name: "Login",
    generator: "random(edge_coverage(100))",
  });
  assert.equal(revision, 0);
  const between = (source_vertex_id, target_vertex_id) => ({ source_vertex_id, target_vertex_id });
  const edits = [
    ["add_vertex", { id: "v_logged_out", name: "v_LoggedOut" }],
    ["add_vertex", { id: "v_logged_in", name: "v_LoggedIn" }],
    ["add_edge", { id: "e_start", name: "e_Start", target_vertex_id: "v_logged_out" }],
    ["add_edge", { id: "e_login", name: "e_Login", ...between("v_logged_out", "v_logged_in") }],
    ["add_edge", { id: "e_logout", name: "e_Logout", ...between("v_logged_in", "v_logged_out") }],
    ["update_model", { start_element_id: "e_start" }],
  ];
  for (const [expected_revision, [tool, args]] of edits.entries()) {
    const edited = await call(tool, { draft_id, expected_revision, ...args });
    assert.equal(edited.revision, expected_revision + 1);
  }
  return { draft_id };
}

export default [
  {
    name: "a model is built call by call, walked to its end and released",
    async run(server) {
      const { call, refused } = server;
      const draft = await buildLogin(server);
      const { valid, issues, revision } = await call("validate_model", draft);
      assert.deepEqual([valid, issues, revision], [true, [], 6]);
      await refused("revision_conflict", "start_execution", { ...draft, revision: 5 });
      const { execution_id, seed, source_revision } = await call("start_execution", { ...draft, revision, seed: 1234 });
      assert.deepEqual([seed, source_revision], [1234, 6]);

      const run = { execution_id };
      assert.deepEqual(await walk(server, run), loginWalk);
      assert.deepEqual(await call("next_step", run), { completed: true, element: null });
      const { has_next, statistics, elements } = await call("execution_status", { ...run, include_elements: true });
      assert.deepEqual([has_next, statistics.edge_coverage, statistics.vertex_coverage], [false, 100, 100]);
      assert.deepEqual(elements.map(({ visited_count }) => visited_count), [2, 1, 1, 1, 1]);

      const { model } = await call("export_model", draft);
      assert.deepEqual(await call("close_execution", run), { closed: true });
      assert.deepEqual(await call("discard_model", draft), { discarded: true });
      await refused("execution_not_found", "next_step", run);
      await refused("draft_not_found", "export_model", draft);
      assert.deepEqual(await walk(server, await start(server, { model })), loginWalk);
    },
  },
  {
    name: "a model is given inline or as a draft, never both",
    async run(server) {
      const model = login();
      const { valid, revision } = await server.call("validate_model", { model });
      assert.deepEqual([valid, revision], [true, null]);
      assert.equal((await server.call("start_execution", { model })).source_revision, null);
      const both = { model, ...(await imported(server, model)) };
      for (const args of [{}, both, { model, revision: 1 }])
        await server.refused("invalid_input", "start_execution", args);
      await server.refused("invalid_input", "validate_model", both);
      await server.refused("invalid_model", "start_execution", { model: { models: "Login" } });
      await server.refused("invalid_generator", "start_execution", { model: login({ generator: "dice()" }) });
      await server.refused("invalid_data", "start_execution", { model, global_data: "a = = 1" });
    },
  },
  {
    name: "an execution keeps its snapshot when the draft changes",
    async run(server) {
      const draft = await imported(server, login());
      const run = await start(server, draft);
      await server.call("remove_element", { ...draft, element_id: "e_Logout" });
      assert.deepEqual(await walk(server, run), loginWalk);
      const { executions } = await server.call("list_executions", draft);
      assert.deepEqual(executions.map(({ execution_id, status }) => [execution_id, status]), [[run.execution_id, "completed"]]);
    },
  },
  {
    name: "the seed that the server chose survives JavaScript, and repeats the walk",
    async run(server) {
      const model = shop("random(length(60))");
      const { execution_id, seed } = await server.call("start_execution", { model });
      const first = await walk(server, { execution_id });
      assert.deepEqual(await walk(server, await start(server, { model, seed })), first);
      assert.equal((await server.call("restart_execution", { execution_id })).seed, seed);
      assert.deepEqual(await walk(server, { execution_id }), first);
    },
  },
  {
    name: "data from the system under test opens a guard, and a failed script changes nothing",
    async run(server) {
      const run = await start(server, { model: login({ guard: "authenticated" }) });
      await walk(server, run, "v_LoggedOut");
      const { unreached } = await server.refused("invalid_model", "next_step", run);
      assert.ok(unreached.some(({ id }) => id === "e_Login"));
      for (const script of ["authenticated = true; 1 / 0", "authenticated = (", "while true {}"])
        await server.refused("invalid_data", "set_execution_data", { ...run, script });
      assert.equal((await server.call("execution_status", run)).data, "");
      const { data } = await server.call("set_execution_data", { ...run, script: "authenticated = true" });
      assert.equal(data, "authenticated=true");
      const { element } = await server.call("next_step", { ...run, include_properties: true });
      assert.deepEqual([element.name, element.kind, element.properties], ["e_Login", "edge", { url: "/login" }]);
    },
  },
  {
    name: "a step that is asked for again is not taken twice",
    async run(server) {
      const run = await start(server, { model: login() });
      const first = await server.call("next_step", { ...run, expected_step: 1 });
      assert.deepEqual(await server.call("next_step", { ...run, expected_step: 1 }), { ...first, replayed: true });
      const conflict = await server.refused("step_conflict", "next_step", { ...run, expected_step: 3 });
      assert.equal(conflict.current_step, 1);
    },
  },
  {
    name: "a failure halts the run, shows in its picture and report, and can be walked around",
    async run(server) {
      const run = await start(server, { model: shop("quick_random(edge_coverage(100))"), seed: 1 });
      await walk(server, run, "e_Pay");
      const { element } = await server.call("report_failure", { ...run, message: "card declined" });
      assert.equal(element.id, "e_Pay");
      await server.refused("execution_halted", "next_step", run);
      assert.match((await server.call("render_model", run)).text, /^flowchart[^]*e_Pay/m);

      await server.call("restart_execution", { ...run, keep_coverage: true, avoid: ["e_Pay", "v_Paid", "e_Again"] });
      assert.ok(!(await walk(server, run)).includes("e_Pay"));
      const { outcome, text } = await server.call("export_report", { ...run, format: "junit" });
      assert.equal(outcome, "failed");
      assert.match(text, /<failure[^]*card declined/);
    },
  },
  {
    name: "each path of a suite runs as an execution, and carries its suite into the report",
    async run(server) {
      const model = shop("random(edge_coverage(100))");
      const { complete, paths } = await server.call("generate_paths", { model, shards: 2 });
      assert.ok(complete && paths.length);
      const merge = [];
      for (const { start_element_id, edges, steps } of paths) {
        const run = await start(server, { model, start_element_id, path: steps ?? edges });
        const taken = (await walk(server, run)).filter((id) => id.startsWith("e_"));
        assert.deepEqual(taken, edges.map(({ id }) => id));
        merge.push(run.execution_id);
      }
      assert.match((await server.call("export_report", { execution_id: merge[0] })).summary, /a part of a suite/);
      assert.equal((await server.call("export_report", { execution_id: merge[0], merge })).outcome, "passed");
    },
  },
  {
    name: "a failure is shrunk to a shorter walk",
    async run(server) {
      const run = await start(server, { model: shop("random(never)"), seed: 1 });
      for (let times = 0; times < 3; times++) await walk(server, run, "e_Pay");
      await server.call("report_failure", run);
      let shrunk;
      while (!(shrunk = await server.call("shrink_failure", run)).done) {
        const candidate = { execution_id: shrunk.execution_id };
        if ((await walk(server, candidate, "e_Pay")).includes("e_Pay")) await server.call("report_failure", candidate);
      }
      assert.deepEqual(shrunk.path.map(({ id }) => id), ["v_Home", "e_Open", "v_Item", "e_Add", "v_Cart", "e_Pay"]);
    },
  },
];
