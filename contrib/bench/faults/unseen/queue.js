// A work queue of eight jobs, by priority and then by age. A job that fails three times is dead.
import { integer } from "../system.js";

const job = { job: "running.map(j => j.id)" };
const stop = "running = running.filter(j => j.id !== job);";
const load = "waiting.length + running.length";

/** @type {import("../system.js").System} */
export const system = {
  setup: `waiting = []; running = []; dead = 0; issued = 0;
    function enqueue(j) {
      const ahead = waiting.filter(w => w.priority >= j.priority);
      waiting = ahead.concat([j], waiting.slice(ahead.length)); }`,
  actions: {
    Submit: {
      calls: "submit",
      parameters: { priority: integer(0, 10) },
      guard: `${load} < 8`,
      action: "issued++; enqueue({id: issued, priority: priority, failures: 0});",
      expect: "issued",
    },
    Full: {
      calls: "submit",
      parameters: { priority: integer(0, 10) },
      guard: `${load} === 8`,
      expect: '"full"',
    },
    Take: {
      calls: "take",
      guard: "waiting.length > 0",
      action: "running.push(waiting.shift());",
      expect: "running[running.length - 1].id",
    },
    Empty: { calls: "take", guard: "waiting.length === 0", expect: '"empty"' },
    Finish: { calls: "finish", parameters: job, action: stop },
    Fail: {
      calls: "fail",
      parameters: job,
      action: `for (const j of running) if (j.id === job) {
        if (j.failures === 2) dead++;
        else enqueue({id: j.id, priority: j.priority, failures: j.failures + 1}); } ${stop}`,
    },
    Cancel: {
      calls: "cancel",
      parameters: { job: "waiting.map(j => j.id)" },
      action: "waiting = waiting.filter(j => j.id !== job);",
    },
    Pause: { calls: "pause", to: "Paused" },
    TakeWhilePaused: { calls: "take", from: "Paused", expect: '"empty"' },
    RecallAll: {
      calls: "recall",
      from: "Paused",
      action: "for (const j of running) enqueue(j); running = [];",
    },
    Resume: { calls: "resume", from: "Paused", to: "Ready" },
    Counts: { calls: "counts", expect: "[waiting.length, running.length, dead]" },
  },
  faults: {
    room_for_nine: "boundary",
    priorities_compare_as_text: "boundary",
    fourth_try: "boundary",
    retry_keeps_its_age: "order",
    recall_reverses: "order",
    dead_job_keeps_its_room: "state",
    recall_forgets_failures: "state",
  },
  start(fault) {
    /** @typedef {{id: number, priority: number, failures: number, since: number, state: string}} Job */
    /** @type {Job[]} */
    const jobs = [];
    let [clock, paused] = [0, false];
    const inState = (state = "") =>
      jobs.filter((job) => job.state === state).sort((a, b) => a.since - b.since);
    const move = (/** @type {Job} */ job, state = "") => Object.assign(job, { state, since: ++clock });
    const rank = (/** @type {Job} */ job) =>
      fault === "priorities_compare_as_text" ? String(job.priority) : job.priority;
    return {
      submit({ priority }) {
        const leaked = fault === "dead_job_keeps_its_room" ? inState("dead").length : 0;
        if (
          inState("waiting").length + inState("running").length + leaked >=
          (fault === "room_for_nine" ? 9 : 8)
        )
          return "full";
        return jobs.push({ id: jobs.length + 1, priority, failures: 0, since: ++clock, state: "waiting" });
      },
      take() {
        const waiting = inState("waiting");
        if (paused || !waiting.length) return "empty";
        return move(
          waiting.reduce((best, job) => (rank(job) > rank(best) ? job : best)),
          "running",
        ).id;
      },
      finish: ({ job }) => (move(jobs[job - 1], "done"), "ok"),
      cancel: ({ job }) => (move(jobs[job - 1], "done"), "ok"),
      fail({ job }) {
        const failed = jobs[job - 1];
        move(failed, ++failed.failures >= (fault === "fourth_try" ? 4 : 3) ? "dead" : "waiting");
        if (fault === "retry_keeps_its_age") failed.since = failed.id;
        return "ok";
      },
      pause: () => ((paused = true), "ok"),
      resume: () => ((paused = false), "ok"),
      recall() {
        for (const job of fault === "recall_reverses" ? inState("running").reverse() : inState("running")) {
          move(job, "waiting");
          if (fault === "recall_forgets_failures") job.failures = 0;
        }
        return "ok";
      },
      counts: () => ["waiting", "running", "dead"].map((state) => inState(state).length),
    };
  },
};
