// The runner in docs/first-test.md passes, and fails when the page says that it will.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const page = readFileSync(join(root, "docs/first-test.md"), "utf8");
const block = (language) => page.match(new RegExp("```" + language + "\n([^]*?)```"))[1];

function follow(t, runner) {
  const cwd = mkdtempSync(join(tmpdir(), "first-test-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  copyFileSync(join(root, "contrib/examples/models/login.json"), join(cwd, "login.json"));
  symlinkSync(join(root, "node_modules"), join(cwd, "node_modules"));
  writeFileSync(join(cwd, "run.mjs"), runner);
  const env = { ...process.env, PATH: `${dirname(process.env.GW_SERVER)}:${process.env.PATH}` };
  const shown = execFileSync("sh", ["-c", `node run.mjs\n${block("sh")}`], { cwd, env, stdio: "pipe" });
  return { shown: shown.toString(), report: readFileSync(join(cwd, "report.html"), "utf8") };
}

test("the first test passes", (t) => {
  const { shown, report } = follow(t, block("js"));
  assert.match(shown, /^completed\|14\|100/m);
  assert.match(report, /Passed/);
});

test("the first test finds a form that locks too late", (t) => {
  const { shown, report } = follow(t, block("js").replace("=== 3", "=== 4"));
  assert.match(shown, /^failed\|/m);
  assert.match(report, /Failed/);
});
