// The peers on systems with data. A draw that a guard refuses is skipped, and costs a peer nothing.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { Random } from "../../common/random.js";
import { scratchPath } from "../../common/settings.js";
import { Trial } from "../system.js";
import { fastCheck, here, python } from "./install.js";

/** @typedef {import("../../common/model.js").Move} Move */
/** @typedef {import("../system.js").LoadedSystem} LoadedSystem */
/** @typedef {(trial: Trial, seed: number) => any} Tester Acts until the trial is over. */

const SHORT_WALK = 50; // As Hypothesis has by default.
const MOST_COMMANDS = 200; // fast-check's default of 10 finds far less. It draws half of this on average.

/**
 * @template T @param {Move} move
 * @param {(domain: import("../../common/model.js").Parameters[string], name: string) => T} make
 */
const byParameter = (move, make) =>
  Object.fromEntries(
    Object.entries(move.parameters ?? {}).map(([name, domain]) => [name, make(domain, name)]),
  );

/** @param {number} walkLength @returns {Tester} */
const uniform = (walkLength) => (trial, seed) => {
  const random = new Random(seed);
  while (!trial.isOver) {
    if (trial.walk.length === walkLength) trial.reset();
    const move = random.pick(trial.system.machine.movesFrom(trial.walk.state));
    const given = byParameter(move, (domain) => {
      const values = typeof domain === "string" ? trial.listOf(move, domain) : domain;
      return Array.isArray(values) ? random.pick(values) : random.between(values.minimum, values.maximum);
    });
    if (trial.allows(move, given)) trial.perform(move, given);
  }
};

/** @type {Tester} */
const withFastCheck = (trial, seed) => {
  const fc = fastCheck();
  const commands = trial.system.machine.moves.map((move) => {
    // A list that depends on the data is drawn from by position, as is usual with commands.
    const arbitraries = byParameter(move, (domain) => {
      if (typeof domain === "string") return fc.nat();
      return Array.isArray(domain)
        ? fc.constantFrom(...domain)
        : fc.integer({ min: domain.minimum, max: domain.maximum });
    });
    return fc.record(arbitraries).map((/** @type {Record<string, any>} */ drawn) => {
      const given = () =>
        byParameter(move, (domain, name) => {
          const values = typeof domain === "string" && trial.listOf(move, domain);
          return values ? values[drawn[name] % values.length] : drawn[name];
        });
      return {
        check: () => !trial.isOver && trial.allows(move, given()),
        run: () => void trial.perform(move, given()),
      };
    });
  });
  const property = fc.property(
    fc.commands(commands, { maxCommands: MOST_COMMANDS, size: "max" }),
    (/** @type {unknown} */ sequence) => {
      trial.reset();
      fc.modelRun(() => ({ model: {}, real: {} }), sequence);
    },
  );
  // In runs of its default length, since it favours the ends of ranges most at the start of one.
  const seeds = new Random(seed);
  while (!trial.isOver) fc.assert(property, { seed: seeds.next(), endOnFailure: true });
};

/** The actions that may be open, each with the lists that its scripts give. @param {Trial} trial */
function offered(trial) {
  const entries = trial.system.machine.movesFrom(trial.walk.state).flatMap((move) => {
    const lists = byParameter(move, (domain) =>
      typeof domain === "string" ? trial.listOf(move, domain) : undefined,
    );
    const isOffered = move.parameters
      ? Object.values(lists).every((list) => list?.length !== 0)
      : trial.isOpen(move, {});
    return isOffered ? [[move.name, lists]] : [];
  });
  return Object.fromEntries(entries);
}

/**
 * Serves Hypothesis until it ends or `judge` says "stop".
 * @param {LoadedSystem} system @param {number} seed @param {() => Trial} begin Starts a walk.
 * @param {(trial: Trial) => "passed" | "failed" | "stop"} judge
 */
async function serveHypothesis({ machine, document }, seed, begin, judge) {
  const child = spawn(python(), [here("run_hypothesis.py")], {
    cwd: scratchPath(""),
    stdio: ["pipe", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  const send = (message = {}) => child.stdin.write(`${JSON.stringify(message)}\n`);
  const actions = Object.fromEntries(machine.moves.map(({ name, parameters = {} }) => [name, parameters]));
  send({ seed, actions, constants: JSON.stringify(document).match(/-?\d+/g)?.map(Number) });
  let trial;
  for await (const line of createInterface({ input: child.stdout })) {
    const { reset, action, given } = JSON.parse(line);
    if (reset || !trial) trial = begin();
    const move = machine.named.get(action);
    if (move && trial.allows(move, given)) trial.perform(move, given);
    const verdict = judge(trial);
    if (verdict === "stop") return void (child.kill(), await closed);
    send({ failed: verdict === "failed", offered: offered(trial) });
  }
  if ((await closed)[0] !== 0) throw new Error("Hypothesis ended with an error");
}

/** @type {Record<string, Tester>} */
export const testers = {
  "uniform random": uniform(Infinity),
  [`the same, walks of ${SHORT_WALK}`]: uniform(SHORT_WALK),
  Hypothesis: (trial, seed) =>
    serveHypothesis(
      trial.system,
      seed,
      () => (trial.reset(), trial),
      () => (trial.isOver ? "stop" : "passed"),
    ),
  "fast-check": withFastCheck,
};

/**
 * The actions of the shrunk case, and the reruns that it took; null if the fault is not found.
 * @param {LoadedSystem} system @param {string} fault @param {number} seed @param {number} mostActions
 */
export async function shrinkWithHypothesis(system, fault, seed, mostActions) {
  let trial = new Trial(system, [fault]);
  let [searched, size, reruns] = [0, 0, 0];
  const begin = () => {
    searched += trial.cost;
    if (size) reruns++;
    return (trial = new Trial(system, [fault]));
  };
  await serveHypothesis(system, seed, begin, () => {
    if (!(fault in trial.found)) return !size && searched >= mostActions ? "stop" : "passed";
    size = trial.walk.length;
    return "failed";
  });
  return size ? { size, reruns: reruns - 1 } : null; // Its last run only shows the result again.
}
