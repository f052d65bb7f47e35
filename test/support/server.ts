export * from "../../scripts/harness/server.ts";
