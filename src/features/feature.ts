import type { Tool } from "../engine/tool.ts";
import type { Route } from "../http/route.ts";
import type { Workspace } from "../platform/workspace.ts";

export interface Feature {
  /** The heading of its routes in the API reference. */
  name: string;
  routes: Route[];
  tools?: Tool[];
  /** Adds the feature's part of the sample lab. Running it again does no harm. */
  seed?(workspace: Workspace): Promise<unknown>;
}
