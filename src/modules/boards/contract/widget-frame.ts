// A custom widget's code runs in a worker, which has no page. It describes what it drew, and the frame around
// it shows that.
//
//   page ──ToWidget──▶ frame ──ToWidget──▶ worker ──FromWidget──▶ frame ──FrameReport──▶ page

import type { Cell, Rows } from "../../../shared/tables.ts";

export const FRAME_PATH = "/app/widget-frame";

/** What a custom widget's default export, a Preact component, is given. */
export interface WidgetProps {
  columns: string[];
  rows: Record<string, string | number | null>[];
  config: Record<string, unknown>;
  theme: "light" | "dark";
  width: number;
  height: number;
}

/**
 * The tags that a widget may draw. None can load a URL or navigate, except through CSS, which the frame's policy
 * blocks.
 */
export const WIDGET_TAGS = new Set(
  `div span p h1 h2 h3 h4 h5 h6 section header footer figure figcaption blockquote pre code b strong i em small
  sub sup mark time br hr ul ol li dl dt dd table caption thead tbody tfoot tr th td button label input select
  option progress meter style svg g defs title desc path rect circle ellipse line polyline polygon text tspan
  linearGradient radialGradient stop clipPath mask pattern marker`.split(/\s+/),
);

export const WIDGET_EVENTS =
  `click dblclick input change keydown focusin focusout mouseenter mouseleave mouseover
  mouseout mousemove pointerenter pointerleave pointerdown pointermove pointerup`.split(/\s+/);

export const MAX_DRAWN_NODES = 20_000;

export interface DrawnElement {
  id: number;
  tag: string;
  attributes: Record<string, string>;
  events: string[];
  children: Drawn[];
}

export type Drawn = DrawnElement | string;

export type ToWidget =
  | { type: "draw"; code: string; props: WidgetProps }
  | { type: "event"; id: number; name: string; fields: object; target: object };

export type FromWidget =
  { type: "drawn"; nodes: Drawn[] } | { type: "failed"; message: string; stack?: string };

export type FrameReport = { type: "ready" } | { type: "failed"; message: string };

/** Rows that are written out, in a board or a widget's example, as a table. */
export function tableOf(records: Record<string, unknown>[]): Rows {
  const columns = [...new Set(records.flatMap(Object.keys))];
  const cellOf = (record: Record<string, unknown>, name: string): Cell => {
    const value = (Object.hasOwn(record, name) ? record[name] : null) ?? null;
    return value === null || typeof value === "number" ? value : String(value);
  };
  return {
    columns,
    rows: records.map((record) => columns.map((name) => cellOf(record, name))),
    complete: true,
  };
}

export const dataProps = ({
  columns,
  rows,
}: Omit<Rows, "complete">): Pick<WidgetProps, "columns" | "rows"> => ({
  columns,
  rows: rows.map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at] ?? null]))),
});
