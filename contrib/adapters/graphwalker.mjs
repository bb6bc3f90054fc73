// Calls your step functions for `graphwalker run`. docs/running.md has the protocol.
//
// `steps` is a class or a function that gives an object with a method for each name. It is called
// again before each walk, after the last object's Symbol.asyncDispose or Symbol.dispose. An object
// that is given as it is cannot be reset.
//
// A method gets the edge's arguments as one object, and then the whole request. It fails by
// throwing. Where the model expects a value, what the method returns is compared with it; only one
// that has read the request's `expected` may return nothing instead.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { inspect } from "node:util";

/** @typedef {Record<string, any>} Json */

class Adapter {
  /** @type {any} */
  system;
  /** @type {unknown} */
  firstError;

  /** @param {any} steps */
  constructor(steps) {
    this.steps = steps;
    this.canReset = typeof steps === "function";
  }

  /** @param {string} name */
  method(name) {
    const spelt = name.replace(/^(?=\d)|[^\p{ID_Continue}$]/gu, "_");
    const found = this.system[`${spelt}_`] ?? this.system[spelt] ?? this.system[name];
    return typeof found === "function" ? found : undefined;
  }

  async dispose() {
    const system = this.canReset ? this.system : undefined;
    this.system = undefined;
    await (system?.[Symbol.asyncDispose] ?? system?.[Symbol.dispose])?.call(system);
  }

  /** @param {Json} request */
  async reset({ names = [] }) {
    await this.dispose();
    if (!this.canReset) this.system = this.steps;
    else this.system = this.steps.prototype ? await new this.steps() : await this.steps();
    const missing = names.filter((/** @type {string} */ name) => !this.method(name));
    return { missing, can_reset: this.canReset };
  }

  /** @param {Json} request */
  async step(request) {
    if (!request.name) return {};
    const isAwaited = "expected" in request || "alternatives" in request;
    let comparesItself = false;
    /** @type {Json} */
    const step = {
      ...request,
      get expected() {
        comparesItself = true;
        return request.expected;
      },
    };
    const returned = await this.method(request.name).call(this.system, request.arguments, step);
    const observed = returned === undefined && !comparesItself ? null : returned;
    return { observed: isAwaited ? observed : undefined, values: step.values };
  }

  /** @param {Json} request */
  async answer(request) {
    try {
      return JSON.stringify(await (request.do === "reset" ? this.reset(request) : this.step(request)));
    } catch (error) {
      this.firstError ??= error;
      const lines = String((error instanceof Error && error.stack) || inspect(error)).split("\n");
      const isOurs = (/** @type {string} */ line) => line.includes(import.meta.url) || /^ +at .*\bnode:/.test(line);
      const theirs = lines.filter((line) => !isOurs(line));
      const where = theirs.find((line) => /^ +at /.test(line))?.match(/[^/\\]*:\d+(?=:\d+\)?$)/);
      const signature = where ? `${Object(error).name} at ${where}` : undefined;
      return JSON.stringify({ failure: theirs.join("\n"), signature });
    }
  }

  /** @param {NodeJS.ReadableStream} requests @param {(line: string) => void} reply */
  async converse(requests, reply) {
    for await (const line of createInterface({ input: requests })) reply(`${await this.answer(JSON.parse(line))}\n`);
    await this.dispose();
  }
}

/** As the command of `graphwalker run MODEL -- node FILE`. @param {any} steps */
export async function serve(steps) {
  await new Adapter(steps).converse(new Socket({ fd: 3, writable: false }), (line) => writeFileSync(4, line));
}

/** Inside a test: `graphwalker run WORDS`. Rejects unless that passes. @param {any} steps @param {unknown[]} words */
export async function run(steps, ...words) {
  const runner = spawn(process.env.GRAPHWALKER ?? "graphwalker", ["run", ...words.map(String)]);
  runner.stdin.on("error", () => {}); // It has left, and its status says why.
  const adapter = new Adapter(steps);
  const [[status], summary] = await Promise.all([
    once(runner, "close"),
    text(runner.stderr),
    adapter.converse(runner.stdout, (line) => runner.stdin.write(line)),
  ]);
  if (status !== 0) throw new Error(summary, { cause: adapter.firstError });
  return summary;
}
