// A backup is a gzipped tar of the data folder, with a note of the version that wrote it.
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, realpath, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { packTar, type TarSource, unpackTar } from "modern-tar/fs";
import { VERSION } from "../shared/version.ts";
import { lockDataFolder } from "./data-folder.ts";
import { readSettings } from "./settings.ts";
import { reasonOf, StartupError } from "./startup-error.ts";

const NOTE = "signalbox-backup.json";

/** These files belong to a running server and hold no data. */
const LEFT_OUT = ["lock", "lock-journal", "url"];

/** Warnings about what the server needs that is outside the data folder, and so not in the backup. */
const OUTSIDE = {
  database:
    "Postgres (audit log, usage, users, table catalogue, knowledge, boards and services) is at SIGNALBOX_DATABASE_URL, and not in the backup. It needs a pg_dump from the same moment.",
  masterSecret: "SIGNALBOX_MASTER_SECRET is not in the backup. Tenants' saved keys open only with it.",
};

export interface BackupNote {
  version: string;
  created_at: string;
  not_covered: string[];
}

/** Makes `target` under another name beside it, so that it appears whole or not at all. */
async function writeAtomically<T>(target: string, make: (draft: string) => Promise<T>): Promise<T> {
  await mkdir(dirname(target), { recursive: true });
  const scratch = await mkdtemp(`${target}.partial-`);
  try {
    const draft = join(scratch, basename(target));
    const result = await make(draft);
    await rename(draft, target);
    return result;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

function notCovered(folder: string): string[] {
  const settings = readSettings();
  const hasOwnDatabase = existsSync(join(folder, "postgres")) && !settings.SIGNALBOX_DATABASE_URL;
  return [
    ...(hasOwnDatabase ? [] : [OUTSIDE.database]),
    ...(settings.SIGNALBOX_MASTER_SECRET ? [OUTSIDE.masterSecret] : []),
  ];
}

async function entriesOf(folder: string): Promise<TarSource[]> {
  const names = (await readdir(folder)).filter((name) => !LEFT_OUT.includes(name));
  return Promise.all(
    names.map(async (target) => {
      const source = await realpath(join(folder, target));
      return { type: (await stat(source)).isDirectory() ? "directory" : "file", source, target } as const;
    }),
  );
}

/** Both paths are absolute. */
export async function backUp(folder: string, file: string, signal?: AbortSignal): Promise<BackupNote> {
  if (!existsSync(join(folder, "master_secret")))
    throw new StartupError(`${folder} is not a data folder. Name one with --data.`);
  if (existsSync(file)) throw new StartupError(`${file} already exists. Name a new file.`);
  if (file.startsWith(folder + sep)) throw new StartupError("Name a file outside the data folder.");

  const lock = lockDataFolder(folder);
  try {
    const note = { version: VERSION, created_at: new Date().toISOString(), not_covered: notCovered(folder) };
    const entries: TarSource[] = [
      { type: "content", content: JSON.stringify(note), target: NOTE },
      ...(await entriesOf(folder)),
    ];
    await writeAtomically(file, (draft) =>
      pipeline(packTar(entries), createGzip(), createWriteStream(draft, { mode: 0o600, flush: true }), {
        signal,
      }),
    );
    return note;
  } finally {
    lock.close();
  }
}

async function unpack(file: string, folder: string, signal?: AbortSignal): Promise<BackupNote> {
  await mkdir(folder, { mode: 0o700 });
  try {
    await pipeline(createReadStream(file), createGunzip(), unpackTar(folder, { strict: true }), { signal });
  } catch (error) {
    signal?.throwIfAborted();
    throw new StartupError(`${file} could not be unpacked (${reasonOf(error)}). Nothing was restored.`);
  }
  if (!existsSync(join(folder, NOTE))) throw new StartupError(`${file} is not a Signalbox backup.`);
  const note: BackupNote = JSON.parse(await readFile(join(folder, NOTE), "utf8"));
  if (note.version.localeCompare(VERSION, "en", { numeric: true }) > 0)
    throw new StartupError(
      `The backup is from Signalbox ${note.version}, and this is ${VERSION}. Upgrade first.`,
    );
  await rm(join(folder, NOTE));
  return note;
}

/** Both paths are absolute. The folder must be new or empty. */
export async function restore(file: string, folder: string, signal?: AbortSignal): Promise<BackupNote> {
  if (!existsSync(file)) throw new StartupError(`There is no file ${file}.`);
  const target = existsSync(folder) ? await realpath(folder) : folder;
  if (existsSync(target) && ((await stat(target)).isFile() || (await readdir(target)).length > 0))
    throw new StartupError(`${folder} is not empty. Move it away, or name a new folder with --data.`);
  return writeAtomically(target, (draft) => unpack(file, draft, signal));
}
