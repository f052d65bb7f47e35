import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { dotted } from "../lib/format.ts";
import { SelectField } from "../ui/fields.tsx";
import { useConnectors } from "./queries.ts";

/** The choice of a connector, for a team that has one. A form without the field leaves the connector as it is. */
export function ViaField({ initial }: { initial?: string | null }): ReactNode {
  const { t } = useTranslation("services");
  const { data } = useConnectors();
  if (!data || (data.length === 0 && !initial)) return null;
  const options = data.map(({ name, online }) => ({
    value: name,
    label: dotted(name, t(online ? "online" : "offline")),
  }));
  return (
    <SelectField
      label={t("via")}
      name="via"
      defaultValue={initial ?? ""}
      options={[{ value: "", label: t("direct") }, ...options]}
    />
  );
}

/** The field's value, as the API takes it. */
export const viaIn = ({ via }: { via?: string }): string | null | undefined => (via === "" ? null : via);
