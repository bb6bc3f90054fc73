// A store of counters with transactions, nested up to four deep.
import { integer } from "../system.js";

const key = ["x", "y", "z"];

/** @type {import("../system.js").System} */
export const system = {
  setup: "data = {}; saved = [];",
  actions: {
    Set: { calls: "set", parameters: { key, value: integer(-200, 200) }, action: "data[key] = value;" },
    Add: {
      calls: "add",
      parameters: { key: "Object.keys(data)", value: integer(-200, 200) },
      guard: "data[key] + value >= -200 && data[key] + value <= 200",
      action: "data[key] += value;",
    },
    OutOfRange: {
      calls: "add",
      parameters: { key: "Object.keys(data)", value: integer(-200, 200) },
      guard: "data[key] + value < -200 || data[key] + value > 200",
      expect: '"out of range"',
    },
    Delete: { calls: "delete", parameters: { key }, action: "delete data[key];" },
    Get: { calls: "get", parameters: { key }, expect: 'key in data ? data[key] : "missing"' },
    Count: { calls: "count", expect: "Object.keys(data).length" },
    Begin: { calls: "begin", guard: "saved.length < 4", action: "saved.push({...data});" },
    Commit: { calls: "commit", guard: "saved.length > 0", action: "saved.pop();" },
    RollBack: { calls: "rollBack", guard: "saved.length > 0", action: "data = saved.pop();" },
    Crash: { calls: "crash", action: "if (saved.length > 0) data = {...saved[0]}; saved = [];" },
  },
  faults: {
    lowest_sum_is_refused: "boundary",
    fourth_level_is_shared: "boundary",
    zero_is_restored_as_missing: "boundary",
    second_write_replaces_undo: "order",
    inner_commit_overwrites_undo: "order",
    crash_undoes_oldest_first: "state",
    committed_delete_is_not_undone: "state",
  },
  start(fault) {
    /** @typedef {Map<string, number | undefined>} Values */
    /** @type {Values} */
    const values = new Map();
    /** @type {Values[]} */
    let undo = [];
    const write = (name = "", /** @type {number | undefined} */ value) => {
      const log = undo.at(-1);
      if (!log?.has(name) || fault === "second_write_replaces_undo") log?.set(name, values.get(name));
      values.set(name, value);
      return "ok";
    };
    const restore = (/** @type {Values | undefined} */ log) =>
      log?.forEach((value, name) =>
        values.set(name, fault === "zero_is_restored_as_missing" ? value || undefined : value),
      );
    return {
      set: ({ key, value }) => write(key, value),
      add({ key, value }) {
        const sum = (values.get(key) ?? NaN) + value;
        return sum <= 200 && sum >= (fault === "lowest_sum_is_refused" ? -199 : -200)
          ? write(key, sum)
          : "out of range";
      },
      delete: ({ key }) => write(key, undefined),
      get: ({ key }) => values.get(key) ?? "missing",
      count: () => [...values.values()].filter((value) => value !== undefined).length,
      begin: () => (
        undo.push(undo.length === 3 && fault === "fourth_level_is_shared" ? undo[2] : new Map()),
        "ok"
      ),
      commit() {
        const [inner, outer] = [undo.pop(), undo.at(-1)];
        inner?.forEach((value, name) => {
          if (fault === "committed_delete_is_not_undone" && values.get(name) === undefined) return;
          if (!outer?.has(name) || fault === "inner_commit_overwrites_undo") outer?.set(name, value);
        });
        return "ok";
      },
      rollBack: () => (restore(undo.pop()), "ok"),
      crash() {
        (fault === "crash_undoes_oldest_first" ? undo : undo.reverse()).forEach(restore);
        undo = [];
        return "ok";
      },
    };
  },
};
