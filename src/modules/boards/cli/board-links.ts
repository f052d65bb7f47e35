import type { Command } from "commander";
import type { Cli } from "../../../cli/cli.ts";
import { CliError } from "../../../cli/failure.ts";
import { pickOne, shortId } from "../../../cli/ids.ts";
import { allItems } from "../../../cli/pages.ts";
import { note } from "../../../cli/terminal/output.ts";
import { oneLine } from "../../../cli/terminal/plain-text.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import { localTime } from "../../../cli/terminal/time.ts";
import type { Client } from "../../../shared/client.ts";
import { plural } from "../../../shared/text.ts";
import type { BoardLink, LinkColumns } from "../contract/boards.ts";
import { findBoard, readBoard } from "./find-board.ts";
import { describeRange, filtersOf, type RangeOptions, rangeOf, withRange } from "./view.ts";

function addColumns(typed: string, earlier: LinkColumns = {}): LinkColumns {
  const [, widget, names] = /^([^=]+)=(.*)$/.exec(typed) ?? [];
  if (!widget)
    throw new CliError("usage", "--columns takes a widget's id and its columns, as in gauge=site,load.");
  return { ...earlier, [widget.trim()]: (names ?? "").split(",").flatMap((name) => name.trim() || []) };
}

const paramsOf = async (client: Client, board: string): Promise<{ board_id: string }> => ({
  board_id: (await findBoard(client, board)).id,
});

const pickLink = (typed: string, links: BoardLink[]): BoardLink =>
  pickOne("link", typed, links, ({ id }) => [id, null]);

const scopeOf = ({ time_range, filters }: Pick<BoardLink, "time_range" | "filters">): string =>
  [
    describeRange(time_range),
    ...Object.entries(filters).flatMap(([id, value]) => (value === null ? [] : `${id}=${value}`)),
  ].join(", ");

interface LinkOptions extends RangeOptions {
  columns?: LinkColumns;
  update?: string;
}

export function addLinkCommands(cli: Cli, boards: Command): void {
  withRange(boards.command("link <board> [filter=value...]"))
    .description(
      "print a read-only link to the board as it is now, which keeps to this range and these filters",
    )
    .option(
      "--columns <widget=a,b>",
      "the columns of a custom widget that become public; repeat it for each",
      addColumns,
    )
    .option("--update <link>", "bring this link up to date, in place of making one")
    .action(async (board: string, typed: string[], { columns, update, ...range }: LinkOptions) => {
      const client = cli.client();
      const params = await paramsOf(client, board);
      const old = update && pickLink(update, await allItems(client, "/boards/{board_id}/links", { params }));
      const given = typed.length > 0 ? filtersOf(await readBoard(client, params), typed) : undefined;
      // Naming one filter in an update must not lift the others.
      const body = {
        columns,
        time_range: rangeOf(range),
        filters: given && { ...(old ? old.filters : {}), ...given },
      };
      const link = await (old
        ? client.request("PUT", "/boards/{board_id}/links/{link_id}", {
            params: { ...params, link_id: old.id },
            body,
          })
        : client.request("POST", "/boards/{board_id}/links", { params, body }));
      for (const [widget, names] of Object.entries(link.columns))
        note(oneLine(`Public in ${widget}: ${names.join(", ") || "no columns. Name them with --columns"}`));
      if (body.time_range ?? given) note(oneLine(`It keeps to ${scopeOf(link)}.`));
      cli.show(link, link.url ?? `The link now shows revision ${link.revision}.`);
    });

  boards
    .command("links <board>")
    .description("list the board's links, and say which are behind it")
    .action(async (board: string) => {
      const client = cli.client();
      const links = await allItems(client, "/boards/{board_id}/links", {
        params: await paramsOf(client, board),
      });
      const rows = links.map(({ id, revision, is_behind, created_at, ...scope }) => [
        shortId(id),
        revision,
        is_behind ? "behind" : "current",
        localTime(created_at),
        scopeOf(scope),
      ]);
      cli.show(
        links,
        rows.length > 0 ? formatTable(["LINK", "REVISION", "STATE", "MADE", "KEEPS TO"], rows) : "No links.",
      );
    });

  boards
    .command("unlink <board> [link]")
    .description("revoke one link by its id, or all of them")
    .action(async (board: string, typed: string | undefined) => {
      const client = cli.client();
      const params = await paramsOf(client, board);
      const links = await allItems(client, "/boards/{board_id}/links", { params });
      const revoked = (typed ? [pickLink(typed, links)] : links).map(({ id }) => id);
      for (const id of revoked)
        await client.request("DELETE", "/boards/{board_id}/links/{link_id}", {
          params: { ...params, link_id: id },
        });
      cli.show({ revoked }, `Revoked ${plural(revoked.length, "link")}.`);
    });
}
