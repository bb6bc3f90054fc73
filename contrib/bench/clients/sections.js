// What a step costs the user's own tests: over REST, and through `graphwalker run`.
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { freePort } from "../../rest-service.js";
import { noteTarget, printHead, printRow } from "../common/figures.js";
import { isChosen, scratchPath, settings } from "../common/settings.js";
import { python } from "../faults/peers/install.js";

const MOST_MS = 300_000;
const WARM_STEPS = settings.quick ? 4000 : 40_000;
const TRIES = settings.quick ? 1 : 2;

/** @param {string} name */
const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const graphwalker = resolve(settings.build, "graphwalker");
const model = here("stack.json");

/** Its path, or "" if it cannot be had. @param {string} name */
function peer(name) {
  if (!settings.peers) return "";
  return spawnSync(here("../../peer"), [name], { stdio: ["ignore", "pipe", 2], encoding: "utf8" }).stdout.trim();
}

/**
 * Everyone runs on one core with its client, and on all cores; each of its figures is its best.
 * @param {(runIt: (words: string[], env?: object) => string) => Promise<number[]>} measure Less is better.
 */
async function best(measure) {
  const core = /Cpus_allowed_list:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))?.[1] ?? "0";
  const tries = [];
  for (let i = 0; i < 2 * TRIES; i++) {
    const place = i % 2 ? [] : ["taskset", "-c", core];
    tries.push(
      await measure((words, env) =>
        execFileSync(here("../../loopback-only"), [...place, ...words], {
          cwd: scratchPath("."),
          env: { ...process.env, ...env },
          encoding: "utf8",
          stdio: "pipe",
          timeout: MOST_MS,
          maxBuffer: 2 ** 28,
        }),
      ),
    );
  }
  return tries.reduce((least, figures) => least.map((figure, i) => Math.min(figure, figures[i])));
}

/** @param {string} name @param {string[]} program With a "" if it cannot be had. @param {string[]} flags */
async function measureService(name, program, ...flags) {
  const client = resolve(settings.build, "contrib/bench/rest-client");
  const [start, first, warm, kilobytes] = program.includes("")
    ? [NaN, NaN, NaN, NaN]
    : await best(async (runIt) => {
        const port = String(await freePort());
        const words = ["online", "-s", "RESTFUL", "-p", port, "-m", model, "random(never)", ...flags];
        return runIt([client, port, String(WARM_STEPS), ...program, ...words]).split(" ").map(Number);
      });
  printRow(name, start * 1e3, first * 1e6, warm * 1e6, kilobytes / 1000);
  return { start, first, warm, kilobytes };
}

async function rest() {
  execFileSync("make", ["-s", "-C", settings.build, "contrib/bench/rest-client"], { stdio: ["ignore", 2, 2] });
  printHead(
    "The REST service",
    `A client in C calls \`getNext\` on one connection. Steps are medians of 2,000: the first, and the last of ${WARM_STEPS.toLocaleString("en")}.`,
    ["Service", "Start to first step, ms", "First steps, µs", "Last steps, µs", "Peak after the first, MB"],
  );
  const ours = await measureService("Ours, `-o`", [graphwalker], "-o");
  const java = await measureService("Java, `-o`", ["java", "-jar", peer("java")], "-o");
  const rust = await measureService("Rust", [peer("rust")]);
  noteTarget("A REST step among the first 2,000: Java's time over ours", java.first / ours.first, "≥", 10, "x");
  noteTarget("The same once Java has warmed up", java.warm / ours.warm, "≥", 10, "x");
  noteTarget("A REST step: Rust's time over ours", rust.warm / ours.warm, "≥", 2, "x");
  noteTarget("Starting the REST service: Java's time over ours", java.start / ours.start, "≥", 100, "x");
  noteTarget("Its memory: Java's over ours", java.kilobytes / ours.kilobytes, "≥", 10, "x");
}

/** Actions a second. @param {string} name @param {() => Promise<string[]>} command @param {object} [env] */
async function measureTester(name, command, env, isThere = true) {
  const RATE_FILE = scratchPath("rate");
  const [seconds] = isThere
    ? await best(async (runIt) => {
        rmSync(RATE_FILE, { force: true });
        runIt(await command(), { RATE_FILE, ...env });
        return [1 / Number(readFileSync(RATE_FILE, "utf8"))];
      })
    : [NaN];
  printRow(name, 1 / seconds);
  return 1 / seconds;
}

async function testers() {
  const scale = settings.quick ? 0.1 : 1;
  const steps = scratchPath("tests/test.py");
  mkdirSync(scratchPath("tests"));
  copyFileSync(here("stack.py"), steps);
  const interpreter = settings.peers ? python() : "python3";
  /** @param {string} generator */
  const underRun = (generator) =>
    measureTester(`\`graphwalker run\` with \`${generator}\``, async () => [
      ...[graphwalker, "run", model, "--generator", `${generator}(length(${20_000 * scale}))`],
      ...["--cases", scratchPath("cases"), "--", interpreter, steps, "adapter"],
    ]);
  const altwalker = peer("altwalker");
  /** AltWalker runs its own Java unless PATH has a `gw`. @param {string} name @param {string} program */
  function underAltwalker(name, program) {
    const folder = scratchPath(name);
    mkdirSync(folder);
    symlinkSync(program, `${folder}/${name}`);
    const command = async () => [
      ...["env", `PATH=${folder}`, `${altwalker}/bin/altwalker`, "online", "tests"],
      ...["-m", model, `random(length(${600 * scale}))`, "--gw-port", String(await freePort())],
    ];
    return measureTester(`AltWalker \`online\` on \`${name}\``, command, { GIT_PYTHON_REFRESH: "quiet" }, Boolean(altwalker));
  }

  printHead(
    "Tests in Python",
    "An action is an edge and the check after it, on a stack whose methods cost nothing. Starting is not counted.",
    ["Tester", "Actions a second"],
  );
  const ours = Math.min(await underRun("explore"), await underRun("random"));
  const java = execFileSync("sh", ["-c", "command -v java || echo java"], { encoding: "utf8" }).trim();
  const withJava = await underAltwalker("java", java);
  await underAltwalker("gw", graphwalker);
  const command = async () => [interpreter, steps, "hypothesis", String(10_000 * scale)];
  const hypothesis = await measureTester("Hypothesis", command, {}, settings.peers);
  noteTarget("Actions a second in Python: `run`'s over AltWalker's on Java", ours / withJava, "≥", 10, "x");
  noteTarget("The same over Hypothesis's", ours / hypothesis, "≥", 2, "x");
}

export async function clients() {
  if (isChosen("rest")) await rest();
  if (isChosen("python")) await testers();
}
