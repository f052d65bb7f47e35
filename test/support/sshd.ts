import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { findProgram } from "./programs.ts";
import { freePort, launch, scratchFolder } from "./server.ts";

export const findSshd = () =>
  findProgram("sshd", "On Debian: apt-get install openssh-server openssh-client", ["/usr/sbin"]);

/** Prints the file that is named for the device and the command, and notes what it was asked. */
const DEVICE = `cd "$(dirname "$0")"
printf '%s: %s\\n' "$DEVICE" "$SSH_ORIGINAL_COMMAND" >> asked
[ -t 0 ] && exec "${process.execPath}" "${join(import.meta.dirname, "device-shell.ts")}"
case "$DEVICE" in shell-*) echo "exec request failed on channel 0" >&2; exit 255 ;; esac
case "$DEVICE" in stuck) while echo; do sleep 1; done; exit ;; esac
cat "outputs/$DEVICE/$(printf %s "$SSH_ORIGINAL_COMMAND" | tr / _)" 2>/dev/null && exit
echo "% Invalid input detected at '^' marker."
exit 1
`;

/**
 * An OpenSSH server on loopback that plays devices, given as `{host: {command: output}}`. With its `config`,
 * every host leads to it and no key or setting of this machine's is read. The host `down` cannot be
 * reached, `stranger` has a key that is not known, and `stuck` never finishes. One named `shell-…` takes
 * commands only at its prompt.
 */
export async function startDevicesOverSsh(sshd, devices) {
  const [folder, port] = [scratchFolder(), await freePort()];
  const at = (...names) => join(folder, ...names);
  const write = (name, ...lines) => writeFileSync(at(name), `${lines.join("\n")}\n`);
  const linesOf = (name) => readFileSync(at(name), "utf8").split("\n").filter(Boolean);

  for (const key of ["host", "user"])
    execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", at(key)]);
  for (const [host, outputs] of Object.entries(devices)) {
    mkdirSync(at("outputs", host), { recursive: true });
    for (const [command, text] of Object.entries(outputs))
      writeFileSync(at("outputs", host, command.replaceAll("/", "_")), text);
  }
  write("device.sh", DEVICE);
  write("asked");
  write("known_hosts", `lab ${linesOf("host.pub")}`);
  write(
    "sshd_config",
    `ListenAddress 127.0.0.1:${port}`,
    `HostKey ${at("host")}`,
    `AuthorizedKeysFile ${at("user.pub")}`,
    `ForceCommand sh ${at("device.sh")}`,
    "AuthenticationMethods publickey",
    "AcceptEnv DEVICE",
    "PidFile none",
    "PermitUserRC no",
    "StrictModes no",
  );
  write(
    "ssh_config",
    ...[...Object.keys(devices), "stuck"].map((host) => `Host ${host}\n  SetEnv DEVICE=${host}`),
    "Host down\n  ProxyCommand false",
    "Host stranger\n  HostKeyAlias stranger",
    "Host *",
    "HostName 127.0.0.1",
    `Port ${port}`,
    "User nobody-here",
    "HostKeyAlias lab",
    "KexAlgorithms curve25519-sha256",
    `IdentityFile ${at("user")}`,
    "IdentitiesOnly yes",
    "IdentityAgent none",
    `UserKnownHostsFile ${at("known_hosts")}`,
    "GlobalKnownHostsFile /dev/null",
  );

  // As root, sshd needs the empty folder that its service would make.
  if (process.getuid() === 0) mkdirSync("/run/sshd", { recursive: true });
  const server = launch(sshd, ["-D", "-e", "-f", at("sshd_config")]);
  onTestFinished(async () => {
    await server.signal("SIGKILL");
    rmSync(folder, { recursive: true, force: true });
  });
  await expect.poll(() => server.output).toContain("Server listening");
  return {
    flags: ["--ssh-config", at("ssh_config"), "--user", userInfo().username],
    asked: () => linesOf("asked"),
  };
}
