import { readFile, stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import type { Client } from "../../shared/client.ts";
import type { StoredFile } from "../../shared/files.ts";
import { formatBytes, LIMITS } from "../../shared/limits.ts";
import { CliError } from "../failure.ts";
import { workingFolder } from "../invocation.ts";
import { clearStatus, setStatus } from "../terminal/status.ts";

const PIECE_BYTES = 64 * 1024;

/** Counts the bytes that `fetch` reads from it, since `fetch` has no way to report an upload's progress. */
class CountedBlob extends Blob {
  sentBytes = 0;

  override stream(): ReturnType<Blob["stream"]> {
    this.sentBytes = 0;
    return new ReadableStream({
      pull: async (controller) => {
        const piece = await this.slice(this.sentBytes, this.sentBytes + PIECE_BYTES).bytes();
        this.sentBytes += piece.length;
        if (piece.length > 0) controller.enqueue(piece);
        else controller.close();
      },
    });
  }
}

export const unreadable = (path: string, { code }: NodeJS.ErrnoException): CliError =>
  new CliError("usage", `${path} cannot be read (${code}).`);

async function readLocal(typed: string): Promise<CountedBlob> {
  const path = resolve(workingFolder(), typed);
  const refuse = (error: NodeJS.ErrnoException): Promise<never> => Promise.reject(unreadable(typed, error));
  const { size } = await stat(path).catch(refuse);
  if (size > LIMITS.fileBytes)
    throw new CliError("usage", `${typed} is over the limit of ${formatBytes(LIMITS.fileBytes)}.`);
  return new CountedBlob([await readFile(path).catch(refuse)]);
}

/** Gives a local file to `send` as a request's body, and shows how much of it has gone. */
export async function sendFile<T>(path: string, send: (body: Blob) => Promise<T>): Promise<T> {
  const body = await readLocal(path);
  const progress = (): string =>
    body.sentBytes < body.size
      ? `Uploading ${Math.floor((100 * body.sentBytes) / body.size)}% of ${formatBytes(body.size)}`
      : "Reading the file";
  setStatus(progress);
  return send(body).finally(clearStatus);
}

/** Uploads all of the files or, if one fails, leaves none behind. */
export async function uploadFiles(client: Client, paths: string[]): Promise<StoredFile[]> {
  const files: StoredFile[] = [];
  try {
    for (const path of paths) {
      const query = { name: basename(path) };
      files.push(await sendFile(path, (body) => client.request("POST", "/files", { query, body })));
    }
    return files;
  } catch (error) {
    await Promise.allSettled(
      files.map(({ id }) => client.request("DELETE", "/files/{file_id}", { params: { file_id: id } })),
    );
    throw error;
  }
}
