// The HTML report in Chromium, on a desktop and on a phone, in light and in dark.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before, describe, test } from "node:test";
import {
  assertShowsAll,
  awkwardMessage,
  awkwardModel,
  awkwardNames,
  closePages,
  drawnPage,
  edge,
  failAtLastName,
  shopFolder,
  shopReports,
  show,
  site,
  withServer,
} from "./support.js";

/** Five models in a chain of shared states. The walk starts in the third. */
const linkedModels = ["Account", "Basket", "Catalogue", "Delivery", "Exit"].map((name, i) => ({
  name,
  generator: "quick_random(edge_coverage(100))",
  startElementId: i === 2 ? "in" : undefined,
  vertices: [
    { id: "in", name: `v_${name}In`, sharedState: `DOOR${i}` },
    { id: "out", name: `v_${name}Out`, sharedState: `DOOR${(i + 1) % 5}` },
  ],
  edges: [edge(`e_${name}`, "in", "out", { guard: `${i} < 77` })],
}));

const lockedModel = {
  name: "Hall",
  generator: "quick_random(edge_coverage(100))",
  startElementId: "v",
  actions: ["keys = 0;"],
  vertices: [{ id: "v", name: "v_Hall" }],
  edges: [1, 2].map((keys) => edge(`e_Door${keys}`, "v", "v", { guard: `keys >= ${keys}` })),
};

const failAt = (wanted) => (element) => element.name === wanted && "The page is blank";
const shop = shopReports();
const shopCase = JSON.parse(shop.markdown.match(/^ {4}({"path".*)$/m)[1]);
const pages = {
  shop: shop.html,
  site: await drawnPage({ model: site(50) }, failAt("v_Page33")),
  linked: await drawnPage({ model: { models: linkedModels } }),
  locked: await drawnPage({ model: { models: [lockedModel] }, patience: 1 }),
};

const drawn = (page, name) =>
  page.locator(".canvas text").filter({ hasText: new RegExp(`${name}$`) });

/** That it is in the window, within its drawing or panel if it has one, and not covered. */
async function assertInSight(locator) {
  const isSeen = await locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    const frame = ".canvas, aside, tr, .search";
    return height >= 9 && top?.closest(frame) === element.closest(frame);
  });
  assert.ok(isSeen, `${locator}`);
}

/** The texts under 9 pixels, the words that are broken over two lines, and any sideways scroll. */
const unreadableParts = (page) =>
  page.evaluate(() => {
    const faults = [];
    if (document.documentElement.scrollWidth > innerWidth) faults.push("sideways scroll");
    for (const text of document.querySelectorAll("svg text")) {
      const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
      if (text.getClientRects().length && size < 8.6) faults.push(`${text.textContent}: ${size}`);
    }
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    for (let node; (node = texts.nextNode()); )
      for (const { 0: word, index } of node.data.matchAll(/\b\w{2,24}\b/g)) {
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        if (range.getClientRects().length > 1) faults.push(word);
      }
    return faults;
  });

function contrast(...colours) {
  const [dark, light] = colours
    .map((colour) => colour.match(/\d+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4))
    .map(([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue)
    .sort((a, b) => a - b);
  return (light + 0.05) / (dark + 0.05);
}

async function pinch(page, { x, y }) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, gap) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: gap ? [-gap, gap].map((shift, id) => ({ x: x + shift, y, id })) : [],
    });
  await touch("touchStart", 20);
  for (const gap of [30, 40, 60]) await touch("touchMove", gap);
  await touch("touchEnd");
}

const screens = {
  desktop: { viewport: { width: 1280, height: 900 }, hasTouch: true },
  phone: { viewport: { width: 390, height: 800 }, hasTouch: true },
};

function testScreen(options) {
  let page, problems, replace;
  // One tab serves all the tests of a screen, since a new one costs more than most of them.
  before(async () => ({ page, problems, replace } = await show("", options)));
  afterEach(() => assert.deepEqual(problems, []));
  after(closePages);
  const open = (name) => replace(pages[name]);
  const matches = () => page.locator(".search li a");

  test("the shrunk walk comes first, with links and with the data of its failed step", async () => {
    await open("shop");
    assert.equal(await page.locator("h2").first().innerText(), "Failed at e_PayByCard");
    assert.equal(await page.locator(".failure .steps:visible a").count(), shopCase.path.length);
    assert.match(await page.innerText(".failure .steps"), /e_AddBooks\s+arguments {"copies":\d}/);
    const facts = (await page.locator(".facts:visible > *").allInnerTexts()).join(" ");
    assert.match(facts, /^Expected (\d+) Observed \d+ Data before .*coupon=true; due=\1 Data after/);
    assert.match(facts, /Data after member=true; books=0; coupon=false/);
  });

  test("all of the page can be read, and each vertex of a small model has its name", async () => {
    await open("shop");
    assert.equal(await page.locator(".canvas .node text:visible").count(), 5);
    assert.deepEqual(await unreadableParts(page), []);
    const pairs = await page.$$eval("body, .verdict, .tag, .steps .failed", (all) =>
      all.map((it) => [getComputedStyle(it).color, getComputedStyle(it).backgroundColor]),
    );
    for (const pair of pairs) assert.ok(contrast(...pair) >= 4.5, `${pair}`);
    assert.equal(contrast(pairs[0][1], "0 0 0") < 2, options.colorScheme === "dark");
  });

  test("a step leads to the drawing, and Back or Escape returns to the steps", async () => {
    await open("shop");
    const step = page.locator(".steps .failed a").first();
    for (const leave of [() => page.evaluate("history.back()"), () => page.keyboard.press("Escape")]) {
      await step.click();
      assert.match(await page.innerText("aside h3"), /^e_PayByCard/);
      await assertInSight(page.locator("aside .chosen"));
      await assertInSight(drawn(page, "e_PayByCard"));
      await page.locator("aside").getByRole("link", { name: "v_Receipt" }).first().click();
      await leave();
      await page.waitForSelector("aside", { state: "hidden" });
      await assertInSight(step);
    }
  });

  test("a click beside an edge chooses it, and two fingers zoom", async () => {
    await open("shop");
    await page.locator(".canvas").scrollIntoViewIfNeeded();
    const { x, y } = await drawn(page, "e_CheckOut").evaluate((text) => {
      const line = text.parentElement.querySelector("path");
      const point = line.getPointAtLength(line.getTotalLength() / 2);
      const middle = point.matrixTransform(line.getScreenCTM());
      return { x: middle.x - 4, y: middle.y + 4 };
    });
    const width = () => page.$eval(".canvas svg", (svg) => svg.viewBox.baseVal.width);
    const whole = await width();
    await pinch(page, { x, y });
    assert.ok((await width()) < whole / 2);
    await page.getByRole("button", { name: "Fit" }).dispatchEvent("click");
    await page.mouse.click(x, y);
    assert.match(await page.innerText("aside h3"), /^e_CheckOut/);
  });

  test("each closed guard has its reason in the banner and beside its edge", async () => {
    await open("locked");
    for (const keys of [1, 2]) {
      const reason = new RegExp(`e_Door${keys}[^]*keys >= ${keys}. is false with keys=0`);
      assert.match(await page.innerText(".verdict"), reason);
      assert.match(await page.innerText("[data-key='Not tested']"), reason);
      await page.locator(".verdict a").nth(keys - 1).click();
      assert.match(await page.innerText("aside .chosen"), reason);
    }
    assert.deepEqual(await unreadableParts(page), []);
  });

  test("search puts exact matches first, and keeps all of them within reach", async () => {
    await open("site");
    const search = page.getByRole("searchbox");
    await search.fill("e1");
    assert.equal(await matches().first().innerText(), "e_Open49 e1");
    await search.fill("covered");
    assert.equal(await matches().count(), await page.locator(".places .covered").count());
    assert.ok((await page.locator(".places .uncovered").count()) > 0);
    await search.fill("e_");
    assert.equal(await matches().count(), 98);
    await page.keyboard.press("Enter");
    await page.keyboard.press("Enter");
    assert.equal(await page.innerText("[aria-current]"), await matches().nth(1).innerText());
    await search.fill("e_open");
    await matches().last().click();
    assert.equal(await matches().count(), 49);
    await assertInSight(drawn(page, "e_Open49"));
    await assertInSight(page.locator("aside .chosen"));
  });

  test("linked models show how they link, and search and links go from one to another", async () => {
    await open("linked");
    assert.deepEqual(await page.locator(".model[open] h2").allInnerTexts(), ["Catalogue"]);
    assert.match(await page.innerText(".links"), /⇄ marks a shared state[^]*⇄ DOOR3\s+Catalogue/);
    await drawn(page, "v_CatalogueOut").click();
    await page.locator("aside .jumps a").first().click();
    await assertInSight(drawn(page, "v_DeliveryIn"));
    await page.getByRole("searchbox").fill("4 < 77");
    await page.keyboard.press("Enter");
    await assertInSight(drawn(page, "e_Exit"));
  });

  test("paper gets every drawing, whole", async () => {
    await open("linked");
    await page.evaluate(() =>
      addEventListener("beforeprint", () => {
        const names = document.querySelectorAll(".model[open] .canvas:not(.far) .node text");
        globalThis.printed = [...names].filter((name) => name.textContent.startsWith("v_")).length;
      }),
    );
    await page.pdf();
    assert.equal(await page.evaluate("printed"), 10);
    assert.equal(await page.locator(".model[open]").count(), 1);
  });
}

for (const [name, screen] of Object.entries(screens))
  for (const colorScheme of ["light", "dark"])
    describe(`${name}, ${colorScheme}`, () => testScreen({ ...screen, colorScheme }));

describe("on any screen", () => {
  afterEach(closePages);

  test("Markdown of the shop's failure is under 3 KB, and its case replays", async () => {
    assert.ok(Buffer.byteLength(shop.markdown) < 3000, shop.markdown);
    const model = JSON.parse(readFileSync(new URL("model.json", shopFolder), "utf8"));
    await withServer([], async (call) => {
      const { execution_id } = await call("start_execution", { model, case: shopCase });
      let step;
      for (let i = 0; i < shopCase.path.length; i++) step = await call("next_step", { execution_id });
      assert.equal(step.element.name, "e_PayByCard");
      assert.ok(shop.markdown.includes(`Expected: ${step.element.expected}\n`));
    });
  });

  test("the case is copied whole", async () => {
    const { page } = await show(pages.shop, { permissions: ["clipboard-read", "clipboard-write"] });
    await page.getByRole("button", { name: "Copy" }).click();
    await page.getByRole("button", { name: "Copied" }).waitFor();
    const { path } = JSON.parse(await page.evaluate("navigator.clipboard.readText()"));
    assert.equal(path.length, shopCase.path.length);
  });

  test("a large model starts as an overview; links, dragging, the wheel and keys move it", async () => {
    const { page, problems } = await show(await drawnPage({ model: site(800) }, failAt("v_Page77")));
    assert.equal(await page.locator(".canvas .node:is(.covered, .uncovered, .failed)").count(), 800);
    assert.ok((await page.locator(".beacon").boundingBox()).width >= 30);
    await page.locator(".steps .failed a").click();
    await assertInSight(drawn(page, "v_Page77"));

    const box = () => drawn(page, "v_Page77").boundingBox();
    const first = await box();
    await page.mouse.move(first.x, first.y);
    await page.mouse.down();
    await page.mouse.move(first.x + 20, first.y, { steps: 2 });
    await page.mouse.up();
    assert.ok(Math.abs((await box()).x - first.x - 20) < 2);

    const view = await page.getAttribute(".canvas svg", "viewBox");
    await page.keyboard.down("Control");
    await page.mouse.wheel(0, -100);
    await page.keyboard.up("Control");
    await page.waitForSelector(`.canvas svg:not([viewBox="${view}"])`);
    assert.ok((await box()).width > first.width * 1.2);

    await page.keyboard.press("0");
    assert.equal(await page.locator(".canvas.far").count(), 1);
    assert.deepEqual(problems, []);
  });

  test("the page needs no script", async () => {
    const { page } = await show(pages.shop, { ...screens.phone, javaScriptEnabled: false });
    assert.ok(await drawn(page, "v_Cart").isVisible());
    assert.ok(await page.isHidden(".search"));
    await page.locator(".steps .failed a").first().click();
    assert.match(await page.innerText(":target"), /✕ e_PayByCard/);
  });

  test("names and messages stay text", async () => {
    const { page, problems } = await show(await drawnPage({ model: awkwardModel }, failAtLastName));
    const texts = (selector) => page.locator(selector).allTextContents();
    assertShowsAll(await texts(".places .edge > a"));
    assertShowsAll(await texts(".rows th"));
    assertShowsAll(await texts(".failure pre"), [awkwardMessage]);
    assertShowsAll(await texts(".canvas text"), [awkwardNames[2], awkwardNames[3]]);
    await page.getByRole("searchbox").fill("<img");
    await page.keyboard.press("Enter");
    assertShowsAll(await texts("aside a"), [awkwardNames[3]]);
    assert.equal(await page.locator("script, img").count(), 1);
    assert.deepEqual(problems, []);
  });
});
