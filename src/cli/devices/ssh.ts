import { type ChildProcess, spawn } from "node:child_process";
import { resolve } from "node:path";
import type { Command } from "commander";
import { attempt } from "es-toolkit";
import { formatBytes, LIMITS } from "../../api/limits.ts";
import { clip } from "../../api/text.ts";
import { CliError } from "../failure.ts";
import { readTextFile } from "../files/text.ts";
import { workingFolder } from "../invocation.ts";
import type { Device } from "./device.ts";

export interface SshOptions {
  sshConfig?: string;
  user?: string;
  commands?: string;
  byName?: boolean;
}

export const withSsh = (command: Command): Command =>
  command
    .option("--commands <file>", "your own show commands, as YAML lists by platform")
    .option("--ssh-config <file>", "the configuration that ssh reads (default: its own)")
    .option("--user <name>", "who logs in to the devices (default: as ssh is configured)")
    .option("--by-name", "give ssh each device's hostname, not its address");

/** `isDown` means that the device's other commands would fare no better. */
export type SshOutcome = { output: string } | { reason: string; isDown: boolean };

export type Ssh = (device: Device, command: string, timeLimit: AbortSignal) => Promise<SshOutcome>;

/** Nothing here concerns host keys, so they are checked as the user's configuration says. */
const UNATTENDED = ["-T", "-a", "-x", "-oBatchMode=yes", "-oConnectTimeout=15", "-oClearAllForwardings=yes"];

const SSH_FAILED = 255;
const REASON_CHARS = 300;

/** Some platforms exit with a failure after "% BGP inactive", which is an answer all the same. */
const isRefusal = (output: string): boolean => output.length < REASON_CHARS && /^%/m.test(output);

function outcomeOf(code: number | null, output: string, errors: string): SshOutcome {
  const isDown = code === SSH_FAILED || code === null;
  if (code === 0 || (!isDown && isRefusal(output))) return { output };
  // A banner may come first, so the reason is at the end.
  const lastLines = errors
    .trim()
    .split(/[\r\n]+/)
    .slice(-2)
    .join(" ");
  return { reason: clip(lastLines || `ssh exited with ${code ?? "a signal"}.`, REASON_CHARS), isDown };
}

const running = new Set<ChildProcess>();

/** The whole group, since a jump host's ssh is a process of its own. */
const end = ({ pid }: ChildProcess): unknown => pid && attempt(() => process.kill(-pid, "SIGKILL"));

function run(args: string[], timeLimit: AbortSignal): Promise<SshOutcome> {
  const { promise, resolve: settle } = Promise.withResolvers<SshOutcome>();
  // Batch mode does not reach a jump host's ssh. With no terminal and no dialog, that cannot ask either.
  const child = spawn("ssh", args, {
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...process.env, SSH_ASKPASS_REQUIRE: "never" },
  });
  const pieces: Buffer[] = [];
  let bytes = 0;
  let errors = "";
  function stop(reason: string, isDown: boolean): void {
    settle({ reason, isDown });
    end(child);
  }
  const onLate = (): void => stop("It did not finish within the time limit.", true);

  running.add(child);
  timeLimit.addEventListener("abort", onLate);
  child.stdout.on("data", (piece: Buffer) => {
    bytes += piece.length;
    if (bytes <= LIMITS.deviceOutputBytes) pieces.push(piece);
    else stop(`Its output is over the limit of ${formatBytes(LIMITS.deviceOutputBytes)}.`, false);
  });
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    errors = (errors + text).slice(-4 * REASON_CHARS);
  });
  child.on("error", ({ message }) =>
    stop(`ssh could not be started. Is OpenSSH installed? (${message})`, true),
  );
  child.on("close", (code) => settle(outcomeOf(code, Buffer.concat(pieces).toString(), errors)));
  return promise.finally(() => {
    running.delete(child);
    timeLimit.removeEventListener("abort", onLate);
  });
}

/** Runs commands through the system's ssh, a connection for each, since many devices take only one per connection. */
export async function openSsh({ sshConfig, user }: SshOptions): Promise<Ssh> {
  if (user !== undefined && !/^\w[\w.@-]*$/.test(user))
    throw new CliError(
      "usage",
      "--user takes letters, digits and _ . @ -. Put any other name in ssh's configuration.",
    );
  // A wrong path is reported once, and not for each device.
  if (sshConfig) await readTextFile(sshConfig);
  const options = [
    ...UNATTENDED,
    ...(sshConfig ? ["-F", resolve(workingFolder(), sshConfig)] : []),
    ...(user ? ["-l", user] : []),
  ];

  // Ctrl-C does not reach a detached process.
  process.once("exit", () => running.forEach(end));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.once(signal, () => {
      running.forEach(end);
      process.kill(process.pid, signal);
    });
  }
  return async ({ host }, command, timeLimit) =>
    timeLimit.aborted
      ? { reason: "It was not started within the time limit.", isDown: true }
      : run([...options, "--", host, command], timeLimit);
}
