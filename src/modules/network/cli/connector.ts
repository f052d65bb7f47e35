import type { ConnectorExtension } from "../../../cli/module.ts";
import { type SshOptions, withSsh } from "./devices/ssh.ts";

/** Lets a connector run show commands over SSH, on the devices that its user lists. */
export const showCommands: ConnectorExtension = {
  usage: "--devices FILE",
  addOptions: (command) =>
    withSsh(
      command.option(
        "--devices <file>",
        "allow show commands on these: a CSV of hostname, platform and ip_address",
      ),
    ),
  async start({ devices, ...options }: SshOptions & { devices?: string }) {
    if (!devices) return undefined;
    // Loaded late, so that other commands do not wait for the CSV library.
    const { offerShows } = await import("./devices/show.ts");
    return offerShows(devices, options);
  },
};
