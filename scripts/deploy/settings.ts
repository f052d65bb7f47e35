import { existsSync } from "node:fs";
import { compact, difference } from "es-toolkit";
import ipaddr from "ipaddr.js";
import { platformModel } from "../../src/core/models/config.ts";
import { readSettingsFile, settingsWith, unknownSetting } from "../../src/local/settings.ts";
import { reasonOf } from "../../src/local/startup-error.ts";
import type { Settings } from "../../src/shared/settings.ts";
import { WORKER_SETTINGS } from "../../src/shared/settings.ts";

export type DeploySettings = Settings & { SIGNALBOX_DATABASE_URL: string };

/** Cloudflare's limit on one secret. */
const SECRET_BYTES = 5 * 1024;
const MIN_KEY_CHARS = 32;

const ADDRESSES = [
  "SIGNALBOX_MODEL_URL",
  "SIGNALBOX_SERPER_URL",
  "SIGNALBOX_PYTHON_INDEX_URL",
  "SIGNALBOX_DATABASE_HTTP_URL",
  "SIGNALBOX_OIDC_ISSUER",
  "SIGNALBOX_PUBLIC_URL",
] as const;

const OIDC = ["SIGNALBOX_OIDC_ISSUER", "SIGNALBOX_OIDC_CLIENT_ID", "SIGNALBOX_OIDC_CLIENT_SECRET"] as const;

/** A worker can fetch neither a bare IP address nor a name on the operator's own network. */
function isPublicHttps(address: string): boolean {
  const url = URL.parse(address);
  if (url?.protocol !== "https:") return false;
  const isLocal = /^[^.]*$|\.(localhost|local|internal)$/.test(url.hostname);
  return !isLocal && !ipaddr.isValid(url.hostname);
}

function* databaseProblems(settings: Settings): Generator<string> {
  const url = URL.parse(settings.SIGNALBOX_DATABASE_URL ?? "");
  if (!url || !/^postgres(ql)?:$/.test(url.protocol))
    yield "SIGNALBOX_DATABASE_URL must be your Neon database's postgres:// address.";
  else if (!url.hostname.endsWith(".neon.tech") && !settings.SIGNALBOX_DATABASE_HTTP_URL)
    yield "SIGNALBOX_DATABASE_URL is not at neon.tech. Another database needs SIGNALBOX_DATABASE_HTTP_URL.";
}

function* modelProblems(settings: Settings): Generator<string> {
  try {
    const config = platformModel(settings);
    if (config?.price.length === 0)
      yield `${config.model} has no price, so anyone who signs up could use it for free. Set SIGNALBOX_MODEL_PRICE.`;
  } catch (error) {
    yield `${reasonOf(error)}.`;
  }
}

function* problemsOf(settings: Settings): Generator<string> {
  yield* databaseProblems(settings);
  yield* modelProblems(settings);
  for (const name of ADDRESSES) {
    if (settings[name] && !isPublicHttps(settings[name]))
      yield `${name} must be an https:// address with a public host name.`;
  }
  for (const name of ["SIGNALBOX_MASTER_SECRET", "SIGNALBOX_OPERATOR_TOKEN"] as const) {
    if (settings[name] && settings[name].length < MIN_KEY_CHARS)
      yield `${name} needs at least ${MIN_KEY_CHARS} characters.`;
  }
  for (const [name, value] of Object.entries(settings)) {
    if (Buffer.byteLength(value) > SECRET_BYTES) yield `${name} is longer than Cloudflare's 5 KB.`;
  }
  if (OIDC.some((name) => settings[name]) && !OIDC.every((name) => settings[name]))
    yield `Single sign-on needs all of ${OIDC.join(", ")}.`;
}

/** Never reads `.env`: a laptop's settings must not reach production, nor `npm start` its database. */
export function readDeploySettings(file: string): DeploySettings {
  const written = readSettingsFile(file);
  const settings = { SIGNALBOX_LOG_LEVEL: "info", ...settingsWith(written) };
  const unknown = difference(Object.keys(written), WORKER_SETTINGS);
  const problems = [
    ...unknown.map(
      (name) => `${name} is not a setting. Check its spelling; Cloudflare's own go in the environment.`,
    ),
    ...compact([unknownSetting(Object.keys(process.env), "the environment")]),
    ...problemsOf(settings),
  ];
  if (problems.length > 0 && !existsSync(file)) problems.unshift(`There is no file ${file}.`);
  for (const problem of problems) console.error(`- ${problem}`);
  if (problems.length > 0) throw new Error(`Correct the settings above, in ${file} or the environment.`);
  return settings as DeploySettings;
}
