// Prints the model of one of the systems with data as JSON.
import { loadSystems } from "./system.js";

const systems = [...(await loadSystems("seen")), ...(await loadSystems("unseen"))];
const chosen = systems.find(({ name }) => name === process.argv[2]);
if (chosen) {
  console.log(JSON.stringify(chosen.document, null, 2));
} else {
  console.error(`Usage: node print-system.js ${systems.map(({ name }) => name).join("|")}`);
  process.exitCode = 2;
}
