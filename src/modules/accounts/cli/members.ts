import { capBody, capOrNone, parseRole } from "../../../cli/arguments.ts";
import type { Cli } from "../../../cli/cli.ts";
import { shortId } from "../../../cli/ids.ts";
import { findMember, listFormerMembers, listMembers, memberName } from "../../../cli/lookup.ts";
import { note } from "../../../cli/terminal/output.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import { localTime } from "../../../cli/terminal/time.ts";
import { capText, valueText } from "../../../cli/terminal/values.ts";
import type { FormerMember, Member, MemberChanges } from "../../../shared/members.ts";
import { isUnverified, type Teammate, withMarks } from "../../../shared/people.ts";
import { Role } from "../../../shared/tenants.ts";

const personCells = (person: Teammate): string[] => [
  shortId(person.user_id),
  ...[person.email, person.name].map((shown) =>
    shown ? withMarks(shown, [isUnverified(person, shown) && "unverified"]) : "-",
  ),
];

function memberTable(members: Member[]): string {
  const rows = members.map((member) => [
    ...personCells(member),
    member.role,
    member.spent_this_month,
    valueText(member.monthly_cap),
  ]);
  return formatTable(["MEMBER", "EMAIL", "NAME", "ROLE", "THIS MONTH", "CAP"], rows);
}

function formerTable(people: FormerMember[]): string {
  if (people.length === 0) return "No former members.";
  const rows = people.map((person) => [...personCells(person), localTime(person.removed_at)]);
  return formatTable(["MEMBER", "EMAIL", "NAME", "LEFT"], rows);
}

export function addMemberCommands(cli: Cli): void {
  const members = cli.program.command("members").description("invite people, and set their roles and caps");

  async function change(typed: string, body: MemberChanges): Promise<void> {
    const client = cli.client();
    const { user_id } = await findMember(client, typed);
    const member = await client.request("PATCH", "/members/{user_id}", { params: { user_id }, body });
    cli.show(member, `${memberName(member)} has the role ${member.role} and ${capText(member.monthly_cap)}.`);
  }

  members
    .command("list")
    .description("list the members, with the credits that each has spent this month")
    .option("--former", "those who have left or were removed, in place of the members")
    .action(async ({ former }: { former?: boolean }) => {
      if (former) {
        const gone = await listFormerMembers(cli.client());
        return cli.show(gone, formerTable(gone));
      }
      const found = await listMembers(cli.client());
      cli.show(found, memberTable(found));
    });

  members
    .command("invite [email]")
    .description("print a link that lets one person join; with an address, only that person")
    .option("--role <role>", Role.options.join(", "), parseRole, "member")
    .action(async (email: string | undefined, { role }: { role: Role }) => {
      const link = await cli.client().request("POST", "/invitations", { body: { email, role } });
      cli.show(link, link.url);
      note(
        `Send it to ${link.email ?? "the new member"}. It works once, until ${localTime(link.expires_at)}.`,
      );
    });

  members
    .command("role <email>")
    .description("change a member's role")
    .argument("<role>", Role.options.join(", "), parseRole)
    .action((typed: string, role: Role) => change(typed, { role }));

  members
    .command("cap <email>")
    .description("limit what a member can spend")
    .argument("<credits>", "credits a month, or none", capOrNone)
    .action((typed: string, cap: number | false) => change(typed, capBody(cap)));

  members
    .command("remove <email>")
    .description("remove a member, with their keys and sessions")
    .action(async (typed: string) => {
      const client = cli.client();
      const member = await findMember(client, typed);
      await client.request("DELETE", "/members/{user_id}", { params: { user_id: member.user_id } });
      cli.show({ removed: member.user_id }, `Removed ${memberName(member)}.`);
    });
}
