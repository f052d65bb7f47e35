import { chunk } from "es-toolkit";
import { hideInData } from "../../../../shared/secrets/index.ts";

const ROWS_AT_ONCE = 1000;

/** Only its owner may see a file's secrets, and a handle can be read by anyone who reads its thread. */
export const withoutSecrets = (columns: string[], lines: string): string =>
  chunk(lines.split("\n"), ROWS_AT_ONCE)
    .flatMap((some): string[] => {
      const rows: unknown[] = JSON.parse(`[${some.join()}]`);
      return hideInData({ columns, rows }).rows.map((row) => JSON.stringify(row));
    })
    .join("\n");
