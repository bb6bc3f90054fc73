// The shop example, from its first step to its report, and as docs/failures.md shows it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const path = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));
const example = readFileSync(path("docs/failures.md"), "utf8").split("## The example")[1];
const [command] = /graphwalker run .*/.exec(example);
const edgesOf = (output) => output.match(/(?<=\d\. )e_\w+/g);

for (const seed of [1, 3]) {
  test(`with seed ${seed} the fault is shrunk to its own steps, and the rest is still covered`, (t) => {
    const cwd = mkdtempSync(join(tmpdir(), "shop-"));
    t.after(() => rmSync(cwd, { recursive: true }));
    cpSync(path("contrib/examples/shop"), cwd, { recursive: true });
    const env = { ...process.env, PATH: `${dirname(process.env.GW_SERVER)}:${process.env.PATH}` };
    const { status, stderr } = spawnSync("sh", ["-c", command.replace(" -- ", ` --seed ${seed} -- `)], { cwd, env, encoding: "utf8" });
    assert.equal(status, 1, stderr);
    const edges = edgesOf(stderr);
    assert.match(edges.join(" "), /e_ApplyCoupon .*e_(AddBooks|RemoveBook) .*e_PayByCard$/);
    // The fewest that show it are 9 with a book removed after the coupon, and 11 with one added.
    assert.equal(edges.length, edges.includes("e_RemoveBook") ? edgesOf(example).length : 11, stderr);
    assert.match(stderr, /^Failed\. 1 of 2 runs failed\. 15 of 15 edges/m);
    const report = readFileSync(join(cwd, "report.html"), "utf8");
    for (const part of ["Failed", "e_PayByCard", "PAY-CARD"]) assert.ok(report.includes(part), part);
  });
}
