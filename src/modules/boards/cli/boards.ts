import { oneOf, wholeNumber } from "../../../cli/arguments.ts";
import type { Cli } from "../../../cli/cli.ts";
import { readTextFile } from "../../../cli/files/text.ts";
import { shortId } from "../../../cli/ids.ts";
import { allItems } from "../../../cli/pages.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import { localTime } from "../../../cli/terminal/time.ts";
import type { Client } from "../../../shared/client.ts";
import { plural } from "../../../shared/text.ts";
import { type Board, type BoardData, type BoardSummary, Sharing } from "../contract/boards.ts";
import { joinRows } from "../shared/points.ts";
import { addLinkCommands } from "./board-links.ts";
import { findBoard, readBoard } from "./find-board.ts";
import { describeRange, filtersOf, type RangeOptions, rangeOf, withRange } from "./view.ts";

const ROWS_SHOWN = 10;

const describe = ({ id, title, widgets, revision }: Board): string =>
  `"${title}" (${shortId(id)}) has ${plural(widgets, "widget")}, at revision ${revision}.`;

function widgetsText({ board }: Board, { widgets, sources, live, time_range }: BoardData): string {
  const parts = board.nodes.map(({ id, type, title = id, config }) => {
    const source = sources[widgets[id] ?? -1];
    if (!source || "error" in source) return `${title} (${type})\n${source?.error ?? config.markdown ?? ""}`;
    const { columns, rows, joined, complete, unproven } = joinRows(type, config, source);
    const facts = [
      type,
      joined && `rows joined by ${config.aggregate}`,
      !complete && (unproven ? "may be partial" : "partial"),
    ];
    const rest = rows.length - ROWS_SHOWN;
    const more = rest > 0 ? `\n… and ${plural(rest, "more row")}` : "";
    return `${title} (${facts.filter(Boolean).join(", ")})\n${formatTable(columns, rows.slice(0, ROWS_SHOWN))}${more}`;
  });
  const range = Object.values(live).some((each) => each.time_range)
    ? [`Time range: ${describeRange(time_range)}`]
    : [];
  return [...range, ...parts].join("\n\n") || "The board is empty.";
}

export function addBoardCommands(cli: Cli): void {
  const boards = cli.program.command("boards").description("list, read, import and share boards");

  /** An action on a board that is named by its title or a part of its id. */
  const onBoard =
    <Rest extends unknown[]>(
      act: (
        client: Client,
        params: { board_id: string },
        board: BoardSummary,
        ...rest: Rest
      ) => Promise<void>,
    ) =>
    async (typed: string, ...rest: Rest): Promise<void> => {
      const client = cli.client();
      const board = await findBoard(client, typed);
      await act(client, { board_id: board.id }, board, ...rest);
    };
  const report = (board: Board): void => cli.show(board, describe(board));

  boards
    .command("list")
    .description("list your boards and those shared with you")
    .action(async () => {
      const items = await allItems(cli.client(), "/boards");
      const rows = items.map(({ id, updated_at, revision, widgets, sharing, title }) => [
        shortId(id),
        localTime(updated_at),
        revision,
        widgets,
        sharing,
        title,
      ]);
      cli.show(
        items,
        rows.length > 0
          ? formatTable(["BOARD", "UPDATED", "REVISION", "WIDGETS", "SHARING", "TITLE"], rows)
          : "No boards.",
      );
    });

  withRange(boards.command("show <board> [filter=value...]"))
    .description("print each widget's data as it is now")
    .action(
      onBoard(async (client, params, _, typed: string[], options: RangeOptions) => {
        const board = await readBoard(client, params);
        const data = await client.request("POST", "/boards/{board_id}/data", {
          params,
          body: { filters: filtersOf(board, typed), time_range: rangeOf(options), max_age: 0 },
        });
        cli.show({ ...board, data }, widgetsText(board, data));
      }),
    );

  boards
    .command("export <board>")
    .description("print a board's YAML")
    .action(
      onBoard(async (client, params) => {
        const board = await readBoard(client, params);
        cli.show(board, board.yaml.trimEnd());
      }),
    );

  boards
    .command("import <file>")
    .description("make a board from a YAML file")
    .option("--title <title>", "in place of the file's")
    .action(async (file: string, { title }: { title?: string }) =>
      report(
        await cli.client().request("POST", "/boards", { body: { title, yaml: await readTextFile(file) } }),
      ),
    );

  boards
    .command("replace <board> <file>")
    .description("save a YAML file over a board")
    .requiredOption("--revision <n>", "the revision that the file was made from", wholeNumber(1, 2 ** 31 - 1))
    .action(
      onBoard(async (client, params, _, file: string, { revision }: { revision: number }) =>
        report(
          await client.request("PUT", "/boards/{board_id}", {
            params,
            body: { revision, yaml: await readTextFile(file) },
          }),
        ),
      ),
    );

  const takingBack = { undo: "undo your own last change", redo: "make again the change that you last undid" };
  for (const action of ["undo", "redo"] as const)
    boards
      .command(`${action} <board>`)
      .description(takingBack[action])
      .option("--skip-conflicts", "pass over a change that a teammate has since changed again")
      .action(
        onBoard(async (client, params, { revision }, { skipConflicts }: { skipConflicts?: boolean }) =>
          report(
            await client.request("POST", `/boards/{board_id}/${action}`, {
              params,
              body: { revision, skip_conflicts: skipConflicts },
            }),
          ),
        ),
      );

  boards
    .command("update <board>")
    .description("bring a board's custom widgets to their newest versions")
    .action(
      onBoard(async (client, params, { revision }) => {
        const { items } = await client.request("GET", "/boards/{board_id}/updates", { params });
        const edits = items.map(({ widget_id, newest }) => ({
          path: `nodes[?id='${widget_id}'].type`,
          action: "set" as const,
          value: newest,
        }));
        if (edits.length > 0)
          await client.request("POST", "/boards/{board_id}/edits", { params, body: { edits, revision } });
        cli.show(items, `Updated ${plural(items.length, "widget")}.`);
      }),
    );

  boards
    .command("rename <board> <title>")
    .description("give a board another title")
    .action(
      onBoard(async (client, params, _, title: string) =>
        report(await client.request("PATCH", "/boards/{board_id}", { params, body: { title } })),
      ),
    );

  boards
    .command("copy <board>")
    .description("duplicate a board")
    .action(
      onBoard(async (client, params) =>
        report(await client.request("POST", "/boards/{board_id}/copy", { params })),
      ),
    );

  boards
    .command("share <board>")
    .description("choose what teammates may do")
    .argument("<access>", "private, view or edit", oneOf(Sharing.options))
    .action(
      onBoard(async (client, params, { title }, sharing: Board["sharing"]) =>
        cli.show(
          await client.request("PATCH", "/boards/{board_id}", { params, body: { sharing } }),
          sharing === "private" ? `"${title}" is private.` : `Teammates can ${sharing} "${title}".`,
        ),
      ),
    );

  addLinkCommands(cli, boards);

  boards
    .command("remove <board>")
    .description("delete a board and its links")
    .action(
      onBoard(async (client, params, { id, title }) => {
        await client.request("DELETE", "/boards/{board_id}", { params });
        cli.show({ deleted: id }, `Deleted "${title}".`);
      }),
    );
}
