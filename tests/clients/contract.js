// What clients of GraphWalker's own server rely on, beyond what the other scenarios show.
import assert from "node:assert/strict";
import { imported, login, start, walk } from "./models.js";

const reads = { readOnlyHint: true };
const writes = { readOnlyHint: false, destructiveHint: false };
const destroys = { readOnlyHint: false, destructiveHint: true };
const ends = { ...destroys, idempotentHint: false };
const tools = {
  health: [reads],
  create_model: [writes],
  add_vertex: [writes, "draft_id"],
  add_edge: [writes, "draft_id", "target_vertex_id"],
  update_model: [destroys, "draft_id"],
  update_vertex: [destroys, "draft_id", "vertex_id"],
  update_edge: [destroys, "draft_id", "edge_id"],
  remove_element: [destroys, "draft_id", "element_id"],
  export_model: [reads],
  discard_model: [ends, "draft_id"],
  validate_model: [reads],
  convert_graphml: [reads],
  start_execution: [writes],
  next_step: [writes, "execution_id"],
  execution_status: [reads, "execution_id"],
  set_execution_data: [writes, "execution_id"],
  restart_execution: [{ ...destroys, idempotentHint: true }, "execution_id"],
  close_execution: [ends, "execution_id"],
};

export default [
  {
    name: "the original tools keep their hints and their required arguments",
    async run(server) {
      for (const [name, [hints, ...required]] of Object.entries(tools)) {
        const { annotations, inputSchema } = server.tools.find((tool) => tool.name === name);
        assert.deepEqual(annotations, { ...hints, openWorldHint: false }, name);
        assert.deepEqual(inputSchema.required?.toSorted() ?? [], required, name);
        if (required.length) await server.refused("invalid_input", name, {});
      }
      await server.refused("invalid_input", "export_model", {});
      await server.refused("invalid_input", "convert_graphml", {});
      await server.refused("invalid_input", "set_execution_data", await start(server, { model: login() }));
    },
  },
  {
    name: "properties are exported as they were given, until an empty object replaces them",
    async run(server) {
      const draft = await imported(server, login());
      assert.deepEqual(await server.call("export_model", draft), { model: login(), revision: 0 });
      const { edge } = await server.call("update_edge", { ...draft, edge_id: "e_Login", properties: {} });
      assert.deepEqual(edge.properties, {});
    },
  },
  {
    name: "an element is visited when next_step returns it, and a status moves nothing",
    async run(server) {
      const run = await start(server, { model: login() });
      const visited = async () => {
        const { elements } = await server.call("execution_status", { ...run, include_elements: true });
        return elements.filter(({ visited_count }) => visited_count).map(({ element_id }) => element_id);
      };
      assert.deepEqual(await visited(), []);
      await server.call("next_step", run);
      assert.deepEqual([await visited(), await visited()], [["e_Start"], ["e_Start"]]);
      assert.equal((await server.call("next_step", run)).element.id, "v_LoggedOut");
    },
  },
  {
    name: "data belongs to one execution, and a restart returns to the global data",
    async run(server) {
      const args = { model: login(), global_data: "user = 'ann'" };
      const [run, other] = [await start(server, args), await start(server, args)];
      await server.call("set_execution_data", { ...run, script: "global.user = 'bob'; tries = 1" });
      await walk(server, run);
      const before = await server.call("execution_status", other);
      assert.equal(before.data, "global.user=ann");
      await server.call("restart_execution", run);
      const { data, statistics } = await server.call("execution_status", run);
      assert.deepEqual([data, statistics], [before.data, before.statistics]);
    },
  },
  {
    name: "a server holds 64 executions by default",
    async run(server) {
      for (let count = 0; count < 64; count++) await start(server, { model: login() });
      await server.refused("execution_limit_reached", "start_execution", { model: login() });
    },
  },
  {
    name: "without a database, ids mean nothing to another server",
    async run(server, connectAgain) {
      const draft = await imported(server, login());
      const run = await start(server, draft);
      const other = await connectAgain();
      try {
        await other.refused("draft_not_found", "export_model", draft);
        await other.refused("execution_not_found", "next_step", run);
      } finally {
        await other.close();
      }
    },
  },
];
