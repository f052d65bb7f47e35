import { capBody, capOrNone, moment, parseRole } from "../../../cli/arguments.ts";
import type { Cli } from "../../../cli/cli.ts";
import { pickOne, shortId } from "../../../cli/ids.ts";
import { memberNames, type NameOf } from "../../../cli/lookup.ts";
import { allItems } from "../../../cli/pages.ts";
import { note } from "../../../cli/terminal/output.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import { localTime } from "../../../cli/terminal/time.ts";
import { capText, valueText } from "../../../cli/terminal/values.ts";
import type { Key } from "../../../shared/members.ts";
import { Role } from "../../../shared/tenants.ts";

const expiryOf = ({ expires_at }: Key): string => (expires_at ? localTime(expires_at) : "never");

function keyTable(keys: Key[], nameOf: NameOf): string {
  if (keys.length === 0) return "No keys.";
  const rows = keys.map((key) => [
    shortId(key.id),
    key.name,
    nameOf(key.user_id),
    key.role,
    expiryOf(key),
    key.spent_this_month,
    valueText(key.monthly_cap),
  ]);
  return formatTable(["KEY", "NAME", "MEMBER", "ROLE", "EXPIRES", "THIS MONTH", "CAP"], rows);
}

export function addKeyCommands(cli: Cli): void {
  const keys = cli.program.command("keys").description("make, cap or revoke API keys");
  const listKeys = (): Promise<Key[]> => allItems(cli.client(), "/keys");
  const findKey = async (typed: string): Promise<Key> =>
    pickOne("key", typed, await listKeys(), ({ id, name }) => [id, name]);

  keys
    .command("list")
    .description("list your keys or, as an admin, everyone's")
    .action(async () => {
      const found = await listKeys();
      cli.show(found, keyTable(found, await memberNames(cli.client())));
    });

  keys
    .command("create <name>")
    .description("make a key of your own, and print it once")
    .option("--role <role>", `${Role.options.join(", ")} (default: your own)`, parseRole)
    .option("--expires <when>", "a span such as 30d, or a date (default: never)", moment("ahead"))
    .action(async (name: string, { role, expires }: { role?: Role; expires?: string }) => {
      const key = await cli.client().request("POST", "/keys", { body: { name, role, expires_at: expires } });
      cli.show(key, key.api_key);
      note(`Keep it now: it is not shown again. Role: ${key.role}. Expires: ${expiryOf(key)}.`);
    });

  keys
    .command("cap <key>")
    .description("limit what a key, named by its id or name, can spend")
    .argument("<credits>", "credits a month, or none", capOrNone)
    .action(async (typed: string, cap: number | false) => {
      const { id } = await findKey(typed);
      const key = await cli
        .client()
        .request("PATCH", "/keys/{key_id}", { params: { key_id: id }, body: capBody(cap) });
      cli.show(key, `The key "${key.name}" has ${capText(key.monthly_cap)}.`);
    });

  keys
    .command("revoke <key>")
    .description("end a key at once, named by its id or name")
    .action(async (typed: string) => {
      const { id, name } = await findKey(typed);
      await cli.client().request("DELETE", "/keys/{key_id}", { params: { key_id: id } });
      cli.show({ revoked: id }, `Revoked the key "${name}".`);
    });
}
