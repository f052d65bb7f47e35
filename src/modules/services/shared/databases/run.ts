// Runs one query on a database. The server and the connector both use this, so the same guards and limits hold on each.
import { uniq } from "es-toolkit";
import { ApiError, isApiError } from "../../../../shared/errors.ts";
import { formatBytes } from "../../../../shared/limits.ts";
import { type Dial, hostAndPort } from "../../../../shared/sockets.ts";
import { clip, jsonBytes, plural } from "../../../../shared/text.ts";
import type { DatabaseAddress, DatabaseRows, QueryParams } from "../../contract/databases.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import type { Driver, RowSink } from "./driver.ts";
import { withParameters } from "./parameters.ts";
import { readQuery } from "./statement.ts";
import { Wire } from "./wire.ts";

const CONNECT_SECONDS = 10;
const MESSAGE_CHARS = 2000;

/** The server's own time-out comes just after ours, because MySQL answers an interrupted SLEEP() as if it had ended. */
const GRACE_MS = 1000;

const { rowsPerRead, serviceReplyBytes, databaseQueryMs } = SERVICE_LIMITS;

const LIMITS_REACHED = {
  rows: `the limit of ${plural(rowsPerRead, "row")}`,
  bytes: `the limit of ${formatBytes(serviceReplyBytes)}`,
  time: `the time limit of ${databaseQueryMs / 1000} s`,
};

// Loaded late, since most requests and commands need neither.
const DRIVERS = { postgres: () => import("./postgres.ts"), mysql: () => import("./mysql.ts") };

function requireSuitable(driver: Driver, { user }: DatabaseAddress, privileges: string[]): void {
  if (privileges.length === 0) return;
  const named = privileges.includes("superuser") ? ["superuser"] : uniq(privileges);
  throw new ApiError(
    "invalid_request",
    `The role ${user} is refused, because its privileges (${named.join(", ")}) reach past a read-only transaction. Use a role with no superuser, file or program privileges: ${driver.suitableRole}`,
  );
}

/** Collects rows as they arrive, and calls `onFull` at the first that does not fit. */
function collector(
  onFull: (limit: string) => void,
): RowSink & { result: DatabaseRows; onBytes(count: number): void } {
  const result: DatabaseRows = { columns: [], rows: [] };
  let [kept, sinceLastRow] = [0, 0];
  return {
    result,
    columns(names) {
      result.columns = names;
    },
    row(cells) {
      sinceLastRow = 0;
      kept += jsonBytes(cells) + 1;
      if (result.rows.length === rowsPerRead) onFull(LIMITS_REACHED.rows);
      else if (kept > serviceReplyBytes) onFull(LIMITS_REACHED.bytes);
      else result.rows.push(cells);
    },
    // A driver hands over only whole rows, and one row can be a gigabyte.
    onBytes(count) {
      sinceLastRow += count;
      if (sinceLastRow > serviceReplyBytes) onFull(LIMITS_REACHED.bytes);
    },
  };
}

export async function runOnDatabase(
  dial: Dial,
  address: DatabaseAddress,
  text: string,
  signal?: AbortSignal,
  params?: QueryParams,
): Promise<DatabaseRows> {
  const statement = params ? withParameters(text, address.dialect, params) : { sql: text, values: [] };
  const { sql } = statement;
  const mentions = readQuery(sql, address.dialect);
  const { driver } = await DRIVERS[address.dialect]();
  driver.check?.(mentions);
  signal?.throwIfAborted();

  /** It gives the limit that ended the query, if one did. */
  const ending = Promise.withResolvers<string | undefined>();
  const sink = collector(ending.resolve);
  const failure = (what: string): ApiError =>
    new ApiError("service_error", `${hostAndPort(address)} ${what}`);
  const onAbort = (): void => ending.reject(signal?.reason);
  signal?.addEventListener("abort", onAbort);
  const seconds = Math.min(Number(address.options.connect_timeout) || CONNECT_SECONDS, CONNECT_SECONDS);
  let timer = setTimeout(
    () => ending.reject(failure(`timed out: it did not answer within ${seconds} s.`)),
    seconds * 1000,
  );

  async function converse(): Promise<void> {
    const socket = await dial(address);
    const wire = new Wire(socket);
    const hangUp = (): void => wire.destroy();
    ending.promise.then((limit) => (limit ? hangUp() : wire.flushed().then(hangUp)), hangUp);
    if (address.usesTls) await driver.secure?.(socket, address);
    const loggingIn = driver.logIn(wire, address);
    // The wait lets the driver report the server's last words first.
    const pumping = wire.pump(sink.onBytes).then(() => new Promise((resolve) => setTimeout(resolve, 0)));
    pumping.then(() => ending.reject(new Error("closed")), ending.reject);
    const session = await loggingIn;

    clearTimeout(timer);
    timer = setTimeout(() => ending.resolve(LIMITS_REACHED.time), databaseQueryMs);
    await session.begin(databaseQueryMs + GRACE_MS);
    requireSuitable(driver, address, await session.dangerousPrivileges());
    await session.requireNoEffects(mentions, sql);
    Object.assign(sink.result, await session.query(statement, sink), { wasTrusted: session.wasTrusted });
    session.quit();
    ending.resolve(undefined);
  }

  try {
    converse().catch(ending.reject);
    const limit = await ending.promise;
    if (!limit) return sink.result;
    const advice = "Add a filter, aggregate, or select fewer columns.";
    if (sink.result.rows.length === 0)
      throw new ApiError("query_stopped", `The query was stopped at ${limit}. ${advice}`);
    return { ...sink.result, cutBecause: `The query was stopped at ${limit}. ${advice}` };
  } catch (error) {
    signal?.throwIfAborted();
    if (isApiError(error)) throw error;
    const known = driver.explain(error as Error, address);
    // The server's message may quote a value of any length.
    if (known) throw new ApiError(known.code, clip(known.message, MESSAGE_CHARS));
    throw failure("closed the connection, or is another kind of server.");
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", onAbort);
  }
}
