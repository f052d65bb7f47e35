import { z } from "zod";
import { Label, Timestamp } from "../../../shared/common.ts";
import { BOARD_LIMITS } from "./limits.ts";
import { WidgetKind } from "./widgets.ts";

export const WIDGET_FILES = ["manifest.json", "widget.tsx"] as const;
export const WidgetFile = z.enum(WIDGET_FILES);
export type WidgetFile = z.infer<typeof WidgetFile>;

export const WidgetId = z.string().regex(/^[a-z0-9-]{1,60}$/, "Expected a widget's id, without a version");

export const WidgetVersion = z.number().int().min(1).max(BOARD_LIMITS.widgetVersions);

export const WidgetSource = z
  .string()
  .max(
    BOARD_LIMITS.widgetFileChars,
    `A widget's file may have ${BOARD_LIMITS.widgetFileChars} characters at most`,
  );

export const WidgetFiles = z.record(WidgetFile, WidgetSource);
export type WidgetFiles = z.infer<typeof WidgetFiles>;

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
  files: WidgetFiles,
  problems: z.array(WidgetProblem).describe("What the last check of these files found"),
  build: WidgetBuild.nullable().describe("The newest version that passed its check"),
  is_checked: z.boolean().describe("Whether `build` was made from these files"),
}).meta({ id: "CustomWidget" });
export type CustomWidget = z.infer<typeof CustomWidget>;

export const WidgetPreview = z
  .object({ problems: z.array(WidgetProblem), build: WidgetBuild.nullable() })
  .meta({ id: "WidgetPreview" });

/** What the code worker makes of `widget.tsx`. It has no code if it does not compile. */
export interface CompiledWidget {
  code?: string;
  problems: WidgetProblem[];
}

export function splitType(type: string): { id: string; version: number | undefined } {
  const [, id = type, version] = /^(.*)@([1-9]\d{0,5})$/.exec(type) ?? [];
  return { id, version: version === undefined ? undefined : Number(version) };
}

export const NewCustomWidget = z.object({
  name: Label.max(80),
  description: Label.describe("What it shows and when to choose it"),
});
