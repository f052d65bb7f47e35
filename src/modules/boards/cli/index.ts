import type { CliModule } from "../../../cli/module.ts";
import { slashCommands } from "../contract/slash-commands.ts";
import { addBoardCommands } from "./boards.ts";
import { findBoard } from "./find-board.ts";
import { addWidgetCommands } from "./widgets.ts";

export const boards: CliModule = {
  commands: { Boards: [addBoardCommands, addWidgetCommands] },
  otherNames: { dashboards: "boards" },
  slashCommands,
  questionOptions: [
    {
      flags: "--board <board>",
      description: "the board to work on, by its title or id",
      toConfig: async (client, typed) => ({ board_id: (await findBoard(client, typed)).id }),
    },
  ],
};
