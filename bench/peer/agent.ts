// What the LangGraph server runs in the benchmark: a key check, and an agent with two tools and approvals.
import { Auth, HTTPException } from "@langchain/langgraph-sdk/auth";
import { ChatOpenAI } from "@langchain/openai";
import { createAgent, humanInTheLoopMiddleware, tool } from "langchain";
import { z } from "zod";

export const auth = new Auth().authenticate((request: Request) => {
  if (request.headers.get("x-api-key") !== "peer-key") throw new HTTPException(401, { message: "Wrong key" });
  return { identity: "bench", permissions: [] };
});

function neverCalled(): never {
  throw new Error("The benchmark's model calls no tool");
}

export const graph = createAgent({
  model: new ChatOpenAI({
    model: "mock",
    apiKey: "unused",
    maxRetries: 0,
    useResponsesApi: false,
    configuration: { baseURL: process.env.MODEL_URL },
  }),
  tools: [
    tool(neverCalled, {
      name: "execute_sql",
      description: "Run SQL.",
      schema: z.object({ sql: z.string() }),
    }),
    tool(neverCalled, {
      name: "api_request",
      description: "Call a service.",
      schema: z.object({ service: z.string(), method: z.string(), path: z.string() }),
    }),
  ],
  systemPrompt: "You are the core agent.",
  middleware: [humanInTheLoopMiddleware({ interruptOn: { api_request: true } })],
}).graph;
