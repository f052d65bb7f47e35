import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { NetworkChanges } from "../../../../src/modules/network/contract/network.ts";
import { dotted, formatTime } from "../../lib/format.ts";
import { useGet } from "../../lib/queries.ts";
import { CodeBlock } from "../../ui/code-block.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { Loaded } from "../../ui/loaded.tsx";
import { Section } from "../../ui/page.tsx";

export const CHANGES_ID = "changes";

function Changes({ snapshot, compared, changes, not_compared }: NetworkChanges): ReactNode {
  const { t } = useTranslation("network");
  const emptiness = !snapshot ? "noSnapshots" : compared === 0 ? "nothingToCompare" : "noChanges";
  return (
    <>
      {changes.length === 0 && <p className="p-8 text-center text-muted">{t(emptiness)}</p>}
      {changes.map(({ device, command, since, details, diff }) => (
        <div key={`${device} ${command}`} className="wrap-anywhere grid gap-2 p-4">
          <div>
            <h3 className="font-medium">{dotted(device, command)}</h3>
            <p className="text-[13px] text-muted">{t("since", { time: formatTime(since) })}</p>
          </div>
          <p className="whitespace-pre-line">{details.join("\n")}</p>
          {diff && <CodeBlock code={diff} language="diff" />}
        </div>
      ))}
      {not_compared.length > 0 && (
        <div className="px-4 py-2 text-[13px] text-muted">
          <Disclosure summary={t("notCompared", { count: not_compared.length })}>
            <ul className="wrap-anywhere pb-2">
              {not_compared.map(({ device, command, reason }) => (
                <li key={`${device} ${command}`}>{dotted(device, command, reason)}</li>
              ))}
            </ul>
          </Disclosure>
        </div>
      )}
    </>
  );
}

/** Shows the newest collection's changes, unless one snapshot is named. */
export function ChangesSection({ snapshotId }: { snapshotId: string | undefined }): ReactNode {
  const { t } = useTranslation("network");
  const found = useGet("/network/changes", { query: { snapshot: snapshotId } });
  const { snapshot, parts = 0 } = found.data ?? {};
  return (
    <div id={CHANGES_ID} className="scroll-mt-4">
      <Section
        title={t("changes")}
        description={
          snapshot
            ? dotted(
                parts > 1 ? t("parts", { count: parts }) : snapshot.label,
                formatTime(snapshot.collected_at),
              )
            : undefined
        }
      >
        <Loaded query={found}>{(data) => <Changes {...data} />}</Loaded>
      </Section>
    </div>
  );
}
