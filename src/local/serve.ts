import { join, relative } from "node:path";
import { isCharged, platformModel } from "../core/models/config.ts";
import type { Settings } from "../shared/settings.ts";
import { VERSION } from "../shared/version.ts";
import { OWNER_KEY_FILE, ownerSignInLink } from "./first-tenant.ts";
import { type Cleanup, type Host, type HostOptions, startHost } from "./host.ts";
import { readSettings } from "./settings.ts";
import { reasonOf, StartupError } from "./startup-error.ts";

export type { HostOptions };

function describeModel(settings: Settings): string {
  try {
    const config = platformModel(settings);
    if (!config) return "none yet, so only commands such as /sql work. Sign in to add your key";
    const unpriced =
      "\n            Warning: it has no price, so its calls use no credits. SIGNALBOX_MODEL_PRICE sets one";
    return `${config.model} at ${new URL(config.baseUrl).host}${isCharged(config) ? "" : unpriced}`;
  } catch (error) {
    throw new StartupError(reasonOf(error));
  }
}

async function banner({ url, folder }: Host, model: string): Promise<string> {
  const link = await ownerSignInLink(url, folder);
  const keyFile = join(folder.path, OWNER_KEY_FILE);
  const nearby = relative(process.cwd(), keyFile);
  return `
Signalbox ${VERSION} is running at ${url.origin}

  Sign in   ${link ?? `${url.origin}/app/`}
  API key   in ${nearby.startsWith("..") ? keyFile : nearby}
  Model     ${model}

The link works once; "signalbox login --link" makes another. Press Ctrl-C to stop.`;
}

/** Resolves on a signal, or when the launcher that started this process has gone. */
function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    for (const event of ["SIGINT", "SIGTERM", "SIGHUP", "disconnect"]) process.on(event, () => resolve());
  });
}

/** Runs Signalbox on this machine until it is asked to stop, and returns the exit code. */
export async function serve(options: HostOptions): Promise<number> {
  const stop = stopRequested();
  const cleanups: Cleanup[] = [];
  try {
    const settings = readSettings();
    const model = describeModel(settings);
    console.log(await banner(await startHost(options, settings, cleanups), model));
    await stop;
    return 0;
  } catch (error) {
    console.error(error instanceof StartupError ? `signalbox: ${error.message}` : error);
    return 1;
  } finally {
    for (const cleanup of cleanups.toReversed()) await cleanup();
  }
}
