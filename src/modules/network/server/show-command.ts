import { z } from "zod";
import { defineTool } from "../../../core/engine/tool.ts";
import { UNTRUSTED } from "../../../core/engine/untrusted.ts";
import type { ConnectorLink } from "../../../core/platform/connector.ts";
import { repeatingAfterRestart } from "../../../core/platform/connector.ts";
import { now } from "../../../core/platform/ids.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError } from "../../../shared/errors.ts";
import { connectorRows } from "../../services/server/index.ts";
import { hostnames } from "../contract/network-names.ts";

const DEVICES_NAMED = 50;

const NONE_ALLOWED =
  "No connector allows show commands. Answer from the netops tables, and say that `signalbox connect --devices FILE` would give live output.";

/** The first connector that lists a device, and one that is online if there is a choice. */
async function routeTo(
  workspace: Workspace,
  asked: string,
): Promise<{ connector: string; device: string; link: ConnectorLink }> {
  const offers = await Promise.all(
    (await connectorRows(workspace.db)).map(async (row) => {
      const link = workspace.connector(row);
      const { online, offer } = await link.state();
      return { connector: row.name, link, online, devices: offer?.devices ?? [] };
    }),
  );
  const known = offers.flatMap(({ devices }) => devices);
  if (known.length === 0) throw new ApiError("not_found", NONE_ALLOWED);
  const device = hostnames(known).find(asked);
  const able = offers.filter(({ devices }) =>
    devices.some((name) => name.toLowerCase() === device?.toLowerCase()),
  );
  const chosen = able.find(({ online }) => online) ?? able[0];
  if (device && chosen) return { ...chosen, device };
  const more = known.length > DEVICES_NAMED ? ", and more" : "";
  throw new ApiError(
    "not_found",
    `No connector lists "${asked}". They list: ${known.slice(0, DEVICES_NAMED).join(", ")}${more}.`,
  );
}

export const runShowCommand = defineTool({
  name: "run_show_command",
  description:
    "Run a show command on a device now, if a connector allows it. A refusal lists what is allowed.",
  schema: z.object({
    device: z.string().trim().max(200).describe("Its hostname"),
    command: z.string().max(200).describe("Not abbreviated"),
  }),
  effect: "read",
  async run({ device: asked, command }, context) {
    const { connector, device, link } = await routeTo(context, asked);
    // The connector has taken the secrets out, so they never leave its network.
    const { body } = await repeatingAfterRestart(() => link.perform({ type: "show", device, command }));
    return {
      ...UNTRUSTED,
      device,
      command,
      connector,
      ran_at: now(),
      output: new TextDecoder().decode(body),
    };
  },
});
