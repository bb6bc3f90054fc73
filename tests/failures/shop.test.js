// The shop example, from its first step to its report, and as docs/failures.md shows it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

const path = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));
const runner = path("contrib/examples/shop/run.js");
const folder = mkdtempSync(join(tmpdir(), "shop-"));
after(() => rmSync(folder, { recursive: true }));

const run = (...more) =>
  execFileSync(process.execPath, [runner, process.env.GW_SERVER, ...more], { encoding: "utf8", cwd: folder });
const edgesOf = (output) => [...output.matchAll(/^ {2}(e_\w+)$/gm)].map(([, name]) => name);

test("the example prints what the manual shows, and writes its report", () => {
  const [, shown] = /```text\n([^]*?)```/.exec(readFileSync(path("docs/failures.md"), "utf8"));
  assert.equal(run(), shown);
  const report = readFileSync(join(folder, "shop-report.html"), "utf8");
  for (const part of ["Failed", "e_PayByCard", "Receipt: expected €", "PAY-CARD"]) assert.ok(report.includes(part), part);
});

test("another walk is shrunk to the fault's own steps, and the rest of the shop is still covered", () => {
  const output = run("other.html", "3");
  const edges = edgesOf(output);
  // The fewest that show it are 10 with a book removed after the coupon, and 11 with one added.
  assert.match(edges.join(" "), /e_ApplyCoupon .*e_(Add|Remove)Book .*e_PayByCard$/);
  assert.equal(edges.length, edges.includes("e_RemoveBook") ? 10 : 11);
  assert.match(output, /^Failed\. 1 of 2 runs failed\. 15 of 15 edges/m);
});

test("the runner has under 100 lines", () => {
  assert.ok(readFileSync(runner, "utf8").split("\n").length < 100);
});
