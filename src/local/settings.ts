import { existsSync, readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { intersection, maxBy } from "es-toolkit";
import { LOG_LEVELS, type Settings, WORKER_SETTINGS } from "../shared/settings.ts";
import { isOneSlipFrom } from "../shared/spelling.ts";
import { StartupError } from "./startup-error.ts";

/** Settings of the CLI and the host. They are not passed to the worker, but are valid in the same environment. */
const OTHER_SETTINGS = ["SIGNALBOX_URL", "SIGNALBOX_TOKEN", "SIGNALBOX_CONNECTOR_TOKEN", "SIGNALBOX_DEBUG"];
const KNOWN: string[] = [...WORKER_SETTINGS, ...OTHER_SETTINGS];

/** A quoted value may run over several lines. No value may swallow another setting. */
const VALUE = /(?![^#\n]*[ \t]SIGNALBOX_\w+=)(?:"[^"]*"|'[^']*'|`[^`]*`|[^"'`\s#][^#\r\n]*)?/.source;

/** An empty line, a comment, or NAME=value. */
const ENTRY = new RegExp(
  `[ \\t]*(?:(?:export +)?[\\w.-]+[ \\t]*=[ \\t]*${VALUE}[ \\t]*)?(?:#.*)?(?:\\r?\\n|$)`,
  "gy",
);

/**
 * Refuses a malformed line, which Node would skip or join to the next. The message does not quote the line,
 * since it may hold a key.
 */
function requireWellFormed(path: string, text: string): void {
  const good = (text.match(ENTRY) ?? []).join("");
  if (good.length === text.length) return;
  const name = /^\W*(?:set )?(SIGNALBOX_[A-Z_]+)/i.exec(text.slice(good.length))?.[1] ?? "NAME";
  throw new StartupError(
    `Line ${good.split("\n").length} of ${path} is not a setting. Write it as ${name}=value, on a line of its own`,
  );
}

export function readSettingsFile(path: string): Record<string, string | undefined> {
  const text = existsSync(path) ? new TextDecoder().decode(readFileSync(path)) : "";
  requireWellFormed(path, text);
  return parseEnv(text);
}

/**
 * Reports a `SIGNALBOX_` name that is not a setting. A misspelt model URL, for one, would send the key to the
 * default provider.
 */
export function unknownSetting(names: string[], place: string): string | undefined {
  const wordsOf = (name: string): string[] => name.toUpperCase().split(/[_.-]/);
  const isOurs = ([prefix = ""]: string[]): boolean =>
    prefix.startsWith("SIGNALBOX") || isOneSlipFrom(prefix, "SIGNALBOX");
  const unknown = names.find((name) => isOurs(wordsOf(name)) && !KNOWN.includes(name));
  if (!unknown) return undefined;
  const likeness = (name: string): number =>
    isOneSlipFrom(unknown, name)
      ? 100
      : intersection(wordsOf(name), wordsOf(unknown)).length - name.length / 100;
  const nearest = maxBy(KNOWN, likeness) ?? "";
  const advice = likeness(nearest) > 1 ? `Did you mean ${nearest}?` : "docs/settings.md lists them.";
  return `${unknown}, in ${place}, is not a setting. ${advice}`;
}

export function readSettings(path = ".env"): Settings {
  const file = readSettingsFile(path);
  const fault =
    unknownSetting(Object.keys(process.env), "the environment") ?? unknownSetting(Object.keys(file), path);
  if (fault) throw new StartupError(fault);
  return settingsWith(file);
}

/** Takes Signalbox's own settings, and nothing else, from the environment and then from a file's. */
export function settingsWith(file: Record<string, string | undefined>): Settings {
  const entries = WORKER_SETTINGS.map((name) => [name, (process.env[name] ?? file[name])?.trim()]);
  const settings: Settings = Object.fromEntries(entries.filter(([, value]) => value));
  if (!settings.SIGNALBOX_LOG_LEVEL) return settings;

  const level = LOG_LEVELS.find((name) => name === settings.SIGNALBOX_LOG_LEVEL?.toLowerCase());
  if (!level) throw new StartupError(`SIGNALBOX_LOG_LEVEL must be one of ${LOG_LEVELS.join(", ")}`);
  return { ...settings, SIGNALBOX_LOG_LEVEL: level };
}
