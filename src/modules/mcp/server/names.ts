import { digest } from "../../../core/platform/secrets.ts";

/** Model providers take 64 letters, digits, underscores and hyphens. */
const MAX_CHARS = 64;
const HASH_CHARS = 6;

export const skillNameOf = (server: string): string => `mcp-${server}`;

/** A name that had to be shortened or changed ends in a hash of the original, so that names stay unique. */
export function toolNameOf(server: string, tool: string): string {
  const name = `mcp_${server}_${tool}`;
  if (name.length <= MAX_CHARS && /^[\w-]+$/.test(name)) return name;
  return `${name.replace(/[^\w-]/g, "_").slice(0, MAX_CHARS - HASH_CHARS - 1)}_${digest(tool).slice(0, HASH_CHARS)}`;
}
