// A user's folder, with the bank's model in it.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const source = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));

/** Gives a function that runs a shell command there. `t` is the test, at whose end the folder goes. */
export function project(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "adapters-"));
  t.after(() => rmSync(folder, { recursive: true }));
  copyFileSync(source("contrib/examples/bank/model.json"), join(folder, "model.json"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined, PYTHONDONTWRITEBYTECODE: "1", SOURCE: source("") };
  return (command) => {
    const { status, stdout, stderr } = spawnSync("sh", ["-c", command], { cwd: folder, env, encoding: "utf8" });
    return { status, said: stdout + stderr };
  };
}

/** How `run` shows the shortest steps to the bank's fault. */
export const shrunk = /2\. e_Deposit\(amount=1\)\n.*3\. v_Balance.*\n.*4\. e_Withdraw\(amount=1\)\n/;
