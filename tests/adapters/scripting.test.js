// The Python and the JavaScript adapter.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { project, shrunk, source } from "./project.js";

const python = (withdraw, balance = "def v_Balance(self): return self.balance") => `
import asyncio, contextlib, graphwalker, pytest
class Bank:
    def __init__(self, slip=True): self.balance, self.slip = 0, slip
    async def e_Deposit(self, amount):
        await asyncio.sleep(0)
        self.balance += amount
    def e_Withdraw(self, amount):
        ${withdraw}
        self.balance -= amount
    ${balance}
`;
const javascript = (withdraw, balance = "v_Balance() { return this.balance; }") => `
import assert from "node:assert";
const { serve, run } = await import(\`\${process.env.SOURCE}/contrib/adapters/graphwalker.mjs\`);
class Bank {
  constructor(slip = true) { this.balance = 0; this.slip = slip; }
  async e_Deposit({ amount }) { await null; this.balance += amount; }
  e_Withdraw({ amount }) { ${withdraw}; this.balance -= amount; }
  ${balance}
}
`;

const languages = {
  python: {
    program: (...parts) => ({ "steps.py": `${python(...parts)}graphwalker.serve(Bank)` }),
    file: "steps.py",
    command: "python3 steps.py",
    sound: "print('mine')",
    ignores: "if amount == self.balance: return",
    raises: "assert amount < self.balance, 'no funds'",
    stack: /AssertionError: no funds\n +File ".*steps.py", line 9, in e_Withdraw/,
    showsNothing: "def v_Balance(self): pass",
    comparesItself: "def v_Balance(self, expected, variables): assert expected == variables['balance'] == self.balance",
    lacks: "v_Balance = 3",
  },
  javascript: {
    program: (...parts) => ({ "steps.mjs": `${javascript(...parts)}serve(Bank);` }),
    file: "steps.mjs",
    command: "node steps.mjs",
    sound: "console.log('mine')",
    ignores: "if (amount === this.balance) return",
    raises: "assert(amount < this.balance, 'no funds')",
    stack: /no funds\n +at Bank.e_Withdraw \(.*steps.mjs:7/,
    showsNothing: "v_Balance() {}",
    comparesItself: "v_Balance(_, step) { assert.equal(step.expected, this.balance); }",
    lacks: "v_Balance = 3;",
  },
};

for (const [name, it] of Object.entries(languages)) {
  const runWith = (t, ...parts) => project(t, it.program(...parts))(`graphwalker run model.json -s 1 -- ${it.command}`);

  test(`${name}: the stubs run at once, whatever the names`, (t) => {
    const names = ["pass", "new", "shop.v_Kött", "a;b", "constructor", "step"];
    const edges = names.map((name, i) => ({
      id: `e${i}`,
      name,
      sourceVertexId: "a",
      targetVertexId: "a",
      parameters: i % 2 ? { from: [1], step: [2] } : { size: [1] },
      expect: i < 3 ? "7" : undefined,
    }));
    const odd = { startElementId: "in", vertices: [{ id: "a" }], edges: [{ id: "in", targetVertexId: "a" }, ...edges] };
    const sh = project(t, { "odd.json": JSON.stringify(odd) });
    for (const model of ["model.json", "odd.json"]) {
      const { status, said } = sh(`graphwalker source -l ${name} ${model} >${it.file} && graphwalker run ${model} -- ${it.command}`);
      assert.equal(status, 0, said);
    }
  });

  test(`${name}: a sound system passes, and prints what it likes`, (t) => {
    for (const balance of [undefined, it.comparesItself]) {
      const { status, said } = runWith(t, it.sound, balance);
      assert.equal(status, 0, said);
      assert.match(said, /^mine$/m);
    }
  });

  test(`${name}: a wrong result is found and shrunk`, (t) => {
    const { status, said } = runWith(t, it.ignores);
    assert.equal(status, 1);
    assert.match(said, shrunk);
  });

  test(`${name}: an error comes with the user's own stack`, (t) => {
    const { said } = runWith(t, it.raises);
    assert.match(said, it.stack);
    assert.match(said, shrunk);
    assert.doesNotMatch(said, /graphwalker\.(py|mjs)/);
  });

  test(`${name}: showing nothing is not what was expected`, (t) => {
    assert.match(runWith(t, it.sound, it.showsNothing).said, /Failure 1: v_Balance.*\n.*null/);
  });

  test(`${name}: a missing method is named before anything runs`, (t) => {
    const { status, said } = runWith(t, it.sound, it.lacks);
    assert.equal(status, 2);
    assert.match(said, /lacks methods.*: v_Balance\n/);
    assert.doesNotMatch(said, /mine/);
  });
}

test("inside pytest, with fixtures, clean-up and the original error", (t) => {
  const tests = `${python("assert not self.slip or amount < self.balance, 'no funds'")}
@pytest.fixture
def log(): return []

def test_sound(log):
    @contextlib.contextmanager
    def bank():
        log.append("open")
        yield Bank(slip=False)
        log.append("close")
    graphwalker.run(bank, "model.json", "--cases", "none")
    assert log and log == ["open", "close"] * (len(log) // 2)

def test_on_a_running_loop():
    asyncio.run(graphwalker.run_async(lambda: Bank(slip=False), "model.json", "--cases", "none"))

def test_faulty():
    graphwalker.run(Bank, "model.json", "--seed", 1)
`;
  const { said } = project(t, { "test_bank.py": tests })('cp "$SOURCE/contrib/adapters/graphwalker.py" . && pytest -q');
  assert.match(said, /1 failed, 2 passed/);
  assert.match(said, />\s+assert not self.slip[^]*direct cause/);
  assert.match(said, shrunk);
});

test("inside node --test, with fixtures, clean-up and the original error", (t) => {
  const tests = `${javascript("assert(!this.slip || amount < this.balance, 'no funds')")}
import { test } from "node:test";
test("sound", async () => {
  let open = 0;
  await run(async () => Object.assign(new Bank(open++ < 0), { [Symbol.dispose]: () => open-- }), "model.json", "--cases", "none");
  assert.equal(open, 0);
});
test("an object cannot be reset", async () =>
  assert.match(await run(new Bank(false), "model.json", "--cases", "none"), /cannot reset/));
test("faulty", () => run(Bank, "model.json", "--seed", 1));
`;
  const { said } = project(t, { "bank.test.mjs": tests })("node --test --test-reporter=spec");
  assert.match(said, /pass 2\n.*fail 1/);
  assert.match(said, /\[cause\]: AssertionError.*no funds\n +at Bank.e_Withdraw/);
  assert.match(said, shrunk);
});

test("the manual's shell script is a test program", (t) => {
  const script = /```sh\n(while read[^]*?)```/.exec(readFileSync(source("docs/running.md"), "utf8"))[1];
  const { status, said } = project(t, { "steps.sh": script })(
    'graphwalker run "$SOURCE/contrib/examples/models/login.json" --cases cases -- sh steps.sh',
  );
  assert.equal(status, 1);
  assert.match(said, /the account is not locked/);
});

test("the commands of the CI examples merge their shards", (t) => {
  for (const name of ["github", "gitlab"]) {
    const text = readFileSync(source(`contrib/examples/ci/${name}.yml`), "utf8").replaceAll("${{ matrix.shard }}", "$CI_NODE_INDEX");
    const [job, ...reports] = text.match(/graphwalker (run|report) .*/g);
    const sh = project(t, languages.python.program("pass"));
    const shards = (numbers) => `rm -f *.db; CI_NODE_TOTAL=4 GITHUB_STEP_SUMMARY=summary.md
      for CI_NODE_INDEX in ${numbers}; do ${job} || exit 9; done; ${reports.join("; ")}`;
    const whole = sh(`cp "$SOURCE/contrib/examples/models/login.json" model.json
      graphwalker source -l python model.json >steps.py; ${shards("1 2 3 4")}`);
    assert.equal(whole.status, 0, whole.said);
    assert.equal(sh(shards("2 3 4")).status, 1);
  }
});
