// Usage: node main.js BUILD [OPTION]... [SECTION]...
// The sections whose inputs are made and judged in Node. `contrib/dev bench` runs this and the C driver.
import { printTargets } from "./common/figures.js";
import { settings } from "./common/settings.js";
import { fresh, realistic, scale } from "./planning/sections.js";

/** @type {Record<string, [() => unknown, string]>} */
const sections = {
  realistic: [realistic, "plans against the true optimum, on small models with data"],
  fresh: [fresh, "whether new guarded models are finished; 200 unless --seeds says"],
  scale: [scale, "guarded models and hubs at 1,000 and 10,000 vertices"],
};

if (settings.help) {
  for (const [name, [, about]] of Object.entries(sections)) console.log(`  ${name.padEnd(13)} ${about}`);
  console.log(`Options of those from "realistic" on:
  --unseen      add the inputs that are kept apart; use them to judge a change, never to shape it
  --seeds=N     this many seeds, or fresh models`);
} else {
  console.log(`\nThe seed is ${settings.seed}.`);
  for (const name of settings.sections.length ? settings.sections : Object.keys(sections)) await sections[name][0]();
  printTargets();
}
