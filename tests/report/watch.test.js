// graphwalker watch in Chromium, while a server writes the file.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bookshop, scratchPath, site, visit, watch, withServer } from "./support.js";

test("the page follows a run, and keeps its zoom, its choice and what is unfolded", async (t) => {
  const database = scratchPath("db");
  const { watcher, address } = await watch(database);
  t.after(() => watcher.kill());
  const { page, problems } = await visit(address);
  assert.match(await page.innerText(".verdict"), /Waiting[^]*does not exist yet/);

  await withServer(["--db", database], async (call) => {
    const { execution_id } = await call("start_execution", { model: site(9), seed: 1 });
    const step = async () => {
      const { name } = (await call("next_step", { execution_id })).element;
      await page.locator(".canvas .current text", { hasText: name }).waitFor({ state: "attached" });
      return name;
    };
    await step();
    await page.locator(".canvas text", { hasText: "v_Page4" }).click();
    await page.getByRole("button", { name: "Zoom in" }).click();
    await page.getByText("As a list").click();
    const view = await page.getAttribute(".canvas svg", "viewBox");

    await step();
    const name = await step();
    assert.equal(await page.title(), "Running: Site");
    assert.equal(await page.locator(".canvas .covered").count(), 2);
    assert.match(await page.innerText(".figures"), /1 of 16/);

    await call("report_failure", { execution_id, message: "The page is blank" });
    await page.getByRole("heading", { name: `Failed at ${name}` }).waitFor();
    assert.match(await page.textContent(".canvas .failed"), new RegExp(name));
    assert.equal(await page.locator(".canvas .current").count(), 0);

    await call("start_execution", { model: bookshop });
    await page.locator(".canvas.movable", { hasText: "v_Payment" }).waitFor();
    assert.equal(await page.getAttribute(".canvas svg", "viewBox"), view);
    assert.match(await page.innerText("aside .chosen"), /v_Page4/);
    assert.ok(await page.isVisible(".places"));
  });
  assert.deepEqual(problems, []);

  watcher.kill();
  await page.waitForSelector("body.cut-off");
});
