import { Trash } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Connector } from "../../../src/modules/services/contract/connectors.ts";
import { dotted, formatTime } from "../lib/format.ts";
import { isAdmin, useMe } from "../lib/me.ts";
import { change, refreshUnder } from "../lib/queries.ts";
import { Badge } from "../ui/badge.tsx";
import { Field } from "../ui/fields.tsx";
import { DialogButton } from "../ui/form-dialog.tsx";
import { LoadedList } from "../ui/loaded.tsx";
import { Section, SectionRow } from "../ui/page.tsx";
import { Secret } from "../ui/secret.tsx";
import { useConnectors } from "./queries.ts";
import { VERBATIM } from "./service-fields.tsx";

function ConnectorRow({ connector }: { connector: Connector }): ReactNode {
  const { t } = useTranslation("services");
  const { name, online, last_seen, offer } = connector;
  const mayRevoke = isAdmin(useMe());
  const seen = last_seen ? t("lastSeen", { time: formatTime(last_seen) }) : t("neverConnected");
  const count = offer?.devices.length ?? 0;
  async function revoke(): Promise<void> {
    await change("DELETE", "/connectors/{connector}", { params: { connector: name } });
    void refreshUnder("/services");
  }
  return (
    <SectionRow
      label={name}
      detail={dotted(
        !online && seen,
        offer?.host,
        ...(offer?.allow ?? []),
        count > 0 && t("showDevices", { count }),
      )}
    >
      <Badge tone={online ? "good" : "danger"}>{t(online ? "online" : "offline")}</Badge>
      {mayRevoke && (
        <DialogButton
          icon={Trash}
          title={t("revokeConnector", { name })}
          description={t("revokeConnectorText")}
          submitLabel={t("revoke")}
          isDestructive
          onSubmit={revoke}
        />
      )}
    </SectionRow>
  );
}

function AddButton(): ReactNode {
  const { t } = useTranslation(["services", "common"]);
  const command = `signalbox connect --url ${location.origin} --token-file token.txt --allow http://netbox:8000`;
  return (
    <DialogButton
      title={t("addConnector")}
      description={t("addConnectorText")}
      submitLabel={t("common:create")}
      onSubmit={({ name = "" }) => change("POST", "/connectors", { body: { name } })}
      showResult={({ token }) => (
        <>
          <Secret label={t("connectorToken")} value={token} />
          <Secret label={t("connectorCommand")} value={command} />
        </>
      )}
    >
      <Field
        label={t("name")}
        name="name"
        accepts={t("connectorNameAccepts")}
        placeholder="office"
        maxLength={63}
        required
        {...VERBATIM}
      />
    </DialogButton>
  );
}

export function ConnectorsSection(): ReactNode {
  const { t } = useTranslation("services");
  const connectors = useConnectors();
  const mayAdd = isAdmin(useMe());
  return (
    <Section title={t("connectors")} description={t("connectorsText")} action={mayAdd && <AddButton />}>
      <LoadedList list={connectors} empty={t("noConnectors")}>
        {(items) => items.map((connector) => <ConnectorRow key={connector.id} connector={connector} />)}
      </LoadedList>
    </Section>
  );
}
