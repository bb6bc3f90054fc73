// AltWalker's `online`, against our `gw` alone. With GW_WITH_JAVA set, as contrib/compare/run-rest
// does inside a network of its own, each run is repeated on AltWalker's bundled Java and must end alike.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "graphwalker-online-"));
after(() => fs.rmSync(scratch, { recursive: true }));
const graphwalker = path.join(process.env.GW_BUILD, "graphwalker");
const write = (name, text, mode) => {
  fs.mkdirSync(path.dirname(path.join(scratch, name)), { recursive: true });
  fs.writeFileSync(path.join(scratch, name), text, { mode });
};
const run = (program, words, env) =>
  spawnSync(program, words, { cwd: scratch, env, encoding: "utf8", timeout: 120_000 });

// AltWalker cannot pass --db, so a script in the place of `gw` does.
const recording = `#!/bin/sh\ncase " $* " in *" online "*) set -- "$@" --db "$GW_DB" ;; esac\nexec '${graphwalker}' "$@"\n`;
write("ours/gw", recording, 0o755);
const engines = ["ours"];
if (process.env.GW_WITH_JAVA) {
  assert.deepEqual(Object.keys(os.networkInterfaces()), ["lo"], "Java listens on every interface");
  write("java/java", `#!/bin/sh\nexec '${process.env.GW_WITH_JAVA}' "$@"\n`, 0o755);
  engines.push("java");
}

const edge = (name, sourceVertexId, targetVertexId, more) => ({ id: name, name, sourceVertexId, targetVertexId, ...more });
const vertex = (name, more) => ({ id: name, name, ...more });
const allEdges = "random(edge_coverage(100))";
function writeModel(name, model) {
  write(`${name}.json`, JSON.stringify({ name, models: [{ name, generator: allEdges, ...model }] }));
}

// Only the tests' data opens e_Enter and e_Leave.
writeModel("Gate", {
  startElementId: "e_Start",
  actions: ["paid = false; coins = 0; who = 'nobody';"],
  vertices: [vertex("v_Outside", { requirements: ["R1"] }), vertex("v_Inside", { sharedState: "INSIDE" })],
  edges: [
    edge("e_Start", undefined, "v_Outside"),
    edge("e_Pay", "v_Outside", "v_Outside", { guard: "!paid", actions: ["coins++;"] }),
    edge("e_Enter", "v_Outside", "v_Inside", { guard: "paid && coins / 2 == 1.5" }),
    edge("e_Leave", "v_Inside", "v_Outside", { guard: "who == 'a/b; c&d é'", actions: ["paid = false; coins = 0;"] }),
  ],
});
writeModel("Park", {
  vertices: [vertex("v_Path", { sharedState: "INSIDE" }), vertex("v_Ride")],
  edges: [edge("e_Board", "v_Path", "v_Ride"), edge("e_Alight", "v_Ride", "v_Path")],
});
writeModel("Pit", {
  startElementId: "v_Edge",
  actions: ["rope = false;"],
  vertices: [vertex("v_Edge"), vertex("v_Floor")],
  edges: [edge("e_Fall", "v_Edge", "v_Floor"), edge("e_Climb", "v_Floor", "v_Edge", { guard: "rope" })],
});

write(
  "tests/test.py",
  `import os, signal

def at(place):
    print("at", place)
    if os.environ.get("FAIL") == place:
        raise AssertionError("it broke in " + place)
    if os.environ.get("KILL") == place:
        import psutil
        for process in psutil.Process().children() + [psutil.Process()]:
            process.kill()

def setUpRun(data):
    at("setUpRun")
    data["ticket"] = 7

def tearDownRun(data):
    data["ticket"] = 0
    at("tearDownRun")

class Gate:
    def e_Start(self, data): assert data["ticket"] == "7", data
    def v_Outside(self): at("v_Outside")
    def e_Pay(self, data): data["paid"] = data["coins"] == "3"
    def e_Enter(self, data): at("e_Enter")
    def v_Inside(self, data): data["who"] = "a/b; c&d é"
    def e_Leave(self, data):
        assert data["who"] == "a/b; c&d é" and data["paid"] == "false", data
        if os.environ.get("FAIL") == "None":
            data["who"] = None

class Park:
    def v_Path(self): pass
    def e_Board(self): pass
    def v_Ride(self): at("v_Ride")
    def e_Alight(self): pass

class Pit:
    def v_Edge(self): pass
    def e_Fall(self): pass
    def v_Floor(self): pass
    def e_Climb(self): pass
`,
);

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}

let databases = 0;
const newDatabase = () => path.join(scratch, `runs-${++databases}.db`);
const verdictOf = (database) => run(graphwalker, ["report", database, "-o", "report.md"]).stdout.split(".")[0];

function altwalker(engine, words, env) {
  const { status, stdout, stderr } = run(`${process.env.GW_ALTWALKER}/bin/altwalker`, ["online", "tests", ...words], {
    PATH: path.join(scratch, engine),
    GIT_PYTHON_REFRESH: "quiet",
    LC_ALL: "C.UTF-8",
    ...env,
  });
  return { status, output: stdout + stderr };
}

const models = (...names) => names.flatMap((name) => ["-m", `${name}.json`, allEdges]);
const passed = /Edge Coverage\.+100%[^]*Status: +PASS/;
const cases = [
  ["data that the tests set opens guards", models("Gate"), {}, 0, passed, "Passed"],
  ["two models are walked over a shared state", models("Gate", "Park"), {}, 0, passed, "Passed"],
  ["a start element is taken", [...models("Park"), "-e", "v_Ride", "--verbose", "--unvisited"], {}, 0, passed, "Passed"],
  ["a step fails", models("Gate"), { FAIL: "e_Enter" }, 1, /Failed Models\.+1/, "Failed"],
  ["a step of a second model fails", models("Gate", "Park"), { FAIL: "v_Ride" }, 1, /Failed Models\.+1/, "Failed"],
  ["setting up fails", models("Gate"), { FAIL: "setUpRun" }, 1, /it broke in setUpRun/, "Incomplete"],
  ["cleaning up fails", models("Gate"), { FAIL: "tearDownRun" }, 1, /Failed Models\.+1/, "Failed"],
  ["a test sets a value that is no JavaScript", models("Gate"), { FAIL: "None" }, 1, /None/, "Failed"],
  ["no edge is open", models("Pit"), {}, 1, /Status: +FAIL/, "Incomplete"],
  ["AltWalker is killed in a step", models("Gate"), { KILL: "e_Enter" }, null, /e_Enter/, "Incomplete"],
];

for (const engine of engines) {
  for (const [name, words, env, status, output, verdict] of cases) {
    test(`${engine}: ${name}`, async () => {
      const GW_DB = newDatabase();
      const result = altwalker(engine, [...words, "--gw-port", await freePort()], { ...env, GW_DB, PYTHONUNBUFFERED: "1" });
      assert.equal(result.status, status, result.output);
      assert.match(result.output, output);
      if (engine === "ours") assert.equal(verdictOf(GW_DB), verdict);
    });
  }

  test(`${engine}: a service that cannot start is explained`, async () => {
    const words = ["-m", "Gate.json", "fastest(never)", "--gw-port", await freePort()];
    const { status, output } = altwalker(engine, words, { GW_DB: newDatabase() });
    assert.equal(status, 3, output);
    assert.match(output, /fastest/);
  });

  test(`${engine}: --gw-host loads the models into a service that runs already`, { timeout: 120_000 }, async () => {
    const [port, GW_DB] = [await freePort(), newDatabase()];
    const start = engine === "ours" ? ["ours/gw"] : ["java/java", "-jar", process.env.GW_JAVA_JAR];
    const words = [...start.slice(1), "online", "-s", "RESTFUL", "-o", "-p", port];
    const service = spawn(path.join(scratch, start[0]), words, { env: { GW_DB }, stdio: ["ignore", "ignore", "pipe"] });
    try {
      let log = "";
      while (!log.includes("[HttpServer] Started")) log += await once(service.stderr, "data");
      const remote = [...models("Gate", "Park"), "--gw-host", "127.0.0.1", "--gw-port", port];
      for (const [env, status, verdict] of [[{}, 0, "Passed"], [{}, 0, "Passed"], [{ FAIL: "v_Ride" }, 1, "Failed"]]) {
        const result = altwalker(engine, remote, env);
        assert.equal(result.status, status, result.output);
        if (engine === "ours") assert.equal(verdictOf(GW_DB), verdict);
      }
    } finally {
      service.kill("SIGKILL");
    }
  });
}
