import { slashCommands as agents } from "../modules/agents/contract/slash-commands.ts";
import { slashCommands as boards } from "../modules/boards/contract/slash-commands.ts";
import { slashCommands as code } from "../modules/code/contract/slash-commands.ts";
import { slashCommands as data } from "../modules/data/contract/slash-commands.ts";
import { slashCommands as knowledge } from "../modules/knowledge/contract/slash-commands.ts";
import { slashCommands as services } from "../modules/services/contract/slash-commands.ts";

export const SLASH_COMMANDS = [...data, ...code, ...knowledge, ...boards, ...services, ...agents];
