import { z } from "zod";
import { VERSION } from "../../shared/version.ts";
import { type Route, route } from "./route.ts";

const open = { method: "get", access: "public" } as const;

export const statusRoutes: Route[] = [
  route(
    {
      ...open,
      path: "/health",
      summary: "Whether the service is up",
      reply: z.object({ status: z.string() }),
    },
    () => ({ status: "healthy" }),
  ),
  route(
    {
      ...open,
      path: "/ok",
      summary: "The same, for LangGraph clients",
      reply: z.object({ ok: z.boolean() }),
    },
    () => ({ ok: true }),
  ),
  route(
    {
      ...open,
      path: "/info",
      summary: "The server's version and optional features",
      reply: z.object({ name: z.string(), version: z.string(), flags: z.record(z.string(), z.boolean()) }),
    },
    () => ({ name: "signalbox", version: VERSION, flags: { assistants: true, crons: true } }),
  ),
];
