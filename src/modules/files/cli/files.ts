import { oneOf, wholeNumber, withDestination } from "../../../cli/arguments.ts";
import type { Cli } from "../../../cli/cli.ts";
import { type Destination, describeSaved, saveFile } from "../../../cli/files/save.ts";
import { pickOne, shortId } from "../../../cli/ids.ts";
import { allItems } from "../../../cli/pages.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import { localTime } from "../../../cli/terminal/time.ts";
import type { Client } from "../../../shared/client.ts";
import { FileKind, type StoredFile } from "../../../shared/files.ts";
import { formatBytes, LIMITS } from "../../../shared/limits.ts";

const findFile = async (client: Client, typed: string): Promise<StoredFile> =>
  pickOne("file", typed, await allItems(client, "/files"), ({ id, name, path }) => [
    id,
    typed.includes("/") ? path : name,
  ]);

export function addFileCommands(cli: Cli): void {
  const files = cli.program.command("files").description("list, fetch or remove your uploads and exports");

  files
    .command("list")
    .description("list your files, newest first")
    .option("-n, --limit <count>", "how many", wholeNumber(1, LIMITS.pageItems), 50)
    .option("--kind <kind>", "upload, export or output", oneOf(FileKind.options))
    .action(async (query: { limit: number; kind?: FileKind }) => {
      const { items } = await cli.client().request("GET", "/files", { query });
      const rows = items.map(({ id, created_at, size, path }) => [
        shortId(id),
        localTime(created_at),
        formatBytes(size),
        path,
      ]);
      cli.show(items, rows.length > 0 ? formatTable(["FILE", "CREATED", "SIZE", "PATH"], rows) : "No files.");
    });

  withDestination(files.command("get <file>"))
    .description("download a file, by its id or name")
    .action(async (typed: string, destination: Destination) => {
      const client = cli.client();
      const saved = await saveFile(client, await findFile(client, typed), destination);
      cli.show(saved, describeSaved(saved));
    });

  files
    .command("remove <file>")
    .description("delete a file from the server")
    .action(async (typed: string) => {
      const client = cli.client();
      const { id, path } = await findFile(client, typed);
      await client.request("DELETE", "/files/{file_id}", { params: { file_id: id } });
      cli.show({ deleted: id }, `Deleted ${path} from the server.`);
    });
}
