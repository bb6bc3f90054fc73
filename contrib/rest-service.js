// A REST service of any GraphWalker, as a child process on a free port.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createServer } from "node:net";
import { networkInterfaces } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 60_000;

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** The peers' services listen on every interface. */
export function requireLoopbackOnly() {
  if (Object.keys(networkInterfaces()).join() !== "lo") throw new Error("run this under contrib/loopback-only");
}

export class RestService {
  /** @param {string[]} program @param {number} port @param {string[]} flags */
  constructor([command, ...words], port, flags) {
    this.port = port;
    words.push("online", "-s", "RESTFUL", "-p", String(port), ...flags);
    this.child = spawn(command, words, { stdio: "ignore" });
    this.exit = once(this.child, "exit");
  }

  /** Returns once it answers. @param {string[]} program @param {string[]} flags */
  static async start(program, flags) {
    const service = new RestService(program, await freePort(), flags);
    for (const end = Date.now() + PATIENCE_MS; Date.now() < end && service.child.exitCode === null; await sleep(50))
      if (await service.call("GET", "hasNext").catch(() => false)) return service;
    await service.stop();
    throw new Error(`${program.join(" ")} did not start`);
  }

  /** @param {string} method @param {string} call @param {Record<string, string>} headers */
  async call(method, call, body = "", headers = {}) {
    const [path, signal] = [`/graphwalker/${call}`, AbortSignal.timeout(PATIENCE_MS)];
    const sent = request({ host: "127.0.0.1", port: this.port, method, path, headers, signal });
    const [reply] = await once(sent.end(body), "response");
    const text = Buffer.concat(await reply.toArray()).toString();
    return { status: Number(reply.statusCode), type: String(reply.headers["content-type"]), text };
  }

  async stop() {
    this.child.kill("SIGKILL");
    await this.exit;
  }
}
