import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { change, useGet } from "../../lib/queries.ts";
import { Badge } from "../../ui/badge.tsx";
import { DialogButton } from "../../ui/form-dialog.tsx";
import { Loaded } from "../../ui/loaded.tsx";
import { Section, SectionRow } from "../../ui/page.tsx";
import { ProviderForm } from "./provider-form.tsx";
import { changeProvider } from "./providers.ts";

export default function ModelPage(): ReactNode {
  const { t } = useTranslation(["model", "common"]);
  const query = useGet("/provider");
  // Removing the key starts the form afresh. Saving one does not, so that it can say "Saved".
  const [removals, setRemovals] = useState(0);

  async function removeKey(): Promise<void> {
    await changeProvider(change("DELETE", "/provider"));
    setRemovals(removals + 1);
  }

  return (
    <Loaded query={query}>
      {(status) => (
        <>
          <Section title={t("inUse")}>
            <SectionRow
              label={
                status.source === "none" ? (
                  t("none")
                ) : (
                  <>
                    {status.model}
                    <Badge tone={status.source === "tenant" ? "good" : "plain"}>
                      {t(`source_${status.source}`)}
                    </Badge>
                  </>
                )
              }
              detail={
                <>
                  {t(`sourceText_${status.source}`)}{" "}
                  {status.context_tokens && t("contextInUse", { tokens: status.context_tokens })}
                </>
              }
            >
              {status.source === "tenant" && (
                <DialogButton
                  label={t("common:remove")}
                  title={t("removeTitle")}
                  description={t("removeText")}
                  submitLabel={t("common:remove")}
                  isDestructive
                  onSubmit={removeKey}
                />
              )}
            </SectionRow>
          </Section>
          <Section title={t("ownKey")} description={t("ownKeyText")}>
            <ProviderForm key={removals} status={status} />
          </Section>
        </>
      )}
    </Loaded>
  );
}
