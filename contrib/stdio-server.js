// An MCP server as a child process, spoken to line by line, for when no client library may come
// between: comparing two servers, and looking at the messages themselves.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

export class StdioServer {
  /** @param {string} command @param {"inherit" | "ignore"} stderr */
  constructor(command, stderr = "inherit") {
    this.child = spawn(command, [], { stdio: ["pipe", "pipe", stderr] });
    this.lines = createInterface({ input: this.child.stdout })[Symbol.asyncIterator]();
    this.requests = 0;
  }

  /** @param {string} line @returns {Promise<any>} The next message from the server. */
  async exchange(line) {
    this.child.stdin.write(`${line}\n`);
    const { value, done } = await this.lines.next();
    if (done) throw new Error(`${this.child.spawnfile} ended on ${line}`);
    return JSON.parse(value);
  }

  /** @param {string} method @param {object} [params] */
  request(method, params) {
    return this.exchange(JSON.stringify({ jsonrpc: "2.0", id: ++this.requests, method, params }));
  }

  async initialize(protocolVersion = "2025-11-25") {
    const clientInfo = { name: "stdio-server.js", version: "1" };
    const reply = await this.request("initialize", { protocolVersion, capabilities: {}, clientInfo });
    this.child.stdin.write('{"jsonrpc":"2.0","method":"notifications/initialized"}\n');
    return reply;
  }

  /** @returns {Promise<number>} The exit status. */
  async close() {
    this.child.stdin.end();
    const [status] = await once(this.child, "close");
    return status;
  }
}
