// What graphwalker watch costs its writer, and how soon it shows a step. On Linux:
//   GW_BUILD=$PWD/build node tests/report/watch.bench.js
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { closePages, scratchPath, site, visit, watch, withServer } from "./support.js";

const POLL_MS = 300; // As in the page.
const ROUNDS = 16;
const ROUND_MS = 700;
const SETTLE_MS = 2000; // For a process or a page to start.
const SHOWN_STEPS = 8;

const cpuMs = (pid) => Number(readFileSync(`/proc/${pid}/schedstat`, "utf8").split(" ")[0]) / 1e6;

/** Asks as the page does, from a process of its own, which signals pause and resume. */
function startAsking(address) {
  const script = `for (let version = ""; ; await new Promise((go) => setTimeout(go, ${POLL_MS}))) {
    const reply = await fetch("${address}changes?" + version);
    await reply.arrayBuffer();
    version = reply.headers.get("Page-Version");
  }`;
  return spawn(process.execPath, ["--input-type=module", "-e", script], { stdio: "ignore" });
}

/** Steps as fast as a client can, in turns with and without a page that asks. */
async function measureCost(step, writer, { watcher, address }) {
  const [alone, watched] = [0, 1].map(() => ({ steps: 0, wall: 0, cpu: 0, watcherCpu: 0 }));
  const asking = startAsking(address);
  await sleep(SETTLE_MS);
  for (let round = 0; round < 2 * ROUNDS; round++) {
    const sum = [alone, watched, watched, alone][round % 4];
    asking.kill(sum === alone ? "SIGSTOP" : "SIGCONT");
    const [began, cpu, watcherCpu] = [performance.now(), cpuMs(writer), cpuMs(watcher.pid)];
    for (; performance.now() - began < ROUND_MS; sum.steps++) await step();
    sum.wall += performance.now() - began;
    sum.cpu += cpuMs(writer) - cpu;
    sum.watcherCpu += cpuMs(watcher.pid) - watcherCpu;
  }
  asking.kill("SIGKILL");
  const ratio = (key) => (watched[key] / watched.steps / (alone[key] / alone.steps)).toFixed(3);
  const share = ((100 * watched.watcherCpu) / watched.wall).toFixed(1);
  return `a step takes ${ratio("cpu")}x the CPU and ${ratio("wall")}x the time; watch uses ${share}% of a core`;
}

async function measureDelay(step, address) {
  const { page } = await visit(address);
  await sleep(SETTLE_MS);
  const delays = [];
  for (let i = 0; i < SHOWN_STEPS; i++) {
    await sleep((POLL_MS * i) / SHOWN_STEPS);
    const number = (await step()).toLocaleString("en");
    const began = performance.now();
    const isShown = (text) => document.querySelector(".now")?.textContent.startsWith(text);
    await page.waitForFunction(isShown, `Step ${number} `);
    delays.push(Math.round(performance.now() - began));
  }
  await closePages();
  return `steps show after ${delays.sort((a, b) => a - b).join(", ")} ms`;
}

for (const vertices of [50, 800])
  test(`${vertices} vertices`, async (t) => {
    const database = scratchPath("db");
    const watching = await watch(database);
    t.after(() => watching.watcher.kill());
    await withServer(["--db", database], async (call, writer) => {
      const start = { model: site(vertices), generator: "random(never)" };
      const { execution_id } = await call("start_execution", start);
      let steps = 0;
      const step = () => call("next_step", { execution_id }).then(() => ++steps);
      await (await fetch(watching.address)).text(); // The drawing is made once.
      t.diagnostic(await measureCost(step, writer, watching));
      t.diagnostic(await measureDelay(step, watching.address));
    });
  });
