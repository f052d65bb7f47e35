import { z } from "zod";
import { Timestamp } from "./common.ts";
import { WidgetKind } from "./widgets.ts";

export const WIDGET_FILES = ["manifest.json", "widget.tsx"] as const;
export const WidgetFile = z.enum(WIDGET_FILES);
export type WidgetFile = z.infer<typeof WidgetFile>;

export const WidgetProblem = z
  .object({ file: WidgetFile, line: z.number().optional().describe("From 1"), message: z.string() })
  .meta({ id: "WidgetProblem" });
export type WidgetProblem = z.infer<typeof WidgetProblem>;

/** One version of a custom widget, which never changes. */
export const WidgetBuild = WidgetKind.extend({
  code: z.string().describe("CommonJS that requires only `preact`, `preact/hooks` and `preact/jsx-runtime`"),
}).meta({ id: "WidgetBuild" });
export type WidgetBuild = z.infer<typeof WidgetBuild>;

export const CustomWidgetSummary = z
  .object({
    id: z.string().describe("Its type, without a version"),
    name: z.string(),
    published: z.array(z.number()).describe("The versions that have been published"),
    listing: z.enum(["private", "listed", "unlisted", "taken_down"]),
    updated_at: Timestamp,
  })
  .meta({ id: "CustomWidgetSummary" });
export type CustomWidgetSummary = z.infer<typeof CustomWidgetSummary>;

export const CustomWidget = CustomWidgetSummary.extend({
  files: z.record(WidgetFile, z.string()),
  problems: z.array(WidgetProblem).describe("What the last check of these files found"),
  build: WidgetBuild.nullable().describe("The newest version that passed its check"),
  is_checked: z.boolean().describe("Whether `build` was made from these files"),
}).meta({ id: "CustomWidget" });
export type CustomWidget = z.infer<typeof CustomWidget>;

/** What a custom widget's default export, a Preact component, is given. */
export interface WidgetProps {
  columns: string[];
  rows: Record<string, string | number | null>[];
  config: Record<string, unknown>;
  theme: "light" | "dark";
  width: number;
  height: number;
}
