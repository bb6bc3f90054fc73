// The test in docs/first-test.md passes, and then finds the fault that the page says it will.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const page = readFileSync(join(root, "docs/first-test.md"), "utf8");
const blocks = (language) => [...page.matchAll(new RegExp("```" + language + "\n([^]*?)```", "g"))].map((found) => found[1]);
const login = readFileSync(join(root, "contrib/examples/models/login.json"), "utf8");

function follow(t, model, commands) {
  const cwd = mkdtempSync(join(tmpdir(), "first-test-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "login.json"), model);
  writeFileSync(join(cwd, "steps.py"), blocks("python")[0]);
  const env = { ...process.env, PATH: `${dirname(process.env.GW_SERVER)}:${process.env.PATH}` };
  return spawnSync("sh", ["-ec", commands], { cwd, env, encoding: "utf8" });
}

test("the first test passes", (t) => {
  const { status, stdout, stderr } = follow(t, login, `${blocks("sh")[0]}grep -q Passed report.html`);
  assert.equal(status, 0, stderr);
  assert.equal(stdout, "completed|100\n");
});

test("with data it finds the fault", (t) => {
  const [parameters, expect] = blocks("json");
  const model = login.replace('"name": "e_WrongPassword"', `${parameters}$&`).replace('"name": "v_SignInForm"', `${expect}$&`);
  const { status, stderr } = follow(t, model, blocks("sh")[1]);
  assert.equal(status, 1, stderr);
  assert.ok(stderr.includes(blocks("text")[0]), stderr);
});
