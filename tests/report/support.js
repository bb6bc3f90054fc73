// The built programs, a browser that opens only our own pages, and names that try to be markup.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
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
  // No name resolves, so only files and servers of our own on 127.0.0.1 can be opened.
  args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
export const closePages = () => Promise.all(browser.contexts().map((context) => context.close()));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Opens `url`. `problems` gathers errors, dialogs and requests for anything that is not below it. */
export async function visit(url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  page.setDefaultTimeout(15000);
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (line) => line.type() === "error" && problems.push(line.text()));
  page.on("dialog", (dialog) => problems.push("dialog") && dialog.dismiss());
  page.on("request", (request) => request.url().startsWith(url) || problems.push(request.url()));
  await page.goto(url);
  return { page, problems };
}

/** The same for `html` in a file, offline. `replace` loads other HTML in its place. */
export async function show(html, options = {}) {
  const path = scratchPath("html");
  const url = pathToFileURL(path).href;
  writeFileSync(path, html);
  const shown = await visit(url, { offline: true, ...options });
  let loads = 0;
  const replace = (other) => {
    writeFileSync(path, other);
    return shown.page.goto(`${url}?${++loads}`);
  };
  return { ...shown, replace };
}

/** Gives `work` a function that calls the server's tools, and its pid; returns what `work` does. */
export async function withServer(flags, work) {
  const client = new Client({ name: "report-tests", version: "1" });
  const command = join(process.env.GW_BUILD, "graphwalker-mcp");
  const transport = new StdioClientTransport({ command, args: flags });
  await client.connect(transport);
  await client.listTools(); // From now on the client checks replies against their schemas.
  try {
    return await work(async (name, args) => {
      const reply = await client.callTool({ name, arguments: args });
      assert.ok(!reply.isError, JSON.stringify(reply.content));
      return reply.structuredContent;
    }, transport.pid);
  } finally {
    await client.close();
  }
}

/** Starts a run and walks it until it ends or is stuck, or until `check` gives the message of a failure. */
export async function walk(call, start, check = () => null) {
  const { execution_id } = await call("start_execution", { seed: 1, ...start });
  for (;;) {
    const { completed, element } = await call("next_step", { execution_id }).catch((error) => {
      if (!error.message.includes("Not reached")) throw error;
      return { completed: true };
    });
    if (completed) return execution_id;
    const message = check(element);
    if (!message) continue;
    await call("report_failure", { execution_id, message });
    return execution_id;
  }
}

/** The page that the server makes of one such run. */
export const drawnPage = (start, check) =>
  withServer([], async (call) => {
    const execution_id = await walk(call, start, check);
    return (await call("export_report", { execution_id, format: "html" })).text;
  });

const graphwalker = join(process.env.GW_BUILD, "graphwalker");

export const shopFolder = new URL("../../contrib/examples/shop/", import.meta.url);

/** Starts `graphwalker watch`, on a free port of loopback. */
export async function watch(database) {
  const watcher = spawn(graphwalker, ["watch", database], { stdio: ["ignore", "pipe", "ignore"] });
  const [address] = await once(createInterface(watcher.stdout), "line");
  return { watcher, address };
}

/** The reports of `graphwalker run` on the shop example, which has a fault. */
export function shopReports() {
  const [html, markdown] = [scratchPath("html"), scratchPath("md")];
  const words = ["run", "model.json", "--seed", "1", "--cases", scratchPath("cases")];
  const { status, stderr } = spawnSync(
    graphwalker,
    [...words, "--max-failures", "1", "-r", html, "-r", markdown, "--", process.execPath, "steps.js"],
    { cwd: shopFolder, encoding: "utf8" },
  );
  assert.equal(status, 1, stderr);
  return { html: readFileSync(html, "utf8"), markdown: readFileSync(markdown, "utf8") };
}

export const edge = (name, from, to, more) => ({
  id: name,
  name,
  sourceVertexId: from,
  targetVertexId: to,
  ...more,
});

/** Pages in a tree, each with a way down and a way back. The ids of edges are e0, e1 and so on. */
export function site(length) {
  const vertices = Array.from({ length }, (_, i) => ({ id: `v${i}`, name: `v_Page${i}` }));
  const edges = vertices
    .slice(1)
    .flatMap(({ id }, i) => {
      const parent = `v${Math.floor(i / 4)}`;
      return [edge(`e_Open${i + 1}`, parent, id), edge(`e_Back${i + 1}`, id, parent)];
    })
    .map((each, i, { length: count }) => ({ ...each, id: `e${count - 1 - i}` }));
  const generator = "quick_random(edge_coverage(100))";
  return { models: [{ name: "Site", generator, startElementId: "v0", vertices, edges }] };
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
