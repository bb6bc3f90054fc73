// Usage: node vercel.js google|openai
// Prints each tool's parameters as that provider of Vercel's AI SDK would send them to its model.
import assert from "node:assert/strict";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createMCPClient } from "@ai-sdk/mcp";
import { Experimental_StdioMCPTransport as StdioTransport } from "@ai-sdk/mcp/mcp-stdio";
import { createOpenAI } from "@ai-sdk/openai";
import { generateText } from "ai";

const providers = {
  google: {
    model: (settings) => createGoogleGenerativeAI(settings)("gemini-2.5-flash"),
    reply: { candidates: [{ content: { role: "model", parts: [{ text: "Done." }] }, finishReason: "STOP" }] },
    declarations: (request) => request.tools[0].functionDeclarations,
  },
  openai: {
    model: (settings) => createOpenAI(settings)("gpt-5"),
    reply: { id: "1", created_at: 0, output: [], usage: { input_tokens: 0, output_tokens: 0 } },
    declarations: (request) => request.tools,
  },
};
const provider = providers[process.argv[2]];

let request;
async function mockFetch(_url, { body }) {
  request = JSON.parse(body);
  return Response.json(provider.reply);
}

const client = await createMCPClient({ transport: new StdioTransport({ command: process.env.GW_SERVER }) });
const { warnings } = await generateText({
  model: provider.model({ apiKey: "none", fetch: mockFetch }),
  tools: await client.tools(),
  prompt: "Test the bank.",
  experimental_telemetry: { isEnabled: false },
});
await client.close();
assert.deepEqual(warnings, []);

const schemas = provider.declarations(request).map((each) => [each.name, each.parameters ?? each.parametersJsonSchema ?? {}]);
console.log(JSON.stringify(Object.fromEntries(schemas)));
