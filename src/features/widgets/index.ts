import type { CustomWidgets } from "../boards/index.ts";
import type { Feature } from "../feature.ts";

export const customWidgets: CustomWidgets = {
  search: async () => [],
  find: async () => undefined,
  checkConfig: async () => [],
  codeOf: async () => ({}),
};

export const widgets: Feature = { name: "Custom widgets", routes: [] };
