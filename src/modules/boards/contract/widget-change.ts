/** A new value for one field of a widget's `config` or `data`. `node` is the widget's place in `nodes`. */
export interface WidgetChange {
  node: number;
  part: "config" | "data";
  field: string;
  value: unknown;
}

declare module "../../../shared/jobs.ts" {
  interface Jobs {
    /** Changes just these widgets in a board's YAML, even where others share their fields through an anchor. */
    changeWidgets(yaml: string, changes: WidgetChange[]): Promise<string>;
  }
}
