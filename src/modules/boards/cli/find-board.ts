import { CliError } from "../../../cli/failure.ts";
import { pickOne } from "../../../cli/ids.ts";
import { allItems } from "../../../cli/pages.ts";
import type { Client } from "../../../shared/client.ts";
import type { Board, BoardSummary } from "../contract/boards.ts";

/** Finds a board by its title or a part of its id. */
export const findBoard = async (client: Client, typed: string): Promise<BoardSummary> =>
  pickOne("board", typed, await allItems(client, "/boards"), ({ id, title }) => [id, title]);

export async function readBoard(client: Client, params: { board_id: string }): Promise<Board> {
  const board = await client.request("GET", "/boards/{board_id}", { params });
  // The route answers with no body only when it is asked for changes since a revision.
  if (!board) throw new CliError("bad_reply", "The server sent no board.");
  return board;
}
