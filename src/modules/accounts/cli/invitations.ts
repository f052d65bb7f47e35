import type { Cli } from "../../../cli/cli.ts";
import { pickOne, shortId } from "../../../cli/ids.ts";
import { memberNames, type NameOf } from "../../../cli/lookup.ts";
import { allItems } from "../../../cli/pages.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import { localTime } from "../../../cli/terminal/time.ts";
import type { Invitation } from "../../../shared/members.ts";

function invitationTable(invitations: Invitation[], nameOf: NameOf): string {
  if (invitations.length === 0) return "No open invitations.";
  const rows = invitations.map(({ id, email, role, invited_by, expires_at }) => [
    shortId(id),
    email ?? "anyone",
    role,
    nameOf(invited_by),
    localTime(expires_at),
  ]);
  return formatTable(["INVITATION", "FOR", "ROLE", "FROM", "EXPIRES"], rows);
}

export function addInvitationCommands(cli: Cli): void {
  const invitations = cli.program.command("invitations").description("list or revoke open invitations");
  const listOpen = (): Promise<Invitation[]> => allItems(cli.client(), "/invitations");

  invitations
    .command("list")
    .description("list the invitations that can still be accepted")
    .action(async () => {
      const found = await listOpen();
      cli.show(found, invitationTable(found, await memberNames(cli.client())));
    });

  invitations
    .command("revoke <invitation>")
    .description("withdraw one, named by its id or email address")
    .action(async (typed: string) => {
      const { id } = pickOne("open invitation", typed, await listOpen(), ({ id, email }) => [id, email]);
      await cli.client().request("DELETE", "/invitations/{invitation_id}", { params: { invitation_id: id } });
      cli.show({ revoked: id }, `Revoked invitation ${shortId(id)}.`);
    });
}
