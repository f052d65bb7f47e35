import { dirname, sep } from "node:path";
import type { ConnectionFlags } from "./connection/find.ts";

/** The bundle lies in `dist`, one level below the checkout. */
export const CHECKOUT: string = dirname(import.meta.dirname);

const isNpmScript = process.env.npm_lifecycle_event === "cli";

/** Where the user typed the command. npm moves to the checkout before it runs a script. */
export const workingFolder = (): string => (isNpmScript && process.env.INIT_CWD) || process.cwd();

export const shellWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

function launcher(): string[] {
  if (!isNpmScript) return ["signalbox"];
  const isInside = (workingFolder() + sep).startsWith(CHECKOUT + sep);
  return ["npm", ...(isInside ? [] : ["--prefix", CHECKOUT]), "run", "-s", "cli", "--"];
}

/** A command that the user can paste, started the way that this one was. */
export const commandLine = (...words: string[]): string => [...launcher(), ...words].map(shellWord).join(" ");

/** Like `commandLine`, with this command's `--url` and `--data`. The key is left out, since output ends up in logs. */
export function followUp({ url, data }: ConnectionFlags, ...words: string[]): string {
  return commandLine(...words, ...(url ? ["--url", url] : []), ...(data ? ["--data", data] : []));
}
