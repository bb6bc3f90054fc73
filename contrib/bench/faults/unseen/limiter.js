// Token buckets that gain a token each 100 ms. Three refusals in a row ban a client for two seconds.
import { integer } from "../system.js";

const client = ["web", "batch"];
const request = { calls: "request", parameters: { client, cost: integer(1, 20) } };

/** @type {import("../system.js").System} */
export const system = {
  setup: `credit = {web: 2000, batch: 2000}; burst = {web: 20, batch: 20};
    strikes = {web: 0, batch: 0}; ban = {web: 0, batch: 0};`,
  actions: {
    Allowed: {
      ...request,
      guard: "ban[client] === 0 && cost * 100 <= credit[client]",
      action: "credit[client] -= cost * 100; strikes[client] = 0;",
    },
    Throttled: {
      ...request,
      guard: "ban[client] === 0 && cost * 100 > credit[client]",
      action: "strikes[client]++; if (strikes[client] === 3) { strikes[client] = 0; ban[client] = 2000; }",
      expect: '"throttled"',
    },
    Banned: { ...request, guard: "ban[client] > 0", expect: '"banned"' },
    Wait: {
      calls: "wait",
      parameters: { ms: integer(1, 1000) },
      action: `for (const c of ["web", "batch"]) {
        credit[c] = Math.min(burst[c] * 100, credit[c] + ms); ban[c] = Math.max(0, ban[c] - ms); }`,
    },
    SetBurst: {
      calls: "setBurst",
      parameters: { client, tokens: integer(5, 40) },
      action: "burst[client] = tokens; credit[client] = Math.min(credit[client], tokens * 100);",
    },
    Pardon: { calls: "pardon", parameters: { client }, action: "ban[client] = 0; strikes[client] = 0;" },
    Remaining: { calls: "remaining", parameters: { client }, expect: "Math.floor(credit[client] / 100)" },
  },
  faults: {
    last_token_is_refused: "boundary",
    ban_lasts_a_moment_longer: "boundary",
    new_burst_counts_backwards: "order",
    success_keeps_strikes: "order",
    pardon_keeps_strikes: "order",
    refill_drops_fractions: "state",
    knocking_renews_ban: "state",
  },
  start(fault) {
    let now = 0;
    const buckets = Object.fromEntries(
      client.map((name) => [name, { level: 2000, size: 2000, at: 0, strikes: 0, until: -1 }]),
    );
    const refilled = (name = "") => {
      const bucket = buckets[name];
      const gained = now - bucket.at - (fault === "refill_drops_fractions" ? (now - bucket.at) % 100 : 0);
      return Object.assign(bucket, { level: Math.min(bucket.size, bucket.level + gained), at: now });
    };
    return {
      request({ client, cost }) {
        const bucket = refilled(client);
        if (now < bucket.until + Number(fault === "ban_lasts_a_moment_longer")) {
          if (fault === "knocking_renews_ban") bucket.until = now + 2000;
          return "banned";
        }
        if (cost * 100 + Number(fault === "last_token_is_refused") > bucket.level) {
          if (++bucket.strikes === 3) Object.assign(bucket, { strikes: 0, until: now + 2000 });
          return "throttled";
        }
        bucket.level -= cost * 100;
        if (fault !== "success_keeps_strikes") bucket.strikes = 0;
        return "ok";
      },
      wait: ({ ms }) => ((now += ms), "ok"),
      setBurst({ client, tokens }) {
        if (fault !== "new_burst_counts_backwards") refilled(client);
        buckets[client].size = tokens * 100;
        refilled(client);
        return "ok";
      },
      pardon({ client }) {
        buckets[client].until = -1;
        if (fault !== "pardon_keeps_strikes") buckets[client].strikes = 0;
        return "ok";
      },
      remaining: ({ client }) => Math.floor(refilled(client).level / 100),
    };
  },
};
