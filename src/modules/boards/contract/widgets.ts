import { z } from "zod";
import { JsonObject } from "../../../shared/common.ts";
import { Cell, Rows } from "../../../shared/tables.ts";

// The built-in widgets. A config option made by `column` or `measure` names a column of the widget's data.

export type ColumnRole = "label" | "measure";

const column = (about: string) => z.string().min(1).meta({ description: about, column: "label" });
const measure = (about: string) => z.string().min(1).meta({ description: about, column: "measure" });
const measures = z
  .union([z.string().min(1), z.array(z.string().min(1)).min(1).max(12)])
  .meta({ description: "The column of numbers, or several", column: "measure" });

export const AGGREGATES = ["sum", "avg", "min", "max", "count", "first", "last"] as const;
export type Aggregate = (typeof AGGREGATES)[number];

const aggregate = z.enum(AGGREGATES).optional().describe("How rows that fall on one point are joined");

const unit = z
  .string()
  .max(24)
  .optional()
  .meta({
    description:
      "bytes, bytes/s, bits/s, seconds, ms, % (0 to 100) or ratio (0 to 1, shown as %). Other text, such as $, is shown as it is",
    examples: ["bytes", "bytes/s", "bits/s", "seconds", "ms", "%", "ratio", "$"],
  });

const Threshold = z.strictObject({
  value: z.number().describe("In the data's own numbers"),
  level: z.enum(["warning", "critical"]).optional().describe("`critical` by default"),
  below: z.boolean().optional().describe("Low is bad"),
  label: z.string().max(40).optional(),
});
export type Threshold = z.infer<typeof Threshold>;

const thresholds = z.array(Threshold).max(6).optional().describe("Values from which a number is bad");

const series = z
  .union([z.string().min(1), z.array(z.string().min(1)).min(1).max(12)])
  .meta({ description: "A column whose values each get a colour, or several", column: "label" })
  .optional();
const stacked = z.boolean().optional().describe("Only for parts that add up to a whole");

export const WIDGET_CONFIGS = {
  "bar-chart": z.strictObject({
    x: column("The categories or dates"),
    y: measures,
    series,
    aggregate,
    stacked,
    horizontal: z.boolean().optional(),
    unit,
    thresholds,
  }),
  "line-chart": z.strictObject({
    x: column("The times, dates or steps"),
    y: measures,
    series,
    aggregate,
    smooth: z.boolean().optional(),
    unit,
    thresholds,
  }),
  "area-chart": z.strictObject({
    x: column("The times, dates or steps"),
    y: measures,
    series,
    aggregate,
    stacked,
    unit,
    thresholds,
  }),
  "pie-chart": z.strictObject({
    label: column("The slices"),
    value: measure("Their sizes"),
    aggregate,
    unit,
  }),
  "scatter-chart": z.strictObject({
    x: measure("Across"),
    y: measure("Up"),
    series,
    size: measure("Each point's size").optional(),
    label: column("Each point's name").optional(),
  }),
  heatmap: z.strictObject({
    x: column("The columns"),
    y: column("The rows"),
    value: measure("The colour"),
    aggregate,
    unit,
  }),
  stat: z.strictObject({
    value: measure("The figure"),
    previous: measure("An earlier figure to compare with").optional(),
    aggregate: aggregate.describe("How several rows are joined into one figure"),
    caption: z.string().max(200).optional(),
    unit,
    thresholds,
  }),
  table: z.strictObject({
    columns: z
      .array(z.string())
      .min(1)
      .meta({ description: "Which to show, in order", column: "label" })
      .optional(),
  }),
  "rich-text": z.strictObject({ markdown: z.string().max(20_000) }),
  infographic: z.strictObject({
    label: column("Each item's heading"),
    value: measure("Its figure").optional(),
    detail: column("A line about it").optional(),
    layout: z
      .enum(["cards", "steps", "funnel", "ranking"])
      .optional()
      .describe("`cards` by default. The last two need `value`"),
    aggregate: aggregate.describe("Joins the rows of one label. Without it, each row is an item"),
    unit,
  }),
  timeline: z.strictObject({
    date: column("When"),
    label: column("What happened"),
    detail: column("More about it").optional(),
    series: column("A column whose values each get a colour").optional(),
  }),
  "network-graph": z.strictObject({
    source: column("One end of each link"),
    target: column("The other end"),
    source_port: column("Its port. With ports or `state`, a network map is drawn").optional(),
    target_port: column("The other end's port").optional(),
    state: column("up, down or unconfirmed").optional(),
    label: column("Shown on the link").optional(),
    highlight: z.array(z.string()).max(500).optional().describe("Nodes to stand out"),
    directed: z.boolean().optional(),
  }),
};

export type BuiltinType = keyof typeof WIDGET_CONFIGS;
export type ConfigOf<Type extends BuiltinType> = z.infer<(typeof WIDGET_CONFIGS)[Type]>;

export const isBuiltinType = (type: string): type is BuiltinType => Object.hasOwn(WIDGET_CONFIGS, type);

/** Why a built-in widget cannot show its rows truthfully. A link's visitor is given only `reason` and `message`. */
export const NotDrawn = z
  .object({
    reason: z.enum([
      "missing_column",
      "not_numbers",
      "same_point",
      "several_rows",
      "negative_slice",
      "cut_rows",
    ]),
    message: z.string(),
    option: z.string().optional().describe("The option of `config` to change"),
    column: z.string().optional(),
    columns: z.array(z.string()).optional().describe("Those that the data has"),
    point: z.string().optional().describe("Where the rows meet, or the slice"),
    value: Cell.optional(),
    count: z.number().optional().describe("Of rows"),
    series: z
      .array(z.array(z.string()))
      .optional()
      .describe("Each is a `series` that would tell the rows apart"),
  })
  .meta({ id: "NotDrawn" });
export type NotDrawn = z.infer<typeof NotDrawn>;

export const WidgetRows = Rows.extend({
  joined: z
    .object({ fewest: z.number(), most: z.number() })
    .optional()
    .describe("The rows are already joined by the widget's `aggregate`, this many to a point"),
}).meta({ id: "WidgetRows" });
export type WidgetRows = z.infer<typeof WidgetRows>;

export const WidgetExample = z.object({
  data: z.object({ rows: z.array(z.record(z.string(), z.union([Cell, z.boolean()]))) }).optional(),
  config: JsonObject,
});

/** A kind of widget that a board can use. */
export const WidgetKind = z
  .object({
    type: z.string().describe("A custom widget's ends in its version, such as `@2`"),
    source: z.enum(["builtin", "own", "marketplace"]),
    name: z.string(),
    description: z.string(),
    schema: JsonObject.describe(
      'JSON Schema for `config`. A property with `"column": "label"` or `"measure"` names a column',
    ),
    example: WidgetExample.describe("It has `data` if the widget needs any"),
    size: z.object({ width: z.number(), height: z.number() }),
  })
  .meta({ id: "WidgetKind" });
export type WidgetKind = z.infer<typeof WidgetKind>;
