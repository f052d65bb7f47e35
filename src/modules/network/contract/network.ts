import { z } from "zod";
import { Id, Label, Timestamp } from "../../../shared/common.ts";
import type { NewImage, Table } from "../../../shared/tables.ts";

export const NETWORK_SCHEMA = "netops";

export const DEVICE_FIELDS = [
  "hostname",
  "ip_address",
  "platform",
  "vendor",
  "model",
  "os_version",
  "site",
  "role",
  "status",
  "source",
  "serial",
  "collected_at",
];

export const NETBOX_FIELDS = [
  "ip_address",
  "platform",
  "vendor",
  "model",
  "site",
  "role",
  "status",
  "serial",
];

/** The error counters in `netops.interfaces`. */
export const COUNTERS = ["input_errors", "crc_errors", "output_errors"];

/** The status of a device that has left NetBox, and is listed only because its output is still stored. */
export const REMOVED = "removed";

export const CaptureKind = z.enum(["version", "interfaces", "neighbors", "bgp", "config", "other"]);
export type CaptureKind = z.infer<typeof CaptureKind>;

export const CaptureStatus = z.enum([
  "parsed",
  "partial",
  "no_parser",
  "failed",
  "not_running",
  "device_error",
  "cut_off",
]);
export type CaptureStatus = z.infer<typeof CaptureStatus>;

/** The sample lab's captures and the team's own are never compared or merged. */
export const CaptureSource = z.enum(["import", "sample"]);
export type CaptureSource = z.infer<typeof CaptureSource>;

/** What to assume where the output itself does not say. */
export const CaptureHints = z.object({
  device: Label.optional().describe("For output with no prompt"),
  command: Label.optional().describe("For output with no prompt"),
  platform: Label.optional().describe("Such as cisco_ios, where the output does not show it"),
});
export type CaptureHints = z.infer<typeof CaptureHints>;

const WHEN = "Expected a date, or a time with its zone, such as 2026-03-01T08:00:00Z";

export const SnapshotImport = CaptureHints.extend({
  filename: z.string().max(500).optional(),
  label: Label.optional(),
  encoding: z.string().max(40).optional().describe("Such as gbk or windows-1252, if not UTF-8"),
  collected_at: z
    .union([z.iso.datetime({ offset: true }), z.iso.date()], WHEN)
    .optional()
    .describe("When the output was captured, if not now"),
});
export type SnapshotImport = z.infer<typeof SnapshotImport>;

export const Snapshot = z
  .object({
    id: z.string(),
    label: z.string(),
    source: CaptureSource,
    collected_at: Timestamp,
    devices: z.number(),
    outputs: z.number(),
  })
  .meta({ id: "Snapshot" });
export type Snapshot = z.infer<typeof Snapshot>;

export const Unparsed = z
  .object({
    platform: z.string(),
    command: z.string(),
    devices: z.array(z.string()),
    status: CaptureStatus,
    reason: z.string(),
  })
  .meta({ id: "Unparsed" });
export type Unparsed = z.infer<typeof Unparsed>;

export const Skipped = z.object({ name: z.string(), reason: z.string() });
export type Skipped = z.infer<typeof Skipped>;

const Filled = z.object({
  tables: z.array(z.string()),
  sample_loaded: z.boolean().describe("The sample lab's made-up devices are still beside the real ones"),
});

export const ImportedSnapshot = Filled.extend({
  snapshot: Snapshot,
  parsed: z.number(),
  secrets_removed: z.number(),
  unparsed: z.array(Unparsed),
  skipped: z.array(Skipped).describe("Files and devices of which nothing was stored"),
}).meta({ id: "ImportedSnapshot" });
export type ImportedSnapshot = z.infer<typeof ImportedSnapshot>;

export const InventorySync = z.object({
  service: Label.optional().describe("Needed if more than one NetBox is registered"),
});

export const InventoryChanges = z.object({
  added: z.number(),
  removed: z.array(z.string()).describe("Devices that NetBox no longer has under this name"),
  cleared: z
    .array(z.object({ hostname: z.string(), fields: z.array(z.string()) }))
    .describe("Values that NetBox no longer has"),
});
export type InventoryChanges = z.infer<typeof InventoryChanges>;

export const SyncedInventory = Filled.extend({
  service: z.string(),
  devices: z.number(),
  ...InventoryChanges.shape,
  skipped: z.array(Skipped),
}).meta({ id: "SyncedInventory" });
export type SyncedInventory = z.infer<typeof SyncedInventory>;

export const ChangesQuery = z.object({
  snapshot: Id.optional().describe("If not given, all the snapshots of the newest collection"),
  since: Id.optional().describe("Compare with the state at this snapshot, not with the capture before"),
  device: Label.optional(),
});
export type ChangesQuery = z.infer<typeof ChangesQuery>;

export const Difference = z.object({
  details: z.array(z.string()),
  diff: z.string().optional().describe("A unified diff, for a configuration"),
});
export type Difference = z.infer<typeof Difference>;

export const NetworkChanges = z
  .object({
    snapshot: Snapshot.nullable().describe("The newest of those that were looked at"),
    parts: z.number().describe("How many snapshots were looked at"),
    compared: z.number().describe("How many outputs had an earlier one to compare with"),
    changes: z.array(Difference.extend({ device: z.string(), command: z.string(), since: Timestamp })),
    not_compared: z.array(z.object({ device: z.string(), command: z.string(), reason: z.string() })),
  })
  .meta({ id: "NetworkChanges" });
export type NetworkChanges = z.infer<typeof NetworkChanges>;

/** One command's output from one device, with its secrets removed. */
export interface Output {
  device: string;
  platform: string;
  command: string;
  text: string;
  /** Set if the text is not to be parsed, because it is an error message from the device or is cut off. */
  refusal?: { status: "not_running" | "device_error" | "cut_off"; reason: string };
}

export type Fields = Record<string, unknown>;

/** A parser's rows, and in `standard` the same under the field names that all platforms share. */
export interface ParsedRows {
  /** The order of a row's fields, which Postgres does not keep. */
  columns: string[];
  rows: Fields[];
  standard: Fields[];
}

export interface Capture {
  device: string;
  platform: string;
  command: string;
  kind: CaptureKind;
  status: CaptureStatus;
  reason: string | null;
  parsed: ParsedRows | null;
  collected_at: string;
}

export interface KnownDevice {
  hostname: string;
  platform: string | undefined;
}

export interface OutputsToRead extends CaptureHints {
  bytes: ReadableStream<Uint8Array>;
  filename: string | undefined;
  encoding?: string;
  known: KnownDevice[];
  /** The HMAC key for secrets' fingerprints, which show that a secret changed without storing it. */
  fingerprintKey: string;
}

export interface ReadOutputs {
  outputs: Output[];
  skipped: Skipped[];
  secrets: number;
}

export type InventoryDevice = { hostname: string } & Record<string, string | null>;

export interface Inventory {
  service: string;
  /** The team's other services. */
  others: { name: string; isNetBox: boolean }[];
  devices: InventoryDevice[];
}

/** A row that a device's newest listing of neighbours no longer has, dated when it was last there. */
export type FormerNeighbor = Pick<Capture, "device" | "platform" | "command" | "collected_at"> & {
  fields: Fields;
};

export interface TablesToFill {
  source: CaptureSource;
  /** For each device and command, the newest capture. */
  latest: Omit<Capture, "parsed">[];
  /** For each device and command, the newest capture that could be read. */
  readable: Capture[];
  former: FormerNeighbor[];
  inventory?: Inventory;
  /** Devices to add to the inventory even if they have no output. */
  listed?: InventoryDevice[];
  /** The captures of a snapshot that has just been deleted. */
  deleted?: Pick<Capture, "device" | "command">[];
}

export interface EditedTables {
  image: NewImage;
  /** The tables that were written. */
  tables: Table[];
  synced?: InventoryChanges;
}

export type Comparable = Pick<Capture, "command" | "kind" | "status" | "parsed"> & { text: string };

/** The current image of the `netops` schema, if it has one. */
export type Image = ReadableStream<Uint8Array> | undefined;

declare module "../../../shared/jobs.ts" {
  interface Jobs {
    readOutputs(request: OutputsToRead): Promise<ReadOutputs>;
    fillNetworkTables(image: Image, present: Table[], request: TablesToFill): Promise<EditedTables>;
    removeSampleRows(image: Image, tables: Table[]): Promise<EditedTables>;
    compareOutputs(pairs: [before: Comparable, after: Comparable][]): Promise<Difference[]>;
  }
}
