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

const requireToken = ({ headers }) =>
  headers.get("authorization") === `Bearer ${MCP_TOKEN}` ? undefined : new Response(null, { status: 401 });

/**
 * The official server, with a ticket desk's tools. `isOld` has it speak only the protocol of 2025.
 * Each of `moreTools` describes one more tool's argument, and closing ticket -N answers with N bytes.
 * `schemas` adds tools that answer with their arguments. `guard` answers a request that is not to reach the server.
 */
export async function startTicketDesk({
  isOld = false,
  moreTools = [],
  schemas = {},
  guard = requireToken,
} = {}) {
  const desk = {
    closed: [],
    findText: "Find a ticket",
    findSays: MCP_TOKEN,
    dropsReplies: false,
    holdsStreams: false,
    endsEarlyWith: "",
    methods: [],
  };
  const said = (words) => ({ content: [{ type: "text", text: words }] });
  const inputSchema = z.object({ id: z.number() });
  function newServer() {
    const server = new McpServer({ name: "desk", version: "1.0.0" });
    const annotations = { readOnlyHint: true };
    server.registerTool("find.ticket", { description: desk.findText, inputSchema, annotations }, ({ id }) =>
      said(`Ticket ${id} is open, says ${desk.findSays}`),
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
  let unsent;
  const http = createServer(async (incoming, outgoing) => {
    const { method, headers } = incoming;
    const body = (await text(incoming)) || undefined;
    const request = new Request(new URL(incoming.url, desk.url), { method, headers, body });
    desk.methods.push(method);
    const resumed = headers["last-event-id"] && unsent;
    const reply = (await guard(request, body)) ?? (resumed || (await answer(request)));
    if (desk.endsEarlyWith && body?.includes("tools/call")) {
      unsent = reply;
      return outgoing.writeHead(200, { "content-type": "text/event-stream" }).end(desk.endsEarlyWith);
    }
    if (desk.dropsReplies && body?.includes("tools/call")) return reply.text().then(() => outgoing.destroy());
    outgoing.writeHead(reply.status, Object.fromEntries(reply.headers));
    const isStream = reply.headers.get("content-type")?.startsWith("text/event-stream");
    Readable.from(reply.body ?? []).pipe(outgoing, { end: !(isStream && desk.holdsStreams) });
  });
  await once(http.listen(0, "127.0.0.1").unref(), "listening");
  return Object.assign(desk, { url: `http://127.0.0.1:${http.address().port}/mcp` });
}
