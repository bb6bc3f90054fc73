// Our two programs, run and measured. It needs Linux.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { StdioServer } from "../../stdio-server.js";
import { scratchPath, settings } from "./settings.js";

/** @typedef {import("./model.js").Document} Document */

const MOST_CPU_SECONDS = 60;

/**
 * Runs `graphwalker COMMAND` on a model.
 * @param {string} command @param {Document} document @param {string} generator
 */
export function runCommand(
  command,
  document,
  generator,
  options = /** @type {string[]} */ ([]),
  mostSeconds = MOST_CPU_SECONDS,
) {
  const model = scratchPath("model.json");
  writeFileSync(model, JSON.stringify(document));
  return runMeasured([`${settings.build}/graphwalker`, command, "-m", model, generator, ...options], mostSeconds);
}

/** Runs any program. Bash's `times` counts milliseconds, which GNU time does not. @param {string[]} words */
export function runMeasured(words, mostSeconds = MOST_CPU_SECONDS) {
  const costs = scratchPath("costs");
  const script = `ulimit -t ${mostSeconds}; /usr/bin/time -qf %M -o "$0" "$@"; status=$?; times >>"$0"; exit $status`;
  const { status, stdout, stderr } = spawnSync("bash", ["-c", script, costs, ...words], {
    encoding: "utf8",
    env: { ...process.env, LC_ALL: "C" },
    maxBuffer: 2 ** 28,
  });
  const [kilobytes, , children] = readFileSync(costs, "utf8").split("\n");
  const [userMinutes, user, systemMinutes, system] = children.split(/[ms]/).map(Number);
  return {
    succeeded: status === 0,
    output: stdout,
    complaint: stderr.trim().split("\n")[0] || `status ${status}`,
    seconds: 60 * (userMinutes + systemMinutes) + user + system,
    megabytes: Number(kilobytes) / 1000,
  };
}

/** A tool's error. */
export class Refusal extends Error {}

export class Server extends StdioServer {
  /** Lends a new server to `work`. @template T @param {(server: Server) => Promise<T>} work */
  static async lend(work) {
    const server = new Server(`${settings.build}/graphwalker-mcp`);
    await server.initialize();
    try {
      return await work(server);
    } finally {
      await server.close();
    }
  }

  /** @param {string} name @param {object} input */
  async call(name, input) {
    const { result, error } = await this.request("tools/call", { name, arguments: input });
    if (error || result.isError) throw new Refusal(error?.message ?? result.content[0].text);
    return result.structuredContent;
  }

  /** The steps of an execution, each passed by asking for the next. @param {string} id */
  async *steps(id) {
    for (;;) {
      const { element } = await this.call("next_step", { execution_id: id });
      if (!element) return;
      yield element;
    }
  }

  cpuSeconds() {
    return parseInt(readFileSync(`/proc/${this.child.pid}/schedstat`, "utf8")) / 1e9;
  }

  peakMegabytes() {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${this.child.pid}/status`, "utf8"))?.[1]) / 1000;
  }
}

/** @type {Set<string>} */
const complaints = new Set();

/** Says once what the server refused, and gives the fallback. @template T @param {T} fallback */
export const ifRefused = (fallback) => (/** @type {unknown} */ error) => {
  if (!(error instanceof Refusal)) throw error;
  if (!complaints.has(error.message)) console.error(`bench: ${error.message.slice(0, 300)}`);
  complaints.add(error.message);
  return fallback;
};
