// The built programs, a browser that opens local files only, and names that try to be markup.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "graphwalker-report-"));
let files = 0;
export const scratchPath = (extension) => join(folder, `${++files}.${extension}`);

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Shows `html` offline. `problems` gathers errors, dialogs and requests for anything else. */
export async function show(html, options = {}) {
  const path = scratchPath("html");
  writeFileSync(path, html);
  const url = pathToFileURL(path).href;
  const viewport = { width: 1280, height: 900 };
  const page = await browser.newPage({ offline: true, viewport, ...options });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (line) => line.type() === "error" && problems.push(line.text()));
  page.on("dialog", (dialog) => problems.push("dialog") && dialog.dismiss());
  page.on("request", (request) => request.url() !== url && problems.push(request.url()));
  await page.goto(url);
  return { page, problems };
}

/** Gives `work` a function that calls the server's tools, and returns what `work` returns. */
export async function withServer(flags, work) {
  const client = new Client({ name: "report-tests", version: "1" });
  const command = join(process.env.GW_BUILD, "graphwalker-mcp");
  await client.connect(new StdioClientTransport({ command, args: flags }));
  await client.listTools(); // From now on the client checks replies against their schemas.
  try {
    return await work(async (name, args) => {
      const reply = await client.callTool({ name, arguments: args });
      assert.ok(!reply.isError, JSON.stringify(reply.content));
      return reply.structuredContent;
    });
  } finally {
    await client.close();
  }
}

/** Starts a run and walks it to its end, or until `check` gives the message of a failure. */
export async function walk(call, start, check = () => null) {
  const { execution_id } = await call("start_execution", { seed: 1, ...start });
  for (;;) {
    const { completed, element } = await call("next_step", { execution_id });
    if (completed) return execution_id;
    const message = check(element);
    if (!message) continue;
    await call("report_failure", { execution_id, message });
    return execution_id;
  }
}

/** The page that `graphwalker report` makes of one such run. */
export async function drawnPage(start, check) {
  const database = scratchPath("db");
  await withServer(["--db", database], (call) => walk(call, start, check));
  const program = join(process.env.GW_BUILD, "graphwalker");
  const options = { encoding: "utf8", maxBuffer: 1 << 26 };
  const { stdout, stderr } = spawnSync(program, ["report", database, "-f", "html"], options);
  assert.equal(stderr, "");
  return stdout;
}

export const bookshop = JSON.parse(readFileSync(new URL("bookshop.json", import.meta.url), "utf8"));

export const awkwardNames = [
  `say "hi" it's`,
  "a[0] (b) {c} |d| ]]>",
  "<script>alert(1)</script>",
  "</svg></title><img src=x onerror=alert(1)>",
  "<!-- &amp; &#60; #quot; #35;",
  "two\nlines\r\nthree",
  "bell\u0007 escape\u001b[31m",
  "Grüße Привет 日本語 مرحبا 🛒",
  "back\\slash \\N \\l\\",
  "**bold** _it_ `code` ~~no~~ [a](b) ![c](d)",
  "1. item",
  "- item",
  "# title",
  "www.example.com file://a/b",
  "$$x^2$$ $1 %s %n",
  "fa:fa-car",
  "%%{init: {}}%% --> end;",
  "direction TB",
  "style x fill:#f00;",
  "ﬂ°lt¶ß",
];

/** What a reader should show of a name, white space aside. */
export const asShown = (text) =>
  text.replaceAll("\u0007", "␇").replaceAll("\u001b", "␛").replace(/\s/g, "");

/** A chain in which each awkward name is a vertex, an edge, a requirement and a shared state. */
export const awkwardModel = {
  models: [0, 1].map((part) => ({
    name: awkwardNames[2 + part],
    generator: "random(edge_coverage(100))",
    startElementId: part ? undefined : "e0",
    vertices: awkwardNames.map((name, i) =>
      part
        ? { id: name, name: `twin${i}`, sharedState: name }
        : { id: `v${i}`, name, requirements: [name], sharedState: name },
    ),
    edges: (part ? [] : awkwardNames).map((name, i) => ({
      id: `e${i}`,
      name,
      sourceVertexId: i ? `v${i - 1}` : undefined,
      targetVertexId: `v${i}`,
      actions: [`note = ${JSON.stringify(awkwardNames[3])};`],
    })),
  })),
};

export const awkwardMessage = awkwardNames.join("\n");
export const failAtLastName = ({ id }) => id === `v${awkwardNames.length - 1}` && awkwardMessage;

export function assertShowsAll(texts, names = awkwardNames) {
  const shown = texts.map((text) => asShown(text).replace(/^[✕○⊘…]/, ""));
  for (const name of names) assert.ok(shown.includes(asShown(name)), `${name} is not in ${shown}`);
}
