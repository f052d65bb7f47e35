import { pickOne } from "../../../cli/ids.ts";
import { allItems } from "../../../cli/pages.ts";
import type { Client } from "../../../shared/client.ts";
import type { BoardSummary } from "../contract/boards.ts";

/** Finds a board by its title or a part of its id. */
export const findBoard = async (client: Client, typed: string): Promise<BoardSummary> =>
  pickOne("board", typed, await allItems(client, "/boards"), ({ id, title }) => [id, title]);
