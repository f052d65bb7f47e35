import { starterFiles } from "../../src/modules/agents/contract/starter-files.ts";

export const TENANT_WIDE = /^get \/packages\//;

export const VIEWERS_TOOLS = ["list_agents"];

export const params = async ({ tenant }) => ({
  package: (await tenant.ok("POST", "/packages", { files: starterFiles("agent", "ours") })).name,
});
