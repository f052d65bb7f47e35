import { z } from "zod";
import { Id, limit, pageOf } from "../../../shared/common.ts";
import { defineRoutes } from "../../../shared/route.ts";
import { HealthReport, Profile, ProfileDefinition, ProfileName } from "./health-profiles.ts";
import {
  ChangesQuery,
  ImportedSnapshot,
  InventorySync,
  NetworkChanges,
  Snapshot,
  SnapshotImport,
  SyncedInventory,
  Unparsed,
} from "./network.ts";
import { NewParser, Parser, ParserImport, ParserSummary, TemplateTest, TestResult } from "./parsers.ts";
import {
  Basis,
  DeviceName,
  Failure,
  Impact,
  Link,
  PathQuery,
  Paths,
  WeakPoints,
  WholeNetwork,
} from "./topology.ts";

export const SNAPSHOT_ROUTES = defineRoutes("Network", {
  importSnapshot: {
    method: "POST",
    path: "/network/snapshots",
    summary: "Import device output: a zip of devices/<host>/<command>.txt, or a terminal's log",
    access: "member",
    query: SnapshotImport,
    takesFile: true,
    reply: ImportedSnapshot,
  },
  listSnapshots: {
    method: "GET",
    path: "/network/snapshots",
    summary: "List the newest snapshots",
    access: "viewer",
    query: z.object({ limit: limit(100) }),
    reply: pageOf(Snapshot),
  },
  deleteSnapshot: {
    method: "DELETE",
    path: "/network/snapshots/{snapshot_id}",
    summary: "Delete a snapshot, and what the tables have from it alone",
    access: "member",
    params: z.object({ snapshot_id: Id }),
  },
  listUnparsedCommands: {
    method: "GET",
    path: "/network/unparsed",
    summary: "What was not parsed, and why",
    access: "viewer",
    reply: pageOf(Unparsed),
  },
  listNetworkChanges: {
    method: "GET",
    path: "/network/changes",
    summary: "What changed in the newest collection or in one snapshot, configurations included",
    access: "viewer",
    query: ChangesQuery,
    reply: NetworkChanges,
  },
  syncInventory: {
    method: "POST",
    path: "/network/sync",
    summary: "Make a registered NetBox's part of netops.devices equal to it",
    access: "member",
    body: InventorySync,
    reply: SyncedInventory,
  },
});

export const PARSER_ROUTES = defineRoutes("Parsers", {
  listParsers: {
    method: "GET",
    path: "/parsers",
    summary: "List the parsers, in order of precedence",
    access: "viewer",
    reply: pageOf(ParserSummary),
  },
  saveParser: {
    method: "POST",
    path: "/parsers",
    summary: "Save a template as the parser for a command",
    access: "member",
    body: NewParser,
    reply: Parser,
  },
  testParser: {
    method: "POST",
    path: "/parsers/test",
    summary: "Try a TextFSM template on some text",
    access: "viewer",
    body: TemplateTest,
    reply: TestResult,
  },
  importParsers: {
    method: "POST",
    path: "/parsers/imported",
    summary: "Import a zip of templates with their index",
    access: "member",
    takesFile: true,
    reply: ParserImport,
  },
  deleteImportedParsers: {
    method: "DELETE",
    path: "/parsers/imported",
    summary: "Remove every imported parser",
    access: "member",
    reply: z.object({ removed: z.number() }),
  },
  getParser: {
    method: "GET",
    path: "/parsers/{parser_id}",
    summary: "Get a parser with its templates",
    access: "viewer",
    params: z.object({ parser_id: z.string().regex(/^\P{Cc}{1,400}$/u) }),
    reply: Parser,
  },
  deleteParser: {
    method: "DELETE",
    path: "/parsers/{parser_id}",
    summary: "Remove a parser",
    access: "member",
    params: z.object({ parser_id: z.string().regex(/^\P{Cc}{1,400}$/u) }),
  },
});

export const TOPOLOGY_ROUTES = defineRoutes("Topology", {
  getTopology: {
    method: "GET",
    path: "/topology",
    summary: "The devices and the links between them",
    access: "viewer",
    reply: WholeNetwork,
  },
  listNeighbors: {
    method: "GET",
    path: "/topology/neighbors",
    summary: "A device's links",
    access: "viewer",
    query: z.object({ device: DeviceName }),
    reply: pageOf(Link).extend(Basis.shape),
  },
  findPaths: {
    method: "GET",
    path: "/topology/paths",
    summary: "The paths between two devices",
    access: "viewer",
    query: PathQuery,
    reply: Paths.extend(Basis.shape),
  },
  findWeakPoints: {
    method: "GET",
    path: "/topology/weak-points",
    summary: "The single points of failure",
    access: "viewer",
    reply: WeakPoints.extend(Basis.shape),
  },
  findImpact: {
    method: "POST",
    path: "/topology/impact",
    summary: "What is cut off if devices or links fail",
    access: "viewer",
    body: Failure,
    reply: Impact.extend(Basis.shape),
  },
});

export const HEALTH_PROFILE_ROUTES = defineRoutes("Health profiles", {
  listHealthProfiles: {
    method: "GET",
    path: "/health-profiles",
    summary: "List the health profiles",
    access: "viewer",
    reply: pageOf(Profile),
  },
  getHealthProfile: {
    method: "GET",
    path: "/health-profiles/{profile}",
    summary: "Get a health profile",
    access: "viewer",
    params: z.object({ profile: ProfileName }),
    reply: Profile,
  },
  runHealthProfile: {
    method: "GET",
    path: "/health-profiles/{profile}/report",
    summary: "Run a profile's checks",
    access: "viewer",
    params: z.object({ profile: ProfileName }),
    reply: HealthReport,
  },
  saveHealthProfile: {
    method: "PUT",
    path: "/health-profiles/{profile}",
    summary: "Save a health profile",
    access: "member",
    params: z.object({ profile: ProfileName }),
    query: z.object({
      replace: z.stringbool().default(true).describe("With false, a name in use is refused"),
    }),
    body: ProfileDefinition,
    reply: Profile,
  },
  deleteHealthProfile: {
    method: "DELETE",
    path: "/health-profiles/{profile}",
    summary: "Delete a health profile",
    access: "member",
    params: z.object({ profile: ProfileName }),
  },
});

declare module "../../../shared/route.ts" {
  interface RouteGroups {
    snapshot: typeof SNAPSHOT_ROUTES;
    parser: typeof PARSER_ROUTES;
    topology: typeof TOPOLOGY_ROUTES;
    healthProfile: typeof HEALTH_PROFILE_ROUTES;
  }
}
