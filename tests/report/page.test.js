// The HTML report in Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertShowsAll,
  awkwardMessage,
  awkwardModel,
  awkwardNames,
  bookshop,
  drawnPage,
  failAtLastName,
  show,
} from "./support.js";

const message = "Expected the total 24.00, but the page shows 36.00";
const failAtPayment = ({ name }) => name === "v_Payment" && message;
const small = await drawnPage({ model: bookshop }, failAtPayment);

/** 800 pages in a tree, each with a way down and a way back. */
function site() {
  const vertices = Array.from({ length: 800 }, (_, i) => ({ id: `v${i}`, name: `v_Page${i}` }));
  const edge = (name, from, to) => ({ id: name, name, sourceVertexId: from, targetVertexId: to });
  const edges = vertices.slice(1).flatMap(({ id }, i) => {
    const parent = `v${Math.floor(i / 4)}`;
    return [edge(`e_Open${i + 1}`, parent, id), edge(`e_Back${i + 1}`, id, parent)];
  });
  const generator = "quick_random(edge_coverage(100))";
  return { models: [{ name: "Site", generator, startElementId: "v0", vertices, edges }] };
}
const large = await drawnPage({ model: site() }, ({ name }) => name === "v_Page77" && message);

const drawn = (page, name) =>
  page.locator(".canvas text").filter({ hasText: new RegExp(`${name}$`) });

async function assertReadable(page, name) {
  const box = await drawn(page, name).boundingBox();
  const canvas = await page.locator(".canvas").boundingBox();
  assert.ok(box.height >= 10, `${name} is ${box.height} pixels high`);
  assert.ok(box.x >= canvas.x && box.x + box.width <= canvas.x + canvas.width, name);
  assert.ok(box.y >= canvas.y && box.y + box.height <= canvas.y + canvas.height, name);
}

test("the verdict comes first, then the model, and nothing else is loaded", async () => {
  const { page, problems } = await show(small);
  assert.match(await page.innerText("main"), /^✕\s+Failed Bookshop\s+1 of 1 run failed/);
  assert.deepEqual(await page.locator("h2").allInnerTexts(), [
    "Bookshop",
    `Failed at step ${await page.innerText(".steps .failed th")}, v_Payment.`,
    "Coverage over time",
    "Requirements",
    "Not tested",
    "Runs",
  ]);
  assert.equal(await page.innerText(".failure pre"), message);
  assert.deepEqual(problems, []);
});

test("a small model is readable whole, without zooming", async () => {
  const { page } = await show(small);
  const [{ vertices, edges }] = bookshop.models;
  for (const { name } of [...vertices, ...edges]) await assertReadable(page, name);
});

test("a click on an element shows its edges", async () => {
  const { page } = await show(small);
  await drawn(page, "v_Cart").click();
  assert.match(await page.innerText("aside"), /e_CheckOut \[signedIn && items > 0\] → v_Address/);
  await page.locator("aside").getByRole("link", { name: "v_Address" }).click();
  assert.match(await page.innerText("aside .chosen"), /v_Address/);
  await page.keyboard.press("Escape");
  assert.ok(await page.isHidden("aside"));
});

test("a large model starts as an overview with its failure ringed, a click away", async () => {
  const { page, problems } = await show(large);
  assert.equal(await page.locator(".canvas .node:is(.covered, .uncovered, .failed)").count(), 800);
  assert.ok((await page.locator(".beacon").boundingBox()).width >= 30);
  await page.locator(".steps .failed a").click();
  await assertReadable(page, "v_Page77");
  assert.deepEqual(problems, []);
});

test("in a large model, search, dragging, the wheel and the keys move the view", async () => {
  const { page } = await show(large);
  await page.getByRole("searchbox").fill("page799");
  await page.keyboard.press("Enter");
  await assertReadable(page, "v_Page799");
  await assertReadable(page, "e_Back799");

  const box = () => drawn(page, "v_Page799").boundingBox();
  const before = await box();
  await page.mouse.move(before.x, before.y);
  await page.mouse.down();
  await page.mouse.move(before.x + 20, before.y, { steps: 2 });
  await page.mouse.up();
  assert.ok(Math.abs((await box()).x - before.x - 20) < 2);

  const view = await page.getAttribute(".canvas svg", "viewBox");
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await page.waitForSelector(`.canvas svg:not([viewBox="${view}"])`);
  assert.ok((await box()).width > before.width * 1.2);

  await page.keyboard.press("0");
  assert.equal(await page.locator(".canvas.far").count(), 1);
});

function contrast(...colours) {
  const [dark, light] = colours
    .map((colour) => colour.match(/\d+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4))
    .map(([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue)
    .sort((a, b) => a - b);
  return (light + 0.05) / (dark + 0.05);
}

test("text has enough contrast in light and in dark", async () => {
  const backgrounds = new Set();
  for (const colorScheme of ["light", "dark"]) {
    const { page } = await show(small, { colorScheme });
    const pairs = await page.$$eval("body, .verdict, .tag, .steps .failed, .node.failed", (all) =>
      all.map((element) => {
        const style = (selector) => getComputedStyle(element.querySelector(selector) ?? element);
        return element.matches(".node")
          ? [style("text").fill, style("path").fill]
          : [style(":scope").color, style(":scope").backgroundColor];
      }),
    );
    for (const pair of pairs) assert.ok(contrast(...pair) >= 4.5, `${colorScheme}: ${pair}`);
    backgrounds.add(pairs[0][1]);
  }
  assert.equal(backgrounds.size, 2);
});

test("the page fits a phone, and needs no script", async () => {
  const viewport = { width: 390, height: 800 };
  const { page } = await show(small, { viewport, javaScriptEnabled: false });
  assert.ok(await drawn(page, "v_Payment").isVisible());
  assert.ok(await page.isHidden(".tools"));
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), viewport.width);
});

test("names and messages stay text", async () => {
  const { page, problems } = await show(await drawnPage({ model: awkwardModel }, failAtLastName));
  const texts = (selector) => page.locator(selector).allTextContents();
  assertShowsAll(await texts(".places .edge > a"));
  assertShowsAll(await texts(".rows th"));
  assertShowsAll(await texts(".failure pre"), [awkwardMessage]);
  assertShowsAll(await texts(".canvas text"), [awkwardNames[2], awkwardNames[3]]);
  await page.getByRole("searchbox").first().fill("<img");
  await page.keyboard.press("Enter");
  assertShowsAll(await texts("aside a"), [awkwardNames[3]]);
  assert.equal(await page.locator("script, img").count(), 1);
  assert.deepEqual(problems, []);
});
