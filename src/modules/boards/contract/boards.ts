import { z } from "zod";
import { Id, JsonObject, Label, NodeId, Timestamp } from "../../../shared/common.ts";
import { Cell, Rows } from "../../../shared/tables.ts";
import { Sql } from "../../data/contract/data.ts";
import { BOARD_LIMITS } from "./limits.ts";
import { durationMs } from "./time-range.ts";
import { NotDrawn, WidgetRows } from "./widgets.ts";

const Coordinate = z.number().min(-1_000_000).max(1_000_000);
const Length = z.number().min(80).max(4000);

export const Position = z.strictObject({ x: Coordinate, y: Coordinate });
export const Size = z.strictObject({ width: Length, height: Length });

const Refresh = z.number().int().min(5).max(86_400).describe("Seconds between refreshes");

const Moment = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()], "Expected a time such as 2027-01-31T09:00:00Z")
  .refine(
    (text) => /^\d{4}-/.test(new Date(Date.parse(text) || 0).toISOString()),
    "Expected a year up to 9999",
  );

export const TimeSpan = z
  .strictObject({ from: Moment, to: Moment })
  .refine(({ from, to }) => !(Date.parse(from) >= Date.parse(to)), "Expected from to be before to");
export type TimeSpan = z.infer<typeof TimeSpan>;

const EXPECTED_RANGE = "Expected a duration such as 30m or 7d, or from and to as ISO 8601 with an offset";

export const TimeRange = z
  .union(
    [z.string().refine((text) => durationMs(text) !== undefined, EXPECTED_RANGE), TimeSpan],
    EXPECTED_RANGE,
  )
  .describe("The last 30m, 12h, 7d and so on, or from and to");
export type TimeRange = z.infer<typeof TimeRange>;

const query = {
  sql: Sql.optional().describe(
    "Takes :filter_id, :time_from, :time_to. With path, the reply is the table source",
  ),
  service: z.string().max(100).optional().describe("An API to GET from, or a database"),
  path: z.string().max(2000).optional(),
  params: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).optional(),
  refresh: Refresh.optional(),
};

const goWithService = z.refine<{ service?: string; path?: string; params?: object }>(
  ({ service, path, params }) => service !== undefined || (path ?? params) === undefined,
  "path and params go with service",
);

/** Data that is fetched again at each refresh. */
export const LiveSource = z
  .strictObject(query)
  .refine(({ sql, service }) => (sql ?? service) !== undefined, "Give sql, service or both")
  .check(goWithService);
export type LiveSource = z.infer<typeof LiveSource>;

export const WidgetData = z
  .strictObject({
    rows: z
      .array(z.record(z.string(), z.union([Cell, z.boolean()])))
      .max(BOARD_LIMITS.widgetRows)
      .optional(),
    result_id: Id.optional(),
    ...query,
  })
  .refine(
    ({ rows, result_id, sql, service }) =>
      [rows, result_id, sql ?? service].filter((source) => source !== undefined).length === 1,
    "Give exactly one of rows, result_id, sql and service. Only sql and service go together",
  )
  .check(goWithService);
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
export const Choice = z.union([z.string().max(200), z.number()]);
export type Choice = z.infer<typeof Choice>;

export const Filter = z.discriminatedUnion("type", [
  z.strictObject({
    ...filter,
    type: z.literal("select"),
    options: z
      .union(
        [z.array(Choice).min(1).max(BOARD_LIMITS.filterOptions), LiveSource],
        "Expected a list, or a source such as { sql: … }",
      )
      .describe("A list, or a source whose first column has them"),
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
      refresh: z.union([Refresh, z.literal("off")], "Expected 5 to 86400 seconds, or off").optional(),
      time_range: TimeRange.optional(),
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
  can_undo: z.boolean().describe("You have a change of your own to take back"),
  can_redo: z.boolean(),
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
    undoes: z.number().nullable().describe("For an undo, the revision that it took back"),
    redoes: z.number().nullable().describe("For a redo, the undo that it took back"),
    created_at: Timestamp,
  })
  .meta({ id: "BoardRevision" });

export const FilterChoices = z.record(z.string(), Choice.nullable());
export type FilterChoices = z.infer<typeof FilterChoices>;

export const DataRequest = z.object({
  widget_ids: z.array(NodeId).max(BOARD_LIMITS.boardWidgets).optional().describe("All by default"),
  filters: FilterChoices.default({}).describe("Null for no choice. One that is left out has its default"),
  time_range: TimeRange.optional(),
  max_age: z
    .number()
    .min(0)
    .optional()
    .describe("Seconds. Data that is older, or older than its refresh period, is fetched again"),
});
export type DataRequest = z.infer<typeof DataRequest>;

export const FilterOptions = z.object({
  values: z.array(Choice),
  complete: z.boolean(),
  error: z.string().optional(),
});
export type FilterOptions = z.infer<typeof FilterOptions>;

export const BoardData = z
  .object({
    widgets: z.record(z.string(), z.number().describe("Its place in `sources`")),
    sources: z
      .array(z.union([WidgetRows, z.object({ error: z.string(), problem: NotDrawn.optional() })]))
      .describe("Widgets with the same data share one"),
    custom: z
      .record(z.string(), z.object({ code: z.string() }).nullable())
      .describe("By type. Null for one that was taken down"),
    time_range: TimeSpan.describe("The range as two times"),
    live: z
      .record(
        z.string(),
        z.object({
          age_ms: z.number().describe("How long ago its data was fetched"),
          time_range: TimeSpan.optional().describe(
            "What it was fetched for, if it follows the board's range",
          ),
        }),
      )
      .describe("By widget, for those that refresh"),
    options: z.record(z.string(), FilterOptions).describe("By filter, for those that have a query"),
  })
  .meta({ id: "BoardData" });
export type BoardData = z.infer<typeof BoardData>;

export const PreviewRequest = z.object({
  board_id: Id.optional().describe("The board whose filters and time range it gets"),
  data: WidgetData,
  type: z.string().max(120).optional(),
  config: JsonObject.optional().describe("With `type`, the rows are checked against it"),
  filters: FilterChoices.default({}).describe("Values by name, in place of the defaults"),
  time_range: TimeRange.optional(),
});
export type PreviewRequest = z.infer<typeof PreviewRequest>;

export const Preview = Rows.extend({
  error: z.string().optional().describe("Why the widget would not be drawn"),
  problem: NotDrawn.optional(),
  time_range: TimeSpan.optional().describe("What the rows were fetched for, if the source follows the range"),
}).meta({ id: "WidgetPreview" });
export type Preview = z.infer<typeof Preview>;

export const LinkColumns = z.record(NodeId, z.array(z.string().max(1000)).max(1000));
export type LinkColumns = z.infer<typeof LinkColumns>;

export const LinkRequest = z.object({
  revision: z.number().optional().describe("Refuses if the board has moved on from this"),
  columns: LinkColumns.default({}).describe(
    "By custom widget, the columns that become public. One that is left out gets those that its config names",
  ),
  time_range: TimeRange.optional().describe("Visitors see nothing outside it. The board's by default"),
  filters: FilterChoices.optional().describe(
    "Visitors cannot change a filter that has a value here. An update keeps these and the range, unless it gives others",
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
    time_range: TimeRange,
    filters: FilterChoices.describe("A value is fixed. Null is where the filter starts"),
    url: z.string().optional().describe("Shown once"),
  })
  .meta({ id: "BoardLink" });
export type BoardLink = z.infer<typeof BoardLink>;

export const LinkedBoard = z.object({
  board: BoardDocument.describe("Without its queries, and with the link's time range and filter values"),
  fixed_filters: z.array(z.string()).describe("The ids of those that a visitor cannot change"),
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
