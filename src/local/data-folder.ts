import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { reasonOf, StartupError } from "./startup-error.ts";

export interface DataFolder {
  path: string;
  operatorToken: string;
  masterSecret: string;
  read(name: string): string | undefined;
  /** Writes a file that only its owner can read, whole or not at all. */
  write(name: string, text: string): void;
  release(): void;
}

export const newOperatorToken = (): string => `sbx_operator_${randomBytes(24).toString("hex")}`;

export const newMasterSecret = (): string => randomBytes(32).toString("hex");

/** SQLite takes a lock from the operating system, which lets go of it however the process ends. */
export function lockDataFolder(path: string): DatabaseSync {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    const file = new DatabaseSync(join(path, "lock"));
    file.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
    return file;
  } catch (error) {
    throw new StartupError(
      /locked/.test(reasonOf(error))
        ? `The data folder ${path} is in use by another Signalbox. Stop that one first, or name another folder with --data.`
        : `The data folder ${path} cannot be used: ${reasonOf(error)}`,
    );
  }
}

export function openDataFolder(folder: string): DataFolder {
  const path = resolve(folder);
  const lock = lockDataFolder(path);
  const read = (name: string): string | undefined =>
    existsSync(join(path, name)) ? readFileSync(join(path, name), "utf8").trim() || undefined : undefined;
  const write = (name: string, text: string): void => {
    const draft = join(path, `${name}.new`);
    writeFileSync(draft, `${text}\n`, { mode: 0o600, flush: true });
    renameSync(draft, join(path, name));
  };
  const keep = (name: string, fresh: string): string => {
    const kept = read(name);
    if (!kept) write(name, fresh);
    return kept ?? fresh;
  };
  return {
    path,
    operatorToken: keep("operator_token", newOperatorToken()),
    masterSecret: keep("master_secret", newMasterSecret()),
    read,
    write,
    release: () => lock.close(),
  };
}
