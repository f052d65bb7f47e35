import { existsSync, readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { LOG_LEVELS, type Settings, WORKER_SETTINGS } from "../api/settings.ts";
import { StartupError } from "./startup-error.ts";

export const readSettingsFile = (path: string): Record<string, string | undefined> =>
  existsSync(path) ? parseEnv(new TextDecoder().decode(readFileSync(path))) : {};

/** Takes Signalbox's own settings, and nothing else, from the environment and then from a file. */
export function readSettings(path = ".env"): Settings {
  const file = readSettingsFile(path);
  const entries = WORKER_SETTINGS.map((name) => [name, (process.env[name] ?? file[name])?.trim()]);
  const settings: Settings = Object.fromEntries(entries.filter(([, value]) => value));
  if (!settings.SIGNALBOX_LOG_LEVEL) return settings;

  const level = LOG_LEVELS.find((name) => name === settings.SIGNALBOX_LOG_LEVEL?.toLowerCase());
  if (!level) throw new StartupError(`SIGNALBOX_LOG_LEVEL must be one of ${LOG_LEVELS.join(", ")}`);
  return { ...settings, SIGNALBOX_LOG_LEVEL: level };
}
