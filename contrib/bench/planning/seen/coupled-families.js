// Families made of many small machines, each with a few variables that work on one another.
// Each comment says why one walk covers it.
import { range } from "../../common/random.js";

/** @typedef {import("../drawing.js").Drawing} Drawing */

/**
 * Screens in layers that wrap around: an open ring, and links that each lead on to the next layer. A line has
 * up to three tanks. The well fills the first to the brim, and a pump empties a tank into the next, losing one
 * unit and whatever overflows. Pumping may wear out a filter, which is rinsed with well water alone. So any tank
 * can be filled, the last first, or run low by its pump or the tap. A guard has one wish of a line, within its
 * capacities, and lines do not affect each other, so it costs a bounded number of short trips.
 * @param {Drawing} d @param {number} variables
 */
function waterworks(d, variables) {
  const { random } = d;
  const size = d.all.length;
  const layers = Math.max(2, Math.floor(Math.log2(size) / 2));
  const rows = Math.floor(size / layers);
  /** @param {string[]} terms */
  const link = (terms = [], action = "") => {
    const from = random.below(size);
    d.edge(from, random.below(rows) * layers + ((from + 1) % layers), terms, action);
  };
  d.ring();
  const lines = d.runs(4, 4, range(Math.min(variables, Math.floor(size / 2)))).map(({ length }, line) => {
    const names = ["raw", "settled", "clean"].slice(0, length);
    const tanks = names.map((name) => ({ level: `${name}${line}`, room: random.between(3, 7) }));
    const [first, last] = [tanks[0], tanks[tanks.length - 1]];
    const [filter, life] = [`filter${line}`, length > tanks.length ? random.between(2, 4) : 0];
    d.setup.push(...tanks.map(({ level }) => `${level} = 0;`));
    link([`${first.level} < ${first.room}`], `${first.level} = ${first.room};`);
    link([`${last.level} > 0`], `${last.level}--;`);
    tanks.slice(1).forEach(({ level, room }, at) => {
      const source = tanks[at].level;
      const pour = `${level} += ${source} - 1; ${source} = 0; if (${level} > ${room}) ${level} = ${room};`;
      if (life && at === 1) link([`${source} >= 2`, `${filter} > 0`], `${pour} ${filter}--;`);
      else link([`${source} >= 2`], pour);
    });
    if (life) {
      d.setup.push(`${filter} = ${life};`);
      link([`${filter} == 0`, `${first.level} >= 2`], `${first.level} -= 2; ${filter} = ${life};`);
    }
    return tanks;
  });
  const wish = (line = 0) => {
    const [one, other] = random.shuffled(lines[line]);
    if (random.chance(0.15)) return { term: `${one.level} <= 1`, use: "" };
    if (other && random.chance(0.25))
      return { term: `${one.level} + ${other.level} >= ${random.between(2, one.room + other.room)}`, use: "" };
    const amount = random.between(1, one.room);
    return { term: `${one.level} >= ${amount}`, use: random.chance(0.4) ? `${one.level} -= ${amount};` : "" };
  };
  const order = () => {
    const wishes = d.oneOrTwo(lines.length).map(wish);
    const uses = wishes.map(({ use }) => use).filter(Boolean);
    link(
      wishes.map(({ term }) => term),
      uses.join(" "),
    );
  };
  order();
  while (d.arcs.length < 2.3 * size) random.chance(0.33) ? order() : link();
}

/**
 * An open ring with jumps of every scale, so all places are a few steps apart. A server numbers its signing
 * keys modulo a small number, and an open edge rotates it alone. Its relay only ever copies the server's number,
 * and its client the relay's, or they restart at zero. So the walk rotates to what the client should have and
 * passes it down, then does so for the relay, and then sets the server, which gives any three numbers. The terms
 * of a guard read different numbers, and services do not affect each other, so it costs a few wraps of two.
 * @param {Drawing} d @param {number} variables
 */
function signing(d, variables) {
  const { random } = d;
  const size = d.all.length;
  /** @param {string[]} terms */
  const jump = (terms = [], action = "") => {
    const from = random.below(size);
    const scale = 2 ** random.between(1, Math.floor(Math.log2(size - 1)));
    d.edge(from, (from + scale + random.below(scale)) % size, terms, action);
  };
  const services = d.runs(2, 3, range(Math.min(variables, Math.floor(size / 2)))).map(({ length }, service) => ({
    holders: ["server", "relay", "client"].slice(0, length).map((name) => `${name}${service}`),
    modulus: random.between(3, 8),
  }));
  const rotate = (service = 0) => {
    const { holders, modulus } = services[service];
    return `${holders[0]} = (${holders[0]} + 1) % ${modulus};`;
  };
  d.ring();
  services.forEach(({ holders }, service) => {
    d.setup.push(...holders.map((holder) => `${holder} = 0;`));
    jump([], rotate(service));
    holders.slice(1).forEach((holder, at) => jump([`${holder} != ${holders[at]}`], `${holder} = ${holders[at]};`));
  });
  const wishes = (service = 0) => {
    const { holders, modulus } = services[service];
    const [one, other] = random.shuffled(holders);
    const shows = (holder = "") => `${holder} == ${random.below(modulus)}`;
    if (!other || random.chance(0.5)) return [shows(one)];
    if (random.chance(0.35)) return [shows(one), shows(other)];
    return [random.chance(0.3) ? `${one} == ${other}` : `(${one} + ${random.between(1, 2)}) % ${modulus} == ${other}`];
  };
  const check = () => jump(d.oneOrTwo(services.length).flatMap(wishes));
  const upset = () => {
    const service = random.below(services.length);
    return random.chance(0.6) ? rotate(service) : `${random.pick(services[service].holders)} = 0;`;
  };
  check();
  while (d.arcs.length < 2.5 * size) random.chance(0.3) ? check() : jump([], random.chance(0.12) ? upset() : "");
}

/**
 * An open ring, from every other place of which an open link leads to its triple, so all are a few steps apart.
 * Cases go round five statuses, by appeal, and some can be stayed and later resume where they were. The only way
 * on from "listed" is a sitting, which hears all the listed cases of a docket of three at once. So the walk
 * brings the two cases of a guard back to "filed", and then moves last any that is to stay listed. Some cases
 * can be sealed for good, but a guard that wants this reads nothing else, so the walk seals them at the end.
 * @param {Drawing} d @param {number} variables
 */
function tribunal(d, variables) {
  const { random } = d;
  const size = d.all.length;
  const count = Math.max(1, Math.min(Math.floor((2 * variables) / 3), Math.floor(size / 8)));
  const stages = ["filed", "served", "listed", "heard", "decided"];
  const is = (number = 0, status = "", relation = "==") => `case${number}.status ${relation} "${status}"`;
  const set = (number = 0, status = "") => `case${number}.status = "${status}";`;
  const anyOf = (/** @type {string[]} */ terms) => (terms.length > 1 ? `(${terms.join(" || ")})` : terms[0]);
  d.ring();
  for (const place of d.all) if (place % 2 === 0) d.edge(place, (3 * place + 2) % size);
  const cases = range(count).map((number) => {
    const [name, canStay, canSeal] = [`case${number}`, random.chance(0.5), random.chance(0.4)];
    d.setup.push(`${name} = { status: "filed"${canStay ? ', before: "none"' : ""} };`);
    stages.forEach((stage, at) => {
      if (stage !== "listed") d.chord([is(number, stage)], set(number, stages[(at + 1) % stages.length]));
    });
    if (canStay) {
      const pending = anyOf(stages.slice(1, 4).map((stage) => is(number, stage)));
      d.chord([pending], `${name}.before = ${name}.status; ${set(number, "stayed")}`);
      d.chord([is(number, "stayed")], `${name}.status = ${name}.before; ${name}.before = "none";`);
    }
    if (canSeal) d.chord([is(number, "decided")], set(number, "sealed"));
    return { canStay, canSeal };
  });
  for (const docket of d.runs(3, 3, range(count))) {
    const hearings = docket.map((number) => `if (${is(number, "listed")}) ${set(number, "heard")}`);
    d.chord([anyOf(docket.map((number) => is(number, "listed")))], hearings.join(" "));
  }
  const wishes = (number = 0) => {
    const [one, other] = random.shuffled(stages);
    if (cases[number].canStay && random.chance(0.2)) {
      const since = `case${number}.before == "${stages[random.between(1, 3)]}"`;
      return random.chance(0.5) ? [is(number, "stayed"), since] : [is(number, "stayed")];
    }
    if (random.chance(0.1)) return [is(number, one, "!=")];
    return [random.chance(0.2) ? anyOf([is(number, one), is(number, other)]) : is(number, one)];
  };
  const view = () => {
    const numbers = d.oneOrTwo(count);
    d.chord(cases[numbers[0]].canSeal && random.chance(0.15) ? [is(numbers[0], "sealed")] : numbers.flatMap(wishes));
  };
  view();
  while (d.arcs.length < 2.4 * size) random.chance(0.55) ? view() : d.chord();
}

export const coupledFamilies = { signing, tribunal, waterworks };
