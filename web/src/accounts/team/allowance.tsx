import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Member } from "../../../../src/shared/members.ts";
import type { Role } from "../../../../src/shared/tenants.ts";
import { formatCredits } from "../../lib/format.ts";
import type { Fields } from "../../lib/forms.ts";
import { oneOf } from "../../lib/forms.ts";
import { ROLES, rolesUpTo, useMe } from "../../lib/me.ts";
import { Badge } from "../../ui/badge.tsx";
import { Field, SelectField } from "../../ui/fields.tsx";

// What members and keys have in common: a role and a monthly cap.

type Spender = Pick<Member, "monthly_cap" | "spent_this_month">;

/** Offers only the roles up to the user's own. */
export function RoleField({ initial }: { initial: Role }): ReactNode {
  const { t } = useTranslation(["team", "common"]);
  const [role, setRole] = useState(initial);
  return (
    <SelectField
      label={t("role")}
      hint={t(`roleText_${role}`)}
      name="role"
      value={role}
      onChange={({ target }) => setRole(oneOf(ROLES, target.value) ?? role)}
      options={rolesUpTo(useMe().role).map((value) => ({ value, label: t(`common:role_${value}`) }))}
    />
  );
}

export function RoleBadge({ of }: { of: { role: Role } }): ReactNode {
  const { t } = useTranslation();
  return <Badge>{t(`role_${of.role}`)}</Badge>;
}

export function CapField({ of }: { of: Spender }): ReactNode {
  const { t } = useTranslation("team");
  return (
    <Field
      label={t("cap")}
      hint={t("capHint")}
      name="monthly_cap"
      accepts={t("accepts_credits", { ns: "errors" })}
      type="number"
      min={0}
      step="any"
      defaultValue={of.monthly_cap ?? ""}
    />
  );
}

export const capOf = ({ monthly_cap }: Fields): number | null => (monthly_cap ? Number(monthly_cap) : null);

export function Spending({ of: { monthly_cap, spent_this_month } }: { of: Spender }): ReactNode {
  const { t } = useTranslation("team");
  const spent = formatCredits(spent_this_month);
  return (
    <p>
      {monthly_cap === null
        ? t("spent", { spent })
        : t("spentOfCap", { spent, cap: formatCredits(monthly_cap) })}
    </p>
  );
}
