// Families of guarded models that the planner may be tuned on. Each comment says why one walk covers it.
import { range } from "../../common/random.js";

/** @typedef {import("../drawing.js").Drawing} Drawing */

/**
 * Wizards off one menu. Most charge tokens at the door, on each of the many entries that their cancel
 * links force. A token is won only at the end of one wizard, which is free or charges earlier tokens.
 * Steps and cancel links are open, and a capacity holds a fee and a shortcut's demand together, so
 * winning tokens from the last to the first opens everything.
 * @param {Drawing} d @param {number} variables
 */
function arcade(d, variables) {
  const { random } = d;
  const wizards = d.runs(2, 6, d.all.slice(1));
  const count = Math.min(variables, wizards.length);
  // Tokens come in threes, of which the first is free, which bounds what the dearest one costs.
  const feeForWinning = (token = 0) => range(token % 3).map((back) => token - back - 1);
  wizards.forEach((steps, token) => {
    const isPrized = token < count;
    const charged = isPrized ? feeForWinning(token) : d.oneOrTwo(count);
    const fees = charged.map((due) => [due, random.between(1, 2)]);
    const [gain, capacity] = [random.between(2, 3), random.between(4, 10)];
    const prize = `tokens${token} = Math.min(tokens${token} + ${gain}, ${capacity});`;
    if (isPrized) d.setup.push(`tokens${token} = 0;`);
    d.edge(
      0,
      steps[0],
      fees.map(([due, fee]) => `tokens${due} >= ${fee}`),
      fees.map(([due, fee]) => `tokens${due} -= ${fee};`).join(" "),
    );
    steps.forEach((step, at) => {
      if (at === steps.length - 1) return d.edge(step, 0, [], isPrized ? prize : "");
      d.twoWay(step, steps[at + 1]);
      if (random.chance(0.4)) d.edge(step, 0);
      if (random.chance(0.3))
        d.edge(step, steps[steps.length - 1], [`tokens${random.below(count)} >= ${random.between(1, 2)}`]);
    });
  });
}

/**
 * A ring whose chords are short, so the diameter is large, with many writers for each counter. Counters
 * move in strides, and a guard asks only for values that the stride reaches. An even counter is stepped
 * alone and an odd one along with the one before it, all on open chords, so setting the odd ones first
 * gives any values, and the ring carries them anywhere.
 * @param {Drawing} d @param {number} variables
 */
function beltway(d, variables) {
  const { random } = d;
  const size = d.all.length;
  const count = Math.min(variables, Math.floor(size / 3));
  const moduli = range(count).map(() => random.pick([3, 4, 5, 6, 7, 8, 12]));
  const strides = moduli.map((modulus) => random.between(1, Math.min(modulus - 1, 5)));
  const step = (c = 0) => `gear${c} = (gear${c} + ${strides[c]}) % ${moduli[c]};`;
  const isAtSomeValue = (c = 0) => `gear${c} == ${(strides[c] * random.below(moduli[c])) % moduli[c]}`;
  /** @param {string[]} terms */
  const hop = (terms = [], action = "") => {
    const from = random.below(size);
    d.edge(from, (from + size + random.between(-6, 4)) % size, terms, action);
  };
  d.setup.push(...moduli.map((_, c) => `gear${c} = 0;`));
  d.ring();
  for (const writer of range(Math.floor(size / 2))) {
    const c = writer % count;
    hop([], c % 2 ? `${step(c)} ${step(c - 1)}` : step(c));
  }
  while (d.arcs.length < 2.6 * size)
    hop(random.chance(0.2) ? d.distinct(random.between(1, 3), count).map(isAtSomeValue) : []);
}

/**
 * Clusters of rooms in a tree, with a few cross links behind doors. A cluster's way in or its way out
 * may need a key, always a later key than those on the way to it, and only leaving uses a key up. A key
 * lies, or is dropped, where only earlier keys are needed, so fetching from the last to the first
 * gathers them all. With them all in hand the walk can go anywhere, over a cross link too, and return.
 * @param {Drawing} d @param {number} variables
 */
function castle(d, variables) {
  const { random } = d;
  const clusters = d.runs(3, 6).map((rooms) => ({ rooms, firstSpareKey: 0 }));
  const count = Math.min(variables, clusters.length);
  clusters.forEach((cluster, at) => {
    d.ring(cluster.rooms);
    if (at === 0) return;
    const parent = clusters[random.below(at)];
    const [outside, inside] = [random.pick(parent.rooms), random.pick(cluster.rooms)];
    cluster.firstSpareKey = parent.firstSpareKey;
    if (parent.firstSpareKey === count || (at > 1 && random.chance(0.6))) return d.twoWay(outside, inside);
    const key = random.between(parent.firstSpareKey, count - 1);
    const isTrap = at === 1 || random.chance(0.5);
    cluster.firstSpareKey = key + 1;
    d.edge(outside, inside, isTrap ? [] : [`hasKey${key}`]);
    const usingUp = random.chance(0.4) ? `hasKey${key} = false;` : "";
    d.edge(inside, outside, isTrap ? [`hasKey${key}`] : [], usingUp);
  });
  for (const key of range(count)) {
    const before = clusters.filter(({ firstSpareKey }) => firstSpareKey <= key);
    d.setup.push(`hasKey${key} = false;`);
    d.chord([], `hasKey${key} = true;`, random.pick(before).rooms);
    if (random.chance(0.4)) d.chord([`hasKey${key}`], `hasKey${key} = false;`, random.pick(before).rooms);
  }
  const door = () => d.oneOrTwo(count).map((key) => `hasKey${key}`);
  const within = (terms = door()) => d.chord(terms, "", random.pick(clusters).rooms);
  d.fill(
    () => (random.chance(0.25) ? d.chord(door()) : within()),
    () => within([]),
  );
}

/**
 * A tree of pages behind a log-in, with guards on most links. A page admits one role and all above it,
 * and a guard on a cross link never rules out every role that its page admits. Back links are open, and
 * the administrator reaches every setting. So the walk sets what a guard needs, logs out, and returns in
 * a fitting role.
 * @param {Drawing} d @param {number} variables
 */
function intranet(d, variables) {
  const { random } = d;
  const roles = ["reader", "editor", "admin"];
  const [logIn, home] = d.all;
  const pages = d.all.slice(1);
  const settings = range(Math.min(variables - 1, Math.floor(d.all.length / 4)));
  const is = (role = "") => `role == "${role}"`;
  const admits = (rank = 0) => (rank === 0 ? "loggedIn" : `(${roles.slice(rank).map(is).join(" || ")})`);
  const logOut = (page = home) => d.edge(page, logIn, ["loggedIn"], 'loggedIn = false; role = "";');
  const ranks = d.all.map(() => 0);
  d.setup.push("loggedIn = false;", 'role = "";', ...settings.map((setting) => `setting${setting} = false;`));
  for (const role of roles) d.edge(logIn, home, ["!loggedIn"], `loggedIn = true; role = "${role}";`);
  logOut();
  for (const page of pages.slice(1)) {
    const parent = Math.ceil((page - 1) / 5);
    ranks[page] = Math.min(ranks[parent] + Number(random.chance(0.2)), roles.length - 1);
    d.twoWay(parent, page, [admits(ranks[page])]);
    if (random.chance(0.15)) logOut(page);
  }
  for (const setting of settings)
    d.loop(random.pick(pages), [is("admin")], `setting${setting} = !setting${setting};`);
  for (const page of pages.filter(() => random.chance(0.5))) {
    const role = is(random.pick(roles.slice(ranks[page])));
    const needed = d.distinct(random.below(4), settings.length);
    const terms = needed.map((setting) => `${random.pick(["", "!"])}setting${setting}`);
    const isChoice = terms.length > 1 && random.chance(0.3);
    d.edge(page, random.pick(pages), [role, ...(isChoice ? [`(${terms.join(" || ")})`] : terms)]);
  }
}

/**
 * Open two-way links that gather at a few hubs. Every project moves through its phases for good. A guard
 * asks for one project's exact phase, and perhaps that an earlier project has come far enough or that a
 * later one has not. So the walk finishes the projects in order, and covers the guards of a phase
 * before it moves on. The names are shuffled, so they do not tell that order.
 * @param {Drawing} d @param {number} variables
 */
function rollout(d, variables) {
  const { random } = d;
  const count = Math.min(variables, Math.floor(d.all.length / 5));
  const names = random.shuffled(range(count)).map((number) => `phase${number}`);
  const lastPhases = names.map(() => random.between(2, 4));
  const during = (project = 0, phase = random.between(0, lastPhases[project])) => {
    const others = d.oneOrTwo(count).filter((other) => other !== project && random.chance(0.5));
    const bound = (other = 0) =>
      `${names[other]} ${other < project ? ">=" : "<"} ${random.between(1, lastPhases[other])}`;
    return [`${names[project]} == ${phase}`, ...others.map(bound)];
  };
  d.setup.push(...names.map((name) => `${name} = 0;`).sort());
  // The end of a random edge, so a vertex draws new links in proportion to those it has.
  for (const vertex of d.all.slice(1)) d.twoWay(vertex === 1 ? 0 : random.pick(d.arcs).to, vertex);
  names.forEach((name, project) => {
    for (const phase of range(lastPhases[project])) d.chord(during(project, phase), `${name}++;`);
  });
  while (d.arcs.length < 2.8 * d.all.length) d.chord(during(random.below(count)));
}

export const seenFamilies = { arcade, beltway, castle, intranet, rollout };
