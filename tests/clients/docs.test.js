// What the manual and the demo say of the server is what the server does.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import intended from "../../contrib/compare/intended.js";
import { loginWalk } from "./models.js";

const server = process.env.GW_SERVER;
const path = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));
const read = (relative) => readFileSync(path(relative), "utf8");
const output = (command, args, env) =>
  execFileSync(command, args, { encoding: "utf8", cwd: path(""), env: { ...process.env, ...env } });
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1));

test("docs/tools.md is current", () => {
  const generated = output(process.execPath, [path("contrib/docs/tools.js"), server]);
  assert.ok(read("docs/tools.md") === generated, "run contrib/dev docs");
});

test("docs/tools.md explains every error code", () => {
  for (const [code] of captures(read("include/graphwalker/error.h"), /X\(GW_\w+, "(\w+)"\)/g))
    assert.match(read("docs/tools.md"), new RegExp(`^\\|[^|]*\`${code}\``, "m"));
});

test("docs/clients.md has the flags and the defaults of --help", () => {
  const offered = captures(output(server, ["--help"]), /^ +(--\S+ [A-Z]+) .*?(?:\((\S+)\))?$/gm);
  const documented = captures(read("docs/clients.md"), /^\| `(--\S+ [A-Z]+)` \| (\d+)?/gm);
  assert.ok(offered.length);
  assert.deepEqual(documented, offered);
});

test("the demo walks the login model", () => {
  const shown = output(path("contrib/dev"), ["demo"], { BUILD_DIR: dirname(server) });
  assert.deepEqual(captures(shown, /^ +\d\. \w+ +(\w+)$/gm).flat(), loginWalk);
  assert.match(shown, /Covered 3 of 3 edges \(100%\) and 2 of 2 vertices \(100%\)/);
});

test("the client in docs/clients.md runs", () => {
  const [[program]] = captures(read("docs/clients.md"), /```js\n([^]*?)```/g);
  const PATH = `${dirname(server)}:${process.env.PATH}`;
  assert.equal(output(process.execPath, ["--input-type=module", "-e", program], { PATH }), "ok\n");
});

test("docs/switching.md lists each difference that the comparison lets pass", () => {
  for (const { name } of intended) assert.ok(read("docs/switching.md").includes(`\n| ${name} |`), name);
});
