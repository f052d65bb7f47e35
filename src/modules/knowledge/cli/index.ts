import type { CliModule } from "../../../cli/module.ts";
import { slashCommands } from "../contract/slash-commands.ts";
import { addKnowledgeCommands } from "./kb.ts";
import { knowledgeSearchView, webSearchView } from "./sources.ts";

export const knowledge: CliModule = {
  commands: { Data: [addKnowledgeCommands] },
  otherNames: { knowledge: "kb", documents: "kb", docs: "kb", notes: "kb" },
  slashCommands,
  resultViews: { web_search: webSearchView, search_knowledge: knowledgeSearchView },
};
