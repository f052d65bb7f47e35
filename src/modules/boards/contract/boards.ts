import { z } from "zod";
import { Id, JsonObject, Label, NodeId, Timestamp } from "../../../shared/common.ts";
import { Cell, Rows } from "../../../shared/tables.ts";
import { Sql } from "../../data/contract/data.ts";
import { BOARD_LIMITS } from "./limits.ts";

const Coordinate = z.number().min(-1_000_000).max(1_000_000);
const Length = z.number().min(80).max(4000);

export const Position = z.strictObject({ x: Coordinate, y: Coordinate });
export const Size = z.strictObject({ width: Length, height: Length });

const Refresh = z.number().int().min(5).max(86_400).describe("Seconds between refreshes");

const SOURCES = ["rows", "result_id", "sql", "service"] as const;

export const WidgetData = z
  .strictObject({
    rows: z
      .array(z.record(z.string(), z.union([Cell, z.boolean()])))
      .max(BOARD_LIMITS.widgetRows)
      .optional(),
    result_id: Id.optional(),
    sql: Sql.optional().describe("It can use a filter's value as :id"),
    service: z.string().max(100).optional().describe("A registered service to GET from"),
    path: z.string().max(2000).optional(),
    params: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).optional(),
    refresh: Refresh.optional(),
  })
  .refine(
    (data) => SOURCES.filter((source) => data[source] !== undefined).length === 1,
    "Give exactly one of rows, result_id, sql and service",
  )
  .refine(
    ({ service, path, params }) => service !== undefined || (path ?? params) === undefined,
    "path and params go with service",
  );
export type WidgetData = z.infer<typeof WidgetData>;

export const Widget = z.strictObject({
  id: NodeId,
  type: z.string().max(120),
  title: z.string().max(200).optional(),
  position: Position,
  size: Size,
  data: WidgetData.optional(),
  config: JsonObject.default({}),
});
export type Widget = z.infer<typeof Widget>;

export const Edge = z.strictObject({
  id: NodeId,
  source: NodeId,
  target: NodeId,
  label: z.string().max(200).optional(),
});

const filter = {
  id: z.string().regex(/^[a-z]\w{0,39}$/i, "Expected a name that SQL can use as :name"),
  label: z.string().max(100).optional(),
};
const Choice = z.union([z.string().max(200), z.number()]);

export const Filter = z.discriminatedUnion("type", [
  z.strictObject({
    ...filter,
    type: z.literal("select"),
    options: z.array(Choice).min(1).max(500),
    default: Choice.optional(),
  }),
  z.strictObject({ ...filter, type: z.literal("date"), default: z.iso.date().optional() }),
]);
export type Filter = z.infer<typeof Filter>;

const listOf = <T extends z.ZodType>(item: T, most: number, noun: string) =>
  z
    .array(item)
    .max(most, `A board may have ${most} ${noun} at most.`)
    .nullish()
    .transform((items) => items ?? []);

export const BoardDocument = z
  .strictObject({
    version: z.literal(1, "Expected 1, without quotes."),
    meta: z.strictObject({
      title: Label,
      description: z.string().max(2000).optional(),
      refresh: Refresh.optional(),
    }),
    filters: listOf(Filter, 20, "filters"),
    nodes: listOf(Widget, BOARD_LIMITS.boardWidgets, "widgets"),
    edges: listOf(Edge, BOARD_LIMITS.boardEdges, "edges"),
  })
  .meta({ id: "BoardDocument" });
export type BoardDocument = z.infer<typeof BoardDocument>;

export const Sharing = z.enum(["private", "view", "edit"]).describe("What teammates may do");

export const BoardSummary = z
  .object({
    id: z.string(),
    title: z.string(),
    revision: z.number(),
    widgets: z.number(),
    user_id: z.string(),
    sharing: Sharing,
    can_edit: z.boolean(),
    updated_at: Timestamp,
  })
  .meta({ id: "BoardSummary" });
export type BoardSummary = z.infer<typeof BoardSummary>;

export const Board = BoardSummary.extend({
  yaml: z.string(),
  board: BoardDocument,
  can_undo: z.boolean(),
}).meta({ id: "Board" });
export type Board = z.infer<typeof Board>;

export const BoardYaml = z
  .string()
  .max(BOARD_LIMITS.boardChars, `A board may have ${BOARD_LIMITS.boardChars} characters at most`);

export const NewBoard = z.object({
  title: Label.optional().describe("With `yaml`, it replaces the title there"),
  yaml: BoardYaml.optional().describe("A board to import"),
  thread_id: Id.optional().describe("A thread of yours that is to work on it"),
});

export const PathEdit = z.object({
  path: z.string().max(500).describe("Such as nodes[?id='sales'].title or nodes[0].position.x"),
  action: z.enum(["set", "append", "delete"]),
  value: z.unknown().optional(),
});
export type PathEdit = z.infer<typeof PathEdit>;

export const PathEdits = z.array(PathEdit).min(1).max(BOARD_LIMITS.boardEdges);

export const NewWidget = z.object({
  type: z.string().max(120),
  id: NodeId.optional(),
  title: z.string().max(200).optional(),
  data: WidgetData.optional(),
  config: JsonObject.optional().describe("Fields that are left out are chosen from the data's columns"),
  size: Size.optional(),
});
export type NewWidget = z.infer<typeof NewWidget>;

export const Problem = z
  .object({
    path: z.string(),
    message: z.string(),
    line: z.number().optional().describe("In the YAML, from 1"),
  })
  .meta({ id: "Problem" });
export type Problem = z.infer<typeof Problem>;

export const Verdict = z.object({ valid: z.boolean(), problems: z.array(Problem) });
export type Verdict = z.infer<typeof Verdict>;

export const Revision = z
  .object({
    revision: z.number(),
    user_id: z.string(),
    by_agent: z.boolean(),
    changed: z.array(z.string()),
    created_at: Timestamp,
  })
  .meta({ id: "BoardRevision" });

export const DataRequest = z.object({
  widget_ids: z.array(NodeId).max(BOARD_LIMITS.boardWidgets).optional().describe("All by default"),
  filters: z
    .record(z.string(), Choice.nullable())
    .default({})
    .describe("Null for no choice. One that is left out has its default"),
});
export type DataRequest = z.infer<typeof DataRequest>;

export const BoardData = z
  .object({
    widgets: z.record(z.string(), z.number().describe("Its place in `sources`")),
    sources: z
      .array(z.union([Rows, z.object({ error: z.string() })]))
      .describe("Widgets with the same data share one"),
    custom: z
      .record(z.string(), z.object({ code: z.string() }).nullable())
      .describe("By type. Null for one that was taken down"),
  })
  .meta({ id: "BoardData" });
export type BoardData = z.infer<typeof BoardData>;

export const LinkColumns = z.record(NodeId, z.array(z.string().max(1000)).max(1000));
export type LinkColumns = z.infer<typeof LinkColumns>;

export const LinkRequest = z.object({
  revision: z.number().optional().describe("Refuses if the board has moved on from this"),
  columns: LinkColumns.default({}).describe(
    "By custom widget, the columns that become public. One that is left out gets those that its config names",
  ),
});
export type LinkRequest = z.infer<typeof LinkRequest>;

export const BoardLink = z
  .object({
    id: z.string(),
    revision: z.number(),
    created_at: Timestamp,
    is_behind: z.boolean().describe("The board has edits that the link does not show"),
    columns: LinkColumns.describe(
      "What is public of each custom widget, and of each table that names no columns",
    ),
    url: z.string().optional().describe("Shown once"),
  })
  .meta({ id: "BoardLink" });
export type BoardLink = z.infer<typeof BoardLink>;

export const LinkedBoard = z.object({
  board: BoardDocument.describe("Without its widgets' queries"),
  refresh: z.record(z.string(), z.number()).describe("Seconds, for each widget that is live"),
});
export type LinkedBoard = z.infer<typeof LinkedBoard>;

/** What an agent can ask of the page that shows its conversation. */
export const ClientAction = z.object({
  action: z.enum(["open_board", "open_document", "open_widget_editor", "show_toast", "refresh"]),
  id: z
    .string()
    .max(120)
    .optional()
    .describe("Of the document or widget, or of a board other than this thread's"),
  message: z.string().max(200).optional().describe("For a toast"),
});
export type ClientAction = z.infer<typeof ClientAction>;

export type YamlOutcome =
  { status: "read"; yaml: string; value: unknown } | { status: "refused"; problem: Problem };

/** A board's YAML is parsed and edited in the sandbox. */
interface BoardJobs {
  /** Applies edits, keeping comments. With none, the text comes back as it was. */
  editYaml(yaml: string, edits: PathEdit[]): Promise<YamlOutcome>;
  /** The line at which each path, or the nearest part of it that exists, begins. */
  linesOf(yaml: string, paths: string[]): Promise<(number | undefined)[]>;
}

declare module "../../../shared/jobs.ts" {
  interface Jobs extends BoardJobs {}
}
