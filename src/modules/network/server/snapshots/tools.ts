import { z } from "zod";
import { defineTool, type Tool } from "../../../../core/engine/tool.ts";
import { UNTRUSTED } from "../../../../core/engine/untrusted.ts";
import { ApiError, parseOrRefuse } from "../../../../shared/errors.ts";
import { openOriginal, requireFile } from "../../../files/server/index.ts";
import { CaptureHints, ChangesQuery, InventorySync, SnapshotImport } from "../../contract/network.ts";
import { findChanges } from "./changes.ts";
import { importSnapshot } from "./import.ts";
import { syncInventory } from "./netbox.ts";
import { listSnapshots } from "./store.ts";

const SNAPSHOTS_LISTED = 30;

const SAMPLE_OFFER =
  "The sample lab's made-up devices are still beside the real ones. Tell the user that an admin can remove them on the Network page or with `signalbox sample remove`.";

const withOffer = <T extends { sample_loaded: boolean }>({ sample_loaded, ...result }: T) => ({
  ...(sample_loaded && { note: SAMPLE_OFFER }),
  ...result,
});

const importOutput = defineTool({
  name: "import_device_output",
  description:
    "Store device output as a snapshot and fill the netops tables. Give an uploaded zip or log, or text.",
  schema: CaptureHints.extend({
    file_id: z.string().max(100).optional(),
    text: z.string().optional().describe("What the user pasted, unchanged, with its prompts"),
    encoding: z.string().max(40).optional(),
    collected_at: z.string().max(40).optional().describe("ISO 8601, if not captured just now"),
  }),
  effect: "write",
  takesSecrets: true,
  approvalReason: async (_args, { isDirect }) =>
    isDirect ? undefined : "Store this output as a snapshot, in the netops tables that the whole team reads.",
  async run({ file_id, text, ...fields }, context) {
    if (!file_id === !text) throw new ApiError("invalid_request", "Give either file_id or text.");
    const file = file_id ? await requireFile(context, file_id) : undefined;
    const open = async () =>
      file ? (await openOriginal(context, file)).body : new Blob([text ?? ""]).stream();
    const options = parseOrRefuse(SnapshotImport, { ...fields, filename: file?.name });
    return withOffer(await importSnapshot(context, open, options));
  },
});

const sync = defineTool({
  name: "sync_netbox",
  description: "Make netops.devices match a registered NetBox. It only reads NetBox.",
  schema: InventorySync,
  effect: "write",
  approvalReason: async ({ service }, { isDirect }) =>
    isDirect
      ? undefined
      : `Add, change and remove devices in netops.devices, for the whole team, to match ${service ?? "NetBox"}.`,
  run: async ({ service }, context) => withOffer(await syncInventory(context, service)),
});

const changes = defineTool({
  name: "network_changes",
  description: "What changed on each device since its capture before, with configuration diffs.",
  schema: z.object({
    device: ChangesQuery.shape.device,
    snapshot: z.string().max(40).optional().describe("A snapshot's id. The newest, if not given"),
    since: z.string().max(40).optional().describe("An earlier snapshot's id to compare with"),
  }),
  effect: "read",
  run: async (query, context) => ({
    ...UNTRUSTED,
    ...(await findChanges(context, parseOrRefuse(ChangesQuery, query))),
  }),
});

const snapshots = defineTool({
  name: "list_snapshots",
  description: "List the newest snapshots of device output.",
  schema: z.object({}),
  effect: "read",
  run: async (_args, context) => ({ snapshots: await listSnapshots(context, SNAPSHOTS_LISTED) }),
});

export const tools: Tool[] = [importOutput, sync, changes, snapshots];
