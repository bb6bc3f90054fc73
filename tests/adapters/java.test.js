// The Java adapter: with a plain class, and with classes written for GraphWalker for Java.
import assert from "node:assert/strict";
import { test } from "node:test";
import { project, shrunk } from "./project.js";

test("java: the stubs run at once, and find the fault once they are filled in", (t) => {
  const sh = project(t);
  const stubs = sh("graphwalker source -l java model.json >Steps.java && graphwalker run model.json -- java Steps.java");
  assert.equal(stubs.status, 0, stubs.said);
  const amount = 'long amount = (Long) ((Map<?, ?>) step.get("arguments")).get("amount");';
  const { status, said } = sh(`sed -i.old -e 's/^public class Steps {/& long balance;/' \\
    -e 's/return step.get("expected");/return balance;/' -e 's/e_Deposit.*{/& ${amount} balance += amount;/' \\
    -e 's/e_Withdraw.*{/& ${amount} if (amount < balance) balance -= amount;/' Steps.java
    graphwalker run model.json -s 1 -- java Steps.java`);
  assert.equal(status, 1);
  assert.match(said, shrunk);
});

test("java: a Maven project passes and fails under both engines, with the same classes", (t) => {
  const { status, said } = project(t)(`cp -R "$SOURCE/tests/adapters/maven" library && cd library &&
    cp "$SOURCE/contrib/adapters/GraphWalkerAdapter.java" src/test/java/ && mvn -B test`);
  assert.equal(status, 0, said.slice(-5000));
  assert.match(said, /Tests run: 3, Failures: 0, Errors: 0, Skipped: 0/);
});
