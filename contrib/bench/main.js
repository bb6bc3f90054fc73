// Usage: node main.js BUILD [OPTION]... [SECTION]...
// The sections whose inputs are made and judged in Node. `contrib/dev bench` runs this and the C driver.
import { writeFileSync } from "node:fs";
import { clients } from "./clients/sections.js";
import { printTargets } from "./common/figures.js";
import { settings } from "./common/settings.js";
import { argumentPairs, changes, edgePairs, exploringSteps } from "./faults/conditions.js";
import { plot } from "./faults/plot.js";
import { protocols } from "./faults/protocols.js";
import { shrinking, systems } from "./faults/systems.js";
import { fresh, realistic, scale } from "./planning/sections.js";
import { verifying } from "./verifying/section.js";

async function faults() {
  const panels = [...(await systems()), ...(await protocols())];
  if (panels.length) {
    writeFileSync(settings.plot, plot(panels));
    console.error(`bench: wrote ${settings.plot}`);
  }
  for (const part of [shrinking, argumentPairs, edgePairs, changes, exploringSteps]) await part();
}

/** @type {Record<string, [() => unknown, string]>} */
const sections = {
  realistic: [realistic, "plans against the true optimum, on small models with data"],
  fresh: [fresh, "whether new guarded models are finished; 200 unless --seeds says"],
  scale: [scale, "guarded models and hubs at 1,000 and 10,000 vertices"],
  faults: [faults, "faults found for each step, against the peers; plots into BUILD/faults.svg"],
  verifying: [verifying, "proofs and shortest walks to a flaw, against SPIN"],
  clients: [clients, "a step over REST and in Python, against the peers; --only=rest or python"],
};

if (settings.help) {
  for (const [name, [, about]] of Object.entries(sections)) console.log(`  ${name.padEnd(13)} ${about}`);
  console.log(`Options of those from "realistic" on:
  --unseen      add the inputs that are kept apart; use them to judge a change, never to shape it
  --seeds=N     this many seeds, or fresh models
  --generator=TEXT  what looks for faults, in place of explore(never)
  --protocols=DIR   take Mealy machines from the JSON files in this folder
The parts of "faults", for --only: systems[/NAME], protocols[/learned|/drawn[/NAME]],
shrinking[/NAME], arguments, pairs, changes and steps.`);
} else {
  console.log(`\nThe seed is ${settings.seed}.`);
  for (const name of settings.sections.length ? settings.sections : Object.keys(sections))
    await sections[name][0]();
  printTargets();
}
