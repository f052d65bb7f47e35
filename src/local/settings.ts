import { existsSync, readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { type Settings, WORKER_SETTINGS } from "../api/settings.ts";

/** Takes Signalbox's own settings, and nothing else, from the environment and then from `.env`. */
export function readSettings(): Settings {
  const file = existsSync(".env") ? parseEnv(new TextDecoder().decode(readFileSync(".env"))) : {};
  const entries = WORKER_SETTINGS.map((name) => [name, (process.env[name] ?? file[name])?.trim()]);
  return Object.fromEntries(entries.filter(([, value]) => value));
}
