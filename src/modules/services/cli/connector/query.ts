import { once } from "node:events";
import { connect, isIP, type Socket } from "node:net";
import { connect as connectTls } from "node:tls";
import { attempt } from "es-toolkit";
import { failure, type JobOutcome, type QueryJob } from "../../../../shared/connector-link.ts";
import { ApiError, isApiError } from "../../../../shared/errors.ts";
import { type Dial, hostAndPort } from "../../../../shared/sockets.ts";
import { type DatabaseAddress, databaseAddress, databaseUrl } from "../../contract/databases.ts";
import { runOnDatabase } from "../../shared/databases/run.ts";
import type { Reach } from "./forward.ts";

function causeOf({ code = "", message }: NodeJS.ErrnoException): string {
  if (/^(ENOTFOUND|EAI_)/.test(code)) return "was not found in DNS.";
  if (code === "ECONNREFUSED") return "refused the connection.";
  if (/SELF_SIGNED|UNABLE_TO_(GET|VERIFY)/.test(code))
    return `has a certificate that is not trusted: ${message}. The connector takes a private CA with --ca.`;
  return /CERT/.test(code)
    ? `has a certificate that is not valid: ${message}.`
    : `cannot be reached: ${message || code}.`;
}

const dialer =
  (ca: Reach["ca"]): Dial =>
  async (address) => {
    const { host, port } = address;
    let socket: Socket = connect({ host, port, noDelay: true });
    async function opened(event: string): Promise<AsyncIterator<Uint8Array, undefined>> {
      // A later error reaches whoever reads or writes next.
      socket.on("error", () => {});
      await once(socket, event).catch((error) => {
        throw new ApiError("service_error", `${hostAndPort(address)} ${causeOf(error)}`);
      });
      return socket[Symbol.asyncIterator]();
    }
    let pieces = await opened("connect");
    return {
      read: async () => (await pieces.next()).value,
      write: (bytes) =>
        new Promise((resolve, reject) => socket.write(bytes, (error) => (error ? reject(error) : resolve()))),
      async startTls() {
        socket = connectTls({
          socket,
          host,
          ca,
          servername: isIP(host) ? undefined : host,
          rejectUnauthorized: true,
        });
        pieces = await opened("secureConnect");
      },
      close: () => void socket.destroy(),
    };
  };

/** An entry with no user allows any user, and one with no database allows any on that server. */
const allows = (allowed: DatabaseAddress, asked: DatabaseAddress): boolean =>
  allowed.dialect === asked.dialect &&
  hostAndPort(allowed) === hostAndPort(asked) &&
  ["", asked.user].includes(allowed.user) &&
  ["", asked.database].includes(allowed.database);

/** Runs one query, if the allow-list has its database. The guards hold here, whatever the server sends. */
export async function query(
  { allow, ca }: Reach,
  { url, password, sql, params }: QueryJob,
): Promise<JobOutcome> {
  const [, address] = attempt(() => databaseAddress(url));
  // The driver would take a missing user or database from this machine's settings.
  if (
    !address?.user ||
    !address.database ||
    !allow.some((entry) => allows(databaseAddress(entry), address))
  ) {
    const place = address ? databaseUrl({ ...address, usesTls: true }) : "that address";
    return failure("refused", `does not allow ${place}. Whoever runs it can add a database with --allow.`);
  }
  const reply = (status: number, answer: object): JobOutcome => ({
    type: "reply",
    status,
    headers: [],
    body: Buffer.from(JSON.stringify(answer)),
  });
  try {
    return reply(200, await runOnDatabase(dialer(ca), { ...address, password }, sql, undefined, params));
  } catch (error) {
    if (!isApiError(error)) return failure("lost", `could not run the query: ${error}`);
    return reply(error.status, { error: error.code, message: error.message });
  }
}
