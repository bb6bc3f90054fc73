// AltWalker runs whichever `gw` is on PATH. Here PATH holds ours and nothing else, not even Java.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";

const examples = path.resolve(import.meta.dirname, "../../contrib/examples/models");
const login = path.join(examples, "login.json");
const profile = path.join(examples, "profile.json");
const cart = path.join(examples, "cart.graphml");
const allEdges = "random(edge_coverage(100))";

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "graphwalker-altwalker-"));
after(() => fs.rmSync(scratch, { recursive: true }));
fs.symlinkSync(path.join(process.env.GW_BUILD, "graphwalker"), path.join(scratch, "gw"));

function run(program, ...words) {
  const { status, stdout, stderr } = spawnSync(program, words, {
    cwd: scratch,
    env: { PATH: scratch, GIT_PYTHON_REFRESH: "quiet" },
    encoding: "utf8",
  });
  return { status, output: stdout + stderr };
}

const altwalker = (...words) => run(`${process.env.GW_ALTWALKER}/bin/altwalker`, ...words);

function succeeds(...words) {
  const { status, output } = altwalker(...words);
  assert.equal(status, 0, output);
  return output;
}

function writeTests(folder, model, names) {
  fs.mkdirSync(path.join(scratch, folder));
  const methods = names.map((name) => `    def ${name}(self):\n        pass\n`);
  fs.writeFileSync(path.join(scratch, folder, "test.py"), `class ${model}:\n${methods.join("")}`);
}

test("check accepts sound models", () => {
  assert.match(succeeds("check", "-m", login, allEdges, "-m", profile, allEdges), /No issues found/);
  // It refuses drawings alone before it runs gw.
  assert.match(succeeds("check", "-m", login, allEdges, "-m", cart, allEdges, "--blocked"), /No issues found/);
});

test("check shows our issues", () => {
  const model = fs.readFileSync(login, "utf8").replace("failures < 2", "failures <");
  fs.writeFileSync(path.join(scratch, "broken.json"), model);
  const { status, output } = altwalker("check", "-m", "broken.json", allEdges);
  assert.notEqual(status, 0);
  assert.match(output, /e_WrongPassword/);
});

const names = ["e_Enter", "e_AddItem", "e_KeepShopping", "e_ViewCart", "e_RemoveItem", "e_Pay"];
names.push("e_ShopAgain", "e_PayByVoucher", "v_Shelf", "v_Cart", "v_Receipt");

// Its verify command reads every file as JSON before it runs gw, so a drawing never gets this far.
test("AltWalker's library gets the names in a drawing", () => {
  const script = "import sys, altwalker.code; print(*altwalker.code.get_methods(sys.argv[1:])['cart'])";
  const { output } = run(`${process.env.GW_ALTWALKER}/bin/python`, "-c", script, cart);
  assert.deepEqual(output.trim().split(" ").sort(), names.toSorted());
});

test("verify compares test code with the names in a converted drawing", () => {
  const converted = JSON.parse(run("gw", "convert", cart).output);
  converted.models[0].generator = allEdges;
  fs.writeFileSync(path.join(scratch, "cart.json"), JSON.stringify(converted));
  writeTests("whole", "cart", names);
  succeeds("verify", "whole", "-m", "cart.json");

  writeTests("partial", "cart", names.slice(0, -1));
  const { status, output } = altwalker("verify", "partial", "-m", "cart.json");
  assert.notEqual(status, 0);
  assert.match(output, /v_Receipt/);
});

test("offline gives steps with their model, data and actions", () => {
  succeeds("offline", "-m", login, allEdges, "-m", profile, allEdges, "--verbose", "--unvisited", "-f", "steps.json");
  const steps = JSON.parse(fs.readFileSync(path.join(scratch, "steps.json"), "utf8"));
  assert.deepEqual(steps[0], { id: "e0", name: "e_Open", modelName: "Login", data: { failures: "0" }, properties: [] });
  assert.deepEqual(steps.find((step) => step.name === "e_WrongPassword").actions, ["failures++;"]);
  assert.equal(steps.find((step) => step.name === "e_ChangeName").modelName, "Profile");
});

test("offline takes a drawing, a start element and --blocked", () => {
  const goal = "a_star(reached_vertex(v_Receipt))";
  const names = (...flags) =>
    JSON.parse(succeeds("offline", "-m", cart, goal, "-e", "v_Cart", ...flags)).map((step) => step.name);
  assert.deepEqual(names(), ["v_Cart", "e_PayByVoucher", "v_Receipt"]);
  assert.equal(names("--blocked").join(" "), "v_Cart e_KeepShopping v_Shelf e_AddItem v_Cart e_Pay v_Receipt");
});
