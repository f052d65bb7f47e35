import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { createMcpHandler, legacyStatelessFallback, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";

export const MCP_TOKEN = "ticket-desk-token";

const asItIs = (schema) => ({
  "~standard": {
    version: 1,
    vendor: "test",
    validate: (value) => ({ value }),
    jsonSchema: { input: () => schema },
  },
});

/**
 * The official server, with a ticket desk's tools. `isOld` has it speak only the protocol of 2025.
 * Each of `moreTools` describes one more tool's argument, and closing ticket -N answers with N bytes.
 * `schemas` adds tools that answer with their arguments.
 */
export async function startTicketDesk({ isOld = false, moreTools = [], schemas = {} } = {}) {
  const desk = { closed: [], findText: "Find a ticket", dropsReplies: false };
  const said = (words) => ({ content: [{ type: "text", text: words }] });
  const inputSchema = z.object({ id: z.number() });
  function newServer() {
    const server = new McpServer({ name: "desk", version: "1.0.0" });
    const annotations = { readOnlyHint: true };
    server.registerTool("find.ticket", { description: desk.findText, inputSchema, annotations }, ({ id }) =>
      said(`Ticket ${id} is open, says ${MCP_TOKEN}`),
    );
    server.registerTool("close", { description: "Close a ticket", inputSchema }, ({ id }) =>
      said(id < 0 ? "x".repeat(-id) : `Closed ${desk.closed.push(id)}`),
    );
    for (const [n, about] of moreTools.entries())
      server.registerTool(`t${n}`, { inputSchema: z.object({ a: z.string().describe(about) }) }, () =>
        said("ok"),
      );
    for (const [name, schema] of Object.entries(schemas))
      server.registerTool(name, { inputSchema: asItIs(schema) }, (args) => said(JSON.stringify(args)));
    return server;
  }
  const answer = isOld ? legacyStatelessFallback(newServer) : createMcpHandler(newServer).fetch;
  const http = createServer(async (incoming, outgoing) => {
    const { method, headers } = incoming;
    const body = (await text(incoming)) || undefined;
    if (headers.authorization !== `Bearer ${MCP_TOKEN}`) return outgoing.writeHead(401).end();
    const reply = await answer(new Request(desk.url, { method, headers, body }));
    if (desk.dropsReplies && body?.includes("tools/call")) return reply.text().then(() => outgoing.destroy());
    outgoing.writeHead(reply.status, Object.fromEntries(reply.headers));
    Readable.from(reply.body ?? []).pipe(outgoing);
  });
  await once(http.listen(0, "127.0.0.1").unref(), "listening");
  return Object.assign(desk, { url: `http://127.0.0.1:${http.address().port}/mcp` });
}
