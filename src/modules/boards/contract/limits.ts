import { MB } from "../../../shared/limits.ts";

export const BOARD_LIMITS = {
  boards: 500,
  boardWidgets: 200,
  boardEdges: 1000,
  boardChars: 500_000,
  boardRevisions: 100,
  customWidgets: 100,
  widgetVersions: 200,
  widgetFileChars: 50_000,
  publishedVersions: 1000,
  widgetRows: 20_000,
  /** What one request for a board's data gives. It has to cross RPC, which stops at 32 MiB. */
  boardDataBytes: 24 * MB,
  filterOptions: 500,
} as const;
