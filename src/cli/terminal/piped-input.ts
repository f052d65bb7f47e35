import { once } from "es-toolkit";
import { decodeText } from "../../shared/decode-text.ts";
import { formatBytes, LIMITS } from "../../shared/limits.ts";
import { CliError } from "../failure.ts";
import { note } from "./output.ts";
import { withStatus } from "./status.ts";

/** Schedulers and editors often leave stdin open and never write to it. */
const FIRST_BYTE_MS = 3000;

async function readAll(onData: () => void): Promise<Uint8Array<ArrayBuffer>> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    onData();
    size += chunk.length;
    if (size > LIMITS.jsonBytes)
      throw new CliError("usage", `The piped input is over the limit of ${formatBytes(LIMITS.jsonBytes)}.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function textOf(bytes: Uint8Array): string {
  if (bytes.includes(0)) throw new CliError("usage", "The piped input is not UTF-8 text.");
  return asText(bytes, "The piped input").trimEnd();
}

/** Reads stdin to its end, however long that takes. */
export const readStdinBytes = (): Promise<Uint8Array<ArrayBuffer>> => readAll(() => {});

export const readStdin = (): Promise<string> => readStdinBytes().then(textOf);

/** Reads what was piped in, if anything was. A second call gives the same text. */
export const readPipedInput = once((): Promise<string> => {
  if (process.stdin.isTTY) return Promise.resolve("");
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  const giveUp = setTimeout(() => {
    note(
      `Nothing came on stdin in ${FIRST_BYTE_MS / 1000} seconds, so it is left out. --stdin waits for it.`,
    );
    resolve("");
    process.stdin.destroy();
  }, FIRST_BYTE_MS);
  const stopWaiting = (): void => clearTimeout(giveUp);
  readAll(stopWaiting).then(textOf).then(resolve, reject).finally(stopWaiting);
  return withStatus("Reading the piped input", promise);
});

export function asText(bytes: Uint8Array, name: string): string {
  try {
    return decodeText(bytes, { name });
  } catch (error) {
    throw new CliError("usage", (error as Error).message);
  }
}
