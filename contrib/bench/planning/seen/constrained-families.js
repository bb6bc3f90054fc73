// Families whose variables hold one another back, by a shared capacity, an order or a carry.
// Each comment says why one walk covers it.
import { range } from "../../common/random.js";

/** @typedef {import("../drawing.js").Drawing} Drawing */

/**
 * One-way galleries, each of which leaves an earlier one and rejoins it. A gallery may have a door at its
 * start or, as a trap, at its end, where the lock may keep the key. The walk carries three keys at most,
 * and no gallery or passage needs more than two, those on the way there and back included. An even key
 * hangs where none is needed, an odd one behind one even key at most. So the third hand fetches or hangs
 * up any key, and every edge costs a few trips through a shallow nest of galleries.
 * @param {Drawing} d @param {number} variables
 */
function catacombs(d, variables) {
  const { random } = d;
  const count = Math.max(1, Math.min(variables - 1, Math.floor(d.all.length / 4)));
  const galleries = d.runs(3, 7).map((rooms) => ({ rooms, needs: /** @type {number[]} */ ([]) }));
  const has = (key = 0) => `key${key}`;
  const giveUp = (key = 0) => `key${key} = false; carried--;`;
  const someKeyBeside = (/** @type {number[]} */ needs) =>
    needs.length < 2 ? random.below(count) : random.pick(needs);
  d.setup.push("carried = 0;", ...range(count).map((key) => `key${key} = false;`));
  d.ring(galleries[0].rooms);
  galleries.forEach((gallery, at) => {
    if (at === 0) return;
    const { rooms } = gallery;
    const parent = galleries[random.below(at)];
    const key = someKeyBeside(parent.needs);
    const door = at === 1 ? "trap" : random.pick(["trap", "gate", "none", "none", "none"]);
    const isNew = door !== "none" && !parent.needs.includes(key);
    const isKept = door === "trap" && isNew && random.chance(0.5);
    gallery.needs = isNew ? [...parent.needs, key] : parent.needs;
    d.edge(random.pick(parent.rooms), rooms[0], door === "gate" ? [has(key)] : []);
    rooms.slice(1).forEach((room, before) => d.edge(rooms[before], room));
    const wayOut = door === "trap" ? [has(key)] : [];
    d.edge(rooms[rooms.length - 1], random.pick(parent.rooms), wayOut, isKept ? giveUp(key) : "");
  });
  const free = galleries.filter(({ needs }) => needs.length === 0);
  const behindEven = galleries.filter(({ needs }) => needs.length === 1 && needs[0] % 2 === 0);
  for (const key of range(count)) {
    const hook = random.pick(random.pick(key % 2 && behindEven.length ? behindEven : free).rooms);
    d.loop(hook, [`!${has(key)}`, "carried < 3"], `key${key} = true; carried++;`);
    d.loop(hook, [has(key)], giveUp(key));
  }
  const passage = () => {
    const { rooms, needs } = random.pick(galleries);
    const [key, other] = [someKeyBeside(needs), random.below(count)];
    const isBarred = other !== key && !needs.includes(other) && random.chance(0.25);
    d.chord(isBarred ? [has(key), `!${has(other)}`] : [has(key)], "", rooms);
  };
  d.fill(passage, () => d.chord([], "", random.pick(galleries).rooms));
}

/**
 * Lists and forms: a form opens from one list and closes to another, so lists are a few steps apart.
 * Patients go round four statuses until they are discharged for good, and two of them share a theatre,
 * which either can always leave. No guard wants both in it, and a guard that wants one patient discharged
 * and another still in care names them in one hidden order. So the walk discharges in that order, each
 * patient after the guards that need them in care, and a guard costs one round of two patients at most.
 * @param {Drawing} d @param {number} variables
 */
function clinic(d, variables) {
  const { random } = d;
  const size = d.all.length;
  const lists = d.all.slice(0, Math.max(2, Math.floor(size / 8)));
  const forms = d.all.slice(lists.length);
  const count = Math.max(1, Math.min(variables, Math.floor(size / 7)));
  const turns = random.shuffled(range(count));
  const inCare = ["waiting", "examined", "theatre", "recovering"];
  const is = (patient = 0, status = "") => `patient${patient} == "${status}"`;
  const isNot = (patient = 0, status = "") => `patient${patient} != "${status}"`;
  const mateOf = (patient = 0) => patient ^ 1;
  /** @param {string[]} terms */
  const button = (terms, action = "") => d.edge(random.pick(forms), random.pick(lists), terms, action);
  forms.forEach((form, at) => {
    const isOnRound = at < lists.length; // These join all the lists.
    d.edge(isOnRound ? lists[at] : random.pick(lists), form);
    d.edge(form, isOnRound ? lists[(at + 1) % lists.length] : random.pick(lists));
  });
  for (const patient of range(count)) {
    const becomes = (status = "") => `patient${patient} = "${status}";`;
    d.setup.push(becomes("waiting"));
    inCare.forEach((status, at) => {
      const next = inCare[(at + 1) % inCare.length];
      const waits = next === "theatre" && mateOf(patient) < count ? [isNot(mateOf(patient), next)] : [];
      button([is(patient, status), ...waits], becomes(next));
    });
    button([is(patient, random.pick(["examined", "recovering"]))], becomes("discharged"));
  }
  while (d.arcs.length < 2.5 * size) {
    if (random.chance(0.4)) {
      button([]);
      continue;
    }
    const [first, second] = d.oneOrTwo(count).sort((a, b) => turns[a] - turns[b]);
    const status = random.pick([...inCare, "discharged"]);
    const terms = [is(first, status)];
    if (second !== undefined) {
      const fitting = inCare.filter(
        (other) => other !== "theatre" || status !== other || second !== mateOf(first),
      );
      terms.push(is(second, random.pick(status === "discharged" ? [...fitting, status] : fitting)));
    }
    button(random.shuffled(terms));
  }
}

/**
 * A ladder: an up line and a down line, with crossovers. Goods come in chains of three, each milled from
 * the one before it, and a chain shares one wagon, which leftovers can block. The lines and every third
 * crossover are open and change nothing, and each stretch has a yard for every good and a tip for every
 * wagon. A wagon holds any order along with what is needed to make it. So the walk tips, makes the later
 * good first and delivers, all without leaving the stretch.
 * @param {Drawing} d @param {number} variables
 */
function railway(d, variables) {
  const { random } = d;
  const size = d.all.length;
  const miles = range(Math.floor(size / 2));
  const count = Math.min(variables, Math.floor(size / 3));
  const wagons = d.runs(3, 3, range(count)).map((goods) => ({ goods, capacity: random.between(6, 9) }));
  const amounts = range(count).map(() => random.between(1, 2)); // Loaded at once, or milled into one.
  const stretches = Math.max(1, Math.floor(miles.length / Math.max(6, 2 * count)));
  /** @param {number[]} among @param {string[]} terms */
  const crossover = (among, terms = [], action = "") => {
    const mile = random.pick(among);
    const [from, to] = random.shuffled([mile, size - 1 - mile]);
    d.edge(from, to, terms, action);
  };
  d.setup.push(...range(count).map((good) => `cargo${good} = 0;`));
  d.ring();
  for (const mile of miles) if (mile % 3 === 1) d.twoWay(mile, size - 1 - mile);
  for (const at of range(stretches)) {
    const [from, to] = [at, at + 1].map((end) => Math.floor((end * miles.length) / stretches));
    const stretch = miles.slice(from, to);
    for (const { goods, capacity } of wagons) {
      const [raw, ...milled] = goods;
      const load = goods.map((good) => `cargo${good}`).join(" + ");
      crossover(stretch, [`${load} <= ${capacity - amounts[raw]}`], `cargo${raw} += ${amounts[raw]};`);
      for (const good of milled) {
        const [input, amount] = [`cargo${good - 1}`, amounts[good]];
        crossover(stretch, [`${input} >= ${amount}`], `${input} -= ${amount}; cargo${good}++;`);
      }
      crossover(stretch, [], goods.map((good) => `cargo${good} = 0;`).join(" "));
    }
  }
  const deliver = () => {
    const order = d.oneOrTwo(count).map((good) => [good, random.between(1, 2)]);
    crossover(
      miles,
      order.map(([good, amount]) => `cargo${good} >= ${amount}`),
      order.map(([good, amount]) => `cargo${good} -= ${amount};`).join(" "),
    );
  };
  deliver();
  while (d.arcs.length < 2.2 * size) random.chance(0.5) ? deliver() : crossover(miles);
}

/**
 * A shift graph: each vertex leads to its double and the one after it, so all are a few steps apart. Each
 * such step ticks a clock, and one is a loop at the start. The other counters are pairs of a slot and the
 * day that it carries into, and a pair has a loop that steps it alone through all its values. So the walk
 * sets the pairs, idles at the start until the clock will fit on arrival, and goes to any guard.
 * @param {Drawing} d @param {number} variables
 */
function timetable(d, variables) {
  const { random } = d;
  const size = d.all.length;
  const period = random.between(3, 6);
  const count = Math.min(variables - 1, Math.floor(size / 3));
  const moduli = range(count).map((c) => (c % 2 ? random.between(2, 4) : random.between(3, 6)));
  const name = (c = 0) => `${c % 2 ? "day" : "slot"}${Math.floor(c / 2)}`;
  const slots = range(count).filter((c) => c % 2 === 0);
  const step = (c = 0) => `${name(c)} = (${name(c)} + 1) % ${moduli[c]};`;
  const advance = (c = 0) => (c + 1 < count ? `${step(c)} if (${name(c)} == 0) ${step(c + 1)}` : step(c));
  const fits = (c = 0) => {
    const value = random.below(moduli[c]);
    return `${name(c)} ${value > 0 && random.chance(0.3) ? random.pick(["<", ">="]) : "=="} ${value}`;
  };
  d.setup.push("clock = 0;", ...range(count).map((c) => `${name(c)} = 0;`));
  for (const vertex of d.all)
    for (const bit of [0, 1]) d.edge(vertex, (2 * vertex + bit) % size, [], `clock = (clock + 1) % ${period};`);
  for (const slot of slots) d.loop(random.pick(d.all), [], advance(slot));
  while (d.arcs.length < 2.6 * size) {
    if (count > 0 && random.chance(0.3)) {
      d.chord([], advance(random.pick(slots)));
      continue;
    }
    const terms = count > 0 ? d.oneOrTwo(count).map(fits) : [];
    d.chord(count === 0 || random.chance(0.5) ? [...terms, `clock == ${random.below(period)}`] : terms);
  }
}

/**
 * Open message flows: each is a detour around one step of an earlier flow, so all states are a few steps
 * apart. A channel numbers its frames and their acknowledgements modulo a small number, and sends only while
 * its window has room. Sending and acknowledging in turn brings both to any number, and sending alone then
 * fills the window as far as wanted. A guard wants one such state of a channel, and channels do not affect
 * each other, so it costs one wrap of two channels at most.
 * @param {Drawing} d @param {number} variables
 */
function uplink(d, variables) {
  const { random } = d;
  const size = d.all.length;
  const count = Math.max(1, Math.min(Math.floor(variables / 2), Math.floor(size / 6)));
  const channels = range(count).map((number) => {
    const modulus = random.between(4, 8);
    const [sent, acked, window] = [`sent${number}`, `acked${number}`, random.between(2, Math.min(4, modulus - 1))];
    const inFlight = `(${sent} + ${modulus} - ${acked}) % ${modulus}`;
    const send = () => d.chord([`${inFlight} < ${window}`], `${sent} = (${sent} + 1) % ${modulus};`);
    const acknowledge = () =>
      d.chord([`${sent} != ${acked}`], `${acked}++; if (${acked} == ${modulus}) ${acked} = 0;`);
    const timeOut = () => d.chord([`${inFlight} == ${window}`], `${sent} = ${acked};`);
    const state = () => {
      const numbered = `${random.pick([sent, acked])} == ${random.below(modulus)}`;
      const filled = `${inFlight} == ${random.between(0, window)}`;
      const hasWrapped = `${sent} < ${acked}`;
      return random.pick([[numbered], [numbered], [filled], [numbered, filled], [hasWrapped]]);
    };
    d.setup.push(`${sent} = 0;`, `${acked} = 0;`);
    return { events: [send, acknowledge, timeOut], state };
  });
  d.ring(d.all.slice(0, 3));
  for (const flow of d.runs(1, 4, d.all.slice(3))) {
    const { from, to } = random.pick(d.arcs);
    [from, ...flow].forEach((step, at) => d.edge(step, flow[at] ?? to));
  }
  for (const { events } of channels) for (const event of events) event();
  const check = () => d.chord(d.oneOrTwo(count).flatMap((number) => channels[number].state()));
  check();
  while (d.arcs.length < 2.3 * size) {
    if (random.chance(0.35)) check();
    else if (random.chance(0.2)) random.pick(random.pick(channels).events)();
    else d.chord();
  }
}

export const constrainedFamilies = { catacombs, clinic, railway, timetable, uplink };
