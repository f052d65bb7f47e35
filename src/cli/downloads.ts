import { rmSync } from "node:fs";
import { open, rename } from "node:fs/promises";
import type { Cli } from "./cli.ts";
import { CliError, EXIT } from "./failure.ts";
import { write } from "./terminal/output.ts";
import { plainTextStream } from "./terminal/plain-text.ts";

/** The last record of a zip with no comment: its length, and how it starts. */
const ZIP_END = { bytes: 22, signature: "PK\x05\x06" };

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Makes the request. It is called only once there is somewhere to put the reply. */
type Download = () => Promise<Response>;

const brokenOff = (): CliError => new CliError("download_broken", "The download broke off before its end.");

async function* chunksOf(response: Response): AsyncGenerator<Uint8Array> {
  try {
    yield* response.body ?? [];
  } catch {
    throw brokenOff();
  }
}

/**
 * Streams a CSV export to stdout. Control characters are removed as from all output, so lines end in a line feed
 * alone.
 */
export async function printCsv(cli: Cli, download: Download): Promise<void> {
  if (cli.options().json) throw new CliError("usage", "Give --csv or --json, not both.");
  const [decoder, plain] = [new TextDecoder(), plainTextStream()];
  for await (const chunk of chunksOf(await download())) {
    write(plain(decoder.decode(chunk, { stream: true })));
  }
}

/** Streams a zip to a file that only its owner can read, whole or not at all. Returns its size. */
export async function saveZip(download: Download, file: string): Promise<number> {
  const draft = `${file}.${process.pid}.partial`;
  const handle = await open(draft, "wx", 0o600).catch(({ code }: NodeJS.ErrnoException) => {
    throw new CliError("not_written", `${file} cannot be written (${code}).`);
  });
  const discard = (): void => rmSync(draft, { force: true });
  const giveUp = (): void => {
    discard();
    process.exit(EXIT.cancelled);
  };
  for (const signal of SIGNALS) process.on(signal, giveUp);
  try {
    let tail = Buffer.alloc(0);
    for await (const chunk of chunksOf(await download())) {
      await handle.appendFile(chunk);
      tail = Buffer.concat([tail, chunk]).subarray(-ZIP_END.bytes);
    }
    // A proxy can close a broken stream as if it were complete, so check that the zip has its last record.
    if (!tail.toString("latin1").startsWith(ZIP_END.signature)) throw brokenOff();
    await handle.sync();
    await rename(draft, file);
    return (await handle.stat()).size;
  } finally {
    await handle.close();
    discard();
    for (const signal of SIGNALS) process.off(signal, giveUp);
  }
}

/** The bytes of a file whose size is known. */
export async function downloadWhole(download: Download, size: number): Promise<Buffer> {
  const bytes = Buffer.concat(await Array.fromAsync(chunksOf(await download())));
  if (bytes.length !== size) throw brokenOff();
  return bytes;
}
