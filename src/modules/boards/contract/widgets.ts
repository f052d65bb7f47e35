import { z } from "zod";
import { JsonObject } from "../../../shared/common.ts";
import { Cell } from "../../../shared/tables.ts";

// The built-in widgets. A config option made by `column` or `measure` names a column of the widget's data.

export type ColumnRole = "label" | "measure";

const column = (about: string) => z.string().min(1).meta({ description: about, column: "label" });
const measure = (about: string) => z.string().min(1).meta({ description: about, column: "measure" });
const measures = z
  .union([z.string().min(1), z.array(z.string().min(1)).min(1).max(12)])
  .meta({ description: "The column of numbers, or several", column: "measure" });

const unit = z.string().max(20).optional().describe("Shown with each number, such as % or $");
const series = column("A column whose values each get a colour").optional();
const stacked = z.boolean().optional();

export const WIDGET_CONFIGS = {
  "bar-chart": z.strictObject({
    x: column("The categories"),
    y: measures,
    series,
    stacked,
    horizontal: z.boolean().optional(),
    unit,
  }),
  "line-chart": z.strictObject({
    x: column("The dates or steps, in order"),
    y: measures,
    series,
    smooth: z.boolean().optional(),
    unit,
  }),
  "area-chart": z.strictObject({
    x: column("The dates or steps, in order"),
    y: measures,
    series,
    stacked,
    unit,
  }),
  "pie-chart": z.strictObject({ label: column("The slices"), value: measure("Their sizes"), unit }),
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
    unit,
  }),
  stat: z.strictObject({
    value: measure("The figure, from the first row"),
    previous: measure("An earlier figure to compare with").optional(),
    caption: z.string().max(200).optional(),
    unit,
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
    unit,
  }),
  timeline: z.strictObject({
    date: column("When"),
    label: column("What happened"),
    detail: column("More about it").optional(),
    series,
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
