/** A new value for one option of a widget's config. `node` is the widget's place in `nodes`. */
export interface ConfigChange {
  node: number;
  option: string;
  value: string;
}

declare module "../../../shared/jobs.ts" {
  interface Jobs {
    /** Changes just these widgets in a board's YAML, even where others share their config through an anchor. */
    changeConfigs(yaml: string, changes: ConfigChange[]): Promise<string>;
  }
}
