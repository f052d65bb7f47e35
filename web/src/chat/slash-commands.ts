import { slashCommands as agents } from "../../../src/modules/agents/contract/slash-commands.ts";
import { slashCommands as boards } from "../../../src/modules/boards/contract/slash-commands.ts";
import { slashCommands as code } from "../../../src/modules/code/contract/slash-commands.ts";
import { slashCommands as data } from "../../../src/modules/data/contract/slash-commands.ts";
import { slashCommands as knowledge } from "../../../src/modules/knowledge/contract/slash-commands.ts";
import { slashCommands as services } from "../../../src/modules/services/contract/slash-commands.ts";

export const SLASH_COMMANDS = [...data, ...code, ...knowledge, ...boards, ...services, ...agents];
