// Prints docs/tools.md, from what a built server publishes:
//   node contrib/docs/tools.js build/graphwalker-mcp > docs/tools.md
import { readFileSync } from "node:fs";
import { StdioServer } from "../stdio-server.js";

/**
 * @typedef {{type: string | string[], description?: string, enum?: (string | null)[],
 *   items?: Schema, properties?: Record<string, Schema>, required?: string[], anyOf?: Schema[]}} Schema
 * @typedef {{name: string, description: string, inputSchema: Schema, outputSchema: Schema,
 *   annotations: {readOnlyHint: boolean, destructiveHint?: boolean}}} Tool
 */

/** @param {string} text */
const escaped = (text) => text.replace(/[\\|<*`[]/g, "\\$&");

/** @param {Schema} schema @returns {string} */
function typeOf(schema) {
  if (schema.enum) return schema.enum.map((choice) => `\`${JSON.stringify(choice)}\``).join(", ");
  const [type, ...others] = [schema.type].flat();
  return [schema.items ? `array of ${typeOf(schema.items).replace(" or ", "s or ")}s` : type, ...others].join(" or ");
}

/** @param {Schema} schema @returns {string[]} A row for each field, and for each of its own. */
function rowsOf(schema, prefix = "") {
  return Object.entries(schema.properties ?? {}).flatMap(([name, field]) => {
    if (name.endsWith("_json")) return [];
    const mark = schema.required?.includes(name) ? "yes" : "";
    return [
      `| \`${prefix}${name}\` | ${typeOf(field)} | ${mark} | ${escaped(field.description ?? "")} |`,
      ...rowsOf(field.items ?? field, `${prefix}${name}${field.items ? "[]" : ""}.`),
    ];
  });
}

/** @param {string} subject @param {string} presence @param {Schema} schema */
function tableOf(subject, presence, schema) {
  const rows = rowsOf(schema);
  const head = [`| ${subject} | Type | ${presence} | |`, "|---|---|---|---|"];
  return rows.length ? [[...head, ...rows].join("\n")] : [];
}

/** Without the fields that the page's opening describes for all tools. @param {Schema} schema */
function ownOutput(schema) {
  const required = schema.anyOf?.[0].required ?? [];
  const own = Object.entries(schema.properties ?? {}).filter(
    ([name, field]) =>
      required.includes(name) || field.description || !["code", "message", "warnings"].includes(name),
  );
  return { type: "object", properties: Object.fromEntries(own), required };
}

/** @param {Tool} tool */
function sectionOf({ name, description, inputSchema, outputSchema, annotations }) {
  const effect = annotations.readOnlyHint ? " Read-only." : annotations.destructiveHint ? " Destructive." : "";
  return [
    `## ${name}`,
    escaped(description) + effect,
    ...tableOf("Argument", "Required", inputSchema),
    ...tableOf("Result", "Always", ownOutput(outputSchema)),
  ];
}

const server = new StdioServer(process.argv[2]);
await server.initialize();
/** @type {Tool[]} */
const tools = (await server.request("tools/list")).result.tools;
await server.close();

const opening = readFileSync(new URL("tools-opening.md", import.meta.url), "utf8").trimEnd();
const index = tools.map(({ name }) => `[\`${name}\`](#${name})`).join(",\n");
console.log([opening, "## All tools", index, ...tools.flatMap(sectionOf)].join("\n\n"));
