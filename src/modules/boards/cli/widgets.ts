import type { Cli } from "../../../cli/cli.ts";
import { CliError } from "../../../cli/failure.ts";
import { pickOne } from "../../../cli/ids.ts";
import { allItems } from "../../../cli/pages.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import { localTime } from "../../../cli/terminal/time.ts";
import { type CustomWidgetSummary, splitType } from "../contract/custom-widgets.ts";

const MATCHES_SHOWN = 50;

export function addWidgetCommands(cli: Cli): void {
  const widgets = cli.program.command("widgets").description("list, find, publish or unlist custom widgets");
  const listOwn = (): Promise<CustomWidgetSummary[]> => allItems(cli.client(), "/widgets");
  const paramsOf = async (typed: string): Promise<{ custom_widget_id: string }> => ({
    custom_widget_id: pickOne("widget", typed, await listOwn(), ({ id, name }) => [id, name]).id,
  });

  widgets
    .command("list")
    .description("list your own widgets")
    .action(async () => {
      const found = await listOwn();
      const rows = found.map(({ id, name, listing, published, updated_at }) => [
        id,
        name,
        listing,
        published.join(", "),
        localTime(updated_at),
      ]);
      cli.show(
        found,
        rows.length > 0
          ? formatTable(["WIDGET", "NAME", "LISTING", "PUBLISHED", "CHANGED"], rows)
          : "No widgets.",
      );
    });

  widgets
    .command("search [words...]")
    .description(`search the marketplace, and show the best ${MATCHES_SHOWN} matches`)
    .action(async (words: string[]) => {
      const query = { q: words.join(" "), limit: MATCHES_SHOWN };
      const { items } = await cli.client().request("GET", "/marketplace", { query });
      const rows = items.map(({ type, name, description }) => [type, name, description]);
      cli.show(
        items,
        rows.length > 0 ? formatTable(["TYPE", "NAME", "DESCRIPTION"], rows) : "No widgets match.",
      );
    });

  widgets
    .command("publish <widget>")
    .description("show a widget's code and example to every tenant: its newest version, or WIDGET@N")
    .action(async (typed: string) => {
      const named = splitType(typed);
      const params = await paramsOf(named.id);
      const { id, build } = await cli.client().request("GET", "/widgets/{custom_widget_id}", { params });
      const version = build && (named.version ?? splitType(build.type).version);
      if (!version)
        throw new CliError(
          "not_found",
          "The widget has not passed a check yet, so it has no version to publish.",
        );

      const widget = await cli
        .client()
        .request("POST", "/widgets/{custom_widget_id}/publish", { params, body: { version } });
      cli.show(widget, `Published ${id}@${version}.`);
    });

  widgets
    .command("unlist <widget>")
    .description("take a widget out of the marketplace; boards that use it keep it")
    .action(async (typed: string) => {
      const widget = await cli
        .client()
        .request("POST", "/widgets/{custom_widget_id}/unlist", { params: await paramsOf(typed) });
      cli.show(widget, `${widget.id} is not in the marketplace.`);
    });
}
