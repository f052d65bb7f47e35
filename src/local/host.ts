import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import type { Settings } from "../shared/settings.ts";
import { serveCodeSandbox } from "./code-sandbox.ts";
import { type DataFolder, openDataFolder } from "./data-folder.ts";
import { firstTenantState, setUpFirstTenant } from "./first-tenant.ts";
import { serveNeonProtocol } from "./neon-endpoint.ts";
import { openEmbedded, openServer } from "./postgres.ts";
import { type Runtime, startRuntime, type WorkerPlan } from "./runtime.ts";
import { reasonOf, StartupError } from "./startup-error.ts";
import { watchSandbox } from "./watchdog.ts";

/** The host is bundled into the same folder as the workers that it runs. */
const DIST = import.meta.dirname;

const ANY_LOCAL_PORT = { host: "127.0.0.1", port: 0 };

export interface HostOptions {
  host: string;
  port: number;
  data: string;
  /** Unlocks the first tenant's writes, for as long as this server runs. */
  enableApiWrite?: boolean;
}

export interface Host {
  url: URL;
  folder: DataFolder;
}

/** Undoes one step of starting up. The caller runs them last to first. */
export type Cleanup = () => unknown;

async function requireFreePort({ host, port }: HostOptions): Promise<void> {
  const probe = createServer();
  try {
    await once(probe.listen(port, host), "listening");
  } catch (error) {
    throw new StartupError(
      (error as NodeJS.ErrnoException).code === "EADDRINUSE"
        ? `Port ${port} is already in use. Stop what uses it, or choose another with --port.`
        : `Cannot listen on ${host}:${port}: ${reasonOf(error)}`,
    );
  }
  await once(probe.close(), "close");
}

/** Starts the database and the workers. Each part adds its clean-up, even if a later one fails. */
export async function startHost(
  options: HostOptions,
  settings: Settings,
  cleanups: Cleanup[],
): Promise<Host> {
  await requireFreePort(options);
  const folder = openDataFolder(options.data);
  cleanups.push(folder.release);

  const migrations = join(DIST, "migrations");
  const postgres = settings.SIGNALBOX_DATABASE_URL
    ? await openServer(settings.SIGNALBOX_DATABASE_URL, migrations)
    : await openEmbedded(join(folder.path, "postgres"), join(DIST, "empty-postgres.tar.gz"), migrations);
  cleanups.push(postgres.close);
  const neon = await serveNeonProtocol(postgres);
  cleanups.push(neon.close);

  // A process of its own, because a worker that spins stalls every other in its process.
  const sandbox = await startRuntime({ folder: join(DIST, "sandbox"), listen: ANY_LOCAL_PORT });
  const watching = new AbortController();
  cleanups.push(sandbox.stop, () => watching.abort());
  void watchSandbox(sandbox, watching.signal);
  const code = await serveCodeSandbox(join(DIST, "code"));
  cleanups.push(code.stop);

  const state = await firstTenantState(folder, postgres);
  const startApi = (listen: WorkerPlan["listen"]): Promise<Runtime> =>
    startRuntime({
      folder: join(DIST, "api"),
      listen,
      storage: join(folder.path, "storage"),
      extra: {
        bindings: {
          SIGNALBOX_MASTER_SECRET: folder.masterSecret,
          // Only Cloudflare, or a proxy that the operator names, can be believed about a client's address.
          SIGNALBOX_CLIENT_IP_HEADER: "",
          ...settings,
          ...neon.settings,
          ...(options.enableApiWrite && { WRITES_UNLOCKED: `${state.id}/${randomUUID()}` }),
          SIGNALBOX_OPERATOR_TOKEN: folder.operatorToken,
        },
        serviceBindings: {
          SQL_SANDBOX: { external: { address: sandbox.url.host, http: {} } },
          CODE_SANDBOX: { external: { address: code.url.host, http: {} } },
          PUBLIC_NETWORK: { network: { allow: ["public"], tlsOptions: { trustBrowserCas: true } } },
        },
      },
    });

  // Set up on a temporary port, so that the tenant and its key exist by the time /health answers on the real one.
  if (!state.inDatabase || !state.hasKey) {
    const setup = await startApi(ANY_LOCAL_PORT);
    await setUpFirstTenant(setup.url, folder, state).finally(setup.stop);
  }

  const api = await startApi({ host: options.host, port: options.port });
  cleanups.push(api.stop);
  // For the CLI, which finds a local server through its data folder.
  folder.write("url", api.url.origin);
  return { url: api.url, folder };
}
