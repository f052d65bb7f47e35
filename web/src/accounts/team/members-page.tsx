import { Pencil, Trash } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Invitation, Member } from "../../../../src/shared/members.ts";
import { refreshMe } from "../../lib/api.ts";
import { dotted, formatDate } from "../../lib/format.ts";
import type { Fields } from "../../lib/forms.ts";
import { oneOf } from "../../lib/forms.ts";
import { ROLES, rolesUpTo, useMe } from "../../lib/me.ts";
import { markedAddress, useMembers, usePersonName } from "../../lib/people.ts";
import { change, useList } from "../../lib/queries.ts";
import { Badge } from "../../ui/badge.tsx";
import { Field } from "../../ui/fields.tsx";
import { DialogButton } from "../../ui/form-dialog.tsx";
import { Loaded, LoadedList } from "../../ui/loaded.tsx";
import { Section, SectionRow } from "../../ui/page.tsx";
import { Secret } from "../../ui/secret.tsx";
import { CapField, capOf, RoleBadge, RoleField, Spending } from "./allowance.tsx";

function MemberRow({ member }: { member: Member }): ReactNode {
  const { t } = useTranslation(["team", "common"]);
  const me = useMe();
  const name = usePersonName()(member.user_id);
  const path = `/members/${member.user_id}`;
  const isMe = member.user_id === me.user_id;
  const isManaged = rolesUpTo(me.role).includes(member.role);

  async function save(fields: Fields): Promise<void> {
    await change("PATCH", "/members/{user_id}", {
      params: { user_id: member.user_id },
      body: { role: oneOf(ROLES, fields.role), monthly_cap: capOf(fields) },
    });
    if (isMe) await refreshMe();
  }

  return (
    <SectionRow
      label={
        <>
          {name}
          <RoleBadge of={member} />
          {isMe && <Badge>{t("you")}</Badge>}
        </>
      }
      detail={
        <>
          {member.email && markedAddress(member.email, member.email_verified)}
          <Spending of={member} />
        </>
      }
    >
      {isManaged && !isMe && (
        <DialogButton
          icon={Trash}
          title={t("removeMember", { name })}
          description={t("removeMemberText")}
          submitLabel={t("common:remove")}
          isDestructive
          onSubmit={() => change("DELETE", "/members/{user_id}", { params: { user_id: member.user_id } })}
        />
      )}
      {isManaged && (
        <DialogButton
          icon={Pencil}
          title={t("editMember", { name })}
          description={t("takesEffect")}
          submitLabel={t("common:save")}
          onSubmit={save}
          draftName={path}
          editing={{ path: "/members", saved: [member.role, member.monthly_cap] }}
        >
          <RoleField initial={member.role} />
          <CapField of={member} />
        </DialogButton>
      )}
    </SectionRow>
  );
}

function InvitationRow({ invitation }: { invitation: Invitation }): ReactNode {
  const { t } = useTranslation("team");
  const name = usePersonName()(invitation.invited_by);
  return (
    <SectionRow
      label={
        <>
          {invitation.email ?? t("anyoneWithLink")}
          <RoleBadge of={invitation} />
        </>
      }
      detail={dotted(t("invitedBy", { name }), t("expires", { date: formatDate(invitation.expires_at) }))}
    >
      <DialogButton
        icon={Trash}
        title={t("withdrawInvitation")}
        description={t("withdrawText")}
        submitLabel={t("withdraw")}
        isDestructive
        onSubmit={() =>
          change("DELETE", "/invitations/{invitation_id}", { params: { invitation_id: invitation.id } })
        }
      />
    </SectionRow>
  );
}

function InviteButton(): ReactNode {
  const { t } = useTranslation("team");
  return (
    <DialogButton
      variant="primary"
      title={t("invite")}
      description={t("inviteText")}
      submitLabel={t("createLink")}
      onSubmit={({ role, email }) =>
        change("POST", "/invitations", { body: { role: oneOf(ROLES, role), email: email || undefined } })
      }
      showResult={({ url }) => <Secret label={t("invitationLink")} value={url} />}
    >
      <Field
        label={t("inviteEmail")}
        hint={t("inviteEmailHint")}
        name="email"
        type="email"
        autoComplete="off"
      />
      <RoleField initial="member" />
    </DialogButton>
  );
}

export default function MembersPage(): ReactNode {
  const { t } = useTranslation(["team", "common"]);
  const members = useMembers();
  const invitations = useList("/invitations");
  return (
    <>
      <Section title={t("members")} description={t("membersText")} action={<InviteButton />}>
        <Loaded query={members}>
          {(items) => items.map((member) => <MemberRow key={member.user_id} member={member} />)}
        </Loaded>
      </Section>
      <Section title={t("invitations")}>
        <LoadedList list={invitations} empty={t("noInvitations")}>
          {(items) =>
            items.map((invitation) => <InvitationRow key={invitation.id} invitation={invitation} />)
          }
        </LoadedList>
      </Section>
    </>
  );
}
