// `graphwalker verify` against SPIN, from the model's file to the answer.
import { writeFileSync } from "node:fs";
import { noteTarget, printHead, printRow, show } from "../common/figures.js";
import { runCommand, runMeasured } from "../common/programs.js";
import { isChosen, scratchPath, settings } from "../common/settings.js";
import { modelOf, promelaOf, protocols } from "./protocols.js";

// SPIN's quickest exact search for safety. One process leaves nothing for partial orders to reduce.
const COMPILE = "spin -a model.pml && cc -O2 -w -DSAFETY -DNOREDUCE -DNOFAIR";

/** A proof goes depth-first, and a shortest walk needs -DBFS. @param {string} promela @param {boolean} shortest */
function runSpin(promela, shortest) {
  writeFileSync(scratchPath("model.pml"), promela);
  const inFolder = (script = "") => runMeasured(["sh", "-c", `cd "$0" && ${script}`, scratchPath("")]);
  const compiled = inFolder(`${COMPILE} ${shortest ? "-DBFS" : ""} -o pan pan.c`);
  if (!compiled.succeeded) throw new Error(`SPIN: ${compiled.complaint} ${compiled.output}`);
  const { output, seconds } = inFolder("./pan -E -n -w22 -m4000000");
  if (output.includes("too small")) throw new Error("SPIN's search was cut short");
  return {
    proved: output.includes("errors: 0"),
    states: Number(/(\S+) states, stored/.exec(output)?.[1]),
    compiling: compiled.seconds,
    searching: seconds,
  };
}

export function verifying() {
  printHead("Verifying", "Seconds of CPU. SPIN's are those to generate and compile, plus those to search.", [
    "Model",
    "Answer",
    "Ours",
    "SPIN",
    "Times as fast",
    "Our MB",
  ]);
  for (const [name, protocol] of Object.entries(protocols)) {
    if (!isChosen(name)) continue;
    const ours = runCommand("verify", /** @type {any} */ (modelOf(protocol)), "random(never)");
    const states = Number(/^proved: .* (\d+) states/.exec(ours.output)?.[1]);
    const edges = /^broken_invariant: .*\n +The shortest walk there has (\d+)/.exec(ours.output)?.[1];
    if (!states && !edges) throw new Error(`${name}: ${ours.output || ours.complaint}`);
    const spin = settings.peers ? runSpin(promelaOf(protocol), !states) : undefined;
    if (spin && (states ? !spin.proved || spin.states !== states : spin.proved))
      throw new Error(`${name}: SPIN disagrees, with ${spin.states} states`);
    const ratio = spin ? (spin.compiling + spin.searching) / ours.seconds : NaN;
    printRow(
      name,
      states ? `${show(states)} states` : `${edges} edges`,
      ours.seconds,
      spin ? `${show(spin.compiling)} + ${show(spin.searching)}` : NaN,
      ratio,
      ours.megabytes,
    );
    noteTarget(`\`verify\` against SPIN: ${name}`, ratio, "≥", 2, "x");
    noteTarget(`\`verify\`'s memory: ${name}`, ours.megabytes, "≤", 500, " MB");
  }
}
