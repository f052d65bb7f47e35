import { z } from "zod";
import { JsonObject } from "../common.ts";
import { defineRoutes } from "../route.ts";

export const STATUS_ROUTES = defineRoutes("Status", {
  getHealth: {
    method: "GET",
    path: "/health",
    summary: "Whether the service is up",
    access: "public",
    reply: z.object({ status: z.string() }),
  },
  getOk: {
    method: "GET",
    path: "/ok",
    summary: "The same, for LangGraph clients",
    access: "public",
    reply: z.object({ ok: z.boolean() }),
  },
  getInfo: {
    method: "GET",
    path: "/info",
    summary: "The server's version and optional features",
    access: "public",
    reply: z.object({ name: z.string(), version: z.string(), flags: z.record(z.string(), z.boolean()) }),
  },
});

export const REFERENCE_ROUTES = defineRoutes("Reference", {
  getOpenApiDocument: {
    method: "GET",
    path: "/openapi.json",
    summary: "This document",
    access: "public",
    reply: z.looseObject({ openapi: z.string(), paths: JsonObject }),
  },
});

declare module "../route.ts" {
  interface RouteGroups {
    status: typeof STATUS_ROUTES;
    reference: typeof REFERENCE_ROUTES;
  }
}
