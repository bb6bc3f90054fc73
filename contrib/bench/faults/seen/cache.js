// Four entries that expire; the least recently used one makes room for a new key.
import { integer } from "../system.js";

const key = ["a", "b", "c", "d", "e", "f"];
const held = "entries.map(e => e.key)";
const isHeld = "entries.some(e => e.key === key)";
const without = "entries = entries.filter(e => e.key !== key);";

/** @type {import("../system.js").System} */
export const system = {
  setup: "entries = [];",
  actions: {
    Put: {
      calls: "put",
      parameters: { key, value: integer(0, 99), seconds: integer(1, 120) },
      action: `${without} if (entries.length === 4) entries.shift();
        entries.push({key: key, value: value, left: seconds});`,
    },
    Hit: {
      calls: "get",
      parameters: { key: held },
      action: "entries = entries.filter(e => e.key !== key).concat(entries.filter(e => e.key === key));",
      expect: "entries[entries.length - 1].value",
    },
    Miss: { calls: "get", parameters: { key }, guard: `!${isHeld}`, expect: '"miss"' },
    Extend: {
      calls: "extend",
      parameters: { key: held, seconds: integer(1, 120) },
      action: "for (const e of entries) if (e.key === key) e.left = seconds;",
    },
    Delete: { calls: "delete", parameters: { key: held }, action: without },
    Wait: {
      calls: "wait",
      parameters: { seconds: integer(1, 30) },
      action: "for (const e of entries) e.left -= seconds; entries = entries.filter(e => e.left > 0);",
    },
    Size: { calls: "size", expect: "entries.length" },
  },
  faults: {
    lives_at_deadline: "boundary",
    zero_is_a_miss: "boundary",
    hit_does_not_refresh: "order",
    overwrite_keeps_deadline: "order",
    old_timer_kills_new_entry: "order",
    overwrite_evicts_when_full: "state",
    expired_entry_takes_room: "state",
  },
  start(fault) {
    /** @type {Map<string, {value: number, deadline: number}>} */
    const store = new Map();
    /** @type {Map<string, number>} */
    const orphanTimers = new Map();
    let now = 0;
    const isLive = (deadline = -1) => deadline > now || (deadline === now && fault === "lives_at_deadline");
    const sweep = () => store.forEach(({ deadline }, name) => isLive(deadline) || store.delete(name));
    return {
      put({ key, value, seconds }) {
        if (fault !== "expired_entry_takes_room") sweep();
        const old = store.get(key);
        if (store.size === 4 && (!old || fault === "overwrite_evicts_when_full"))
          store.delete([...store.keys()][0]);
        store.delete(key);
        store.set(key, {
          value,
          deadline: old && fault === "overwrite_keeps_deadline" ? old.deadline : now + seconds,
        });
        return "ok";
      },
      get({ key }) {
        const entry = store.get(key);
        if (!entry || !isLive(entry.deadline) || (fault === "zero_is_a_miss" && !entry.value)) return "miss";
        if (fault !== "hit_does_not_refresh") store.delete(key);
        store.set(key, entry);
        return entry.value;
      },
      extend({ key, seconds }) {
        const entry = store.get(key);
        if (!entry || !isLive(entry.deadline)) return "miss";
        entry.deadline = now + seconds;
        return "ok";
      },
      delete({ key }) {
        if (fault === "old_timer_kills_new_entry") orphanTimers.set(key, store.get(key)?.deadline ?? 0);
        return store.delete(key) ? "ok" : "miss";
      },
      wait({ seconds }) {
        now += seconds;
        orphanTimers.forEach(
          (deadline, name) => deadline <= now && orphanTimers.delete(name) && store.delete(name),
        );
        return "ok";
      },
      size: () => [...store.values()].filter(({ deadline }) => isLive(deadline)).length,
    };
  },
};
