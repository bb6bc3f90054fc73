// Families whose guards read collections or mix several kinds of data. Each comment says why one walk covers it.
import { range } from "../../common/random.js";

/** @typedef {import("../drawing.js").Drawing} Drawing */

/**
 * Aisles, which are two-way chains off an entrance, and carts that are arrays. Each cart has many loops
 * that add an item or take out the last one, at least one of each kind, and the aisles are open and
 * change nothing. So any cart can be given any content, and each guard describes one that fits.
 * @param {Drawing} d @param {number} variables
 */
function bazaar(d, variables) {
  const { random } = d;
  const items = ['"book"', '"lamp"', '"mug"'];
  const capacity = 3;
  const count = Math.min(variables, Math.floor(d.all.length / 8) || 1);
  for (const aisle of d.runs(3, 15, d.all.slice(1)))
    aisle.forEach((shelf, at) => d.twoWay(aisle[at - 1] ?? 0, shelf));
  d.setup.push(...range(count).map((cart) => `cart${cart} = [];`));
  for (const writer of range(Math.max(count, Math.floor(d.all.length / 20)))) {
    const cart = `cart${writer % count}`;
    for (const item of items)
      d.loop(random.pick(d.all), [`${cart}.length < ${capacity}`], `${cart}.push(${item});`);
    d.loop(random.pick(d.all), [`${cart}.length > 0`], `${cart}.pop();`);
    if (random.chance(0.5)) d.loop(random.pick(d.all), [], `${cart} = [];`);
  }
  const content = (number = 0) => {
    const [cart, [item, other]] = [`cart${number}`, random.shuffled(items)];
    return random.pick([
      [`${cart}.length == ${random.between(0, capacity)}`],
      [`${cart}.includes(${item})`, `!${cart}.includes(${other})`],
      [`${cart}.includes(${item})`, `${cart}.includes(${other})`],
      [`${cart}.length >= 2`, `${cart}[0] == ${item}`],
    ]);
  };
  range(Math.ceil(d.all.length / 3)).forEach(() => d.chord(d.oneOrTwo(count).flatMap(content)));
}

/**
 * Levels in a one-way sequence, each with pits whose only way out needs a key. A key lies in one level
 * and is needed there and later, but only its own level drops it or uses it up, and there it can be
 * fetched again. So the walk covers a level, picks up all its keys, and only then takes the open exit.
 * @param {Drawing} d @param {number} variables
 */
function campaign(d, variables) {
  const { random } = d;
  const size = Math.ceil(1.5 * Math.sqrt(d.all.length));
  const levels = d.runs(size, size + Math.floor(size / 2));
  const count = Math.min(variables, Math.floor(d.all.length / 4));
  const homes = range(count).map((key) => (key === 0 ? 0 : random.below(levels.length)));
  d.setup.push(`bag = [${homes.map(() => false).join(", ")}];`);
  let exit = 0;
  levels.forEach((level, at) => {
    const pits = level.filter((_, place) => place % 8 === 3);
    const ground = level.filter((_, place) => place % 8 !== 3);
    const found = range(count).filter((key) => homes[key] <= at);
    const held = () => `bag[${random.pick(found)}]`;
    d.ring(ground);
    if (at > 0) d.edge(exit, random.pick(ground));
    exit = random.pick(ground);
    for (const key of found.filter((each) => homes[each] === at)) {
      d.chord([], `bag[${key}] = true;`, ground);
      if (random.chance(0.5)) d.chord([`bag[${key}]`], `bag[${key}] = false;`, ground);
    }
    for (const pit of pits) {
      const key = random.pick(found);
      const isUsedUp = homes[key] === at && random.chance(0.7);
      d.edge(random.pick(ground), pit);
      d.edge(pit, random.pick(ground), [`bag[${key}]`], isUsedUp ? `bag[${key}] = false;` : "");
    }
    const door = () => [...new Set(range(random.between(1, 2)).map(held))];
    level.forEach(() => d.chord(random.chance(0.4) ? door() : [], "", ground));
  });
}

/**
 * A web site: a tree with back, home and cross links. Tickets move through their states on public pages,
 * some only at a state of an earlier ticket that can be reopened. A private section opens at two states
 * of such a ticket, which no guard inside it reads. Every third ticket closes for good; no guard reads
 * two of those, so each can wait until the links that need its state are covered.
 * @param {Drawing} d @param {number} variables
 */
function helpdesk(d, variables) {
  const { random } = d;
  const states = ["new", "assigned", "waiting", "solved", "closed"];
  const tickets = range(Math.min(variables, Math.floor(d.all.length / 5)));
  const reopenable = tickets.filter((ticket) => ticket % 3 !== 1);
  const is = (ticket = 0, state = random.below(states.length)) => `ticket${ticket}.state == "${states[state]}"`;
  const isEither = (ticket = 0) => {
    const [one, other] = d.distinct(2, states.length);
    return `(${is(ticket, one)} || ${is(ticket, other)})`;
  };
  const worded = (ticket = 0) => random.pick([is(ticket), isEither(ticket), `!(${is(ticket)})`]);
  const perhapsOneOf = (others = tickets) =>
    others.length && random.chance(0.4) ? [worded(random.pick(others))] : [];
  /** @type {(number | undefined)[]} By page, the ticket that opens its section. */
  const gates = [undefined];
  for (const page of d.all.slice(1)) {
    const parent = random.below(Math.ceil(page / 3));
    const gate = gates[parent] === undefined && random.chance(0.15) ? random.pick(reopenable) : undefined;
    gates.push(gate ?? gates[parent]);
    d.twoWay(parent, page, gate === undefined ? [] : [isEither(gate)]);
    if (parent !== 0 && random.chance(0.3)) d.edge(page, 0);
  }
  const publicPages = d.all.filter((page) => gates[page] === undefined);
  for (const ticket of tickets) {
    const earlier = reopenable.filter((other) => other < ticket);
    d.setup.push(`ticket${ticket} = {state: "new"};`);
    for (const state of range(states.length - (reopenable.includes(ticket) ? 0 : 1))) {
      const advance = `ticket${ticket}.state = "${states[(state + 1) % states.length]}";`;
      // Only the first step waits, else a round would cost a round of others at each step.
      d.chord([is(ticket, state), ...perhapsOneOf(state === 0 ? earlier : [])], advance, publicPages);
    }
  }
  for (const page of d.all.filter(() => random.chance(0.35))) {
    const ticket = random.pick(tickets);
    const others = reopenable.filter((other) => other !== ticket && other !== gates[page]);
    d.edge(page, random.pick(d.all), ticket === gates[page] ? [] : [worded(ticket), ...perhapsOneOf(others)]);
  }
}

/**
 * A random digraph whose open edges all lead forwards, but for one from the last vertex to the first.
 * That edge cannot be avoided and steps the first two dials, whose moduli are coprime. Every other dial
 * has one loop that turns it through all its values. So the walk sets those, runs idle laps until the
 * first two fit, and then goes forwards to any guard.
 * @param {Drawing} d @param {number} variables
 */
function rota(d, variables) {
  const { random } = d;
  const last = d.all.length - 1;
  const count = Math.min(variables, Math.floor(d.all.length / 3));
  const moduli = range(count).map((dial) => [5, 3][dial] ?? random.pick([2, 3, 5, 7]));
  // The moduli are primes, so any stride reaches every value.
  const turn = (dial = 0) =>
    `dials[${dial}] = (dials[${dial}] + ${random.between(1, moduli[dial] - 1)}) % ${moduli[dial]};`;
  const shows = (dial = 0) =>
    `dials[${dial}] ${random.chance(0.8) ? "==" : "!="} ${random.below(moduli[dial])}`;
  d.setup.push(`dials = [${moduli.map(() => 0).join(", ")}];`);
  for (const vertex of range(last)) {
    d.edge(random.below(vertex + 1), vertex + 1);
    d.edge(vertex, random.between(vertex + 1, last));
  }
  d.edge(last, 0, [], range(count).slice(0, 2).map(turn).join(" "));
  for (const dial of range(count).slice(2)) d.loop(random.pick(d.all), [], turn(dial));
  while (d.arcs.length < 3 * d.all.length) {
    const dials = new Set(d.oneOrTwo(count));
    if (random.chance(0.4)) dials.add(0);
    d.chord([...dials].map(shows));
  }
}

/**
 * A grid of one-way streets that wrap around. Raw goods are picked up in passing on many streets; the
 * others are crafted, in many alleys, from two earlier goods. The streets are open and take nothing away,
 * no price exceeds a capacity, and each crafted good can be sold to make room. So making the later
 * good first gathers any price.
 * @param {Drawing} d @param {number} variables
 */
function town(d, variables) {
  const { random } = d;
  const width = Math.ceil(Math.sqrt(d.all.length));
  const goods = range(Math.min(variables, Math.floor(d.all.length / 3)));
  const capacities = goods.map(() => random.between(3, 9));
  // Goods come in fours, two raw and two crafted, which bounds what the dearest one costs.
  const isRaw = (good = 0) => good % 4 < 2;
  const raw = goods.filter(isRaw);
  d.setup.push(`stock = {${goods.map((good) => `good${good}: 0`).join(", ")}};`);
  for (const line of range(width)) {
    const row = d.all.slice(line * width, (line + 1) * width);
    const column = d.all.filter((vertex) => vertex % width === line);
    for (const street of [row, column]) d.ring(line % 2 ? street.toReversed() : street);
  }
  random.shuffled(d.arcs).forEach((street, at) => {
    if (at >= raw.length && random.chance(0.85)) return;
    const good = raw[at % raw.length];
    const stock = `stock.good${good}`;
    street.action = `${stock} = Math.min(${stock} + ${random.between(1, 2)}, ${capacities[good]});`;
  });
  /** @param {number[][]} prices Pairs of a good and an amount. @param {string[]} terms */
  const alley = (prices, terms = [], gain = "") => {
    const from = random.pick(d.all);
    d.edge(
      from,
      (from + width + 1) % d.all.length,
      [...prices.map(([good, amount]) => `stock.good${good} >= ${amount}`), ...terms],
      prices.map(([good, amount]) => `stock.good${good} -= ${amount};`).join(" ") + gain,
    );
  };
  for (const good of goods.filter((each) => !isRaw(each))) {
    const recipe = [good - 1, good - 2 - (good % 2)].map((part) => [part, random.between(1, 2)]);
    for (let left = Math.ceil(d.all.length / goods.length / 3); left > 0; left--)
      alley(recipe, [`stock.good${good} < ${capacities[good]}`], ` stock.good${good} += 1;`);
    alley([[good, 1]]);
  }
  while (d.arcs.length < 2.4 * d.all.length)
    alley(d.oneOrTwo(goods.length).map((good) => [good, random.between(1, isRaw(good) ? 3 : 2)]));
}

export const mixedFamilies = { bazaar, campaign, helpdesk, rota, town };
