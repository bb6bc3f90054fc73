// Prints one member of a family of guarded models as JSON.
import { parseArgs } from "node:util";
import { families, familyModel } from "./families.js";

const { values, positionals } = parseArgs({
  options: { reword: { type: "boolean" } },
  allowPositionals: true,
});
const [family, ...numbers] = positionals;
const [vertices, variables = 10, seed = 1] = numbers.map(Number);
if (family in families && vertices >= 6 && variables >= 1 && seed >= 0) {
  console.log(JSON.stringify(familyModel({ family, vertices, variables, seed, reword: values.reword })));
} else {
  console.error(`Usage: node print-family.js ${Object.keys(families).join("|")} VERTICES [VARIABLES [SEED]] [--reword]
VERTICES is at least 6. --reword reorders the terms of each guard and adds true ones.`);
  process.exitCode = 2;
}
