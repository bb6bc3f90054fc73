// Fetches the peers on first use, and keeps what they gave: they are seeded, and slow.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const FAST_CHECK_VERSION = "4.11.1"; // The last line that runs on Node.js 20.

const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "graphwalker-mcp/peers");

/** @param {string} name Relative to this folder. */
export const here = (name) => fileURLToPath(new URL(name, import.meta.url));

/** @param {string} command @param {string[]} words */
const run = (command, ...words) => execFileSync(command, words, { stdio: ["ignore", 2, 2] });

/** An interpreter that has the packages of requirements.txt. */
export function python() {
  const [wanted, installed] = [here("requirements.txt"), join(cache, "python/requirements.txt")];
  if (!existsSync(installed) || !readFileSync(installed).equals(readFileSync(wanted))) {
    run(here("../../../dev"), "venv", dirname(installed), "-r", wanted);
    copyFileSync(wanted, installed);
  }
  return join(cache, "python/bin/python");
}

export function fastCheck() {
  const folder = join(cache, `fast-check-${FAST_CHECK_VERSION}`);
  if (!existsSync(join(folder, "node_modules/fast-check")))
    run(
      "npm",
      "install",
      "--silent",
      "--ignore-scripts",
      "--prefix",
      folder,
      `fast-check@${FAST_CHECK_VERSION}`,
    );
  return createRequire(`${folder}/`)("fast-check");
}

const harness = [
  ...readdirSync(here(".")).filter((name) => /\.(js|py|txt)$/.test(name)),
  "../system.js",
  "../../common/model.js",
  "../../common/random.js",
];

/**
 * Works a result out once for these inputs and this harness.
 * @template T @param {unknown[]} inputs @param {() => T | Promise<T>} work @returns {Promise<T>}
 */
export async function cached(inputs, work) {
  const hash = createHash("sha256").update(JSON.stringify(inputs));
  for (const name of harness) hash.update(readFileSync(here(name)));
  const file = join(cache, "results", hash.digest("hex"));
  if (!existsSync(file)) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.${process.pid}`, JSON.stringify(await work()));
    renameSync(`${file}.${process.pid}`, file);
  }
  return JSON.parse(readFileSync(file, "utf8"));
}
