// One more family on each of the four themes: keys, resources, counters and statuses.
// Each comment says why one walk covers it.
import { range } from "../../common/random.js";

/** @typedef {import("../drawing.js").Drawing} Drawing */

/**
 * A shallow tree of public halls, and lounges that open off them. Anyone may enter a lounge, where security
 * may seize a pass, but its exit may need another, and may keep it. Transfer doors lead on to other lounges.
 * Passes come in threes: the first is issued in a hall, and a later one costs the one before it at most.
 * Nothing is seized on the way to a desk, and no door or exit beyond security needs what it seized. So the
 * walk fetches up to three passes, the last first, and every edge costs a few short trips from the halls.
 * @param {Drawing} d @param {number} variables
 */
function airport(d, variables) {
  const { random } = d;
  const size = d.all.length;
  const NONE = -1;
  const passes = range(Math.min(variables, Math.floor(size / 5)));
  const halls = d.all.slice(0, Math.max(2, Math.floor(size / 4)));
  const has = (pass = 0) => `pass${pass}`;
  const lose = (pass = 0) => (pass === NONE ? "" : `pass${pass} = false;`);
  const lounges = d.runs(2, 6, d.all.slice(halls.length)).map((rooms, at) => {
    const exit = at === 0 || random.chance(0.6) ? random.pick(passes) : NONE;
    const other = random.pick(passes);
    const seized = other !== exit && random.chance(0.3) ? other : NONE;
    return { rooms, exit, seized, isKept: random.chance(0.4) };
  });
  d.setup.push(...passes.map((pass) => lose(pass)));
  for (const hall of halls.slice(1)) d.twoWay(random.below(hall), hall);
  for (const { rooms, exit, seized, isKept } of lounges) {
    d.edge(random.pick(halls), rooms[0], [], lose(seized));
    rooms.slice(1).forEach((room, before) => d.twoWay(rooms[before], room));
    d.edge(rooms[rooms.length - 1], random.pick(halls), exit === NONE ? [] : [has(exit)], isKept ? lose(exit) : "");
  }
  for (const pass of passes) {
    const issue = `pass${pass} = true;`;
    if (pass % 3 === 0) {
      d.loop(random.pick(halls), [], issue);
      continue;
    }
    const fitting = lounges.filter(
      ({ exit, seized, isKept }) => seized === NONE && (exit === pass - 1 || (exit === pass && !isKept)),
    );
    const lounge = fitting.length ? random.pick(fitting) : undefined;
    const desk = random.pick(lounge ? lounge.rooms : halls);
    if (lounge?.exit === pass - 1) d.loop(desk, [], issue);
    else d.loop(desk, [has(pass - 1)], `${lose(pass - 1)} ${issue}`);
  }
  while (d.arcs.length < 2.5 * size) {
    const [lounge, next] = [random.pick(lounges), random.pick(lounges)];
    const needed = d.oneOrTwo(passes.length).filter((pass) => pass !== lounge.seized);
    const isTransfer = needed.length > 0 && (lounge.seized === NONE || next.exit !== lounge.seized);
    const kind = random.pick(["plain", "plain", "staff", "inner", "transfer"]);
    if (kind === "plain") d.chord([], "", random.chance(0.3) ? halls : lounge.rooms);
    else if (kind === "staff") d.chord(needed.map(has), "", halls);
    else if (kind === "inner" || !isTransfer) d.chord(needed.map(has), "", lounge.rooms);
    else d.edge(random.pick(lounge.rooms), random.pick(next.rooms), needed.map(has));
  }
}

/**
 * Open rounds, each of which leaves a place on an earlier round and returns to it. Goods come in fives: two
 * are delivered, and the others are baked in batches from one or two earlier goods. A good is restocked only
 * when it runs low, and nothing needs more of it than that can reach. Baking leaves scraps, and stops until
 * they are swept up, which costs nothing else. So the walk stocks the later good first, sweeps as needed, and
 * pays a bounded number of short trips for any order.
 * @param {Drawing} d @param {number} variables
 */
function bakery(d, variables) {
  const { random } = d;
  const size = d.all.length;
  const count = Math.max(1, Math.min(variables - 1, Math.floor(size / 3)));
  const levels = range(count).map(() => random.between(2, 4)); // Restocked below this.
  const binSize = random.between(3, 6);
  const bakes = count > 1;
  /** @param {number[]} goods @param {number} most */
  const bill = (goods, most) => {
    const prices = goods.map((good) => [`stock${good}`, random.between(1, Math.min(most, levels[good]))]);
    return {
      terms: prices.map(([stock, price]) => `${stock} >= ${price}`),
      payment: prices.map(([stock, price]) => `${stock} -= ${price};`).join(" "),
    };
  };
  const inputsOf = (good = 0) => {
    const someDelivered = 5 * random.between(0, Math.floor(good / 5));
    return [[], [good - 1], [], [good - 1, good - 2], [good - 1, someDelivered]][good % 5];
  };
  for (const round of d.runs(2, 5, d.all.slice(1))) d.ring([random.below(round[0]), ...round]);
  for (const good of range(count)) {
    const [isLow, inputs] = [`stock${good} < ${levels[good]}`, inputsOf(good)];
    const { terms, payment } = bill(inputs, 2);
    d.setup.push(`stock${good} = 0;`);
    if (inputs.length === 0) d.chord([isLow], `stock${good} += ${random.between(2, 5)};`);
    else {
      const batch = `${payment} stock${good} += ${random.between(1, 3)}; scraps++;`;
      d.chord([...terms, isLow, `scraps < ${binSize}`], batch);
    }
  }
  if (bakes) {
    d.setup.push("scraps = 0;");
    d.chord(["scraps > 0"], "scraps = 0;");
  }
  const order = () => {
    const { terms, payment } = bill(d.oneOrTwo(count), 3);
    const isInspected = bakes && random.chance(0.15);
    d.chord(isInspected ? [...terms, "scraps == 0"] : terms, random.chance(0.5) ? payment : "");
  };
  order();
  while (d.arcs.length < 2.2 * size) random.chance(0.35) ? order() : d.chord();
}

/**
 * Screens that each have an open way in from an earlier one and an open way out to one, popular screens
 * preferred, so all are a few steps apart. Drums come in trains of three on one shaft. A drum's button turns
 * it by a stride that reaches all its places, and drags the next drum of the train along. So the walk sets a
 * train from its first drum to its last, to any places, and the terms of a guard read different drums.
 * @param {Drawing} d @param {number} variables
 */
function jukebox(d, variables) {
  const { random } = d;
  const size = d.all.length;
  const count = Math.min(variables, Math.floor(size / 3));
  const places = range(count).map(() => random.between(3, 8));
  const turn = (drum = 0, by = 1) => `drum${drum} = (drum${drum} + ${by}) % ${places[drum]};`;
  const press = (drum = 0, by = 1) =>
    drum % 3 < 2 && drum + 1 < count ? `${turn(drum, by)} ${turn(drum + 1)}` : turn(drum, by);
  const shows = (drum = 0) =>
    random.chance(0.2) ? `drum${drum} % 2 == ${random.below(2)}` : `drum${drum} == ${random.below(places[drum])}`;
  const linked = [0]; // Each screen, once for every link that it has.
  for (const screen of d.all.slice(1)) {
    const [from, to] = [random.pick(linked), random.pick(linked)];
    d.edge(from, screen);
    d.edge(screen, to);
    linked.push(from, to, screen, screen);
  }
  for (const drum of range(count)) {
    const strides = [1, 2, 3].filter((stride) => stride === 1 || places[drum] % stride !== 0);
    d.setup.push(`drum${drum} = ${random.below(places[drum])};`);
    d.chord([], press(drum, random.pick(strides)));
  }
  while (d.arcs.length < 2.7 * size) {
    const drums = d.oneOrTwo(count);
    const [first, second] = drums;
    const isButton = random.chance(0.25);
    if (isButton) d.chord([], random.chance(0.3) ? `drum${first} = 0;` : press(first, places[first] - 1));
    else if (second !== undefined && random.chance(0.25)) d.chord([`drum${first} == drum${second}`]);
    else d.chord(drums.map(shows), random.chance(0.3) ? press(first) : "");
  }
}

/**
 * An open tree of pages, whose leaves lead to the next page of the section or home. An edition has up to two
 * articles. It is laid out only when they are filed, and they stay filed until it is printed and the next is
 * planned, which makes them drafts again. So an edition can always go round, and while it is planned its
 * articles move freely. A guard that reads an edition and its own article wants it planned, and editions do
 * not affect each other, so a guard costs two rounds of two editions at most.
 * @param {Drawing} d @param {number} variables
 */
function newsroom(d, variables) {
  const { random } = d;
  const size = d.all.length;
  const count = Math.min(variables, Math.floor(size / 6));
  const isEdition = (item = 0) => item % 3 === 0;
  const name = (item = 0) => `${isEdition(item) ? "edition" : "article"}${item}`;
  const statusesOf = (item = 0) =>
    isEdition(item) ? ["planned", "laid out", "proofed", "printed"] : ["draft", "edited", "checked", "filed"];
  const is = (item = 0, stage = 0) => `${name(item)} == "${statusesOf(item)[stage]}"`;
  const isNot = (item = 0, stage = 0) => `${name(item)} != "${statusesOf(item)[stage]}"`;
  const set = (item = 0, stage = 0) => `${name(item)} = "${statusesOf(item)[stage]}";`;
  const sections = d.runs(2, 3, d.all.slice(1)); // The pages under page 0, under page 1 and so on.
  sections.forEach((pages, parent) =>
    pages.forEach((page, at) => {
      d.edge(parent, page);
      if (page >= sections.length) d.edge(page, pages[at + 1] ?? 0);
    }),
  );
  d.setup.push(...range(count).map((item) => set(item, 0)));
  for (const [edition, ...articles] of d.runs(3, 3, range(count))) {
    d.chord([is(edition, 0), ...articles.map((article) => is(article, 3))], set(edition, 1));
    for (const stage of [1, 2]) d.chord([is(edition, stage)], set(edition, stage + 1));
    d.chord([is(edition, 3)], [edition, ...articles].map((item) => set(item, 0)).join(" "));
    for (const article of articles) {
      for (const stage of range(3)) d.chord([is(article, stage)], set(article, stage + 1));
      d.chord([isNot(article, 0), isNot(article, 3)], set(article, 0));
    }
  }
  const view = () => {
    const items = d.oneOrTwo(count);
    const isWithOwn = (item = 0) => isEdition(item) && items.some((other) => other > item && other < item + 3);
    const anyStatus = (item = 0) => (random.chance(0.2) ? isNot : is)(item, random.below(4));
    d.chord(items.map((item) => (isWithOwn(item) ? is(item, 0) : anyStatus(item))));
  };
  view();
  while (d.arcs.length < 2.6 * size) random.chance(0.5) ? view() : d.chord();
}

export const everydayFamilies = { airport, bakery, jukebox, newsroom };
