// Graphviz, Mermaid, a JUnit reader and a Markdown reader take what we write, and names stay text.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { afterEach, test } from "node:test";
import { parse as parseJunit } from "junit2json";
import { marked } from "marked";
import {
  asShown,
  assertShowsAll,
  awkwardMessage,
  awkwardModel,
  awkwardNames,
  bookshop,
  closePages,
  failAtLastName,
  show,
  walk,
  withServer,
} from "./support.js";

afterEach(closePages);

const faulty = { models: [{ edges: [{ id: "", sourceVertexId: '"', targetVertexId: "<b>" }] }, {}] };

const made = await withServer([], async (call) => {
  const failed = await walk(call, { model: awkwardModel }, failAtLastName);
  const passed = await walk(call, { model: bookshop });
  const { execution_id: open } = await call("start_execution", { model: bookshop });
  for (let i = 0; i < 3; i++) await call("next_step", { execution_id: open });
  const { execution_id: awkward } = await call("start_execution", { model: awkwardModel });

  const text = async (tool, args) => (await call(tool, args)).text;
  const texts = {};
  for (const format of ["mermaid", "dot"])
    texts[format] = {
      failed: await text("render_model", { execution_id: failed, format }),
      open: await text("render_model", { execution_id: open, format }),
      faulty: await text("render_model", { model: faulty, format }),
    };
  for (const format of ["junit", "markdown"]) {
    texts[format] = {};
    for (const [name, execution_id] of Object.entries({ failed, passed, open, awkward }))
      texts[format][name] = await text("export_report", { execution_id, format });
  }
  return texts;
});

const textsOf = (page, selector) => page.locator(selector).allTextContents();
const sharedNames = awkwardNames.map((name) => `⇄ ${name}`);
const vertexLabels = awkwardNames.map((name) => `${name} ⇄ ${name}`);
const modelNames = awkwardModel.models.map(({ name }) => name);

function graphviz(input) {
  const { status, stdout, stderr } = spawnSync("dot", ["-Tsvg"], { input, encoding: "utf8" });
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  return stdout;
}

test("Graphviz draws every name as its text", async () => {
  const { page, problems } = await show(`<meta charset="utf-8">${graphviz(made.dot.failed)}`);
  const labels = (selector) =>
    page.$$eval(selector, (groups) =>
      groups.map((group) => [...group.querySelectorAll("text")].map((t) => t.textContent).join("")),
    );
  assertShowsAll(await labels(".edge"));
  assertShowsAll(await labels(".node"), [...vertexLabels, ...sharedNames]);
  assertShowsAll(await labels(".cluster"), modelNames);
  assert.equal(await page.locator(".node.failed").count(), 1);
  assert.deepEqual(problems, []);
});

test("Graphviz draws a run under way, and a faulty model", () => {
  for (const mark of ["covered", "pending", "uncovered", "excluded"])
    assert.ok(graphviz(made.dot.open).includes(`class="edge ${mark}"`), mark);
  assert.ok(graphviz(made.dot.faulty).includes("? &lt;b&gt;"));
});

const mermaidScript = readFileSync(
  new URL("../../node_modules/mermaid/dist/mermaid.min.js", import.meta.url),
  "utf8",
);

// At the level "loose" Mermaid lets markup through, so only our own escaping is at work.
async function mermaid(text) {
  const shown = await show('<meta charset="utf-8"><main></main>');
  await shown.page.addScriptTag({ content: mermaidScript });
  await shown.page.evaluate(async (source) => {
    globalThis.mermaid.initialize({ securityLevel: "loose" });
    await globalThis.mermaid.parse(source);
    const { svg } = await globalThis.mermaid.render("diagram", source);
    document.querySelector("main").innerHTML = svg;
  }, text);
  return shown;
}

test("Mermaid draws every name as its text", async () => {
  const { page, problems } = await mermaid(made.mermaid.failed);
  assertShowsAll(await textsOf(page, "g.edgeLabel"));
  assertShowsAll(await textsOf(page, ".node"), [...vertexLabels, ...sharedNames]);
  assertShowsAll(await textsOf(page, ".cluster-label"), modelNames);
  assert.equal(await page.locator("main :is(a, img, script, i, em, strong, li, math)").count(), 0);
  assert.equal(await page.locator(".node.failed").count(), 1);
  assert.deepEqual(problems, []);
});

test("Mermaid draws a run under way, and a faulty model", async () => {
  const { page } = await mermaid(made.mermaid.open);
  assert.equal(await page.locator(".node.uncovered").count(), 9);
  assertShowsAll(await textsOf(page, "g.edgeLabel"), ["e_CheckOut [signedIn && items > 0]"]);
  assertShowsAll(await textsOf((await mermaid(made.mermaid.faulty)).page, ".node"), ["? <b>"]);
});

test("a JUnit reader finds the failure, and every name", async () => {
  const { failures, errors, testsuite } = await parseJunit(made.junit.failed);
  assert.deepEqual({ failures, errors }, { failures: 2, errors: 0 });
  const [runs, requirements] = testsuite;
  const [failure] = runs.testcase[0].failure;
  assert.equal(asShown(failure.message), asShown(awkwardMessage));
  for (const name of awkwardNames) assert.ok(asShown(failure.inner).includes(asShown(name)), name);
  assertShowsAll(requirements.testcase.map(({ name }) => name));
});

test("a strict XML parser takes the JUnit file", async () => {
  const { page } = await show("");
  const errors = await page.evaluate(
    (xml) => new DOMParser().parseFromString(xml, "text/xml").querySelector("parsererror")?.textContent,
    made.junit.failed,
  );
  assert.equal(errors, undefined);
});

// As junit-10.xsd, the schema of Jenkins's xUnit plugin, has them.
const totals = ["name", "tests", "failures", "errors", "time"];
const result = ["type", "message"];
const allowedAttributes = {
  testsuites: totals,
  testsuite: [...totals, "skipped"],
  properties: [],
  property: ["name", "value"],
  testcase: ["name", "classname", "time"],
  failure: result,
  error: result,
  skipped: result,
  "system-out": [],
};

test("JUnit has only the attributes that Jenkins allows, and no random name", async () => {
  const { page } = await show("");
  for (const xml of Object.values(made.junit)) {
    const used = await page.evaluate((text) => {
      const elements = new DOMParser().parseFromString(text, "text/xml").querySelectorAll("*");
      return [...elements].flatMap((it) => it.getAttributeNames().map((name) => [it.tagName, name]));
    }, xml);
    for (const [tag, name] of used) assert.ok(allowedAttributes[tag].includes(name), `${tag} ${name}`);
    assert.doesNotMatch(xml, /name="[^"]*execution_/);
  }
});

test("a JUnit reader sees green only for a run that got to its end", async () => {
  for (const [name, errors] of Object.entries({ passed: 0, open: 1 })) {
    const report = await parseJunit(made.junit[name]);
    const cases = report.testsuite.flatMap((suite) => suite.testcase);
    assert.deepEqual([report.tests, report.failures, report.errors], [cases.length, 0, errors]);
    assert.equal(cases.filter((each) => each.error).length, errors);
  }
});

test("a Markdown reader shows every name as its text", async () => {
  const { page, problems } = await show(`<meta charset="utf-8">${marked(made.markdown.failed)}`);
  assert.deepEqual(await textsOf(page, "h1"), ["Failed"]);
  assertShowsAll(await textsOf(page, "pre"), [awkwardMessage]);
  const unfinished = await show(`<meta charset="utf-8">${marked(made.markdown.awkward)}`);
  assertShowsAll(await textsOf(unfinished.page, "td"));
  for (const each of [page, unfinished.page])
    assert.equal(await each.locator("a, img, script, em, strong, del, li, td code").count(), 0);
  assert.deepEqual([...problems, ...unfinished.problems], []);
});
