export type { Server } from "../scripts/harness/server.ts";

export interface Figure {
  name: string;
  value: number;
  unit: string;
  /** The most that the value may be. */
  target?: number;
  /** The least that it may be. */
  floor?: number;
}
