import { type ChildProcess, spawn } from "node:child_process";
import { resolve } from "node:path";
import type { Command } from "commander";
import { attempt, noop } from "es-toolkit";
import { CliError } from "../../../../cli/failure.ts";
import { readNamedFile } from "../../../../cli/files/text.ts";
import { workingFolder } from "../../../../cli/invocation.ts";
import { requireEncoding } from "../../../../shared/decode-text.ts";
import { formatBytes } from "../../../../shared/limits.ts";
import { clip } from "../../../../shared/text.ts";
import { NETWORK_LIMITS } from "../../contract/limits.ts";
import type { Device } from "./device.ts";
import { PLATFORM_TRAITS, type ShellSession, shellSession } from "./shell.ts";

export interface SshOptions {
  sshConfig?: string;
  user?: string;
  commands?: string;
  byName?: boolean;
  encoding?: string;
}

export const withSsh = (command: Command): Command =>
  command
    .option("--commands <file>", "your own show commands, as YAML lists by platform")
    .option("--ssh-config <file>", "the configuration that ssh reads (default: its own)")
    .option("--user <name>", "who logs in to the devices (default: as ssh is configured)")
    .option("--encoding <name>", "what the devices print in, such as gbk (default: UTF-8)")
    .option("--by-name", "give ssh each device's hostname, not its address");

/** `isDown` means that the device cannot be reached, so its other commands are not worth trying. */
export type SshOutcome = { output: string } | { reason: string; isDown: boolean };

/** `retry` says what to change if the device refused: switch between a shell and a direct command, or skip `enable`. */
type Attempt = SshOutcome & { retry?: "other way" | "without enable" };

export type Ssh = (device: Device, command: string, timeLimit: AbortSignal) => Promise<SshOutcome>;

/**
 * Options for running with nobody to answer prompts. Host keys are still checked as the user's ssh configuration
 * says.
 */
const UNATTENDED = ["-a", "-x", "-oBatchMode=yes", "-oConnectTimeout=15", "-oClearAllForwardings=yes"];

const SSH_FAILED = 255;
const REASON_CHARS = 300;

/** Some platforms exit with a failure after "% BGP inactive", which is an answer all the same. */
const isRefusal = (output: string): boolean => output.length < REASON_CHARS && /^%/m.test(output);

function outcomeOf(code: number | null, output: string, errors: string): Attempt {
  const isDown = code === SSH_FAILED || code === null;
  if (code === 0 || (!isDown && isRefusal(output))) return { output };
  // A banner may come first, so the reason is at the end.
  const lastLines = errors
    .trim()
    .split(/[\r\n]+/)
    .slice(-2)
    .join(" ");
  const reason = clip(lastLines || `ssh exited with ${code ?? "a signal"}.`, REASON_CHARS);
  return {
    reason,
    isDown,
    retry: /^(exec|shell|PTY allocation) request failed/m.test(errors) ? "other way" : undefined,
  };
}

/** A shell that ends by itself has not given the whole output. */
function closedShellOutcome(code: number | null, errors: string, session: ShellSession): Attempt {
  if (session.isOpen()) return { reason: "It closed the connection before the output ended.", isDown: false };
  if (code === SSH_FAILED || code === null) return outcomeOf(code, "", errors);
  return { reason: "It closed the connection and showed no prompt.", isDown: true, retry: "other way" };
}

const running = new Set<ChildProcess>();

/** Kills the whole process group, since the ssh for a jump host is a separate process. */
const end = ({ pid }: ChildProcess): unknown => pid && attempt(() => process.kill(-pid, "SIGKILL"));

/** With a `session`, ssh opens the device's shell. Without one, the command is among `args`. */
function run(
  args: string[],
  timeLimit: AbortSignal,
  encoding: string,
  session?: ShellSession,
): Promise<Attempt> {
  const { promise, resolve: settle } = Promise.withResolvers<Attempt>();
  // BatchMode does not apply to a jump host's ssh. Detaching from the terminal and disabling askpass stop that from
  // prompting too.
  const child = spawn("ssh", [...(session ? ["-tt", "-e", "none"] : ["-T"]), ...args], {
    detached: true,
    env: { ...process.env, SSH_ASKPASS_REQUIRE: "never" },
  });
  let output = "";
  let bytes = 0;
  let errors = "";
  function finish(outcome: Attempt): void {
    settle(outcome);
    end(child);
  }
  const stop = (reason: string, isDown: boolean): void => finish({ reason, isDown });
  function onLate(): void {
    const question = session?.isOpen() ? "" : session?.lastLine();
    stop(
      `It did not finish within the time limit.${question ? ` It was waiting at: ${clip(question, REASON_CHARS)}` : ""}`,
      true,
    );
  }
  function receive(text: string): void {
    if (!session) output += text;
    const action = session?.receive(text);
    if (!action) return;
    if ("keys" in action) child.stdin.write(action.keys);
    else if ("output" in action) finish(action);
    else finish({ reason: "enable asks for a password.", isDown: false, retry: "without enable" });
  }

  running.add(child);
  timeLimit.addEventListener("abort", onLate);
  // A device that has hung up is reported when ssh ends.
  child.stdin.on("error", noop);
  if (!session) child.stdin.end();
  const decoder = new TextDecoder(encoding);
  child.stdout.on("data", (piece: Buffer) => {
    bytes += piece.length;
    if (bytes <= NETWORK_LIMITS.deviceOutputBytes) receive(decoder.decode(piece, { stream: true }));
    else stop(`Its output is over the limit of ${formatBytes(NETWORK_LIMITS.deviceOutputBytes)}.`, false);
  });
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    errors = (errors + text).slice(-4 * REASON_CHARS);
  });
  child.on("error", ({ message }) =>
    stop(`ssh could not be started. Is OpenSSH installed? (${message})`, true),
  );
  child.on("close", (code) =>
    settle(session ? closedShellOutcome(code, errors, session) : outcomeOf(code, output, errors)),
  );
  return promise.finally(() => {
    running.delete(child);
    timeLimit.removeEventListener("abort", onLate);
  });
}

/** Runs commands through the system's ssh, a connection for each, since many devices take only one per connection. */
export async function openSsh({ sshConfig, user, encoding = "utf-8" }: SshOptions): Promise<Ssh> {
  const [unknown] = attempt<void, Error>(() => requireEncoding(encoding));
  if (unknown) throw new CliError("usage", unknown.message);
  if (user !== undefined && !/^\w[\w.@-]*$/.test(user))
    throw new CliError(
      "usage",
      "--user takes letters, digits and _ . @ -. Put any other name in ssh's configuration.",
    );
  // A wrong path is reported once, and not for each device.
  if (sshConfig) await readNamedFile(sshConfig);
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

  // Remembers what each host refused, so that later commands do not try it again.
  const refusals = new Map<string, Set<Attempt["retry"]>>();
  return async function ssh(device, command, timeLimit): Promise<SshOutcome> {
    if (timeLimit.aborted) return { reason: "It was not started within the time limit.", isDown: true };
    const { host, platform } = device;
    const refused = new Set(refusals.get(host));
    const usesShell = Boolean(PLATFORM_TRAITS.get(platform)?.needsShell) !== refused.has("other way");
    const target = [...options, "--", host];
    const { retry, ...outcome } = await (usesShell
      ? run(target, timeLimit, encoding, shellSession(platform, command, !refused.has("without enable")))
      : run([...target, command], timeLimit, encoding));
    // Only the command's output is checked for bad encoding, since a login banner may be in any encoding.
    if ("output" in outcome && outcome.output.includes("\ufffd"))
      return {
        reason: `Its output is not ${encoding.toUpperCase()} text. Give --encoding, such as gbk or windows-1252.`,
        isDown: false,
      };
    if (!retry) return outcome;
    if (refused.has(retry)) {
      refusals.delete(host);
      return outcome;
    }
    refusals.set(host, refused.add(retry));
    return ssh(device, command, timeLimit);
  };
}
