import type { Module } from "../../../core/module.ts";
import { slashCommands } from "../contract/slash-commands.ts";
import { entries, passages } from "./postgres-schema.ts";
import { prefetch } from "./prefetch.ts";
import { findNotes } from "./relevance/find.ts";
import { knowledgeRoutes } from "./routes.ts";
import { hasNotes } from "./store.ts";
import { tools } from "./tools.ts";
import { readUrl } from "./web/read-url.ts";
import { webSearch } from "./web/web-search.ts";

export const knowledge: Module = {
  routes: knowledgeRoutes,
  tools: [...tools, readUrl, webSearch],
  slashCommands,
  prefetch,
  findNotes,
  names: async (db) => ({ hasNotes: await hasNotes(db) }),
  tables: [
    { table: passages, key: [passages.entry_id, passages.start], hidden: ["terms"] },
    { table: entries, key: [entries.id] },
  ],
};
