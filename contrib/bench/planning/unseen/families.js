// Families of guarded models that are held out: the planner is only measured on them, never tuned.
// Each comment says why one walk covers it.
import { range } from "../../common/random.js";

/** @typedef {import("../drawing.js").Drawing} Drawing */

/**
 * Linen goes round up to four stages in batches, and no piece is ever made or lost. A skip list of open
 * corridors keeps all places a few steps apart. If every other stage of a pool runs until it lacks a batch,
 * the spare pieces gather in the stage that waits, and no guard wants more than those. Running one stage
 * leaves it short of a batch. A guard reads one stage of a pool, and pools do not affect each other, so it
 * costs a bounded number of batches.
 * @param {Drawing} d @param {number} variables
 */
function laundry(d, variables) {
  const { random } = d;
  const size = d.all.length;
  const count = Math.max(2, Math.min(variables, Math.floor(size / 2)));
  const stages = ["soiled", "washed", "dried", "folded"].slice(0, count);
  const pools = range(Math.floor(count / stages.length)).map(() => ({
    batches: stages.map(() => random.between(1, 3)),
    spare: random.between(2, 4),
  }));
  const pile = (pool = 0, stage = 0) => `${stages[stage]}${pool}`;
  const move = (pool = 0, from = 0, to = 0, pieces = 1) =>
    `${pile(pool, from)} -= ${pieces}; ${pile(pool, to)} += ${pieces};`;
  for (let stride = 1; stride < size; stride *= 4)
    for (let place = 0; place < size; place += stride) d.edge(place, place + stride < size ? place + stride : 0);
  pools.forEach(({ batches, spare }, pool) => {
    const total = batches.reduce((sum, batch) => sum + batch - 1, spare);
    batches.forEach((batch, stage) => {
      d.setup.push(`${pile(pool, stage)} = ${stage === 0 ? total : 0};`);
      d.chord([`${pile(pool, stage)} >= ${batch}`], move(pool, stage, (stage + 1) % stages.length, batch));
    });
  });
  const request = () => {
    const wishes = d.oneOrTwo(pools.length).map((pool) => {
      const { batches, spare } = pools[pool];
      const [stage, pieces] = [random.below(stages.length), random.between(1, spare)];
      if (random.chance(0.2)) return { term: `${pile(pool, stage)} < ${batches[stage]}`, use: "" };
      const use = stage > 0 && random.chance(0.5) ? move(pool, stage, 0, pieces) : "";
      return { term: `${pile(pool, stage)} >= ${pieces}`, use };
    });
    const uses = wishes.map(({ use }) => use).filter(Boolean);
    d.chord(
      wishes.map(({ term }) => term),
      uses.join(" "),
    );
  };
  request();
  while (d.arcs.length < 2.3 * size) random.chance(0.4) ? request() : d.chord();
}

/**
 * Screens with two or three exits each: an open ring, and further rounds in random orders. Tenants move off
 * a legacy system, and only their first move can be rolled back. A move uses up a passed run of a shared job,
 * which can always be run again, and may wait until an earlier tenant has started. No other guard reads two
 * tenants. So the walk takes the tenants in order, and moves each on after the guards that need its present
 * status, each of which costs one run of a job at most.
 * @param {Drawing} d @param {number} variables
 */
function migration(d, variables) {
  const { random } = d;
  const size = d.all.length;
  const count = Math.min(variables, Math.floor(size / 5));
  const jobs = range(Math.max(1, Math.floor(count / 4)));
  const tenants = range(Math.max(1, count - jobs.length));
  const statuses = ["legacy", "mirrored", "switched", "retired"];
  const tenantIs = (tenant = 0, status = "", relation = "==") => `tenant${tenant} ${relation} "${status}"`;
  const jobIs = (job = 0, status = "", relation = "==") => `job${job} ${relation} "${status}"`;
  const setTenant = (tenant = 0, status = "") => `tenant${tenant} = "${status}";`;
  const setJob = (job = 0, status = "") => `job${job} = "${status}";`;
  /** @type {[string[], string][]} The terms and the action of each edge outside the ring. */
  const scripts = [];
  for (const job of jobs) {
    d.setup.push(setJob(job, "idle"));
    scripts.push([[jobIs(job, "idle")], setJob(job, "running")]);
    for (const result of ["passed", "failed"]) scripts.push([[jobIs(job, "running")], setJob(job, result)]);
    scripts.push([[jobIs(job, "idle", "!="), jobIs(job, "running", "!=")], setJob(job, "idle")]);
  }
  for (const tenant of tenants) {
    d.setup.push(setTenant(tenant, "legacy"));
    statuses.slice(1).forEach((next, at) => {
      const job = random.pick(jobs);
      const waits = tenant > 0 && random.chance(0.25) ? [tenantIs(random.below(tenant), "legacy", "!=")] : [];
      const terms = [tenantIs(tenant, statuses[at]), jobIs(job, "passed"), ...waits];
      scripts.push([terms, `${setTenant(tenant, next)} ${setJob(job, "idle")}`]);
    });
    if (random.chance(0.5)) scripts.push([[tenantIs(tenant, "mirrored")], setTenant(tenant, "legacy")]);
  }
  const report = () => {
    const ofTenant = tenantIs(random.pick(tenants), random.pick(statuses), random.chance(0.2) ? "!=" : "==");
    const ofJob = jobIs(random.pick(jobs), random.pick(["idle", "running", "passed", "failed"]));
    return random.pick([[ofTenant], [ofTenant], [ofTenant, ofJob], [ofJob]]);
  };
  scripts.push([report(), ""]);
  while (scripts.length < 1.6 * size) scripts.push([random.chance(0.35) ? report() : [], ""]);
  const route = [...random.shuffled(d.all), ...random.shuffled(d.all), 0];
  d.ring();
  random.shuffled(scripts).forEach(([terms, action], at) => d.edge(route[at], route[at + 1], terms, action));
}

/**
 * A shallow tree of pistes that only lead downhill, with traverses that do too. The only way out of a valley
 * is its lift to the summit, which may need a ticket and may keep it. Neighbouring valleys tend to need the
 * same one. A card holds one ticket of two kinds. Cards come in threes, and below a card's kiosk is a lift
 * that is free or needs the card before it. A traverse agrees with a lift below it. So the walk loads up to
 * three cards, the last first, and every edge costs a few runs from the summit.
 * @param {Drawing} d @param {number} variables
 */
function resort(d, variables) {
  const { random } = d;
  const size = d.all.length;
  const count = Math.min(variables, Math.floor(size / 6));
  const kinds = ["chair", "gondola"];
  const FREE = { card: -1, kind: "" };
  const someTicket = (card = random.below(count)) => ({ card, kind: random.pick(kinds) });
  const holds = ({ card = 0, kind = "" }) => `card${card} == "${kind}"`;
  const load = (card = 0, kind = "none") => `card${card} = "${kind}";`;
  const tickets = [FREE]; // Of the sector that each place lies in.
  const below = d.all.map(() => /** @type {number[]} */ ([]));
  for (const place of d.all.slice(1)) {
    const above = random.between(Math.floor((place - 1) / 3), Math.floor((place - 1) / 2));
    d.edge(above, place);
    below[above].push(place);
    tickets.push(random.chance(0.6) ? tickets[above] : random.chance(0.3) ? FREE : someTicket());
  }
  const valleys = d.all.filter((place) => below[place].length === 0);
  const [village, remote] = random.shuffled(valleys);
  [tickets[village], tickets[remote]] = [FREE, someTicket()];
  for (const valley of valleys) {
    const ticket = tickets[valley];
    if (ticket === FREE) d.edge(valley, 0);
    else d.edge(valley, 0, [holds(ticket)], random.chance(0.3) ? load(ticket.card) : "");
  }
  const fares = [...tickets]; // Of one lift below each place.
  for (const place of [...d.all].reverse()) if (below[place].length) fares[place] = fares[random.pick(below[place])];
  for (const card of range(count)) {
    const costly = card % 3 > 0 ? d.all.filter((place) => fares[place].card === card - 1) : [];
    const free = d.all.filter((place) => fares[place] === FREE);
    d.setup.push(load(card));
    for (const kind of kinds)
      d.loop(random.pick(costly.length && random.chance(0.6) ? costly : free), [], load(card, kind));
  }
  while (d.arcs.length < 2.4 * size) {
    const [from, other] = [random.below(size - 1), random.below(size - 1)];
    const [upper, lower] = [Math.min(from, other), Math.max(from, other) + 1];
    if (below[upper].length === 0) continue;
    const fitting = (card = 0) => holds(fares[lower].card === card ? fares[lower] : someTicket(card));
    d.edge(upper, lower, random.chance(0.35) ? d.oneOrTwo(count).map(fitting) : []);
  }
}

/**
 * Public quays, and one-way sheds between them whose only exit is locked. A key is in hand, in its safe or on
 * its hook, where an exit may send it back to. Keys come in fours, and the first is a master that fits the locks
 * of the others, but is no proof of hire for a guard that wants one key. Hooks are public, as is a master's
 * safe. Any other safe may lie in a shed that anyone can enter and its master lets out of. So the walk brings
 * the keys it needs out of their safes, then takes them off their hooks, and every edge costs a few short trips.
 * @param {Drawing} d @param {number} variables
 */
function marina(d, variables) {
  const { random } = d;
  const size = d.all.length;
  const count = Math.min(variables, Math.floor(size / 6));
  const quays = d.all.slice(0, Math.ceil(size / 2));
  const master = (key = 0) => key - (key % 4);
  const isAt = (key = 0, place = "hand") => `key${key} == "${place}"`;
  const put = (key = 0, place = "hand") => `key${key} = "${place}";`;
  const fits = (key = 0) => (key === master(key) ? isAt(key) : `(${isAt(key)} || ${isAt(master(key))})`);
  d.ring(quays);
  const sheds = d.runs(1, 4, d.all.slice(quays.length)).map((rooms) => {
    const [lock, isGated] = [random.below(count), random.chance(0.25)];
    const keeps = random.chance(0.5) ? `if (${isAt(lock)}) ${put(lock, "hook")}` : "";
    d.edge(random.pick(quays), rooms[0], isGated ? [fits(random.below(count))] : []);
    rooms.slice(1).forEach((room, at) => d.edge(rooms[at], room));
    d.edge(rooms[rooms.length - 1], random.pick(quays), [fits(lock)], keeps);
    return { rooms, lock, isGated };
  });
  for (const key of range(count)) {
    const fitting = sheds.filter(({ lock, isGated }) => !isGated && master(lock) === master(key));
    const around = key !== master(key) && fitting.length && random.chance(0.7) ? random.pick(fitting).rooms : quays;
    d.setup.push(put(key, "safe"));
    for (const [place, vertex] of Object.entries({ safe: random.pick(around), hook: random.pick(quays) })) {
      d.loop(vertex, [isAt(key, place)], put(key));
      d.loop(vertex, [isAt(key)], put(key, place));
    }
  }
  while (d.arcs.length < 2.4 * size) {
    const among = random.chance(0.75) ? quays : random.pick(sheds).rooms;
    const needed = random.chance(0.3) ? d.oneOrTwo(count) : [];
    const terms = needed.map((key) => (random.chance(0.5) ? fits(key) : isAt(key)));
    d.chord(terms, "", among);
  }
}

export const unseenFamilies = { laundry, marina, migration, resort };
