// Each model is walked with quick_random(edge_coverage(100)). JavaScript confirms every step, and
// then that the walk took every edge or that no walk can.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";

import { Referee } from "./referee.js";

const root = path.resolve(import.meta.dirname, "../..");
const examples = path.join(root, "contrib/examples/models");
const corpus = path.join(root, "../shared/corpus");
const seeds = process.env.GW_TEST_LONG ? 20 : 2;

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "graphwalker-walks-"));
after(() => fs.rmSync(scratch, { recursive: true }));

function graphwalker(...words) {
  const options = { encoding: "utf8", maxBuffer: 1 << 28, timeout: 60000 };
  const result = spawnSync(path.join(process.env.GW_BUILD, "graphwalker"), words, options);
  assert.ok([0, 1, 2].includes(result.status), `${words.join(" ")}: ${result.signal} ${result.stderr}`);
  return result;
}

function load(...files) {
  const { status, stdout } = graphwalker("convert", ...files);
  return status === 0 ? JSON.parse(stdout) : undefined;
}

function walk(document, ...command) {
  const generator = "quick_random(edge_coverage(100))";
  const models = document.models.map((model, index) => ({ ...model, generator, name: `${index}` }));
  const file = path.join(scratch, "model.json");
  fs.writeFileSync(file, JSON.stringify({ models }));
  const { status, stdout, stderr } = graphwalker(...command, file, "--verbose");
  const steps = stdout.split("\n").filter((line) => line);
  return { status, stderr, steps: steps.map((line) => JSON.parse(line)) };
}

// Gives "completed", "impossible", or "broken" for a model that `check` rejects and we do not start.
function judge(document, seed) {
  const referee = new Referee(document);
  const { status, stderr, steps } = walk(document, "offline", "--seed", `${seed}`);
  if (status && !steps.length && graphwalker("check", path.join(scratch, "model.json")).status === 1) return "broken";
  const last = referee.replay(steps);
  if (status) {
    assert.equal(referee.canCoverAll(), false, stderr);
    return "impossible";
  }
  assert.deepEqual(referee.edgesMissedBy(steps), []);
  assert.ok(!last.at.isEdge);
  return "completed";
}

// Each path of a suite begins with fresh data. Gives how many edges none of them takes.
function judgeSuite(document) {
  const referee = new Referee(document);
  const { status, steps } = walk(document, "suite");
  const firsts = [...steps.keys()].filter((index) => !index || steps[index].reset);
  firsts.forEach((first, index) => referee.replay(steps.slice(first, firsts[index + 1])));
  const missed = referee.edgesMissedBy(steps).length;
  assert.equal(status, missed ? 1 : 0);
  return missed;
}

const login = () => load(path.join(examples, "login.json"));

test("the examples are walked to the end", () => {
  assert.equal(judge(load(path.join(examples, "cart.graphml")), 1), "completed");
  assert.equal(judge(load(path.join(examples, "login.json"), path.join(examples, "profile.json")), 1), "completed");
});

test("a suite covers the example that no walk can", () => {
  const signup = load(path.join(examples, "signup.json"));
  assert.equal(judge(signup, 1), "impossible");
  assert.equal(judgeSuite(signup), 0);
});

test("the referee notices a closed guard, other data and a missing step", () => {
  const { steps } = walk(login(), "offline", "--seed", "1");
  const edited = (from, to) => new Referee(JSON.parse(JSON.stringify(login()).replace(from, to)));
  assert.throws(() => edited("failures == 2", "failures == 1").replay(steps), /guard is false/);
  assert.throws(() => edited("failures++", "failures += 2").replay(steps), /e_WrongPassword: failures/);
  assert.throws(() => new Referee(login()).replay(steps.toSpliced(1, 1)), /not adjacent/);
  assert.equal(new Referee(login()).canCoverAll(), true);
  assert.equal(edited("failures == 2", "failures == 3").canCoverAll(), false);
});

const skip = !fs.existsSync(corpus) && "../shared/corpus is absent";

test("each corpus file with a start is covered, or truly cannot be", { skip }, async (t) => {
  const rows = fs.readFileSync(path.join(corpus, "INDEX.tsv"), "utf8").trim().split("\n").slice(1);
  const verdicts = {};
  const failures = [];
  for (const file of rows.map((row) => row.split("\t")[0])) {
    const document = load(path.join(corpus, file));
    if (!document || !new Referee(document).starts.length) continue;
    const retired = file.includes("-zz-GraphWalker/");
    for (let seed = 1; seed <= (retired ? 1 : seeds); seed++) {
      try {
        const verdict = `${retired ? "retired " : ""}${judge(document, seed)}`;
        if (seed > 1) continue;
        (verdicts[verdict] ??= []).push(path.basename(file));
        if (verdict === "completed") assert.equal(judgeSuite(document), 0, "the suite misses edges");
        if (verdict === "impossible") judgeSuite(document);
      } catch (error) {
        failures.push(`${file}, seed ${seed}: ${error.message}`);
      }
    }
  }
  for (const [verdict, files] of Object.entries(verdicts))
    t.diagnostic(`${verdict}: ${verdict.endsWith("completed") ? files.length : files.join(" ")}`);
  assert.deepEqual(failures, []);
  assert.deepEqual(verdicts.broken, ["Guards.graphml"]);
});
