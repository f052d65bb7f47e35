import { mapKeys } from "es-toolkit";

export type Labels = Record<string, string>;

/** Labels as columns under their own names. One whose name a row already uses becomes `label_<name>`. */
export const labelColumns = (labels: Labels | undefined, taken: string[]): Labels =>
  mapKeys(labels ?? {}, (_value, name) => (taken.includes(name) ? `label_${name}` : name));
